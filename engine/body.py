"""A manager's private record of one collider."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .collider import Collider
from .shapes import Circle

if TYPE_CHECKING:
    from .pair import Pair
    from .strips import Strips

_LONGEST_STEP = 1e100  # keeps a range finite, so that it can prove a new position finite
_JUMP = 4  # in sizes; a longer step says nothing about the next one


class Body:
    """It outlives the collider's removal by a tick, to end its contacts.

    Its range is where its centre is expected to stay for a while, and its box covers the shape anywhere in
    that range. The box is the one under which the broad phase filed it, so it can be used to find it there
    after the collider has changed.
    """

    __slots__ = (
        "bottom", "collider", "half_height", "half_width", "home", "layer", "left", "max_x", "max_y", "min_x",
        "min_y", "order", "owner", "pairs", "radius", "right", "step_x", "step_y", "top",
    )  # fmt: skip

    def __init__(self, collider: Collider, owner: object, order: int) -> None:
        self.collider = collider
        self.owner = owner
        self.order = order
        self.home: Strips | None = None
        self.pairs: list[Pair] = []
        self.step_x = self.step_y = 0.0  # the move that last took it out of its range
        self.take_edits()
        self.measure(0)

    @property
    def removed(self) -> bool:
        return self.collider._body is not self

    def take_edits(self) -> None:
        shape = self.collider._shape
        self.half_width, self.half_height = shape.half_size
        self.radius = shape.radius if isinstance(shape, Circle) else 0.0
        self.layer = self.collider._layer

    def measure(self, steps: float) -> None:
        """Make the range reach this many steps ahead, and one step all round for a change of course."""
        step_x, step_y, half_width, half_height = self.step_x, self.step_y, self.half_width, self.half_height
        min_x = max_x = self.collider._x
        min_y = max_y = self.collider._y
        length = abs(step_x) + abs(step_y)
        if steps and 0 < length <= _JUMP * (half_width + half_height) and length < _LONGEST_STEP:
            ahead_x, ahead_y = step_x * steps, step_y * steps
            min_x -= length - ahead_x if step_x < 0 else length
            max_x += length + ahead_x if step_x > 0 else length
            min_y -= length - ahead_y if step_y < 0 else length
            max_y += length + ahead_y if step_y > 0 else length
        self.min_x, self.max_x = min_x, max_x
        self.min_y, self.max_y = min_y, max_y
        self.left, self.right = min_x - half_width, max_x + half_width
        self.top, self.bottom = min_y - half_height, max_y + half_height


Bodies = tuple[Body, Body]
