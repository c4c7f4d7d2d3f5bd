"""An Unreal project, as the rest of the program sees one."""

from dataclasses import replace
from pathlib import Path

from presets.errors import PresetError
from presets.model.preset import Preset
from presets.model.rules import Rule, Slots
from presets.projects.settings import DragsCells, Rewrite, Settings

from . import header, project, stock
from .matching import looks_imported, match_layers, match_queries
from .plan import plan
from .responses import Dragged
from .stock import BLOCK, IGNORE


class Profiles:
    def __init__(self, found: project.UnrealProject) -> None:
        self._project, self.contents, self.stock = found, {found.path: found.data}, found.unchanged_stock
        self.preset = Preset(layers=found.layers, rules=found.rules, queries=found.queries)

    def rows_of(self, preset: Preset) -> Slots:
        found, imported = self._project, looks_imported(preset, self._project)
        try:
            matches = match_layers(preset, found, self._renames(preset), imported)
            matches |= match_queries(preset, found, self._trace_renames(preset))
        except PresetError:  # a rename that a write would refuse
            matches = match_layers(preset, found, {}, imported) | match_queries(preset, found, {})
        return {ours: match.row for ours, match in matches.items() if match.row is not None}

    def explain(self, a: int, b: int) -> list[str]:
        return self._project.explain_cell(a, b)

    def rewrite(self, preset: Preset, directed_on: bool, directed_switch: str) -> Rewrite:
        renames, trace_renames = self._renames(preset), self._trace_renames(preset)
        try:
            found = plan(preset, self._project, renames, directed_on, directed_switch, trace_renames)
        except Dragged as refusal:
            ours = {theirs: ours for ours, theirs in self.rows_of(preset).items()}
            cells = (
                (ours[a], ours[b], Rule(to != IGNORE, to != IGNORE, to == BLOCK))
                for (a, b), to in refusal.cells.items()
                if a in ours and b in ours
            )
            raise DragsCells(str(refusal), replace(preset, rules=preset.rules.with_rules(cells))) from refusal
        return Rewrite(found.changes, found.notes, {self._project.path: found.data})

    def header(self) -> str:
        return header.header(self._project)

    def _renames(self, preset: Preset) -> dict[str, str]:
        """As the preset remembers. A layer that took in another keeps the profile of its own name."""
        return {
            name: layer.name
            for _, name, now in (preset.link.layers if preset.link else ())
            if now is not None and not self.preset.layer_named((layer := preset.layer_at[now]).name)
        }

    def _trace_renames(self, preset: Preset) -> dict[str, str]:
        """A query has no slot, so one is taken as renamed if its place and its hits are the same."""
        if not preset.link or preset.link.fit:
            return {}
        return {
            old.name: new.name
            for old in self.preset.queries
            if (new := preset.row_at.get(old.slot))
            and not (preset.query_named(old.name) or self.preset.query_named(new.name))
            and self._project.trace_at[old.slot].entry
            and preset.mask(new.slot) == self.preset.mask(old.slot)
        }


def read(path: Path) -> Settings:
    found = project.read(path)
    names = {layer.slot: layer.name for layer in found.layers}
    return Settings(
        {},
        names,
        lambda names, cells: {},
        locked=frozenset(range(len(stock.NAMES))),
        notes=found.notes,
        by_name=Profiles(found),
    )
