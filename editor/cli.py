"""The command line. Results go to standard output, notes and errors to standard error."""

import argparse
import io
import os
import re
import sys
from collections.abc import Callable
from pathlib import Path

from editor import __version__, export_command, reports
from presets import library
from presets.errors import PresetError
from presets.names import name_key, quoted, unknown
from presets.sources import open_built_in, open_source
from presets.targets import TARGETS, Target

FINE, FINDINGS, FAILED, INTERRUPTED = 0, 1, 2, 130

_SOURCE_HELP = f"a preset file, or a built-in preset: {', '.join(library.NAMES)}"
_NO_TK = """\
the window needs Tk, which this Python lacks. Install it with one of:
  Debian, Ubuntu   sudo apt install python3-tk
  Fedora           sudo dnf install python3-tkinter
  Arch             sudo pacman -S tk
  macOS, Homebrew  brew install python-tk
  Windows          run the Python installer, choose Modify, and tick "tcl/tk and IDLE"
The other commands work without it: see --help."""

Handler = Callable[[argparse.Namespace], bool | None]  # true if it has findings


def main(arguments: list[str]) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # So that `export > file` gives the same bytes as `export -o file`, on Windows too.
        sys.stdout.reconfigure(encoding="utf-8", newline="\n")
    findings = False
    try:
        options = _parse(arguments)
        findings = options.handler(options)
        if sys.stdout:
            sys.stdout.flush()
    except PresetError as error:
        print(f"layermatrix: {error}", file=sys.stderr)
        return FAILED
    except OSError as error:
        # What is still buffered would fail again when Python exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):  # `| head` is no mistake
            print(f"layermatrix: {error}", file=sys.stderr)
            return FAILED
    except KeyboardInterrupt:
        return INTERRUPTED
    return FINDINGS if findings else FINE


def _parse(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="layermatrix",
        usage="%(prog)s [SOURCE]\n       %(prog)s COMMAND SOURCE [options]",
        description="Design collision-layer rules, test them by dragging shapes, and export them. "
        f"Without a command, the window opens on SOURCE, or on {library.DEFAULT}.",
        epilog=f"SOURCE is {_SOURCE_HELP}.",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    parser.set_defaults(handler=_window, source=None)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", prog=parser.prog)

    def command(name: str, handler: Handler, summary: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        sub.add_argument("source", metavar="SOURCE", help=_SOURCE_HELP)
        sub.set_defaults(handler=handler)
        return sub

    command("show", _show, "print the matrix, and each layer's slot, bit and mask")
    run = command("run", _run, "run the scene and print its enters and exits")
    run.add_argument("--ticks", type=_tick_count, required=True, metavar="N", help="60 ticks are a second")
    run.add_argument("--json", action="store_true", help="print one JSON object a line")
    export = command("export", _export, "write the rules for a game to use")
    export.formatter_class, export.epilog = argparse.RawDescriptionHelpFormatter, export_command.target_help()
    export.add_argument("--to", required=True, type=_target, metavar="TARGET", help="see below")
    export.add_argument("-o", "--output", type=_file_path, metavar="PATH", help="default: standard output")
    export.add_argument("--fit", action="store_true", help="move or share the slots that the target lacks")
    export.add_argument("--dry-run", action="store_true", help="say what would change at PATH; write nothing")
    export.add_argument("--check", action="store_true", help="exit 1 if PATH is out of date; write nothing")

    first = arguments[0] if arguments else ""
    if not first or first.startswith("-") or first in commands.choices:
        return parser.parse_args(arguments)
    if len(arguments) == 1:
        return argparse.Namespace(handler=_window, source=first)
    if arguments[1] not in ("-h", "--help", "--version"):
        if first in library.NAMES or os.path.lexists(first):
            parser.error(f"put a command before {quoted(first)}: {', '.join(commands.choices)}")
        parser.error(str(unknown("command", first, commands.choices)))
    return parser.parse_args(arguments[1:])


def _tick_count(text: str) -> int:
    if not text.strip().isdecimal():
        raise argparse.ArgumentTypeError(f"expected a whole number, 0 or more, got {quoted(text)}")
    return int(text)


def _target(text: str) -> Target:
    word = name_key(text)
    if word in TARGETS:
        return TARGETS[word]
    # People ask for their engine, "unity" or "godot", rather than for its language.
    if meant := [
        key for key, t in TARGETS.items() if word in re.split(r"[ ,]+", name_key(f"{t.title} {t.use}"))
    ]:
        raise argparse.ArgumentTypeError(f"for {quoted(text)}, use {' or '.join(meant)}")
    raise argparse.ArgumentTypeError(str(unknown("target", text, TARGETS)))


def _file_path(text: str) -> Path | None:
    if not text or text.endswith(("/", os.sep)):
        raise argparse.ArgumentTypeError(f"expected a file's name, got {quoted(text)}")
    return None if text == "-" else Path(text)


def _window(options: argparse.Namespace) -> None:
    source = open_source(options.source) if options.source else open_built_in(library.DEFAULT)
    try:
        from editor.ui.app import run_window
    except ImportError as error:
        if error.name not in ("tkinter", "_tkinter"):
            raise
        raise PresetError(_NO_TK) from error
    run_window(source)


def _show(options: argparse.Namespace) -> None:
    print(*reports.show_lines(open_source(options.source).preset), sep="\n")


def _run(options: argparse.Namespace) -> None:
    preset = open_source(options.source).preset
    if not preset.colliders:
        print("note: the preset has no shapes, so nothing can collide.", file=sys.stderr)
    for line in reports.run_lines(preset, options.ticks, options.json):
        print(line)


def _export(options: argparse.Namespace) -> bool:
    export = options.to.export(open_source(options.source).preset, options.fit)
    if options.check:
        return export_command.is_stale(export, options.output)
    export_command.deliver(export, options.output, options.dry_run)
    return False
