from presets.targets.code import Code, Syntax
from presets.targets.table import Table
from presets.targets.target import Target

from .traps import hidden_from_queries

_SYNTAX = Syntax(banner="//! ")
_FILE = """\
$banner
//!
//! ```ignore
//! let (memberships, filters) = collision_layers::filter(collision_layers::SLOT_$example);
//! // Avian
//! CollisionLayers::from_bits(memberships, filters);
//! // bevy_rapier
//! CollisionGroups::new(Group::from_bits_retain(memberships), Group::from_bits_retain(filters));
//! ```

#![allow(dead_code)]

pub const SLOT_$name: usize = $slot;$remark

pub const LAYER_$name: u32 = 1 << $slot;

pub const MASK_$name: u32 = $union;

/// The memberships and filters of a collider on this layer.
pub const fn filter(slot: usize) -> (u32, u32) {
    match slot {
        SLOT_$owner => (LAYER_$owner, MASK_$owner),
        _ => panic!("no collision layer has this slot"),
    }
}

pub const fn collides(slot_a: usize, slot_b: usize) -> bool {
    filter(slot_a).1 & filter(slot_b).0 != 0
}
"""


def render(table: Table) -> tuple[str, list[str]]:
    code = Code(table, _SYNTAX)
    return code.fill(_FILE), code.notes + hidden_from_queries(table, "Rapier's queries that are given groups")


TARGET = Target(
    key="rust",
    title="Rust",
    use="Avian, bevy_rapier",
    bits=32,
    proof="Compiled and evaluated, not run in Bevy",
    file_name="collision_layers.rs",
    render=render,
    comment=_SYNTAX.comment,
)
