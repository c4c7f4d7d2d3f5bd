import random

from engine import Circle, Collider, Rect, intersect
from engine.geometry import gap, paths_overlap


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
