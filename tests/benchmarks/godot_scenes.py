"""How reading a Godot project grows with its size: python -m tests.benchmarks.godot_scenes"""

import tempfile
from pathlib import Path
from time import perf_counter

from tests.games import large_godot, read

SIZES, ROUNDS = (200, 2000), 9


def main():
    with tempfile.TemporaryDirectory() as folder:
        projects = {size: large_godot(Path(folder, str(size)), size) for size in SIZES}
        best = dict.fromkeys(SIZES, float("inf"))
        for _ in range(ROUNDS):
            for size, project in projects.items():
                start = perf_counter()
                reading = read(project)
                best[size] = min(best[size], perf_counter() - start)
                assert len(reading.evidence.nodes) == 4 * size - 3
    for size, seconds in best.items():
        print(f"{size:5,} scenes: {seconds:.2f} s")
    print(f"{SIZES[1] // SIZES[0]} times the scenes take {best[SIZES[1]] / best[SIZES[0]]:.1f} times as long")


if __name__ == "__main__":
    main()
