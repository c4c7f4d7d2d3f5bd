"""Distances and paths between two shapes, to explain what the engine decided. It decides nothing itself."""

import math

from engine import Circle, Collider


def gap(a: Collider, b: Collider) -> float:
    """The distance between two colliders that do not overlap. 0 if they only touch."""
    half_width, half_height, radius = _combined(a, b)
    distance = _distance_to_box(a.x - b.x, a.y - b.y, half_width, half_height) - radius
    rounding = (abs(a.x) + abs(a.y) + abs(b.x) + abs(b.y)) * 1e-14
    return distance if distance > rounding else 0


def paths_overlap(a: Collider, a_from: tuple[float, float], b: Collider, b_from: tuple[float, float]) -> bool:
    """Whether they overlapped on the way, if each came in a straight line to where it is."""
    half_width, half_height, radius = _combined(a, b)
    x, y = a_from[0] - b_from[0], a_from[1] - b_from[1]
    dx, dy = a.x - b.x - x, a.y - b.y - y
    # Seen from b, a's centre crosses a box with rounded corners: two boxes, and a circle on each corner.
    slack = (abs(x) + abs(y) + abs(dx) + abs(dy)) * 1e-12  # so that sliding along an edge is only touching
    for width, height in ((half_width + radius, half_height), (half_width, half_height + radius)):
        across, down = _times_inside(x, dx, width - slack), _times_inside(y, dy, height - slack)
        if max(across[0], down[0], 0) < min(across[1], down[1], 1):
            return True
    for corner_x in (-half_width, half_width):
        for corner_y in (-half_height, half_height):
            nearest = ((corner_x - x) * dx + (corner_y - y) * dy) / (dx * dx + dy * dy or 1)
            time = min(max(nearest, 0), 1)
            if math.hypot(x + dx * time - corner_x, y + dy * time - corner_y) < radius - slack:
                return True
    return False


def _combined(a: Collider, b: Collider) -> tuple[float, float, float]:
    """Half sizes and a radius: they overlap while one's centre is that near a box around the other's."""
    half_width = half_height = radius = 0.0
    for shape in (a.shape, b.shape):
        if isinstance(shape, Circle):
            radius += shape.radius
        else:
            half_width, half_height = half_width + shape.width / 2, half_height + shape.height / 2
    return half_width, half_height, radius


def _distance_to_box(x: float, y: float, half_width: float, half_height: float) -> float:
    return math.hypot(max(abs(x) - half_width, 0), max(abs(y) - half_height, 0))


def _times_inside(start: float, step: float, reach: float) -> tuple[float, float]:
    if reach <= 0 or not step:
        return (0, 1) if abs(start) < reach else (1, 0)
    first, last = sorted(((-reach - start) / step, (reach - start) / step))
    return first, last
