"""What holds layer numbers apart from the objects, and has to follow when a layer moves."""

import posixpath
import re
from collections.abc import Iterator

from presets.objects.intent import Renumbering
from presets.projects.text import read_text

from .game import GodotGame
from .listing import project_files
from .node_types import KEYS, ROLES, dimension_of
from .scene_file import whole_number
from .scene_patch import Edit, Section, track_edits, value_edits

MAY_HOLD_BITS = re.compile(r"collision_(layer|mask)|area_mask|_(floor|wall)_layers|AudioStreamPlayer\dD")
_OF_NODES = ("area_mask", "platform_floor_layers", "platform_wall_layers")
_OF_RESOURCES = {"geometry_collision_mask": 3, "geometry/collision_mask": 3, "parsed_collision_mask": 2}
_IMPORTED_MODELS = tuple(f"{suffix}.import" for suffix in (".glb", ".gltf", ".blend", ".fbx", ".dae"))
_IMPORT_SETTING = re.compile(r'"(physics/(?:layer|mask))":\s*(\d{1,10})\b')


def in_a_section(
    game: GodotGame, file: str, text: str, section: Section, renumber: Renumbering
) -> Iterator[tuple[str, list[Edit]]]:
    """Each change in words, with its edits."""
    tree, given = game.reading.tree, {statement.key: statement.value for statement in section.statements}
    if section.kind == "node":
        path = tree.scene(file).moved.get(section.path, section.path)
        type = tree.resolve(file, path).type
        keys = [*_OF_NODES] if type and dimension_of(type) == game.dimension else []
        keys += KEYS.values() if keys and type in ROLES and (file, path) not in game.object_at else ()
        if section.given.get("type") == f"AudioStreamPlayer{game.dimension}D":
            given.setdefault("area_mask", "1")
        owner = section.given.get("name", "")
    else:
        keys, owner = (
            [key for key, dimension in _OF_RESOURCES.items() if dimension == game.dimension],
            section.path[:-1],
        )
    for key in keys:
        if (bits := whole_number(given.get(key, ""))) is not None and renumber(bits) != bits:
            yield (
                f"{owner} {key}: {bits} becomes {renumber(bits)}",
                [*value_edits(text, section, {key: renumber(bits)})],
            )
    for track, edits in track_edits(section, renumber):
        if _track_dimension(game, file, track) == game.dimension:
            yield f"the animation of {track}", edits


def in_import_settings(game: GodotGame, renumber: Renumbering) -> Iterator[tuple[str, str, str, Edit]]:
    """Each with its file, that file's text, and the change in words."""
    root = game.reading.files.root
    for file, _ in (
        project_files(root, lambda folder, cause: None, _IMPORTED_MODELS) if game.dimension == 3 else ()
    ):
        text = read_text(root / file)
        for found in _IMPORT_SETTING.finditer(text):
            if (bits := renumber(int(found[2]))) != int(found[2]):
                yield file, text, f"{found[1]}: {found[2]} becomes {bits}", (*found.span(2), str(bits))


def _track_dimension(game: GodotGame, file: str, track: str) -> int:
    """A track's path starts at its player's parent, so its node is looked for by name."""
    name = posixpath.basename(track.partition(":")[0]).lstrip("%")
    reading = game.reading
    everything = {dimension: reading.objects(dimension) for dimension in (2, 3)}
    here = {dimension: [x for x in objects if x.file == file] for dimension, objects in everything.items()}
    named = {
        dimension: [x for x in objects if name in (x.name, x.path)] for dimension, objects in here.items()
    }
    for candidates in (named, here, everything):
        if len(dimensions := [dimension for dimension, objects in candidates.items() if objects]) == 1:
            return dimensions[0]
    return game.dimension
