"""The one export that is made from a project, and not from a preset: Unreal's names, for C++."""

from presets.errors import PresetError
from presets.model.preset import Preset
from presets.projects.importing import import_linked
from presets.targets import Export
from presets.wording import itemised


class ProjectHeader:
    key, title, file_name = "unreal-header", "C++ names for Unreal", "CollisionNames.h"
    use = "a C++ header that names an Unreal project's channels and profiles"

    def export(self, preset: Preset, fit: bool = False, *, directed_on: bool = True) -> Export:
        """The numbers of the channels are the project's, so they are read from it as it is now."""
        link = preset.link if preset.link and preset.link.format == "unreal" else None
        if not (by_name := link and import_linked(link).settings.by_name):
            raise PresetError(
                "the header names an Unreal project's channels: give that project, or its preset"
            )
        rows = by_name.rows_of(preset)
        waiting = [row.name for slot, row in preset.row_at.items() if slot not in rows]
        notes = itemised("These are not in the project yet. Write to it, and export again", waiting)
        return Export(by_name.header(), tuple(notes), (), {})


HEADER = ProjectHeader()
