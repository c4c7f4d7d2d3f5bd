"""A text field that lies over a row's name while the layer is renamed."""

import tkinter as tk
from tkinter import ttk

from editor.model.document import Document
from editor.model.selection import Selection
from editor.signals import Signal
from editor.ui.kit.fields import Field
from editor.ui.kit.theme import Theme
from presets.model import edits

from .drawing import MatrixDrawing


class LayerRenamer:
    def __init__(
        self, parent: tk.Misc, drawing: MatrixDrawing, theme: Theme, document: Document, selection: Selection
    ) -> None:
        self.row_is_hidden: Signal[[]] = Signal()  # by the filter, which must let it through
        self._drawing, self._theme, self._document, self._selection = drawing, theme, document, selection
        self._slot: int | None = None
        self.field = Field(parent, 18, self._rename, self._report, leave=self._end)
        self.field.configure(takefocus=False)
        self.field.bind("<FocusOut>", lambda event: self._slot is not None and self.field.finish())
        self.problem = ttk.Label(parent, style="Tip.TLabel", wraplength=theme.px(280))
        document.opened.connect(self._end)

    def begin(self) -> None:
        if (layer := self._selection.layer) is None:
            return
        if self._drawing.layout.row_of(layer.slot) is None:
            self.row_is_hidden.emit()
        self.field.update_idletasks()
        self._drawing.reveal(self._drawing.layout.row_of(layer.slot) or 0)
        self._slot = layer.slot
        self.field.show(object(), layer.name)
        self.follow_row()
        self.field.begin_typing()

    def follow_row(self) -> None:
        drawing = self._drawing
        if self._slot is not None and (row := drawing.layout.row_of(self._slot)) is not None:
            left, middle = drawing.name_box(row)
            y = min(max(middle - drawing.cells.canvasy(0), 0), drawing.rows.winfo_height())
            width = max(drawing.label_size[0] - left, self._theme.px(160))
            self.field.place(in_=drawing.rows, x=left - self._theme.px(5), y=y, anchor="w", width=width)
            self.field.lift()

    def _rename(self, text: str) -> None:
        if self._slot in self._document.preset.row_at:
            self._document.apply("Rename Layer", edits.rename_layer(self._document.preset, self._slot, text))

    def _report(self, problem: str) -> None:
        self.problem.configure(text=problem)
        if problem:
            self.problem.place(in_=self.field, x=0, rely=1, y=self._theme.px(2))
            self.problem.lift()
        else:
            self.problem.place_forget()

    def _end(self) -> None:
        had_focus = self.field.focus_lastfor() is self.field
        self._slot = None
        self.field.place_forget()
        self._report("")
        if had_focus:
            self._drawing.cells.focus_set()
