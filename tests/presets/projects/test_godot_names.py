"""project.godot: reading its layer names, and patching them in place."""

import pytest

from presets.errors import PresetError
from presets.model import edits
from tests.games import godot, names_of, note_with, project_godot, put, read, snapshot, write
from tests.support import preset_of

TRICKY = """\
config_version=5

[application]

config/description="trap
[layer_names]
2d_physics/layer_1=\\"fake\\"
"
run/map={
"a": ["]", Vector2(1, 2)], ; "comment
}

[layer_names]

2d_render/layer_1="NotPhysics"
2d_physics/layer_1="Old"
3d_physics/layer_2="Only3D"
2d_physics/layer_2 = "say \\"hi\\" a;b\\\\ \\u00e9\\q" ; a comment
2d_physics/layer_3=""
2d_physics/layer_20="two
lines"

[layer_names]
2d_physics/layer_1="World\""""


def text_after(root, text, names):
    put(root, {"project.godot": text})
    write(preset_of([{"name": name, "slot": slot} for slot, name in names.items()]), root, "godot2d")
    return snapshot(root)["project.godot"].decode()


def test_names_are_read_as_the_engine_reads_them(tmp_path):
    put(tmp_path, {"project.godot": TRICKY})
    assert names_of(read(tmp_path, "godot2d")) == {0: "World", 1: 'say "hi" a;b\\ éq', 19: "two lines"}
    assert names_of(read(tmp_path, "godot3d")) == {1: "Only3D"}
    assert 'layer 20 (slot 19): "two\\u000alines" is "two lines"' in read(tmp_path, "godot2d").notes[-1]


def test_only_the_value_that_counts_is_replaced_and_other_letters_stay_raw(tmp_path):
    expected = TRICKY.replace('"World"', '"玩家 \\"\\\\"').replace('layer_3=""', 'layer_3="C"')
    assert text_after(tmp_path, TRICKY, {0: '玩家 "\\', 2: "C", 19: "two lines"}) == expected


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("before", [(), ("", "B"), ("A",), ("", "", "C")])
def test_new_names_go_where_the_editor_would_put_them(tmp_path, newline, before):
    old, new = (project_godot(names).replace("\n", newline) for names in (before, "ABC"))
    assert text_after(tmp_path, old, dict(enumerate("ABC"))) == new


def test_keys_are_ordered_by_number_among_other_kinds(tmp_path):
    lines = ['2d_render/layer_12="r"', '3d_physics/layer_9="a"', '3d_physics/layer_10="b"', 'x="y" ; last']
    text = text_after(tmp_path, "\n".join(["[layer_names]", *lines]), {9: "Ten", 19: "Twenty"})
    lines[2:3] = '2d_physics/layer_10="Ten"', lines[2], '2d_physics/layer_20="Twenty"'
    assert text == "\n".join(["[layer_names]", *lines])


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("config_version=5", 'config_version=5\n\n[layer_names]\n\n2d_physics/layer_1="A"'),
        ("a=1 ; b\n# c\n", 'a=1 ; b\n\n[layer_names]\n\n2d_physics/layer_1="A"\n# c\n'),
        ('[layer_names]b="\n"', '[layer_names]2d_physics/layer_1="A"\nb="\n"'),
        ("[a] # b", '[a]\n\n[layer_names]\n\n2d_physics/layer_1="A"\n # b'),
        ("[layer_names]\n", '[layer_names]\n\n2d_physics/layer_1="A"\n'),
    ],
)
def test_the_end_of_the_file_is_kept(tmp_path, old, new):
    assert text_after(tmp_path, old, {0: "A"}) == new


def test_a_hash_line_spoils_the_next_key_as_in_the_engine(tmp_path):
    imported = read(put(tmp_path, {"project.godot": project_godot("AB").replace("2d_", "# note\n2d_", 1)}))
    assert names_of(imported) == {1: "B"}
    assert "line 11" in note_with("# as a comment", imported)


def test_names_in_override_cfg_are_pointed_out(tmp_path):
    assert note_with("override.cfg", read(put(godot(tmp_path), {"override.cfg": project_godot("X")})))


def test_writing_touches_no_scene_and_points_to_the_flag(tmp_path):
    preset, before = read(godot(tmp_path)).preset, snapshot(tmp_path)
    plan = write(edits.rename_layer(edits.set_rule(preset, 2, 2, True), 2, "foe"), tmp_path, "godot2d")
    assert plan.changes == ('Rename "enemy" to "foe", in layer 3 (slot 2)',)
    assert "differs from the scenes in 1 pair" in note_with("--scenes", plan)
    assert snapshot(tmp_path) == before | {
        "project.godot": project_godot(["world", "player", "foe"]).encode()
    }


def test_a_layer_that_import_named_is_not_written_until_it_is_renamed(tmp_path):
    preset = read(godot(tmp_path, names=["world"])).preset
    assert [layer.name for layer in preset.layers] == ["world", "Layer 2", "Layer 3"]
    assert write(preset, tmp_path, "godot2d").changes == ()
    assert write(edits.rename_layer(preset, 1, "hero"), tmp_path, "godot2d").changes == (
        'Add "hero", in layer 2 (slot 1)',
    )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"A"', "A", "line 11: a layer's name goes in straight double quotes"),
        ('"A"', '"A', "a quote that is not closed"),
        ("[physics]", "[physics", "line 13: a bracket that is not closed"),
        ("=60", "=60)", "a bracket that closes nothing"),
        ("=60", "=", "line 15: a key without a value"),
        ("=60", "", "line 15: expected key = value"),
        ("[physics]", ">>>>>>> theirs", "merge conflict"),
    ],
)
def test_a_damaged_file_is_refused_with_the_line(tmp_path, old, new, message):
    with pytest.raises(PresetError, match=message):
        read(put(tmp_path, {"project.godot": project_godot("A").replace(old, new)}))
