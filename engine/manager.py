"""The collision manager: edits are noted as they come, and settled at the next tick."""

from collections.abc import Iterable
from itertools import count

from .arguments import finite
from .body import Body
from .candidates import Candidates
from .collider import Collider, checked_shape, intersect
from .contacts import Contacts
from .events import Contact, Exit, Reason, Tick
from .matrix import SLOT_COUNT, LayerMatrix, checked_slot
from .pair import Pair, in_order
from .shapes import Shape


class CollisionManager:
    """Colliders, the rules between their layers, and their contacts. Every pair of layers starts off."""

    def __init__(self) -> None:
        self._matrix = LayerMatrix()
        self._masks = [0] * SLOT_COUNT  # as of the last tick
        self._rules_edited = False
        self._bodies: dict[Body, None] = {}  # an ordered set
        self._leaving: dict[int, Body] = {}  # by id(collider): a subclass may not be hashable
        # Since the broad phase last saw them:
        self._edited: set[Body] = set()  # added, removed, or changed in any way but a move
        self._unfiled: set[Body] = set()  # moved out of their range
        self._unsettled: set[Body] = set()  # moved or changed since the last tick
        self._orders = count()
        self._candidates = Candidates()
        self._contacts = Contacts()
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
        self._edited.add(body)

    def remove(self, collider: Collider) -> None:
        body = self._body_of(collider)
        collider._body = None
        del self._bodies[body]
        self._leaving[id(collider)] = body
        self._edited.add(body)

    def move(self, collider: Collider, x: float, y: float) -> None:
        """Put the collider's centre at (x, y)."""
        # Most moves stay in the body's range. That proves them finite, and leaves the broad phase out of it.
        try:
            body = collider._body
            if (
                body is not None
                and body.owner is self
                and body.min_x <= x <= body.max_x
                and body.min_y <= y <= body.max_y
            ):
                collider._x, collider._y = float(x), float(y)
                self._unsettled.add(body)
                return
        except (AttributeError, TypeError):
            pass  # the checks below name the argument
        body, x, y = self._body_of(collider), finite("x", x), finite("y", y)
        body.step_x, body.step_y = x - collider._x, y - collider._y
        collider._x, collider._y = x, y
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
        self._edited.add(body)

    def __contains__(self, collider: object) -> bool:
        return isinstance(collider, Collider) and collider._body is not None and collider._body.owner is self

    @property
    def colliders(self) -> list[Collider]:
        """Every collider, in the order added."""
        return _colliders_of(self._bodies)

    @property
    def contacts(self) -> list[Contact]:
        """The contacts as of the last tick, sorted as a tick's lists are."""
        touching = (pair for pair in self._candidates.pairs.values() if pair.contact)
        return [pair.contact for pair in in_order(touching) if pair.contact]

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
        number = self._ticks = self._ticks + 1
        tick, contacts = Tick(number, [], []), self._contacts
        if self._unsettled or self._unfiled or self._edited or self._rules_edited:
            self._settle(tick)
        if contacts.owed or contacts.wanting_stay:
            self._notifying = True
            try:
                contacts.notify(number)
            finally:
                self._notifying = False
        return tick

    def _settle(self, tick: Tick) -> None:
        if self._rules_edited:
            self._take_rule_edits()
        self._file_changes()
        if changed := self._candidates.changed(self._unsettled, self._bodies):
            ordered = in_order(changed)
            beginning = [pair for pair in ordered if pair.contact is None]
            tick.exited += [self._end(pair, pair.contact) for pair in ordered if pair.contact]
            tick.entered += [self._contacts.begin(pair, tick.number) for pair in beginning]
        self._unsettled.clear()
        self._leaving.clear()

    def _body_of(self, collider: Collider) -> Body:
        body: Body | None = getattr(collider, "_body", None)
        if body is None or body.owner is not self:
            raise ValueError(f"collider {collider!r} is not in this manager")
        return body

    def _near(self, x: float, y: float, half_width: float, half_height: float) -> list[Collider]:
        self._file_changes()
        box = x - half_width, y - half_height, x + half_width, y + half_height
        return _colliders_of(self._candidates.broad_phase.search(*box))

    def _take_rule_edits(self) -> None:
        self._rules_edited = False
        old, self._masks = self._masks, [self._matrix.mask(layer) for layer in range(SLOT_COUNT)]
        # A rule has two ends, and looking around the bodies at its lower slot finds all its pairs.
        edited = {slot for slot, mask in enumerate(self._masks) if (mask ^ old[slot]) >> slot}
        self._edited.update([body for body in self._bodies if body.layer in edited])

    def _file_changes(self) -> None:
        if self._edited:
            self._candidates.take_edits(self._edited, self._masks)
            self._unfiled |= self._edited
            self._edited.clear()
        if self._unfiled:
            self._unsettled |= self._unfiled
            self._candidates.refresh(self._unfiled, self._unsettled, self._bodies, self._masks)
            self._unfiled.clear()

    def _end(self, pair: Pair, contact: Contact) -> Exit:
        self._contacts.end(pair)
        a, b = contact.a, contact.b
        if pair.first.removed or pair.second.removed:
            self._candidates.drop(pair)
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
