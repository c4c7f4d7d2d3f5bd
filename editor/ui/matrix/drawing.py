"""Draws the triangle on three canvases, so that the names stay in view while the cells scroll."""

import tkinter as tk
from collections.abc import Iterable

from editor.ui.kit.metrics import elide_apart
from editor.ui.kit.palette import blend
from editor.ui.kit.styles import TICK
from editor.ui.kit.theme import Theme
from presets.model.preset import Layer
from presets.model.rules import Rules, SlotPair
from presets.wording import display_width

from .cells import Cell, MatrixLayout

_LONGEST_NAME = 160
_TALLEST_NAME = 104
_MOST_UPRIGHT_LETTERS = 6
_NAME_START = 54
_PITCHES = ((8, 32), (12, 28), (14, 22))  # up to so many layers, cells are so many pixels apart
_LEAST_PITCH, _PITCH_ON_A_SMALL_SCREEN = 18, 24


class MatrixDrawing:
    def __init__(self, parent: tk.Misc, theme: Theme) -> None:
        self._theme = theme
        self.columns, self.rows, self.cells = (theme.canvas(parent) for _ in range(3))
        self.layout = MatrixLayout((), 0, 1)
        self._places: dict[SlotPair, Cell] = {}
        self._boxes: dict[SlotPair, int] = {}
        self._checks: dict[SlotPair, int] = {}
        self._rings: dict[SlotPair, int] = {}

    @property
    def label_size(self) -> tuple[int, int]:
        """The width of the row names and the height of the column names."""
        return self.rows.winfo_reqwidth(), self.columns.winfo_reqheight()

    def draw_layers(self, layers: tuple[Layer, ...], row_count: int, first_number: int) -> None:
        """Start afresh, with every box empty."""
        px, colors = self._theme.px, self._theme.colors
        pitch = next((pitch for most, pitch in _PITCHES if len(layers) <= most), _LEAST_PITCH)
        if self.cells.winfo_screenheight() < px(720):
            pitch = min(pitch, _PITCH_ON_A_SMALL_SCREEN)
        self.layout = layout = MatrixLayout(layers, row_count, px(pitch))
        for canvas in (self.columns, self.rows, self.cells):
            canvas.delete("all")
        self._draw_names(first_number)
        self._places = {layout.pair_of(cell): cell for cell in layout.cells()}
        self._checks, self._rings = {}, {}
        self._boxes = {
            pair: self.cells.create_rectangle(
                self._square(pair, 0), fill=colors.well, outline=colors.outline, width=px(1), tags="box"
            )
            for pair in self._places
        }

    def show_rules(self, rules: Rules) -> None:
        colors, on = self._theme.colors, self._places.keys() & rules.pairs
        for pair in self._checks.keys() - on:
            self.cells.delete(self._checks.pop(pair))
            self.cells.itemconfigure(self._boxes[pair], fill=colors.well, outline=colors.outline)
        for pair in on - self._checks.keys():
            left, top, right, _ = self._square(pair, 0)
            size = right - left
            points = [(left + size * x, top + size * y) for x, y in TICK]
            self._checks[pair] = self.cells.create_line(
                points, fill=colors.on_accent, width=self._theme.px(2), tags="check"
            )
            self.cells.itemconfigure(self._boxes[pair], fill=colors.accent, outline=colors.accent)

    def show_expectations(self, holds: dict[SlotPair, bool]) -> None:
        """A folded corner for one that holds, and a badge with "!" for one that is broken."""
        px, colors, cells = self._theme.px, self._theme.colors, self.cells
        cells.delete("expectation", "broken")
        for pair in self._places.keys() & holds.keys():
            _, top, right, _ = self._square(pair, 0)
            if holds[pair]:
                corner = right + 1 - px(8), top, right + 1, top, right + 1, top + px(8)
                cells.create_polygon(corner, fill=colors.warning, outline=colors.well, tags="expectation")
            else:
                x, y, half = right - px(2), top + px(3), px(7)
                cells.create_oval(
                    x - half,
                    y - half,
                    x + half,
                    y + half,
                    fill=colors.hit,
                    outline=colors.well,
                    tags="broken",
                )
                cells.create_text(x, y, text="!", font=self._theme.bold, fill=colors.on_accent, tags="broken")

    def show_differences(self, pairs: Iterable[SlotPair]) -> None:
        colors, half = self._theme.colors, self._theme.px(4)
        self.cells.delete("differs")
        for pair in self._places.keys() & pairs:
            left, _, _, bottom = self._square(pair, -self._theme.px(1))
            dot = left - half, bottom - half, left + half, bottom + half
            self.cells.create_oval(dot, fill=colors.text, outline=colors.well, tags="differs")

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
            self._band(
                self.cells, (left, 0, right, min(layout.span(layout.mirror(column))[1], layout.height))
            )

    def show_selected(self, row: int | None) -> None:
        theme = self._theme
        self.rows.delete("selected")
        self.cells.delete("selected")
        self.rows.itemconfigure("name", font=theme.body)
        if row is not None:
            top, bottom = self.layout.span(row)
            bar = 0, top + theme.px(3), theme.px(3), bottom - theme.px(3)
            self.rows.create_rectangle(bar, fill=theme.colors.accent, width=0, tags="selected")
            self.rows.itemconfigure(f"name&&row:{row}", font=theme.bold)
            tint = blend(theme.colors.hover, theme.colors.panel, 0.6)
            end = self.layout.span(self.layout.mirror(row))[1]
            for canvas, width in ((self.rows, self.label_size[0]), (self.cells, end)):
                canvas.tag_lower(
                    canvas.create_rectangle(
                        0, top, width, bottom, fill=tint, width=0, tags=("selected", "tint")
                    )
                )

    def show_cursor(self, cell: Cell | None, has_focus: bool) -> None:
        """The selected cell: a bold frame while the keys act on it, and otherwise a thin one."""
        self.cells.delete("cursor")
        if cell:
            (top, bottom), (left, right), px = *map(self.layout.span, cell), self._theme.px
            color = self._theme.colors.text if has_focus else self._theme.colors.muted
            box = left + px(1), top + px(1), right - px(1), bottom - px(1)
            self.cells.create_rectangle(box, outline=color, width=px(2 if has_focus else 1), tags="cursor")

    def reveal(self, row: int, column: int | None = None) -> None:
        cells = self.cells
        axes = (row, cells.canvasy(0), cells.winfo_height(), cells.yview_scroll)
        for index, first, length, scroll in (
            axes,
            (column, cells.canvasx(0), cells.winfo_width(), cells.xview_scroll),
        ):
            if index is not None and length > self.layout.pitch:
                start, end = self.layout.span(index)
                if start < first or end > first + length:
                    scroll(round(start - first if start < first else end - first - length), "units")

    def name_box(self, row: int) -> tuple[int, int]:
        """The left edge and the middle of a row's name."""
        return self._theme.px(_NAME_START), self.layout.middle(row)

    def _draw_names(self, first_number: int) -> None:
        theme, layout = self._theme, self.layout
        px, colors, half = theme.px, theme.colors, theme.px(6)
        whole = [layer.name for layer in layout.layers]
        names, short = (elide_apart(whole, theme.body, px(room)) for room in (_LONGEST_NAME, _TALLEST_NAME))
        width = px(_NAME_START + 10) + max([px(50), *map(theme.bold.measure, names)])
        for row, layer in enumerate(layout.rows):
            y, number = layout.middle(row), layer.slot + first_number
            self.rows.create_text(px(27), y, text=number, anchor="e", fill=colors.muted, font=theme.small)
            self.rows.create_rectangle(px(35), y - half, px(47), y + half, fill=layer.color, width=0)
            self.rows.create_text(
                px(_NAME_START), y, text=names[row], anchor="w", fill=colors.text, tags=("name", f"row:{row}")
            )
        # Drawn up from 0, and then moved down by their own height.
        for index, layer in enumerate(layout.layers if layout.row_count else ()):
            x = layout.middle(layout.mirror(index))
            self.columns.create_rectangle(x - half, -px(8), x + half, -px(4), fill=layer.color, width=0)
            self._draw_column_name(layer.name, short[index], x, -px(14))
        height = px(10) - (self.columns.bbox("all") or (0, 0))[1]
        self.columns.move("all", 0, height)
        self.rows.configure(width=width, scrollregion=(0, 0, width, layout.height))
        self.columns.configure(height=height, scrollregion=(0, 0, layout.width, height))
        self.cells.configure(scrollregion=(0, 0, layout.width, layout.height))

    def _draw_column_name(self, name: str, short: str, x: int, y: int) -> None:
        """Korean, Chinese and Japanese are read upright, from the top down, if there is room."""
        theme, letters = self._theme, name.replace(" ", "")
        item = self.columns.create_text(x, y, fill=theme.colors.text, tags="name")
        if display_width(letters) == 2 * len(letters) <= 2 * _MOST_UPRIGHT_LETTERS:
            self.columns.itemconfigure(item, text=name, anchor="s", width=1, justify="center")
        else:
            self.columns.itemconfigure(item, text=short, anchor="w", angle=90)

    def _square(self, pair: SlotPair, margin: int) -> tuple[int, int, int, int]:
        row, column = self._places[pair]
        x, y = self.layout.middle(column), self.layout.middle(row)
        half = round(self.layout.pitch * 0.31) + margin
        return x - half, y - half, x + half, y + half

    def _band(self, canvas: tk.Canvas, box: tuple[int, int, int, int]) -> None:
        band = canvas.create_rectangle(box, fill=self._theme.colors.hover, width=0, tags="hover")
        canvas.tag_lower(band)
        canvas.tag_lower("selected&&tint")
