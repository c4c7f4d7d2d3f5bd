"""The matrix that scenes imply, the evidence for it, and the findings."""

import os

import pytest

from presets.model.rules import Rules
from tests.games import godot, large_godot, names_of, node, note_with, put, read, root_node, scene
from tests.support import posix_only

BASE = scene(root_node("Base", "RigidBody2D", layer=2, mask=5), node("Hit", "Area2D", layer=4, mask=0))


def nodes_in(root, scenes):
    nodes = read(godot(root, scenes), "godot2d").evidence.nodes
    return {(node.file, node.path): (node.layer, node.mask) for node in nodes}


def one_scene(root, *nodes, key="godot2d", **options):
    return read(godot(root, {"a.tscn": scene(root_node("A", "Node"), *nodes)}, **options), key)


def test_a_cell_is_on_if_either_layer_scans_the_other_and_the_direction_is_kept(tmp_path):
    imported = read(godot(tmp_path))
    layers = imported.preset.layers
    assert imported.preset.rules == Rules.of({(0, 1), (0, 2), (1, 2)})
    assert "the direction is lost" in imported.notes[0]
    assert '"player" scans "enemy": player.tscn:3 Player' in note_with("one direction only", imported)
    assert nodes_behind(imported.evidence, layers[2], layers[1]) == [
        'In the scenes, "player" scans "enemy", not the reverse.',
        "",
        'On "enemy" but not scanning "player":',
        "  enemy.tscn:3 Enemy (CharacterBody2D)",
        "",
        'On "player" and scanning "enemy":',
        "  player.tscn:3 Player (CharacterBody2D)",
        "  level.tscn:7 Hero (CharacterBody2D), an instance",
    ]


def test_instances_inherit_layer_and_mask_separately(tmp_path):
    level = scene(
        root_node("Level", "Node2D"),
        node("Plain", instance="base.tscn"),
        node("Moved", instance="base.tscn", layer=1),
        node("Hit", parent="Moved", mask=8),
        node("Deep", instance="heir.tscn"),
        node("Hit", parent="Deep", mask=2),
        node("Default", "Area2D", parent="Deep/Hit"),
        '[node name="Later" parent="." instance_placeholder="res://base.tscn"]\n',
        uses=["base.tscn", "heir.tscn"],
    )
    heir = scene(root_node("Heir", instance="base.tscn", mask=-1), uses=["base.tscn"])
    assert nodes_in(tmp_path, {"base.tscn": BASE, "heir.tscn": heir, "level.tscn": level}) == {
        ("base.tscn", "."): (2, 5),
        ("base.tscn", "Hit"): (4, 0),
        ("heir.tscn", "."): (2, 0xFFFFFFFF),
        ("level.tscn", "Plain"): (2, 5),
        ("level.tscn", "Moved"): (1, 5),
        ("level.tscn", "Moved/Hit"): (4, 8),
        ("level.tscn", "Deep"): (2, 0xFFFFFFFF),
        ("level.tscn", "Deep/Hit"): (4, 2),
        ("level.tscn", "Deep/Hit/Default"): (1, 1),
        ("level.tscn", "Later"): (2, 5),
    }


@pytest.mark.parametrize(
    ("link", "instance"),
    [
        ('path="res://parts/base.tscn" id=1', "ExtResource( 1 )"),
        ('path="../parts/base.tscn" id="1_a"', 'ExtResource("1_a")'),
        ('path="res://Parts/BASE.tscn" id="1"', 'ExtResource( "1" )'),
        ('uid="uid://b" path="res://decoy.tscn" id="1"', 'ExtResource("1")'),
        ('uid="uid://gone" path="res://parts/base.tscn" id="1"', 'ExtResource("1")'),
    ],
)
def test_links_are_followed_however_they_are_written(tmp_path, link, instance):
    groups = 'groups=[\n"a] type=\\"Area\\"",\n] node_paths=PackedStringArray("x") unique_id=5'
    scenes = {
        "parts/base.tscn": scene(root_node("B", "Area2D", layer=4), uid="uid://b"),
        "decoy.tscn": scene(root_node("D", "Area2D", layer=8)),
        "levels/a.tscn": scene(f"[ext_resource {link}]\n", f'[node name="A" {groups} instance={instance}]\n'),
    }
    assert nodes_in(tmp_path, scenes)["levels/a.tscn", "."] == (4, 1)


