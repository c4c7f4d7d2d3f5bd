"""A text field that lies over a row's name while the layer is renamed."""

from __future__ import annotations

from tkinter import ttk
from typing import TYPE_CHECKING

from editor.document import Document
from editor.selection import Selection
from editor.signals import Signal
from presets import edits

from .fields import Field
from .theme import Theme

if TYPE_CHECKING:
    from .matrix_view import MatrixView


class LayerRenamer:
    def __init__(self, view: MatrixView, theme: Theme, document: Document, selection: Selection) -> None:
        self.row_is_hidden: Signal[[]] = Signal()  # by the filter, which must let it through
        self._view, self._theme, self._document, self._selection = view, theme, document, selection
        self._slot: int | None = None
        self.field = Field(view, 18, self._rename, self._report, leave=self._end)
        self.field.configure(takefocus=False)
        self.field.bind("<FocusOut>", lambda event: self._slot is not None and self.field.finish())
        self.problem = ttk.Label(view, style="Tip.TLabel", wraplength=theme.px(280))
        document.opened.connect(self._end)

    def begin(self) -> None:
        if (layer := self._selection.layer) is None:
            return
        if self._view.layout.row_of(layer.slot) is None:
            self.row_is_hidden.emit()
        self._view.update_idletasks()
        self._view.reveal(self._view.layout.row_of(layer.slot) or 0)
        self._slot = layer.slot
        self.field.show(object(), layer.name)
        self.follow_row()
        self.field.begin_typing()

    def follow_row(self) -> None:
        drawing = self._view.drawing
        if self._slot is not None and (row := drawing.layout.row_of(self._slot)) is not None:
            left, middle = drawing.name_box(row)
            y = min(max(middle - drawing.cells.canvasy(0), 0), drawing.rows.winfo_height())
            width = max(drawing.label_size[0] - left, self._theme.px(160))
            self.field.place(in_=drawing.rows, x=left - self._theme.px(5), y=y, anchor="w", width=width)
            self.field.lift()

    def _rename(self, text: str) -> None:
        if self._slot in self._document.preset.layer_at:
            self._document.apply("Rename Layer", edits.rename_layer(self._document.preset, self._slot, text))

    def _report(self, problem: str) -> None:
        self.problem.configure(text=problem)
        if problem:
            self.problem.place(in_=self.field, x=0, rely=1, y=self._theme.px(2))
            self.problem.lift()
        else:
            self.problem.place_forget()

    def _end(self) -> None:
        had_focus = self._view.focus_lastfor() is self.field
        self._slot = None
        self.field.place_forget()
        self._report("")
        if had_focus:
            self._view.drawing.cells.focus_set()
