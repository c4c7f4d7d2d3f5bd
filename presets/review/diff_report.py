"""A diff for people, for a pull request, and for tools."""

import json

from presets.model.preset import Expectation, Layer
from presets.targets.languages.markdown import escaped
from presets.wording import counted, listed, quoted

from .check import Finding, pair_text
from .diff import Diff, NamePair

NO_CHANGES = "No differences."


def sections(diff: Diff) -> dict[str, list[Finding]]:
    """By heading. The rules of an added or removed layer are given with it, not among the rest."""

    def with_partners(verb: str, layer: Layer, pairs: list[NamePair], tense: str) -> Finding:
        partners = ", ".join(quoted(b if a == layer.name else a) for a, b in pairs if layer.name in (a, b))
        text = f"{verb} {quoted(layer.name)} (slot {layer.slot}), which {tense} {partners or 'nothing'}"
        return Finding(text, (layer.name,))

    def rules(pairs: list[NamePair], without: list[Layer]) -> list[Finding]:
        names = {layer.name for layer in without}
        return [Finding(pair_text(*pair), pair) for pair in pairs if names.isdisjoint(pair)]

    found = {
        "Layers": [
            *(Finding(f"Renamed {quoted(a.name)} to {quoted(b.name)}", (b.name,)) for a, b in diff.renamed),
            *(
                Finding(f"Moved {quoted(b.name)} from slot {a.slot} to {b.slot}", (b.name,))
                for a, b in diff.moved
            ),
            *(with_partners("Added", layer, diff.turned_on, "meets") for layer in diff.added),
            *(with_partners("Removed", layer, diff.turned_off, "met") for layer in diff.removed),
        ],
        "Turned on": rules(diff.turned_on, diff.added),
        "Turned off": rules(diff.turned_off, diff.removed),
        "Expectations": [
            Finding(f"{pair_text(*pair)}: {_pin(after)}" + (f", was {_pin(before)}" if before else ""), pair)
            for pair, before, after in diff.expectations
        ],
        "Scene": [
            Finding(f"{counted(len(names), 'shape')} {how}: {listed([*map(quoted, names)])}")
            for how, names in diff.scene.items()
            if names
        ],
        "Also changed": [Finding(f"The {what}") for what in diff.other],
    }
    return {heading: items for heading, items in found.items() if items}


def as_text(diff: Diff) -> str:
    parts = (
        "\n  ".join([f"{heading}:", *(item.text for item in items)])
        for heading, items in sections(diff).items()
    )
    return "\n".join(parts) or NO_CHANGES


def as_markdown(diff: Diff) -> str:
    parts = (
        "\n".join([f"**{heading}** ({len(items)})\n", *(f"- {escaped(item.text)}" for item in items)])
        for heading, items in sections(diff).items()
    )
    return "### Collision rules\n\n" + ("\n\n".join(parts) or NO_CHANGES)


def as_json(diff: Diff) -> str:
    def pin(expected: Expectation | None) -> dict[str, object] | None:
        return {"collide": expected.collide, "why": expected.why} if expected else None

    record = {
        "turned_on": diff.turned_on,
        "turned_off": diff.turned_off,
        "layers_added": [{"name": layer.name, "slot": layer.slot} for layer in diff.added],
        "layers_removed": [{"name": layer.name, "slot": layer.slot} for layer in diff.removed],
        "layers_renamed": [{"from": a.name, "to": b.name} for a, b in diff.renamed],
        "layers_moved": [{"name": b.name, "from": a.slot, "to": b.slot} for a, b in diff.moved],
        "expectations": [{"layers": pair, "from": pin(a), "to": pin(b)} for pair, a, b in diff.expectations],
        "scene": diff.scene,
        "other": diff.other,
    }
    return json.dumps(record, ensure_ascii=False)


def _pin(expected: Expectation | None) -> str:
    if expected is None:
        return "not pinned"
    reason = f" ({expected.why_in_one_line})" if expected.why else ""
    return f"pinned {'on' if expected.collide else 'off'}{reason}"
