"""Draws the triangle on three canvases, so that the names stay in view while the cells scroll."""

import tkinter as tk
from collections.abc import Iterable

from editor.ui.kit.palette import blend
from editor.ui.kit.theme import Theme
from presets.model.preset import Preset
from presets.model.rules import BOTH_WAYS, Rules, SlotPair, is_query

from .cells import Cell, MatrixLayout
from .headings import Headings, font_size
from .marks import box_around, draw_box, draw_loss, draw_mixed, draw_rule


class MatrixDrawing:
    def __init__(self, parent: tk.Misc, theme: Theme) -> None:
        self._theme = theme
        self.columns, self.rows, self.cells = (theme.canvas(parent) for _ in range(3))
        self.layout = MatrixLayout((), 0, (), 1)
        self._headings = Headings(theme, Preset(), font_size(theme, theme.px(32)), {})
        self._places: dict[SlotPair, Cell] = {}
        self._marks: dict[SlotPair, list[int]] = {}
        self._rules = Rules()
        self._rings: dict[SlotPair, int] = {}

    @property
    def label_size(self) -> tuple[int, int]:
        """The width of the row names and the height of the column names."""
        return self._headings.width, self._headings.height

    def draw_layers(self, layout: MatrixLayout, headings: Headings, first_number: int) -> None:
        """Start afresh, with every box empty."""
        self.layout, self._headings, (width, height) = layout, headings, (headings.width, headings.height)
        for canvas in (self.columns, self.rows, self.cells):
            canvas.delete("all")
        headings.draw_rows(self.rows, layout, first_number)
        headings.draw_columns(self.columns, layout)
        self.rows.configure(width=width, scrollregion=(0, 0, width, layout.height))
        self.columns.configure(height=height, scrollregion=(0, 0, layout.width, height))
        self.cells.configure(scrollregion=(0, 0, layout.width, layout.height))
        self._places = {layout.pair_of(cell): cell for cell in layout.cells()}
        self._marks, self._rings, self._rules = {}, {}, Rules()
        for pair in self._places:
            draw_box(self.cells, self._theme, *self._middle(pair), layout.pitch)

    def show_rules(self, rules: Rules) -> None:
        for pair in self._places.keys() & rules.changed(self._rules):
            if pair in self._marks:
                self.cells.delete(*self._marks.pop(pair))
            if (rule := rules.between(*self.layout.slots_of(self._places[pair]))).on:
                rule = BOTH_WAYS if is_query(pair[1]) else rule  # a query's cell is only ticked
                self._marks[pair] = draw_rule(
                    self.cells, self._theme, *self._middle(pair), self.layout.pitch, rule
                )
        self._rules = rules
        self.cells.tag_raise("ring")
        self.cells.tag_raise("cursor")

    def show_expectations(self, holds: dict[SlotPair, bool]) -> None:
        """A folded corner for one that holds, and a badge with "!" for one that is broken."""
        px, colors, cells = self._detail, self._theme.colors, self.cells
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
                cells.create_text(
                    x, y, text="!", font=self._headings.bold, fill=colors.on_accent, tags="broken"
                )

    def show_differences(self, pairs: Iterable[SlotPair]) -> None:
        colors, half = self._theme.colors, self._detail(4)
        self.cells.delete("differs")
        for pair in self._places.keys() & pairs:
            left, _, _, bottom = self._square(pair, -self._theme.px(1))
            dot = left - half, bottom - half, left + half, bottom + half
            self.cells.create_oval(dot, fill=colors.text, outline=colors.well, tags="differs")

    def show_mixed(self, pairs: Iterable[SlotPair]) -> None:
        self.cells.delete("mixed")
        for pair in self._places.keys() & pairs:
            draw_mixed(self.cells, self._theme, *self._middle(pair), self.layout.pitch)

    def show_losses(self, pairs: Iterable[SlotPair]) -> None:
        self.cells.delete("lost")
        for pair in self._places.keys() & pairs:
            draw_loss(self.cells, self._theme, *self._middle(pair), self.layout.pitch)

    def show_contacts(self, pairs: Iterable[SlotPair]) -> None:
        px = self._detail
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
            self._band(self.cells, (0, top, layout.length_of(row) * layout.pitch, bottom))
        if column is not None:
            left, right = layout.span(column)
            self._band(self.columns, (left, 0, right, height))
            end = (
                layout.height if layout.queries else min(layout.span(layout.mirror(column))[1], layout.height)
            )
            self._band(self.cells, (left, 0, right, end))

    def show_selected(self, row: int | None) -> None:
        theme = self._theme
        self.rows.delete("selected")
        self.cells.delete("selected")
        self.rows.itemconfigure("name", font=self._headings.font)
        if row is not None:
            top, bottom = self.layout.span(row)
            bar = 0, top + theme.px(3), theme.px(3), bottom - theme.px(3)
            self.rows.create_rectangle(bar, fill=theme.colors.accent, width=0, tags="selected")
            self.rows.itemconfigure(f"name&&row:{row}", font=self._headings.bold)
            tint = blend(theme.colors.hover, theme.colors.panel, 0.6)
            end = self.layout.length_of(row) * self.layout.pitch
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
            (top, bottom), (left, right), px = *map(self.layout.span, cell), self._detail
            color = self._theme.colors.text if has_focus else self._theme.colors.muted
            inset = (
                -px(2) if self._rules.between(*self.layout.slots_of(cell)).solid else px(1)
            )  # clear of a brick
            box = left + inset, top + inset, right - inset, bottom - inset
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
        return self._headings.name_start, self.layout.middle(row)

    def _middle(self, pair: SlotPair) -> tuple[int, int]:
        row, column = self._places[pair]
        return self.layout.middle(column), self.layout.middle(row)

    def _square(self, pair: SlotPair, margin: int) -> tuple[int, int, int, int]:
        return box_around(*self._middle(pair), self.layout.pitch, margin)

    def _detail(self, length: float) -> int:
        """Marks shrink with a small cell, or they would cover its neighbours."""
        return max(1, min(self._theme.px(length), round(length * self.layout.pitch / 24)))

    def _band(self, canvas: tk.Canvas, box: tuple[int, int, int, int]) -> None:
        band = canvas.create_rectangle(box, fill=self._theme.colors.hover, width=0, tags="hover")
        canvas.tag_lower(band)
        canvas.tag_lower("selected&&tint")
