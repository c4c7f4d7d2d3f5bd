"""What writing a preset into a project would change. Nothing is written until `Plan.carry_out`."""

import itertools
from dataclasses import dataclass
from pathlib import Path

from presets import files
from presets.fit import Slots, moves_table
from presets.names import counted, listed, name_key, quoted
from presets.preset import Preset, slot_pair

from .placement import matched_slots, same_slots
from .reading import Reading
from .settings import Cells, Names, Texts


@dataclass(frozen=True)
class Plan:
    changes: tuple[str, ...]  # by name; renames first, because they change what the game's scenes mean
    notes: tuple[str, ...]
    before: Texts
    after: Texts
    nothing_to_do: str  # what to say if there are no changes

    @property
    def paths(self) -> list[Path]:
        return [path for path, text in self.after.items() if text != self.before[path]]

    def carry_out(self) -> None:
        expected = {path: text.encode() for path, text in self.before.items()}
        files.write_all({path: self.after[path].encode() for path in self.paths}, expected)


def plan(preset: Preset, reading: Reading, fit: bool = False, fit_switch: str = "--fit") -> Plan:
    """Only what differs from the reading is touched, so writing an import back changes nothing."""
    settings, theirs, format = reading.settings, reading.preset.layer_at, reading.format
    slots = matched_slots(preset, reading) if fit else same_slots(preset, reading, fit_switch)
    ours = {new: preset.layer_at[old].name for old, new in sorted(slots.items(), key=lambda move: move[1])}
    names: Names = {
        slot: name
        for slot, name in ours.items()
        if slot not in theirs or (name != theirs[slot].name and not fit and slot not in settings.locked)
    }
    wanted = {
        slot_pair(slots[a], slots[b]): preset.collides(a, b)
        for a, b in itertools.combinations_with_replacement(slots, 2)
    }
    had = reading.preset.collides if settings.rows is None else settings.collides
    differing: Cells = {pair: collide for pair, collide in sorted(wanted.items()) if collide != had(*pair)}
    cells = {} if settings.rows is None else differing

    renamed = [slot for slot in names if slot in settings.names]
    changes = [
        *(f"Rename {quoted(theirs[s].name)} to {quoted(names[s])}, in {format.place(s)}" for s in renamed),
        *(f"Add {quoted(name)}, in {format.place(s)}" for s, name in names.items() if s not in renamed),
        *(
            f"Turn {'on' if collide else 'off'} {quoted(ours[a])} with {quoted(ours[b])}"
            for (a, b), collide in cells.items()
        ),
    ]
    notes = _notes(preset, reading, slots, names, fit_switch)
    if settings.rows is None:
        notes.append(_only_names_note(len(differing)))
    after = settings.patch(names, cells) if changes else settings.texts
    done = "The project is up to date." if settings.rows else "The project's layer names are up to date."
    return Plan(tuple(changes), tuple(notes), settings.texts, after, done)


def _notes(preset: Preset, reading: Reading, slots: Slots, names: Names, fit_switch: str) -> list[str]:
    notes, settings = [], reading.settings
    if table := moves_table(preset, slots):
        notes.append(f"These layers have other slots in the project than in the preset:\n{table}")
    if names.keys() & settings.names.keys():
        notes.append(
            "Scenes store slots, so whatever is on a renamed layer stays on it, under the new name. "
            f"To leave the project's layers as they are, use {fit_switch}."
        )
    left = {slot: name for slot, name in settings.names.items() if slot not in slots.values()}
    if left:
        shown = listed([quoted(reading.preset.layer_at[slot].name) for slot in sorted(left)])
        notes.append(f"Only the project has these layers, so they and their rules stay as they are: {shown}.")
    taken = set(map(name_key, left.values()))
    if repeated := [quoted(name) for name in names.values() if name_key(name) in taken]:
        notes.append(f"The project has {listed(repeated)} in another slot too; {fit_switch} would use it.")
    return notes


def _only_names_note(differing: int) -> str:
    state = f" The preset differs from the scenes in {counted(differing, 'pair')}." if differing else ""
    return (
        "Godot keeps its rules in each node, and scenes are never rewritten, so only names are written."
        f"{state} To apply the rules from a script, use the gdscript export."
    )
