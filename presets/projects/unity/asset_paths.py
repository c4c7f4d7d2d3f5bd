"""Finds a project's prefabs, scenes and scripts, skipping what Unity skips."""

import os
import stat
from collections import deque
from collections.abc import Callable, Iterator
from pathlib import Path

PREFAB, SCENE, DATA, SCRIPT, META = ".prefab", ".unity", ".asset", ".cs", ".meta"
# What Unity imports as a prefab. Only the .meta file of one is read.
MODELS = (
    ".fbx", ".obj", ".blend", ".dae", ".3ds", ".dxf", ".max", ".ma", ".mb", ".c4d", ".skp", ".gltf", ".glb",
    ".spm", ".st", ".psb", ".ase", ".aseprite", ".tmx", ".ldtk",
)  # fmt: skip
SUFFIXES = (PREFAB, SCENE, DATA, SCRIPT, *(suffix + META for suffix in (PREFAB, SCRIPT, *MODELS)))

Stamp = tuple[int, ...]  # differs once a file has changed


def stamped_paths(root: Path, unreadable: Callable[[str, str], object]) -> Iterator[tuple[str, Stamp]]:
    """From the root, with "/". Linked folders come last, so that one reached both ways has its real path."""
    seen: set[str] = set()
    waiting = deque(f"{top}/" for top in ("Assets", "Packages") if os.path.isdir(root / top))
    while waiting:
        folder = waiting.popleft()
        real = os.path.realpath(root / folder)
        if real in seen or Path(os.path.realpath(root)).is_relative_to(real):  # a link back to Library/
            continue
        seen.add(real)
        try:
            with os.scandir(real) as listing:
                entries = sorted(listing, key=lambda entry: entry.name)
        except OSError as error:
            unreadable(folder, f"cannot read it: {error.strerror}")
            continue
        for entry in entries:
            if entry.name.startswith(".") or entry.name.endswith("~"):
                continue
            is_wanted = entry.name.lower().endswith(SUFFIXES)
            try:
                if entry.is_dir():
                    (waiting.append if entry.is_symlink() else waiting.appendleft)(f"{folder}{entry.name}/")
                elif is_wanted and stat.S_ISREG((found := entry.stat()).st_mode):
                    yield folder + entry.name, (found.st_mtime_ns, found.st_ctime_ns, found.st_size)
                elif is_wanted:  # reading a pipe would never end
                    unreadable(folder + entry.name, "cannot read it: it is not a regular file")
            except OSError as error:
                if is_wanted:
                    unreadable(folder + entry.name, f"cannot read it: {error.strerror}")
