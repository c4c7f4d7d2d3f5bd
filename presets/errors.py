from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class PresetError(Exception):
    """Something the user can put right. The message is complete, and is shown without a traceback."""


@contextmanager
def in_file(path: Path | str) -> Iterator[None]:
    """Puts the file's name before the message of any `PresetError`."""
    try:
        yield
    except PresetError as error:
        raise PresetError(f"{path}: {error}") from error
