"""`import`, and `export` to a project."""

from argparse import Namespace
from pathlib import Path

from presets.destinations import write_preset
from presets.errors import PresetError
from presets.model.preset import Preset
from presets.projects.write_plan import Plan, plan
from presets.storage import files
from presets.storage.interrupts import uninterrupted
from presets.storage.to_json import dumps
from presets.wording import counted, listed

from .options import output_file, preset_of, project_at
from .output import note_copy, print_notes, say, warn


def import_(options: Namespace) -> None:
    path = output_file(options)
    imported = project_at(options.source, options.matrix)
    print_notes(imported.notes)
    _save(imported.preset, path)


def export_to_project(options: Namespace) -> bool:
    if not options.output:
        raise PresetError(f"--to {options.to.key} patches a project: name its folder with -o")
    imported = project_at(options.output, options.to)
    changes = plan(preset_of(options), imported, options.fit, directed_on=options.directed == "on")
    return _carry_out(changes, options.dry_run, options.check)


def _save(preset: Preset, path: Path | None) -> None:
    if path is None:
        print(dumps(preset), end="")
    else:
        note_copy(path, write_preset(path, dumps(preset).encode()))


def _carry_out(plan: Plan, dry_run: bool, check: bool) -> bool:
    """Whether `check` found the project out of date."""
    print_notes(plan.notes)
    for path in plan.paths if dry_run else ():
        files.check_writable(path)
    if not plan.changes:
        say(plan.nothing_to_do)
        return False
    summary = f"{counted(len(plan.changes), 'change')} to {listed([str(path) for path in plan.paths])}"
    if check:
        say(*plan.changes)
        warn(f"the project needs {summary}. Export without --check.")
    elif dry_run:
        say(*plan.changes, f"Would make {summary}. Nothing was written.")
    else:
        with uninterrupted():  # so that Ctrl+C cannot hide a write that was made
            plan.carry_out()
            say(*plan.changes, f"Made {summary}.")
    return check
