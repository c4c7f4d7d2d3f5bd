"""New, Open and Save, with the questions that keep work from being lost."""

from __future__ import annotations

import re
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from editor.document import Document
from editor.signals import Signal
from presets import edits
from presets.errors import PresetError
from presets.names import quoted
from presets.sources import Source, open_built_in

from .dialogs import CANCEL, Dialogs

if TYPE_CHECKING:
    from .project_actions import ProjectActions

SAVE, DISCARD, SAVE_AS, OVERWRITE = "Save", "Don't Save", "Save As…", "Overwrite"


def ask_about_change_on_disk(dialogs: Dialogs, path: Path) -> str:
    return dialogs.ask(
        f"{quoted(path.name)} has changed on disk",
        "Something else has written to the file since it was opened or saved here. "
        "Overwriting it loses those changes.",
        [SAVE_AS, OVERWRITE, CANCEL],
    )


class FileActions:
    def __init__(self, document: Document, dialogs: Dialogs, projects: Callable[[], ProjectActions]) -> None:
        self.announced: Signal[[str]] = Signal()
        self._document, self._dialogs, self._projects = document, dialogs, projects

    def new(self) -> None:
        if self.may_discard():
            self._document.open(Source(edits.blank()))

    def new_from_library(self, name: str) -> None:
        if self.may_discard():
            self._document.open(open_built_in(name))

    def open(self, path: Path | None = None) -> None:
        if self.may_discard() and (path := path or self._dialogs.open_path(self._document.folder)):
            self._open(self._projects().source_at(path))

    def open_project(self) -> None:
        if self.may_discard() and (project := self._projects().pick("Open Project")):
            self._open(self._projects().source_of(project))

    def save(self) -> bool:
        """Whether the document was saved."""
        document = self._document
        if document.path is None:
            return self.save_as()
        try:
            changed = document.changed_on_disk()
        except (PresetError, OSError):
            changed = True
        if changed:
            answer = ask_about_change_on_disk(self._dialogs, document.path)
            if answer != OVERWRITE:
                return answer == SAVE_AS and self.save_as()
        return self._write(document.path)

    def save_as(self) -> bool:
        stem = re.sub(r"\W+", "-", self._document.preset.name.lower())[:60].strip("-") or "layers"
        path = self._dialogs.save_path("Save Preset", self._document.path or Path(f"{stem}.json"))
        return path is not None and self._write(path)

    def may_discard(self) -> bool:
        """Whether the document may be replaced or closed, asking first if it is unsaved."""
        if not self._document.unsaved:
            return True
        answer = self._dialogs.ask(
            f"Save the changes to {quoted(self._document.title)}?",
            "They will be lost if you don't.",
            [SAVE, DISCARD, CANCEL],
        )
        return self.save() if answer == SAVE else answer == DISCARD

    def _open(self, source: Source | None) -> None:
        if source:
            self._document.open(source)

    def _write(self, path: Path) -> bool:
        try:
            self._document.save(path)
        except PresetError as error:
            self._dialogs.error("The preset was not saved", str(error))
            return False
        self.announced.emit(f"Saved {path.name}")
        return True
