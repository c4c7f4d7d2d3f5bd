from presets.model.reduction import EVERYTHING
from presets.targets.code import Code, Syntax
from presets.targets.table import Table
from presets.targets.target import Target

_SYNTAX = Syntax()
_FILE = """\
$banner
//
//     ApplyCollisionRules(manager);  // once, while every pair is still off
//     collider.layer = SLOT_$example;
+|//
+|// DETECTS_* has the layers that a layer is told of, and SOLID_* those that stop it.
+|// MASK_* and ApplyCollisionRules go either way: use them to find pairs, and then ask
+|// CollisionGroupsMeet, CollisionDetects and CollisionIsStoppedBy.

#ifndef COLLISION_LAYERS_HPP
#define COLLISION_LAYERS_HPP

#include <cstdint>

enum CollisionSlot : int {
    SLOT_$name = $slot,$remark
};

constexpr int COLLISION_SLOT_COUNT = $count;  // the highest slot, plus one

constexpr std::uint64_t LAYER_$name = 1ull << $slot;

constexpr std::uint64_t MASK_$name = $union;
+|
+|constexpr std::uint64_t DETECTS_$name = $detects;
+|
+|constexpr std::uint64_t SOLID_$name = $solid;
query|
query|constexpr std::uint64_t QUERY_$query = $union;
+|
+|constexpr std::uint64_t COLLISION_SENSORS = $sensors;
+|
+|inline bool CollisionQueryHits(std::uint64_t query, int slot) {
+|    return (query >> slot & 1) != 0;
+|}
+|
+|inline bool CollisionDetects(int slot, int other) {
+|    switch (slot) {
+|        case SLOT_$owner: return CollisionQueryHits(DETECTS_$owner, other);
+|    }
+|    return false;
+|}
+|
+|inline bool CollisionIsStoppedBy(int slot, int other) {
+|    switch (slot) {
+|        case SLOT_$owner: return CollisionQueryHits(SOLID_$owner, other);
+|    }
+|    return false;
+|}
+|
+|// Whether this layer has no solid cell, in a preset that has one.
+|inline bool CollisionIsSensor(int slot) {
+|    return CollisionQueryHits(COLLISION_SENSORS, slot);
+|}
+|
+|// Shapes of one group never meet. Group 0 is no group.
+|inline bool CollisionGroupsMeet(int groupA, int groupB) {
+|    return groupA == 0 || groupA != groupB;
+|}

// SetLayer may take ints or CollisionSlots. Each pair comes once, with the lower slot first.
template <typename Manager>
void ApplyCollisionRules(Manager&& manager) {
$rules
}

#endif
"""


def render(table: Table) -> tuple[str, list[str]]:
    code = Code(table, _SYNTAX)
    rules = "\n".join(
        f"    manager.SetLayer(SLOT_{code.name(a)}, SLOT_{code.name(b)}, true);"
        for a in table.rows
        for b in table.rows
        if a.slot <= b.slot and a.mask & b.bit
    )
    text = code.fill(
        _FILE, count=str(max(table.owners) + 1), rules=rules or "    (void)manager;  // no pair collides"
    )
    trap = "A manager that keeps its rows in 32-bit integers or bitsets needs 64 bits for"
    return text, code.notes + table.note(lambda row: row.slot >= 32, trap)


TARGET = Target(
    key="cpp",
    title="C++",
    use="A hand-written collision manager",
    bits=64,
    proof="Compiled and run",
    file_name="collision_layers.hpp",
    render=render,
    abilities=EVERYTHING,
    comment=_SYNTAX.comment,
)
