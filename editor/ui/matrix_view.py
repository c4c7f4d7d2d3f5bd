"""The checkbox triangle: what it shows, and what the pointer does in it."""

import tkinter as tk
from collections.abc import Callable
from tkinter import ttk

from editor.document import Document
from editor.selection import Selection
from editor.signals import Signal
from editor.simulation import Simulation
from editor.ui.bindings import Event, bind_wheel, right_button, shift_is_down
from editor.ui.fields import take_focus
from editor.ui.matrix_drawing import MatrixDrawing
from editor.ui.matrix_layout import Cell
from editor.ui.theme import Theme, elide
from editor.ui.widgets import AutoScrollbar
from presets import edits
from presets.explain import scene_summary
from presets.preset import Layer, SlotPair


class MatrixView(ttk.Frame):
    def __init__(
        self,
        parent: tk.Misc,
        theme: Theme,
        document: Document,
        simulation: Simulation,
        selection: Selection,
        rename: Callable[[], object],
    ) -> None:
        super().__init__(parent, padding=theme.pad(6, 0, 2, 6))
        self._theme, self._document, self._simulation, self._selection = (
            theme,
            document,
            simulation,
            selection,
        )
        self.explanation_wanted: Signal[[SlotPair]] = Signal()
        self.drawing = drawing = MatrixDrawing(self, theme)
        self.caption = ttk.Label(self, style="Muted.TLabel", padding=theme.pad(8, 4, 0, 0), width=1)
        self.expected = ttk.Label(self, style="Warning.TLabel", padding=theme.pad(8, 2, 0, 0), width=1)
        self._hovered: Cell | None = None
        self._selected_slot: int | None = None
        self._shown: object = None
        self._lay_out()

        drawing.cells.bind("<Button-1>", self._toggle)
        drawing.cells.bind(f"<Button-{right_button(self)}>", self._explain)
        for canvas in (drawing.rows, drawing.columns):
            canvas.bind("<Button-1>", self._select)
            canvas.bind("<Double-Button-1>", lambda event: self._select(event) and rename())
        for canvas in (drawing.rows, drawing.columns, drawing.cells):
            canvas.bind("<Motion>", self._hover)
            canvas.bind("<Leave>", lambda event: self._hover(None))
            bind_wheel(canvas, self._scroll)

        document.changed.connect(self._show_document)
        document.opened.connect(self._scroll_home)
        selection.changed.connect(self._follow_selection)
        simulation.stepped.connect(lambda tick: self._show_contacts())
        simulation.restarted.connect(self._show_contacts)
        self._show_document()

    @property
    def full_width(self) -> int:
        """The width at which no column is hidden."""
        return self.drawing.label_size[0] + self.drawing.layout.extent + self._theme.px(28)

    def _lay_out(self) -> None:
        drawing = self.drawing
        across, down = AutoScrollbar(self, "horizontal"), AutoScrollbar(self, "vertical")
        across.configure(command=drawing.cells.xview)
        down.configure(command=drawing.cells.yview)

        def scrolled_across(first: float, last: float) -> None:
            across.set(first, last)
            drawing.columns.xview_moveto(first)

        def scrolled_down(first: float, last: float) -> None:
            down.set(first, last)
            drawing.rows.yview_moveto(first)

        drawing.cells.configure(xscrollcommand=scrolled_across, yscrollcommand=scrolled_down)
        for canvas in (drawing.columns, drawing.rows, drawing.cells):
            canvas.configure(xscrollincrement=1, yscrollincrement=1)
        drawing.columns.grid(row=0, column=1, sticky="ew")
        drawing.rows.grid(row=1, column=0, sticky="ns")
        drawing.cells.grid(row=1, column=1, sticky="nsew")
        down.grid(row=1, column=2, sticky="ns")
        across.grid(row=2, column=1, sticky="ew")
        self.expected.grid(row=3, column=0, columnspan=3, sticky="ew")
        self.caption.grid(row=4, column=0, columnspan=3, sticky="ew")
        self.rowconfigure(1, weight=1)
        self.columnconfigure(1, weight=1)

    def _show_document(self) -> None:
        preset = self._document.preset
        shown = preset.layers, preset.rules, preset.expectations
        if shown == self._shown:  # as on every step of a drag in the scene
            return
        self._shown = shown
        if preset.layers != self.drawing.layout.layers:
            self.drawing.draw_layers(preset.layers)
            self._hovered = None
            self._show_selection()
            self._show_contacts()
        self.drawing.show_rules(preset.rules)
        self.drawing.show_expectations(expectation.pair for expectation in preset.expectations)
        self._show_caption()

    def _show_contacts(self) -> None:
        self.drawing.show_contacts(self._simulation.live_pairs)

    def _follow_selection(self) -> None:
        layer = self._selection.layer
        if (layer.slot if layer else None) != self._selected_slot:
            self._show_selection()

    def _show_selection(self) -> None:
        layer = self._selection.layer
        row = self.drawing.layout.row_of(layer.slot) if layer else None
        self.drawing.show_selected(row)
        if layer and row is not None and layer.slot != self._selected_slot:
            self._selected_slot = layer.slot
            self._reveal(row)

    def _show_caption(self) -> None:
        preset = self._document.preset
        text = preset.pair_summary if preset.layers else "Add a layer to begin."
        expected = ""
        if self._hovered:
            a, b = self.drawing.layout.layers_of(self._hovered)
            verb = "collides with" if preset.collides(a.slot, b.slot) else "ignores"
            text = f"{self._short(a)} {verb} {'itself' if a is b else self._short(b)}"
            if (reading := self._document.reading) and reading.evidence:
                text += " · right-click for the nodes"
                expected = scene_summary(reading.evidence, a, b)
            for expectation in preset.expectations:
                if expectation.pair == self.drawing.layout.pair_of(self._hovered):
                    why = " ".join(expectation.why.split())
                    expected = f"Expected {'on' if expectation.collide else 'off'}. {why}"
        self.caption.configure(text=text)
        self.expected.configure(
            text=elide(expected, self._theme.small, self.winfo_width() - self._theme.px(20))
        )

    def _short(self, layer: Layer) -> str:
        return elide(layer.name, self._theme.small, self.winfo_width() // 3)

    def _reveal(self, row: int) -> None:
        cells = self.drawing.cells
        top, bottom = self.drawing.layout.span(row)
        first, height = _canvas_point(cells, 0, 0)[1], cells.winfo_height()
        if height > bottom - top and (top < first or bottom > first + height):
            cells.yview_scroll(round(top - first if top < first else bottom - first - height), "units")

    def _scroll_home(self) -> None:
        self.drawing.cells.xview_moveto(0)
        self.drawing.cells.yview_moveto(0)

    def _scroll(self, event: Event, notches: float) -> None:
        cells, layout = self.drawing.cells, self.drawing.layout
        distance = round(-notches * layout.pitch * 2)
        if shift_is_down(event):
            if layout.extent > cells.winfo_width():
                cells.xview_scroll(distance, "units")
        elif layout.extent > cells.winfo_height():
            cells.yview_scroll(distance, "units")
        self._hover(event)

    def _cell_at(self, event: Event) -> Cell | None:
        if event.widget is not self.drawing.cells:
            return None
        return self.drawing.layout.cell_at(*_canvas_point(self.drawing.cells, event.x, event.y))

    def _named_row_at(self, event: Event) -> int | None:
        """The row of the layer whose name is under the pointer, on either edge."""
        layout = self.drawing.layout
        x, y = _canvas_point(self.drawing.cells, event.x, event.y)
        if event.widget is self.drawing.rows:
            return layout.index_at(y)
        column = layout.index_at(x) if event.widget is self.drawing.columns else None
        return None if column is None else layout.mirror(column)

    def _hover(self, event: Event | None) -> None:
        self._hovered = self._cell_at(event) if event else None
        row = self._named_row_at(event) if event else None
        if row is not None:
            self.drawing.show_hover(row, self.drawing.layout.mirror(row))
        else:
            self.drawing.show_hover(*self._hovered or (None, None))
        self._show_caption()

    def _toggle(self, event: Event) -> None:
        cell = self._cell_at(event)
        take_focus(self.drawing.cells)
        if cell:
            preset, pair = self._document.preset, self.drawing.layout.pair_of(cell)
            collide = not preset.collides(*pair)
            self._document.apply(
                f"Turn Rule {'On' if collide else 'Off'}", edits.set_rule(preset, *pair, collide)
            )

    def _explain(self, event: Event) -> None:
        if cell := self._cell_at(event):
            self.explanation_wanted.emit(self.drawing.layout.pair_of(cell))

    def _select(self, event: Event) -> bool:
        row = self._named_row_at(event)
        take_focus(self.drawing.cells)
        if row is not None:
            self._selection.select_layer(self.drawing.layout.layers[row].slot)
        return row is not None


def _canvas_point(canvas: tk.Canvas, x: int, y: int) -> tuple[float, float]:
    return canvas.canvasx(x), canvas.canvasy(y)
