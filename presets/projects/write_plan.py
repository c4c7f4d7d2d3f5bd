"""What writing a preset into a project would change. Nothing is written until `Plan.carry_out`."""

import itertools
from pathlib import Path
from typing import NamedTuple

from presets.errors import PresetError
from presets.model.names import name_key
from presets.model.preset import Preset
from presets.model.reduction import reduced
from presets.model.rules import Slots, slot_pair
from presets.storage.transaction import write_all
from presets.targets.fit import moves_table
from presets.wording import counted, listed, quoted

from .importing import ImportedProject
from .placement import matched_slots, same_slots
from .settings import Cells, Names, Texts


class Plan(NamedTuple):
    changes: tuple[str, ...]  # by name; renames first, because they change what the game's scenes mean
    notes: tuple[str, ...]
    folder: Path
    before: Texts
    after: Texts
    nothing_to_do: str  # what to say if there are no changes

    @property
    def paths(self) -> list[Path]:
        return [path for path, text in self.after.items() if text != self.before[path]]

    def carry_out(self) -> None:
        expected = {path: text.encode() for path, text in self.before.items()}
        write_all(self.folder, {path: self.after[path].encode() for path in self.paths}, expected)


def plan(
    preset: Preset,
    imported: ImportedProject,
    fit: bool = False,
    fit_switch: str = "--fit",
    directed_on: bool = True,
    directed_switch: str = "--directed off",
) -> Plan:
    """Only what differs from the project is touched, so writing an import back changes nothing."""
    settings, theirs, format = imported.settings, imported.preset.layer_at, imported.format
    held = reduced(preset, format.abilities, directed_on, directed_switch)
    preset, losses = (held.preset, held.losses) if format.holds_rules else (preset, ())
    slots = matched_slots(preset, imported) if fit else same_slots(preset, imported, fit_switch)
    ours = {new: preset.layer_at[old].name for old, new in sorted(slots.items(), key=lambda move: move[1])}
    names: Names = {
        slot: name
        for slot, name in ours.items()
        if slot not in theirs or (name != theirs[slot].name and not fit and slot not in settings.locked)
    }
    _refuse_repeats(names, imported, fit_switch)
    wanted = {
        slot_pair(slots[a], slots[b]): preset.collides(a, b)
        for a, b in itertools.combinations_with_replacement(slots, 2)
    }
    had = settings.collides if format.holds_rules else imported.preset.collides
    differing: Cells = {pair: collide for pair, collide in sorted(wanted.items()) if collide != had(*pair)}
    cells = differing if format.holds_rules else {}

    renamed = [slot for slot in names if slot in settings.names]
    changes = [
        *(f"Rename {quoted(theirs[s].name)} to {quoted(names[s])}, in {format.place(s)}" for s in renamed),
        *(f"Add {quoted(name)}, in {format.place(s)}" for s, name in names.items() if s not in renamed),
        *(
            f"Turn {'on' if collide else 'off'} {quoted(ours[a])} with {quoted(ours[b])}"
            for (a, b), collide in cells.items()
        ),
    ]
    notes = [*losses, *_notes(preset, imported, slots, names, fit_switch)]
    if format.holds_rules and held.sensors:
        sensors = ", ".join(quoted(preset.layer_at[slot].name) for slot in sorted(held.sensors))
        notes.append(
            f"The matrix cannot say what is solid. Make the colliders on these layers triggers: {sensors}."
        )
    if preset.queries:
        notes.append("A project's settings hold no queries. An export as code has their masks.")
    if not format.holds_rules:
        notes.append(_only_names_note(len(differing)))
    after = settings.patch(names, cells) if changes else settings.texts
    done = "The project is up to date." if format.holds_rules else "The project's layer names are up to date."
    return Plan(tuple(changes), tuple(notes), imported.project.folder, settings.texts, after, done)


def _refuse_repeats(names: Names, imported: ImportedProject, fit_switch: str) -> None:
    """Moving the name would leave the game's objects behind, and keeping both would give it to two layers."""
    place = imported.format.place
    staying = {name_key(name): slot for slot, name in imported.settings.names.items() if slot not in names}
    rows = [
        f"\n  {quoted(name)} is in {place(slot)}, and in the project in {place(staying[name_key(name)])}"
        for slot, name in names.items()
        if name_key(name) in staying
    ]
    if rows:
        raise PresetError(
            f"these names would be in the project twice:{''.join(rows)}\n"
            "Scenes store slots, so a layer is not moved for you. "
            f"Move it back, or use {fit_switch} to write its rules to the slot that it has in the project."
        )


def _notes(
    preset: Preset, imported: ImportedProject, slots: Slots, names: Names, fit_switch: str
) -> list[str]:
    notes, settings = [], imported.settings
    if table := moves_table(preset, slots):
        notes.append(f"These layers have other slots in the project than in the preset:\n{table}")
    if names.keys() & settings.names.keys():
        notes.append(
            "Scenes store slots, so whatever is on a renamed layer stays on it, under the new name. "
            f"To leave the project's layers as they are, use {fit_switch}."
        )
    left = {slot: name for slot, name in settings.names.items() if slot not in slots.values()}
    if left:
        shown = listed([quoted(imported.preset.layer_at[slot].name) for slot in sorted(left)])
        notes.append(f"Only the project has these layers, so they and their rules stay as they are: {shown}.")
    return notes


def _only_names_note(differing: int) -> str:
    state = f" The preset differs from the scenes in {counted(differing, 'pair')}." if differing else ""
    return (
        "Godot keeps its rules in each node, and scenes are never rewritten, so only names are written."
        f"{state} To apply the rules from a script, use the gdscript export."
    )
