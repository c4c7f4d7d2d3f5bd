"""The pairs that could collide, kept from tick to tick.

A moving body is filed with a box that reaches some steps ahead. Until it leaves that box its pairs stay the
same, and a move costs only their tests. A longer reach means fewer trips to the broad phase but more pairs
that never meet, so the reach is adjusted until the two cost about the same.
"""

from collections.abc import Collection, Iterable, Sequence

from .body import Bodies, Body
from .broadphase import BroadPhase, is_many
from .pair import Pair, changed_among

_TESTS_A_FILING = 28  # how many tests of a pair take as long as filing one body
_FILINGS_BETWEEN_ADJUSTMENTS = 32
_LEAST_STEPS, _MOST_STEPS = 1.0, 32.0


class Candidates:
    """A pair in contact is never dropped here: its test ends the contact first."""

    def __init__(self) -> None:
        self.broad_phase = BroadPhase()
        self.pairs: dict[Bodies, Pair] = {}
        self._steps = 8.0
        self._tests = self._filings = 0

    def take_edits(self, edited: Collection[Body], masks: Sequence[int]) -> None:
        """For bodies whose shape, layer, rules or presence changed. `refresh` must follow."""
        for body in edited:
            body.take_edits()
        for body in edited:
            for pair in body.pairs:
                pair.prepare(masks)

    def refresh(
        self, stale: Collection[Body], moved: set[Body], everyone: Collection[Body], masks: Sequence[int]
    ) -> None:
        """Catch up with bodies that were added, changed or removed, or have left their range."""
        if self.broad_phase.should_rebuild(stale, everyone):
            self._adjust_reach(len(moved))
            for body in stale:
                body.home = None
            for body in everyone:
                body.measure(self._steps if body in moved else 0)
            self.broad_phase.rebuild(everyone, masks)
            self._replace_all(self.broad_phase.all_pairs(everyone, masks), masks)
        else:
            self._adjust_reach(len(stale))
            for body in stale:
                self.broad_phase.refile(body, self._steps)
            for body in stale:
                self._replace_around(body, masks)

    def changed(self, moved: Collection[Body], everyone: Collection[Body]) -> Collection[Pair]:
        """The pairs whose contact begins or ends, of those that `moved` could affect."""
        if is_many(moved, everyone):
            self._tests += len(self.pairs)
            return changed_among(self.pairs.values())
        pairs = [pair for body in moved for pair in body.pairs]
        self._tests += len(pairs)
        return set(changed_among(pairs))

    def drop(self, pair: Pair) -> None:
        del self.pairs[pair.first, pair.second]
        pair.first.pairs.remove(pair)
        pair.second.pairs.remove(pair)

    def _replace_all(self, found: Iterable[Bodies], masks: Sequence[int]) -> None:
        old = self.pairs
        self.pairs = pairs = {bodies: pair for bodies, pair in old.items() if pair.contact is not None}
        for a, b in found:
            bodies = (a, b) if a.order < b.order else (b, a)
            if bodies not in pairs:
                pairs[bodies] = old.get(bodies) or Pair(*bodies, masks)
        for a, b in old:
            a.pairs.clear()
            b.pairs.clear()
        for pair in pairs.values():
            pair.first.pairs.append(pair)
            pair.second.pairs.append(pair)

    def _replace_around(self, body: Body, masks: Sequence[int]) -> None:
        others = set() if body.removed else self.broad_phase.around(body, masks)
        for pair in body.pairs.copy():
            other = pair.second if pair.first is body else pair.first
            if other in others or pair.contact is not None:
                others.discard(other)
            else:
                self.drop(pair)
        for other in others:
            bodies = (body, other) if body.order < other.order else (other, body)
            pair = self.pairs[bodies] = Pair(*bodies, masks)
            body.pairs.append(pair)
            other.pairs.append(pair)

    def _adjust_reach(self, filings: int) -> None:
        if self._filings >= _FILINGS_BETWEEN_ADJUSTMENTS:
            balance = self._filings * _TESTS_A_FILING / (self._tests + 1)
            self._steps = min(max(self._steps * min(max(balance, 0.1), 4) ** 0.5, _LEAST_STEPS), _MOST_STEPS)
            self._tests = self._filings = 0
        self._filings += filings
