"""What a Godot project's nodes say that the matrix cannot, most useful first."""

from collections import Counter
from collections.abc import Iterator

from presets.model.names import name_key
from presets.projects.settings import Names
from presets.wording import counted, itemised, listed, quoted

from .evidence import Evidence, slots_in, union
from .nodes import STATIC_TYPES, Node
from .scan import Scan

DIRECTION_IS_LOST = (
    "Godot has no matrix, so this one is derived from the scenes. A cell is on if a node on either layer "
    "scans the other: the direction is lost, and so is whatever scripts and import settings set."
)
_GENERAL_NAMES = ("default", "world", "environment", "level", "terrain", "ground", "wall", "solid", "static")
_FIRST_BIT_THAT_3_2_HID = 20


def findings(evidence: Evidence, names: Names, scan: Scan, dimension: int) -> list[str]:
    """`names` has every layer of the matrix."""
    report = _Report(evidence, names)
    addons = Counter(node.file.split("/")[1] for node in scan.addon_nodes if node.dimension == dimension)
    return [
        DIRECTION_IS_LOST,
        *itemised("These could not be read, so the matrix may lack their rules", scan.unread),
        *itemised("These pairs are scanned in one direction only", report.one_way()),
        *itemised("These are on no layer, so what they detect is not in the matrix", report.detectors()),
        *itemised("These layers are in use but have no name", report.unnamed()),
        *itemised("These nodes meet only through a layer that has no name", report.hidden_meetings()),
        *itemised("These layers have a name, but no node is on them", report.unused()),
        *itemised("These nodes scan differently from the rest of their layer", report.odd_masks()),
        *itemised(
            f"These are still on the default layer, although it is named {report.layers(1)}",
            report.on_default(),
        ),
        *itemised(
            "Add-ons' scenes that yours do not use are left out",
            (f"addons/{name}: {counted(count, 'node')}" for name, count in addons.items()),
        ),
    ]


class _Report:
    def __init__(self, evidence: Evidence, names: Names) -> None:
        self._evidence, self._names = evidence, names
        self._own = [node for node in evidence.nodes if not node.inherited]

    def layers(self, bits: int) -> str:
        names = [quoted(self._names[s]) if s in self._names else f"layer {s + 1}" for s in slots_in(bits)]
        return listed(names) or "nothing"

    def one_way(self) -> Iterator[str]:
        evidence = self._evidence
        for a, b in sorted(evidence.directions):
            if (b, a) in evidence.directions:
                continue
            nodes = evidence.scanning(a, b)
            row = f"{self.layers(1 << a)} scans {self.layers(1 << b)}: {_first_of(nodes)}"
            if evidence.version == 3 and all(node.type in STATIC_TYPES for node in nodes):
                row += ". Godot 4 seldom uses a static node's mask, so this pair would stop working there"
            elif evidence.version == 4 and _has_rigid_body(nodes) and _has_rigid_body(evidence.on_layer(b)):
                row += ". Of two rigid bodies, only the one that scans is pushed"
            yield row

    def detectors(self) -> Iterator[str]:
        return (f"{node} scans {self.layers(node.mask)}" for node in self._evidence.detectors)

    def unnamed(self) -> Iterator[str]:
        evidence = self._evidence
        for slot in slots_in(evidence.layers & ~evidence.named):
            if nodes := evidence.on_layer(slot):
                row = f"layer {slot + 1}: {_first_of(nodes)}"
            else:
                nodes = [node for node in evidence.scanners if node.mask >> slot & 1]
                row = f"layer {slot + 1}: no node is on it, but it is scanned by {_first_of(nodes)}"
            if slot >= _FIRST_BIT_THAT_3_2_HID:
                row += ". It may be a stray bit: Godot 3.2's editor set some that it could not show"
            yield row

    def hidden_meetings(self) -> Iterator[str]:
        """Only nodes that also have a named layer or mask: with those the meeting comes as a surprise."""
        evidence = self._evidence
        named, hidden = evidence.named, evidence.occupied & ~evidence.named
        on_hidden = {node.layer: node for node in reversed(self._own) if node.layer and node.layer & hidden}
        scanners = {node.mask: node for node in reversed(self._own) if node.scans and node.mask & hidden}
        for mask, scanner in scanners.items():
            for layer, node in on_hidden.items():
                if mask & layer and not mask & layer & named and (mask | layer) & named:
                    numbers = ", ".join(str(slot + 1) for slot in slots_in(mask & layer))
                    yield f"{scanner} scans {node} through unnamed layer {numbers}"
                    break

    def unused(self) -> Iterator[str]:
        evidence = self._evidence
        scanned = union(node.mask for node in evidence.nodes if node.scans)
        for slot in slots_in(evidence.named & ~evidence.occupied):
            yield f"{self.layers(1 << slot)}, which {'is' if scanned >> slot & 1 else 'is not'} scanned"

    def odd_masks(self) -> Iterator[str]:
        by_layer: dict[int, list[Node]] = {}
        for node in self._evidence.scanners:
            if not node.inherited:
                by_layer.setdefault(node.layer or 0, []).append(node)
        for layer, nodes in sorted(by_layer.items()):
            usual = Counter(node.mask for node in nodes).most_common(1)[0][0]
            model = next(node for node in nodes if node.mask == usual)
            for node in nodes:
                if node.mask != usual:
                    parts = {"also scans": node.mask & ~usual, "does not scan": usual & ~node.mask}
                    how = " and ".join(f"{verb} {self.layers(bits)}" for verb, bits in parts.items() if bits)
                    yield f"on {self.layers(layer)}, {node} {how}, unlike {model}"

    def on_default(self) -> Iterator[str]:
        """Suspect only where the first layer's name is not a catch-all."""
        evidence = self._evidence
        if evidence.named & 1 and not name_key(self._names[0]).startswith(_GENERAL_NAMES):
            yield from (str(node) for node in self._own if (node.layer, node.mask) == (1, 1))


def _first_of(nodes: list[Node]) -> str:
    return listed([str(node) for node in nodes], most=1)


def _has_rigid_body(nodes: list[Node]) -> bool:
    return any(node.type.startswith("RigidBody") for node in nodes)
