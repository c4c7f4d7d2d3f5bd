"""Where each pair's cell is. Columns run in reverse, so that the triangle hugs both sets of names."""

from collections.abc import Iterator
from dataclasses import dataclass

from presets.preset import Layer, SlotPair, slot_pair

Cell = tuple[int, int]  # row, column


@dataclass(frozen=True)
class MatrixLayout:
    layers: tuple[Layer, ...]
    pitch: int  # pixels from one cell to the next

    @property
    def extent(self) -> int:
        return len(self.layers) * self.pitch

    def mirror(self, index: int) -> int:
        """The column of a row's layer, or the row of a column's."""
        return len(self.layers) - 1 - index

    def row_of(self, slot: int) -> int | None:
        return next((row for row, layer in enumerate(self.layers) if layer.slot == slot), None)

    def cells(self) -> Iterator[Cell]:
        return ((row, column) for row in range(len(self.layers)) for column in range(self.mirror(row) + 1))

    def layers_of(self, cell: Cell) -> tuple[Layer, Layer]:
        return self.layers[cell[0]], self.layers[self.mirror(cell[1])]

    def pair_of(self, cell: Cell) -> SlotPair:
        a, b = self.layers_of(cell)
        return slot_pair(a.slot, b.slot)

    def index_at(self, offset: float) -> int | None:
        return int(offset // self.pitch) if 0 <= offset < self.extent else None

    def cell_at(self, x: float, y: float) -> Cell | None:
        row, column = self.index_at(y), self.index_at(x)
        return None if row is None or column is None or column > self.mirror(row) else (row, column)

    def middle(self, index: int) -> int:
        return index * self.pitch + self.pitch // 2

    def span(self, index: int) -> tuple[int, int]:
        return index * self.pitch, (index + 1) * self.pitch
