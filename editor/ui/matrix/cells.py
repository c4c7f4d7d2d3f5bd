"""Where each pair's cell is. Columns run in reverse, so that the triangle hugs both sets of names.

A filter puts the layers that match first and shows only their rows, which then hold all their rules.
"""

from collections.abc import Iterator
from typing import NamedTuple

from presets.model.preset import Layer
from presets.model.rules import SlotPair, slot_pair

Cell = tuple[int, int]  # row, column


class MatrixLayout(NamedTuple):
    layers: tuple[Layer, ...]
    row_count: int
    pitch: int  # pixels from one cell to the next

    @property
    def rows(self) -> tuple[Layer, ...]:
        return self.layers[: self.row_count]

    @property
    def width(self) -> int:
        return len(self.layers) * self.pitch if self.row_count else 0

    @property
    def height(self) -> int:
        return self.row_count * self.pitch

    def mirror(self, index: int) -> int:
        """The column of a row's layer, or the row of a column's."""
        return len(self.layers) - 1 - index

    def index_of(self, slot: int) -> int | None:
        return next((index for index, layer in enumerate(self.layers) if layer.slot == slot), None)

    def row_of(self, slot: int) -> int | None:
        index = self.index_of(slot)
        return index if index is not None and index < self.row_count else None

    def cell_of(self, slots: tuple[int, ...]) -> Cell | None:
        indexes = sorted(index for slot in slots if (index := self.index_of(slot)) is not None)
        return (
            (indexes[0], self.mirror(indexes[1]))
            if len(indexes) == 2 and indexes[0] < self.row_count
            else None
        )

    def cells(self) -> Iterator[Cell]:
        return ((row, column) for row in range(self.row_count) for column in range(self.mirror(row) + 1))

    def pairs(self) -> Iterator[SlotPair]:
        return map(self.pair_of, self.cells())

    def slots_of(self, cell: Cell) -> tuple[int, int]:
        """The row's, then the column's."""
        return self.layers[cell[0]].slot, self.layers[self.mirror(cell[1])].slot

    def pair_of(self, cell: Cell) -> SlotPair:
        return slot_pair(*self.slots_of(cell))

    def row_at(self, y: float) -> int | None:
        return int(y // self.pitch) if 0 <= y < self.height else None

    def column_at(self, x: float) -> int | None:
        return int(x // self.pitch) if 0 <= x < self.width else None

    def cell_at(self, x: float, y: float) -> Cell | None:
        row, column = self.row_at(y), self.column_at(x)
        return None if row is None or column is None or column > self.mirror(row) else (row, column)

    def nearest_cell(self, row: int, column: int) -> Cell:
        row = min(max(row, 0), self.row_count - 1)
        return row, min(max(column, 0), self.mirror(row))

    def middle(self, index: int) -> int:
        return index * self.pitch + self.pitch // 2

    def span(self, index: int) -> tuple[int, int]:
        return index * self.pitch, (index + 1) * self.pitch
