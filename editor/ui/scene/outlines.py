"""A shape's outline for the canvas. Tk cuts coordinates to 16 bits, so a big one is cut to the view."""

import math
from collections.abc import Sequence

from engine import Rect, Shape

from .viewport import Box, Viewport

_LARGEST_OVAL = 8000  # pixels of radius


def kind_of(shape: Shape, viewport: Viewport) -> str:
    if isinstance(shape, Rect):
        return "rectangle"
    return "oval" if shape.radius * viewport.scale <= _LARGEST_OVAL else "polygon"


def outline(kind: str, box: Box, viewport: Viewport) -> Sequence[float]:
    if kind == "oval":
        return box
    if kind == "rectangle":
        return viewport.clipped(box)
    left, top, right, bottom = box
    return _visible_sector(
        (left + right) / 2, (top + bottom) / 2, (right - left) / 2, viewport.width, viewport.height
    )


def _visible_sector(x: float, y: float, radius: float, width: int, height: int) -> list[float]:
    """The piece of a huge circle that faces the canvas, as a polygon."""
    reach = math.hypot(width, height)
    distance = math.hypot(width / 2 - x, height / 2 - y)
    if distance + reach <= radius:
        return [-20, -20, width + 20, -20, width + 20, height + 20, -20, height + 20]
    facing = math.atan2(height / 2 - y, width / 2 - x)
    angles = [facing + reach / radius * step / 16 for step in range(-16, 17)]
    inner = max(radius - 2 * reach, 0)
    corners = [(radius, angle) for angle in angles] + [(inner, angles[-1]), (inner, angles[0])]
    return [value for r, angle in corners for value in (x + r * math.cos(angle), y + r * math.sin(angle))]
