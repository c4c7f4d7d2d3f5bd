"""Axis-aligned rects and circles. A shape is only a size; a collider places it."""

from dataclasses import dataclass
from math import hypot

from .arguments import positive


@dataclass(frozen=True, slots=True)
class Rect:
    width: float
    height: float

    def __post_init__(self) -> None:
        object.__setattr__(self, "width", positive("width", self.width))
        object.__setattr__(self, "height", positive("height", self.height))

    @property
    def half_size(self) -> tuple[float, float]:
        """Half the width and height of the bounding box."""
        return self.width / 2, self.height / 2

    def contains(self, dx: float, dy: float) -> bool:
        """Whether the point at this offset from the centre is inside or on the edge."""
        return abs(dx) <= self.width / 2 and abs(dy) <= self.height / 2


@dataclass(frozen=True, slots=True)
class Circle:
    radius: float

    def __post_init__(self) -> None:
        object.__setattr__(self, "radius", positive("radius", self.radius))

    @property
    def half_size(self) -> tuple[float, float]:
        """Half the width and height of the bounding box."""
        return self.radius, self.radius

    def contains(self, dx: float, dy: float) -> bool:
        """Whether the point at this offset from the centre is inside or on the edge."""
        return hypot(dx, dy) <= self.radius


Shape = Rect | Circle
