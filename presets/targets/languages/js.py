from presets.targets.code import Code, Syntax
from presets.targets.table import Table
from presets.targets.target import Target

_SYNTAX = Syntax(indent="  ", with_bit_31="({}) >>> 0")
_FILE = """\
$banner
//
//   import * as layers from "./collision-layers.js";
//   matterBody.collisionFilter = layers.matterFilter(layers.SLOT_$example);
//   layers.applyToPhaser(sprite, layers.SLOT_$example);
//   layers.applyToPlanck(fixture, layers.SLOT_$example);
//
// In Phaser's Arcade physics, give floors, groups and tilemap layers their layer too.
// Without one they meet slot 0 only.

export const SLOT_$name = $slot;$remark

export const LAYER_$name = $bit;

export const MASK_$name = $union;

const MASKS = new Map([
  [SLOT_$owner, MASK_$owner],
]);

/** @param {number} slot */
export function maskOf(slot) {
  const mask = MASKS.get(slot);
  if (mask === undefined) throw new RangeError(`no collision layer has slot $${slot}`);
  return mask;
}

/**
 * @param {number} slotA
 * @param {number} slotB
 */
export function collides(slotA, slotB) {
  return (maskOf(slotA) & (1 << slotB)) !== 0;
}

/**
 * A body's `collisionFilter`. Two bodies without `group` would never collide.
 * @param {number} slot
 */
export function matterFilter(slot) {
  return { category: 2 ** slot, mask: maskOf(slot), group: 0 };
}

/**
 * For a Matter or Arcade sprite, or an Arcade body, group or tilemap layer.
 * @param {{ setCollisionCategory(bit: number): unknown, setCollidesWith(mask: number): unknown }} object
 * @param {number} slot
 */
export function applyToPhaser(object, slot) {
  object.setCollidesWith(maskOf(slot));
  object.setCollisionCategory(2 ** slot);
}

/** @typedef {{ categoryBits: number, maskBits: number, groupIndex: number }} PlanckFilter */

/**
 * @param {{ setFilterData(filter: PlanckFilter): void }} fixture
 * @param {number} slot
 */
export function applyToPlanck(fixture, slot) {
  fixture.setFilterData({ categoryBits: 2 ** slot, maskBits: maskOf(slot), groupIndex: 0 });
}
"""


def render(table: Table) -> tuple[str, list[str]]:
    code = Code(table, _SYNTAX)
    return code.fill(_FILE), [
        *code.notes,
        *table.note(
            lambda row: not row.mask & 1,
            "In Matter, Phaser's included, world bounds and default bodies use the bit of slot 0. "
            "Layers that do not meet slot 0 pass through them",
        ),
        *table.note(
            lambda row: row.slot >= 16,
            "A planck fixture that is left at its default mask, 0xFFFF, ignores slots 16 and up",
        ),
        *table.note(
            lambda row: row.slot == 31,
            "Phaser's Arcade groups leave slot 31 out of their default mask, and & makes it negative. "
            "Test bits with !== 0, because > 0 misses",
        ),
    ]


TARGET = Target(
    key="js",
    title="JavaScript",
    use="Matter, Phaser, planck",
    bits=32,
    proof="Run in Matter, planck and Phaser's two physics systems",
    file_name="collision-layers.js",
    render=render,
    comment=_SYNTAX.comment,
)
