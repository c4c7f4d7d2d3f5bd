"""What a preset or an export may be written over, and whether an export's file is up to date."""

import difflib
import os
from pathlib import Path
from typing import NamedTuple

from . import library
from .errors import PresetError
from .projects.locate import find_project
from .storage import files
from .storage.from_json import holds_a_preset


class Staleness(NamedTuple):
    cause: str  # follows the file's name in a sentence
    diff: tuple[str, ...] = ()


MISSING = Staleness("does not exist")


def check_replaceable(path: Path) -> None:
    """Neither a preset nor an export is ever written into the installation, or over a game's settings."""
    if library.holds(path):
        raise PresetError(f"{path}: this folder holds the built-in presets; choose another")
    files.check_writable(path)
    if find_project(Path(os.path.realpath(path))):
        raise PresetError(f"{path}: this file holds a game's settings; choose another name")


def check_destination(path: Path) -> None:
    """An export has no scene, colours or reasons, so it never replaces a preset."""
    check_replaceable(path)
    if holds_a_preset(path):
        raise PresetError(f"{path}: this is a preset, and the export would replace it; choose another name")


def write_export(path: Path, text: str) -> None:
    check_destination(path)
    files.write(path, text.encode())


def staleness(path: Path, text: str) -> Staleness | None:
    """None if the file holds `text`.

    What git and editors do to a file that nobody edits does not count: line ends, a byte-order mark, and
    space at the end of a line or of the file.
    """
    if not os.path.exists(path):
        return MISSING
    try:
        old = files.read(path).decode("utf-8-sig")
    except UnicodeDecodeError:
        return Staleness("is not saved as UTF-8")
    diff = tuple(difflib.unified_diff(_lines(old), _lines(text), str(path), "the export", n=0, lineterm=""))
    return Staleness("is out of date", diff) if diff else None


def _lines(text: str) -> list[str]:
    return [line.rstrip() for line in text.rstrip().splitlines()]
