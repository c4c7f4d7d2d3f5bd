"""The flat file that a game loads at run time."""

from presets.errors import PresetError
from presets.model.reduction import EVERYTHING
from presets.storage.json_node import parse
from presets.storage.to_json import json_list, json_object
from presets.targets.table import Table
from presets.targets.target import Target

_KEYS = ("name", "slot", "bit", "mask")
_RULE_KEYS = ("detects", "solid")
_QUERY_KEYS = ("name", "mask")


def render(table: Table) -> tuple[str, list[str]]:
    has_rule_keys = not table.preset.rules.is_plain
    rows = (
        {"name": row.layer.name, "slot": row.slot, "bit": row.bit, "mask": row.mask}
        | ({"detects": row.detects, "solid": row.solid} if has_rule_keys else {})
        for row in table.rows
    )
    queries = [{"name": row.query.name, "mask": row.mask} for row in table.queries]
    return json_object(json_list("layers", rows), *([json_list("queries", queries)] if queries else [])), [
        *table.note(
            lambda row: row.slot >= 32,
            "JavaScript's & and | keep only 32 bits, so use BigInt for slots 32 and up",
        ),
        *table.note(
            lambda row: (row.bit | row.mask) >> 53,
            "JSON.parse rounds numbers past 53 bits, which can lose a mask's low bits. "
            "In JavaScript, quote the digits before parsing, and give them to BigInt, for",
        ),
    ]


TARGET = Target(
    key="json",
    title="JSON",
    use="Any game, at run time",
    bits=64,
    proof="Loaded in Python and Node",
    file_name="collision_layers.json",
    render=render,
    abilities=EVERYTHING,
)


def is_json_export(data: bytes) -> bool:
    """JSON has no comments, so only its keys can tell."""
    try:
        members = parse(data).members(["layers", "queries"], required=["layers"])
        for layer in members["layers"].items():
            layer.members(_KEYS + _RULE_KEYS, required=_KEYS)
        for query in members["queries"].items() if "queries" in members else ():
            query.members(_QUERY_KEYS, required=_QUERY_KEYS)
    except PresetError:
        return False
    return True
