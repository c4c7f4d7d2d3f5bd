"""A project's matrix as a preset, with what the user should know about it."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache

from engine import Rect
from presets.errors import PresetError
from presets.model.names import repaired
from presets.model.preset import ColliderSpec, Layer, Preset
from presets.model.values import default_color
from presets.storage import transaction
from presets.wording import counted, display_width, itemised, quoted

from .formats import Format
from .godot.derive import SharedScan
from .godot.evidence import Evidence
from .godot.scan import scan
from .layer_names import usable_names
from .locate import Project
from .progress import Progress, ignore_progress
from .settings import SLOTS, Settings
from .stored_matrix import matrix_notes, stored_rules

NOT_IN_PROJECT = "The project does not have both of these layers yet, so no node is behind this rule."


@dataclass(frozen=True)
class ImportedProject:
    project: Project
    format: Format
    settings: Settings
    preset: Preset
    notes: tuple[str, ...]
    evidence: Evidence | None = None
    repair: str = ""  # what became of an earlier write that was cut short

    @property
    def title(self) -> str:
        return f"{self.preset.name} ({self.format.title})"

    @property
    def customisation(self) -> int:
        """How likely this is the matrix that the game uses. 0 if nothing suggests it."""
        if evidence := self.evidence:
            return 2 * bool(evidence.nodes) + evidence.is_set_up
        if len(self.preset.rules) < self.preset.pair_count:
            return 2
        return int(not all(self.settings.collides(a, b) for a in SLOTS for b in SLOTS))

    def own_layers(self, preset: Preset, layers: Iterable[Layer]) -> list[Layer] | None:
        """These layers of an edited preset, in the project's slots. None if the project lacks one."""
        by_key, in_use = {own.key: own for own in self.preset.layers}, {layer.key for layer in preset.layers}
        found = []
        for layer in layers:
            own = by_key.get(layer.key) or self.preset.layer_named(layer.name)
            if own is None or (own.key != layer.key and own.key in in_use):
                return None
            found.append(replace(layer, slot=own.slot))
        return found


class Ambiguous(PresetError):
    """The project has several matrices, and nothing tells which is meant."""

    def __init__(
        self, project: Project, outcomes: dict[Format, ImportedProject | PresetError], repair: str
    ) -> None:
        self.outcomes, self.repair = outcomes, repair
        self.summaries = {format: _summary(outcome) for format, outcome in outcomes.items()}
        rows = (f"\n  --from {format.key:8} {summary}" for format, summary in self.summaries.items())
        super().__init__(
            f"{project.root}: choose one of the project's matrices:{''.join(rows)}\n{repair}".strip()
        )


def import_project(
    project: Project, format: Format | None = None, progress: Progress = ignore_progress, guess: bool = True
) -> ImportedProject:
    """Without a `format`, the only customised matrix is taken, if `guess` allows."""
    if format and format not in project.formats:
        keys = " or ".join(format.key for format in project.formats)
        raise PresetError(f"{project.root}: there is no {format.title} matrix here; use {keys}")
    repair = transaction.repair(project.folder)
    scenes = cache(lambda version: scan(project.root, version, progress))
    outcomes: dict[Format, ImportedProject | PresetError] = {}
    for candidate in [format] if format else project.formats:
        try:
            outcomes[candidate] = replace(_read(project, candidate, scenes), repair=repair)
        except PresetError as error:
            outcomes[candidate] = error
    imports = [outcome for outcome in outcomes.values() if isinstance(outcome, ImportedProject)]
    errors = [outcome for outcome in outcomes.values() if isinstance(outcome, PresetError)]
    if not imports:
        raise PresetError(f"{errors[0]}\n{repair}".strip())
    if len(outcomes) == 1:
        return imports[0]
    most = max(imported.customisation for imported in imports)
    best, *tied = (imported for imported in imports if imported.customisation == most)
    if tied or not most or not guess:
        raise Ambiguous(project, outcomes, repair)
    return replace(best, notes=(*best.notes, *(f"The other matrix could not be read. {e}" for e in errors)))


def sample_scene(layers: Sequence[Layer]) -> tuple[ColliderSpec, ...]:
    """One shape for each layer, wide enough for its name, on a grid about half as tall as it is wide."""
    longest = max((display_width(layer.name) for layer in layers), default=0)
    shape = Rect(min(max(longest, 8), 24) * 10 + 20, 40)
    across, down = shape.width + 30, shape.height + 26
    columns = max(1, round(math.sqrt(1.7 * len(layers) * down / across)))
    return tuple(
        ColliderSpec(layer.name, layer.slot, shape, x=index % columns * across, y=index // columns * down)
        for index, layer in enumerate(layers)
    )


def _read(project: Project, format: Format, scenes: SharedScan) -> ImportedProject:
    settings, description = format.read(project.place), f"Imported from a {format.title} project."
    if format.derive:
        names, rules, notes, caveat, evidence = format.derive(settings, scenes)
        description += f" {caveat}"
    else:
        names, evidence = usable_names(settings.names, (), format.first_number), None
        rules, notes = stored_rules(settings, names), matrix_notes(settings, names)
    renamings = (
        f"{format.place(slot)}: {quoted(name)} is {quoted(names[slot])}"
        for slot, name in sorted(settings.names.items())
        if name != names[slot]
    )
    heading = "These names are repeated or unusable, so they differ here. The project keeps its own"
    notes += [*itemised(heading, renamings), *settings.notes]
    layers = tuple(
        Layer(slot, name, default_color(index)) for index, (slot, name) in enumerate(names.items())
    )
    preset = Preset(repaired(project.name), description, layers, rules, colliders=sample_scene(layers))
    return ImportedProject(project, format, settings, preset, tuple(notes), evidence)


def _summary(outcome: ImportedProject | PresetError) -> str:
    if isinstance(outcome, PresetError):
        return f"cannot be read: {outcome}"
    preset = outcome.preset
    text = preset.summary
    return f"{text}, from {counted(len(outcome.evidence.nodes), 'node')}" if outcome.evidence else text
