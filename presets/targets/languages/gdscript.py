from presets.model.reduction import GODOT_4
from presets.targets.code import Code, Syntax
from presets.targets.table import Table
from presets.targets.target import Target

_SYNTAX = Syntax(comment="#", banner="# ", indent="\t", several_lines="(\n{}\n)")
_FILE = """\
$banner
# The inspector and Godot 4's set_collision_mask_value() count from 1: use SLOT_* + 1.
#
#     CollisionLayers.apply(self, CollisionLayers.SLOT_$example)

class_name CollisionLayers

const SLOT_$name = $slot$remark

const LAYER_$name = 1 << $slot

const MASK_$name = $union

const MASKS = {
\tSLOT_$owner: MASK_$owner,
}


# For a 2D or 3D body or area, or any other node with these two properties.
static func apply(body: Node, slot: int) -> void:
\tbody.collision_layer = 1 << slot
\tbody.collision_mask = MASKS[slot]


static func collides(slot_a: int, slot_b: int) -> bool:
\treturn (MASKS[slot_a] & (1 << slot_b)) != 0
"""


def render(table: Table) -> tuple[str, list[str]]:
    code = Code(table, _SYNTAX)
    trap = "Before Godot 3.4 the inspector shows 20 layers. These work, but cannot be seen there"
    return code.fill(_FILE), code.notes + table.note(lambda row: row.slot >= 20, trap)


TARGET = Target(
    key="gdscript",
    title="GDScript",
    use="Godot 3 and 4",
    bits=32,
    proof="Run in Godot 3 and 4",
    file_name="collision_layers.gd",
    render=render,
    abilities=GODOT_4,
    comment=_SYNTAX.comment,
)
