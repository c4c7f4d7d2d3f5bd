"""Directed rules, groups and ignored layers, in small cases and against a double loop."""

import itertools
import random

import pytest

from engine import Circle, Collider, CollisionManager, Rect, intersect


class Listener(Collider):
    def __init__(self, name, log, *arguments, **keywords):
        super().__init__(*arguments, **keywords)
        self.name, self.log = name, log

    def on_collision_enter(self, other):
        self.log.append((self.name, "enter", other.name))

    def on_collision_stay(self, other):
        self.log.append((self.name, "stay", other.name))

    def on_collision_exit(self, other):
        self.log.append((self.name, "exit", other.name))


def world_of(*colliders):
    world = CollisionManager()
    for collider in colliders:
        world.add(collider)
    return world


def test_a_rule_is_replaced_whole_and_collides_still_means_either_way():
    world = CollisionManager()
    world.set_rule(5, 1, directed=True, solid=True)
    assert (world.detects(5, 1), world.detects(1, 5), world.collides(1, 5), world.mask(1)) == (
        True,
        False,
        True,
        32,
    )
    world.set_rule(1, 5, directed=True)
    assert (world.detects(5, 1), world.detects(1, 5), world.is_solid(5, 1)) == (False, True, False)
    world.set_layer(1, 5, True)
    world.set_rule(2, 2, directed=True)
    assert world.detects(5, 1) == world.detects(2, 2) is True


def test_a_sword_that_detects_grass_tells_the_sword_alone():
    log = []
    grass, sword = Listener("grass", log, Circle(5), layer=0), Listener("sword", log, Circle(5), layer=1)
    world = world_of(grass, sword)
    world.set_rule(1, 0, directed=True)
    assert [(c.a, c.b, c.detector) for c in world.tick().entered] == [(grass, sword, sword)]
    world.tick()
    world.move(grass, 50, 0)
    assert world.tick().exited[0].detector is sword
    assert log == [("sword", what, "grass") for what in ("enter", "stay", "exit")]


def test_a_shot_hits_only_the_player_that_is_not_in_its_group():
    one, two = Collider(Rect(40, 60), group="player 1"), Collider(Rect(40, 60), x=45, group="player 2")
    shot = Collider(Circle(4), x=22, layer=1, group="player 1")
    world = world_of(one, two, shot)
    world.set_rule(0, 1)
    assert [(c.a, c.b) for c in world.tick().entered] == [(two, shot)]
    world.update(shot, group="player 2")
    tick = world.tick()
    assert ([c.a for c in tick.entered], [(e.a, e.reason) for e in tick.exited]) == (
        [one],
        [(two, "filtered")],
    )
    world.update(shot, ignores=0)
    assert shot.group == "player 2"
    world.update(shot, group=None)
    assert (shot.group, len(world.tick().entered)) == (None, 1)


def test_a_programs_own_attributes_named_group_and_ignores_keep_working():
    a, b = Collider(Circle(1)), Collider(Circle(1))
    a.group = b.group = a.ignores = ["mine"]
    world = world_of(a, b)
    world.set_layer(0, 0, True)
    assert (a.group, a.ignores, len(world.tick().entered)) == (["mine"], ["mine"], 1)


@pytest.mark.parametrize("bad", [1.0, "1", True, 1 << 64])
def test_ignores_must_be_a_mask(bad):
    world = world_of(collider := Collider(Circle(1), ignores=~1))
    with pytest.raises(ValueError, match=r"^ignores must"):
        world.update(collider, layer=3, group="g", ignores=bad)
    assert (collider.layer, collider.group, collider.ignores) == (0, None, 2**64 - 2)


@pytest.mark.parametrize("seed", range(8))
def test_random_edits_give_each_side_balanced_calls_for_what_it_detects(seed):
    rng, log, detects = random.Random(seed), [], set()
    things = [
        Listener(n, log, Circle(6), rng.randint(0, 40), rng.randint(0, 40), rng.randrange(3))
        for n in range(24)
    ]
    world, before, met = world_of(*things), set(), set()

    def notices(a, b):
        is_allowed = (a.layer, b.layer) in detects and not a.ignores >> b.layer & 1
        is_there = a in world and b in world and a.enabled and b.enabled and intersect(a, b)
        return is_allowed and is_there and (a.group is None or a.group != b.group)

    def edit(kind, thing, a, b):
        if kind in ("off", "on", "directed"):
            world.set_layer(a, b, False) if kind == "off" else world.set_rule(a, b, kind == "directed")
            detects.difference_update([(a, b), (b, a)])
            detects.update({"off": [], "on": [(a, b), (b, a)], "directed": [(a, b)]}[kind])
        elif thing not in world:
            world.add(thing)
        elif kind == "remove":
            world.remove(thing)
        elif kind == "move":
            world.move(thing, thing.x + a - 1, thing.y + b - 1)
        else:
            value = {
                "layer": a,
                "enabled": bool(a),
                "group": [None, 0, "g"][a],
                "ignores": rng.randrange(8) & b * 3,
            }
            world.update(thing, **{kind: value[kind]})

    redirections = 0
    for number in range(150):
        kinds = ["off", "on", "on", "move", "move", "remove", "layer", "enabled"]
        kinds += ["directed", "directed", "group", "ignores"] * (number > 20)  # it starts with nothing new
        for _ in range(rng.choice([0, 1, 2, 8])):
            edit(rng.choice(kinds), rng.choice(things), rng.randrange(3), rng.randrange(3))
        log.clear()
        tick = world.tick()
        now = {(a.name, b.name) for a, b in itertools.permutations(things, 2) if notices(a, b)}
        calls = {"exit": before - now, "enter": now - before, "stay": now & before}
        assert sorted(log) == sorted((a, what, b) for what, pairs in calls.items() for a, b in pairs)
        assert [what for _, what, _ in log] == sorted((what for _, what, _ in log), key=list(calls).index)
        meeting = set(map(frozenset, now))
        assert {frozenset((c.a.name, c.b.name)) for c in tick.entered} == meeting - met
        assert {frozenset((e.a.name, e.b.name)) for e in tick.exited} == met - meeting
        for c in world.contacts:
            told = [a for a, b in ((c.a, c.b), (c.b, c.a)) if (a.name, b.name) in now]
            assert c.detector is (told[0] if len(told) == 1 else None)
        before, met, redirections = now, meeting, redirections + len(tick.redirected)
    assert redirections
