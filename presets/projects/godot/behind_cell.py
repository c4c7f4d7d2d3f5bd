"""The nodes behind one cell of a derived matrix, in words."""

from presets.model.preset import Layer
from presets.wording import quoted

from .evidence import Evidence
from .nodes import Node


def nodes_behind(evidence: Evidence, a: Layer, b: Layer) -> list[str]:
    lines = [evidence.summary(a, b)]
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
    return ", whose mask Godot 4 seldom uses" if node.mask & other.bit and not node.scans else ""
