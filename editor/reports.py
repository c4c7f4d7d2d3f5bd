"""What `show` and `run` print."""

import json
import unicodedata
from collections.abc import Iterator

from editor.simulation import Simulation, actors_of
from engine import Contact, Exit
from presets.names import counted
from presets.preset import Preset


def pair_summary(preset: Preset) -> str:
    count = len(preset.rules)
    return f"{count:,} of {counted(preset.pair_count, 'pair')} collide{'s' if count == 1 else ''}"


def show_lines(preset: Preset) -> list[str]:
    """The triangle as the window draws it, with slots for column names, then each layer's numbers."""
    layers = preset.layers
    summary = f"{counted(len(layers), 'layer')}, {pair_summary(preset)}"
    lines = [f"{preset.name}: {summary}" if preset.name else summary]
    if not layers:
        return lines
    triangle = [["", "", *(f"{layer.slot:2}" for layer in reversed(layers))]]
    numbers = [["slot", "name", "bit", "mask", "bit (hex)", "mask (hex)"]]
    for row, layer in enumerate(layers):
        marks = ("x" if preset.collides(layer.slot, other.slot) else "." for other in reversed(layers[row:]))
        triangle.append([str(layer.slot), layer.name, *marks])
        values = layer.bit, preset.mask(layer.slot)
        numbers.append([str(layer.slot), layer.name, *map(str, values), *map(preset.format_bits, values)])
    return [*lines, "", *_table(triangle, gap=" "), "", *_table(numbers, gap="  ")]


def run_lines(preset: Preset, ticks: int, as_json: bool) -> Iterator[str]:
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


def _table(rows: list[list[str]], gap: str) -> Iterator[str]:
    """The second column, the name, is aligned left and the rest right. The first row is the longest."""
    widths = [max(_width(row[column]) for row in rows if column < len(row)) for column in range(len(rows[0]))]
    for row in rows:
        padding = [" " * (width - _width(cell)) for cell, width in zip(row, widths, strict=False)]
        cells = [pad + cell for pad, cell in zip(padding, row, strict=True)]
        cells[1] = row[1] + padding[1]
        yield gap.join(cells).rstrip()


def _width(text: str) -> int:
    """In terminal columns: Korean, Chinese and Japanese characters take two, and marks none."""
    visible = (char for char in text if unicodedata.category(char) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in visible)
