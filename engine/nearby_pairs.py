"""The pairs whose contact could begin or end, kept from tick to tick.

A moving body is filed with a box that reaches some steps ahead. Until it leaves that box it can meet only
the bodies found then, so a tick tests those pairs and leaves the broad phase alone. A body that starts to
move, leaves its box or is edited adds its new pairs to the list. Once many have been replaced like that, or
nearly all have stopped, the list is drawn up again for those that still move.

A longer reach means fewer trips to the broad phase but more pairs that never meet, so the reach is
adjusted until the two cost about the same.
"""

from itertools import islice

from .body import Body, Key
from .broadphase import BroadPhase, is_many
from .candidates import Candidates
from .events import TooCrowded
from .filtering import Filter

_TESTS_A_FILING = 12  # how many tests of pairs that are apart are worth saving one body's filing in a rebuild
_EARLY = 0.7  # of the reach; if lists keep ending sooner than this, the movers are changing course
_STOPPED = 0.04  # of the watched; if fewer move, searching around them is cheaper than testing the list
_NEAR_PAIRS_A_CONTACT, _FEW_PAIRS = 2, 100_000  # what a limit on contacts allows the list
_LEAST_STEPS, _MOST_STEPS = 1, 32


class NearbyPairs:
    """The list may hold a pair twice, or one whose boxes no longer meet: its test decides."""

    def __init__(self, broad_phase: BroadPhase, filter: Filter, max_contacts: int | None) -> None:
        self._broad_phase, self._filter, self._max_contacts = broad_phase, filter, max_contacts
        self._steps = 8.0
        self._ended_early = False
        self.clear()

    def clear(self) -> None:
        self._bodies: set[Body] = set()
        self._candidates = Candidates()
        self._touching: set[Key] = set()  # the contacts of the watched bodies
        self._age = 0  # in ticks
        self._outdated = 0  # how many bodies have left pairs behind that need no more tests

    def file(self, bodies: set[Body]) -> None:
        # With whole steps, steady movers all leave their boxes on one tick, and one sweep serves them all.
        self._broad_phase.file(bodies, float(round(self._steps)))

    def update(self, needing_a_box: set[Body], edited: set[Body], moves: int, now: int) -> None:
        """Catch up before a test, using up `needing_a_box`. Each of the `moves` was stamped `now`."""
        self._outdated += len(self._bodies & needing_a_box) + len(self._bodies & edited)
        if moves <= len(self._bodies) * _STOPPED:
            self._draw_up(needing_a_box, edited, since=now)
        elif is_many(self._outdated, self._bodies):
            self._adjust_reach()
            self._draw_up(needing_a_box, edited, since=now - self._age)
        elif needing_a_box or edited:
            if edited:
                self._candidates.drop_those_of(edited)
            self._watch(needing_a_box, edited)

    def test(self, contact_count: int) -> tuple[set[Key], set[Key]]:
        """The watched pairs that have come together, and those that have parted."""
        self._age += 1
        before, self._touching = self._touching, self._candidates.colliding()
        together, parted = self._touching - before, before - self._touching
        if (
            self._max_contacts is not None
            and contact_count + len(together) - len(parted) > self._max_contacts
        ):
            raise TooCrowded(f"there would be more than {self._max_contacts:,} contacts at once")
        return together, parted

    def forget(self, removed: Body) -> None:
        self._bodies.discard(removed)

    def _draw_up(self, needing_a_box: set[Body], edited: set[Body], since: int) -> None:
        for body in self._bodies - needing_a_box:
            if body.moved_at >= since and body.has_range:
                needing_a_box.add(body)
            else:
                body.rest()
        self.clear()
        self._watch(needing_a_box, edited)

    def _watch(self, bodies: set[Body], edited: set[Body]) -> None:
        self.file(bodies)
        bodies |= edited  # the rest of these keep their boxes
        self._bodies |= bodies
        self._outdated += sum(not body.has_range for body in edited)  # they need only one test
        if not self._add_pairs_of(bodies):
            self._watch_without_reach()
            return
        self._touching.update([key for body in bodies for key in body.contacts])

    def _add_pairs_of(self, bodies: set[Body]) -> bool:
        """False if there are more than a limit on contacts allows."""
        pairs = self._filter.meeting(self._broad_phase.pairs_of(bodies))
        room = None if self._max_contacts is None else self._max_contacts * _NEAR_PAIRS_A_CONTACT + _FEW_PAIRS
        self._candidates.add(islice(pairs, room))
        return next(pairs, None) is None

    def _watch_without_reach(self) -> None:
        """Speed alone can fill the list, so a crowd is refused only for where its shapes are now."""
        bodies, self._steps = self._bodies, _LEAST_STEPS
        for body in bodies:
            body.step_x = body.step_y = 0.0
        self.clear()
        self._broad_phase.file(bodies, 0)
        self._bodies = bodies
        if not self._add_pairs_of(bodies):
            raise TooCrowded(f"more than {len(self._candidates):,} pairs of shapes touch, or nearly do")
        self._touching.update([key for body in bodies for key in body.contacts])

    def _adjust_reach(self) -> None:
        once_before, self._ended_early = self._ended_early, self._age < self._steps * _EARLY
        if self._ended_early:
            factor = 0.5 if once_before else 1
        else:
            filing = self._broad_phase.cost_of(len(self._bodies)) * _TESTS_A_FILING
            testing = self._age * max(len(self._candidates) - len(self._touching), 0) + 1
            factor = min(max(filing / testing, 0.1), 4) ** 0.5
        self._steps = min(max(self._steps * factor, _LEAST_STEPS), _MOST_STEPS)
