"""Notes and Write, above the matrix while it belongs to a game's project."""

import tkinter as tk
from tkinter import ttk

from editor.document import Document
from editor.ui.commands import Commands
from editor.ui.theme import Theme


class ProjectButtons(ttk.Frame):
    def __init__(self, parent: tk.Misc, theme: Theme, document: Document, commands: Commands) -> None:
        super().__init__(parent)
        self._document = document
        self._notes = commands.button(self, "Project Notes", style="Warning.TButton")
        self._notes.grid(row=0, column=0, padx=theme.px(3))
        self._write = commands.button(self, "Write to Project…", "Write…")
        self._write.grid(row=0, column=1)
        self._shown: object = None
        document.changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        reading = self._document.reading
        wanted = {self._notes: bool(reading and reading.notes), self._write: reading is not None}
        if wanted != self._shown:
            self._shown = wanted
            for button, is_wanted in wanted.items():
                button.grid() if is_wanted else button.grid_remove()
