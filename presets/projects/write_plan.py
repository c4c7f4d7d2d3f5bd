"""What writing a preset into a project would change. Nothing is written until `Plan.carry_out`."""

import itertools
from collections.abc import Container, Iterator
from pathlib import Path
from typing import NamedTuple

from presets.errors import PresetError
from presets.model.link import Place
from presets.model.names import name_key
from presets.model.preset import Preset
from presets.model.reduction import reduced
from presets.model.rules import Slots, slot_pair
from presets.objects.game import Game
from presets.objects.grid import layers_in_use
from presets.storage.transaction import write_all
from presets.targets.fit import moves_table
from presets.wording import counted, itemised, listed, quoted

from .importing import ImportedProject
from .placement import matched_slots, same_slots
from .settings import Cells, Names, Texts

CLOSE_THE_EDITOR = (
    "Close Godot's editor first, or choose Reload when it asks: it would save over these changes."
)
_UP_TO_DATE = "The project is up to date."


class Plan(NamedTuple):
    changes: tuple[str, ...]  # by name; renames first, because they change what the game's scenes mean
    notes: tuple[str, ...]
    folder: Path
    before: dict[Path, bytes]
    after: dict[Path, bytes]
    nothing_to_do: str  # what to say if there are no changes
    objects: dict[Place, str] | None = None  # those of the changes that can be left out
    game: Game | None = None  # as it was read, if its objects are written

    @property
    def paths(self) -> list[Path]:
        return [path for path, data in self.after.items() if data != self.before[path]]

    @property
    def summary(self) -> str:
        paths = self.paths
        files = (
            listed([str(path) for path in paths])
            if len(paths) < 3
            else f"{len(paths):,} files in {self.folder}"
        )
        return f"{counted(len(self.changes), 'change')} to {files}"

    def carry_out(self) -> None:
        if self.game and self.game.has_changed():
            raise PresetError(
                f"{self.folder}: a file has changed on disk since it was read, so nothing was written"
            )
        write_all(self.folder, {path: self.after[path] for path in self.paths}, self.before)


class Options(NamedTuple):
    """The switches are what messages call the two options."""

    fit: bool = False
    directed_on: bool = True
    scenes: bool = False
    left_out: Container[Place] = ()
    fit_switch: str = "--fit"
    directed_switch: str = "--directed off"


def plan(preset: Preset, imported: ImportedProject, options: Options) -> Plan:
    """Only what differs from the project is touched, so writing an import back changes nothing."""
    settings, theirs, format = imported.settings, imported.preset.layer_at, imported.format
    held = reduced(preset, format.abilities, options.directed_on, options.directed_switch)
    preset, losses = (held.preset, held.losses) if format.holds_rules else (preset, ())
    slots = (
        matched_slots(preset, imported) if options.fit else same_slots(preset, imported, options.fit_switch)
    )
    if options.scenes:
        return _with_objects(preset, imported, slots, options)
    ours = {new: preset.layer_at[old].name for old, new in sorted(slots.items(), key=lambda move: move[1])}
    names: Names = {
        slot: name
        for slot, name in ours.items()
        if slot not in theirs
        or (name != theirs[slot].name and not options.fit and slot not in settings.locked)
    }
    _refuse_repeats(names, imported, options.fit_switch)
    wanted = {
        slot_pair(slots[a], slots[b]): preset.collides(a, b)
        for a, b in itertools.combinations_with_replacement(slots, 2)
    }
    had = settings.collides if format.holds_rules else imported.preset.collides
    differing: Cells = {pair: collide for pair, collide in sorted(wanted.items()) if collide != had(*pair)}
    cells = differing if format.holds_rules else {}
    renamed = {slot: name for slot, name in names.items() if slot in settings.names}
    changes = [
        *_namings(imported, renamed, {slot: name for slot, name in names.items() if slot not in renamed}),
        *(
            f"Turn {'on' if collide else 'off'} {quoted(ours[a])} with {quoted(ours[b])}"
            for (a, b), collide in cells.items()
        ),
    ]
    notes = [*losses, *_notes(preset, imported, slots, renamed, slots.values(), options.fit_switch)]
    if format.holds_rules and held.sensors:
        sensors = ", ".join(quoted(preset.layer_at[slot].name) for slot in sorted(held.sensors))
        notes.append(
            f"The matrix cannot say what is solid. Make the colliders on these layers triggers: {sensors}."
        )
    if any(not imported.preset.query_named(query.name) for query in preset.queries):
        notes.append("A project's settings hold no queries. An export as code has their masks.")
    if not format.holds_rules:
        state = (
            f" The preset differs from the scenes in {counted(len(differing), 'pair')}." if differing else ""
        )
        notes.append(
            f"Godot keeps its rules in each node, and only names are written without --scenes.{state}"
        )
    after = settings.patch(names, cells) if changes else settings.texts
    done = _UP_TO_DATE if format.holds_rules else "The project's layer names are up to date."
    return Plan(
        tuple(changes), tuple(notes), imported.project.folder, _encoded(settings.texts), _encoded(after), done
    )


