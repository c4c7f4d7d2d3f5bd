"""The project's name, Notes and Write, above the matrix while it belongs to a game's project."""

import tkinter as tk
from tkinter import ttk

from editor.model.document import Document
from editor.ui.commands.ids import Id
from editor.ui.commands.runner import Commands
from editor.ui.kit.theme import Theme
from editor.ui.kit.widgets import show_if


class ProjectButtons(ttk.Frame):
    """Place it with `grid`: it hides itself when there is no project."""

    def __init__(self, parent: tk.Misc, theme: Theme, document: Document, commands: Commands) -> None:
        super().__init__(parent, padding=theme.pad(0, 6, 0, 0))
        self._document = document
        self._engine = ttk.Label(self, style="Muted.TLabel", width=1)
        self._engine.grid(row=0, column=0, sticky="ew")
        self.columnconfigure(0, weight=1)
        self._notes = commands.button(self, Id.PROJECT_NOTES, style="Warning.TButton")
        self._notes.grid(row=0, column=1, padx=theme.px(3))
        commands.button(self, Id.WRITE_TO_PROJECT, "Write…").grid(row=0, column=2)
        document.changed.connect(lambda change: self.show() if change.source else None)

    def show(self) -> None:
        imported = self._document.imported
        show_if(imported, self)
        show_if(imported and imported.notes, self._notes)
        self._engine.configure(text=f"{imported.format.title} project" if imported else "")
