"""Pairs of bodies that may collide, and the test of which do."""

from collections.abc import Container, Iterable
from itertools import compress

from .body import Body, Key, Pair, key_of
from .geometry import overlapping


class Candidates:
    """A list for each column: an object for each pair would keep the garbage collector busy."""

    def __init__(self) -> None:
        self._firsts: list[Body] = []
        self._seconds: list[Body] = []
        self._keys: list[Key] = []

    def __len__(self) -> int:
        return len(self._keys)

    def add(self, pairs: Iterable[Pair]) -> None:
        for a, b in pairs:
            self._firsts.append(a)
            self._seconds.append(b)
            self._keys.append(key_of(a, b))

    def drop_those_of(self, bodies: Container[Body]) -> None:
        kept = [a not in bodies and b not in bodies for a, b in zip(self._firsts, self._seconds, strict=True)]
        self._firsts = list(compress(self._firsts, kept))
        self._seconds = list(compress(self._seconds, kept))
        self._keys = list(compress(self._keys, kept))

    def colliding(self) -> set[Key]:
        return overlapping(zip(self._keys, self._firsts, self._seconds))  # noqa: B905 - it slows a small tick
