"""Writes several files, or none, whatever stops it.

A journal is written first, and then a copy of each file as it is and as it will be. Only then is anything
replaced. The journal is locked while its writer lives, so one that can be locked was left by a killed run.
It lists names and digests only, so a stranger's journal can do no more than swap in a copy beside its file.
"""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, NamedTuple

from presets.errors import PresetError
from presets.wording import listed

from . import files
from .interrupts import uninterrupted

JOURNAL = ".layermatrix-journal"


class _Step(NamedTuple):
    path: Path
    token: str
    old_digest: str
    new_digest: str

    @property
    def old_copy(self) -> Path:
        return files.beside(self.path, f"{self.token}.old")

    @property
    def new_copy(self) -> Path:
        return files.beside(self.path, f"{self.token}.new")

    def digest_now(self) -> str:
        return files.digest(files.read(self.path)) if os.path.isfile(self.path) else ""


def write_all(folder: Path, new: dict[Path, bytes], expected: dict[Path, bytes]) -> None:
    """The files are in or below `folder`. None is written unless all of `expected`, which has them, holds."""
    steps = [
        _Step(path, os.urandom(6).hex(), files.digest(expected[path]), files.digest(data))
        for path, data in new.items()
    ]
    for path in new:
        files.check_writable(path)
    with uninterrupted(), _begin(folder, steps) as journal:
        try:
            for step in steps:
                # The way back is on disk before anything is replaced, so a full disk cannot block it.
                files.stage(step.path, expected[step.path], step.old_copy)
                files.stage(step.path, new[step.path], step.new_copy)
            for path, data in expected.items():
                if files.read(path) != data:
                    raise PresetError(
                        f"{path}: it has changed on disk since it was read, so nothing was written"
                    )
            for step in steps:
                files.put_in_place(step.new_copy, step.path)
        except BaseException as error:
            _roll_back(steps, cause=str(error) or "the write was stopped")
            _end(folder, journal, steps)
            raise
        _end(folder, journal, steps)


def repair(folder: Path) -> str:
    """Finishes with a write that was killed, and says what became of it. Empty if there was none."""
    path = folder / JOURNAL
    if path.is_symlink() or not os.path.isfile(path):
        return ""
    with uninterrupted(), _locked(path, "r+b") as journal:
        steps = _steps_in(journal, folder)
        outcome = _settle(steps)
        _end(folder, journal, steps)
    return f"An earlier write to this project was cut short. {outcome}"


def _settle(steps: list[_Step]) -> str:
    digests = {step: step.digest_now() for step in steps}
    if steps and all(now == step.new_digest for step, now in digests.items()):
        return "Every file had been written, so it stands."
    edited = [
        step
        for step, now in digests.items()
        if now not in (step.old_digest, step.new_digest)
        and os.path.isfile(step.old_copy)
        and not os.path.isfile(step.new_copy)
        and step.old_digest == files.digest(files.read(step.old_copy))
    ]
    undone = _roll_back(steps, cause="an earlier write to the project was cut short")
    said = [f"It had changed {_names(undone)}, which is now as it was before."] if undone else []
    for step in edited:
        copy = files.keep_copy(step.path, files.read(step.old_copy))
        said.append(
            f"{step.path.name} has been edited since, so it is left as it is, and may hold part of that "
            f"write. Its version from before is kept as {copy.name}."
        )
    return " ".join([*(said or ["None of it is in the project."]), "Write again."])


@contextmanager
def _begin(folder: Path, steps: list[_Step]) -> Iterator[IO[bytes]]:
    path = folder / JOURNAL
    if os.path.lexists(path):
        raise PresetError(f"{path}: another write to this project is unfinished; open the project again")
    with _locked(path, "xb") as journal:
        with files.writing(path):
            rows = [(step.path.relative_to(folder).as_posix(), *step[1:]) for step in steps]
            journal.write(json.dumps(rows).encode())
            journal.flush()
            os.fsync(journal.fileno())
        yield journal


@contextmanager
def _locked(path: Path, mode: str) -> Iterator[IO[bytes]]:
    with files.writing(path):
        journal = path.open(mode)
    with journal:
        try:
            files.lock(journal.fileno())
        except OSError:
            raise PresetError(f"{path.parent}: another layermatrix is writing here; try again") from None
        yield journal


def _steps_in(journal: IO[bytes], folder: Path) -> list[_Step]:
    """None if the journal itself was cut short, because then nothing else had been begun."""
    try:
        steps = [_Step(folder / name, *rest) for name, *rest in json.load(journal)]
        return [
            step
            for step in steps
            if step.token.isalnum() and os.path.isdir(step.path.parent) and "\0" not in step.path.name
        ]
    except (ValueError, TypeError, AttributeError):
        return []


def _roll_back(steps: list[_Step], cause: str) -> list[_Step]:
    """Returns those that had been made. If it fails, the journal and the copies stay for the next run."""
    made = [step for step in steps if os.path.isfile(step.old_copy) and step.digest_now() == step.new_digest]
    stuck, reason = [], ""
    for step in made:
        try:
            files.put_in_place(step.old_copy, step.path)
        except PresetError as error:
            stuck.append(step)
            reason = str(error)
    if stuck:
        raise PresetError(
            f"{cause}\nThe project is half written: {_names(stuck)} could not be put back ({reason}). "
            "Close what is using it and open the project again, which puts it back."
        )
    return made


def _end(folder: Path, journal: IO[bytes], steps: list[_Step]) -> None:
    for step in steps:
        files.discard(step.old_copy)
        files.discard(step.new_copy)
    journal.close()  # Windows deletes no open file
    files.discard(folder / JOURNAL)


def _names(steps: list[_Step]) -> str:
    return listed([step.path.name for step in steps])
