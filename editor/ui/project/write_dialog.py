"""Shows what writing to a project would change, before anything is written."""

import tkinter as tk
from collections.abc import Sequence
from tkinter import ttk

from editor.ui.kit.dialog_window import DialogWindow
from editor.ui.kit.dialogs import CANCEL
from editor.ui.kit.prose import NotesText, ReportText
from editor.ui.kit.theme import Theme
from editor.ui.kit.widgets import WrappingLabel
from presets.errors import PresetError
from presets.model.preset import Preset
from presets.projects.importing import ImportedProject
from presets.projects.write_plan import Plan, plan
from presets.wording import counted, listed, sentence


class WriteDialog(DialogWindow):
    def __init__(
        self,
        root: tk.Tk,
        theme: Theme,
        preset: Preset,
        imported: ImportedProject,
        fit: bool,
        warnings: Sequence[str],
    ) -> None:
        super().__init__(root, theme, "Write to Project")
        self.fit_is_on = tk.BooleanVar(self, fit)
        self._directed_is_on = tk.BooleanVar(self, True)
        self._preset, self._imported, self._warnings = preset, imported, warnings
        self._plan: Plan | None = None
        self._accepted = False
        self._size = theme.px(760), theme.px(560)
        body, gap = self.body, theme.px(8)
        body.columnconfigure(0, weight=1)
        body.rowconfigure(2, weight=1)

        ttk.Label(body, text=imported.title, style="Heading.TLabel", width=1).grid(row=0, sticky="ew")
        self.fit = ttk.Checkbutton(body, text="Fit: match layers by name", variable=self.fit_is_on)
        self.fit.configure(command=self._show)
        self.fit.grid(row=0, column=1)
        self.summary = WrappingLabel(body, "Muted.TLabel")
        self.summary.grid(row=1, columnspan=2, sticky="ew", pady=(gap // 2, gap))
        self.changes = ReportText(body, theme)
        self.changes.grid(row=2, columnspan=2, sticky="nsew")
        self.notes = NotesText(body, theme, most_lines=9)
        self.notes.grid(row=3, columnspan=2, sticky="ew", pady=(gap, 0))
        self.directed = ttk.Checkbutton(
            self.footer,
            text="Directed pairs meet both ways",
            variable=self._directed_is_on,
            command=self._show,
        )
        if preset.rules.directed_pairs and imported.format.holds_rules:
            self.directed.pack(side="left")
        self.add_buttons({"Write": self._accept, CANCEL: self.destroy})
        self._show()

    def ask(self) -> Plan | None:
        is_safe = self._plan and self._plan.changes and not self._warnings
        self.run_modal(self.buttons["Write" if is_safe else CANCEL], self._size)
        return self._plan if self._accepted else None

    def _show(self) -> None:
        place = self._imported.project.root.resolve()
        try:
            self._plan = found = plan(
                self._preset,
                self._imported,
                self.fit_is_on.get(),
                "Fit",
                self._directed_is_on.get(),
                "the box below",
            )
        except PresetError as error:
            self._plan = None
            self.summary.configure(text=str(place))
            self.changes.show(sentence(error), is_problem=True)
        else:
            files = listed([path.name for path in found.paths])
            count = f"{counted(len(found.changes), 'change')} to {files}, in " if found.changes else ""
            self.summary.configure(text=f"{count}{place}")
            self.changes.show("\n".join(found.changes) or found.nothing_to_do)
        self.notes.show_notes([*self._warnings, *self._plan.notes] if self._plan else ())
        self.buttons["Write"].state(["!disabled" if self._plan and self._plan.changes else "disabled"])

    def _accept(self) -> None:
        self._accepted = True
        self.destroy()
