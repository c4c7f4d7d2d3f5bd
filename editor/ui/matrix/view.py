"""The checkbox triangle: what it shows, and which part of it is in view."""

import tkinter as tk
from tkinter import ttk

from editor.model.change import Change
from editor.model.comparison import Comparison
from editor.model.document import Document
from editor.model.selection import Selection
from editor.playback.simulation import Simulation
from editor.signals import Signal
from editor.storage.preferences import Preferences
from editor.ui.kit.bindings import Event
from editor.ui.kit.metrics import elide
from editor.ui.kit.theme import Theme
from editor.ui.kit.widgets import AutoScrollbar
from presets.model.explain import explain_layers
from presets.model.names import matcher
from presets.wording import counted

from .cells import Cell, MatrixLayout
from .drawing import MatrixDrawing
from .renamer import LayerRenamer

_NO_LAYERS = "No layers yet. Add one with + Layer, or start from File > New from Library."


class MatrixView(ttk.Frame):
    def __init__(
        self,
        parent: tk.Misc,
        theme: Theme,
        document: Document,
        simulation: Simulation,
        selection: Selection,
        preferences: Preferences,
        comparison: Comparison,
    ) -> None:
        super().__init__(parent, padding=theme.pad(6, 0, 2, 6))
        self._theme, self._document, self._simulation = theme, document, simulation
        self._selection, self._preferences, self._comparison = selection, preferences, comparison
        self.resized: Signal[[]] = Signal()
        self.drawing = MatrixDrawing(self, theme)
        self.caption = ttk.Label(self, style="Muted.TLabel", padding=theme.pad(8, 4, 0, 0), width=1)
        self.hint = ttk.Label(self, style="Muted.TLabel", wraplength=theme.px(280), justify="center")
        self.renamer = LayerRenamer(self, self.drawing, theme, document, selection)
        self.keys_are_active = False  # the keyboard, not a click, has brought the focus here
        self._filter, self._first_number = "", preferences.first_number
        self._lay_out()

        document.changed.connect(self._follow)
        theme.changed.connect(self._draw)
        preferences.changed.connect(self._follow_preferences)
        comparison.changed.connect(self._show_rules)
        selection.changed.connect(self.show_cursor)
        selection.layer_changed.connect(self._show_layer)
        selection.hover_changed.connect(self._show_hover)
        simulation.stepped.connect(lambda tick: self._show_contacts())
        simulation.restarted.connect(self._show_contacts)
        self._draw()

    @property
    def layout(self) -> MatrixLayout:
        return self.drawing.layout

    @property
    def full_width(self) -> int:
        """The width at which no column is hidden."""
        return self.drawing.label_size[0] + self.layout.width + self._theme.px(28)

    def set_filter(self, text: str) -> None:
        self._filter = text
        self._draw()
        self._scroll_home()
        if self.layout.row_count < len(self.layout.layers):
            self.drawing.cells.xview_moveto(1)  # where the rules among the matching layers are

    def point_of(self, event: Event) -> tuple[float, float]:
        """In the cells' coordinates. The names share the one axis that they scroll on."""
        return self.drawing.cells.canvasx(event.x), self.drawing.cells.canvasy(event.y)

    def scroll(self, notches: float, sideways: bool) -> None:
        cells, layout = self.drawing.cells, self.layout
        distance = round(-notches * layout.pitch * 2)
        if sideways or layout.height <= cells.winfo_height():
            if layout.width > cells.winfo_width():
                cells.xview_scroll(distance, "units")
        else:
            cells.yview_scroll(distance, "units")

    @property
    def cursor(self) -> Cell | None:
        return self.layout.cell_of(self._selection.cell or ())

    def show_cursor(self) -> None:
        self.drawing.show_cursor(self.cursor, self.keys_are_active)

    def _show_layer(self) -> None:
        layer = self._selection.layer
        row = self.layout.row_of(layer.slot) if layer else None
        self.drawing.show_selected(row)
        if row is not None:
            self.drawing.reveal(row)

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
            self.renamer.follow_row()

        drawing.cells.configure(xscrollcommand=scrolled_across, yscrollcommand=scrolled_down)
        for canvas in (drawing.columns, drawing.rows, drawing.cells):
            canvas.configure(xscrollincrement=1, yscrollincrement=1)
        drawing.columns.grid(row=0, column=1, sticky="ew")
        drawing.rows.grid(row=1, column=0, sticky="ns")
        drawing.cells.grid(row=1, column=1, sticky="nsew")
        down.grid(row=1, column=2, sticky="ns")
        across.grid(row=2, column=1, sticky="ew")
        self.caption.grid(row=3, column=0, columnspan=3, sticky="ew")
        self.rowconfigure(1, weight=1)
        self.columnconfigure(1, weight=1)

    def _follow(self, change: Change) -> None:
        if change.layers:
            self._draw()
        elif change.design:
            self._show_rules()

    def _follow_preferences(self) -> None:
        if self._first_number != self._preferences.first_number:
            self._first_number = self._preferences.first_number
            self._draw()

    def _draw(self) -> None:
        matches = matcher(self._filter)
        layers = sorted(self._document.preset.layers, key=lambda layer: not matches(layer.name))
        self.drawing.draw_layers(
            tuple(layers), sum(matches(layer.name) for layer in layers), self._first_number
        )
        self._show_hint()
        self.show_cursor()
        self._show_layer()
        self._show_contacts()
        self._show_rules()
        self.resized.emit()

    def _show_rules(self) -> None:
        preset = self._document.preset
        self.drawing.show_rules(preset.rules)
        self.drawing.show_expectations(
            {e.pair: e.collide == preset.collides(*e.pair) for e in preset.expectations}
        )
        self.drawing.show_differences(self._comparison.differing)
        self._show_hover()

    def _show_hint(self) -> None:
        if self.layout.row_count:
            self.hint.place_forget()
        else:
            self.hint.configure(
                text="No layer's name matches the filter." if self.layout.layers else _NO_LAYERS
            )
            self.hint.place(relx=0.5, rely=0.4, anchor="center")

    def _show_contacts(self) -> None:
        self.drawing.show_contacts(self._simulation.live_pairs)

    def _show_hover(self) -> None:
        preset, layout, hovered = self._document.preset, self.layout, self._selection.hovered
        text = preset.pair_summary if preset.layers else ""
        if layout.row_count < len(layout.layers):
            text += f" · showing {layout.row_count} of {counted(len(layout.layers), 'row')}"
        if self._comparison.other:
            text = f"● {counted(len(self._comparison.differing), 'cell')} unlike {self._comparison.title}"
        if cell := layout.cell_of(hovered):
            self.drawing.show_hover(*cell)
            text = explain_layers(
                preset, *(layout.layers[index] for index in (cell[0], layout.mirror(cell[1])))
            ).verdict
        elif len(hovered) == 1 and (index := layout.index_of(hovered[0])) is not None:
            self.drawing.show_hover(layout.row_of(hovered[0]), layout.mirror(index))
        else:
            self.drawing.show_hover(None, None)
        room = max(self.winfo_width(), self._theme.px(360)) - self._theme.px(20)
        self.caption.configure(text=elide(text, self._theme.small, room, keep_end=True))

    def _scroll_home(self) -> None:
        self.drawing.cells.xview_moveto(0)
        self.drawing.cells.yview_moveto(0)
