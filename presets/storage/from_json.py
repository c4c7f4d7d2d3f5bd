"""Bytes to a preset. The format is described in docs/preset-format.md."""

import json
import re
from dataclasses import replace
from pathlib import Path

from engine import SLOT_COUNT, Circle, Rect, Shape
from presets.errors import PresetError
from presets.model.names import clean_name, clean_prose, clean_title, name_key, unknown, unused_names
from presets.model.preset import ColliderSpec, Expectation, Layer, Preset, shape_word
from presets.model.rules import Rules, SlotPair, slot_pair
from presets.model.values import (
    MAX_COLLIDERS,
    checked_number,
    checked_size,
    checked_slot,
    clean_color,
    default_color,
    format_number,
)
from presets.wording import quoted

from . import files
from .json_node import Node, parse
from .to_json import FORMAT, VERSION

_TOP_KEYS = ("format", "version", "name", "description", "layers", "collisions", "expectations", "colliders")
_COLLIDER_KEYS = ("name", "layer", "shape", "x", "y", "width", "height", "radius", "vx", "vy", "enabled")
_DIMENSIONS = {"rect": ("width", "height"), "circle": ("radius",)}
_PRESET_MARKS = r'(?i)"format"\s*:\s*"layermatrix"|"(collisions|colliders)"\s*:\s*\['

LayersByKey = dict[str, Layer]


def loads(data: bytes) -> Preset:
    root = parse(data)
    _check_header(root)
    top = root.members(_TOP_KEYS, required=["layers"])
    layers = _layers(top["layers"])
    nothing = Node([])
    return Preset(
        name=top["name"].text(clean_title) if "name" in top else "",
        description=top["description"].text(clean_prose) if "description" in top else "",
        layers=tuple(layers.values()),
        rules=Rules.of(_pair(node, layers) for node in top.get("collisions", nothing).items()),
        expectations=_expectations(top.get("expectations", nothing), layers),
        colliders=_colliders(top.get("colliders", nothing), layers),
    )


def holds_a_preset(path: Path) -> bool:
    """True also of one that cannot be opened, such as a newer version or one with a typo."""
    try:
        data = files.read(path) if path.is_file() else b""
    except (PresetError, OSError):
        return False
    try:
        return bool(loads(data).layers)
    except PresetError:
        return bool(re.search(_PRESET_MARKS, data.decode(json.detect_encoding(data), "replace")))


def _check_header(root: Node) -> None:
    """This comes first: in a newer or foreign file, unknown keys are not the real problem."""
    if (node := root.peek("format")) and node.text(name_key) != FORMAT:
        node.fail(f'expected "{FORMAT}", got {node.text(quoted)}')
    if node := root.peek("version"):
        version = node.number(float)
        if version > VERSION:
            node.fail(
                f"the file is version {format_number(version)} and this layermatrix reads up to "
                f"version {VERSION}; install a newer layermatrix"
            )
        if version != VERSION:
            node.fail(f"expected {VERSION}, got {format_number(version)}")


def _unique_name(node: Node, places: dict[str, str]) -> str:
    name = node.text(clean_name)
    first = places.setdefault(name_key(name), node.place)
    if first != node.place:
        node.fail(f"{quoted(name)} repeats {first}; names must differ by more than letter case")
    return name


