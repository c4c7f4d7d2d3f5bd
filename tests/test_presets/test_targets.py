import json

import pytest

from presets.errors import PresetError
from presets.targets import flat_json, write_export
from tests.support import AWKWARD_NAMES, VERSION_1, preset_of


def test_json_is_unsigned_mirrored_and_in_slot_order():
    layers = [{"name": "Top", "slot": 63}, {"name": "Sign", "slot": 31}, {"name": "Low", "slot": 0}]
    export = flat_json.render(preset_of(layers, collisions=[["Top", "Low"], ["Sign", "Sign"]]))
    assert json.loads(export.text) == {
        "layers": [
            {"name": "Low", "slot": 0, "bit": 1, "mask": 9223372036854775808},
            {"name": "Sign", "slot": 31, "bit": 2147483648, "mask": 2147483648},
            {"name": "Top", "slot": 63, "bit": 9223372036854775808, "mask": 1},
        ]
    }


@pytest.mark.parametrize(("slot", "notes"), [(31, 0), (32, 1), (52, 1), (53, 2)])
def test_json_notes_the_layers_that_javascript_gets_wrong(slot, notes):
    export = flat_json.render(preset_of(["Low", {"name": "High", "slot": slot}]))
    assert ['"High"' in note and '"Low"' not in note for note in export.notes] == [True] * notes


def test_json_keeps_names_as_text():
    layers = json.loads(flat_json.render(preset_of(AWKWARD_NAMES)).text)["layers"]
    assert [layer["name"] for layer in layers] == AWKWARD_NAMES


def test_an_export_replaces_an_older_export(tmp_path):
    path = tmp_path / "layers.json"
    for layers in ([], ["colliders", '"collisions": ['], ["A", "B"]):
        export = flat_json.render(preset_of(layers))
        write_export(path, export)
        assert path.read_bytes() == export.text.encode()


@pytest.mark.parametrize(
    "preset",
    [
        pytest.param(VERSION_1.read_bytes(), id="saved"),
        pytest.param(VERSION_1.read_bytes().replace(b'"version": 1', b'"version": 2'), id="newer"),
        pytest.param(VERSION_1.read_bytes().replace(b"radius", b"raduis"), id="with a typo"),
        pytest.param(VERSION_1.read_text("utf-8").replace("]\n}", "],\n}").encode("utf-16"), id="not JSON"),
        pytest.param(b'{"layers": [{"name": "A"}], "Collisions": [["A", "B"]]}', id="bare, with a typo"),
        pytest.param(b'{"layers": [{"name": "A"}]}', id="minimal"),
    ],
)
def test_an_export_never_replaces_a_preset(tmp_path, preset):
    path = tmp_path / "rules.json"
    path.write_bytes(preset)
    with pytest.raises(PresetError, match="this is a preset"):
        write_export(path, flat_json.render(preset_of()))
    assert path.read_bytes() == preset
