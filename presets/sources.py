"""Turns what a user names, a file or a built-in preset, into a preset."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from . import files, library
from .errors import PresetError
from .names import name_key, nearest, quoted
from .preset import Preset
from .reader import loads


@dataclass(frozen=True)
class Source:
    preset: Preset
    path: Path | None = None  # where Save writes; a built-in preset has none
    data: bytes = b""  # the file as read, to notice a later change on disk


def open_file(path: Path) -> Source:
    data = files.read(path)
    try:
        preset = loads(data)
    except PresetError as error:
        raise PresetError(f"{path}: {error}") from error
    if library.holds(path):
        return Source(preset)
    return Source(preset, path.absolute(), data)


def open_built_in(name: str) -> Source:
    return open_file(library.path_of(name))


def open_source(text: str) -> Source:
    """A file wins over a built-in preset of the same name."""
    path = Path(text)
    is_folder = os.path.isdir(text)  # noqa: PTH112  (pathlib raises on a name that is too long)
    if os.path.lexists(text) and not is_folder:
        return open_file(path)
    for name in library.NAMES:
        if _letters(name) == _letters(text):
            return open_built_in(name)
    if is_folder:
        raise PresetError(f"{path}: this is a folder; name a preset file")
    match = nearest(text, library.NAMES)
    advice = (
        f"did you mean {quoted(match)}?" if match else f"the built-in ones are {', '.join(library.NAMES)}"
    )
    raise PresetError(f"no file or built-in preset is named {quoted(text)}; {advice}")


def _letters(name: str) -> str:
    return re.sub(r"[-_ ]", "", name_key(name))
