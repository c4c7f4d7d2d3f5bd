"""Edits to layers and rules: each takes a preset and returns the next one, or raises `PresetError`."""

from collections.abc import Container, Iterable
from dataclasses import replace
from typing import NamedTuple

from engine import SLOT_COUNT
from presets.errors import PresetError

from .names import NameSupply, by_key, clean_prose, clean_title, free_name, unused_names
from .preset import ColliderSpec, Expectation, Layer, Preset
from .rules import SlotPair
from .values import LAYER_COLORS, clean_color, default_color


def blank() -> Preset:
    return Preset(layers=(Layer(0, "Default", default_color(0)),))


def describe(preset: Preset, name: str, description: str) -> Preset:
    return replace(preset, name=clean_title(name), description=clean_prose(description))


def set_rule(preset: Preset, a: int, b: int, collide: bool) -> Preset:
    return set_rules(preset, [(a, b)], collide)


def set_rules(preset: Preset, pairs: Iterable[tuple[int, int]], collide: bool) -> Preset:
    return replace(preset, rules=preset.rules.turned(pairs, collide))


def pin(preset: Preset, pair: SlotPair, collide: bool, why: str) -> Preset:
    expectations = *unpin(preset, pair).expectations, Expectation(pair, collide, clean_prose(why))
    return replace(preset, expectations=tuple(sorted(expectations, key=lambda expected: expected.pair)))


def unpin(preset: Preset, pair: SlotPair) -> Preset:
    return replace(preset, expectations=tuple(e for e in preset.expectations if e.pair != pair))


def add_layer(preset: Preset, locked: Container[int] = ()) -> Preset:
    """The new layer comes last, in the lowest free slot, and collides with nothing."""
    slot = next(
        (slot for slot in range(SLOT_COUNT) if slot not in preset.layer_at and slot not in locked), None
    )
    if slot is None:
        if locked:
            raise PresetError("the project's engine has no slot left for another layer; delete one first")
        raise PresetError(f"all {SLOT_COUNT} layer slots are in use")
    used_colors = {layer.color for layer in preset.layers}
    color = next((color for color in LAYER_COLORS if color not in used_colors), default_color(slot))
    name = next(unused_names("Layer", by_key(layer.name for layer in preset.layers)))
    return replace(preset, layers=(*preset.layers, Layer(slot, name, color)))


def duplicate_layer(preset: Preset, slot: int, locked: Container[int] = ()) -> Preset:
    """The copy is shown after the original, and has the same mask."""
    original, grown = preset.layer_at[slot], add_layer(preset, locked)
    copy = grown.layers[-1].slot
    grown = replace(grown, rules=grown.rules.with_twin(slot, copy))
    grown = rename_layer(grown, copy, NameSupply(layer.name for layer in preset.layers).like(original.name))
    return reorder_layer(grown, copy, preset.layers.index(original) + 1)


def reorder_layer(preset: Preset, slot: int, position: int) -> Preset:
    """Only the order shown changes."""
    others = [layer for layer in preset.layers if layer.slot != slot]
    others.insert(max(position, 0), preset.layer_at[slot])
    return replace(preset, layers=tuple(others))


def move_layer(preset: Preset, old: int, new: int) -> Preset:
    """The one edit that renumbers. A layer that is in the way takes the old slot."""
    return preset.remapped(preset.own_slots | {old: new, new: old})


def rename_layer(preset: Preset, slot: int, name: str) -> Preset:
    others = (layer.name for layer in preset.layers if layer.slot != slot)
    return _with_layer(preset, replace(preset.layer_at[slot], name=free_name(name, others, "layer")))


def recolor_layer(preset: Preset, slot: int, color: str) -> Preset:
    return _with_layer(preset, replace(preset.layer_at[slot], color=clean_color(color)))


class Dependants(NamedTuple):
    """What goes with a layer when it is deleted."""

    rules: list[SlotPair]
    expectations: tuple[Expectation, ...]
    colliders: tuple[ColliderSpec, ...]


def dependants(preset: Preset, slot: int) -> Dependants:
    return Dependants(
        preset.rules.pairs_with(slot),
        tuple(expectation for expectation in preset.expectations if slot in expectation.pair),
        tuple(collider for collider in preset.colliders if collider.layer == slot),
    )


def delete_layer(preset: Preset, slot: int) -> Preset:
    return preset.remapped({other: other for other in preset.layer_at if other != slot})


def _with_layer(preset: Preset, changed: Layer) -> Preset:
    layers = tuple(changed if layer.slot == changed.slot else layer for layer in preset.layers)
    return replace(preset, layers=layers)
