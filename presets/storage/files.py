"""All reading and writing of files. Failures are `PresetError`s that name the file."""

import contextlib
import os
import stat
from collections.abc import Callable, Iterator
from pathlib import Path

from presets.errors import PresetError

MAX_FILE_BYTES = 64 * 1024 * 1024
_TOO_LARGE = "larger than the limit of 64 MB"


def read(path: Path) -> bytes:
    try:
        if path.stat().st_size <= MAX_FILE_BYTES:
            with path.open("rb") as file:
                data = file.read(MAX_FILE_BYTES + 1)  # a pipe reports no size
            if len(data) <= MAX_FILE_BYTES:
                return data
    except OSError as error:
        raise PresetError(f"{path}: cannot read it: {error.strerror}") from error
    raise PresetError(f"{path}: the file is {_TOO_LARGE}")


def write(path: Path, data: bytes) -> None:
    """Replace the file in one step, or leave it as it was. Symlinks and permissions are kept."""
    with _staged(path, data) as put_in_place:
        put_in_place()


def write_all(new: dict[Path, bytes], expected: dict[Path, bytes]) -> None:
    """Write every file or none, and none unless each file in `expected`, which has them all, is unchanged."""
    with contextlib.ExitStack() as temporaries:
        # The way back is on disk before anything is replaced, so a full disk cannot block it.
        steps = [
            [temporaries.enter_context(_staged(path, data)) for data in (new[path], expected[path])]
            for path in new
        ]
        for path, data in expected.items():
            if read(path) != data:
                raise PresetError(f"{path}: it has changed on disk since it was read, so nothing was written")
        with contextlib.ExitStack() as undo:
            for put_in_place, put_back in steps:
                put_in_place()
                undo.callback(put_back)
            undo.pop_all()


def check_writable(path: Path) -> None:
    """Refuse what `write` would refuse, as far as can be told without writing."""
    folder = Path(os.path.realpath(path)).parent
    with _writing(path):
        _permissions_to_keep(path)
        folder.stat()
    if not os.access(folder, os.W_OK):
        raise PresetError(f"{path}: cannot write it: its folder is read-only")


def same_file(a: Path, b: Path) -> bool:
    try:
        return a.samefile(b)
    except OSError:
        return False


@contextlib.contextmanager
def _staged(path: Path, data: bytes) -> Iterator[Callable[[], None]]:
    """Writes a temporary file beside `path`, and gives the step that puts it in its place."""
    if len(data) > MAX_FILE_BYTES:
        raise PresetError(f"{path}: cannot write it: it would be {_TOO_LARGE}, and could not be opened again")
    target = Path(os.path.realpath(path))
    temporary = target.parent / f".layermatrix-{os.urandom(6).hex()}.tmp"

    def put_in_place() -> None:
        with _writing(path):
            temporary.replace(target)

    try:
        with _writing(path):
            permissions = _permissions_to_keep(path)
            with temporary.open("xb") as file:
                if permissions is not None:
                    temporary.chmod(permissions)
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
        yield put_in_place
    finally:
        with contextlib.suppress(OSError):
            temporary.unlink()


@contextlib.contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = "its folder does not exist" if isinstance(error, FileNotFoundError) else error.strerror
        raise PresetError(f"{path}: cannot write it: {cause}") from error


def _permissions_to_keep(path: Path) -> int | None:
    try:
        mode = path.stat().st_mode
    except FileNotFoundError:
        return None
    if not stat.S_ISREG(mode):
        kind = "a folder" if stat.S_ISDIR(mode) else "not a regular file"
        raise PresetError(f"{path}: cannot write it: it is {kind}")
    # Replacing needs only a writable folder, so it would get round the lock that Perforce puts on a file.
    if not mode & 0o222 or not os.access(path, os.W_OK):
        raise PresetError(f"{path}: cannot write it: it is read-only")
    return stat.S_IMODE(mode)
