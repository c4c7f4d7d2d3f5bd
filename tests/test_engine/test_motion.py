"""Movers take short cuts: they must save work, and skip no check."""

import copy
import itertools
import math

import pytest

from engine import Circle, Collider, CollisionManager
from engine.broadphase import BroadPhase
from engine.candidates import Candidates


def test_a_deep_copy_goes_on_by_itself():
    world = CollisionManager()
    world.set_layer(0, 0, True)
    for x in (0, 1):
        world.add(Collider(Circle(1), x))
    world.tick()
    twin = copy.deepcopy(world)
    twin.move(twin.colliders[0], 9, 9)
    assert (len(twin.tick().exited), len(world.tick().exited)) == (1, 0)


@pytest.mark.parametrize("bad", [math.nan, math.inf, "1", None])
def test_a_moving_collider_still_refuses_what_is_no_finite_number(bad):
    world, collider = CollisionManager(), Collider(Circle(1e308))
    world.add(collider)
    world.move(collider, 1e308, 1e308)
    world.tick()
    with pytest.raises(ValueError, match="y must be a finite number"):
        world.move(collider, 1e308, bad)


@pytest.mark.parametrize("turns", [1, 5], ids=["all together", "a fifth on each tick"])
def test_steady_movers_seldom_go_to_the_broad_phase(monkeypatch, turns):
    filed = []
    file = BroadPhase.file
    monkeypatch.setattr(BroadPhase, "file", lambda *call: filed.extend(call[1]) or file(*call))
    world = CollisionManager()
    for number in range(100):
        world.add(Collider(Circle(4), number * 10))
    for tick in range(100 * turns):
        for number, collider in enumerate(world.colliders[tick % turns :: turns]):
            world.move(collider, collider.x + number % 3, collider.y + 1)
        world.colliders_at(0, 0)
        world.tick()
    assert 100 <= len(filed) <= 100 * 100 / 4


@pytest.mark.parametrize(("columns", "rows"), [(40, 40), (1600, 1), (1, 1600)])
def test_exact_tests_follow_what_changed(monkeypatch, columns, rows):
    tested = []
    test = Candidates.colliding
    monkeypatch.setattr(Candidates, "colliding", lambda pairs: tested.append(len(pairs)) or test(pairs))
    world = CollisionManager()
    world.set_layer(0, 0, True)
    for x, y in itertools.product(range(columns), range(rows)):
        world.add(Collider(Circle(4), x * 10, y * 10))
    world.tick()
    world.tick()
    assert tested == [0]
    world.move(world.colliders[800], 1, 1)
    assert len(world.tick().entered) == 1
    assert tested in ([0, 1], [0, 2])


def test_a_mover_whose_range_is_lost_to_rounding_on_one_axis_is_still_followed():
    world = CollisionManager()
    world.set_layer(0, 0, True)
    mover, post = Collider(Circle(1), 1e17, 0), Collider(Circle(1), 1e17, 3.5)
    jumper = Collider(Circle(1))
    for collider in (mover, post, jumper):
        world.add(collider)
    for step in range(1, 7):
        world.move(mover, 1e17, step)
        world.move(jumper, 100 * step, 0)  # so that the list of nearby pairs is drawn up on every tick
        world.tick()
        assert len(world.contacts) == (2 <= step <= 5)
