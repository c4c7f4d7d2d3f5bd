"""`run`: the scene's events, tick by tick."""

import json
from argparse import Namespace
from collections.abc import Iterator

from editor.playback.simulation import Simulation, actors_of
from engine import Contact, Exit
from presets.model.preset import Preset

from .options import preset_of
from .output import print_notes


def run(options: Namespace) -> None:
    preset = preset_of(options)
    if not preset.colliders:
        print_notes(["the preset has no shapes, so nothing can collide."])
    for line in _lines(preset, options.ticks, options.json):
        print(line)


def _lines(preset: Preset, ticks: int, as_json: bool) -> Iterator[str]:
    simulation = Simulation(preset)
    for _ in range(ticks):
        tick = simulation.step()
        events: list[Exit | Contact] = [*tick.exited, *tick.entered]
        for event in events:
            a, b = (actor.spec.name for actor in actors_of(event))
            kind, reason = ("exit", str(event.reason)) if isinstance(event, Exit) else ("enter", "")
            if as_json:
                record = {"tick": tick.number, "event": kind, "a": a, "b": b}
                yield json.dumps(record | ({"reason": reason} if reason else {}), ensure_ascii=False)
            else:
                line = f"tick {tick.number:>{len(str(ticks))}}  {kind:5}  {a}, {b}"
                yield f"{line}  ({reason})" if reason else line
