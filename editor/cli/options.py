"""The options that several commands share, opened and checked."""

import os
import sys
from argparse import Namespace
from pathlib import Path

from presets.errors import PresetError
from presets.model.preset import Preset
from presets.projects.formats import Format
from presets.projects.importing import ImportedProject, import_project
from presets.projects.locate import require_project
from presets.sources import Source, open_source
from presets.wording import quoted

from .output import print_notes

_FILES_WORTH_A_COUNT = 300


def source_of(options: Namespace) -> Source:
    return source_at(options.source, options.matrix)


def source_at(text: str, matrix: Format | None = None) -> Source:
    source = open_source(text, matrix, show_progress)
    if source.imported:
        _tell_of(source.imported, matrix)
    return source


def project_at(path: str, matrix: Format | None) -> ImportedProject:
    imported = import_project(require_project(Path(path)), matrix, show_progress)
    _tell_of(imported, matrix)
    return imported


def _tell_of(imported: ImportedProject, asked_for: Format | None) -> None:
    print_notes(filter(None, [imported.repair]))
    others = [format for format in imported.project.formats if format != imported.format]
    if others and not asked_for:
        ways = " ".join(f"For {other.title}, use --from {other.key}." for other in others)
        print_notes([f"{imported.project.root}: this is its {imported.format.title} matrix. {ways}"])


def preset_of(options: Namespace) -> Preset:
    source = source_of(options)
    print_notes(source.imported.notes if source.imported else ())
    return source.preset


def output_file(options: Namespace) -> Path | None:
    """None for standard output."""
    text = options.output
    if text is not None and (not text or text.endswith(("/", os.sep))):
        raise PresetError(f"-o: expected a file's name, got {quoted(text)}")
    return None if text in (None, "-") else Path(text)


def show_progress(done: int, total: int) -> None:
    """On a terminal only, on one line that is wiped at the end."""
    if (
        total >= _FILES_WORTH_A_COUNT
        and (done % 50 == 0 or done == total)
        and sys.stderr
        and sys.stderr.isatty()
    ):
        text = f"reading {done:,} of {total:,} files" if done < total else ""
        print(f"{text:40}", end="\r", file=sys.stderr, flush=True)
