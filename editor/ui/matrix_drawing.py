"""Draws the triangle on three canvases, so that the names stay in view while the cells scroll."""

import tkinter as tk
from collections.abc import Iterable

from editor.ui.matrix_layout import Cell, MatrixLayout
from editor.ui.theme import Theme, elide
from presets.preset import Layer, SlotPair

_LONGEST_NAME = 140
_NAME_START = 54
_PITCHES = ((8, 32), (12, 28), (14, 22))  # up to so many layers, cells are so many pixels apart
_LEAST_PITCH = 18


class MatrixDrawing:
    def __init__(self, parent: tk.Misc, theme: Theme) -> None:
        self._theme = theme
        self.columns, self.rows, self.cells = (theme.canvas(parent) for _ in range(3))
        self.layout = MatrixLayout((), 1)
        self._places: dict[SlotPair, Cell] = {}
        self._boxes: dict[SlotPair, int] = {}
        self._checks: dict[SlotPair, int] = {}
        self._rings: dict[SlotPair, int] = {}

    @property
    def label_size(self) -> tuple[int, int]:
        """The width of the row names and the height of the column names."""
        return self.rows.winfo_reqwidth(), self.columns.winfo_reqheight()

    def draw_layers(self, layers: tuple[Layer, ...]) -> None:
        """Start afresh, with every box empty."""
        px, colors = self._theme.px, self._theme.colors
        pitch = next((pitch for most, pitch in _PITCHES if len(layers) <= most), _LEAST_PITCH)
        self.layout = layout = MatrixLayout(layers, px(pitch))
        for canvas in (self.columns, self.rows, self.cells):
            canvas.delete("all")
        self._draw_names()
        self._places = {layout.pair_of(cell): cell for cell in layout.cells()}
        self._checks, self._rings = {}, {}
        self._boxes = {
            pair: self.cells.create_rectangle(
                self._square(pair, 0), fill=colors.well, outline=colors.outline, tags="box"
            )
            for pair in self._places
        }

    def show_rules(self, rules: frozenset[SlotPair]) -> None:
        colors = self._theme.colors
        for pair in self._checks.keys() - rules:
            self.cells.delete(self._checks.pop(pair))
            self.cells.itemconfigure(self._boxes[pair], fill=colors.well, outline=colors.outline)
        for pair in rules - self._checks.keys():
            left, top, right, _ = self._square(pair, 0)
            size = right - left
            points = [(left + size * x, top + size * y) for x, y in ((0.22, 0.52), (0.43, 0.73), (0.8, 0.28))]
            self._checks[pair] = self.cells.create_line(
                points, fill=colors.on_accent, width=self._theme.px(2), tags="check"
            )
            self.cells.itemconfigure(self._boxes[pair], fill=colors.accent, outline=colors.accent)

    def show_expectations(self, pairs: Iterable[SlotPair]) -> None:
        size, color = self._theme.px(8), self._theme.colors.warning
        self.cells.delete("expectation")
        for pair in pairs:
            _, top, right, _ = self._square(pair, 0)
            corner = right + 1 - size, top, right + 1, top, right + 1, top + size
            self.cells.create_polygon(corner, fill=color, tags="expectation")

    def show_contacts(self, pairs: Iterable[SlotPair]) -> None:
        px = self._theme.px
        live = self._places.keys() & pairs
        for pair in self._rings.keys() - live:
            self.cells.delete(self._rings.pop(pair))
        for pair in live - self._rings.keys():
            left, top, right, bottom = self._square(pair, px(3))
            self._rings[pair] = self.cells.create_rectangle(
                (left, top, right + 1, bottom + 1),
                outline=self._theme.colors.hit,
                width=px(2),
                tags="ring",
            )

    def show_hover(self, row: int | None, column: int | None) -> None:
        layout = self.layout
        for canvas in (self.columns, self.rows, self.cells):
            canvas.delete("hover")
        width, height = self.label_size
        if row is not None:
            top, bottom = layout.span(row)
            self._band(self.rows, (0, top, width, bottom))
            self._band(self.cells, (0, top, layout.span(layout.mirror(row))[1], bottom))
        if column is not None:
            left, right = layout.span(column)
            self._band(self.columns, (left, 0, right, height))
            self._band(self.cells, (left, 0, right, layout.span(layout.mirror(column))[1]))

    def show_selected(self, row: int | None) -> None:
        theme = self._theme
        self.rows.delete("selected")
        self.rows.itemconfigure("name", font=theme.body)
        if row is not None:
            top, bottom = self.layout.span(row)
            bar = 0, top + theme.px(3), theme.px(3), bottom - theme.px(3)
            self.rows.create_rectangle(bar, fill=theme.colors.accent, width=0, tags="selected")
            self.rows.itemconfigure(f"name&&row:{row}", font=theme.bold)

    def _draw_names(self) -> None:
        theme, layout = self._theme, self.layout
        px, colors = theme.px, theme.colors
        names = [elide(layer.name, theme.body, px(_LONGEST_NAME)) for layer in layout.layers]
        width = px(_NAME_START + 10) + max(map(theme.bold.measure, names), default=0)
        height = px(24) + max(map(theme.body.measure, names), default=0)
        self.rows.configure(width=width, scrollregion=(0, 0, width, layout.extent))
        self.columns.configure(height=height, scrollregion=(0, 0, layout.extent, height))
        self.cells.configure(scrollregion=(0, 0, layout.extent, layout.extent))
        for row, (layer, name) in enumerate(zip(layout.layers, names, strict=True)):
            x, y, half = layout.middle(layout.mirror(row)), layout.middle(row), px(6)
            self.rows.create_text(px(27), y, text=layer.slot, anchor="e", fill=colors.muted, font=theme.small)
            self.rows.create_rectangle(px(35), y - half, px(47), y + half, fill=layer.color, width=0)
            self.rows.create_text(
                px(_NAME_START), y, text=name, anchor="w", fill=colors.text, tags=("name", f"row:{row}")
            )
            chip = x - half, height - px(8), x + half, height - px(4)
            self.columns.create_rectangle(chip, fill=layer.color, width=0)
            self.columns.create_text(
                x, height - px(14), text=name, anchor="w", angle=90, fill=colors.text, tags="name"
            )

    def _square(self, pair: SlotPair, margin: int) -> tuple[int, int, int, int]:
        row, column = self._places[pair]
        x, y = self.layout.middle(column), self.layout.middle(row)
        half = round(self.layout.pitch * 0.31) + margin
        return x - half, y - half, x + half, y + half

    def _band(self, canvas: tk.Canvas, box: tuple[int, int, int, int]) -> None:
        canvas.tag_lower(canvas.create_rectangle(box, fill=self._theme.colors.hover, width=0, tags="hover"))
