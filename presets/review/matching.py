"""Which layer of one preset is which in another."""

from presets.model.preset import Preset
from presets.model.rules import FIRST_QUERY, Slots, bits_of
from presets.model.values import MAX_QUERIES
from presets.objects.game import LayerNames


def match_layers(old: Preset, new: Preset) -> Slots:
    """With the queries. One is known by its name or, failing that, by hitting the same layers."""
    slots = _match_layers(old, new)
    slots |= {query.slot: same.slot for query in old.queries if (same := new.query_named(query.name))}
    unmatched = [query.slot for query in new.queries if query.slot not in slots.values()]
    for query in (query for query in old.queries if query.slot not in slots):
        hits = bits_of(slots[slot] for slot, _ in old.rules.row(query.slot) if slot in slots)
        if alike := [slot for slot in unmatched if new.mask(slot) == hits]:
            slots[query.slot] = alike[0]
            unmatched.remove(alike[0])
    return slots


def _match_layers(old: Preset, new: Preset) -> Slots:
    """A layer is known by its name or, failing that, by its slot."""
    slots = {layer.slot: same.slot for layer in old.layers if (same := new.layer_named(layer.name))}
    slots |= {slot: slot for slot in (old.layer_at.keys() & new.layer_at.keys()) - {*slots, *slots.values()}}
    for slot in [slot for slot in slots if not new.layer_named(old.layer_at[slot].name)]:
        had = old.rules.remapped(slots).mask(slot)
        if had and new.mask(slot) and not had & new.mask(slot):
            del slots[slot]  # another name and wholly other rules: a new layer in a freed slot
    before, after = (preset.rules.remapped(preset.own_slots) for preset in (old, new))
    if old.layer_at.keys() == new.layer_at.keys() and before == after != before.remapped(slots):
        return old.own_slots  # only names changed, some to those that others had
    return slots


def with_the_rest(slots: Slots, old: Preset, new: Preset) -> tuple[Slots, LayerNames]:
    """The old layers that have no match get numbers too, so that both presets' bits can be told by name."""
    rest = {
        slot: slot if slot not in new.layer_at else FIRST_QUERY + MAX_QUERIES + slot
        for slot in old.layer_at.keys() - slots.keys()
    }
    names = {layer.slot: layer.name for layer in new.layers} | {rest[s]: old.layer_at[s].name for s in rest}
    return slots | rest, LayerNames(names)
