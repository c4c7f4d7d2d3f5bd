"""Moves the shapes that have a velocity. Solids stop them, and a loop sends them off again."""

import math
from collections.abc import Container
from typing import cast

from engine import CollisionManager
from engine.geometry import Point
from presets.model.preset import Preset
from presets.model.rules import Rules

from .actor import Actor

_TICKS_BETWEEN_LOOKS = 15
_LOOKS_BEFORE_AGAIN = 4  # at a mover that has left the level or come to rest
_MARGIN = 0.1  # of the level's size

Block = tuple[Actor, Actor]  # a shape, and the solid that stops it


class Motion:
    def __init__(self, world: CollisionManager) -> None:
        self.movers: dict[int, Actor] = {}
        self.held: Container[int] = ()  # the keys of the shapes that wait under the pointer
        self.came_from: dict[Actor, Point] = {}  # for those that have moved since the last tick
        self._world = world
        self._setting_off: set[int] = set()  # the keys of those that are still at their start
        self._looks_at_rest: dict[Actor, int] = {}

    def take(self, actor: Actor, is_restarted: bool) -> None:
        """A new or edited actor."""
        spec = actor.spec
        if is_restarted:
            actor.set_off_from(spec.x, spec.y)
            self._move(actor)
            self._looks_at_rest.pop(actor, None)
        if not spec.moves:
            self.movers.pop(spec.key, None)
        elif is_restarted or spec.key not in self.movers:
            self.movers[spec.key] = actor
            self._setting_off.add(spec.key)

    def drop(self, actor: Actor) -> None:
        self.movers.pop(actor.spec.key, None)
        self._looks_at_rest.pop(actor, None)

    @property
    def is_setting_off(self) -> bool:
        return bool(self._setting_off)

    def advance(self, rules: Rules) -> list[Block]:
        if self._setting_off:
            self._setting_off = {key for key in self._setting_off if key in self.held}
        stoppable = {slot for pair in rules.solid_pairs for slot in pair}
        sliders = []
        for key, actor in self.movers.items():
            if key not in self.held:
                actor.ticks_moved += 1
                if actor.spec.layer in stoppable and not actor.spec.sensor:
                    sliders.append(actor)
                else:
                    self._move(actor)
        # The one in front goes first, so that a lift and its rider do not stop each other.
        return [block for actor in sorted(sliders, key=_lead, reverse=True) for block in self._slide(actor)]

    def go_back(self) -> None:
        """From an `advance` whose tick could not be made."""
        for key, actor in self.movers.items():
            if key not in self.held:
                if actor.ticks_moved:
                    actor.ticks_moved -= 1
                else:
                    actor.set_off_from(*self.came_from[actor])
                self._move(actor)

    def loop(self, tick: int, preset: Preset) -> None:
        """Each mover starts again by itself, a second after it has left the level or come to rest."""
        if tick % _TICKS_BETWEEN_LOOKS or not self.movers or not preset.bounds:
            return
        left, top, right, bottom = preset.bounds
        margin = max(right - left, bottom - top) * _MARGIN
        for key, actor in self.movers.items():
            x, y = actor.centre
            is_out = not (left - margin <= x <= right + margin and top - margin <= y <= bottom + margin)
            if key in self.held or not (
                is_out or math.dist(self.came_from.get(actor, (x, y)), (x, y)) < 1e-9
            ):
                self._looks_at_rest.pop(actor, None)
            elif (looks := self._looks_at_rest.get(actor, 0) + 1) < _LOOKS_BEFORE_AGAIN:
                self._looks_at_rest[actor] = looks
            else:
                self.take(actor, is_restarted=True)

    def _move(self, actor: Actor) -> None:
        self.came_from.setdefault(actor, actor.centre)
        x, y = actor.centre = actor.due_place()
        self._world.move(actor, x, y)

    def _slide(self, actor: Actor) -> list[Block]:
        self.came_from.setdefault(actor, actor.centre)
        x, y, blockers = self._world.sweep(actor, *actor.due_place(), Passable())
        self._world.move(actor, x, y)
        actor.centre = actor.x, actor.y
        if blockers:
            actor.set_off_from(*actor.centre)
        return [(actor, cast(Actor, blocker)) for blocker in blockers]


class Passable:
    """What a slide goes through: sensors, and the shapes that move with it."""

    def __init__(self, fellows: Container[object] = ()) -> None:
        self._fellows = fellows

    def __contains__(self, collider: object) -> bool:
        return cast(Actor, collider).spec.sensor or collider in self._fellows


def _lead(actor: Actor) -> float:
    """How far it is along its own course."""
    spec = actor.spec
    return (actor.x * spec.vx + actor.y * spec.vy) / math.hypot(spec.vx, spec.vy)


def block_in_words(block: Block) -> str:
    return f"{block[0].spec.name} is blocked by {block[1].spec.name}"
