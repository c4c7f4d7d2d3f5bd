"""Check, diff and merge, on direction, solid cells, queries and groups."""

import json
import random
from dataclasses import replace

import pytest

from presets.model import edits, scene_edits
from presets.model.preset import Preset
from presets.model.rules import BOTH_WAYS, FIRST_QUERY, OFF, Rule
from presets.review.diff import diff
from presets.review.merge_presets import merge_presets
from presets.storage.from_json import loads
from presets.storage.to_json import dumps
from tests.games import godot, put, read, unity
from tests.support import PLATFORMER, RICH, ball, preset_of, random_edit

WORLD, PLAYER, SHOT, PICKUP, SHIELD, GROUND = 0, 1, 2, 5, 7, FIRST_QUERY
FORWARD, BACKWARD, SOLID = Rule(True, False), Rule(False, True), Rule(True, True, True)


def with_rule(rule, pair=(PLAYER, SHOT), preset=RICH):
    return edits.with_rule(preset, [pair], rule)


@pytest.fixture
def command(layermatrix, tmp_path):
    """A preset among the words is saved, and stands for its file."""

    def run(*words):
        files = {f"{n}.json": dumps(word) for n, word in enumerate(words) if isinstance(word, Preset)}
        put(tmp_path, files)
        return layermatrix(
            *(f"{n}.json" if isinstance(word, Preset) else word for n, word in enumerate(words))
        )

    return run


@pytest.mark.parametrize(
    ("pair", "rule", "words"),
    [
        (
            (WORLD, PLAYER),
            BOTH_WAYS,
            "should be on both ways, and solid, but is on both ways, and not solid. Floors",
        ),
        (
            (PICKUP, PLAYER),
            BOTH_WAYS,
            'should be on only for "Pickup" detecting "Player", but is on both ways.',
        ),
        ((PICKUP, PLAYER), BACKWARD, 'but is on only for "Player" detecting "Pickup".'),
        ((GROUND, WORLD), OFF, 'The query "Ground check" should hit "World", but does not.'),
        ((GROUND, PLAYER), FORWARD, 'should not hit "Player", but does. It starts inside'),
    ],
)
def test_check_fails_on_each_new_kind_of_pin(command, pair, rule, words):
    status, out, _ = command("check", with_rule(rule, pair))
    assert (status, words in out, out.endswith("1 problem.\n")) == (1, True, True)


def test_a_version_1_expectation_holds_if_either_side_detects():
    assert with_rule(BACKWARD, (0, 1), PLATFORMER).broken_expectations == []


def test_notes_know_what_tells_layers_apart(command):
    preset = preset_of(
        "ABCD",
        collisions=[["A", "C"], {"layers": ["B", "C"], "solid": True}],
        queries=[{"name": "Q", "hits": ["D"]}],
        colliders=[ball("a", "A", group="plyer")],
    )
    assert command("check", preset)[2] == 'note: Only "a" is in the group "plyer".\n'


def test_check_against_a_preset_sees_direction_solidity_and_queries(command):
    drifted = edits.delete_layer(with_rule(OFF, (GROUND, 9), with_rule(SOLID)), GROUND + 1)
    assert command("check", drifted, "--against", RICH)[1].splitlines() == [
        'The query "Ground check" hits "Marker" only in the preset.',
        'The query "조준" is in the preset, but not in the source.',
        'The rule for "Player" and "Shot" is solid in the source, but on in the preset.',
        "3 problems.",
    ]


@pytest.mark.parametrize(("flag", "is_on"), [((), True), (("--directed", "off"), False)])
def test_a_project_without_direction_gets_the_pair_on_or_off_and_then_agrees(command, tmp_path, flag, is_on):
    preset = with_rule(
        FORWARD, (8, 9), read(unity(tmp_path / "game", off=[(8, 8), *[(8, 9)] * is_on])).preset
    )
    status, _, err = command("export", preset, "--to", "unity", "-o", "game", *flag)
    assert (status, '"Player" detects "Enemy"' in err, read(tmp_path / "game").preset.collides(8, 9)) == (
        0,
        True,
        is_on,
    )
    assert command("check", "game", "--against", preset, *flag)[0] == 0
    assert command("check", "game", "--against", preset, "--directed", "off" if is_on else "on")[0] == 1


