"""`sync`: the project write and the exports that a preset records."""

from argparse import Namespace

from presets.destinations import write_export
from presets.errors import PresetError
from presets.sync import due

from .options import source_of, with_its_project
from .output import note_copy, print_notes, say, warn
from .projects import carry_out


def sync(options: Namespace) -> bool:
    source = source_of(options)
    if source.path is None or not (source.preset.link or source.preset.exports):
        raise PresetError(
            f"{options.source}: this is no preset that records a project or an export. "
            "`import -o FILE` and `export --remember` record those"
        )
    source = with_its_project(source)
    writes = due(source.preset, source.path, source.imported)
    if options.check:
        say(
            *(writes.project.changes if writes.project else ()),
            *(f"{path} is out of date." for path in writes.exports),
        )
        if writes:
            warn("not everything is up to date. Sync without --check.")
    else:
        if writes.project:
            carry_out(writes.project)
            writes = writes._replace(
                exports=due(source.preset, source.path, None).exports
            )  # a header follows
        for path, export in writes.exports.items():
            print_notes([*export.losses, *export.notes])
            note_copy(path, write_export(path, export.text))
            say(f"Exported {path}.")
    if not writes:
        say("Everything is up to date.")
    return bool(writes) and options.check
