"""A real command is stopped at each step of writing two files."""

import itertools
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from presets.errors import PresetError
from presets.model import edits
from presets.sources import open_file
from presets.storage import files
from presets.storage.to_json import dumps
from presets.storage.transaction import JOURNAL
from tests.games import put, read, snapshot, unity, write
from tests.support import ROOT, posix_only

STOP_AT = """
import os, pathlib, signal, sys
from editor.cli.main import main
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts with it ignored
signal.signal(signal.SIGHUP, signal.SIG_DFL)
number, steps_left = int(sys.argv[1]), int(sys.argv[2])
def stopping(function):
    def step(*arguments, **options):
        global steps_left
        steps_left -= 1
        if steps_left == 0:
            os.kill(os.getpid(), number)
        return function(*arguments, **options)
    return step
os.fsync = stopping(os.fsync)
pathlib.Path.replace, pathlib.Path.unlink = stopping(pathlib.Path.replace), stopping(pathlib.Path.unlink)
sys.exit(main(sys.argv[3:]))
"""
BEFORE_THE_JOURNAL = 3  # the copy that `revert` uses is made first
BETWEEN_THE_RENAMES = BEFORE_THE_JOURNAL + 7  # after the journal, four copies and one rename

pytestmark = posix_only


@pytest.fixture
def game(tmp_path):
    """A project, with an edit to both of its files waiting in rules.json."""
    preset = read(unity(tmp_path / "game")).preset
    put(tmp_path, {"rules.json": dumps(edits.rename_layer(edits.set_rule(preset, 8, 9, True), 9, "Foe"))})
    return tmp_path / "game"


def stopped(game, number, step):
    arguments = ["export", game.with_name("rules.json"), "--to", "unity", "-o", game]
    command = [sys.executable, "-c", STOP_AT, str(int(number)), str(step), *arguments]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=60)


def state(game):
    preset = read(game, "unity").preset
    return preset.layer_at[9].name, preset.collides(8, 9)


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
@pytest.mark.parametrize("step", [2, BETWEEN_THE_RENAMES])
def test_a_signal_lets_the_write_finish_and_be_reported(game, name, step):
    names, result = snapshot(game).keys(), stopped(game, getattr(signal, name), step)
    assert (result.returncode != 0, "Made 2 changes" in result.stdout) == (True, True)
    assert (snapshot(game).keys(), state(game)) == (names, ("Foe", True))


@pytest.mark.parametrize("step", range(BEFORE_THE_JOURNAL + 1, BEFORE_THE_JOURNAL + 13))
def test_after_a_kill_the_next_run_says_so_and_leaves_all_or_nothing(game, layermatrix, step):
    before = snapshot(game)
    assert stopped(game, signal.SIGKILL, step).returncode == -signal.SIGKILL
    status, _, notes = layermatrix("mask", "game", "256", "--from", "unity")
    assert (status, "cut short" in notes, snapshot(game).keys()) == (0, True, before.keys())
    if step <= BETWEEN_THE_RENAMES:
        assert (snapshot(game), "Write again" in notes) == (before, True)
    else:
        assert (state(game), "it stands" in notes) == (("Foe", True), True)
    assert "cut short" not in layermatrix("show", "game")[2]


def test_a_file_that_was_edited_after_the_kill_is_left_alone(game):
    stopped(game, signal.SIGKILL, BETWEEN_THE_RENAMES)
    names = game / "ProjectSettings" / "TagManager.asset"
    names.write_text(names.read_text().replace("Foe", "Fiend"))
    repair = read(game, "unity").repair
    assert ("may hold part of that write" in repair, "None of it" in repair) == (True, False)
    assert "- Enemy" in names.with_name("TagManager.asset.bak").read_text()
    assert state(game) == ("Fiend", False)


def test_a_failed_rollback_names_the_file_that_stayed_new_and_the_next_run_mends_it(game, monkeypatch):
    before, replace, calls = snapshot(game), Path.replace, itertools.count()

    def only_once(source, target):
        if next(calls):
            raise PermissionError(13, "In use")
        replace(source, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", only_once)
        with pytest.raises(
            PresetError, match=r"DynamicsManager.asset: cannot.*\n.*half written: TagManager.asset could"
        ):
            write(open_file(game.with_name("rules.json")).preset, game, "unity")
    assert ("had changed TagManager.asset" in read(game, "unity").repair, snapshot(game)) == (True, before)


def test_a_write_that_is_still_running_is_not_repaired(game):
    stopped(game, signal.SIGKILL, BETWEEN_THE_RENAMES)
    before = snapshot(game)
    with (game / "ProjectSettings" / JOURNAL).open("ab") as journal:
        files.lock(journal.fileno())
        with pytest.raises(PresetError, match="another layermatrix is writing"):
            read(game, "unity")
    assert snapshot(game) == before


@pytest.mark.parametrize(
    "journal", ["", "[[1]]", "{}", "7", '[["../x", "../y", "", ""]]', '[["\\u0000", "a", "", ""]]']
)
def test_a_damaged_journal_changes_nothing(game, journal):
    before = snapshot(game)
    put(game / "ProjectSettings", {JOURNAL: journal})
    assert ("cut short" in read(game, "unity").repair, snapshot(game)) == (True, before)
