"""The matrices that a project can have. `FORMATS` feeds --from, --to and the window."""

from collections.abc import Callable, Container
from functools import partial
from pathlib import Path
from typing import NamedTuple

from presets.model.link import Place
from presets.model.preset import Preset
from presets.model.reduction import GODOT_4, Abilities, Reduced, reduced
from presets.objects.game import Game
from presets.objects.intent import Intent
from presets.targets.fit import beyond_fitting

from .cocos import project_json
from .godot import listing, project_file
from .godot.game import read_game
from .godot.writing import write_objects
from .progress import Progress
from .settings import SLOTS, ObjectWrite, Settings
from .unity import assets


class Format(NamedTuple):
    """One of an engine's matrices, and what it can hold. Other modules ask this, never which engine it is."""

    key: str  # the value of --from and --to
    title: str
    read: Callable[[Path], Settings]
    abilities: Abilities
    files: tuple[str, ...]  # its settings, from their folder
    first_number: int = 0  # of the layers, as the engine's own editor counts
    read_game: Callable[[Settings, Progress, Game | None], Game] | None = None  # after any earlier reading
    game_files: tuple[str, ...] = ()  # the endings of the files that its objects are read from
    write_objects: Callable[[Intent, Container[Place]], ObjectWrite] | None = None  # less those left out

    @property
    def holds_rules(self) -> bool:
        """Whether its settings store the rules. Otherwise its objects do."""
        return self.write_objects is None

    def place(self, slot: int) -> str:
        return f"layer {slot + self.first_number} (slot {slot})" if self.first_number else f"slot {slot}"

    def as_exported(self, preset: Preset, directed_on: bool = True) -> Reduced:
        held = reduced(preset, self.abilities, directed_on)
        refusal = beyond_fitting(preset, self.title, len(SLOTS))
        return held._replace(losses=(*refusal, *held.losses), fits=not refusal)


def _unity(key: str, title: str, matrix_file: str) -> Format:
    files = assets.VERSION_FILE, assets.NAMES_FILE, matrix_file
    return Format(key, title, partial(assets.read, matrix_file=matrix_file), Abilities(), files)


def _godot(dimension: int) -> Format:
    return Format(
        f"godot{dimension}d",
        f"Godot {dimension}D",
        partial(project_file.read, dimension=dimension),
        GODOT_4,
        (project_file.FILE,),
        first_number=1,
        read_game=partial(read_game, dimension=dimension),
        game_files=(*listing.SUFFIXES, ".gdignore", project_file.FILE),
        write_objects=write_objects,
    )


UNITY_3D = _unity("unity", "Unity 3D", assets.MATRIX_3D)
UNITY_2D = _unity("unity2d", "Unity 2D", assets.MATRIX_2D)
GODOT_2D, GODOT_3D = _godot(2), _godot(3)
COCOS = Format("cocos", "Cocos Creator", project_json.read, Abilities(groups=False), project_json.FILES)

FORMATS = {format.key: format for format in (UNITY_3D, UNITY_2D, GODOT_2D, GODOT_3D, COCOS)}
