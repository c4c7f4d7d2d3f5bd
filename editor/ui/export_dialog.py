"""Choose a format, read the result and its notes, then copy or save it. It follows edits while it is open."""

import tkinter as tk
from collections.abc import Callable
from pathlib import Path
from tkinter import ttk

from editor.document import Document
from editor.ui.dialogs import Dialogs, DialogWindow
from editor.ui.theme import Theme
from editor.ui.widgets import ReadOnlyText
from presets.errors import PresetError
from presets.targets import TARGETS, Export, Target, write_export


class ExportDialog(DialogWindow):
    def __init__(
        self,
        root: tk.Tk,
        theme: Theme,
        document: Document,
        dialogs: Dialogs,
        folder: Path,
        exported: Callable[[Path], None],
    ) -> None:
        super().__init__(root, theme, "Export")
        self._document, self._dialogs, self._folder, self._exported = document, dialogs, folder, exported
        self._export = Export("")
        body, gap = self.body, theme.px(10)

        top = ttk.Frame(body)
        top.grid(row=0, sticky="ew", pady=(0, gap))
        ttk.Label(top, text="Format", style="Muted.TLabel").pack(side="left")
        self.format = ttk.Combobox(top, state="readonly", width=12, values=[t.title for t in TARGETS])
        self.format.current(0)
        self.format.bind("<<ComboboxSelected>>", lambda event: self._show())
        self.format.pack(side="left", padx=gap)
        self._summary = ttk.Label(top, style="Muted.TLabel")
        self._summary.pack(side="left")

        self.preview = ReadOnlyText(body, theme, width=84, height=18)
        self.preview.grid(row=1, sticky="nsew")
        self.notes = ttk.Label(body, style="Warning.TLabel", wraplength=self.preview.box.winfo_reqwidth())
        self.notes.grid(row=2, sticky="ew", pady=(gap, 0))
        body.rowconfigure(1, weight=1)
        body.columnconfigure(0, weight=1)

        self._news = ttk.Label(self.footer, style="Muted.TLabel")
        self._news.pack(side="left")
        default = self.add_buttons({"Save…": self._save, "Copy": self._copy, "Close": self.destroy})
        document.changed.connect(self._show)
        self._show()
        self.present(default)

    def destroy(self) -> None:
        if self.winfo_exists():
            self._document.changed.disconnect(self._show)
        super().destroy()

    @property
    def _target(self) -> Target:
        return TARGETS[self.format.current()]

    def _show(self) -> None:
        export = self._target.render(self._document.preset)
        if export == self._export:
            return
        self._export = export
        self._summary.configure(text=self._target.summary)
        self.notes.configure(text="\n".join(export.notes))
        self._news.configure(text="")
        self.preview.show(export.text)

    def _copy(self) -> None:
        self.clipboard_clear()
        self.clipboard_append(self._export.text)
        self._news.configure(text="Copied.")

    def _save(self) -> None:
        if path := self._dialogs.save_path("Export", self._folder / self._target.file_name):
            try:
                write_export(path, self._export)
            except PresetError as error:
                self._dialogs.error("The export was not saved", str(error))
            else:
                self.destroy()
                self._exported(path)