@pytest.mark.parametrize(("version", "rule", "status"), [(4, FORWARD, 0), (4, BACKWARD, 1), (3, BACKWARD, 0)])
def test_a_godot_4_node_that_scans_against_the_arrow_fails(command, tmp_path, version, rule, status):
    preset = with_rule(rule, (1, 2), read(godot(tmp_path / "game", version=version)).preset)
    result = command("check", "game", "--against", preset)
    assert (result[0], 'is on "player" and scans "enemy"' in result[1]) == (status, bool(status))


def test_a_diff_names_each_new_kind_of_change(command):
    new = edits.rename_layer(with_rule(FORWARD._replace(solid=True)), GROUND + 1, "Aim")
    new = edits.with_rule(with_rule(OFF, (GROUND, 9), new), [(GROUND, SHIELD)], FORWARD)
    new = scene_edits.replace_colliders(new, [replace(new.colliders[1], group="player 2")])
    assert command("diff", RICH, new)[:2] == (
        1,
        'Direction and solidity:\n  "Player" and "Shot": on only for "Player" detecting "Shot", and solid; '
        'was on both ways\nQueries:\n  "Ground check" now hits "Shield" and no longer hits "Marker"\n'
        '  "Aim" was named "조준"\nScene:\n  1 shape changed: "two"\n',
    )
    record = json.loads(command("diff", RICH, new, "--json")[1])
    assert record["rules"][0]["to"] == {"detectors": ["Player"], "solid": True}
    assert record["queries"][1] == {"from": "조준", "to": "Aim", "now_hits": [], "no_longer_hits": []}


def test_moving_a_layer_changes_no_direction_pin_or_query(command):
    assert (
        command("diff", RICH, edits.move_layer(RICH, PLAYER, 20))[1]
        == 'Layers:\n  Moved "Player" from slot 1 to 20\n'
    )


@pytest.mark.parametrize(
    ("base", "ours", "theirs", "merged"),
    [
        (BOTH_WAYS, FORWARD, SOLID, Rule(True, False, True)),
        (BOTH_WAYS, FORWARD, Rule(True, False, True), Rule(True, False, True)),
        (SOLID, BOTH_WAYS, Rule(False, True, True), BACKWARD),
        (OFF, FORWARD, FORWARD, FORWARD),
        (BOTH_WAYS, FORWARD, BACKWARD, None),
        (BOTH_WAYS, OFF, SOLID, None),
        (BOTH_WAYS, OFF, FORWARD, None),
        (OFF, BOTH_WAYS, FORWARD, None),
        (OFF, BOTH_WAYS, SOLID, None),
    ],
)
def test_one_cell_changed_on_both_sides(base, ours, theirs, merged):
    for first, second in ((ours, theirs), (theirs, ours)):
        moved = edits.move_layer(with_rule(second), PLAYER, 20)  # so that the pair's order turns over
        result = merge_presets(with_rule(base), with_rule(first), moved)
        assert (result.preset.rules.between(20, SHOT), len(result.conflicts)) == (
            merged or first,
            merged is None,
        )


def test_queries_merge_cell_by_cell_through_a_rename_a_deletion_and_additions():
    ours = edits.add_query(edits.delete_layer(edits.rename_layer(RICH, GROUND, "Feet"), GROUND + 1))
    theirs = with_rule(FORWARD, (GROUND, SHIELD), edits.duplicate_layer(RICH, GROUND + 1))
    merged = merge_presets(RICH, ours, theirs)
    assert (
        {q.name: merged.preset.mask(q.slot) for q in merged.preset.queries}.get("Feet"),
        merged.conflicts,
    ) == (641, [])
    deleted = merge_presets(RICH, edits.delete_layer(RICH, GROUND), theirs)
    assert deleted.conflicts == ['"Ground check" was deleted on our side, and given rules on their side.']


@pytest.mark.parametrize("seed", range(60))
def test_random_merges_give_a_valid_preset_and_lose_no_lone_edit(seed):
    rng = random.Random(seed)
    ours, theirs = (random_edit(random_edit(RICH, rng), rng) for _ in range(2))
    merged = merge_presets(RICH, ours, theirs).preset
    assert loads(dumps(merged).encode()) == merged
    assert merge_presets(RICH, RICH, theirs).preset == theirs
    assert merge_presets(RICH, ours, RICH).preset == ours
    assert bool(diff(RICH, ours)) == (ours != RICH)