def _with_objects(preset: Preset, imported: ImportedProject, slots: Slots, options: Options) -> Plan:
    settings, theirs, format = imported.settings, imported.preset.layer_at, imported.format
    intent = imported.intent(preset.with_slots(slots))
    if intent is None or format.write_objects is None:
        raise PresetError(
            f"a {format.title} project's scenes are never written; its rules are in its settings"
        )
    ours, fates = intent.preset.layer_at, intent.fates
    for slot in sorted(theirs.keys() & ours.keys() - fates.keys()):
        raise PresetError(
            f"{quoted(ours[slot].name)} would move to {format.place(slot)}, where the project has "
            f"{quoted(theirs[slot].name)}, which the preset lacks. "
            "Choose another slot, or update the preset first"
        )
    # Of several layers that become one, the one that stays is the one with the slot, or else with the name.
    order = sorted(
        fates, key=lambda old: (fates[old] == old, bool(intent.preset.layer_named(theirs[old].name)))
    )
    came_from = {fates[old]: old for old in order}
    changes, renamed = [], Names()
    for old, new in sorted(fates.items()):
        name = quoted(theirs[old].name)
        if new is None:
            changes.append(f"Delete {name}, in {format.place(old)}")
        elif came_from[new] != old:
            changes.append(f"Merge {name} into {quoted(ours[new].name)}")
        else:
            changes += [f"Move {name} from {format.place(old)} to {format.place(new)}"] * (old != new)
            renamed |= {old: ours[new].name} if ours[new].name != theirs[old].name and not options.fit else {}
    # A layer without a name is known only by its use, so one that loses its last user gets a name.
    kept = layers_in_use(intent.objects)
    idle = {s for s in theirs.keys() - settings.names.keys() - renamed.keys() if not kept >> s & 1}
    came_from = {new: old for new, old in came_from.items() if new != old or old not in idle}
    added = {slot: layer.name for slot, layer in sorted(ours.items()) if slot not in came_from}
    names = {old: "" for old in fates if old not in ours and old in settings.names}
    names |= {s: ours[s].name for s in ours if came_from.get(s) != s or s in renamed}
    _refuse_repeats(names, imported, options.fit_switch)
    write = format.write_objects(intent, options.left_out)
    changes = [*_namings(imported, renamed, added), *changes, *write.changes.values(), *write.other_changes]
    notes = [*write.notes, *_notes(preset, imported, slots, renamed, fates, options.fit_switch)]
    if write.after:
        notes.insert(0, CLOSE_THE_EDITOR)
    before, after = settings.texts | write.before, settings.patch(names, {}) | write.after
    folder = imported.project.folder
    return Plan(
        tuple(changes),
        tuple(notes),
        folder,
        _encoded(before),
        _encoded(after),
        _UP_TO_DATE,
        write.changes,
        intent.game,
    )


def _encoded(texts: Texts) -> dict[Path, bytes]:
    return {path: text.encode() for path, text in texts.items()}


def _namings(imported: ImportedProject, renamed: Names, added: Names) -> Iterator[str]:
    theirs, place = imported.preset.layer_at, imported.format.place
    for slot, name in renamed.items():
        is_named = slot in imported.settings.names
        yield (
            f"{f'Rename {quoted(theirs[slot].name)} to' if is_named else 'Add'} "
            f"{quoted(name)}, in {place(slot)}"
        )
    yield from (f"Add {quoted(name)}, in {place(slot)}" for slot, name in added.items())


def _refuse_repeats(names: Names, imported: ImportedProject, fit_switch: str) -> None:
    """Moving the name would leave the game's objects behind, and keeping both would give it to two layers."""
    place = imported.format.place
    staying = {name_key(name): slot for slot, name in imported.settings.names.items() if slot not in names}
    rows = [
        f"\n  {quoted(name)} is in {place(slot)}, and in the project in {place(staying[name_key(name)])}"
        for slot, name in names.items()
        if name and name_key(name) in staying
    ]
    if rows:
        raise PresetError(
            f"these names would be in the project twice:{''.join(rows)}\n"
            "Scenes store slots, so a layer is not moved for you. "
            f"Move it back, or use {fit_switch} to write its rules to the slot that it has in the project."
            + ("" if imported.format.holds_rules else " With --scenes, its nodes move with it.")
        )


def _notes(
    preset: Preset,
    imported: ImportedProject,
    slots: Slots,
    renamed: Names,
    written: Container[int],
    fit_switch: str,
) -> Iterator[str]:
    theirs, settings = imported.preset.layer_at, imported.settings
    if table := moves_table(preset, slots):
        yield f"These layers have other slots in the project than in the preset:\n{table}"
    if renamed.keys() & settings.names.keys():
        yield (
            "Scenes store slots, so whatever is on a renamed layer stays on it, under the new name. "
            f"To leave the project's layers as they are, use {fit_switch}."
        )
    for name in (settings.names[slot] for slot in renamed if slot in settings.names):
        lines = imported.game.lines_naming(name) if imported.game else ()
        yield from itemised(
            f"These script lines use the old name {quoted(name)}", dict.fromkeys(map(str, lines))
        )
    if left := [quoted(theirs[slot].name) for slot in sorted(settings.names) if slot not in written]:
        yield f"Only the project has these layers, so they and their rules stay as they are: {listed(left)}."
