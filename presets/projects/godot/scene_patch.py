"""Changes values in a scene's text, and no other byte."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from presets.projects.text import line_end

from .scene_file import TRACK_PATH, TRACK_VALUES, node_path, whole_number
from .syntax import Statement, attributes, removal, statements

Edit = tuple[int, int, str]

# The keys that the editor writes before a node's layer and mask, so that its next save moves nothing.
_EARLIER = re.compile(
    r"(unique_name_in_owner|process_\w+|pause_mode|physics_interpolation_mode|editor_description|visible|top_level"
    r"|(self_)?modulate|show_behind_parent|clip_children|light_mask|visibility_\w+|z_\w+|y_sort_enabled|texture_\w+"
    r"|material|use_parent_material|position|rotation\w*|scale|skew|transform|disable_mode|input_\w+|use_collision"
    r"|enabled|exclude_parent|target_position|cast_to|shape|margin|max_results|collision_layer)"
)


class Section(NamedTuple):
    kind: str
    given: dict[str, str]  # its header's attributes
    header: Statement
    statements: list[Statement]

    @property
    def path(self) -> str:
        """A node's path, or a resource's id and a colon."""
        return node_path(self.given) if self.kind == "node" else f"{self.given.get('id', self.kind)}:"


def sections(text: str) -> list[Section]:
    found: list[Section] = []
    for statement in statements(text):
        if statement.key is None:
            found.append(
                Section(
                    "".join(statement.value.split(maxsplit=1)[:1]), attributes(statement.value), statement, []
                )
            )
        elif found:
            found[-1].statements.append(statement)
    return found


def value_edits(text: str, section: Section, values: Mapping[str, int | None]) -> Iterator[Edit]:
    """None takes a key out."""
    for key, bits in sorted(values.items()):
        there = [statement for statement in section.statements if statement.key == key]
        if bits is None:
            yield from (removal(text, statement) for statement in there)
        elif there:
            yield there[-1].value_start, there[-1].value_end, str(bits)
        else:
            yield _insertion(text, section, key, bits)


def track_edits(section: Section, renumber: Callable[[int], int]) -> Iterator[tuple[str, list[Edit]]]:
    """For each animation track of a layer or a mask that changes: its node's path, and the edits."""
    by_key = {statement.key: statement for statement in section.statements}
    for key, statement in by_key.items():
        keys = (
            by_key.get(f"{(key or '').removesuffix('path')}keys")
            if TRACK_PATH.fullmatch(statement.value)
            else None
        )
        if keys and (values := TRACK_VALUES.search(keys.value)):
            start = keys.value_start + values.start(1)
            edits = [
                (start + number.start(), start + number.end(), str(renumber(bits)))
                for number in re.finditer(r"[^\s,]+", values[1])
                if (bits := whole_number(number[0])) is not None and renumber(bits) != bits
            ]
            if edits:
                yield statement.value.split('"')[1], edits


def _insertion(text: str, section: Section, key: str, bits: int) -> Edit:
    prefix, _, name = key.rpartition("/")
    after = section.header
    for statement in section.statements:
        other = statement.key or ""
        if prefix and other == f"{prefix}/collision_layer":
            after = statement
        elif not prefix and not (_EARLIER.fullmatch(other) or name == "area_mask"):
            break
        elif not prefix:
            after = statement
    line, end = f"{key} = {bits}", text.find("\n", after.value_end)
    rest = text[after.value_end : end if end >= 0 else None].strip()
    if end < 0:
        return len(text), len(text), line_end(text) + line
    if rest[:1] not in ("", ";"):  # a header can have a key on its own line
        return after.value_end, after.value_end, line_end(text) + line + line_end(text)
    return end + 1, end + 1, line + ("\r\n" if text[end - 1] == "\r" else "\n")
