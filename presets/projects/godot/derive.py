"""The matrix that stands in for the one that Godot lacks."""

from collections.abc import Callable
from typing import NamedTuple

from presets.model.rules import Rules
from presets.projects.layer_names import usable_names
from presets.projects.settings import Names, Settings

from .evidence import Evidence, slots_in, union
from .findings import DIRECTION_IS_LOST, findings
from .project_file import major_version
from .scan import Scan

SharedScan = Callable[[int], Scan]  # by Godot's major version; 2D and 3D read the same scenes


class Derived(NamedTuple):
    names: Names
    rules: Rules
    notes: list[str]
    caveat: str  # for the preset's description
    evidence: Evidence


def derive_rules(settings: Settings, scan: SharedScan, dimension: int) -> Derived:
    (text,) = settings.texts.values()
    found = scan(major_version(text))
    nodes = (node for node in found.nodes if node.dimension == dimension)
    named = union(1 << slot for slot in settings.names)
    evidence = Evidence(found.version, tuple(sorted(nodes, key=lambda node: node.inherited)), named)
    names = usable_names(settings.names, slots_in(evidence.layers & ~named), first_number=1)
    return Derived(
        names, evidence.rules, findings(evidence, names, found, dimension), DIRECTION_IS_LOST, evidence
    )
