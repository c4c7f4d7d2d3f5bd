"""The flat file that a game loads at run time."""

from presets.names import listed, quoted
from presets.preset import Preset
from presets.writer import json_list, json_object

from .target import Export, Target

_EXACT_BITS_IN_A_DOUBLE = 53
_BITS_IN_JS_OPERATORS = 32


def render(preset: Preset) -> Export:
    layers = sorted(preset.layers, key=lambda layer: layer.slot)
    rows = (
        {"name": layer.name, "slot": layer.slot, "bit": layer.bit, "mask": preset.mask(layer.slot)}
        for layer in layers
    )
    notes = []
    for first_slot, trap in (
        (_BITS_IN_JS_OPERATORS, "JavaScript's & and | keep only 32 bits, so use BigInt for"),
        (_EXACT_BITS_IN_A_DOUBLE, "JSON.parse rounds numbers past 53 bits, so it may change masks that hold"),
    ):
        if names := [quoted(layer.name) for layer in layers if layer.slot >= first_slot]:
            notes.append(f"{trap} slots {first_slot} and up: {listed(names)}.")
    return Export(json_object(json_list("layers", rows)), tuple(notes))


TARGET = Target(
    key="json",
    title="JSON",
    summary="Each layer's slot, bit and mask, for any game to load at run time.",
    file_name="collision_layers.json",
    render=render,
)
