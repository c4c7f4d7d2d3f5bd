"""Where a game's project, or any other source, has drifted from a preset. Layers are matched by name."""

import itertools
from collections.abc import Iterator

from presets.model.preset import Layer, Preset
from presets.projects.godot.evidence import Evidence
from presets.sources import Source
from presets.wording import listed, quoted

from .check import Finding, broken, pair_text


def drift(source: Source, wanted: Preset) -> list[Finding]:
    """Failures first."""
    return sorted(_drift(source, wanted), key=lambda finding: not finding.fails)


def _drift(source: Source, wanted: Preset) -> Iterator[Finding]:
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

    yield from (broken(wanted, expected) for expected in wanted.broken_expectations)
    for a, b in itertools.combinations_with_replacement(found, 2):
        allowed, names = wanted.collides(a.slot, b.slot), (a.name, b.name)
        if actual.collides(found[a].slot, found[b].slot) == allowed:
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
            for text in _forbidden_scans(evidence, found[a], found[b]):
                yield Finding(text + reason, names, fails=True)


def _forbidden_scans(evidence: Evidence, a: Layer, b: Layer) -> Iterator[str]:
    """An instance that changes nothing is mended with the scene that it comes from."""
    for layer, other in dict.fromkeys([(a, b), (b, a)]):
        nodes = evidence.scanning(layer.slot, other.slot)
        for node in [node for node in nodes if not node.inherited] or nodes:
            yield f"{node} is on {quoted(layer.name)} and scans {quoted(other.name)}, which is forbidden."
