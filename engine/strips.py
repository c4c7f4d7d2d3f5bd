"""Bodies of similar size, filed in horizontal strips that are each sorted by left edge.

A body is in every strip that its box crosses, so a search may find it twice. Strips are about two
typical bodies high: a column of shapes then spreads over many strips, and a row over one sorted list.
Their borders are taken from the bodies, so empty space costs nothing and no coordinate can overflow.

Boxes that only touch count as meeting here. That keeps rounding from hiding a real overlap.
"""

from bisect import bisect_left, bisect_right, insort
from collections.abc import Iterator, Sequence
from operator import attrgetter
from statistics import median_high

from .body import Bodies, Body

_STRIP_HEIGHT = 2  # in median heights
_LARGEST = 12  # in median sizes; it bounds the strips a body crosses and how far left a search must look
_ROUNDING_MARGIN = 1.001

_left = attrgetter("left")


class Strips:
    def __init__(self, bodies: list[Body], only_layer: int | None = None) -> None:
        """Take those of `bodies` that fit, which is at least a quarter. The rest keep no `home`."""
        self.only_layer = only_layer
        height = median_high([body.bottom - body.top for body in bodies])
        self._height_limit = height * _LARGEST
        bodies = [body for body in bodies if body.bottom - body.top <= self._height_limit]
        self._width_limit = median_high([body.right - body.left for body in bodies]) * _LARGEST
        bodies = [body for body in bodies if body.right - body.left <= self._width_limit]
        self._widest = max(body.right - body.left for body in bodies)

        self._borders: list[float] = []
        for top in sorted([body.top for body in bodies]):
            if not self._borders or top > self._borders[-1] + height * _STRIP_HEIGHT:
                self._borders.append(top)
        self._strips: list[list[Body]] = [[] for _ in range(len(self._borders) + 1)]
        strips, borders = self._strips, self._borders
        for body in sorted(bodies, key=_left):
            body.home = self
            for strip in strips[bisect_right(borders, body.top) : bisect_right(borders, body.bottom) + 1]:
                strip.append(body)

    def fits(self, body: Body) -> bool:
        return (
            self.only_layer in (None, body.layer)
            and body.bottom - body.top <= self._height_limit
            and body.right - body.left <= self._width_limit
        )

    def insert(self, body: Body) -> None:
        body.home = self
        self._widest = max(self._widest, body.right - body.left)
        for strip in self._crossed(body.top, body.bottom):
            insort(strip, body, key=_left)

    def remove(self, body: Body) -> None:
        body.home = None
        for strip in self._crossed(body.top, body.bottom):
            del strip[strip.index(body, bisect_left(strip, body.left, key=_left))]

    def search(self, left: float, top: float, right: float, bottom: float, mask: int) -> Iterator[Body]:
        """The bodies on the layers in `mask` whose boxes meet this box."""
        if self.only_layer is not None and not mask >> self.only_layer & 1:
            return
        earliest = left - self._widest * _ROUNDING_MARGIN
        for strip in self._crossed(top, bottom):
            for body in strip[
                bisect_left(strip, earliest, key=_left) : bisect_right(strip, right, key=_left)
            ]:
                if (
                    body.right >= left
                    and body.top <= bottom
                    and body.bottom >= top
                    and mask >> body.layer & 1
                ):
                    yield body

    def sweep(self, masks: Sequence[int]) -> Iterator[Bodies]:
        """Every pair in here whose boxes meet and whose layers collide."""
        if self.only_layer is not None and not masks[self.only_layer] >> self.only_layer & 1:
            return
        for strip in self._strips:
            lefts = [body.left for body in strip]
            for position, a in enumerate(strip, start=1):
                if mask := masks[a.layer]:
                    top, bottom = a.top, a.bottom
                    for b in strip[position : bisect_right(lefts, a.right, position)]:
                        if mask >> b.layer & 1 and b.top <= bottom and b.bottom >= top:
                            yield a, b

    def _crossed(self, top: float, bottom: float) -> list[list[Body]]:
        return self._strips[bisect_right(self._borders, top) : bisect_right(self._borders, bottom) + 1]
