import json
import random

import pytest

from presets.errors import PresetError
from presets.model import edits
from presets.model.rules import Rules
from presets.projects.cocos import json_patch
from tests.games import COCOS_2, COCOS_3, cocos_2, cocos_3, names_of, note_with, put, read, snapshot, write
from tests.support import preset_of, with_layer


def stored(root, name=COCOS_3):
    return json.loads((root / name).read_bytes())


def test_version_3_has_default_gaps_and_a_signed_top_bit(tmp_path):
    imported = read(cocos_3(tmp_path, {2: "적", 31: "TOP"}, {"2": -(2**31), "31": 4}))
    assert (names_of(imported), set(imported.preset.rules.pairs)) == (
        {0: "DEFAULT", 2: "적", 31: "TOP"},
        {(0, 0), (2, 31)},
    )
    write(edits.set_rule(imported.preset, 2, 2, True), tmp_path, "cocos")
    assert stored(tmp_path)["physics"]["collisionMatrix"] == {"2": -(2**31) + 4, "31": 4}


def test_an_explicit_zero_for_default_is_real_and_both_directions_must_agree(tmp_path):
    imported = read(cocos_3(tmp_path, matrix={"0": 0, "1": 4}))
    assert imported.preset.rules == Rules()
    assert '"ENEMY" and "SHOT"' in note_with("asymmetric", imported)


def test_a_group_with_an_empty_name_keeps_its_rules(tmp_path):
    imported = read(cocos_3(tmp_path, {1: "", 2: "SHOT"}))
    assert (names_of(imported)[1], imported.preset.collides(1, 2)) == ("Layer 1", True)


def test_rows_without_a_group_are_reported_and_kept(tmp_path):
    imported = read(cocos_3(tmp_path, {}, {"0": 3, "1": 3}))
    assert 'slot 1 is on with "DEFAULT"' in note_with("hidden", imported)
    write(edits.set_rule(imported.preset, 0, 0, False), tmp_path, "cocos")
    assert stored(tmp_path)["physics"]["collisionMatrix"] == {"0": 2, "1": 3}


@pytest.mark.parametrize("data", [{}, {"a": 1}, {"physics": {"allowSleep": True}}, {"physics": None}])
def test_absent_keys_are_defaults_and_are_added_as_the_editor_would(tmp_path, data):
    preset = read(put(tmp_path, {COCOS_3: json.dumps(data, indent=2)})).preset
    assert ([layer.name for layer in preset.layers], preset.rules.pairs) == (["DEFAULT"], [(0, 0)])
    write(edits.set_rule(with_layer(preset, "벽"), 0, 1, True), tmp_path, "cocos")
    physics = {"collisionGroups": [{"index": 1, "name": "벽"}], "collisionMatrix": {"0": 3, "1": 1}}
    expected = data | {"physics": (data.get("physics") or {}) | physics}
    assert snapshot(tmp_path)[COCOS_3].decode() == json.dumps(expected, indent=2, ensure_ascii=False)


def test_the_version_3_file_wins_over_stale_copies(tmp_path):
    put(cocos_2(cocos_3(tmp_path)), {"settings/3.0.0/packages/project.json": "{}", "project.json": "{}"})
    for name in (".", "settings", "project.json", COCOS_2, COCOS_3):
        assert names_of(read(tmp_path / name)) == {0: "DEFAULT", 1: "ENEMY", 2: "SHOT"}


def test_version_2_rows_may_be_short_null_or_too_many(tmp_path):
    imported = read(cocos_2(tmp_path, ["default", "hero"], [[None, True], [True], None, [False]]))
    assert (names_of(imported), set(imported.preset.rules.pairs)) == ({0: "default", 1: "hero"}, {(0, 1)})


def test_version_2_gets_a_row_for_every_group_and_both_mirrored_cells(tmp_path):
    preset = read(cocos_2(tmp_path, matrix=[[True, None]])).preset
    write(edits.set_rule(with_layer(preset, "shot"), 0, 3, True), tmp_path, "cocos")
    data = stored(tmp_path, COCOS_2)
    assert data["group-list"] == ["default", "hero", "foe", "shot"]
    assert data["collision-matrix"] == [
        [True, None, False, True],
        [False] * 4,
        [False] * 4,
        [True, *[False] * 3],
    ]
    assert snapshot(tmp_path)[COCOS_2].decode() == json.dumps(data, indent=2)


def test_version_2_has_no_gaps_so_fit_appends(tmp_path):
    preset = preset_of([{"name": "far", "slot": 9}])
    with pytest.raises(PresetError, match=r"(?s)gap.*--fit"):
        write(preset, cocos_2(tmp_path), "cocos")
    write(preset, tmp_path, "cocos", fit=True)
    assert stored(tmp_path, COCOS_2)["group-list"][3:] == ["far"]


def test_a_file_that_was_reformatted_keeps_its_form(tmp_path):
    text = '\ufeff{\r\n\t"step": 1e-7, "n": 9007199254740993, "t": "\\u00e9",\r\n\t'
    text += '"physics" : {"collisionMatrix": { "0" : 1.0, "2": 0 } }\r\n}'
    preset = read(put(tmp_path, {COCOS_3: text})).preset
    write(edits.set_rule(preset, 0, 0, False), tmp_path, "cocos")
    assert snapshot(tmp_path)[COCOS_3].decode() == text.replace("1.0", "0")


def test_patching_json_gives_what_dumping_would():
    chance = random.Random(5)

    def value(depth):
        items = [value(depth - 1) for _ in range(chance.randrange(4))] if depth else []
        return chance.choice(
            [chance.randrange(2, 9), 'é ",]', None, items, {f"k{n}": v for n, v in enumerate(items)}]
        )

    def grown(old):
        if isinstance(old, list):
            return [*map(grown, old), *[value(2)] * chance.randrange(2)]
        if isinstance(old, dict):
            return ({"a": value(2)} if chance.random() < 0.3 else {}) | {
                key: grown(v) for key, v in old.items()
            }
        return value(2) if chance.random() < 0.3 else old

    for _ in range(300):
        old, step = {"top": value(3), "end": 1}, chance.choice([2, 4, "\t"])
        new = grown(old)
        texts = [
            json.dumps(data, indent=step, ensure_ascii=False).replace("\n", "\r\n") for data in (old, new)
        ]
        assert json_patch.patched(texts[0], new) == texts[1]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        (COCOS_3, '{"physics": {"collisionGroups": [{"index": 32, "name": "A"}]}}', r"\[0\].index: expected"),
        (COCOS_3, '{"physics": {"collisionGroups": [{"index": 1}]}}', 'needs an "index" and a "name"'),
        (
            COCOS_3,
            '{"physics": {"collisionMatrix": {"1": 4294967296}}}',
            "collisionMatrix.1: expected a 32-bit",
        ),
        (COCOS_3, '{\n<<<<<<< HEAD\n"a": 1}', "line 2: a merge conflict marker"),
        (COCOS_3, '{"a": 1,}', "no comma after the last item"),
        (COCOS_2, json.dumps({"group-list": list(map(str, range(33)))}), "33 groups"),
        (COCOS_2, '{"collision-matrix": [[1]]}', r"collision-matrix\[0\]\[0\]: expected true or false"),
    ],
)
def test_a_damaged_file_is_refused_with_the_place(tmp_path, name, text, message):
    with pytest.raises(PresetError, match=message):
        read(put(tmp_path, {name: text}))
