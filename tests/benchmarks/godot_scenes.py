"""How reading a Godot project grows with its size."""

import tempfile
from pathlib import Path

from tests.benchmarks.measure import heading, report, take_turns
from tests.games import large_godot, read


def reading():
    heading("Our time for a Godot project of 2,000 scenes / of 200")
    with tempfile.TemporaryDirectory() as folder:
        projects = [large_godot(Path(folder, str(size)), size) for size in (2000, 200)]
        large, small = take_turns([lambda number, project=project: read(project) for project in projects], 7)
    report("read", large / small, f"{large:.2f} s against {small:.2f} s", at_most=15)
