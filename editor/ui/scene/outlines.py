"""A shape's outline for the canvas. Tk cuts coordinates to 16 bits, so a big one is cut to the view."""

import math
from collections.abc import Sequence
from typing import cast

from editor.playback.actor import Actor
from engine import Rect
from presets.model.shapes import Ray, SceneShape

from .viewport import Box, Viewport

_LARGEST_OVAL = 8000  # pixels of radius
_BEYOND = 50  # pixels past the edge


def kind_of(shape: SceneShape, viewport: Viewport) -> str:
    if isinstance(shape, Ray):
        return "line"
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


def ray_line(actor: Actor, viewport: Viewport, start: float = 0, end: float = 1) -> list[float]:
    """A part of a ray, cut to what is in or near the view."""
    ray = cast(Ray, actor.spec.shape)
    (x, y), dx, dy = viewport.to_screen(actor.x, actor.y), ray.dx * viewport.scale, ray.dy * viewport.scale
    for at, step, size in ((x, dx, viewport.width), (y, dy, viewport.height)):
        if step:
            first, last = sorted(((-_BEYOND - at) / step, (size + _BEYOND - at) / step))
            start, end = max(start, first), min(end, last)
    if start > end or not (dx or abs(x) < _LARGEST_OVAL) or not (dy or abs(y) < _LARGEST_OVAL):
        return [-_BEYOND] * 4
    return [x + dx * start, y + dy * start, x + dx * end, y + dy * end]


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
