"""How reading a Godot project grows with its size, and what a rescan saves."""

import gc
import tempfile
from functools import partial
from pathlib import Path

from tests.benchmarks.measure import heading, report, take_turns
from tests.games import large_godot, read


def reading():
    with tempfile.TemporaryDirectory() as folder:
        projects = [large_godot(Path(folder, str(size)), size) for size in (2000, 200)]
        heading("Our time for a Godot project of 2,000 scenes / of 200")
        large, small = take_turns([partial(_read, project) for project in projects], 7)
        report("read", large / small, f"{large:.2f} s against {small:.2f} s", at_most=15)

        heading("Our time to read it again after one scene changes / to read it all")
        for name, file in (
            ("a scene in the middle", "part0/s1000.tscn"),
            ("the one that all use", "part0/s0.tscn"),
        ):
            again, whole = take_turns([_rescan(projects[0], file), partial(_read, projects[0])], 7)
            report(name, again / whole, f"{again:.3f} s against {whole:.2f} s", at_most=0.1)


def _read(project, number):
    read(project)
    gc.collect()  # or the next turn would pay for this one's garbage


def _rescan(project, file):
    imported, text = read(project), (project / file).read_text()

    def turn(number):
        (project / file).write_text(text.replace("collision_mask = ", f"collision_mask = {number + 1}", 1))
        return imported.read_again()

    return turn
