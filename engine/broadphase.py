"""Finds the bodies whose boxes meet, doing work in proportion to what changed.

Bodies are filed in levels of `Strips`. The first level takes those of typical size, the next the
typical ones among the rest, and so on, so that a huge shape does not slow down searches among small
ones. A crowded layer that ignores itself (bullets) gets levels of its own, which are never swept.

When few bodies changed, they are refiled and searched around. When many did, the levels are built
afresh and swept.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence, Sized

from .body import Body, Pair
from .strips import Path, Strips

_MANY = 0.25  # past this share, starting over is cheaper than handling bodies one by one
_CROWD = 0.3  # of all bodies
_REFILES_PER_BODY = 4  # after this many, sizes and places may have drifted from what the levels suit


def is_many(count: int, among: Sized) -> bool:
    return count > len(among) * _MANY


class BroadPhase:
    def __init__(self, everyone: Mapping[int, Body], masks: Sequence[int]) -> None:
        """The manager keeps both up to date."""
        self._everyone, self._masks = everyone, masks
        self._levels: list[Strips] = []
        self._refiles_left = 0

    def file(self, bodies: Collection[Body], steps: float) -> None:
        """Give these new boxes, which reach `steps` ahead, and forget the removed among them."""
        self._refiles_left -= len(bodies)
        if self._refiles_left < 0 or is_many(len(bodies), self._everyone):
            for body in bodies:
                body.home = None
                body.measure(steps)
            self._rebuild()
        else:
            for body in bodies:
                self._refile(body, steps)

    def search(self, left: float, top: float, right: float, bottom: float, mask: int) -> set[Body]:
        """The bodies on these layers whose boxes meet this box. A mask of -1 takes disabled ones too."""
        return {body for level in self._levels for body in level.search(left, top, right, bottom, mask)}

    def cast(self, path: Path, mask: int, visit: Callable[[Body], float]) -> None:
        """`visit` gets each body that the path may cross, perhaps twice, and says how far to look."""
        limit = 1.0
        for level in self._levels:
            limit = level.cast(path, mask, limit, visit)

    def pairs_of(self, bodies: set[Body]) -> Iterator[Pair]:
        """The pairs with an end in `bodies` whose boxes meet and whose layers collide."""
        if not is_many(len(bodies), self._everyone):
            # Two of `bodies` find each other, and one finding is enough.
            found = self._around(bodies, self._levels)
            return ((a, b) for a, b in found if a.order < b.order or b not in bodies)
        pairs = self._all_pairs()
        if bodies.issuperset(self._everyone.values()):
            return pairs
        return ((a, b) for a, b in pairs if a in bodies or b in bodies)

    def cost_of(self, count: int) -> float:
        """Of filing and pairing so many bodies, where one in a rebuild is 1."""
        return min(count / _MANY, len(self._everyone))

    def validate(self) -> None:
        """Asserts what searches rely on. It holds after every tick, and the random tests call it."""
        filed = [body for level in self._levels for body in level.bodies()]
        assert len(filed) == len(self._everyone), "a body is filed twice, or not at all"
        assert set(filed) == set(self._everyone.values()), "a removed body is still filed"
        for body in filed:
            assert body.min_x <= body.x <= body.max_x, "a body is outside its range"
            assert body.min_y <= body.y <= body.max_y, "a body is outside its range"
            assert body.left <= body.min_x - body.half_width <= body.max_x + body.half_width <= body.right
            assert body.top <= body.min_y - body.half_height <= body.max_y + body.half_height <= body.bottom
        for level in self._levels:
            level.validate()

    def _all_pairs(self) -> Iterator[Pair]:
        for depth, level in enumerate(self._levels):
            yield from level.sweep(self._masks)
            if depth:
                yield from self._around(level.bodies(), self._levels[:depth])

    def _around(self, bodies: Iterable[Body], levels: list[Strips]) -> Iterator[Pair]:
        for a in bodies:
            if mask := self._masks[a.layer]:
                for level in levels:
                    for b in level.search(a.left, a.top, a.right, a.bottom, mask):
                        if b is not a:
                            yield a, b

    def _rebuild(self) -> None:
        bodies = list(self._everyone.values())
        self._levels = []
        self._refiles_left = len(bodies) * _REFILES_PER_BODY
        for layer, count in Counter([body.layer for body in bodies]).items():
            if count > len(self._everyone) * _CROWD and not self._masks[layer] >> layer & 1:
                self._add_levels([body for body in bodies if body.layer == layer], layer)
                bodies = [body for body in bodies if body.layer != layer]
        self._add_levels(bodies)

    def _add_levels(self, bodies: list[Body], only_layer: int | None = None) -> None:
        while bodies:
            self._levels.append(Strips(only_layer))
            bodies = self._levels[-1].fill(bodies)

    def _refile(self, body: Body, steps: float) -> None:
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
