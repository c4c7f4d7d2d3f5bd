from collections.abc import Callable
from typing import NamedTuple

from presets.errors import PresetError
from presets.model.preset import Preset
from presets.model.reduction import Abilities, reduced
from presets.model.rules import Slots
from presets.wording import quoted

from .fit import advice, fit_notes, fitted_slots
from .table import Table


class Export(NamedTuple):
    text: str
    notes: tuple[str, ...]
    losses: tuple[str, ...]  # what the target cannot hold
    moves: Slots  # the layers that fitting gave another slot


class Target(NamedTuple):
    """An export format. `render` gives the text and its notes, and is pure and deterministic."""

    key: str  # the value of --to
    title: str
    use: str  # what it is for
    bits: int
    proof: str  # what the tests do with it
    file_name: str
    render: Callable[[Table], tuple[str, list[str]]]
    comment: str = ""  # what starts one, for the preview
    abilities: Abilities = Abilities()

    def holds(self, preset: Preset) -> bool:
        return max(preset.layer_at, default=0) < self.bits

    def export(
        self,
        preset: Preset,
        fit: bool = False,
        fit_switch: str = "--fit",
        directed_on: bool = True,
        directed_switch: str = "--directed off",
    ) -> Export:
        slots = fitted_slots(preset, self.bits) if fit else preset.own_slots
        if outside := [old for old, new in slots.items() if new >= self.bits]:
            names = ", ".join(f"{quoted(preset.layer_at[slot].name)} (slot {slot})" for slot in outside)
            raise PresetError(
                f"{self.title} has {self.bits} bits, for slots 0 to {self.bits - 1}, "
                f"so these layers do not fit: {names}.\n{advice(preset, self.bits, fit_switch)}"
            )
        held = reduced(preset, self.abilities, directed_on, directed_switch)
        text, notes = self.render(Table.of(held.preset, slots))
        moves = {old: new for old, new in slots.items() if old != new}
        return Export(text, (*fit_notes(preset, slots), *notes), held.losses, moves)
