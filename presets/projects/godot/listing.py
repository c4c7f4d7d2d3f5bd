"""Finds a project's scenes, resources and scripts, skipping what Godot skips."""

import os
from collections import deque
from collections.abc import Callable, Iterator
from pathlib import Path

from .project_file import FILE

SCRIPT_SUFFIXES = (".gd", ".cs")
SUFFIXES = (".tscn", ".escn", ".tres", ".scn", *SCRIPT_SUFFIXES)

Stamp = tuple[int, int, int] | None  # it changes when the file does


def stamp_of(path: str | Path) -> Stamp:
    try:
        status = os.stat(path)  # noqa: PTH116  (making a Path would take longer than the call)
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


def project_files(
    root: Path, unreadable: Callable[[str, str], object], suffixes: tuple[str, ...] = SUFFIXES
) -> Iterator[tuple[str, Stamp]]:
    """From the root, with "/". Linked folders come last, so that one reached both ways has its real path."""
    seen: set[str] = set()
    waiting = deque([("", os.path.realpath(root))])
    while waiting:
        folder, real = waiting.popleft()
        if real in seen:
            continue
        seen.add(real)
        try:
            with os.scandir(real) as listing:
                entries = {entry.name: entry for entry in listing}
        except OSError as error:
            unreadable(folder or ".", f"cannot read it: {error.strerror}")
            continue
        if folder and (".gdignore" in entries or FILE in entries):
            continue
        for name, entry in sorted(entries.items()):
            if name.startswith("."):
                continue
            if entry.is_symlink() and os.path.isdir(entry.path):  # false, not an error, for a link to itself
                waiting.append((f"{folder}{name}/", os.path.realpath(entry.path)))
            elif entry.is_dir(follow_symlinks=False):
                waiting.appendleft((f"{folder}{name}/", entry.path))
            elif name.lower().endswith(suffixes):
                yield folder + name, stamp_of(entry.path)
