"""What every engine's settings files come down to."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from presets.model.link import Place
from presets.model.rules import SlotPair

SLOTS = range(32)
ALL_BITS = 0xFFFFFFFF

Names = dict[int, str]
Cells = dict[SlotPair, bool]
Texts = dict[Path, str]


class Settings(NamedTuple):
    texts: Texts  # as read, with their own line ends and any byte-order mark
    names: Names  # as stored: they may repeat, or be unusable
    patch: Callable[[Names, Cells], Texts]  # with only these names and cells changed; "" frees a slot
    rows: tuple[int, ...] = (0,) * len(SLOTS)  # a mask for each slot, if the engine has a matrix
    starts_on: bool = False  # what an untouched cell holds
    locked: frozenset[int] = frozenset()  # the engine will not let these be named or renamed
    allows_gaps: bool = True
    notes: tuple[str, ...] = ()

    def collides(self, a: int, b: int) -> bool:
        """Both directions must agree."""
        return bool(self.rows[a] >> b & self.rows[b] >> a & 1)


def with_cells(rows: tuple[int, ...], cells: Cells) -> list[int]:
    changed = list(rows)
    for pair, collide in cells.items():
        for row, column in (pair, pair[::-1]):
            changed[row] = changed[row] & ~(1 << column) | collide << column
    return changed


class ObjectWrite(NamedTuple):
    """What writing a game's objects would do."""

    changes: dict[Place, str]  # one for each object whose own file changes
    other_changes: list[str]
    notes: list[str]
    before: Texts
    after: Texts
