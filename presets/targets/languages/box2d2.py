from presets.targets.code import Code, Syntax
from presets.targets.table import Table
from presets.targets.target import Target

from .traps import hidden_from_callbacks

_SYNTAX = Syntax()
_FILE = """\
$banner
//
//     fixtureDef.filter = CollisionFilter(SLOT_$example);
//     fixture->SetFilterData(CollisionFilter(SLOT_$example));

#ifndef COLLISION_LAYERS_BOX2D_HPP
#define COLLISION_LAYERS_BOX2D_HPP

#include <cstdint>

#if __has_include(<box2d/box2d.h>)
#include <box2d/box2d.h>
#else
#include <Box2D/Box2D.h>  // before 2.4
#endif

enum CollisionSlot : int {
    SLOT_$name = $slot,$remark
};

constexpr std::uint16_t LAYER_$name = 1u << $slot;

constexpr std::uint16_t MASK_$name = $union;

inline std::uint16_t CollisionMask(CollisionSlot slot) {
    switch (slot) {
        case SLOT_$owner: return MASK_$owner;
    }
    return 0;
}

inline b2Filter CollisionFilter(CollisionSlot slot) {
    b2Filter filter;
    filter.categoryBits = static_cast<std::uint16_t>(1u << slot);
    filter.maskBits = CollisionMask(slot);
    filter.groupIndex = 0;  // a group would override the masks
    return filter;
}

#endif
"""


def render(table: Table) -> tuple[str, list[str]]:
    code = Code(table, _SYNTAX)
    return code.fill(_FILE), code.notes + hidden_from_callbacks(table)


TARGET = Target(
    key="box2d2",
    title="Box2D 2",
    use="Box2D 2.x, in C++",
    bits=16,
    proof="Run in Box2D 2.4",
    file_name="collision_layers.hpp",
    render=render,
    comment=_SYNTAX.comment,
)