def test_text_that_imitates_a_node_is_text_and_line_ends_do_not_matter(tmp_path):
    label = node(
        "Note", "Label", text='"x\n[node name=\\"Fake\\" type=\\"Area2D\\"]\ncollision_layer = 64\n"'
    )
    text = scene(root_node("A", "Area2D"), label, node("B", "Area2D", mask="2 ; why")).replace("\n", "\r\n")
    assert nodes_in(tmp_path, {"a.tscn": text.encode("utf-8-sig")}) == {
        ("a.tscn", "."): (1, 1),
        ("a.tscn", "B"): (1, 2),
    }


@pytest.mark.parametrize(("version", "rules"), [(3, {(0, 1), (2, 2)}), (4, set())])
def test_static_masks_and_tile_maps_count_only_in_godot_3(tmp_path, version, rules):
    nodes = node("Wall", "StaticBody2D", mask=2), node("Map", "TileMap", layer=4, mask=4)
    imported = one_scene(tmp_path, *nodes, version=version)
    assert imported.preset.rules == Rules.of(rules)
    lines = nodes_behind(imported.evidence, *imported.preset.layers[:2])
    assert any(line.endswith("whose mask Godot 4 seldom uses") for line in lines) == (version == 4)
    assert any("would stop working" in note for note in imported.notes) == (version == 3)


def test_tile_sets_are_read_from_resources_and_scenes(tmp_path):
    keys = "physics_layer_0/collision_layer = 4\nphysics_layer_1/collision_layer = 2\n"
    keys += "physics_layer_1/collision_mask = 0\n"
    atlas = '[sub_resource type="TileSetAtlasSource" id="A"]\n0:0/0/physics_layer_0/polygon_0/points = P(1)\n'
    scenes = {
        "t.tres": f'[gd_resource type="TileSet" format=3]\n{atlas}[resource]\n{keys}',
        "s.tscn": scene('[sub_resource type="TileSet" id="T"]\nphysics_layer_0/collision_layer = 1\n'),
    }
    assert nodes_in(tmp_path, scenes) == {
        ("s.tscn", "T:physics_layer_0"): (1, 1),
        ("t.tres", "resource:physics_layer_0"): (4, 1),
        ("t.tres", "resource:physics_layer_1"): (2, 0),
    }


def test_3d_is_apart_from_2d_and_csg_needs_collision_on_its_root(tmp_path):
    nodes = [
        node("Flat", "Area2D"),
        node("Old", "KinematicBody", layer=2),
        node("Off", "CSGBox3D", layer=4),
        node("On", "CSGCombiner3D", use_collision="true", layer=8),
        node("Child", "CSGBox3D", parent="On", use_collision="true"),
    ]
    assert [node.path for node in one_scene(tmp_path, *nodes, key="godot3d").evidence.nodes] == ["Old", "On"]


def test_detectors_stay_out_of_the_matrix_and_are_listed(tmp_path):
    imported = one_scene(tmp_path, node("Ray", "RayCast2D"), node("Coin", "Area2D", layer=0, mask=2))
    assert imported.preset.rules == Rules()
    assert note_with("on no layer", imported).splitlines()[1:] == [
        '  a.tscn:7 Coin (Area2D) scans "player"',
        '  a.tscn:5 Ray (RayCast2D) scans "world"',
    ]
    assert "  a.tscn:7 Coin (Area2D)" in nodes_behind(imported.evidence, *imported.preset.layers[1:])
    assert '"player", which is scanned\n  "enemy", which is not' in note_with("no node is on them", imported)


