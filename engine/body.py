"""A manager's private record of one collider."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .collider import Collider
from .geometry import RoundedBox
from .matrix import SLOT_COUNT

if TYPE_CHECKING:
    from .strips import Strips

NO_LAYER = SLOT_COUNT  # that of a disabled or removed body: no mask has its bit

_LONGEST_STEP = 1e100  # keeps a range finite, so that it can prove a new position finite
_JUMP = 4  # in sizes; a longer step says nothing about the next one
_SLACK = 0.2  # of a step's length; below a half, so that it never holds a further step
_FEW_CONTACTS = 16


class Body(RoundedBox):
    """It outlives the collider's removal by a tick, to end its contacts.

    Its range is where its centre is expected to stay for a while, and its box covers the shape anywhere in
    that range. The box is the one under which the broad phase filed it, so it can be used to find it there
    after the collider has changed.
    """

    __slots__ = (
        "bottom", "contacts", "group", "home", "ignores", "layer", "left", "max_x", "max_y", "min_x", "min_y",
        "moved_at", "order", "owner", "right", "step_x", "step_y", "top",
    )  # fmt: skip

    def __init__(self, collider: Collider, owner: object, order: int) -> None:
        """`take_edits` must follow. It has no box until it is filed."""
        super().__init__(collider)
        self.owner = owner
        self.order = order
        self.home: Strips | None = None
        self.contacts: list[Key] | set[Key] = []
        self.moved_at = -1  # how many ticks had passed at its last move
        self.step_x = self.step_y = 0.0  # the move that last took it out of its range
        self.rest()

    @property
    def removed(self) -> bool:
        return self.collider._body is not self

    @property
    def has_range(self) -> bool:
        return self.min_x < self.max_x or self.min_y < self.max_y

    def add_contact(self, key: Key) -> None:
        """A list is under half the size of a set, but a long one is slow to remove from."""
        if isinstance(self.contacts, set):
            self.contacts.add(key)
        elif len(self.contacts) < _FEW_CONTACTS:
            self.contacts.append(key)
        else:
            self.contacts = {*self.contacts, key}

    def take_edits(self) -> None:
        self.copy_collider()
        self.group, self.ignores = self.collider._group_id, self.collider._ignored_bits
        self.layer = self.collider._layer if self.collider._enabled and not self.removed else NO_LAYER

    def rest(self) -> None:
        """Shrink the range to where it is, so that any move leaves it. The box stays."""
        self.min_x = self.max_x = self.x
        self.min_y = self.max_y = self.y

    def measure(self, steps: float) -> None:
        """Make the range reach this many steps ahead, and a little all round for a change of course."""
        step_x, step_y = self.step_x, self.step_y
        half_width, half_height = self.half_width, self.half_height
        min_x = max_x = self.x
        min_y = max_y = self.y
        length = abs(step_x) + abs(step_y)
        if 0.0 < length <= _JUMP * (half_width + half_height) and length < _LONGEST_STEP:
            slack = length * _SLACK
            min_x -= slack - step_x * steps if step_x < 0.0 else slack
            max_x += slack + step_x * steps if step_x > 0.0 else slack
            min_y -= slack - step_y * steps if step_y < 0.0 else slack
            max_y += slack + step_y * steps if step_y > 0.0 else slack
        self.min_x, self.max_x = min_x, max_x
        self.min_y, self.max_y = min_y, max_y
        self.left, self.right = min_x - half_width, max_x + half_width
        self.top, self.bottom = min_y - half_height, max_y + half_height


Pair = tuple[Body, Body]
# Names a pair, and sorts as events do. A tuple would be slower to hash, and more for the garbage collector.
Key = int
_KEY_BASE = 10**15 + 37  # more colliders than can ever be added; odd, so that keys hash well


def key_of(a: Body, b: Body) -> Key:
    return a.order * _KEY_BASE + b.order if a.order < b.order else b.order * _KEY_BASE + a.order


def orders_in(key: Key) -> tuple[int, int]:
    return divmod(key, _KEY_BASE)
