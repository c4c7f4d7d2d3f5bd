"""Who detects whom.

The broad phase sees only `masks`, which hold either way. Direction, groups and ignored layers are read from
the pairs that it finds, and not at all until one of them has been used.
"""

from collections.abc import Iterator
from itertools import product

from .body import NO_LAYER, Body, Pair
from .collider import Collider
from .matrix import SLOT_COUNT, LayerMatrix, checked_slot


class Filter:
    def __init__(self) -> None:
        self.matrix = LayerMatrix()
        self.masks = [0] * (NO_LAYER + 1)  # as of the last tick
        self.is_plain = True
        self._detects = [0] * (NO_LAYER + 1)
        self._solid = [0] * (NO_LAYER + 1)  # either way
        self._edited: dict[int, int] = {}  # for a slot, those whose rule with it has changed

    @property
    def is_edited(self) -> bool:
        return bool(self._edited)

    def set_cell(self, a: int, b: int, forward: bool, backward: bool, solid: bool) -> None:
        a, b = checked_slot("a", a), checked_slot("b", b)
        backward = forward if a == b else backward
        if (forward, backward) != (self.layer_detects(a, b), self.layer_detects(b, a)):
            self._note_edit(a, b)
        self.matrix.set(a, b, forward or backward)
        self.is_plain &= forward == backward
        for row, column, detects in ((a, b, forward), (b, a, backward)):
            self._detects[row] = self._detects[row] & ~(1 << column) | detects << column
            self._solid[row] = self._solid[row] & ~(1 << column) | solid << column

    def clear(self) -> None:
        for a, b in product(range(SLOT_COUNT), repeat=2):
            if self.layer_detects(a, b):
                self._note_edit(a, b)
        self.matrix.clear()
        self._detects, self._solid = [0] * (NO_LAYER + 1), [0] * (NO_LAYER + 1)

    def take_edits(self) -> list[int]:
        """Brings `masks` up to date, and returns masks like them of the rules that have changed."""
        self.masks[:SLOT_COUNT] = map(self.matrix.mask, range(SLOT_COUNT))
        edited, self._edited = self._edited, {}
        return [edited.get(slot, 0) for slot in range(NO_LAYER + 1)]

    def layer_detects(self, a: int, b: int) -> bool:
        return bool(self._detects[a] >> b & 1)

    def is_solid(self, a: int, b: int) -> bool:
        return bool(self._solid[a] >> b & 1)

    def stopped_by(self, body: Body) -> int:
        """The mask of the layers that are solid to it."""
        return self._solid[body.layer] & self._detects[body.layer] & ~body.ignores

    def detects(self, a: Body, b: Body) -> bool:
        return bool((self._detects[a.layer] & ~a.ignores) >> b.layer & 1) and (
            a.group is None or a.group != b.group
        )

    def meet(self, a: Body, b: Body) -> bool:
        if self.is_plain:
            return bool(self.masks[a.layer] >> b.layer & 1)
        return self.detects(a, b) or self.detects(b, a)

    def meeting(self, pairs: Iterator[Pair]) -> Iterator[Pair]:
        """Of the broad phase's pairs, whose layers are known to meet."""
        if self.is_plain:
            return pairs
        return (
            (a, b)
            for a, b in pairs
            if (self.meet(a, b) if a.ignores or b.ignores else a.group is None or a.group != b.group)
        )

    def sole_detector(self, a: Body, b: Body) -> Collider | None:
        """Of two that meet. None if each detects the other."""
        if not (self._detects[a.layer] & ~a.ignores) >> b.layer & 1:
            return b.collider
        return None if (self._detects[b.layer] & ~b.ignores) >> a.layer & 1 else a.collider

    def _note_edit(self, a: int, b: int) -> None:
        for row, column in ((a, b), (b, a)):
            self._edited[row] = self._edited.get(row, 0) | 1 << column
