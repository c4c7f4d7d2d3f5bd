"""The preset as one engine would have it, for the scene to run and the grid to mark."""

from editor.model.document import Document
from editor.signals import Signal
from presets.model.preset import Preset
from presets.model.rules import Rule, SlotPair
from presets.projects.formats import FORMATS, Format
from presets.targets import TARGETS, Target

ENGINES: list[Target | Format] = [*(t for t in TARGETS.values() if t.key != "markdown"), *FORMATS.values()]


class Preview:
    def __init__(self, document: Document) -> None:
        self.changed: Signal[[]] = Signal()
        self.engine: Target | Format | None = None
        self.directed_on = True
        self._document = document

    def choose(self, engine: Target | Format | None, directed_on: bool = True) -> None:
        self.engine, self.directed_on = engine, directed_on
        self.changed.emit()

    @property
    def title(self) -> str:
        return self.engine.title if self.engine else ""

    def of(self, preset: Preset) -> Preset:
        return self.engine.as_exported(preset, self.directed_on).preset if self.engine else preset

    @property
    def lost_cells(self) -> dict[SlotPair, Rule]:
        """Those that the engine cannot hold, each with what it becomes."""
        if self.engine is None:
            return {}
        preset = self._document.preset
        held = self.of(preset).rules
        return {pair: held.between(*pair) for pair in held.changed(preset.rules)}
