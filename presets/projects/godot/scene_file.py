"""One scene or resource file, as written: nothing is resolved yet."""

import posixpath
import re
from dataclasses import dataclass, field
from typing import NamedTuple

from presets.errors import PresetError
from presets.projects.settings import ALL_BITS

from .syntax import attributes, statements

ROOT = "."
_TILE_KEY = re.compile(r"(physics_layer_\d+)/(collision_layer|collision_mask)")
_NODE_KEYS = ("collision_layer", "collision_mask", "use_collision")


class Link(NamedTuple):
    """To another file. In Godot 4 a known uid wins, because the path may be stale."""

    path: str
    uid: str = ""
    type: str = "PackedScene"


@dataclass
class Header:
    """A node, or a tile set's physics layer. Without a type or a link it overrides an instance's child."""

    name: str
    line: int
    type: str = ""
    link: Link | None = None
    values: dict[str, int] = field(default_factory=dict)


@dataclass
class SceneFile:
    uid: str = ""
    headers: dict[str, Header] = field(default_factory=dict)  # by the path from the root
    links: dict[str, Link] = field(default_factory=dict)  # by id
    oddities: list[str] = field(default_factory=list)


def parse(text: str, file: str) -> SceneFile:
    scene = SceneFile()
    node: Header | None = None
    tile_set, resource_type, line, counted_to = "", None, 1, 0
    for key, value, start, _, _ in statements(text):
        tile_key = _TILE_KEY.fullmatch(key) if key and tile_set else None
        if key is not None and not tile_key and not (node and key in _NODE_KEYS):
            continue
        line, counted_to = line + text.count("\n", counted_to, start), start
        if tile_key:
            path = f"{tile_set}:{tile_key[1]}"
            header = scene.headers.setdefault(path, Header(path, line, "TileSet"))
            header.values[tile_key[2]] = _number(value, line, scene)
        elif key and node:
            node.values[key] = value == "true" if key == "use_collision" else _number(value, line, scene)
        else:
            kind, given = "".join(value.split(maxsplit=1)[:1]), attributes(value)
            node, tile_set = None, ""
            if kind in ("gd_scene", "gd_resource"):
                scene.uid, resource_type = given.get("uid", ""), given.get("type", "")
            elif kind == "ext_resource":
                path = _from_root(given.get("path", ""), file)
                scene.links[given.get("id", "")] = Link(path, given.get("uid", ""), given.get("type", ""))
            elif kind == "node":
                node = Header(
                    given.get("name", ""), line, given.get("type", ""), _link(given, scene.links, file)
                )
                scene.headers[_node_path(given)] = node
            elif (resource_type if kind == "resource" else given.get("type")) == "TileSet":
                tile_set = given.get("id", "resource")
    if resource_type is None:
        raise PresetError("it has no [gd_scene] or [gd_resource] header")
    return scene


def _node_path(given: dict[str, str]) -> str:
    if "parent" not in given:
        return ROOT
    return f"{given['parent']}/{given.get('name', '')}".removeprefix("./")


def _link(given: dict[str, str], links: dict[str, Link], file: str) -> Link | None:
    if "instance_placeholder" in given:
        return Link(_from_root(given["instance_placeholder"], file))
    if "instance" not in given:
        return None
    return links.get(given["instance"].partition("(")[2].strip(' ")'), Link(given["instance"]))


def _from_root(path: str, file: str) -> str:
    if path.startswith("res://"):
        return posixpath.normpath(path.removeprefix("res://").lstrip("/"))
    return posixpath.normpath(posixpath.join(posixpath.dirname(file), path))


def _number(value: str, line: int, scene: SceneFile) -> int:
    if found := re.fullmatch(r"(-?[0-9]{1,19})(\.0*)?", value):
        return int(found[1]) & ALL_BITS
    if value != "null":  # which the editor writes for a script's export that it has lost
        cause = (
            "Godot reads a hex number as 0"
            if value.startswith("0x")
            else "this is no number, and is read as 0"
        )
        scene.oddities.append(f"line {line}: {cause}; write it in decimal")
    return 0
