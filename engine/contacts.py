"""The current contacts, and the callbacks owed for them."""

from collections import deque
from collections.abc import Callable, Iterable

from .body import Body, Pair
from .collider import Collider
from .events import Contact


def in_order(pairs: Iterable[Pair]) -> list[Pair]:
    return sorted(pairs, key=lambda pair: (pair[0].order, pair[1].order))


def _wants_stay(collider: Collider) -> bool:
    return getattr(collider.on_collision_stay, "__func__", None) is not Collider.on_collision_stay


class ContactTable:
    """Contacts by pair (the earlier added first) and by body. It holds nothing for a pair that has ended."""

    def __init__(self) -> None:
        self.by_pair: dict[Pair, Contact] = {}
        self._by_body: dict[Body, set[Pair]] = {}
        self._wanting_stay: set[Pair] = set()
        self._owed: deque[tuple[Callable[[Collider], None], Collider]] = deque()

    def pairs_with(self, bodies: Iterable[Body]) -> set[Pair]:
        return {pair for body in bodies for pair in self._by_body.get(body, ())}

    def begin(self, pair: Pair, tick: int) -> Contact:
        a, b = pair[0].collider, pair[1].collider
        contact = self.by_pair[pair] = Contact(a, b, tick)
        for body in pair:
            self._by_body.setdefault(body, set()).add(pair)
        if _wants_stay(a) or _wants_stay(b):
            self._wanting_stay.add(pair)
        self._owed += (a.on_collision_enter, b), (b.on_collision_enter, a)
        return contact

    def end(self, pair: Pair) -> Contact:
        contact = self.by_pair.pop(pair)
        for body in pair:
            self._by_body[body].remove(pair)
            if not self._by_body[body]:
                del self._by_body[body]
        self._wanting_stay.discard(pair)
        a, b = contact.a, contact.b
        self._owed += (a.on_collision_exit, b), (b.on_collision_exit, a)
        return contact

    def notify(self, tick: int) -> None:
        """Make the calls owed. If one raises, the rest wait for the next tick, so they stay balanced."""
        for pair in in_order(self._wanting_stay):
            contact = self.by_pair[pair]
            if contact.since < tick:
                a, b = contact.a, contact.b
                self._owed += (a.on_collision_stay, b), (b.on_collision_stay, a)
        while self._owed:
            callback, other = self._owed.popleft()
            callback(other)
