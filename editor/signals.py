from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Generic, ParamSpec

P = ParamSpec("P")


class Signal(Generic[P]):
    """Listeners must not rely on the order in which they are called."""

    def __init__(self) -> None:
        self._listeners: list[Callable[P, object]] = []
        self._waiting: list[Callable[[], None]] | None = None

    def connect(self, listener: Callable[P, object]) -> None:
        self._listeners.append(listener)

    def disconnect(self, listener: Callable[P, object]) -> None:
        self._listeners.remove(listener)

    def emit(self, *args: P.args, **kwargs: P.kwargs) -> None:
        if self._waiting is not None:
            self._waiting.append(lambda: self.emit(*args, **kwargs))
            return
        for listener in tuple(self._listeners):
            listener(*args, **kwargs)

    @contextmanager
    def held(self) -> Iterator[None]:
        """What is emitted in the block is delivered at its end."""
        waiting = self._waiting = []
        try:
            yield
        finally:
            self._waiting = None
        for emit in waiting:
            emit()
