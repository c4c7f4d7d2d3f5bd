"""What a tick reports."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum

from .collider import Collider


class Reason(str, Enum):
    """Why a contact ended. Where several hold, the first is given."""

    REMOVED = "removed"
    DISABLED = "disabled"
    FILTERED = "filtered"
    SEPARATED = "separated"

    def __str__(self) -> str:
        return self.value


@dataclass(frozen=True, slots=True)
class Contact:
    """Two colliders that collide. `a` was added first; `since` is the tick on which they entered.

    `detector` is the one that detects the other, or None if both do.
    """

    a: Collider
    b: Collider
    since: int
    detector: Collider | None = field(default=None, repr=False)


@dataclass(frozen=True, slots=True)
class Exit:
    """A contact that has ended."""

    a: Collider
    b: Collider
    since: int
    reason: Reason
    detector: Collider | None = field(default=None, repr=False)


@dataclass(slots=True)
class Tick:
    """Ticks count from 1. The lists are sorted by when `a`, then `b`, was added.

    `redirected` has the contacts that go on with another `detector`.
    """

    number: int
    entered: list[Contact]
    exited: list[Exit]
    redirected: Sequence[Contact] = field(default=(), repr=False)


class TooCrowded(RuntimeError):
    """A tick was not made, because of `max_contacts`. Ticks go on once the crowd has been thinned."""
