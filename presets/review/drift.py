"""Where a game's project, or any other source, has drifted from a preset. Layers are matched by name."""

import itertools
from collections.abc import Iterable, Iterator

from presets.model.explain import rule_in_words
from presets.model.preset import Layer, Preset
from presets.model.reduction import reduced
from presets.model.rules import Rule
from presets.projects.godot.evidence import Evidence
from presets.sources import Source
from presets.wording import listed, quoted

from .check import Finding, broken, pair_text


def drift(source: Source, wanted: Preset, directed_on: bool = True) -> list[Finding]:
    """Failures first. A project is compared with what it can hold of the preset."""
    found = [broken(wanted, expected) for expected in wanted.broken_expectations]
    if source.project and not source.project.format.abilities.direction:
        wanted = reduced(wanted, source.project.format.abilities, directed_on).preset
    return sorted(_drift(source, wanted, found), key=lambda finding: not finding.fails)


def _drift(source: Source, wanted: Preset, broken_pins: list[Finding]) -> Iterator[Finding]:
    actual, evidence = source.preset, source.evidence
    here = "the project" if source.imported else "the source"
    found = {layer: same for layer in wanted.layers if (same := actual.layer_named(layer.name))}
    for layer in wanted.layers:
        name = quoted(layer.name)
        if layer not in found:
            yield Finding(f"{name} is in the preset, but not in {here}.", (layer.name,), fails=True)
        elif found[layer].slot != layer.slot:
            yield Finding(
                f"{name} is in slot {found[layer].slot}, and in the preset in {layer.slot}.", (layer.name,)
            )
    if unmatched := [quoted(layer.name) for layer in actual.layers if layer not in found.values()]:
        extra = listed(unmatched, most=12)
        yield Finding(f"Only {here} has these layers, so their rules are not checked: {extra}.")

    yield from broken_pins
    if not source.project:
        yield from _query_drift(actual, wanted, found)
    for a, b in itertools.combinations_with_replacement(found, 2):
        allowed, names = wanted.collides(a.slot, b.slot), (a.name, b.name)
        if actual.collides(found[a].slot, found[b].slot) == allowed:
            yield from _drift_in_kind(source, wanted.rules.between(a.slot, b.slot), found[a], found[b])
            continue
        expected = wanted.expectation_for(a.slot, b.slot)
        is_pinned = expected is not None and expected.collide == allowed
        reason = f" {expected.why_in_one_line}".rstrip() if expected and is_pinned else ""
        if not evidence:
            states = ("off", "on") if allowed else ("on", "off")
            text = (
                f"The rule for {pair_text(*names)} is {states[0]} in {here}, but {states[1]} in the preset."
            )
            yield Finding(text + reason, names, fails=True)
        elif allowed:
            # Scripts can set masks, so a missing rule is only suspect, unless the preset insists on it.
            text = f"The preset lets {pair_text(*names)} collide, but no node on either scans the other."
            yield Finding(text + reason, names, fails=is_pinned)
        else:
            for text in _forbidden_scans(
                evidence, dict.fromkeys([(found[a], found[b]), (found[b], found[a])])
            ):
                yield Finding(text + reason, names, fails=True)


def _drift_in_kind(source: Source, wanted: Rule, a: Layer, b: Layer) -> Iterator[Finding]:
    """Of a pair that is on in both, or off in both."""
    names, actual = (a.name, b.name), source.preset.rules.between(a.slot, b.slot)
    if not source.project and actual != wanted:
        here, there = (rule_in_words(rule, *map(quoted, names)) for rule in (actual, wanted))
        yield Finding(
            f"The rule for {pair_text(*names)} is {here} in the source, but {there} in the preset.",
            names,
            True,
        )
    elif source.evidence and source.evidence.version > 3 and wanted.directed:  # Godot 3 has no direction
        for text in _forbidden_scans(source.evidence, [(b, a) if wanted.detects else (a, b)]):
            yield Finding(text, names, fails=True)


def _query_drift(actual: Preset, wanted: Preset, found: dict[Layer, Layer]) -> Iterator[Finding]:
    for query in wanted.queries:
        name = f"The query {quoted(query.name)}"
        if (same := actual.query_named(query.name)) is None:
            yield Finding(f"{name} is in the preset, but not in the source.", (query.name,), True, True)
            continue
        for layer, theirs in found.items():
            if (hits := wanted.collides(query.slot, layer.slot)) != actual.collides(same.slot, theirs.slot):
                text = f"{name} hits {quoted(layer.name)} only in the {'preset' if hits else 'source'}."
                yield Finding(text, (layer.name, query.name), True, True)


def _forbidden_scans(evidence: Evidence, directions: Iterable[tuple[Layer, Layer]]) -> Iterator[str]:
    """An instance that changes nothing is mended with the scene that it comes from."""
    for layer, other in directions:
        nodes = evidence.scanning(layer.slot, other.slot)
        for node in [node for node in nodes if not node.inherited] or nodes:
            yield f"{node} is on {quoted(layer.name)} and scans {quoted(other.name)}, which is forbidden."
