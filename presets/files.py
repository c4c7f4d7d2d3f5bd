"""All reading and writing of files. Failures are `PresetError`s that name the file."""

import contextlib
import os
import stat
from pathlib import Path

from .errors import PresetError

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
    if len(data) > MAX_FILE_BYTES:
        raise PresetError(f"{path}: cannot write it: it would be {_TOO_LARGE}, and could not be opened again")
    target = Path(os.path.realpath(path))
    temporary = target.parent / f".layermatrix-{os.urandom(6).hex()}.tmp"
    try:
        permissions = _permissions_to_keep(path)
        with temporary.open("xb") as file:
            if permissions is not None:
                temporary.chmod(permissions)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(target)
    except OSError as error:
        raise _cannot_write(path, error) from error
    finally:
        with contextlib.suppress(OSError):
            temporary.unlink()


def check_writable(path: Path) -> None:
    """Refuse what `write` would refuse, as far as can be told without writing."""
    folder = Path(os.path.realpath(path)).parent
    try:
        _permissions_to_keep(path)
        folder.stat()
    except OSError as error:
        raise _cannot_write(path, error) from error
    if not os.access(folder, os.W_OK):
        raise PresetError(f"{path}: cannot write it: its folder is read-only")


def same_file(a: Path, b: Path) -> bool:
    try:
        return a.samefile(b)
    except OSError:
        return False


def _cannot_write(path: Path, error: OSError) -> PresetError:
    cause = "its folder does not exist" if isinstance(error, FileNotFoundError) else error.strerror
    return PresetError(f"{path}: cannot write it: {cause}")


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
