import random

import pytest

from engine import Circle, Collider, Rect, intersect
from presets.explain import explain_shapes
from presets.geometry import gap, paths_overlap
from tests.support import preset_of

PRESET = preset_of(collisions=[["A", "B"]])


@pytest.mark.parametrize(
    ("x", "layer", "enabled", "verdict", "causes"),
    [
        (0.2, 1, True, "collide", ["They overlap, and the rule for A and B is on."]),
        (0.2, 0, True, "do not collide", ["They overlap, but the rule for A and A is off."]),
        (
            0.3,
            1,
            True,
            "do not collide",
            ["They only touch, which is not overlapping, though the rule for A and B is on."],
        ),
        (2.8, 0, True, "do not collide", ["They are 2.5 apart, and the rule for A and A is off."]),
        (
            0.2,
            1,
            False,
            "do not collide",
            ['"b" is disabled.', "They overlap, and the rule for A and B is on."],
        ),
    ],
)
def test_each_cause_is_named(x, layer, enabled, verdict, causes):
    shapes = {"a": Collider(Rect(0.2, 1), 0.1), "b": Collider(Circle(0.1), x, 0, layer, enabled)}
    explanation = explain_shapes(PRESET, shapes)
    assert (explanation.verdict, list(explanation.causes)) == (f"a and b {verdict}", causes)


def test_the_gap_to_a_corner_is_diagonal():
    assert gap(Collider(Rect(2, 2)), Collider(Circle(1), 4, 5)) == 4


def test_sliding_along_an_edge_is_no_overlap():
    floor = Collider(Rect(10, 0.2), 0, 0.3)
    assert not paths_overlap(Collider(Rect(1, 0.2), 20, 0.1), (-20, 0.1), floor, (0, 0.3))


def test_paths_agree_with_many_small_steps():
    chance, outcomes = random.Random(2), set()

    def place():
        return chance.uniform(-12, 12), chance.uniform(-12, 12)

    def at(shape, start, end, time):
        return Collider(shape, *(a + (b - a) * time for a, b in zip(start, end, strict=True)))

    for _ in range(150):
        a, b = ((chance.choice([Circle(3), Rect(2, 6)]), place(), place()) for _ in range(2))
        stepped = any(intersect(at(*a, step / 300), at(*b, step / 300)) for step in range(301))
        assert paths_overlap(at(*a, 1), a[1], at(*b, 1), b[1]) == stepped
        outcomes.add(stepped)
    assert outcomes == {True, False}
