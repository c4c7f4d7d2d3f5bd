"""Keeps Ctrl+C, a closed terminal and `kill` from stopping a write half-way."""

import signal
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

_STOPS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)
]


@contextmanager
def uninterrupted() -> Iterator[None]:
    """A signal that comes in the block takes effect at its end."""
    waiting: list[int] = []
    try:
        with ExitStack() as handlers:
            for number in _STOPS:
                usual = signal.signal(number, lambda number, frame: waiting.append(number))
                handlers.callback(signal.signal, number, usual)
            yield
    finally:
        if waiting:
            signal.raise_signal(waiting[0])
