"""Runs a preset's scene, and keeps the collision manager in step with edits. The window and `run` share it.

Positions reached by motion live here, never in the preset.
"""

from collections import Counter
from collections.abc import Container
from itertools import compress
from operator import is_not
from typing import cast

from editor.model.change import Change
from editor.model.document import Document
from editor.signals import Signal
from engine import Circle, Collider, CollisionManager, Contact, Exit, Tick
from presets.model.preset import ColliderSpec, Preset
from presets.model.rules import SlotPair, slot_pair

TICKS_PER_SECOND = 60


class Actor(Collider):
    """A preset's collider, in play."""

    __slots__ = ("centre", "contact_count", "spec", "thickness", "ticks_moved")

    def __init__(self, spec: ColliderSpec) -> None:
        super().__init__(spec.shape, spec.x, spec.y, spec.layer, spec.enabled)
        self.spec = spec
        self.centre = self.x, self.y  # quicker to read than the two
        self.thickness = 2 * min(spec.shape.half_size)
        self.ticks_moved = 0
        self.contact_count = 0


def actors_of(event: Contact | Exit) -> tuple[Actor, Actor]:
    return cast(Actor, event.a), cast(Actor, event.b)


class Simulation:
    def __init__(self, preset: Preset) -> None:
        self.stepped: Signal[[Tick]] = Signal()
        self.edited: Signal[[list[Actor], list[Actor]]] = Signal()  # added or changed; removed
        self.restarted: Signal[[]] = Signal()
        self.load(preset)

    def follow(self, document: Document) -> None:
        def catch_up(change: Change) -> None:
            (self.load if change.opened else self.sync)(change.new)

        document.add_follower(catch_up, self.edited, self.restarted)

    def load(self, preset: Preset) -> None:
        self.preset = preset
        self.reset()

    def reset(self) -> None:
        """Back to before the first tick, with everything where the preset has it."""
        self.ticks = 0
        self.actors: dict[int, Actor] = {}
        self.movers: dict[int, Actor] = {}
        self.held: Container[int] = ()  # the keys of the shapes that wait under the pointer
        self.came_from: dict[Actor, tuple[float, float]] = {}  # for those that have moved since the last tick
        self.live_pairs: Counter[SlotPair] = Counter()  # contacts by pair of layers
        self._counted_as: dict[tuple[Actor, Actor], SlotPair] = {}
        self._layers_edited = False
        self._dropped: dict[int, Actor] = {}  # since the last tick; an undo gets them back, contacts and all
        self._world = CollisionManager()
        for a, b in self.preset.rules.pairs:
            self._world.set_layer(a, b, True)
        for spec in self.preset.colliders:
            self._take(spec)
        self.restarted.emit()

    @property
    def contact_count(self) -> int:
        return len(self._counted_as)

    def sync(self, preset: Preset) -> None:
        """Take in an edit. Its effect on contacts shows at the next step."""
        old, self.preset = self.preset, preset
        if preset is old:
            return
        for a, b in old.rules.changed(preset.rules):
            self._world.set_layer(a, b, preset.collides(a, b))
        changed, removed = [], []
        if preset.colliders is not old.colliders:
            # Most edits leave most shapes in their places, and this finds the rest without a Python loop.
            differs = list(map(is_not, old.colliders, preset.colliders))
            before, after = (
                [*compress(colliders, differs), *colliders[len(differs) :]]
                for colliders in (old.colliders, preset.colliders)
            )
            actors = self.actors
            changed = [self._take(s) for s in after if s.key not in actors or actors[s.key].spec is not s]
            kept = {spec.key for spec in after}
            removed = [self._drop(spec.key) for spec in before if spec.key not in kept]
        self.edited.emit(changed, removed)

    def step(self) -> Tick:
        """Move, then collide."""
        for key, actor in self.movers.items():
            if key not in self.held:
                actor.ticks_moved += 1
                self._place(actor)
        self._dropped.clear()
        tick = self._world.tick()
        self.ticks = tick.number
        self._count_contacts(tick)
        self.stepped.emit(tick)
        self.came_from.clear()
        return tick

    def actors_at(self, x: float, y: float, slack: float) -> list[Actor]:
        """Those that hold the point or, failing that, come within `slack` of it."""
        found = self._world.colliders_at(x, y) or self._world.overlapping(Collider(Circle(slack), x, y))
        return cast(list[Actor], found)

    def overlapping(self, collider: Collider) -> list[Actor]:
        """Whatever the rules say."""
        return cast(list[Actor], self._world.overlapping(collider))

    def is_free(self, x: float, y: float, radius: float) -> bool:
        return not self.overlapping(Collider(Circle(radius), x, y))

    def _take(self, spec: ColliderSpec) -> Actor:
        if spec.key in self._dropped:
            self.actors[spec.key] = self._dropped.pop(spec.key)
            self._world.add(self.actors[spec.key])
        actor = self.actors.get(spec.key)
        if actor is None:
            actor = self.actors[spec.key] = Actor(spec)
            self._world.add(actor)
        else:
            old, actor.spec = actor.spec, spec
            actor.thickness = 2 * min(spec.shape.half_size)
            self._layers_edited |= old.layer != spec.layer
            if (old.shape, old.layer, old.enabled) != (spec.shape, spec.layer, spec.enabled):
                self._world.update(actor, shape=spec.shape, layer=spec.layer, enabled=spec.enabled)
            if (old.x, old.y, old.vx, old.vy) != (spec.x, spec.y, spec.vx, spec.vy):
                actor.ticks_moved = 0
                self._place(actor)
        if spec.moves:
            self.movers[spec.key] = actor
        else:
            self.movers.pop(spec.key, None)
        return actor

    def _drop(self, key: int) -> Actor:
        self.movers.pop(key, None)
        actor = self._dropped[key] = self.actors.pop(key)
        self._world.remove(actor)
        return actor

    def _place(self, actor: Actor) -> None:
        # From the start each time: adding up steps would drift, and turn a touch into an overlap.
        spec, ticks = actor.spec, actor.ticks_moved
        x, y = spec.x + spec.vx * ticks / TICKS_PER_SECOND, spec.y + spec.vy * ticks / TICKS_PER_SECOND
        self.came_from.setdefault(actor, actor.centre)
        actor.centre = x, y
        self._world.move(actor, x, y)

    def _count_contacts(self, tick: Tick) -> None:
        for a, b in map(actors_of, tick.exited):
            a.contact_count -= 1
            b.contact_count -= 1
            pair = self._counted_as.pop((a, b))
            self.live_pairs[pair] -= 1
            if not self.live_pairs[pair]:
                del self.live_pairs[pair]
        for a, b in map(actors_of, tick.entered):
            a.contact_count += 1
            b.contact_count += 1
            pair = self._counted_as[a, b] = slot_pair(a.layer, b.layer)
            self.live_pairs[pair] += 1
        if self._layers_edited:  # a contact can outlive a change of layer, and then belongs to another cell
            self._layers_edited = False
            self._counted_as = {(a, b): slot_pair(a.layer, b.layer) for a, b in self._counted_as}
            self.live_pairs = Counter(self._counted_as.values())
