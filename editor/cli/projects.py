"""`import`, and `export` to a project."""

import os
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from editor.storage import user_folders
from presets.destinations import write_preset
from presets.errors import PresetError
from presets.projects.last_write import LastWrite
from presets.projects.locate import require_project
from presets.projects.updating import linked, updated
from presets.projects.write_plan import Options, Plan, plan
from presets.review import diff_report
from presets.review.diff import diff_sources
from presets.sources import Source, open_file
from presets.storage import files
from presets.storage.interrupts import uninterrupted
from presets.storage.to_json import file_bytes

from .options import (
    check_rememberable,
    output_file,
    print_notes_on,
    project_at,
    remember,
    remembered_matrix,
    source_of,
)
from .output import note_copy, print_notes, say, warn


def import_(options: Namespace) -> None:
    path = output_file(options)
    if options.update and path is None:
        raise PresetError("--update changes a preset: name its file with -o")
    old = open_file(path) if options.update and path and os.path.lexists(path) else None
    matrix = options.matrix or remembered_matrix(old.preset if old else None, options.source)
    imported = project_at(options.source, matrix)
    print_notes_on(imported)
    preset = imported.preset
    if old:
        preset, notes = updated(old.preset, imported)
        print_notes(notes)
        say(diff_report.as_text(diff_sources(old, Source(preset))))
    if path is None:
        print(file_bytes(preset, Path("standard output")).decode(), end="")
    elif not old or preset != old.preset:
        note_copy(path, write_preset(path, file_bytes(preset, path), known=old.data if old else b""))


def export_to_project(options: Namespace) -> bool:
    if not options.output:
        raise PresetError(f"--to {options.to.key} patches a project: name its folder with -o")
    imported, source = project_at(options.output, options.to), source_of(options)
    print_notes_on(source.imported)
    check_rememberable(options, source)
    directed_on, link = options.directed == "on", source.preset.link
    is_its_own = link and link.format == imported.format.key
    preset = source.preset if is_its_own else replace(source.preset, link=None)
    changes = plan(preset, imported, Options(options.fit, directed_on, options.scenes, insist=options.force))
    is_stale = _report(changes, options.dry_run, options.check)
    if options.remember:
        now = imported.read_again()
        if not (options.scenes or now.format.holds_rules):  # sync then writes only the names too
            now = replace(
                now,
                preset=replace(now.preset, link=now.preset.link and replace(now.preset.link, objects=None)),
            )
        remember(source, linked(source.preset, now, options.fit, directed_on))
    return is_stale


def revert(options: Namespace) -> None:
    last = LastWrite(user_folders.last_writes_folder(), require_project(Path(options.source)).folder)
    reversal = last.reversal()
    if options.dry_run or not reversal.changes:
        _report(reversal, dry_run=True, check=False)
        return
    with uninterrupted():
        last.revert(reversal)
        say(*reversal.changes, "The last write is reverted.")


def carry_out(plan: Plan) -> None:
    print_notes(plan.notes)
    with uninterrupted():  # so that Ctrl+C cannot hide a write that was made
        print_notes(LastWrite(user_folders.last_writes_folder(), plan.folder).carry_out(plan))
        say(*plan.changes, f"Made {plan.summary}.")


def _report(plan: Plan, dry_run: bool, check: bool) -> bool:
    """Carries it out, unless either is set. Whether `check` found the project out of date."""
    if plan.changes and not (dry_run or check):
        carry_out(plan)
        return False
    print_notes(plan.notes)
    for path in plan.paths if dry_run else ():
        files.check_writable(path)
    if not plan.changes:
        say(plan.nothing_to_do)
    elif check:
        say(*plan.changes)
        warn(f"the project needs {plan.summary}. Export without --check.")
    else:
        say(*plan.changes, f"Would make {plan.summary}. Nothing was written.")
    return check and bool(plan.changes)
