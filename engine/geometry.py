"""Whether two shapes overlap, how far apart they are, and whether their paths cross.

Every shape is a box with rounded corners: a rect's have no radius, and a circle is nothing but corners. Two
of them overlap while one's centre is inside a third around the other's, whose sizes are their sums.
"""

from fractions import Fraction
from math import hypot

from .collider import Collider
from .shapes import Circle

_ROUNDING = 1e-13  # of the coordinates and sizes: far more than floating-point steps can lose

Point = tuple[float, float]


class RoundedBox:
    """A collider's numbers. The half sizes include the corners."""

    __slots__ = ("collider", "half_height", "half_width", "radius", "x", "y")

    def __init__(self, collider: Collider) -> None:
        self.collider = collider
        self.copy_collider()

    def copy_collider(self) -> None:
        collider, shape = self.collider, self.collider._shape
        self.x, self.y = collider._x, collider._y
        self.half_width, self.half_height = shape.half_size
        self.radius = shape.radius if isinstance(shape, Circle) else 0.0


def intersect(a: Collider, b: Collider) -> bool:
    """Whether two colliders overlap, whatever their layers. Touching is not overlapping.

    >>> intersect(Collider(Circle(2)), Collider(Circle(3), x=3, y=4))
    False
    >>> intersect(Collider(Circle(0.1), x=0.1), Collider(Circle(0.1), x=0.3))
    False
    """
    return overlap(RoundedBox(a), RoundedBox(b))


def overlap(a: RoundedBox, b: RoundedBox) -> bool:
    """The engine's innermost loop. Boxes come first, so it accepts nothing that the broad phase rejects."""
    reach_x = a.half_width + b.half_width
    if (in_x := reach_x - abs(a.x - b.x)) <= 0.0:
        return False
    reach_y = a.half_height + b.half_height
    if (in_y := reach_y - abs(a.y - b.y)) <= 0.0:
        return False
    depth, doubt = (
        _depth(in_x, in_y, a.radius + b.radius),
        (abs(a.x) + abs(a.y) + reach_x + reach_y) * _ROUNDING,
    )
    return depth > doubt or (not depth < -doubt and _overlap_as_written(a, b))


def gap(a: Collider, b: Collider) -> float:
    """The distance between two colliders that do not overlap. 0 if they only touch."""
    reach_x, reach_y, radius = _sums(a, b)
    distance = -_depth(reach_x - abs(a.x - b.x), reach_y - abs(a.y - b.y), radius)
    return distance if distance > (abs(a.x) + abs(a.y) + reach_x + reach_y) * _ROUNDING else 0


def paths_overlap(a: Collider, a_from: Point, b: Collider, b_from: Point) -> bool:
    """Whether they overlapped on the way, if each came in a straight line to where it is."""
    reach_x, reach_y, radius = _sums(a, b)
    corner_x, corner_y = reach_x - radius, reach_y - radius
    x, y = a_from[0] - b_from[0], a_from[1] - b_from[1]
    dx, dy = a.x - b.x - x, a.y - b.y - y
    # So that sliding along an edge is only touching.
    doubt = sum(map(abs, (*a_from, *b_from, a.x, a.y, reach_x, reach_y))) * _ROUNDING
    # Seen from b, a's centre crosses two boxes, or the circle on one of the corners.
    for half_width, half_height in ((reach_x, corner_y), (corner_x, reach_y)):
        across, down = _times_inside(x, dx, half_width - doubt), _times_inside(y, dy, half_height - doubt)
        if max(across[0], down[0], 0) < min(across[1], down[1], 1):
            return True
    for from_x in (x - corner_x, x + corner_x):
        for from_y in (y - corner_y, y + corner_y):
            nearest = min(max(-(from_x * dx + from_y * dy) / (dx * dx + dy * dy or 1), 0), 1)
            if hypot(from_x + dx * nearest, from_y + dy * nearest) < radius - doubt:
                return True
    return False


def _depth(in_x: float, in_y: float, radius: float) -> float:
    """How far inside a rounded box a point is, from how far inside its sides. Negative if it is outside."""
    if in_x < radius and in_y < radius:
        return radius - hypot(radius - in_x, radius - in_y)
    return in_x if in_x < in_y else in_y


def _sums(a: Collider, b: Collider) -> tuple[float, float, float]:
    first, second = RoundedBox(a), RoundedBox(b)
    return (
        first.half_width + second.half_width,
        first.half_height + second.half_height,
        first.radius + second.radius,
    )


def _overlap_as_written(a: RoundedBox, b: RoundedBox) -> bool:
    """Decides a near tie in decimals: in binary, 0.3 - 0.1 is below 0.2 and a touch becomes an overlap."""

    def total(*numbers: float) -> Fraction:
        return sum((Fraction(repr(number)) for number in numbers), Fraction(0))

    radius = total(a.radius, b.radius)
    (a_x, a_y), (b_x, b_y) = a.collider._exact_centre(), b.collider._exact_centre()
    past_x = abs(a_x - b_x) - total(a.half_width, b.half_width) + radius
    past_y = abs(a_y - b_y) - total(a.half_height, b.half_height) + radius
    return max(past_x, past_y) < 0 or sum(past**2 for past in (past_x, past_y) if past > 0) < radius**2


def _times_inside(start: float, step: float, reach: float) -> tuple[float, float]:
    if reach <= 0 or not step:
        return (0, 1) if abs(start) < reach else (1, 0)
    first, last = sorted(((-reach - start) / step, (reach - start) / step))
    return first, last
