import math
import random

import pytest

from engine import Circle, Collider, CollisionManager, Rect, intersect


@pytest.mark.parametrize(
    ("a", "b", "x", "y", "expected"),
    [
        pytest.param(Rect(10, 10), Rect(10, 10), 9.99, 0, True, id="rects overlap"),
        pytest.param(Rect(10, 10), Rect(10, 10), 10, 0, False, id="rects share an edge"),
        pytest.param(Rect(10, 10), Rect(10, 10), 10, -10, False, id="rects share a corner"),
        pytest.param(Rect(10, 10), Rect(10, 10), math.nextafter(10, 0), 0, True, id="the least overlap"),
        pytest.param(Rect(100, 2), Rect(2, 100), 0, 0, True, id="cross with no corner inside"),
        pytest.param(Circle(2), Circle(3), 3, 4, False, id="circles touch"),
        pytest.param(Circle(2), Circle(3), 3, 3.99, True, id="circles overlap"),
        pytest.param(Circle(5), Circle(5), 8, 8, False, id="only the circles' boxes overlap"),
        pytest.param(Rect(10, 10), Circle(5), 8, 9, False, id="circle touches a corner"),
        pytest.param(Rect(10, 10), Circle(5), -8, -8.99, True, id="circle covers a corner"),
        pytest.param(Rect(10, 10), Circle(5), 10, 2, False, id="circle touches an edge"),
        pytest.param(Rect(100, 100), Circle(1), 3, 3, True, id="circle inside rect"),
        pytest.param(Rect(1, 1), Circle(100), 3, 3, True, id="rect inside circle"),
        pytest.param(Circle(1e200), Circle(1e200), 1e200, 1e200, True, id="squares would overflow"),
        pytest.param(Circle(1e-200), Circle(1e-200), 1e-200, 0, True, id="squares would underflow"),
    ],
)
def test_overlap(a, b, x, y, expected):
    first, second = Collider(a), Collider(b, x, y)
    assert intersect(first, second) is expected
    assert intersect(second, first) is expected


def overlap_in_whole_numbers(a, b):
    """Each is (x, y, half width, half height, radius): a box with rounded corners."""
    gaps = [abs(a[axis] - b[axis]) - a[axis + 2] - b[axis + 2] for axis in (0, 1)]
    return max(gaps) < 0 or sum(max(gap, 0) ** 2 for gap in gaps) < (a[4] + b[4]) ** 2


@pytest.mark.parametrize(("unit", "origin"), [(1, 0), (2, 0), (10, 0), (100, 123_456), (1000, -(10**11))])
def test_a_grid_full_of_ties_gives_the_same_answers_in_decimals(unit, origin):
    rng = random.Random(1)

    def placed():
        x, y, w, h = origin + rng.randint(-6, 6), rng.randint(-6, 6), rng.randint(1, 4), rng.randint(1, 4)
        shape, sizes = rng.choice(
            [(Rect(2 * w / unit, 2 * h / unit), (w, h, 0)), (Circle(w / unit), (0, 0, w))]
        )
        return Collider(shape, x / unit, y / unit), (x, y, *sizes)

    for _ in range(2000):
        (a, whole_a), (b, whole_b) = placed(), placed()
        assert intersect(a, b) == overlap_in_whole_numbers(whole_a, whole_b), (a, b)


@pytest.mark.parametrize("size", [0, -1, math.nan, math.inf, 10**400, "3", None])
def test_a_bad_size_is_refused_by_argument_name(size):
    with pytest.raises(ValueError, match=r"^width must"):
        Rect(size, 1)
    with pytest.raises(ValueError, match=r"^height must"):
        Rect(1, size)
    with pytest.raises(ValueError, match=r"^radius must"):
        Circle(size)


@pytest.mark.parametrize(("name", "value"), [("x", math.nan), ("y", -math.inf), ("layer", 64), ("shape", 5)])
def test_a_bad_collider_is_refused_by_argument_name(name, value):
    with pytest.raises(ValueError, match=f"^{name} must"):
        Collider(**{"shape": Circle(1), name: value})


def test_a_refused_edit_changes_nothing():
    world, collider = CollisionManager(), Collider(Circle(1), 1, 2, layer=3)
    world.add(collider)
    with pytest.raises(ValueError, match=r"^y must"):
        world.move(collider, 5, math.nan)
    with pytest.raises(ValueError, match=r"^layer must"):
        world.update(collider, shape=Rect(2, 2), layer=64, enabled=False)
    assert repr(collider) == "Collider(Circle(radius=1.0), x=1.0, y=2.0, layer=3)"


def test_a_collider_cannot_be_moved_behind_the_managers_back():
    with pytest.raises(AttributeError):
        Collider(Circle(1)).x = 5
