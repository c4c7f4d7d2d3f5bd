from presets.targets.code import Code, Syntax
from presets.targets.table import Table
from presets.targets.target import Target

from .traps import hidden_from_queries

_SYNTAX = Syntax(indent="  ")
_FILE = """\
$banner
// GROUPS_* is what Rapier takes: the bit in the upper half, and the mask in the lower.
//
//   import * as layers from "./collision-layers.js";
//   RAPIER.ColliderDesc.ball(0.5).setCollisionGroups(layers.GROUPS_$example);
//   collider.setCollisionGroups(layers.collisionGroups(layers.SLOT_$example));

export const SLOT_$name = $slot;$remark

export const LAYER_$name = 1 << $slot;

export const MASK_$name = $union;

export const GROUPS_$name = $groups;

const GROUPS = new Map([
  [SLOT_$owner, GROUPS_$owner],
]);

/**
 * For a collider on this layer, or for a query that finds what this layer collides with.
 * @param {number} slot
 */
export function collisionGroups(slot) {
  const groups = GROUPS.get(slot);
  if (groups === undefined) throw new RangeError(`no collision layer has slot $${slot}`);
  return groups;
}
"""


def render(table: Table) -> tuple[str, list[str]]:
    code = Code(table, _SYNTAX)
    text = code.fill(_FILE, groups=lambda row: f"0x{row.bit << 16 | row.mask:08X}")
    return text, code.notes + hidden_from_queries(table, "Rapier's queries that are given groups")


TARGET = Target(
    key="rapier-js",
    title="Rapier JS",
    use="Rapier's packed groups",
    bits=16,
    proof="Run in Rapier 2D",
    file_name="collision-layers.js",
    render=render,
    comment=_SYNTAX.comment,
)
