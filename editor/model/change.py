"""What an edit, an undo, a save or an open did to the document."""

from dataclasses import dataclass, replace
from functools import cached_property

from presets.model.preset import Preset
from presets.sources import Source


@dataclass(frozen=True)
class Change:
    old: Preset
    new: Preset
    old_source: Source
    new_source: Source
    opened: bool = False  # a different document has come in

    @property
    def layers(self) -> bool:
        """Whether the layers or the queries changed, apart from their rules."""
        return (self.old.layers, self.old.queries) != (self.new.layers, self.new.queries)

    @cached_property
    def design(self) -> bool:
        """Whether anything but the scene's shapes changed. A drag in the scene changes only those."""
        return replace(self.old, colliders=()) != replace(self.new, colliders=())

    @property
    def source(self) -> bool:
        """Whether it was opened, saved, reloaded or written to a project."""
        return self.old_source is not self.new_source
