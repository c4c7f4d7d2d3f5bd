"""A project's notes, or the nodes behind a cell, beside the matrix."""

import tkinter as tk
from collections.abc import Callable

from editor.model.document import Document
from editor.ui.kit.dialog_window import DialogWindow
from editor.ui.kit.prose import ReportText
from editor.ui.kit.theme import Theme
from editor.ui.kit.widgets import copy_text


class ReportWindow(DialogWindow):
    """It stays open beside the matrix and follows edits. It closes when `text` has nothing to say."""

    def __init__(self, root: tk.Tk, theme: Theme, document: Document) -> None:
        super().__init__(root, theme, "")
        self._document = document
        self._text: Callable[[], str | None] = lambda: ""
        self.report = ReportText(self.body, theme)
        self.report.pack(fill="both", expand=True)
        close = self.add_buttons({"Close": self.destroy, "Copy": lambda: copy_text(self, self.report.text)})
        self.listen(document.changed, lambda change: self._refresh())
        self.listen(document.opened, self.destroy)
        self.minsize(theme.px(360), theme.px(200))
        self.present(close, size=(theme.px(760), theme.px(480)), across=1)

    def show(self, title: str, text: Callable[[], str | None]) -> None:
        self.title(title)
        self._text = text
        self._refresh()
        self.report.box.see("1.0")

    def _refresh(self) -> None:
        if self._document.previewing:
            return
        if (text := self._text()) is None:
            self.destroy()
        else:
            self.report.show(text)
