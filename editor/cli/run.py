"""`run`: the scene's events, tick by tick."""

import json
from argparse import Namespace
from collections.abc import Iterator

from editor.playback.actor import actors_of, pair_in_words
from editor.playback.simulation import Simulation
from editor.playback.tunnels import is_fast, passed_through
from engine import Contact, Exit, Tick
from presets.model.preset import Preset
from presets.wording import quoted

from .options import preset_of
from .output import print_notes

_MOST_JUMPERS = 1000  # each costs a search on every tick


def run(options: Namespace) -> None:
    preset = preset_of(options)
    if not preset.colliders:
        print_notes(["the preset has no shapes, so nothing can collide."])
    for line in _lines(preset, options.ticks, options.json):
        print(line)


def _lines(preset: Preset, ticks: int, as_json: bool) -> Iterator[str]:
    simulation = Simulation(preset)
    simulation.stepped.connect(lambda tick: _note_tunnels(simulation, tick))
    if sum(is_fast(actor) for actor in simulation.movers.values()) > _MOST_JUMPERS:
        print_notes([f"only the first {_MOST_JUMPERS:,} fast shapes are watched for passing through others."])
    for _ in range(ticks):
        tick = simulation.step()
        events: list[Exit | Contact] = [*tick.exited, *tick.entered]
        for event in events:
            a, b = (actor.spec.name for actor in actors_of(event))
            kind, reason = ("exit", str(event.reason)) if isinstance(event, Exit) else ("enter", "")
            if as_json:
                extras = {
                    "reason": reason,
                    "detector": event.detector and (a if event.detector is event.a else b),
                }
                record = {"tick": tick.number, "event": kind, "a": a, "b": b}
                yield json.dumps(
                    record | {key: text for key, text in extras.items() if text}, ensure_ascii=False
                )
            else:
                line = f"tick {tick.number:>{len(str(ticks))}}  {kind:5}  {pair_in_words(event)}"
                yield f"{line}  ({reason})" if reason else line


def _note_tunnels(simulation: Simulation, tick: Tick) -> None:
    print_notes(
        f"at tick {tick.number}, {quoted(a.spec.name)} passed through {quoted(b.spec.name)} without a "
        "contact, because it moved too far in one tick."
        for a, b in passed_through(simulation, tick, _MOST_JUMPERS)
    )
