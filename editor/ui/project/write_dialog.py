"""Shows what writing to a project would change, before anything is written."""

import tkinter as tk
from collections.abc import Sequence
from functools import partial
from tkinter import ttk

from editor.ui.kit.dialog_window import DialogWindow
from editor.ui.kit.dialogs import CANCEL
from editor.ui.kit.prose import NotesText, ReportText
from editor.ui.kit.theme import Theme
from editor.ui.kit.widgets import WrappingLabel
from presets.errors import PresetError
from presets.model.link import Place
from presets.model.preset import Preset
from presets.projects.importing import ImportedProject
from presets.projects.settings import DragsCells
from presets.projects.write_plan import InUse, Options, Plan, plan
from presets.wording import counted, listed, quoted, sentence

_INSIST = "Leave them behind"


class WriteDialog(DialogWindow):
    def __init__(
        self,
        root: tk.Tk,
        theme: Theme,
        preset: Preset,
        imported: ImportedProject,
        options: Options,
        warnings: Sequence[str],
    ) -> None:
        super().__init__(root, theme, "Write to Project")
        self.fit_is_on = tk.BooleanVar(self, options.fit)
        self._directed_is_on = tk.BooleanVar(self, options.directed_on)
        self._preset, self._imported, self._warnings = preset, imported, warnings
        self._plan: Plan | None = None
        self._accepted, self._scenes = False, options.scenes
        self._left_out: set[Place] = set()
        self._offered: dict[Place, str] = {}  # every object that a plan has had, so that none jumps away
        self._lines: list[Place | None] = []
        self._size = theme.px(760), theme.px(560)
        body, gap = self.body, theme.px(8)
        body.columnconfigure(0, weight=1)
        body.rowconfigure(2, weight=1)

        ttk.Label(body, text=imported.title, style="Heading.TLabel", width=1).grid(row=0, sticky="ew")
        self.fit = ttk.Checkbutton(body, text="Fit: match layers by name", variable=self.fit_is_on)
        self.fit.configure(command=self._start_again)
        ours, theirs = ({x.slot: x.name for x in side.layers} for side in (preset, imported.preset))
        if not imported.settings.by_name and (options.fit or ours != theirs):
            self.fit.grid(row=0, column=1)
        self.summary = WrappingLabel(body, "Muted.TLabel")
        self.summary.grid(row=1, columnspan=2, sticky="ew", pady=(gap // 2, gap))
        self.changes = ReportText(body, theme)
        self.changes.grid(row=2, columnspan=2, sticky="nsew")
        box = self.changes.box
        box.configure(cursor="arrow", takefocus=True)
        box.tag_configure("hanging", lmargin2=theme.body.measure("☑  "))
        theme.paint(box, lambda colors: box.tag_configure("out", foreground=colors.disabled))
        theme.paint(box, lambda colors: box.tag_configure("cursor", background=colors.hover))
        box.bind("<Button-1>", lambda event: self._toggle(f"@{event.x},{event.y}"))
        box.bind("<space>", lambda event: self._toggle("insert"))
        for key, step in (("<Up>", "-1"), ("<Down>", "+1")):
            box.bind(key, partial(lambda step, event: self._point_at(f"insert {step} lines"), step))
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
        self._insists = tk.BooleanVar(self)
        self.insist = ttk.Checkbutton(self.footer, text=_INSIST, variable=self._insists, command=self._show)
        self.widened: Preset | None = None  # with the cells that its edits drag along, if the user takes them
        self._widen = ttk.Button(self.footer, text="Set Those Too")
        self.add_buttons({"Write": self._accept, CANCEL: self.destroy})
        self._show()

    @property
    def options(self) -> Options:
        fit, directed_on = self.fit_is_on.get(), self._directed_is_on.get()
        return Options(
            fit,
            directed_on,
            self._scenes,
            self._left_out,
            "Fit",
            "the box below",
            self._insists.get(),
            f"{quoted(_INSIST)}, below,",
        )

    def ask(self) -> Plan | None:
        is_safe = self._plan and self._plan.changes and not self._warnings
        self.run_modal(self.buttons["Write" if is_safe else CANCEL], self._size)
        return self._plan if self._accepted else None

    def _show(self) -> None:
        place = self._imported.project.root.resolve()
        try:
            self._plan = found = plan(self._preset, self._imported, self.options)
        except PresetError as error:
            self._plan, self._lines = None, []
            if isinstance(error, InUse):
                self.insist.pack(side="left")
            if isinstance(error, DragsCells) and error.preset != self._preset:
                self._widen.configure(command=partial(self._take, error.preset))
                self._widen.pack(side="left")
            self.summary.configure(text=str(place))
            self.changes.show(sentence(error), is_problem=True)
        else:
            files = (
                listed([path.name for path in found.paths])
                if len(found.paths) < 4
                else f"{len(found.paths):,} files"
            )
            count = f"{counted(len(found.changes), 'change')} to {files}, in " if found.changes else ""
            self.summary.configure(text=f"{count}{place}")
            self._list(found)
        self.notes.show_notes([*self._warnings, *self._plan.notes] if self._plan else ())
        self.buttons["Write"].state(["!disabled" if self._plan and self._plan.changes else "disabled"])

    def _list(self, found: Plan) -> None:
        objects = found.objects or {}
        self._offered = {
            p: text for p, text in self._offered.items() if p in self._left_out or p in objects
        } | objects
        taken = set(objects.values())
        others = [change for change in found.changes if change not in taken]
        self._lines = [*(None for _ in others), *self._offered]
        ticked = (
            f"{'☐' if place in self._left_out else '☑'}  {text}" for place, text in self._offered.items()
        )
        self.changes.show("\n".join([*others, *ticked]) or found.nothing_to_do)
        self.changes.mark("hanging", "^[☐☑].*")
        self.changes.mark("out", "^☐.*")

    def _toggle(self, index: str) -> str:
        line = int(self.changes.box.index(index).partition(".")[0])
        if line <= len(self._lines) and (place := self._lines[line - 1]):
            self._left_out ^= {place}
            self._show()
        return self._point_at(f"{line}.0")

    def _point_at(self, index: str) -> str:
        box = self.changes.box
        box.focus_set()
        box.mark_set("insert", index)
        box.tag_remove("cursor", "1.0", "end")
        box.tag_add("cursor", "insert linestart", "insert lineend")
        box.see("insert")
        return "break"

    def _start_again(self) -> None:
        self._left_out, self._offered = set(), {}
        self._show()

    def _take(self, preset: Preset) -> None:
        self.widened = preset
        self.destroy()

    def _accept(self) -> None:
        self._accepted = True
        self.destroy()
