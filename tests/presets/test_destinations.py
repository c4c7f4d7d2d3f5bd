import pytest

from presets.destinations import MISSING, staleness, write_export
from presets.errors import PresetError
from presets.targets import TARGETS
from tests.support import VERSION_1, preset_of

TEXT = "// 벽\nconst A = 1;\n\nconst B = 2;\n"


@pytest.mark.parametrize("key", TARGETS)
def test_an_export_replaces_an_older_export_whatever_its_names(tmp_path, key):
    path = tmp_path / "layers"
    for layers in (["colliders", '"collisions": [', 'colliders": [', '"format": "layermatrix"'], ["A", "B"]):
        text = TARGETS[key].export(preset_of(layers, name=layers[-1], description=layers[1])).text
        write_export(path, text)
        assert path.read_bytes() == text.encode()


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
        write_export(path, "{}")
    assert path.read_bytes() == preset


@pytest.mark.parametrize(
    "data",
    [
        pytest.param(TEXT.encode(), id="as written"),
        pytest.param(TEXT.replace("\n", "\r\n").encode(), id="checked out on Windows"),
        pytest.param(TEXT.encode("utf-8-sig"), id="byte-order mark"),
        pytest.param(TEXT.rstrip().encode(), id="no last newline"),
        pytest.param((TEXT.replace("\n", " \n") + "\n").encode(), id="trailing space"),
    ],
)
def test_what_git_and_editors_do_to_a_file_does_not_make_it_stale(tmp_path, data):
    (tmp_path / "a").write_bytes(data)
    assert staleness(tmp_path / "a", TEXT) is None


def test_a_stale_file_has_a_cause(tmp_path):
    path = tmp_path / "a"
    assert staleness(path, TEXT) is MISSING
    path.write_bytes(TEXT.encode("utf-16"))
    assert staleness(path, TEXT).cause == "is not saved as UTF-8"
    path.write_bytes(TEXT.replace("2", "3").encode())
    assert staleness(path, TEXT).diff[2:] == ("@@ -4 +4 @@", "-const B = 3;", "+const B = 2;")
