"""Reads every scene once, and resolves each node's type, layer and mask through its instances.

Instances are followed, never expanded, and each step is remembered, so the work is linear in the files' size.
"""

import os
import posixpath
from pathlib import Path
from typing import NamedTuple

from presets.errors import PresetError
from presets.model.names import name_key
from presets.projects.progress import Progress
from presets.projects.text import read_text
from presets.wording import one_line

from .nodes import CAST_TYPES, STATIC_TYPES, TYPES, Node
from .scene_file import ROOT, Header, Link, SceneFile, parse
from .scene_paths import scene_paths

_Place = tuple[str, str]  # a file, and a node's path in it


class Scan(NamedTuple):
    version: int
    nodes: tuple[Node, ...]
    addon_nodes: tuple[Node, ...]  # of the scenes that the game does not use
    unread: tuple[str, ...]


class _Resolved(NamedTuple):
    type: str
    values: dict[str, int]


_UNKNOWN = _Resolved("", {})


def scan(root: Path, version: int, progress: Progress) -> Scan:
    scenes = _Scenes(root)
    paths: list[str] = []
    for path in scene_paths(root, scenes.report):
        paths.append(path)
        progress(0, len(paths))
    for done, path in enumerate(sorted(paths), start=1):
        scenes.load(path)
        progress(done, len(paths))
    used = scenes.in_use(("PackedScene", "TileSet") if version == 4 else ("PackedScene",))
    nodes: dict[bool, list[Node]] = {True: [], False: []}
    for file, scene in list(scenes.files.items()):
        found = (scenes.node(file, path, header, version) for path, header in scene.headers.items())
        nodes[file not in used] += filter(None, found)
        progress(len(paths), len(paths))
    return Scan(version, tuple(nodes[False]), tuple(nodes[True]), tuple(scenes.unread.values()))


class _Scenes:
    def __init__(self, root: Path) -> None:
        self.files: dict[str, SceneFile] = {}
        self.unread: dict[object, str] = {}
        self._root = root
        self._aliases: dict[str, str | None] = {}  # uids, and paths as Windows and macOS compare them
        self._resolved: dict[_Place, _Resolved] = {}

    def report(self, file: str, cause: str) -> None:
        self.unread.setdefault(file, one_line(f"{file}: {cause}"))

    def load(self, file: str) -> None:
        if file.lower().endswith(".scn"):
            self.report(file, "a binary scene; save it as .tscn to have it read")
            return
        try:
            text = read_text(self._root / file)
            is_other_resource = file.lower().endswith(".tres") and "TileSet" not in text
            self.files[file] = scene = SceneFile() if is_other_resource else parse(text, file)
        except PresetError as error:
            self.report(file, str(error).removeprefix(f"{self._root / file}: "))
            return
        for alias in filter(None, (scene.uid, name_key(file))):
            # Copying a file outside the editor repeats its uid, which then tells nothing.
            self._aliases[alias] = None if alias in self._aliases else file
        self.unread |= {(file, oddity): one_line(f"{file}: {oddity}") for oddity in scene.oddities}

    def in_use(self, link_types: tuple[str, ...]) -> set[str]:
        """The game's own files, and those of add-ons and skipped folders that they lead to."""
        waiting = [file for file in self.files if not file.startswith("addons/")]
        used = set(waiting)
        for file in waiting:
            scene = self.files[file]
            links = [link for link in scene.links.values() if link.type in link_types]
            for link in dict.fromkeys([*links, *(header.link for header in scene.headers.values())]):
                if link and (target := self._target(link, file)) and target not in used:
                    used.add(target)
                    waiting.append(target)
        return used

    def node(self, file: str, path: str, header: Header, version: int) -> Node | None:
        if header.type and header.type not in TYPES and not header.values:
            return None
        resolved = self._resolve((file, path))
        kind, values = resolved.type, resolved.values
        if kind not in TYPES or (kind == "TileMap" and version == 4):
            if header.values.keys() - {"use_collision"}:
                cause = f"{kind} is no physics type of Godot's own" if kind else "its type could not be found"
                self.unread[file, path] = one_line(f"{file}:{header.line} {header.name}: {cause}")
            return None
        if kind.startswith("CSG"):
            parent = self._resolve((file, posixpath.dirname(path) or ROOT)).type if path != ROOT else ""
            if not values.get("use_collision") or parent.startswith("CSG"):
                return None
        layer = None if kind in CAST_TYPES else values.get("collision_layer", 1)
        inherited = not header.type and not header.values
        scans = version == 3 or kind not in STATIC_TYPES
        mask = values.get("collision_mask", 1)
        return Node(file, header.line, path, header.name, kind, layer, mask, inherited, scans)

    def _resolve(self, start: _Place) -> _Resolved:
        chain: dict[_Place, None] = {}
        place: _Place | None = start
        while place and place not in self._resolved and place not in chain:
            chain[place] = None
            place = self._base(*place)
        if place and place in chain:
            self.report(place[0], "it inherits from itself, through its instances")
        resolved = self._resolved.get(place, _UNKNOWN) if place else _UNKNOWN
        for file, path in reversed(chain):
            if header := self.files[file].headers.get(path):
                resolved = _Resolved(header.type or resolved.type, resolved.values | header.values)
            self._resolved[file, path] = resolved
        return resolved

    def _base(self, file: str, path: str) -> _Place | None:
        """Where the node takes its other values from: the nearest instance at or above it."""
        headers, parts = self.files[file].headers, [] if path == ROOT else path.split("/")
        for depth in range(len(parts), -1, -1):
            header = headers.get("/".join(parts[:depth]) or ROOT)
            if header and header.link:
                target = self._target(header.link, file)
                return (target, "/".join(parts[depth:]) or ROOT) if target else None
            if header and header.type:
                break
        return None

    def _target(self, link: Link, user: str) -> str | None:
        target = self._aliases.get(link.uid) or (link.path if link.path in self.files else None)
        target = target or self._aliases.get(name_key(link.path))
        if not target and link.path not in self.unread and "\0" not in link.path:
            real = Path(os.path.realpath(self._root / link.path))
            root = Path(os.path.realpath(self._root))
            if (
                real.is_relative_to(root)
                and (through_link := real.relative_to(root).as_posix()) in self.files
            ):
                return through_link
            is_text = link.path.endswith((".tscn", ".escn", ".tres"))
            if is_text and not link.path.startswith("..") and os.path.lexists(self._root / link.path):
                self.load(link.path)  # it is in a folder that the search skips
                return link.path if link.path in self.files else None
            self.report(link.path, f"{'not found' if is_text else 'not a text file'}; {user} uses it")
        return target
