"""Which layers meet. Nothing outside this module knows how that is stored.

Callers ask about cells and move whole cells about, so whatever else a cell comes to hold goes with it.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

SlotPair = tuple[int, int]  # a cell of the triangle: the lower slot first
Slots = dict[int, int]  # from old slots to new


def slot_pair(a: int, b: int) -> SlotPair:
    return (a, b) if a <= b else (b, a)


@dataclass(frozen=True)
class Rules:
    _on: frozenset[SlotPair] = frozenset()

    @classmethod
    def of(cls, pairs: Iterable[tuple[int, int]]) -> Rules:
        return cls(frozenset(slot_pair(a, b) for a, b in pairs))

    def __len__(self) -> int:
        return len(self._on)

    @property
    def pairs(self) -> list[SlotPair]:
        """The cells that are on, in slot order."""
        return sorted(self._on)

    def pairs_with(self, slot: int) -> list[SlotPair]:
        return [pair for pair in self.pairs if slot in pair]

    def meets(self, a: int, b: int) -> bool:
        return slot_pair(a, b) in self._on

    def mask(self, slot: int) -> int:
        """One bit for each layer that this one meets."""
        return self._masks.get(slot, 0)

    def changed(self, other: Rules) -> frozenset[SlotPair]:
        """The cells that differ."""
        return self._on ^ other._on

    def turned(self, pairs: Iterable[tuple[int, int]], on: bool) -> Rules:
        cells = Rules.of(pairs)._on
        return Rules(self._on | cells if on else self._on - cells)

    def taking(self, pairs: Iterable[SlotPair], source: Rules) -> Rules:
        """With these cells as `source` has them."""
        cells = frozenset(pairs)
        return Rules(self._on - cells | source._on & cells)

    def remapped(self, slots: Mapping[int, int]) -> Rules:
        """A slot that is left out loses its rules, and slots that become one pool theirs."""
        return Rules.of((slots[a], slots[b]) for a, b in self._on if a in slots and b in slots)

    def without(self, slot: int) -> Rules:
        return self.turned(self.pairs_with(slot), False)

    def with_twin(self, slot: int, twin: int) -> Rules:
        """`twin` gets the rules of `slot`, and the two treat each other as `slot` treats itself."""
        copied = self.remapped({other: other for other in self._masks} | {slot: twin})
        return Rules(self._on | copied._on).turned([(slot, twin)], self.meets(slot, slot))

    @cached_property
    def _masks(self) -> dict[int, int]:
        masks: dict[int, int] = defaultdict(int)
        for a, b in self._on:
            masks[a] |= 1 << b
            masks[b] |= 1 << a
        return masks
