"""Beginning and ending contacts, and the callbacks owed for them."""

from collections import deque
from collections.abc import Callable

from .collider import Collider
from .events import Contact
from .pair import Pair, in_order


def _wants_stay(collider: Collider) -> bool:
    return getattr(collider.on_collision_stay, "__func__", None) is not Collider.on_collision_stay


class Contacts:
    def __init__(self) -> None:
        self.wanting_stay: set[Pair] = set()
        self.owed: deque[tuple[Callable[[Collider], None], Collider]] = deque()

    def begin(self, pair: Pair, tick: int) -> Contact:
        a, b = pair.a, pair.b
        contact = pair.contact = Contact(a, b, tick)
        if _wants_stay(a) or _wants_stay(b):
            self.wanting_stay.add(pair)
        self.owed += (a.on_collision_enter, b), (b.on_collision_enter, a)
        return contact

    def end(self, pair: Pair) -> None:
        a, b, pair.contact = pair.a, pair.b, None
        self.wanting_stay.discard(pair)
        self.owed += (a.on_collision_exit, b), (b.on_collision_exit, a)

    def notify(self, tick: int) -> None:
        """Make the calls owed. If one raises, the rest wait for the next tick, so they stay balanced."""
        for pair in in_order(self.wanting_stay) if self.wanting_stay else ():
            if pair.contact and pair.contact.since < tick:
                a, b = pair.a, pair.b
                self.owed += (a.on_collision_stay, b), (b.on_collision_stay, a)
        while self.owed:
            callback, other = self.owed.popleft()
            callback(other)
