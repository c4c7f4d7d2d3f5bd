from presets.targets.code import Code, Syntax
from presets.targets.table import Table
from presets.targets.target import Target

from .traps import hidden_from_callbacks

# LuaJIT has neither | nor <<. Each bit comes once in a union, so adding them is the same.
_SYNTAX = Syntax(comment="--", banner="-- ", scope="layers.", union="+", indent="  ")
_FILE = """\
$banner
-- Use apply(): Fixture:setCategory() counts from 1, and setMask() lists layers to ignore.
--
--   local layers = require("collision_layers")
--   layers.apply(fixture, layers.SLOT_$example)

local layers = {}

layers.SLOT_$name = $slot$remark

layers.LAYER_$name = $bit

layers.MASK_$name = $union

local masks = {
  [layers.SLOT_$owner] = layers.MASK_$owner,
}

function layers.apply(fixture, slot)
  local mask = masks[slot] or error("no collision layer has slot " .. tostring(slot), 2)
  fixture:setFilterData(2 ^ slot, mask, 0)
end

return layers
"""


def render(table: Table) -> tuple[str, list[str]]:
    code = Code(table, _SYNTAX)
    return code.fill(_FILE), code.notes + hidden_from_callbacks(table)


TARGET = Target(
    key="love",
    title="LÖVE",
    use="love.physics, in Lua",
    bits=16,
    proof="Run in LÖVE 11",
    file_name="collision_layers.lua",
    render=render,
    comment=_SYNTAX.comment,
)