def test_nodes_that_meet_only_through_a_stray_bit_are_pointed_out(tmp_path):
    nodes = node("A", "Area2D", layer=2147483649, mask=0), node("B", "Area2D", layer=4, mask=2147483650)
    imported = one_scene(tmp_path, *nodes)
    assert names_of(imported)[31] == "Layer 32"
    assert "B (Area2D) scans a.tscn:5 A (Area2D) through unnamed layer 32" in note_with("meet only", imported)
    assert "stray bit" in note_with("in use but have no name", imported)


def test_a_mask_of_everything_makes_no_layers_but_a_chosen_bit_does(tmp_path):
    imported = one_scene(
        tmp_path, node("All", "Area2D", mask=-1), node("Picky", "Area2D", layer=2, mask=524288)
    )
    assert list(names_of(imported).items())[3:] == [(19, "Layer 20")]


def test_a_node_that_differs_from_its_layer_is_reported(tmp_path):
    nodes = [node(f"E{index}", "Area2D", layer=4, mask=mask) for index, mask in enumerate([2, 1, 2])]
    assert note_with("differently", one_scene(tmp_path, *nodes)).splitlines()[1:] == [
        '  on "enemy", a.tscn:9 E1 (Area2D) also scans "world" and does not scan "player", '
        "unlike a.tscn:5 E0 (Area2D)"
    ]


def test_one_way_rigid_bodies_and_forgotten_defaults_are_reported(tmp_path):
    nodes = node("Crate", "RigidBody2D"), node("Ball", "RigidBody2D", layer=2)
    imported = one_scene(tmp_path, *nodes, names=["player", "ball"])
    assert "only the one that scans is pushed" in note_with("one direction only", imported)
    assert "Crate" in note_with("default layer", imported)


def test_what_godot_skips_is_skipped_and_add_ons_are_listed_apart(tmp_path):
    scenes = {f"{folder}/base.tscn": BASE for folder in (".godot", "ignored", "nested", "addons/tool")}
    scenes |= {"ignored/.gdignore": "", "nested/project.godot": ""}
    assert nodes_in(tmp_path, scenes) == {}
    assert "addons/tool: 2 nodes" in note_with("Add-ons", read(tmp_path))


@pytest.mark.parametrize("folder", ["addons/kit", "ignored"])
def test_what_the_game_uses_counts_wherever_it_is(tmp_path, folder):
    outer, inner, tiles = (f"{folder}/{name}" for name in ("outer.tscn", "inner.tscn", "tiles.tres"))
    link = f'[ext_resource type="TileSet" path="res://{tiles}" id="t"]\n'
    scenes = {
        "a.tscn": scene(link, root_node("A", instance=outer), uses=[outer]),
        outer: scene(root_node("Outer", "Node2D"), node("Inner", instance=inner), uses=[inner]),
        inner: scene(root_node("Inner", "Node2D"), node("Body", "Area2D", layer=2, mask=4)),
        tiles: '[gd_resource type="TileSet"]\n[resource]\nphysics_layer_0/collision_layer = 4',
        "ignored/.gdignore": "",
    }
    assert nodes_in(tmp_path, scenes) == {
        (inner, "Body"): (2, 4),
        (tiles, "resource:physics_layer_0"): (4, 1),
    }


def test_a_tile_set_that_cannot_be_read_is_reported(tmp_path):
    links = [
        f'[ext_resource type="TileSet" path="res://{name}" id="{name}"]\n' for name in ("b.res", "gone.tres")
    ]
    assert note_with("could not be read", one_scene(tmp_path, *links)).splitlines()[1:] == [
        "  b.res: not a text file; a.tscn uses it",
        "  gone.tres: not found; a.tscn uses it",
    ]


def test_a_null_mask_is_0_and_costs_no_other_node(tmp_path):
    imported = one_scene(tmp_path, node("A", "Area2D", mask="null"), node("B", "Area2D", layer=2, mask=4))
    assert imported.preset.rules == Rules.of({(1, 2)})


