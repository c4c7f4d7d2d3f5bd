"""Writing to a project, repeating a preset's writes, and taking the last one back."""

import tkinter as tk
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from editor.model.document import Document
from editor.signals import Signal
from editor.storage import user_folders
from editor.ui.commands.declaration import Command, MenuEntries, Section
from editor.ui.commands.ids import Id
from editor.ui.kit.dialogs import CANCEL, Dialogs, kept_as
from editor.ui.kit.theme import Theme
from presets.destinations import write_export
from presets.model.link import SavedExport
from presets.project_header import HEADER
from presets.projects.importing import ImportedProject
from presets.projects.last_write import LastWrite
from presets.projects.write_plan import CLOSE_THE_EDITOR, Options, Plan
from presets.sync import due, is_inside, options_of, roots_of, with_export
from presets.wording import counted, listed, one_line

from .actions import ProjectActions
from .write_dialog import WriteDialog

REVERT = "Revert"
_CHANGED_MEANWHILE = (
    "The project has changed on disk, and the preset has not accepted that. The list above compares with the "
    "files as they are now, so it may undo someone's work. "
    "To keep that, cancel and use Game > Accept Project."
)


class ProjectWriting:
    def __init__(
        self,
        root: tk.Tk,
        theme: Theme,
        document: Document,
        dialogs: Dialogs,
        projects: ProjectActions,
        has_drifted: Callable[[], object],
    ) -> None:
        self.announced: Signal[[str]] = Signal()
        self.written: Signal[[]] = Signal()
        self._root, self._theme, self._document, self._dialogs = root, theme, document, dialogs
        self._projects, self._has_drifted = projects, has_drifted

    def menu_entries(self) -> MenuEntries:
        document, command = self._document, partial(Command, while_typing=True)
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
                    Id.SYNC,
                    "Sync",
                    self.sync,
                    ("Mod+Shift+Y",),
                    shown=lambda: document.imported or document.preset.exports,
                    tip="Write the project and the remembered exports again",
                ),
            ],
            Section.GAME_PROJECT: [
                Command(
                    Id.EXPORT_HEADER,
                    "Export C++ Names…",
                    self.export_header,
                    shown=lambda: document.imported and document.imported.settings.by_name,
                ),
                Command(Id.WRITE_TO_ANOTHER_PROJECT, "Write to Another Project…", self.write_elsewhere),
                Command(
                    Id.REVERT_WRITE,
                    "Revert Last Write…",
                    self.revert,
                    enabled=lambda: document.imported and _last_write(document.imported).exists,
                ),
            ],
        }

    def write(self) -> None:
        if not self._document.imported:
            self.write_elsewhere()
        elif imported := self._as_it_is_now():
            self._preview(imported)

    def write_elsewhere(self) -> None:
        project = self._projects.pick("Write to Project")
        if project and (imported := self._projects.read(project, always_ask=True)):
            self._preview(imported)

    def sync(self) -> None:
        """A write to scenes, or one that may undo someone's work, is shown first."""
        document, imported = self._document, self._as_it_is_now()
        if document.imported and not imported:
            return
        writes = due(document.preset, document.path, imported)
        if imported and (plan := writes.project):
            if not (plan.objects or self._has_drifted()):
                self._carry_out(plan, imported, options_of(document.preset, imported))
            elif not self._preview(imported):
                return
            writes = writes._replace(exports=due(document.preset, document.path, None).exports)
        for path, export in writes.exports.items():
            write_export(path, export.text)
        done = [*(["the project"] if writes.project else []), *(path.name for path in writes.exports)]
        self.announced.emit(f"Synced {listed(done)}" if done else "Everything is up to date")
        self.written.emit()

    def export_header(self) -> None:
        """Sync keeps it up to date, if it is inside the project."""
        document = self._document
        export = HEADER.export(document.preset)
        if path := self._dialogs.save_path("Export C++ Names", document.folder / HEADER.file_name):
            copy = write_export(path, export.text)
            if document.path and is_inside(path, roots_of(document.preset, document.path)):
                document.apply(
                    "Remember Export", with_export(document.preset, SavedExport(str(path), HEADER.key))
                )
            self.announced.emit(
                " ".join([f"Exported {path.name}{kept_as(copy)}.", *map(one_line, export.notes)])
            )

    def revert(self) -> None:
        if (imported := self._document.imported) is None:
            return
        reversal = (last := _last_write(imported)).reversal()
        detail = listed([path.name for path in reversal.paths], most=12) or reversal.nothing_to_do
        detail += "" if imported.format.holds_rules else f"\n\n{CLOSE_THE_EDITOR}"
        if self._dialogs.ask("Put back the files of the last write?", detail, [REVERT, CANCEL]) == REVERT:
            last.revert(reversal)
            self._as_it_is_now()
            self.announced.emit(f"Put back {counted(len(reversal.paths), 'file')}")

    def _as_it_is_now(self) -> ImportedProject | None:
        known = self._document.imported
        if known is None or not (known.awaits_objects or known.has_changed()):
            return known
        if imported := self._projects.slowly(known.project.name, known.read_again):
            self._projects.tell_of_repair(imported.repair)
            self._document.follow_project(imported)
        return imported

    def _preview(self, imported: ImportedProject) -> bool:
        """Whether it was written."""
        preset = self._document.preset
        is_its_own = imported.is_that_of(preset)
        preset = preset if is_its_own else replace(preset, link=None)
        options = options_of(preset, imported)._replace(scenes=not imported.format.holds_rules)
        warnings = [_CHANGED_MEANWHILE] if is_its_own and self._has_drifted() else []
        dialog = WriteDialog(self._root, self._theme, preset, imported, options, warnings)
        if plan := dialog.ask():
            self._carry_out(plan, imported, dialog.options)
        elif dialog.widened:
            self._document.apply("Set Those Too", replace(self._document.preset, rules=dialog.widened.rules))
            return self._preview(imported)
        return plan is not None

    def _carry_out(self, plan: Plan, imported: ImportedProject, options: Options) -> None:
        notes = _last_write(imported).carry_out(plan)
        self._document.written_to(imported.read_again(), options.fit, options.directed_on)
        self.announced.emit(
            " ".join([f"Wrote {counted(len(plan.changes), 'change')} to {imported.title}", *notes])
        )


def _last_write(imported: ImportedProject) -> LastWrite:
    return LastWrite(user_folders.last_writes_folder(), imported.project.folder)
