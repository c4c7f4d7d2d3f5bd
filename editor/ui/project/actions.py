"""Opening a game's project, writing back to it, and the reports on it."""

import tkinter as tk
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from editor.model.document import Document
from editor.playback.explainer import Explainer
from editor.signals import Signal
from editor.ui.commands.declaration import Command, MenuEntries, Section
from editor.ui.commands.ids import Id
from editor.ui.kit.dialogs import CANCEL, Dialogs
from editor.ui.kit.theme import Theme
from presets.errors import PresetError
from presets.model.rules import is_query
from presets.projects.formats import Format
from presets.projects.godot.behind_cell import nodes_behind
from presets.projects.importing import NOT_IN_PROJECT, Ambiguous, ImportedProject, import_project
from presets.projects.locate import Project, find_project, require_project
from presets.sources import Source, open_file
from presets.wording import counted, quoted

from .progress import run_with_progress
from .report_window import ReportWindow
from .write_dialog import WriteDialog

_CHANGED_MEANWHILE = (
    "The project's settings have changed on disk since you opened them. "
    "The list above compares with the files as they are now, so it may undo someone's work. "
    "To keep that, cancel and open the project again."
)


class ProjectActions:
    def __init__(
        self, root: tk.Tk, theme: Theme, document: Document, explainer: Explainer, dialogs: Dialogs
    ) -> None:
        self.announced: Signal[[str]] = Signal()
        self.report: ReportWindow | None = None
        self._root, self._theme, self._document, self._dialogs = root, theme, document, dialogs
        self._explainer = explainer
        self._fitted: ImportedProject | None = None  # the document's project, if it was written with Fit

    def menu_entries(self) -> MenuEntries:
        document, command = self._document, partial(Command, while_typing=True)

        def notes() -> int:
            return len(document.imported.notes) if document.imported else 0

        return {
            Section.FILE_PROJECT: [
                command(
                    Id.WRITE_TO_PROJECT,
                    "Write to Project…",
                    self.write,
                    ("Mod+Shift+P",),
                    tip="See what would change in the project, then write it",
                ),
                command(
                    Id.WRITE_TO_ANOTHER_PROJECT,
                    "Write to Another Project…",
                    self.write_elsewhere,
                    enabled=lambda: document.imported,
                ),
                command(
                    Id.PROJECT_NOTES,
                    "Project Notes",
                    self.show_notes,
                    enabled=notes,
                    label=lambda: counted(notes(), "Project Note") if notes() else "Project Notes",
                    tip="What the import found",
                ),
            ],
            Section.RULES_CELL: [
                Command(
                    Id.NODES_BEHIND,
                    "Nodes Behind It…",
                    self.show_nodes,
                    enabled=lambda: (
                        (pair := self._explainer.pair) and not is_query(pair[1]) and document.source.evidence
                    ),
                    tip="The Godot nodes that scan these layers",
                )
            ],
        }

    def pick(self, title: str) -> Project | None:
        imported = self._document.imported
        folder = self._dialogs.folder_path(
            title, imported.project.root if imported else self._document.folder
        )
        return require_project(folder) if folder else None

    def source_at(self, path: Path) -> Source | None:
        """A preset, or the project that the path is part of. None if the user cancels."""
        project = find_project(path)
        return self.source_of(project) if project else open_file(path)

    def source_of(self, project: Project) -> Source | None:
        imported = self._read(project)
        return Source.of_project(imported) if imported else None

    def write(self) -> None:
        if known := self._document.imported:
            self._write(self._read(known.project, known.format))
        else:
            self.write_elsewhere()

    def write_elsewhere(self) -> None:
        if project := self.pick("Write to Project"):
            self._write(self._read(project, always_ask=True))

    def tell_of_repair(self, repair: str) -> None:
        if repair:
            self._dialogs.ask("The project has been repaired", repair, ["OK"])

    def show_notes(self) -> None:
        if imported := self._document.imported:
            self._show_report(f"Notes on {imported.title}", lambda: "\n\n".join(imported.notes))

    def show_nodes(self) -> None:
        pair, document = self._explainer.pair, self._document
        keys = [document.preset.layer_at[slot].key for slot in pair or ()]

        def text() -> str | None:
            by_key, imported = {layer.key: layer for layer in document.preset.layers}, document.imported
            if not (keys and imported and imported.evidence and by_key.keys() >= set(keys)):
                return None
            own = imported.own_layers(document.preset, [by_key[key] for key in keys])
            return "\n".join(nodes_behind(imported.evidence, *own)) if own else NOT_IN_PROJECT

        self._show_report("Nodes Behind the Rule", text)

    def _show_report(self, title: str, text: Callable[[], str | None]) -> None:
        if not (self.report and self.report.come_forward()):
            self.report = ReportWindow(self._root, self._theme, self._document)
        self.report.show(title, text)

    def _read(
        self, project: Project, format: Format | None = None, always_ask: bool = False
    ) -> ImportedProject | None:
        work = partial(import_project, project, format, guess=not always_ask)
        try:
            imported = run_with_progress(self._root, self._theme, f"Reading {quoted(project.name)}", work)
        except Ambiguous as choice:
            self.tell_of_repair(choice.repair)
            by_title = {format.title: outcome for format, outcome in choice.outcomes.items()}
            detail = "\n".join(f"{format.title}: {summary}" for format, summary in choice.summaries.items())
            answer = self._dialogs.ask(
                f"Which matrix of {quoted(project.name)}?", detail, [*by_title, CANCEL]
            )
            if isinstance(outcome := by_title.get(answer), PresetError):
                raise outcome from None
            return outcome
        self.tell_of_repair(imported.repair if imported else "")
        return imported

    def _write(self, imported: ImportedProject | None) -> None:
        if imported is None:
            return
        known = self._document.imported
        if known and (known.project.place, known.format) != (imported.project.place, imported.format):
            known = None
        warnings = [_CHANGED_MEANWHILE] if known and known.settings.texts != imported.settings.texts else []
        fit = known is not None and known is self._fitted
        dialog = WriteDialog(self._root, self._theme, self._document.preset, imported, fit, warnings)
        if plan := dialog.ask():
            plan.carry_out()
            fit = dialog.fit_is_on.get()
            # Fit matches layers by name. Otherwise each has taken over the project's slot, with its nodes.
            layers = imported.preset.layer_at | ({} if fit else self._document.preset.layer_at)
            written = replace(
                imported,
                settings=imported.format.read(imported.project.place),
                preset=replace(imported.preset, layers=tuple(layers.values())),
            )
            self._fitted = written if fit else None
            self._document.written_to(written)
            self.announced.emit(f"Wrote {counted(len(plan.changes), 'change')} to {imported.title}")
