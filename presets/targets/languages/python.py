from presets.targets.code import Code, Syntax
from presets.targets.table import Table
from presets.targets.target import Target

from .traps import hidden_from_queries

_SYNTAX = Syntax(comment="#", banner="", several_lines="(\n{}\n)")
_FILE = '''\
"""$banner

pymunk:
    shape.filter = collision_layers.shape_filter(collision_layers.SLOT_$example)

pygame:
    sprite.collision_slot = collision_layers.SLOT_$example
    hits = pygame.sprite.spritecollide(sprite, group, False, collision_layers.collided)
"""

from typing import Any

SLOT_$name = $slot$remark

LAYER_$name = 1 << $slot

MASK_$name = $union

MASKS = {
    SLOT_$owner: MASK_$owner,
}


def collides(slot_a: int, slot_b: int) -> bool:
    return bool(MASKS[slot_a] & (1 << slot_b))


def shape_filter(slot: int) -> Any:
    """The pymunk.ShapeFilter for a shape on this layer."""
    import pymunk  # here, so that a pygame game does not need it

    return pymunk.ShapeFilter(categories=1 << slot, mask=MASKS[slot])


def collided(a: Any, b: Any) -> bool:
    """The `collided` callback for pygame sprites that have a `rect` and a `collision_slot`."""
    if a is b or not collides(a.collision_slot, b.collision_slot):
        return False
    return bool(a.rect.colliderect(b.rect))
'''


def render(table: Table) -> tuple[str, list[str]]:
    code = Code(table, _SYNTAX)
    return code.fill(_FILE), code.notes + hidden_from_queries(table, "pymunk's queries")


TARGET = Target(
    key="python",
    title="Python",
    use="pygame, pymunk",
    bits=32,
    proof="Run in pymunk and pygame",
    file_name="collision_layers.py",
    render=render,
    comment=_SYNTAX.comment,
)
