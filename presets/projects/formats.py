"""The matrices that a project can have. `FORMATS` feeds --from, --to and the window."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from . import cocos, unity
from .godot import project_file
from .settings import Settings


@dataclass(frozen=True)
class Format:
    key: str  # the value of --from and --to
    title: str
    read: Callable[[Path], Settings]
    scene_dimension: int | None = None  # for Godot, whose rules are in its scenes

    def number(self, slot: int) -> int:
        """As the engine's own editor counts."""
        return slot + 1 if self.scene_dimension else slot

    def place(self, slot: int) -> str:
        return f"layer {slot + 1} (slot {slot})" if self.scene_dimension else f"slot {slot}"


UNITY_3D = Format("unity", "Unity 3D", partial(unity.read, matrix_file=unity.MATRIX_3D))
UNITY_2D = Format("unity2d", "Unity 2D", partial(unity.read, matrix_file=unity.MATRIX_2D))
GODOT_2D = Format("godot2d", "Godot 2D", partial(project_file.read, dimension=2), scene_dimension=2)
GODOT_3D = Format("godot3d", "Godot 3D", partial(project_file.read, dimension=3), scene_dimension=3)
COCOS = Format("cocos", "Cocos Creator", cocos.read)

FORMATS = {format.key: format for format in (UNITY_3D, UNITY_2D, GODOT_2D, GODOT_3D, COCOS)}
