"""Godot 3 and 4 load a patched project.godot, and read the names back."""

import re
import shutil
from pathlib import Path

import pytest

from tests.games import project_godot, put, write
from tests.presets.projects.test_godot_names import TRICKY
from tests.proofs.runners import godot_command, run
from tests.support import AWKWARD_NAMES, HOSTILE_NAMES, preset_of

NAMES = [
    *AWKWARD_NAMES,
    "Chão 玩家",
    "a;b#c=d[e]",
    "[layer_names]",
    "敵",
    "Щит",
    "class",
    *HOSTILE_NAMES[13:],
]
FILES = {
    "no section": project_godot(),
    "some names, CRLF": project_godot(["", "Old", "", "Older"]).replace("\n", "\r\n"),
    "tricky": TRICKY.replace("\\q", "") + "\n\n[physics]\ncommon/physics_fps=60",
}


@pytest.mark.engines
@pytest.mark.parametrize("version", [3, 4])
@pytest.mark.parametrize("file", FILES)
def test_godot_reads_the_names_back(tmp_path, version, file):
    put(tmp_path, {"project.godot": FILES[file].replace("config_version=5", f"config_version={version + 1}")})
    shutil.copy(Path(__file__).parent / "programs" / "names.gd", tmp_path)
    write(preset_of(NAMES), tmp_path, "godot2d")
    write(preset_of(NAMES[::-1]), tmp_path, "godot3d")
    settings = [f"layer_names/{d}d_physics/layer_{number}" for d in (2, 3) for number in range(1, 33)]
    settings.append("physics/common/physics_fps")
    result = run(tmp_path, *godot_command(version), "-s", "names.gd", SETTINGS=" ".join(settings))
    assert re.findall("^setting (.*)$", result.stdout, re.MULTILINE) == [*NAMES, *NAMES[::-1], "60"]
