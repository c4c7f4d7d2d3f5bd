"""Why two layers do or do not collide, for the `explain` command and the window."""

from .names import name_key, quoted, unknown
from .preset import Layer, Preset, slot_pair
from .projects.godot.evidence import Evidence
from .projects.godot.nodes import Node
from .projects.reading import Reading


def layer_named(preset: Preset, name: str) -> Layer:
    for layer in preset.layers:
        if name_key(layer.name) == name_key(name):
            return layer
    raise unknown("layer", name, (layer.name for layer in preset.layers))


def explain(preset: Preset, a: Layer, b: Layer, reading: Reading | None = None) -> list[str]:
    collide = preset.collides(a.slot, b.slot)
    other = "itself" if a == b else quoted(b.name)
    verdict = f"collides with {other}: the rule is on" if collide else f"ignores {other}: the rule is off"
    lines = [f"{quoted(a.name)} {verdict}."]
    for layer in dict.fromkeys((a, b)):
        bit, mask = map(preset.format_bits, (layer.bit, preset.mask(layer.slot)))
        lines.append(f"  slot {layer.slot:2}  bit {bit}  mask {mask}  {quoted(layer.name)}")
    for expected in preset.expectations:
        if expected.pair == slot_pair(a.slot, b.slot):
            state = f"Expected {'on' if expected.collide else 'off'}"
            state += "." if expected.collide == collide else ", but it is not."
            lines += "", f"{state} {expected.why}".rstrip()
    if reading and reading.evidence:
        lines += "", *_nodes_behind(reading.evidence, a, b)
    return lines


def scene_summary(evidence: Evidence, a: Layer, b: Layer) -> str:
    """The direction that the matrix loses."""
    forward, backward = (a.slot, b.slot) in evidence.directions, (b.slot, a.slot) in evidence.directions
    if a == b:
        return f"{'Nodes' if forward else 'No nodes'} on it scan their own layer."
    if forward == backward:
        return f"{'Each' if forward else 'Neither'} scans the other."
    scanner, scanned = (a, b) if forward else (b, a)
    return f"{quoted(scanner.name)} scans {quoted(scanned.name)}, not the reverse."


def _nodes_behind(evidence: Evidence, a: Layer, b: Layer) -> list[str]:
    lines = [f"In the scenes: {scene_summary(evidence, a, b)}"]
    for layer, other in dict.fromkeys([(a, b), (b, a)]):
        scanners = evidence.scanning(layer.slot, other.slot)
        groups = {
            f"On {quoted(layer.name)} and scanning {quoted(other.name)}": scanners,
            f"On {quoted(layer.name)} but not scanning {quoted(other.name)}": [
                node
                for node in evidence.on_layer(layer.slot)
                if not (node.scans and node.mask & other.bit) and not node.inherited
            ],
            f"On no layer, so not in the matrix, and scanning {quoted(other.name)}": [
                node for node in evidence.detectors if node.mask & other.bit
            ],
        }
        for heading, nodes in groups.items():
            if nodes:
                lines += "", f"{heading}:", *(f"  {node}{_remark(node, other)}" for node in nodes)
        if not evidence.on_layer(layer.slot):
            lines += "", f"No node is on {quoted(layer.name)}."
    return lines


def _remark(node: Node, other: Layer) -> str:
    if node.inherited:
        return ", an instance"
    return ", whose mask Godot 4 ignores" if node.mask & other.bit and not node.scans else ""
