"""Writes layers and masks into scenes: where each is set, and as an override only if an instance differs."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator
from typing import cast

from presets.errors import PresetError
from presets.model.link import Place
from presets.model.rules import bits_of
from presets.objects.game import LAYERS, SCANS, GameObject, Role, means_everything
from presets.objects.intent import Intent
from presets.projects.progress import ignore_progress
from presets.projects.settings import ObjectWrite
from presets.projects.text import read_text, spliced
from presets.wording import counted, itemised, one_line

from . import other_bits
from .game import GodotGame
from .node_types import IN_A_MODEL, KEYS, TILE_SET
from .nodes import stored
from .reading import Reading
from .scene_patch import Edit, sections, value_edits

_Bits = dict[str, int]  # by LAYERS and SCANS


def write_objects(intent: Intent, left_out: Container[Place]) -> ObjectWrite:
    return _Write(intent, cast(GodotGame, intent.game), left_out).result()


class _Write:
    def __init__(self, intent: Intent, game: GodotGame, left_out: Container[Place]) -> None:
        self._intent, self._game, self._tree, self._left_out = intent, game, game.reading.tree, left_out
        self._renumber = intent.renumbering
        self._ideal: dict[Place, _Bits] = {}  # were nothing left out
        self._final: dict[Place, _Bits] = {}
        self._keys: dict[str, dict[str, dict[str, int | None]]] = defaultdict(dict)  # by file, path and key
        self._edited: set[Place] = set()
        self._followers: Counter[Place] = Counter()
        for position in game.bases_first:
            self._decide(game.objects[position], intent.now[position], intent.objects[position])

    def result(self) -> ObjectWrite:
        root, texts, edits, others = self._game.reading.files.root, {}, defaultdict[str, list[Edit]](list), []
        for file in sorted(self._game.reading.used if self._renumber.moves else self._keys):
            text = read_text(root / file)
            if file not in self._keys and not other_bits.MAY_HOLD_BITS.search(text):
                continue
            texts[file], moved = text, self._tree.scene(file).moved
            for section in sections(text):
                values = self._keys.get(file, {}).get(moved.get(section.path, section.path), {})
                edits[file] += value_edits(text, section, values)
                if self._renumber.moves:
                    for what, more in other_bits.in_a_section(
                        self._game, file, text, section, self._renumber
                    ):
                        others.append(one_line(f"{file} {what}"))
                        edits[file] += more
        after = {file: spliced(texts[file], found) for file, found in edits.items() if found}
        self._verify(after)
        settings = (
            list(other_bits.in_import_settings(self._game, self._renumber)) if self._renumber.moves else []
        )
        for file, texts[file], what, edit in settings:
            others.append(one_line(f"{file} {what}"))
            edits[file].append(edit)
        after |= {file: spliced(texts[file], edits[file]) for file, *_ in settings}
        return ObjectWrite(
            {found.place: text for found in self._game.objects if (text := self._in_words(found))},
            others,
            [*self._intent.unmet(), *self._script_notes()],
            {root / file: texts[file] for file in after},
            {root / file: text for file, text in after.items()},
        )

    def _decide(self, found: GameObject, now: GameObject, wanted: GameObject) -> None:
        place, base, resolved = found.place, found.base, self._tree.resolve(*found.place)
        old, is_left_out = stored(resolved.values), place in self._left_out
        ideal, final = self._ideal[place], self._final[place] = old.copy(), old.copy()
        for value, key in KEYS.items():
            if value == LAYERS and found.role is Role.CAST:
                continue
            has, wants = (x.layers if value == LAYERS else x.scans or 0 for x in (now, wanted))
            is_unknown = key not in resolved.values and (
                found.type == IN_A_MODEL or value in found.set_by_script
            )
            new = old[value] if is_unknown else self._renumber(old[value])
            if value not in found.set_by_script:
                is_by_init = key not in resolved.values and any(
                    e.starting == "_init" for e in resolved.effects
                )
                new = wants if is_by_init and has != wants else new & ~(has & ~wants) | wants & ~has
            ideal[value], inherited = new, self._inherited(base, value)
            if value in found.sets:
                final[value] = old[value] if is_left_out else new
                if final[value] != old[value]:
                    always = found.type == IN_A_MODEL or (found.type, value) == (TILE_SET, LAYERS)
                    self._set(found, key, None if final[value] == inherited and not always else final[value])
            elif is_left_out or new == (self._ideal[base][value] if base in self._ideal else inherited):
                final[value] = inherited
            else:
                final[value] = new
                if new != inherited:
                    self._set(found, key, new)
        if final != old and place not in self._edited:
            self._followers[self._game.source_of(found).place if found.inherited else base or place] += 1

    def _inherited(self, base: Place | None, value: str) -> int:
        if base in self._final:
            return self._final[base][value]
        values = self._tree.resolve(*base).values if base else {}
        return self._renumber(values[KEYS[value]]) if KEYS[value] in values else 1

    def _set(self, found: GameObject, key: str, bits: int | None) -> None:
        path = found.path
        if found.type == TILE_SET:
            id, _, layer = path.rpartition(":")
            path, key = f"{id}:", f"{layer}/{key}"
        self._keys[found.file].setdefault(path, {})[key] = bits
        self._edited.add(found.place)

    def _verify(self, texts: dict[str, str]) -> None:
        """Reads the patched texts back, as the project would then be."""
        before = self._game.reading
        after = (
            Reading(before.files.root, before.version, ignore_progress, before, texts) if texts else before
        )
        for dimension in (2, 3):
            old, new = ({found.place: found for found in x.objects(dimension)} for x in (before, after))
            for place in old.keys() | new.keys():
                if (
                    place in old
                    and place in new
                    and (old[place].type, old[place].states) == (new[place].type, new[place].states)
                ):
                    wanted = (
                        self._final[place]
                        if dimension == self._game.dimension
                        else stored(before.tree.resolve(*place).values)
                    )
                    if stored(after.tree.resolve(*place).values) == wanted:
                        continue
                raise PresetError(
                    f"{old.get(place) or new[place]} would not read back as intended, "
                    "so nothing was written. "
                    "If its file has just changed, try again; otherwise save it in Godot first"
                )

    def _in_words(self, found: GameObject) -> str:
        if found.place not in self._edited:
            return ""
        old, new = stored(self._tree.resolve(*found.place).values), self._final[found.place]
        was, now, parts = self._intent.project_names, self._intent.names, []
        for value, word, none in ((LAYERS, "on", "no layer"), (SCANS, "scans", "nothing")):
            before, after = was(old[value], none), now(new[value], none)
            if old[value] != new[value]:
                numbers = f"{after} ({old[value]} → {new[value]})"
                parts.append(f"{word} {numbers if before == after else f'{before} → {after}'}")
        followers = self._followers[found.place]
        also = f"; {counted(followers, 'instance')} follow{'s' * (followers == 1)}" if followers else ""
        return one_line(f"{found}: {'; '.join(parts) or 'keeps its values, as an override'}{also}")

    def _script_notes(self) -> Iterator[str]:
        intent, game, moves = self._intent, self._game, self._renumber.moves
        stuck = (
            line
            for place, now in intent.differences.items()
            for line in now.script_lines
            if not now.inherited
            and getattr(now, line.changes) != getattr(intent.object_at[place], line.changes)
        )
        lines = dict.fromkeys(stuck)
        yield from itemised(
            "Scripts are never rewritten, and these also set what is changing",
            dict.fromkeys(str(line) for line in lines if not line.uses_our_constants),
        )
        moved = bits_of(moves) | bits_of(
            slot for slot in moves.values() if slot is not None and slot not in intent.fates
        )
        tracks = {track for scene in game.reading.files.scenes.values() for track in scene.tracks}
        numbered = [line for line in game.script_lines if line not in tracks] if moves else []
        if any(line.uses_our_constants for line in (*lines, *numbered)):
            yield "Scripts use the generated CollisionLayers: export gdscript again, too."
        literal = [line for line in numbered if not line.uses_our_constants]
        yield from itemised(
            "These script lines hold a number that is changing, and are not rewritten",
            (str(line) for line in literal if line.bits is not None and _holds(line.bits, moved)),
        )
        yield from itemised(
            "These script lines compute their value, so they may hold one too",
            (str(line) for line in literal if line.bits is None),
        )
        files = game.reading.files
        unread = [file for file in files.unread if isinstance(file, str)] + [*files.models] * (
            game.dimension == 3
        )
        yield from itemised(
            "These files are binary or could not be read. Any layers in them keep their old numbers",
            map(one_line, sorted(unread) if moves else ()),
        )


def _holds(bits: int, moved: int) -> bool:
    return bool((~bits if means_everything(bits) else bits) & moved)
