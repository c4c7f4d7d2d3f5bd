"""Every command of the window, in menu order."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from editor import __version__
from editor.ui.commands import Command
from editor.ui.scene_tool import ZOOM_STEP
from engine import SLOT_COUNT, Circle, Rect
from presets import library
from presets.names import counted

if TYPE_CHECKING:
    from editor.ui.app import App

_POINTER_HELP = [
    ("Turn a rule on or off", "Click its box"),
    ("Explain a rule", "Right-click its box"),
    ("Select, or rename, a layer", "Click, or double-click, its name"),
    ("Move or resize a shape", "Drag it, or one of its handles"),
    ("Cancel a drag", "Escape"),
    ("Pan, and zoom", "Drag the background, and turn the wheel"),
]


def command_table(app: App) -> list[Command]:
    document, selection, files, edits = app.document, app.selection, app.files, app.edits
    ticker, scene, dialogs, exports, projects = app.ticker, app.scene, app.dialogs, app.exports, app.projects

    def add_layer() -> None:
        edits.add_layer()
        app.layer_panel.name.begin_typing()

    def add_rect() -> None:
        size, x, y = scene.room_for_a_shape()
        edits.add_shape(Rect(size, size), x, y)

    def add_circle() -> None:
        size, x, y = scene.room_for_a_shape()
        edits.add_shape(Circle(size / 2), x, y)

    def show_shortcuts() -> None:
        dialogs.table("Shortcuts", _POINTER_HELP + app.commands.shortcut_sheet())

    def about() -> None:
        dialogs.ask(f"layermatrix {__version__}", "Design, test and export collision-layer rules.", ["OK"])

    def project_notes() -> int:
        return len(document.reading.notes) if document.reading else 0

    def has_layer() -> bool:
        return selection.layer is not None

    return [
        Command("New", "File", files.new, ("Mod+N",)),
        *(
            Command(title, "File/New from Library", partial(files.new_from_library, name))
            for name, title in library.TITLES.items()
        ),
        Command("Open…", "File", files.open, ("Mod+O",)),
        Command("Open Project…", "File", files.open_project, ("Mod+Shift+O",)),
        Command("Save", "File", files.save, ("Mod+S",), starts_group=True),
        Command("Save As…", "File", files.save_as, ("Mod+Shift+S",)),
        Command("Export…", "File", exports.show_dialog, ("Mod+E",), starts_group=True),
        Command("Export Again", "File", exports.again, ("Mod+Shift+E",), label=lambda: exports.again_label),
        Command("Write to Project…", "File", projects.write, ("Mod+Shift+P",), starts_group=True),
        Command("Write to Another Project…", "File", projects.write_elsewhere, (), lambda: document.reading),
        Command(
            "Project Notes",
            "File",
            projects.show_notes,
            enabled=project_notes,
            label=lambda: counted(project_notes(), "Project Note") if project_notes() else "Project Notes",
        ),
        Command("Quit", "File", app.quit, ("Mod+Q",), starts_group=True),
        Command(
            "Undo",
            "Edit",
            document.undo,
            ("Mod+Z",),
            enabled=lambda: document.history.undo_label,
            label=lambda: f"Undo {document.history.undo_label or ''}".strip(),
        ),
        Command(
            "Redo",
            "Edit",
            document.redo,
            ("Mod+Shift+Z", "Mod+Y"),
            enabled=lambda: document.history.redo_label,
            label=lambda: f"Redo {document.history.redo_label or ''}".strip(),
        ),
        Command("Preset Details…", "Edit", edits.edit_details, starts_group=True),
        Command(
            "Add Layer", "Layer", add_layer, ("Mod+L",), lambda: len(document.preset.layers) < SLOT_COUNT
        ),
        Command("Rename Layer", "Layer", app.layer_panel.name.begin_typing, ("F2",), has_layer),
        Command("Layer Colour…", "Layer", edits.recolor_layer, (), has_layer),
        Command("Delete Layer", "Layer", edits.delete_layer, (), has_layer),
        Command("Add Rect", "Scene", add_rect, ("R",), has_layer),
        Command("Add Circle", "Scene", add_circle, ("C",), has_layer),
        Command(
            "Delete Shape", "Scene", edits.delete_shape, ("Delete", "BackSpace"), lambda: selection.collider
        ),
        Command(
            "Pause",
            "Scene",
            ticker.toggle,
            ("Space",),
            label=lambda: "Pause" if ticker.running else "Resume",
            starts_group=True,
        ),
        Command("Step", "Scene", ticker.step_once, ("S",)),
        Command("Reset", "Scene", app.simulation.reset, ("Mod+R",)),
        Command("Fit", "View", scene.fit, ("F",)),
        Command("Zoom In", "View", partial(scene.zoom, ZOOM_STEP)),
        Command("Zoom Out", "View", partial(scene.zoom, 1 / ZOOM_STEP)),
        Command("Shortcuts", "Help", show_shortcuts, ("F1",)),
        Command("About", "Help", about),
    ]