def test_cycles_and_unreadable_scenes_are_reported_and_stop_nothing(tmp_path):
    users = [
        node(f"N{index}", instance=file) for index, file in enumerate(["m.glb", "gone.tscn", "bad.tscn"])
    ]
    scenes = {
        "a.tscn": scene(root_node("A", instance="b.tscn"), uses=["b.tscn"]),
        "b.tscn": scene(root_node("B", instance="a.tscn"), uses=["a.tscn"]),
        "bad.tscn": BASE + 'text = "open',
        "bin.scn": b"RSRC\0",
        "hex.tscn": scene(root_node("H", "Area2D", layer="0x10"), node("T", "Terrain3D", layer=2)),
        "lfs.tscn": "version https://git-lfs.github.com/spec/v1\n",
        "self.tscn": scene(root_node("S", "Area2D"), node("Again", instance="self.tscn"), uses=["self.tscn"]),
        "user.tscn": scene(root_node("U", "Node"), *users, uses=["m.glb", "gone.tscn", "bad.tscn"]),
    }
    assert nodes_in(tmp_path, scenes) == {
        ("hex.tscn", "."): (0, 1),
        ("self.tscn", "."): (1, 1),
        ("self.tscn", "Again"): (1, 1),
    }
    assert note_with("could not be read", read(tmp_path)).splitlines()[1:] == [
        "  bad.tscn: line 10: a quote that is not closed",
        "  bin.scn: a binary scene; save it as .tscn to have it read",
        "  hex.tscn: line 4: Godot reads a hex number as 0; write it in decimal",
        "  lfs.tscn: this is a Git LFS pointer, not the file itself; run `git lfs pull`",
        "  m.glb: not a text file; user.tscn uses it",
        "  gone.tscn: not found; user.tscn uses it",
        "  a.tscn: it inherits from itself, through its instances",
        "  hex.tscn:6 T: Terrain3D is no physics type of Godot's own",
    ]


@posix_only
def test_symlinks_are_followed_once_and_a_pipe_is_not_read(tmp_path):
    game = godot(tmp_path / "game", {"real/base.tscn": BASE})
    put(tmp_path, {"outside/shared.tscn": scene(root_node("S", "Area2D"))})
    for name, target in {"alias": "real", "real/loop": "..", "me": "me", "linked": "../outside"}.items():
        (game / name).symlink_to(target)
    os.mkfifo(game / "pipe.tscn")
    user = scene(root_node("U", instance="alias/base.tscn"), uses=["alias/base.tscn"])
    files = [file for file, path in nodes_in(game, {"user.tscn": user}) if path == "."]
    assert files == ["linked/shared.tscn", "real/base.tscn", "user.tscn"]
    assert "pipe.tscn" in note_with("could not be read", read(game))


def test_a_long_line_of_inheritance_needs_no_recursion(tmp_path):
    scenes = {
        f"{n}.tscn": scene(root_node("N", instance=f"{n + 1}.tscn"), uses=[f"{n + 1}.tscn"])
        for n in range(1200)
    }
    assert nodes_in(tmp_path, scenes | {"1200.tscn": BASE})["0.tscn", "."] == (2, 5)


def test_scenes_that_instance_each_other_widely_are_not_expanded(tmp_path):
    assert len(read(large_godot(tmp_path, 80)).evidence.nodes) == 4 * 80 - 3


def test_a_resource_on_another_drive_is_reported(tmp_path, monkeypatch):
    def across_drives(*arguments):
        raise ValueError("path is on mount 'D:', start on mount 'C:'")

    game = godot(
        tmp_path, {"a.tscn": scene(root_node("A", instance="../../d/b.tscn"), uses=["../../d/b.tscn"])}
    )
    with monkeypatch.context() as patch:
        patch.setattr(os.path, "relpath", across_drives)
        imported = read(game, "godot2d")
    assert "b.tscn: not found" in note_with("could not be read", imported)
