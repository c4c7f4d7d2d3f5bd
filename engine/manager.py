"""The collision manager: edits are noted as they come, and settled at the next tick."""

from collections.abc import Iterable
from itertools import count

from .arguments import finite
from .body import Body, Pair
from .broadphase import BroadPhase, is_many
from .collider import Collider, checked_shape, intersect
from .contacts import ContactTable, in_order
from .events import Contact, Exit, Reason, Tick
from .matrix import SLOT_COUNT, LayerMatrix, checked_slot
from .shapes import Shape


class CollisionManager:
    """Colliders, the rules between their layers, and their contacts. Every pair of layers starts off."""

    def __init__(self) -> None:
        self._matrix = LayerMatrix()
        self._masks = [0] * SLOT_COUNT  # as of the last tick
        self._rules_edited = False
        self._bodies: dict[Body, None] = {}  # an ordered set
        self._leaving: dict[int, Body] = {}  # by id(collider): a subclass may not be hashable
        self._unfiled: set[Body] = set()  # changed since the broad phase last saw them
        self._unsettled: set[Body] = set()  # filed, but changed since the last tick
        self._orders = count()
        self._broad_phase = BroadPhase()
        self._contacts = ContactTable()
        self._ticks = 0
        self._notifying = False

    def set_layer(self, a: int, b: int, collide: bool) -> None:
        """Turn the rule between two layers on or off. (a, b) and (b, a) are one rule."""
        self._matrix.set(a, b, collide)
        self._rules_edited = True

    def collides(self, a: int, b: int) -> bool:
        return self._matrix.collides(a, b)

    def mask(self, layer: int) -> int:
        """One bit for every layer that `layer` collides with."""
        return self._matrix.mask(layer)

    def clear(self) -> None:
        """Turn every rule off. The colliders stay."""
        self._matrix.clear()
        self._rules_edited = True

    def add(self, collider: Collider) -> None:
        """Adding a collider back before the next tick undoes its removal."""
        if not isinstance(collider, Collider):
            raise ValueError(f"collider must be a Collider, got {collider!r}")
        if collider._body is not None:
            where = "this manager" if collider in self else "another manager; remove it there first"
            raise ValueError(f"collider {collider!r} is already in {where}")
        body = self._leaving.pop(id(collider), None) or Body(collider, self, next(self._orders))
        collider._body = body
        self._bodies[body] = None
        self._unfiled.add(body)

    def remove(self, collider: Collider) -> None:
        body = self._body_of(collider)
        collider._body = None
        del self._bodies[body]
        self._leaving[id(collider)] = body
        self._unfiled.add(body)

    def move(self, collider: Collider, x: float, y: float) -> None:
        """Put the collider's centre at (x, y)."""
        body = self._body_of(collider)
        collider._x, collider._y = finite("x", x), finite("y", y)
        self._unfiled.add(body)

    def update(
        self,
        collider: Collider,
        *,
        shape: Shape | None = None,
        layer: int | None = None,
        enabled: bool | None = None,
    ) -> None:
        """Change any of the three. If one is invalid, none changes."""
        body = self._body_of(collider)
        collider._shape, collider._layer, collider._enabled = (
            collider._shape if shape is None else checked_shape(shape),
            collider._layer if layer is None else checked_slot("layer", layer),
            collider._enabled if enabled is None else bool(enabled),
        )
        self._unfiled.add(body)

    def __contains__(self, collider: object) -> bool:
        return isinstance(collider, Collider) and collider._body is not None and collider._body.owner is self

    @property
    def colliders(self) -> list[Collider]:
        """Every collider, in the order added."""
        return _colliders_of(self._bodies)

    @property
    def contacts(self) -> list[Contact]:
        """The contacts as of the last tick, sorted as a tick's lists are."""
        by_pair = self._contacts.by_pair
        return [by_pair[pair] for pair in in_order(by_pair)]

    def colliders_at(self, x: float, y: float) -> list[Collider]:
        """The colliders that hold this point now, edges and disabled colliders included."""
        x, y = finite("x", x), finite("y", y)
        near = self._near(x, y, 0, 0)
        return [collider for collider in near if collider.shape.contains(x - collider.x, y - collider.y)]

    def overlapping(self, collider: Collider) -> list[Collider]:
        """The others that overlap `collider` now, whatever the rules say. It need not have been added."""
        near = self._near(collider.x, collider.y, *collider.shape.half_size)
        return [other for other in near if other is not collider and intersect(collider, other)]

    def tick(self) -> Tick:
        """Settle the contacts, then call the colliders' callbacks: exits, enters, stays."""
        if self._notifying:
            raise RuntimeError("tick() cannot be called from a collision callback")
        self._ticks += 1
        self._take_rule_edits()
        self._file_changes()
        before, after = self._contacts_in_question()
        self._unsettled.clear()
        self._leaving.clear()
        exited = [self._end(pair) for pair in in_order(before - after)]
        entered = [self._contacts.begin(pair, self._ticks) for pair in in_order(after - before)]
        self._notifying = True
        try:
            self._contacts.notify(self._ticks)
        finally:
            self._notifying = False
        return Tick(self._ticks, entered, exited)

    def _body_of(self, collider: Collider) -> Body:
        body: Body | None = getattr(collider, "_body", None)
        if body is None or body.owner is not self:
            raise ValueError(f"collider {collider!r} is not in this manager")
        return body

    def _near(self, x: float, y: float, half_width: float, half_height: float) -> list[Collider]:
        self._file_changes()
        box = x - half_width, y - half_height, x + half_width, y + half_height
        return _colliders_of(self._broad_phase.search(*box))

    def _take_rule_edits(self) -> None:
        if self._rules_edited:
            self._rules_edited = False
            old, self._masks = self._masks, [self._matrix.mask(layer) for layer in range(SLOT_COUNT)]
            self._unsettled.update(
                body for body in self._bodies if old[body.layer] != self._masks[body.layer]
            )

    def _file_changes(self) -> None:
        if self._unfiled:
            self._broad_phase.refresh(self._unfiled, self._bodies, self._masks)
            self._unsettled |= self._unfiled
            self._unfiled.clear()

    def _contacts_in_question(self) -> tuple[set[Pair], set[Pair]]:
        """The contacts that the changes could affect: as they were, and as they are now."""
        if is_many(self._unsettled, self._bodies):
            before = set(self._contacts.by_pair)
            candidates = self._broad_phase.all_pairs(self._bodies, self._masks)
        else:
            before = self._contacts.pairs_with(self._unsettled)
            present = (body for body in self._unsettled if not body.removed)
            candidates = self._broad_phase.pairs_with(present, self._masks)
        after = {
            (a, b) if a.order < b.order else (b, a)
            for a, b in candidates
            if a.collider._enabled and b.collider._enabled and intersect(a.collider, b.collider)
        }
        return before, after

    def _end(self, pair: Pair) -> Exit:
        contact = self._contacts.end(pair)
        a, b = contact.a, contact.b
        if pair[0].removed or pair[1].removed:
            reason = Reason.REMOVED
        elif not (a._enabled and b._enabled):
            reason = Reason.DISABLED
        elif not self._masks[a._layer] >> b._layer & 1:
            reason = Reason.FILTERED
        else:
            reason = Reason.SEPARATED
        return Exit(a, b, contact.since, reason)


def _colliders_of(bodies: Iterable[Body]) -> list[Collider]:
    return [body.collider for body in sorted(bodies, key=lambda body: body.order)]
