"""Export formats. `TARGETS` feeds the command line and the Export dialog."""

from pathlib import Path

from presets import files, library
from presets.errors import PresetError
from presets.reader import is_preset

from . import flat_json
from .target import Export, Target

__all__ = ["TARGETS", "Export", "Target", "write_export"]

TARGETS: tuple[Target, ...] = (flat_json.TARGET,)


def write_export(path: Path, export: Export) -> None:
    """An export has no scene, colours or reasons, so it never replaces a preset."""
    library.check_outside(path)
    if _holds_a_preset(path):
        raise PresetError(f"{path}: this is a preset, and the export would replace it; choose another name")
    files.write(path, export.text.encode())


def _holds_a_preset(path: Path) -> bool:
    try:
        return path.is_file() and is_preset(files.read(path))
    except (PresetError, OSError):
        return False
