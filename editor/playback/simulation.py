"""Runs a preset's scene, and keeps the collision manager in step with edits. The window and `run` share it.

Positions reached by motion live here, never in the preset.
"""

from collections import Counter
from collections.abc import Container, Iterable
from itertools import compress
from operator import attrgetter, is_not
from typing import cast

from editor.model.change import Change
from editor.model.document import Document
from editor.signals import Signal
from engine import Circle, Collider, CollisionManager, Contact, Exit, Tick, TooCrowded
from presets.errors import PresetError
from presets.model.preset import ColliderSpec, Preset
from presets.model.rules import SlotPair, is_query, slot_pair

from .actor import Actor, actors_of, filter_of

MAX_CONTACTS = 1_000_000

_body_of = attrgetter("shape", "layer", "enabled", "group", "ignores")


class Simulation:
    def __init__(self, preset: Preset, max_contacts: int = MAX_CONTACTS) -> None:
        self._max_contacts = max_contacts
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
        self._counted: dict[tuple[Actor, Actor], tuple[Contact, SlotPair]] = {}
        self._layers_edited = False
        self._setting_off: set[int] = set()  # the keys of movers that are still at their start
        self._redirected: list[Contact] = []
        self._unreported: list[Contact | Exit] = []
        self._dropped: dict[int, Actor] = {}  # since the last tick; an undo gets them back, contacts and all
        self._world = CollisionManager(self._max_contacts)
        self._take_rules(self.preset.rules.cells)
        for spec in self.preset.colliders:
            self._take(spec)
        self.restarted.emit()

    @property
    def contact_count(self) -> int:
        return len(self._counted)

    def sync(self, preset: Preset) -> None:
        """Take in an edit. Its effect on contacts shows at the next step."""
        old, self.preset = self.preset, preset
        if preset is old:
            return
        self._take_rules(old.rules.changed(preset.rules))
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
        """Move, then collide. A mover also meets what it starts in, however fast it leaves."""
        if self._setting_off:
            self._collide()
            self._setting_off = {key for key in self._setting_off if key in self.held}
        self._advance(1)
        try:
            self._collide()
        except PresetError:
            self._advance(-1)
            raise
        self.ticks += 1
        tick = self._report()
        self._count_contacts(tick)
        self.stepped.emit(tick)
        self.came_from.clear()
        return tick

    def actors_at(self, x: float, y: float, slack: float) -> list[Actor]:
        """Those that hold the point or, failing that, come within `slack` of it."""
        found = self._world.colliders_at(x, y) or self._world.overlapping(Collider(Circle(slack), x, y))
        return cast(list[Actor], found)

    def overlapping(self, collider: Collider, mask: int | None = None) -> list[Actor]:
        """Whatever the rules say. With a `mask`, the enabled ones on those layers."""
        return cast(list[Actor], self._world.overlapping(collider, mask))

    def is_free(self, x: float, y: float, radius: float) -> bool:
        return not self.overlapping(Collider(Circle(radius), x, y))

    def _take_rules(self, cells: Iterable[SlotPair]) -> None:
        for a, b in cells:
            if is_query(b):
                continue
            if (rule := self.preset.rules.between(a, b)).on:
                self._world.set_rule(
                    a if rule.detects else b, b if rule.detects else a, rule.directed, rule.solid
                )
            else:
                self._world.set_layer(a, b, False)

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
            if _body_of(old) != _body_of(spec):
                self._world.update(
                    actor, shape=spec.shape, layer=spec.layer, enabled=spec.enabled, **filter_of(spec)
                )
            if (old.x, old.y, old.vx, old.vy) != (spec.x, spec.y, spec.vx, spec.vy):
                actor.restart()
                self._place(actor)
        if spec.moves:
            self.movers[spec.key] = actor
            if not actor.ticks_moved:
                self._setting_off.add(spec.key)
        else:
            self.movers.pop(spec.key, None)
        return actor

    def _drop(self, key: int) -> Actor:
        self.movers.pop(key, None)
        actor = self._dropped[key] = self.actors.pop(key)
        self._world.remove(actor)
        return actor

    def _advance(self, ticks: int) -> None:
        for key, actor in self.movers.items():
            if key not in self.held:
                actor.ticks_moved += ticks
                self._place(actor)

    def _place(self, actor: Actor) -> None:
        self.came_from.setdefault(actor, actor.centre)
        x, y = actor.centre = actor.due_place()
        self._world.move(actor, x, y)

    def _collide(self) -> None:
        try:
            tick = self._world.tick()
        except TooCrowded as error:
            raise PresetError(
                f"the scene is too crowded at tick {self.ticks + 1:,}, for a limit of "
                f"{self._max_contacts:,} contacts. Spread the shapes out, or turn their rule off"
            ) from error
        self._dropped.clear()
        self._unreported += *tick.exited, *tick.entered
        self._redirected += tick.redirected

    def _report(self) -> Tick:
        """A contact lasts at least a tick: an exit that comes with its enter waits for the next."""
        events, self._unreported = self._unreported, []
        entered: dict[tuple[Actor, Actor], Contact] = {}
        exited: list[Exit] = []
        for event in events:
            if (pair := actors_of(event)) in entered:
                self._unreported.append(event)
            elif isinstance(event, Exit):
                exited.append(event)
            else:
                entered[pair] = event
        gone = set(map(actors_of, exited))
        redirected = [contact for contact in self._redirected if actors_of(contact) not in gone]
        self._redirected = []
        return Tick(self.ticks, sorted(entered.values(), key=_order), sorted(exited, key=_order), redirected)

    def _count_contacts(self, tick: Tick) -> None:
        # A contact can outlive a change of layer, and then belongs to another cell.
        again = [contact for contact, _ in self._counted.values()] if self._layers_edited else []
        self._layers_edited = False
        for contact in again:
            self._uncount(contact)
            self._count(contact)
        for ended in tick.exited:
            self._uncount(ended)
        for contact in tick.entered:
            self._count(contact)
        for contact in tick.redirected:
            self._uncount(contact)
            self._count(contact)

    def _count(self, contact: Contact) -> None:
        a, b = actors_of(contact)
        cell = slot_pair(a.spec.layer, b.spec.layer)
        self._counted[a, b] = contact, cell
        self.live_pairs[cell] += 1
        _tally(contact, 1)

    def _uncount(self, event: Contact | Exit) -> None:
        contact, cell = self._counted.pop(actors_of(event))
        self.live_pairs[cell] -= 1
        if not self.live_pairs[cell]:
            del self.live_pairs[cell]
        _tally(contact, -1)


def _order(event: Contact | Exit) -> tuple[int, int]:
    a, b = actors_of(event)
    return a.order, b.order


def _tally(contact: Contact, step: int) -> None:
    for actor in actors_of(contact):
        actor.contact_count += step
        if contact.detector is None or contact.detector is actor:
            actor.detecting += step
