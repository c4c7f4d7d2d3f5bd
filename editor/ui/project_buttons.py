"""The project's name, Notes and Write, above the matrix while it belongs to a game's project."""

import tkinter as tk
from tkinter import ttk

from editor.document import Document

from .commands import Commands
from .theme import Theme
from .widgets import show_if


class ProjectButtons(ttk.Frame):
    """Place it with `grid`: it hides itself when there is no project."""

    def __init__(self, parent: tk.Misc, theme: Theme, document: Document, commands: Commands) -> None:
        super().__init__(parent, padding=theme.pad(0, 6, 0, 0))
        self._document = document
        self._engine = ttk.Label(self, style="Muted.TLabel", width=1)
        self._engine.grid(row=0, column=0, sticky="ew")
        self.columnconfigure(0, weight=1)
        self._notes = commands.button(self, "Project Notes", style="Warning.TButton")
        self._notes.grid(row=0, column=1, padx=theme.px(3))
        commands.button(self, "Write to Project…", "Write…").grid(row=0, column=2)
        self._shown: object = ()
        document.changed.connect(self.show)

    def show(self) -> None:
        if (reading := self._document.reading) is not self._shown:
            self._shown = reading
            show_if(reading, self)
            show_if(reading and reading.notes, self._notes)
            self._engine.configure(text=f"{reading.format.title} project" if reading else "")
