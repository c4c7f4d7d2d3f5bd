"""Godot 3 and 4 load scenes before and after our writes, and are the judges of both."""

import os
import random
import shutil
from collections import Counter
from pathlib import Path

import pytest

from presets.model import edits
from presets.storage.from_json import loads
from presets.storage.to_json import dumps
from tests.games import godot, read, snapshot, write
from tests.presets.projects.godot.random_games import random_game
from tests.presets.projects.godot.scenes import RENAMED
from tests.proofs.godot_judge import Editor, judged, misread

pytestmark = pytest.mark.engines
CORPUS = os.environ.get("LAYERMATRIX_CORPUS")
REAL_GAMES = sorted(path.parent for path in Path(CORPUS).glob("godot/*/project.godot")) if CORPUS else []
KINDS = ("cell", "query", "object", "move", "merge", "delete")
EDITS = (
    *KINDS,
    "cell",
    "object",
    "move cell",
    "cell move",
    "object move",
    "move object",
    "delete cell",
    "merge query",
    "move move",
)


def edit_and_judge(court, version, games, rounds, seed=0):
    """`games` are by the folder that their scenes are in. Gives the counts of what was judged."""
    chance, counts = random.Random(seed), Counter()
    report = judged(court, version, *games.values())
    counts.update(files=len(report.loaded), nodes=len(report.nodes))
    for _ in range(rounds):
        editors = {}
        for folder, game in games.items():
            both = {key: read(game, key) for key in chance.sample(["godot2d", "godot3d"], 2)}
            assert [misread(report.within(folder), x.game) for x in both.values()] == [{}, {}], game
            key, imported = max(both.items(), key=lambda item: len(item[1].preset.layers) > 2)
            editor = editors[folder] = Editor(imported, report.within(folder), version, chance)
            for kind in chance.choice(EDITS).split():
                editor.edit(kind)
            preset = loads(dumps(editor.preset).encode())
            counts["changes"] += len(write(preset, game, key, scenes=True).changes)
            counts.update(kind for kind, _ in editor.done)
            written = snapshot(game)
            assert write(preset, game, key, scenes=True).changes == (), (game, editor.done)
            assert snapshot(game) == written
        before, report = report, judged(court, version, *games.values())
        assert report.loaded == before.loaded
        for folder, editor in editors.items():
            found = report.within(folder).nodes
            assert found.keys() == editor.nodes.keys()
            wrong = {
                x: (before.nodes[x], node, found[x]) for x, node in editor.nodes.items() if node != found[x]
            }
            assert wrong == {}, (games[folder], editor.done)
    return counts


def random_games(root, version, seeds):
    return {f"g{seed}/": random_game(root / str(seed), seed, version, f"g{seed}") for seed in seeds}


@pytest.mark.parametrize("version", [3, 4])
def test_random_edits_to_random_games_load_as_intended(tmp_path, version):
    games = random_games(tmp_path, version, range(25))
    counts = edit_and_judge(tmp_path / "court", version, games, rounds=3)
    assert counts["files"] == sum(len(snapshot(game)) - 1 for game in games.values())
    assert all(counts[kind] for kind in KINDS)


@pytest.mark.parametrize("folder", REAL_GAMES, ids=lambda folder: folder.name)
def test_a_real_game_loads_as_we_read_it_and_as_we_write_it(tmp_path, folder):
    game = shutil.copytree(folder, tmp_path / "game", copy_function=shutil.copyfile)
    for path in (game, *game.rglob("*")):
        path.chmod(0o755)
    version = 3 if "config_version=4" in (game / "project.godot").read_text("utf-8") else 4
    counts = edit_and_judge(tmp_path / "court", version, {"": game}, rounds=2)
    assert counts["files"] >= len(list(game.rglob("*.tscn")))


def test_overrides_with_stale_paths_load_as_we_read_them_and_as_we_write_them(tmp_path):
    game = godot(tmp_path / "game", RENAMED)
    assert misread(judged(tmp_path / "court", 4, game), read(game).game) == {}
    write(edits.move_layer(read(game).preset, 1, 9), game, "godot2d", scenes=True)
    nodes = judged(tmp_path / "court", 4, game).nodes
    assert nodes["boss.tscn", "Hurtbox"].bits == {"collision_layer": 4, "collision_mask": 512}
    assert nodes["arena.tscn", "Foe/Arm/Claw"].bits == {"collision_layer": 1, "collision_mask": 513}
