"""A list of pairs that is tested on tick after tick, and which of them have changed."""

from collections.abc import Collection, Iterable, Mapping
from itertools import count

from .body import Body, Key, key_of
from .geometry import overlapping

_GROWTH = 1.3  # past this, too many of the pairs are repeated or no longer near


class Candidates:
    """Two columns, because an object for each pair would keep the garbage collector busy."""

    def __init__(self, firsts: list[Body], seconds: list[Body], movers: list[Body] | None = None) -> None:
        """Every near pair of `movers`, or else of everyone."""
        self.firsts, self.seconds, self.movers = firsts, seconds, movers
        self._longest = len(firsts) * _GROWTH
        self._touching: set[int] | None = None  # the rows, at the last test

    @property
    def is_stale(self) -> bool:
        return len(self.firsts) > self._longest

    def add(self, body: Body, others: Collection[Body]) -> None:
        self.firsts += [body] * len(others)
        self.seconds += others

    def test(self, contacts: Mapping[Key, object]) -> tuple[set[Key], set[Key]]:
        """Those that have come together, and those that have parted. `contacts` must follow each test."""
        before = self._touching
        now = self._touching = overlapping(zip(count(), self.firsts, self.seconds))
        if before is None:
            touching = self._keys(now)
            old = contacts if self.movers is None else [key for a in self.movers for key in a.contacts]
            return touching.difference(contacts), set(old) - touching
        if now == before:
            return set(), set()
        return self._keys(now - before).difference(contacts), self._keys(before - now)

    def _keys(self, rows: Iterable[int]) -> set[Key]:
        firsts, seconds = self.firsts, self.seconds
        return {key_of(firsts[row], seconds[row]) for row in rows}
