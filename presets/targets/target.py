from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from presets.errors import PresetError
from presets.model.preset import Preset
from presets.model.reduction import Abilities, Reduced, reduced
from presets.model.rules import Slots
from presets.wording import quoted

from .fit import advice, as_fitted, fit_notes, fitted_slots
from .rays import free_bit, hidden_hits, ray_losses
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
    rays_test_both_masks: bool = False

    def holds(self, preset: Preset) -> bool:
        """False if a layer is past the last slot, or if fitting would free a bit that a query needs."""
        if max(preset.layer_at, default=0) >= self.bits:
            return False
        if not self.rays_test_both_masks or free_bit(preset.layer_at, self.bits):
            return True
        # Turning the directed pairs off can only leave more layers that meet nothing.
        is_needed = hidden_hits(reduced(preset, self.abilities, directed_on=False))
        return not (is_needed and self._can_spare_a_bit(preset))

    def export(
        self,
        preset: Preset,
        fit: bool = False,
        fit_switch: str = "--fit",
        directed_on: bool = True,
        directed_switch: str = "--directed off",
    ) -> Export:
        held = reduced(preset, self.abilities, directed_on, directed_switch)
        hidden = hidden_hits(held) if self.rays_test_both_masks else []
        spare = bool(hidden) and self._can_spare_a_bit(preset)
        slots = fitted_slots(preset, self.bits, spare) if fit else preset.own_slots
        if outside := [old for old, new in slots.items() if new >= self.bits]:
            names = ", ".join(f"{quoted(preset.layer_at[slot].name)} (slot {slot})" for slot in outside)
            raise PresetError(
                f"{self.title} has {self.bits} bits, for slots 0 to {self.bits - 1}, "
                f"so these layers do not fit: {names}.\n{advice(preset, self.bits, fit_switch)}"
            )
        table, losses = Table.of(preset, slots, held), held.losses
        if self.rays_test_both_masks and preset.queries:
            table = replace(table, ray_bit=free_bit(slots.values(), self.bits))
        if hidden and not table.ray_bit:
            remedy = f"Use {fit_switch} to free one" if spare else "Delete a layer"
            losses = (*losses, *ray_losses(preset, hidden, remedy))
        text, notes = self.render(table)
        moves = {old: new for old, new in slots.items() if old != new}
        return Export(text, (*fit_notes(preset, slots), *notes), losses, moves)

    def as_exported(self, preset: Preset, directed_on: bool = True) -> Reduced:
        """How a game would behave with this export, fitted if need be."""
        held = as_fitted(reduced(preset, self.abilities, directed_on), preset, self.title, self.bits)
        hidden = held.fits and self.rays_test_both_masks and hidden_hits(held)
        if hidden and not self._can_spare_a_bit(preset):
            rules, lost = (
                held.preset.rules.turned(hidden, False),
                ray_losses(preset, hidden, "Delete a layer"),
            )
            return held._replace(preset=replace(held.preset, rules=rules), losses=(*held.losses, *lost))
        return held

    def _can_spare_a_bit(self, preset: Preset) -> bool:
        return len(set(fitted_slots(preset, self.bits, spare=1).values())) < self.bits
