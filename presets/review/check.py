"""What is wrong with a preset, and what only looks wrong."""

import itertools
import re
from collections.abc import Iterator
from typing import NamedTuple

from presets.model.names import name_key
from presets.model.preset import Expectation, Preset
from presets.sources import Source
from presets.wording import one_line, quoted


class Finding(NamedTuple):
    text: str
    layers: tuple[str, ...] = ()  # the names of a layer, or of a cell's two
    fails: bool = False


def findings(source: Source) -> list[Finding]:
    """Failures first."""
    preset = source.preset
    return [
        *(broken(preset, expected) for expected in preset.broken_expectations),
        *_likely_mistakes(preset),
        *map(Finding, source.imported.notes if source.imported else ()),
    ]


def broken(preset: Preset, expected: Expectation) -> Finding:
    a, b = preset.names_of(expected.pair)
    state = (
        "should collide, but the rule is off"
        if expected.collide
        else "should not collide, but the rule is on"
    )
    reason = one_line(expected.why_in_one_line)
    return Finding(f"{pair_text(a, b)} {state}. {reason}".rstrip(), (a, b), fails=True)


def pair_text(a: str, b: str) -> str:
    return f"{quoted(a)} and {quoted(b)}"


def _likely_mistakes(preset: Preset) -> Iterator[Finding]:
    by_mask: dict[int, list[str]] = {}
    for layer in preset.layers:
        by_mask.setdefault(preset.mask(layer.slot), []).append(layer.name)
    for name in by_mask.pop(0, []):
        yield Finding(f"{quoted(name)} meets nothing.", (name,))
    for names in by_mask.values():
        if len(names) > 1:
            *others, last = map(quoted, names)
            yield Finding(f"{', '.join(others)} and {last} have identical rules.", tuple(names[:2]))
    for a, b in itertools.combinations((layer.name for layer in preset.layers), 2):
        if look_alike(a, b):
            yield Finding(f"{pair_text(a, b)} look alike.", (a, b))


def look_alike(first: str, second: str) -> bool:
    """The same but for spacing, a plural or one slip. A series such as "Team A" and "Team B" is meant."""
    a, b = sorted((re.sub(r"[\W_]", "", name_key(name)) for name in (first, second)), key=len)
    if not a or a == b or b in (f"{a}s", f"{a}es", f"{a.removesuffix('y')}ies"):
        return bool(a)
    if len(a) < 5 or re.findall(r"\d+", a) != re.findall(r"\d+", b) or _stem(first) == _stem(second):
        return False
    same = next(place for place in range(len(b)) if a[place : place + 1] != b[place])
    a, b = a[same:], b[same:]
    return a == b[1:] or a[1:] == b[1:] or (a[:2] == b[:2][::-1] and a[2:] == b[2:])


def _stem(name: str) -> str:
    return name_key(re.sub(r"(?<=[a-z])[A-Z]$|[ _-]\w$", "", name))
