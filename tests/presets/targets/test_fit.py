import itertools
import random
import re

import pytest

from presets.errors import PresetError
from presets.targets import TARGETS
from presets.targets.fit import fitted_slots
from presets.targets.table import Table
from tests.support import preset_of, random_rules, sparse_and_wide, with_twins

LOVE = TARGETS["love"]


def on_slots(slots, **keys):
    return preset_of([{"name": f"L{slot}", "slot": slot} for slot in slots], **keys)


def all_different(count):
    """Each layer meets only itself."""
    return on_slots(range(count), collisions=[[f"L{slot}"] * 2 for slot in range(count)])


def refusal(target, preset, fit=False):
    with pytest.raises(PresetError) as raised:
        target.export(preset, fit)
    return str(raised.value)


@pytest.mark.parametrize(
    "target", [target for target in TARGETS.values() if target.bits < 64], ids=lambda t: t.key
)
def test_the_first_slot_past_the_width_is_refused_by_name(target):
    message = refusal(target, on_slots([target.bits - 1, target.bits]))
    assert f'do not fit: "L{target.bits}" (slot {target.bits}).' in message
    assert "Use --fit to move them into free slots" in message


def test_a_refusal_names_every_layer_that_does_not_fit():
    message = refusal(LOVE, on_slots(range(64)))
    assert [f'"L{slot}"' in message for slot in range(64)] == [False] * 16 + [True] * 48
    assert "Use --fit to let layers with identical rules share a bit" in message


@pytest.mark.parametrize("fit", [False, True])
def test_17_different_rows_do_not_fit_16_bits(fit):
    message = refusal(LOVE, all_different(17), fit)
    assert 'do not fit: "L16" (slot 16).' in message
    assert "Even with --fit the preset needs 17 bits" in message


def test_a_hopeless_fit_points_to_the_closest_layers():
    rules = [[f"L{slot}"] * 2 for slot in range(17)] + [["L3", "L9"], ["L9", "L12"]]
    message = refusal(LOVE, on_slots(range(17), collisions=rules))
    assert 'the closest are "L3" and "L9", which differ on "L12"' in message


def test_a_preset_that_fits_is_left_alone():
    preset = on_slots([3, 9, 15])
    assert LOVE.export(preset, fit=True) == LOVE.export(preset)


def test_only_the_layers_past_the_width_move():
    assert fitted_slots(on_slots([0, 2, 20, 40]), 16) == {0: 0, 2: 2, 20: 1, 40: 3}


def test_slot_0_is_used_last_and_with_a_note():
    assert fitted_slots(on_slots([1, 2, 20]), 16) == {1: 1, 2: 2, 20: 3}
    assert "Slot 0" not in "".join(LOVE.export(on_slots([1, 2, 20]), fit=True).notes)
    assert 'given no layer counts as "L16"' in "".join(LOVE.export(on_slots(range(1, 17)), fit=True).notes)


def test_sharing_is_reported_with_its_cost():
    rules = [[f"L{slot}"] * 2 for slot in range(17) if slot not in (4, 7)]
    export = LOVE.export(on_slots(range(17), collisions=rules), fit=True)
    assert export.moves == {7: 4, 16: 7}
    assert export.notes[1].splitlines()[1:] == ["  old  new  layer", '    7    4  "L7"', '   16    7  "L16"']
    assert export.notes[0].endswith('queries cannot tell them apart:\n  slot 4: "L4", "L7"')
    assert "SLOT_L7 = 4  -- slot 7 in the preset, shares a bit with SLOT_L4" in export.text


def test_layers_that_differ_only_towards_each_other_do_not_share():
    assert fitted_slots(preset_of("AB", collisions=[["A", "B"]]), 1) == {0: 0, 1: 1}


def test_fitting_keeps_every_rule_and_shares_no_more_than_it_must():
    for seed in range(60):
        chance = random.Random(seed)
        count = chance.randint(1, 40)
        preset = with_twins(on_slots(chance.sample(range(64), count)), chance.randint(1, 16), seed)
        slots = fitted_slots(preset, 16)
        rules = {frozenset((slots[a], slots[b])) for a, b in preset.rules.pairs}
        assert all(
            (frozenset((slots[a], slots[b])) in rules) == preset.collides(a, b) for a in slots for b in slots
        )
        assert (max(slots.values()) < 16, len(set(slots.values()))) == (True, min(count, 16))


def test_slots_that_would_change_a_rule_are_refused():
    with pytest.raises(PresetError, match='would change the rule for "A" and "B"'):
        Table.of(preset_of("AB", collisions=[["A", "A"]]), {0: 0, 1: 0})


@pytest.mark.parametrize("seed", range(10))
def test_rapier_packs_different_rules_into_shared_bits_and_changes_no_pair(seed):
    preset, rapier = sparse_and_wide(seed), TARGETS["rapier-js"]
    assert "Even with --fit" in refusal(LOVE, preset, fit=True)
    assert refusal(rapier, preset).endswith("Use --fit to let layers share bits.")
    export = rapier.export(preset, fit=True)
    groups = [int(digits, 16) for digits in re.findall(r"GROUPS_L\d+ = 0x(\w+)", export.text)]
    for (a, first), (b, second) in itertools.product(enumerate(groups), repeat=2):
        assert bool(first >> 16 & second and second >> 16 & first) == preset.collides(a, b)
    assert (len(groups), "SLOT_L24 = 24;" in export.text, "RAY_BIT = 0x0;" in export.text) == (
        25,
        True,
        False,
    )
    assert rapier.as_exported(preset).fits


def test_what_even_packing_cannot_fit_is_refused():
    preset = random_rules(on_slots(range(60)))
    assert "Even with --fit" in refusal(TARGETS["rapier-js"], preset, fit=True)
