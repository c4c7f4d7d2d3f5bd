"""What the pointer does in the matrix: paint rules, select, reorder, and open a layer's menu."""

import math
from functools import partial
from typing import NamedTuple

from editor.model.change import Change
from editor.model.document import Document
from editor.model.selection import Selection
from editor.ui.commands.ids import Id
from editor.ui.commands.runner import Commands
from editor.ui.kit.bindings import Event, bind_wheel, right_button, shift_is_down
from editor.ui.kit.fields import take_focus
from editor.ui.kit.theme import Theme
from editor.ui.kit.tooltip import Tooltip
from presets.model import edits
from presets.model.preset import Layer

from .view import MatrixView

LAYER_MENU = (
    (Id.RENAME_LAYER, Id.DUPLICATE_LAYER, Id.LAYER_COLOR, Id.DELETE_LAYER),
    (Id.TOGGLE_ROW,),
    (Id.MOVE_UP, Id.MOVE_DOWN, Id.MOVE_TO_SLOT),
    (Id.SELECT_ITS_SHAPES, Id.MASK_INSPECTOR),
)


class _Stroke(NamedTuple):
    collide: bool
    last: tuple[float, float]


class MatrixPointer:
    def __init__(
        self, view: MatrixView, theme: Theme, document: Document, selection: Selection, commands: Commands
    ) -> None:
        self._view, self._document, self._selection, self._commands = view, document, selection, commands
        self._stroke: _Stroke | None = None
        self._carried: int | None = None  # the slot of a layer whose name is being dragged
        cells, rows, columns = view.drawing.cells, view.drawing.rows, view.drawing.columns
        right = f"<Button-{right_button(view)}>"
        cells.bind("<Button-1>", self._begin_stroke)
        cells.bind("<B1-Motion>", self._paint)
        cells.bind(right, self._select_cell)
        cells.bind("<Escape>", lambda event: self._cancel())
        rows.bind("<B1-Motion>", self._carry)
        for canvas in (rows, columns):
            canvas.bind("<Button-1>", self._select_layer)
            canvas.bind("<Double-Button-1>", self._rename)
            canvas.bind(right, self._open_menu)
        for canvas in (rows, columns, cells):
            canvas.bind("<Motion>", self._hover)
            canvas.bind("<Leave>", lambda event: selection.hover(()))
            canvas.bind("<ButtonRelease-1>", lambda event: self._finish())
            bind_wheel(canvas, self._scroll, partial(self._scroll, sideways=True))
        for canvas in (rows, columns):
            Tooltip(canvas, theme, lambda event: layer.name if (layer := self._layer_at(event)) else "")
        document.changed.connect(self._yield_to_other_edits)

    def _layer_at(self, event: Event) -> Layer | None:
        """The layer whose name is under the pointer, on either edge."""
        layout, (x, y) = self._view.layout, self._view.point_of(event)
        if event.widget is self._view.drawing.rows:
            index = layout.row_at(y)
        else:
            index = None if (column := layout.column_at(x)) is None else layout.mirror(column)
        return None if index is None else layout.layers[index]

    def _hover(self, event: Event) -> None:
        if event.widget is self._view.drawing.cells:
            cell = self._view.layout.cell_at(*self._view.point_of(event))
            self._selection.hover(self._view.layout.slots_of(cell) if cell else ())
        else:
            self._selection.hover((layer.slot,) if (layer := self._layer_at(event)) else ())

    def _scroll(self, event: Event, notches: float, sideways: bool = False) -> None:
        self._view.scroll(notches, sideways or shift_is_down(event))
        self._hover(event)

    def _press(self) -> None:
        self._finish()  # in case the last release went to another window
        take_focus(self._view.drawing.cells)
        self._view.keys_are_active = False
        self._view.show_cursor()

    def _select_cell(self, event: Event) -> bool:
        cell = self._view.layout.cell_at(*self._view.point_of(event))
        slots = self._view.layout.slots_of(cell) if cell else None  # before a rename can move the cells
        self._press()
        if slots:
            self._selection.select_cell(slots)
        return slots is not None

    def _begin_stroke(self, event: Event) -> None:
        if self._select_cell(event) and (cell := self._selection.cell):
            collide = not self._document.preset.collides(*cell)
            self._document.preview(edits.set_rule(self._document.preset, *cell, collide))
            self._stroke = _Stroke(collide, self._view.point_of(event))

    def _paint(self, event: Event) -> None:
        """Every cell on the way, however few motion events a quick stroke sends."""
        if stroke := self._stroke:
            layout, (x, y), (x0, y0) = self._view.layout, self._view.point_of(event), stroke.last
            canvas = self._view.drawing.cells
            if not (0 <= event.x < canvas.winfo_width() and 0 <= event.y < canvas.winfo_height()):
                return  # cells out of sight are not painted
            steps = max(1, math.ceil(math.hypot(x - x0, y - y0) * 2 / layout.pitch))
            cells = (
                layout.cell_at(x0 + (x - x0) * n / steps, y0 + (y - y0) * n / steps) for n in range(steps + 1)
            )
            pairs = [layout.pair_of(cell) for cell in cells if cell]
            self._stroke = _Stroke(stroke.collide, (x, y))
            self._document.preview(edits.set_rules(self._document.preset, pairs, stroke.collide))
            self._hover(event)

    def _select_layer(self, event: Event) -> None:
        layer = self._layer_at(event)
        self._press()
        if layer:
            self._selection.select_layer(layer.slot)
            self._carried = layer.slot

    def _rename(self, event: Event) -> None:
        if layer := self._layer_at(event):
            self._selection.select_layer(layer.slot)
            self._commands.run(Id.RENAME_LAYER)

    def _carry(self, event: Event) -> None:
        layout, preset = self._view.layout, self._document.preset
        if self._carried in preset.layer_at and layout.row_of(self._carried) is not None:
            row, _ = layout.nearest_cell(int(self._view.point_of(event)[1] // layout.pitch), 0)
            if layout.layers[row].slot != self._carried:
                position = preset.layers.index(layout.layers[row])
                self._document.preview(edits.reorder_layer(preset, self._carried, position))
                self._selection.hover(())

    def _open_menu(self, event: Event) -> None:
        self._select_layer(event)
        if self._carried is not None:
            self._carried = None
            self._commands.pop_up(LAYER_MENU, event.x_root, event.y_root)

    def _finish(self) -> None:
        stroke, carried = self._stroke, self._carried
        self._stroke = self._carried = None
        if self._document.previewing and (stroke or carried is not None):
            preset, label = self._document.preset, "Reorder Layers"
            if stroke:
                several = len(preset.rules.changed(self._document.history.current.rules)) > 1
                label = f"Turn Rule{'s' if several else ''} {'On' if stroke.collide else 'Off'}"
            self._document.apply(label, preset)

    def _cancel(self) -> None:
        if self._stroke or self._carried is not None:
            self._document.end_preview()

    def _yield_to_other_edits(self, change: Change) -> None:
        if not self._document.previewing:
            self._stroke = self._carried = None
