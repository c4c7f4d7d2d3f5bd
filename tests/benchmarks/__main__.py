"""Prints every ratio, won or lost. Names of groups, as arguments, pick only those."""

import gc
import os
import platform
import sys
import tempfile

import pymunk

from editor.__main__ import GC_THRESHOLD
from tests.benchmarks import (
    casts,
    engine_speed,
    godot_scenes,
    merging,
    objects_pane,
    unity_objects,
    window_speed,
)

USUAL_THRESHOLD = gc.get_threshold()[0]
GROUPS = {
    "speed": engine_speed.speed,
    "spikes": engine_speed.spikes,
    "shapes": engine_speed.shapes,
    "rules": engine_speed.rules,
    "casts": casts.casts,
    "memory": engine_speed.memory,
    "frames": window_speed.frames,
    "start": window_speed.start,
    "edits": window_speed.edits,
    "growth": window_speed.growth,
    "merge": merging.merging,
    "godot": godot_scenes.reading,
    "unity": unity_objects.reading,
    "objects": objects_pane.pane,
}

if unknown := set(sys.argv[1:]) - set(GROUPS):
    sys.exit(f"no group is named {', '.join(unknown)}; there are {', '.join(GROUPS)}")
print(f"Python {platform.python_version()}, pymunk {pymunk.version}, {os.cpu_count()} cores")
with tempfile.TemporaryDirectory() as home:
    os.environ["LAYERMATRIX_HOME"] = home
    for name in sys.argv[1:] or GROUPS:
        is_the_app = GROUPS[name].__module__ not in (
            engine_speed.__name__,
            casts.__name__,
        )  # a game has Python's own setting
        gc.set_threshold(GC_THRESHOLD if is_the_app else USUAL_THRESHOLD)
        GROUPS[name]()
