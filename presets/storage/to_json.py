"""A preset to text: one layer, rule or collider a line, so that version control shows what changed."""

import json
from collections.abc import Iterable

from presets.model.preset import ColliderSpec, Preset, dimensions, shape_word

FORMAT = "layermatrix"
VERSION = 1

_encode = json.JSONEncoder(ensure_ascii=False).encode


def dumps(preset: Preset) -> str:
    header = {"format": FORMAT, "version": VERSION, "name": preset.name, "description": preset.description}
    layers = ({"slot": layer.slot, "name": layer.name, "color": layer.color} for layer in preset.layers)
    expectations = (
        {"layers": preset.names_of(expected.pair), "collide": expected.collide, "why": expected.why}
        for expected in preset.expectations
    )
    return json_object(
        *(f'"{key}": {_encode(value)}' for key, value in header.items()),
        json_list("layers", layers),
        json_list("collisions", map(preset.names_of, preset.rules.pairs)),
        json_list("expectations", expectations),
        json_list("colliders", (_collider(c, preset) for c in preset.colliders)),
    )


def json_object(*members: str) -> str:
    return "{\n  " + ",\n  ".join(members) + "\n}\n"


def json_list(key: str, items: Iterable[object]) -> str:
    """An empty list keeps its brackets apart, so that its first item is a one-line change too."""
    lines = ",".join(f"\n    {_encode(item)}" for item in items)
    return f'"{key}": [{lines}\n  ]'


def _collider(collider: ColliderSpec, preset: Preset) -> dict[str, object]:
    numbers = {"x": collider.x, "y": collider.y, **dimensions(collider.shape)}
    if collider.moves:
        numbers |= {"vx": collider.vx, "vy": collider.vy}
    return {
        "name": collider.name,
        "layer": preset.layer_at[collider.layer].name,
        "shape": shape_word(collider.shape),
        **{key: int(value) if value == int(value) else value for key, value in numbers.items()},
        **({} if collider.enabled else {"enabled": False}),
    }
