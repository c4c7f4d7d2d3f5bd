"""What `import`, and `export` to a project, write and print."""

import sys
from pathlib import Path

from editor.reports import print_notes
from presets import files
from presets.errors import PresetError
from presets.names import counted, listed
from presets.preset import Preset
from presets.projects.reading import sample_scene
from presets.projects.writing import Plan
from presets.reader import holds_a_preset
from presets.sources import check_replaceable, open_file
from presets.writer import dumps


def save_import(preset: Preset, path: Path | None) -> None:
    if path is None:
        print(dumps(preset), end="")
        return
    check_replaceable(path)
    if holds_a_preset(path) and _has_more_than_an_import(path):
        raise PresetError(
            f"{path}: this preset has a scene or expectations that the import would replace; "
            "choose another name, or delete it first"
        )
    files.write(path, dumps(preset).encode())


def carry_out(plan: Plan, dry_run: bool, check: bool) -> bool:
    """Whether `check` found the project out of date."""
    if not check:
        print_notes(plan.notes)
        for path in plan.paths:
            files.check_writable(path)
    if not plan.changes:
        print("The project is up to date.")
        return False
    if not (check or dry_run):
        plan.carry_out()  # first, or a closed pipe would end the command quietly with nothing written
    print(*plan.changes, sep="\n")
    summary = f"{counted(len(plan.changes), 'change')} to {listed([str(path) for path in plan.paths])}"
    if check:
        print(f"layermatrix: the project needs {summary}. Export without --check.", file=sys.stderr)
    elif dry_run:
        print(f"Would make {summary}. Nothing was written.")
    else:
        print(f"Made {summary}.")
    return check


def _has_more_than_an_import(path: Path) -> bool:
    try:
        old = open_file(path).preset
    except PresetError:
        return True
    return bool(old.expectations) or old.colliders not in ((), sample_scene(old.layers))
