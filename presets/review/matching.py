"""Which layer of one preset is which in another."""

from presets.model.preset import Preset
from presets.model.rules import Slots


def match_layers(old: Preset, new: Preset) -> Slots:
    """A layer is known by its name or, failing that, by its slot."""
    slots = {layer.slot: same.slot for layer in old.layers if (same := new.layer_named(layer.name))}
    slots |= {slot: slot for slot in (old.layer_at.keys() & new.layer_at.keys()) - {*slots, *slots.values()}}
    for slot in [slot for slot in slots if not new.layer_named(old.layer_at[slot].name)]:
        had = old.rules.remapped(slots).mask(slot)
        if had and new.mask(slot) and not had & new.mask(slot):
            del slots[slot]  # another name and wholly other rules: a new layer in a freed slot
    if old.layer_at.keys() == new.layer_at.keys() and old.rules == new.rules != old.rules.remapped(slots):
        return old.own_slots  # only names changed, some to those that others had
    return slots
