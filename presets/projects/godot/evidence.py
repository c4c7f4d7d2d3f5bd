"""The matrix that a project's nodes imply, and the nodes behind each cell."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from presets.model.preset import Layer
from presets.model.rules import Rules
from presets.projects.settings import SLOTS
from presets.wording import quoted

from .nodes import Node

_EVERYTHING = 17  # a mask with this many bits means "all", or "all but", and not each of its layers


def slots_in(bits: int) -> list[int]:
    return [slot for slot in SLOTS if bits >> slot & 1]


def union(values: Iterable[int]) -> int:
    bits = 0
    for value in values:
        bits |= value
    return bits


@dataclass(frozen=True)
class Evidence:
    version: int
    nodes: tuple[Node, ...]  # of one dimension, those that set their own values first
    named: int  # the bits that project.godot names

    @cached_property
    def scanners(self) -> list[Node]:
        return [node for node in self.nodes if node.layer and node.scans]

    @cached_property
    def detectors(self) -> list[Node]:
        """Nodes on no layer, and then casts. They have no row in a matrix."""
        found = (
            node for node in self.nodes if not node.layer and node.mask and node.scans and not node.inherited
        )
        return sorted(found, key=lambda node: node.layer is None)

    @cached_property
    def occupied(self) -> int:
        return union(node.layer or 0 for node in self.nodes)

    @cached_property
    def layers(self) -> int:
        """Named or in use. One that is only scanned counts: scripts and imported models set layers too."""
        scanned = union(node.mask for node in self.scanners if node.mask.bit_count() < _EVERYTHING)
        return self.named | self.occupied | scanned

    @cached_property
    def directions(self) -> set[tuple[int, int]]:
        """Each (a, b) where some node on layer a scans layer b."""
        filters = {(node.layer or 0, node.mask & self.layers) for node in self.scanners}
        masks = {a: union(mask for layer, mask in filters if layer >> a & 1) for a in SLOTS}
        return {(a, b) for a, mask in masks.items() for b in slots_in(mask)}

    @property
    def rules(self) -> Rules:
        return Rules.of(self.directions)

    @property
    def is_set_up(self) -> bool:
        return bool(self.named) or any(node.layer not in (1, None) or node.mask != 1 for node in self.nodes)

    def scanning(self, a: int, b: int) -> list[Node]:
        return [node for node in self.scanners if (node.layer or 0) >> a & node.mask >> b & 1]

    def on_layer(self, slot: int) -> list[Node]:
        return [node for node in self.nodes if (node.layer or 0) >> slot & 1]

    def summary(self, a: Layer, b: Layer) -> str:
        """The direction that the matrix loses."""
        forward, backward = (a.slot, b.slot) in self.directions, (b.slot, a.slot) in self.directions
        if a == b:
            return f"In the scenes, {'nodes' if forward else 'no nodes'} on it scan their own layer."
        if forward == backward:
            return f"In the scenes, {'each' if forward else 'neither'} scans the other."
        scanner, scanned = (a, b) if forward else (b, a)
        return f"In the scenes, {quoted(scanner.name)} scans {quoted(scanned.name)}, not the reverse."
