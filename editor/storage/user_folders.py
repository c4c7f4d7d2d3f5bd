"""Where this platform keeps a user's settings and a program's own state."""

import os
import sys
from pathlib import Path


def settings_folder() -> Path:
    return _folder("APPDATA", "XDG_CONFIG_HOME", ".config")


def recovery_folder() -> Path:
    return _folder("LOCALAPPDATA", "XDG_STATE_HOME", ".local/state") / "recovery"


def last_writes_folder() -> Path:
    return recovery_folder().with_name("last-writes")


def _folder(on_windows: str, elsewhere: str, default: str) -> Path:
    if chosen := os.environ.get("LAYERMATRIX_HOME"):
        return Path(chosen)
    home = Path(os.path.expanduser("~"))
    if sys.platform == "darwin":
        return home / "Library" / "Application Support" / "layermatrix"
    return Path(
        os.environ.get(on_windows if sys.platform == "win32" else elsewhere) or home / default, "layermatrix"
    )
