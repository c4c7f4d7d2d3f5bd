"""Recognises a game project from its folder or one of its settings files."""

import os
from pathlib import Path
from typing import NamedTuple

from presets.errors import PresetError
from presets.projects.formats import UNREAL_ENGINE
from presets.projects.unreal import locate as unreal
from presets.storage.files import same_file
from presets.storage.from_json import holds_a_preset
from presets.wording import listed

from .cocos import project_json
from .formats import COCOS, GODOT_2D, GODOT_3D, UNITY_2D, UNITY_3D, Format
from .godot import project_file
from .unity import assets

# Scenes and assets of Godot, Unity, Cocos and Unreal.
GAME_SUFFIXES = (
    ".tscn", ".escn", ".scn", ".tres", ".res", ".godot", ".unity", ".prefab", ".asset", ".meta", ".scene",
    ".fire", ".uasset", ".umap", ".uproject",
)  # fmt: skip
_UNITY_MATRICES = {assets.MATRIX_3D: UNITY_3D, assets.MATRIX_2D: UNITY_2D}


class Project(NamedTuple):
    root: Path
    place: Path  # what its formats read
    formats: tuple[Format, ...]

    @property
    def name(self) -> str:
        return self.root.resolve().name

    @property
    def home(self) -> Path:
        """What finds it again: its root, unless its settings are not where the engine keeps them."""
        found = find_project(self.root)
        return Path(
            os.path.realpath(self.root if found and same_file(found.place, self.place) else self.place)
        )

    @property
    def folder(self) -> Path:
        """The one that holds its settings."""
        return self.place if os.path.isdir(self.place) else self.place.parent


def find_project(path: Path) -> Project | None:
    if not os.path.exists(path):
        return None
    if path.is_dir():
        cocos_root = _parent(path) if path.resolve().name == "settings" else path
        return (
            _godot(path)
            or _unity(path / "ProjectSettings")
            or _unity(path)
            or _cocos(cocos_root)
            or _unreal(path)
        )
    if path.name == project_file.FILE:
        return _godot(path.parent)
    if path.name in _UNITY_MATRICES:
        return Project(_parent(path.parent), path.parent, (_UNITY_MATRICES[path.name],))
    if path.name in (assets.NAMES_FILE, assets.VERSION_FILE):
        return _unity(path.parent)
    if path.name == "project.json" and not holds_a_preset(path):
        path = path.resolve()
        # The project.json in a Cocos 2 project's root is another file, but it is the one that people see.
        for name in (*project_json.FILES, "project.json"):
            if path.as_posix().endswith(f"/{name}") and (project := _cocos(path.parents[name.count("/")])):
                return project
    return _unreal(path)


def require_project(path: Path) -> Project:
    if project := find_project(path):
        return project
    if not os.path.exists(path):
        raise PresetError(f"{path}: there is no such file or folder")
    cocos = f"{project_json.FILES[0]} or {project_json.FILES[-1]}"
    advice = f"its folder would hold ProjectSettings, project.godot, a .uproject, {cocos}"
    if nearby := {str(project.root): None for project in map(find_project, _neighbours(path)) if project}:
        advice = f"did you mean {listed(list(nearby))}?"
    raise PresetError(f"{path}: this is not a Unity, Godot, Unreal or Cocos project; {advice}")


def _neighbours(path: Path) -> list[Path]:
    """People point at the repository around a project, or at a folder inside it."""
    inside = sorted(path.glob("*/")) if path.is_dir() else []
    return [*filter(os.path.isdir, inside), *path.resolve().parents]


def _godot(folder: Path) -> Project | None:
    place = folder / project_file.FILE
    return Project(folder, place, (GODOT_2D, GODOT_3D)) if os.path.exists(place) else None


def _unity(folder: Path) -> Project | None:
    formats = tuple(format for name, format in _UNITY_MATRICES.items() if os.path.exists(folder / name))
    if formats or os.path.exists(folder / assets.NAMES_FILE):
        return Project(_parent(folder), folder, formats or (UNITY_3D,))
    return None


def _cocos(folder: Path) -> Project | None:
    return next(
        (
            Project(folder, folder / name, (COCOS,))
            for name in project_json.FILES
            if os.path.exists(folder / name)
        ),
        None,
    )


def _unreal(path: Path) -> Project | None:
    found = unreal.find(path)
    return Project(*found, (UNREAL_ENGINE,)) if found else None


def _parent(folder: Path) -> Path:
    return Path(os.path.normpath(folder / ".."))
