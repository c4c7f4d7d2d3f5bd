"""Two bodies whose boxes meet, with what is needed to test them quickly on every tick."""

from collections.abc import Iterable, Sequence
from math import hypot

from .body import Body
from .collider import intersect
from .events import Contact

_DOUBT = 1e-13  # of the coordinates and sizes: far more than rounding can change


class Pair:
    """Two shapes overlap while one's centre is inside a box with rounded corners around the other's.

    The box reaches as far as their half sizes together, and the corners' radius is that of their circles.
    """

    __slots__ = ("a", "b", "contact", "first", "radius", "reach_x", "reach_y", "second")

    def __init__(self, first: Body, second: Body, masks: Sequence[int]) -> None:
        self.first, self.second = first, second  # in the order added
        self.a, self.b = first.collider, second.collider
        self.contact: Contact | None = None
        self.prepare(masks)

    def prepare(self, masks: Sequence[int]) -> None:
        """After any change to either body but a move."""
        first, second, a, b = self.first, self.second, self.a, self.b
        is_present = a._body is first and b._body is second
        if is_present and a._enabled and b._enabled and masks[a._layer] >> b._layer & 1:
            self.reach_x = first.half_width + second.half_width
            self.reach_y = first.half_height + second.half_height
            self.radius = first.radius + second.radius
        else:
            self.reach_x = self.reach_y = self.radius = 0.0  # nothing is inside


def changed_among(pairs: Iterable[Pair]) -> list[Pair]:
    """Those that collide and have no contact, or the reverse. This is the engine's innermost loop."""
    changed = []
    for pair in pairs:
        a, b = pair.a, pair.b
        in_x = pair.reach_x - abs(a._x - b._x)
        if in_x <= 0.0 or (in_y := pair.reach_y - abs(a._y - b._y)) <= 0.0:
            if pair.contact is not None:
                changed.append(pair)
            continue
        radius = pair.radius
        if in_x < radius and in_y < radius:
            depth = radius - hypot(radius - in_x, radius - in_y)
        else:
            depth = in_x if in_x < in_y else in_y
        # A near tie, or an overflow, is left to `intersect`.
        doubt = (abs(a._x) + abs(a._y) + pair.reach_x + pair.reach_y) * _DOUBT
        collides = depth > doubt or (not depth < -doubt and intersect(a, b))
        if collides is (pair.contact is None):
            changed.append(pair)
    return changed


def in_order(pairs: Iterable[Pair]) -> list[Pair]:
    return sorted(pairs, key=lambda pair: (pair.first.order, pair.second.order))
