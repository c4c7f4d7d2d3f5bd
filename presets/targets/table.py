"""The numbers that an export holds."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from presets.errors import PresetError
from presets.model.preset import Layer, Preset
from presets.model.rules import Slots
from presets.wording import listed, quoted


class Row(NamedTuple):
    layer: Layer
    slot: int  # differs from the layer's own after fitting
    mask: int

    @property
    def bit(self) -> int:
        return 1 << self.slot


@dataclass(frozen=True)
class Table:
    preset: Preset
    rows: tuple[Row, ...]  # in the preset's slot order

    @classmethod
    def of(cls, preset: Preset, slots: Slots) -> "Table":
        """Every pair is read back from the bits and masks, and must agree with the preset."""
        rules = preset.rules.remapped(slots)
        rows = tuple(Row(preset.layer_at[old], new, rules.mask(new)) for old, new in slots.items())
        for row in rows:
            for other in rows:
                if bool(row.mask & other.bit) != preset.collides(row.layer.slot, other.layer.slot):
                    pair = f"{quoted(row.layer.name)} and {quoted(other.layer.name)}"
                    raise PresetError(f"the new slots would change the rule for {pair}")
        return cls(preset, rows)

    @cached_property
    def owners(self) -> dict[int, Row]:
        """The first row on each slot, in slot order. Only fitting puts several on one."""
        first = {row.slot: row for row in reversed(self.rows)}
        return dict(sorted(first.items()))

    def note(self, meets_trap: Callable[[Row], object], text: str) -> list[str]:
        """`text` followed by the layers that meet the trap, if there are any."""
        names = [quoted(row.layer.name) for row in self.rows if meets_trap(row)]
        return [f"{text}: {listed(names)}."] if names else []
