"""What a tick reports."""

from dataclasses import dataclass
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
    """Two colliders that collide. `a` was added first; `since` is the tick on which they entered."""

    a: Collider
    b: Collider
    since: int


@dataclass(frozen=True, slots=True)
class Exit:
    """A contact that has ended."""

    a: Collider
    b: Collider
    since: int
    reason: Reason


@dataclass(slots=True)
class Tick:
    """Ticks count from 1. Both lists are sorted by when `a`, then `b`, was added."""

    number: int
    entered: list[Contact]
    exited: list[Exit]


class TooCrowded(RuntimeError):
    """A tick was not made, because of `max_contacts`. Ticks go on once the crowd has been thinned."""
