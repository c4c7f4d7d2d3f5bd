from collections.abc import Callable
from dataclasses import dataclass

from presets.preset import Preset


@dataclass(frozen=True)
class Export:
    text: str
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Target:
    """An export format. `render` is pure and deterministic."""

    key: str  # the value of --to
    title: str
    summary: str
    file_name: str
    render: Callable[[Preset], Export]
