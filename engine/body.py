"""A manager's private record of one collider."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .collider import Collider

if TYPE_CHECKING:
    from .strips import Strips


class Body:
    """It outlives the collider's removal by a tick, to end its contacts.

    The box and the layer are those under which the broad phase filed it, so they can be used to
    find it there after the collider has changed.
    """

    __slots__ = ("bottom", "collider", "home", "layer", "left", "order", "owner", "right", "top")

    def __init__(self, collider: Collider, owner: object, order: int) -> None:
        self.collider = collider
        self.owner = owner
        self.order = order
        self.home: Strips | None = None
        self.measure()

    @property
    def removed(self) -> bool:
        return self.collider._body is not self

    def measure(self) -> None:
        collider = self.collider
        half_width, half_height = collider._shape.half_size
        self.left = collider._x - half_width
        self.right = collider._x + half_width
        self.top = collider._y - half_height
        self.bottom = collider._y + half_height
        self.layer = collider._layer


Pair = tuple[Body, Body]