def _layers(node: Node) -> LayersByKey:
    items = node.items()
    if len(items) > SLOT_COUNT:
        node.fail(f"a preset has at most {SLOT_COUNT} layers; this one has {len(items)}")
    if items and items[0].peek("bit") and items[0].peek("mask"):
        node.fail("these have bits and masks, so this is an export for a game; open the preset it came from")
    entries = [item.members(("slot", "name", "color"), required=["name"]) for item in items]

    slot_places: dict[int, str] = {}
    for given in (entry["slot"] for entry in entries if "slot" in entry):
        slot = given.number(checked_slot)
        if slot_places.setdefault(slot, given.place) != given.place:
            given.fail(f"slot {slot} is already taken by {slot_places[slot]}")
    free_slots = (slot for slot in range(SLOT_COUNT) if slot not in slot_places)

    layers: LayersByKey = {}
    name_places: dict[str, str] = {}
    for entry in entries:
        name = _unique_name(entry["name"], name_places)
        slot = entry["slot"].number(checked_slot) if "slot" in entry else next(free_slots)
        color = entry["color"].text(clean_color) if "color" in entry else default_color(slot)
        layers[name_key(name)] = Layer(slot, name, color)
    return layers


def _slot(node: Node, layers: LayersByKey) -> int:
    layer = layers.get(node.text(name_key))
    if layer is None:
        node.fail(unknown("layer", node.text(str), (known.name for known in layers.values())))
    return layer.slot


def _pair(node: Node, layers: LayersByKey) -> SlotPair:
    names = node.items()
    if len(names) != 2:
        node.fail(f"expected two layer names, got {len(names)}")
    return slot_pair(_slot(names[0], layers), _slot(names[1], layers))


def _expectations(node: Node, layers: LayersByKey) -> tuple[Expectation, ...]:
    by_pair: dict[SlotPair, tuple[Expectation, str]] = {}
    for item in node.items():
        entry = item.members(("layers", "collide", "why"), required=["layers", "collide"])
        why = entry["why"].text(clean_prose) if "why" in entry else ""
        expectation = Expectation(_pair(entry["layers"], layers), entry["collide"].flag(), why)
        first, place = by_pair.setdefault(expectation.pair, (expectation, item.place))
        if first != expectation:
            item.fail(f"this pair already has a different expectation, at {place}")
    return tuple(by_pair[pair][0] for pair in sorted(by_pair))


def _colliders(node: Node, layers: LayersByKey) -> tuple[ColliderSpec, ...]:
    items = node.items()
    if len(items) > MAX_COLLIDERS:
        node.fail(f"a preset has at most {MAX_COLLIDERS:,} colliders; this one has {len(items):,}")
    name_places: dict[str, str] = {}
    colliders = [_collider(item, layers, name_places) for item in items]
    spare_names = {word: unused_names(word, name_places) for word in _DIMENSIONS}
    return tuple(
        collider if collider.name else replace(collider, name=next(spare_names[shape_word(collider.shape)]))
        for collider in colliders
    )


def _collider(node: Node, layers: LayersByKey, name_places: dict[str, str]) -> ColliderSpec:
    entry = node.members(_COLLIDER_KEYS, required=["layer"])
    x, y, vx, vy = (
        entry[key].number(checked_number) if key in entry else 0.0 for key in ("x", "y", "vx", "vy")
    )
    name = _unique_name(entry["name"], name_places) if "name" in entry else ""
    enabled = entry["enabled"].flag() if "enabled" in entry else True
    return ColliderSpec(name, _slot(entry["layer"], layers), _shape(node, entry), x, y, vx, vy, enabled)


def _shape(node: Node, entry: dict[str, Node]) -> Shape:
    word = "circle" if "radius" in entry else "rect"
    if "shape" in entry:
        word = entry["shape"].text(name_key)
        if word not in _DIMENSIONS:
            entry["shape"].fail(unknown("shape", entry["shape"].text(str), _DIMENSIONS))
    wanted = _DIMENSIONS[word]
    needs = f"a {word} has {' and '.join(map(quoted, wanted))}"
    for key in ("width", "height", "radius"):
        if key in entry and key not in wanted:
            entry[key].fail(f"{needs}, not {quoted(key)}")
    for key in wanted:
        if key not in entry:
            node.fail(f"the key {quoted(key)} is missing; {needs}")
    sizes = [entry[key].number(checked_size) for key in wanted]
    return Rect(*sizes) if word == "rect" else Circle(*sizes)
