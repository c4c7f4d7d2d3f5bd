"""Finds the bodies whose boxes meet, doing work in proportion to what changed.

Bodies are filed in levels of `Strips`. The first level takes those of typical size, the next the
typical ones among the rest, and so on, so that a huge shape does not slow down searches among small
ones. A crowded layer that ignores itself (bullets) gets levels of its own, which are never swept.

When few bodies changed, they are refiled and searched around. When many did, the levels are built
afresh and swept.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence

from .body import Bodies, Body
from .strips import Strips

_MANY = 0.25  # of all bodies; past this, starting over is cheaper than handling them one by one
_CROWD = 0.3  # of all bodies
_REFILES_PER_BODY = 4  # after this many, sizes and places may have drifted from what the levels suit


def is_many(some: Collection[Body], everyone: Collection[Body]) -> bool:
    return len(some) > len(everyone) * _MANY


class BroadPhase:
    def __init__(self) -> None:
        self._levels: list[Strips] = []
        self._refiles_left = 0

    def should_rebuild(self, changed: Collection[Body], everyone: Collection[Body]) -> bool:
        return len(changed) > self._refiles_left or is_many(changed, everyone)

    def search(self, left: float, top: float, right: float, bottom: float) -> set[Body]:
        """The bodies on any layer whose boxes meet this box."""
        return {body for level in self._levels for body in level.search(left, top, right, bottom, -1)}

    def around(self, body: Body, masks: Sequence[int]) -> set[Body]:
        """The others whose boxes meet this one's, on the layers that it collides with."""
        return set(_around(body, self._levels, masks))

    def all_pairs(self, everyone: Iterable[Body], masks: Sequence[int]) -> Iterator[Bodies]:
        """Every candidate pair, in no order and with repeats."""
        for level in self._levels:
            yield from level.sweep(masks)
        earlier = {level: self._levels[:depth] for depth, level in enumerate(self._levels) if depth}
        for body in everyone:
            if body.home in earlier:
                yield from ((body, other) for other in _around(body, earlier[body.home], masks))

    def rebuild(self, everyone: Collection[Body], masks: Sequence[int]) -> None:
        self._levels = []
        self._refiles_left = len(everyone) * _REFILES_PER_BODY
        for body in everyone:
            body.home = None
        for layer, count in Counter([body.layer for body in everyone]).items():
            if count > len(everyone) * _CROWD and not masks[layer] >> layer & 1:
                self._add_levels([body for body in everyone if body.layer == layer], layer)
        self._add_levels(everyone)

    def _add_levels(self, bodies: Iterable[Body], only_layer: int | None = None) -> None:
        while bodies := [body for body in bodies if body.home is None]:
            self._levels.append(Strips(bodies, only_layer))

    def refile(self, body: Body, steps: float) -> None:
        self._refiles_left -= 1
        if body.home is not None:
            body.home.remove(body)
        if body.removed:
            return
        body.measure(steps)
        for level in self._levels:
            if level.fits(body):
                level.insert(body)
                return
        self._add_levels([body])


def _around(body: Body, levels: Iterable[Strips], masks: Sequence[int]) -> Iterator[Body]:
    if mask := masks[body.layer]:
        for level in levels:
            for other in level.search(body.left, body.top, body.right, body.bottom, mask):
                if other is not body:
                    yield other
