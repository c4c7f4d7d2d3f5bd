"""A Unity game's objects, read from its prefabs, scenes and scripts. None of those is ever written."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from pathlib import Path

from presets.model.link import Place
from presets.model.rules import Rules, slots_in
from presets.objects.game import Finding, Game, GameObject, LayerNames, Part, Role, Verdict
from presets.projects.progress import Progress

from .asset_paths import SUFFIXES, Stamp
from .documents import COLLIDERS
from .findings import collider_findings
from .instances import Linker
from .listing import UNITY_STATES, Entry, Listing, Placed
from .metas import UNKNOWN
from .outlines import parts_of
from .scripts import RuleChange, Scripts
from .sources import FileCache, Sources
from .uses import OTHER_DIMENSION, singled_out, uses_in
from .verdicts import verdict

__all__ = ["SUFFIXES", "UNITY_STATES", "UnityGame", "UnityReader", "singled_out"]


class UnityReader:
    def __init__(self, root: Path) -> None:
        self._files = FileCache(root)
        self._stamps: dict[str, Stamp] | None = None
        self._reading: _Reading | None = None

    def read(self, progress: Progress, layer_names: Mapping[int, str]) -> None:
        """If `progress` raises, the last whole reading stands."""
        sources, stamps = self._files.read(progress)
        self._reading = _Reading(sources, layer_names, lambda: progress(len(stamps), len(stamps)))
        self._stamps = stamps

    def game(self, dimension: int) -> UnityGame:
        if not self._reading:
            raise RuntimeError("the project has not been read")
        return self._reading.games[dimension]

    def has_changed(self) -> bool:
        return self._files.stamps() != self._stamps


class _Reading:
    """What the two dimensions share."""

    def __init__(self, sources: Sources, layer_names: Mapping[int, str], tick: Callable[[], object]) -> None:
        self.scripts = scripts = Scripts(sources.scripts, layer_names)
        self._sources = sources
        self._listing = Listing(cache(lambda guid: scripts.behaviour(sources.metas.get(guid, UNKNOWN).file)))
        self.uses: Counter[tuple[int, str]] = Counter()
        linker = Linker(sources.assets, sources.metas)
        for linked in linker.link_all():
            self._listing.add(linked)
            self.uses.update(uses_in(linked))
            tick()
        found = sorted(self._listing.entries.values(), key=lambda entry: entry.object[:3])
        self.entries = {entry.object.place: entry for entry in found}
        self.notes = list(sources.notes(linker.faults))
        self.expanded = lru_cache(maxsize=4)(self._expanded)
        self.games = {dimension: UnityGame(self, dimension) for dimension in (2, 3)}

    def _expanded(self, file: str) -> dict[str, Placed]:
        """By path. Made when it is asked for, because a scene's instances can be very many."""
        if file not in self._sources.assets:
            return {}
        *_, linked = Linker(self._sources.assets, self._sources.metas).link(file)
        return {placed.entry.object.path: placed for placed in self._listing.expanded(linked)}

    def entry(self, found: GameObject) -> Entry:
        """With the object as it is given, which may have been edited."""
        entry = self.entries.get(found.place)
        if not entry and (placed := self.expanded(found.file).get(found.path)):
            entry = placed.entry
        return entry._replace(object=found) if entry else Entry(found)


class UnityGame(Game):
    has_masks = False
    directed = False

    def __init__(self, reading: _Reading, dimension: int) -> None:
        self.dimension, self._reading = dimension, reading
        self.rule_changes: list[RuleChange] = reading.scripts.rule_changes[dimension]
        objects = [entry.object for entry in reading.entries.values() if self._is_ours(entry.object)]
        super().__init__(objects, reading.scripts.lines, reading.notes)

    @property
    def other_dimension(self) -> UnityGame:
        return self._reading.games[5 - self.dimension]

    @cached_property
    def uses(self) -> dict[int, Counter[str]]:
        """For every slot, what is on it or singles it out, besides `objects` and `script_lines`."""
        uses: dict[int, Counter[str]] = {slot: Counter() for slot in range(32)}
        for (slot, use), count in self._reading.uses.items():
            uses[slot][use] = count
        for found in self.other_dimension.objects:
            if found.role is not Role.CAST and "removed" not in found.states:
                for slot in slots_in(
                    found.layers | singled_out(found.includes) | singled_out(found.excludes)
                ):
                    uses[slot][OTHER_DIMENSION] += 1
        return uses

    def inside(self, place: Place) -> list[GameObject]:
        file, path = place
        found = [
            (placed.spot.path.count("/"), own != path, placed.entry.object)
            for own, placed in self._reading.expanded(file).items()
            if not path or own == path or f"{placed.spot.path}/".startswith(f"{path}/")
        ]
        return [item[2] for item in sorted(found, key=lambda item: item[:2]) if self._is_ours(item[2])]

    def parts(self, objects: Sequence[GameObject]) -> list[Part]:
        drawn = [found for found in objects if found.role is not Role.CAST and "removed" not in found.states]
        pairs = ((found, self._reading.expanded(found.file).get(found.path)) for found in drawn)
        return parts_of([(found, placed) for found, placed in pairs if placed])

    def judge(self, a: GameObject, b: GameObject, names: LayerNames, rules: Rules) -> list[Verdict]:
        changes = self._reading.scripts.rule_changes[COLLIDERS.get(a.type, self.dimension)]
        return [verdict(self._reading.entry(a), self._reading.entry(b), names, rules, changes)]

    def findings(self, objects: Sequence[GameObject], names: LayerNames) -> Iterable[Finding]:
        found = [
            *self._reading.scripts.findings,
            *collider_findings(map(self._reading.entry, objects), names),
        ]
        return sorted(found, key=lambda finding: not finding.likely)

    def _is_ours(self, found: GameObject) -> bool:
        return COLLIDERS.get(found.type, self.dimension) == self.dimension
