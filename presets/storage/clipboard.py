"""Shapes as text, to copy between presets and windows."""

from collections.abc import Container, Sequence

from presets.errors import PresetError
from presets.model import edits
from presets.model.preset import ColliderSpec, Preset
from presets.model.scene_edits import add_beside, moved

from .from_json import loads
from .to_json import dumps


def as_text(preset: Preset, colliders: Sequence[ColliderSpec]) -> str:
    """A preset of just these shapes and their layers."""
    slots = {slot for collider in colliders for slot in (collider.layer, *collider.ignores)}
    layers = tuple(layer for layer in preset.layers if layer.slot in slots)
    return dumps(Preset(layers=layers, colliders=tuple(colliders)))


def paste(
    preset: Preset,
    text: str,
    offset: float,
    locked: Container[int] = (),
    at: tuple[float, float] | None = None,
) -> Preset:
    """Layers are matched by name, and added if missing. Copies step aside from what they would hide."""
    try:
        source = loads(text.encode(errors="replace"))
    except PresetError:
        source = Preset()
    if not source.colliders:
        raise PresetError("the clipboard holds no shapes")
    slots = {}
    for old in sorted(
        {slot for collider in source.colliders for slot in (collider.layer, *collider.ignores)}
    ):
        layer = source.layer_at[old]
        if same := preset.layer_named(layer.name):
            slot = same.slot
        else:
            preset = edits.add_layer(preset, locked)
            slot = preset.layers[-1].slot
            preset = edits.recolor_layer(edits.rename_layer(preset, slot, layer.name), slot, layer.color)
        slots[old] = slot
    first = source.colliders[0]
    shift = (at[0] - first.x, at[1] - first.y) if at else (0, 0)
    return add_beside(
        preset, [moved(collider, *shift) for collider in source.remapped(slots).colliders], offset
    )
