"""How a merge grows, with a tenth of the shapes in conflict."""

import tempfile
from dataclasses import replace
from pathlib import Path

from presets.review.merge_driver import merge_files
from presets.storage.to_json import dumps
from tests.benchmarks import scenes
from tests.benchmarks.measure import heading, report, take_turns
from tests.benchmarks.window_speed import preset_of


def merging():
    heading("Our time to merge 20,000 shapes / 2,000")
    with tempfile.TemporaryDirectory() as folder:
        merges = []
        for count in (20_000, 2000):
            base, paths = preset_of(scenes.swarm(count, movers=0)), []
            for shift in range(3):
                shapes = (replace(c, x=c.x + shift * (n % 10 == 0)) for n, c in enumerate(base.colliders))
                paths.append(Path(folder, f"{count}-{shift}"))
                paths[-1].write_text(dumps(replace(base, colliders=tuple(shapes))))
            merges.append(lambda number, paths=paths: merge_files(*paths))
        large, small = take_turns(merges, 3)
    report("a tenth in conflict", large / small, f"{large:.2f} s against {small:.2f} s", at_most=15)
