"""Each node's type and values, through its instances.

Instances are followed, never expanded, and each step is remembered, so the work is linear in the files' size.
The next reading forgets only the steps that lead to a changed file.
"""

import posixpath
from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

from presets.model.link import Place

from .files import MODEL_SUFFIXES, Files
from .node_types import SHAPE_TYPES
from .renames import current_paths
from .scene_file import ROOT, Header, Reference, SceneFile, joined, parent_of
from .scripts import OWNER, Effect, Scripts

MODEL, UNREAD = "model", "unread"  # where a node comes from, if not from a scene that was read


class Resolved(NamedTuple):
    type: str
    values: dict[str, Any]
    shapes: tuple[str, ...] = ()  # the names of its children that are shapes
    effects: tuple[Effect, ...] = ()
    signals: frozenset[str] = frozenset()
    listed: Place | None = None  # the nearest header, its own or one that it comes from
    base: Place | None = None  # the nearest that it comes from
    origin: str = ""


_UNKNOWN = Resolved("", {})


class Scene:
    """What is worked out for one file."""

    def __init__(self, parsed: SceneFile, moved: dict[str, str]) -> None:
        self.parsed, self.moved = parsed, moved
        self.headers = parsed.headers
        if moved:
            self.headers = {moved.get(path, path): header for path, header in parsed.headers.items()}
        self.shapes: dict[str, list[str]] = {}  # by their parent's path
        self.effects: dict[str, list[Effect]] = {}  # by their target's path
        self.overridden: set[str] = set()  # the parents of overrides

    @cached_property
    def children(self) -> dict[str, list[str]]:
        children: dict[str, list[str]] = {}
        for path in self.headers:
            # An override can lie below nodes that have no header here.
            while path != ROOT and ":" not in path:
                siblings = children.setdefault(parent_of(path), [])
                siblings.append(path.rpartition("/")[2])
                path = parent_of(path)
                if len(siblings) > 1 or path in self.headers:
                    break
        return children


class Tree:
    def __init__(self, files: Files, scripts: Scripts, earlier: "Tree | None") -> None:
        """`earlier` keeps its own results, so a reading that is dropped does no harm."""
        self.files, self._scripts = files, scripts
        self._scenes: dict[str, Scene] = {}
        self._resolved: dict[Place, Resolved] = {}
        self._heirs: dict[Place, set[Place]] = {}  # it is only added to, so readings can share it
        self.cycles: dict[str, None] = {}
        self.unchanged: set[str] = set()  # the files whose nodes are all as in `earlier`
        self._outline = scripts.effects, {file: scene.outline for file, scene in files.scenes.items()}
        if earlier and not earlier.cycles and earlier._outline == self._outline:
            self._resolved, self._heirs = earlier._resolved.copy(), earlier._heirs
            self._keep_unchanged(earlier._scenes)

    def scene(self, file: str) -> Scene:
        if file not in self._scenes:
            self._scenes[file] = self._surveyed(file)
        return self._scenes[file]

    def resolve(self, file: str, path: str) -> Resolved:
        chain: dict[Place, Scene] = {}
        place: Place | Resolved = file, path
        while not isinstance(place, Resolved):
            if found := self._resolved.get(place):
                place = found
            elif place in chain:
                self.cycles[place[0]], place = None, _UNKNOWN._replace(origin=UNREAD)
            else:
                chain[place] = self.scene(place[0])
                heir, place = place, self.base(*place)
                if not isinstance(place, Resolved):
                    self._heirs.setdefault(place, set()).add(heir)
        resolved = place
        for (file, path), scene in reversed(chain.items()):
            resolved = self._resolved[file, path] = _overlaid(resolved, scene, file, path)
        return resolved

    def base(self, file: str, path: str) -> Place | Resolved:
        """Where the node takes its other values from: the nearest instance at or above it."""
        headers, above = self.scene(file).headers, path
        while not ((header := headers.get(above)) and (header.link or header.type)) and above != ROOT:
            above = parent_of(above)
        if not (header and header.link):
            return _UNKNOWN
        if target := self.files.target(header.link, file):
            return target, ROOT if above == path else path if above == ROOT else path[len(above) + 1 :]
        is_model = header.link.path.lower().endswith(MODEL_SUFFIXES)
        return _UNKNOWN._replace(origin=MODEL if is_model else UNREAD)

    def below(self, file: str, path: str) -> Iterator[str]:
        """The path, and every node under it, the nearest first."""
        waiting = [path]
        for path in waiting:
            yield path
            names: dict[str, None] = {}
            seen: set[str] = set()  # a file comes twice only if it instances itself
            place: Place | Resolved = file, path
            while not isinstance(place, Resolved) and place[0] not in seen:
                seen.add(place[0])
                names = dict.fromkeys(self.scene(place[0]).children.get(place[1], ())) | names
                place = self.base(*place)
            waiting += (joined(path, name) for name in names)

    def _surveyed(self, file: str) -> Scene:
        parsed = self.files.scenes[file]
        scene = Scene(parsed, current_paths(self.files, file) if parsed.goes_by_ids else {})
        for path, header in scene.headers.items():
            type = header.type
            if header.link and (target := self.files.target(header.link, file)):
                type = self.files.scenes[target].outline[1]
            elif not type and path != ROOT:
                scene.overridden.add(parent_of(path))
            if type in SHAPE_TYPES and path != ROOT:
                scene.shapes.setdefault(parent_of(path), []).append(header.name)
            if isinstance(script := header.values.get("script"), Reference):
                for effect in self._scripts.effects.get(script.path, ()):
                    scene.effects.setdefault(_aimed_at(effect.target, path, scene.headers), []).append(effect)
        return scene

    def _keep_unchanged(self, earlier: dict[str, Scene]) -> None:
        self._scenes = {
            file: old
            for file, old in earlier.items()
            if self.files.scenes.get(file) is old.parsed
            and not (old.parsed.goes_by_ids and current_paths(self.files, file) != old.moved)
        }
        changed = earlier.keys() - self._scenes.keys()
        stale = [place for place in self._resolved if place[0] in changed] if changed else []
        for place in stale:
            if self._resolved.pop(place, None):
                stale += self._heirs.get(place, ())
        self.unchanged = self._scenes.keys() - {file for file, _ in stale}


def _overlaid(base: Resolved, scene: Scene, file: str, path: str) -> Resolved:
    type, values, shapes, effects, signals, listed, _, origin = base
    comes_from = listed
    if header := scene.headers.get(path):
        type, listed = header.type or type, (file, path)
        values = values | header.values if header.values else values
        if "script" in header.values:
            effects = tuple(effect for effect in effects if effect.target != ROOT)
    if path in scene.shapes:
        shapes = (*shapes, *scene.shapes[path])
    if path in scene.effects:
        effects = (*effects, *scene.effects[path])
    if path in scene.parsed.signals:
        signals |= scene.parsed.signals[path]
    return Resolved(type, values, shapes, effects, signals, listed, comes_from, origin)


def _aimed_at(target: str, path: str, headers: dict[str, Header]) -> str:
    if not target.startswith(OWNER):
        return posixpath.normpath(f"{path}/{target}")
    named = (other for other, header in headers.items() if header.name == target[1:])
    return next(named, "") if target != OWNER else ROOT
