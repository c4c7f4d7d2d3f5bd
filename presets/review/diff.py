"""What changed from one preset to another, by name."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from presets.model.names import name_key
from presets.model.preset import Expectation, Layer, Preset
from presets.projects.importing import ImportedProject
from presets.projects.settings import SLOTS
from presets.sources import Source

from .matching import match_layers

NamePair = tuple[str, str]


@dataclass(frozen=True)
class Diff:
    """A layer goes by its new name, if it still has one."""

    added: list[Layer]
    removed: list[Layer]
    renamed: list[tuple[Layer, Layer]]
    moved: list[tuple[Layer, Layer]]
    turned_on: list[NamePair]  # those of added layers too
    turned_off: list[NamePair]  # those of removed layers too
    expectations: list[tuple[NamePair, Expectation | None, Expectation | None]]
    scene: dict[str, list[str]]  # the names of the shapes that were added, removed and changed
    other: list[str]

    def __bool__(self) -> bool:
        lists = (value for value in vars(self).values() if value is not self.scene)
        return any(lists) or any(self.scene.values())


def diff_sources(old: Source, new: Source) -> Diff:
    """A project holds only names and rules: the rest of its preset is made up, and is not compared."""
    changes = diff(old.preset, new.preset, rules_only=bool(old.project or new.project))
    if old.project and new.project:
        return replace(changes, other=list(_outside_the_matrix(old.project, new.project)))
    return changes


def _outside_the_matrix(old: ImportedProject, new: ImportedProject) -> Iterator[str]:
    if old.format != new.format:
        return
    unnamed = [slot for slot in SLOTS if slot not in old.settings.names | new.settings.names]
    if any(old.settings.collides(a, b) != new.settings.collides(a, b) for a in unnamed for b in SLOTS):
        yield "rules on slots that have no name"
    if old.evidence and new.evidence:
        before, after = (
            {(n.file, n.path, n.mask) for n in found.detectors} for found in (old.evidence, new.evidence)
        )
        if before != after:
            yield "masks of nodes that are on no layer"


def diff(old: Preset, new: Preset, rules_only: bool = False) -> Diff:
    slots = match_layers(old, new)
    kept = [(layer, new.layer_at[slots[layer.slot]]) for layer in old.layers if layer.slot in slots]
    names = {layer.slot: layer.name for layer in old.layers} | {
        before.slot: after.name for before, after in kept
    }
    carried, still_on = old.rules.remapped(slots), new.rules.remapped({b: a for a, b in slots.items()})
    changes = Diff(
        added=[layer for layer in new.layers if layer.slot not in slots.values()],
        removed=[layer for layer in old.layers if layer.slot not in slots],
        renamed=[(before, after) for before, after in kept if before.name != after.name],
        moved=[(before, after) for before, after in kept if before.slot != after.slot],
        turned_on=[new.names_of(pair) for pair in new.rules.pairs if not carried.meets(*pair)],
        turned_off=[(names[a], names[b]) for a, b in old.rules.pairs if not still_on.meets(a, b)],
        expectations=[],
        scene={"added": [], "removed": [], "changed": []},
        other=[],
    )
    if rules_only:
        return changes
    differs = {
        "name": old.name != new.name,
        "description": old.description != new.description,
        "colours": any(before.color != after.color for before, after in kept),
        "order of layers": [after for _, after in kept]
        != [x for x in new.layers if x.slot in slots.values()],
    }
    return replace(
        changes,
        expectations=_expectations(old, new, slots, names),
        scene=_scene(old, new, slots),
        other=[what for what, changed in differs.items() if changed],
    )


def _expectations(
    old: Preset, new: Preset, slots: dict[int, int], names: dict[int, str]
) -> list[tuple[NamePair, Expectation | None, Expectation | None]]:
    unseen = {expected.pair: expected for expected in new.expectations}
    changes: list[tuple[NamePair, Expectation | None, Expectation | None]] = []
    for before in old.expectations:
        a, b = before.pair
        carried = before.remapped(slots)
        after = unseen.pop(carried.pair, None) if carried else None
        if not after or after != carried:
            changes.append(((names[a], names[b]), before, after))
    return changes + [(new.names_of(pair), None, after) for pair, after in unseen.items()]


def _scene(old: Preset, new: Preset, slots: dict[int, int]) -> dict[str, list[str]]:
    before, after = ({name_key(c.name): c for c in preset.colliders} for preset in (old, new))
    return {
        "added": [c.name for key, c in after.items() if key not in before],
        "removed": [c.name for key, c in before.items() if key not in after],
        "changed": [c.name for key, c in after.items() if key in before and c != before[key].remapped(slots)],
    }
