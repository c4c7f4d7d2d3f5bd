"""Explains a game's objects, and the objects behind a cell, with the edit that would mend them."""

from collections.abc import Sequence
from typing import NamedTuple

from editor.model.game_objects import GameObjects
from presets.model.explain import Explanation
from presets.model.link import Place
from presets.model.preset import ColliderSpec
from presets.model.rules import is_query, slots_in
from presets.objects.explain import cell_summary, described, exceptions_to_a_cell, sides_of_a_cell
from presets.objects.game import GameObject, Verdict
from presets.objects.intent import Intent, Values
from presets.wording import counted

_MOST_NAMED = 400  # letters of a mixed cell's line; the Objects pane lists them all


class Remedy(NamedTuple):
    label: str
    values: dict[Place, Values]


Answer = tuple[Explanation, Remedy | None]


def explain_objects(objects: GameObjects, intent: Intent, places: Sequence[Place]) -> Answer:
    selected = [intent.object_at[place] for place in places]
    if len(selected) == 2:
        return _pair(intent, *selected)
    if len(selected) > 2:
        return Explanation(
            counted(len(selected), "object"), ("Select two to see why they do or do not meet.",)
        ), None
    (found,), names = selected, intent.names
    finding, now = objects.finding_on(found.place), intent.differences.get(found.place)
    causes = [finding.text.removeprefix(f"{found.file}:{found.line} ")] if finding else []
    causes.append(f"{found.file}:{found.line}, {found.type}: {described(found, names)}.")
    causes += [f"Not written yet. In the game it is {described(now, names)}."] if now else []
    causes += [f"Its values are set in {intent.game.source_of(found)}."] if found.inherited else []
    causes += dict.fromkeys(f"Changed by {line}" for line in found.script_lines)
    causes += [] if finding else ["Ctrl-click another object to see why the two do or do not meet."]
    remedy = None
    if finding and finding.remedy and intent.game.has_masks:
        remedy = Remedy(_label(intent, found, finding.remedy), {found.place: finding.remedy})
    return Explanation(found.label, tuple(causes)), remedy


def behind_cell(intent: Intent, a: int, b: int) -> tuple[list[str], Remedy | None]:
    if is_query(max(a, b)):
        return [], None
    if not intent.game.has_masks:
        return exceptions_to_a_cell(intent, a, b), None
    lines = cell_summary(intent.objects, a, b, intent.names)
    lines = [line if len(line) < _MOST_NAMED else line.partition(". ")[0] + "." for line in lines]
    lacking: dict[Place, Values] = {}
    for first, second in ((a, b), (b, a)):
        scanning, others = sides_of_a_cell(intent.objects, first, second)
        for found in others if scanning else ():
            lacking[found.place] = (
                found.layers,
                (lacking.get(found.place, (0, found.scans))[1] or 0) | 1 << second,
            )
    return lines, Remedy("Make All Detect", lacking) if lacking else None


def between_shapes(intent: Intent, a: ColliderSpec, b: ColliderSpec) -> list[str]:
    """The engine's own word on two of its objects, which may know more than their shapes do."""
    first, second = (intent.object_at.get(shape.object) if shape.object else None for shape in (a, b))
    if not (first and second):
        return []
    return [
        f"In the game, {_in_a_line(verdict)}"
        for verdict in intent.game.judge(first, second, intent.names, intent.preset.rules)
    ]


def _pair(intent: Intent, a: GameObject, b: GameObject) -> Answer:
    verdicts = intent.game.judge(a, b, intent.names, intent.preset.rules)
    first, *others = sorted(verdicts, key=lambda verdict: not verdict.meets)
    remedy = None
    if first.lacks_bit and intent.game.has_masks:
        scanner, missed = first.lacks_bit
        if missed.layers:
            found, values = scanner, (scanner.layers, (scanner.scans or 0) | 1 << slots_in(missed.layers)[-1])
        else:
            found, values = missed, (scanner.scans or 0, missed.scans or 0)
        if values[0].bit_count() == 1 or found is scanner:
            remedy = Remedy(_label(intent, found, values, found.name), {found.place: values})
    return Explanation(
        first.text, (*first.causes, *map(_in_a_line, others), *filter(None, [intent.game.caveat]))
    ), remedy


def _in_a_line(verdict: Verdict) -> str:
    return " ".join([f"{verdict.text}.", *verdict.causes[:1]])


def _label(intent: Intent, found: GameObject, values: tuple[int, int], name: str = "It") -> str:
    (layers, mask), names, old_mask = values, intent.names, found.scans or 0
    if layers != found.layers and mask == old_mask:
        return f"Put {name} on {names(layers, 'No Layer')}"
    if layers == found.layers and not old_mask & ~mask:
        return f"Make {name} Scan {names(mask & ~old_mask)}"
    return "Mend It"
