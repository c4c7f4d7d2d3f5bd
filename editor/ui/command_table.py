"""Every command of the window, in menu order."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from editor import __version__
from editor.preferences import GRID_SIZES
from engine import SLOT_COUNT
from presets import library
from presets.names import counted

from .command import Command, Submenu
from .scene_tool import ZOOM_STEP

if TYPE_CHECKING:
    from .app import App

_OTHER_CONTROLS = {
    "In the matrix": [
        ("Flip a rule", "Click, or Space"),
        ("Paint rules", "Drag"),
        ("Explain a rule", "Right-click, or arrows"),
        ("Rename a layer", "Double-click its name"),
        ("Reorder layers", "Drag a name"),
    ],
    "In the scene": [
        ("Select several", "Drag a box, or Shift-click"),
        ("Nudge", "Arrows; Shift for 10"),
        ("Pan", "Right- or middle-drag"),
        ("Zoom", "Wheel"),
        ("Cancel a drag", "Escape"),
    ],
}


def command_table(app: App) -> list[Command | Submenu]:
    return [
        *_file(app),
        *_edit(app),
        *_layer(app),
        *_rule(app),
        *_review(app),
        *_scene(app),
        *_view(app),
        *_help(app),
    ]


def _file(app: App) -> list[Command | Submenu]:
    document, files = app.document, app.files
    command = partial(Command, while_typing=True)

    def recent() -> list[Command]:
        paths = app.preferences.values.recent
        entries = [
            Command("Open", "", partial(files.open, Path(path)), label=partial(str, path)) for path in paths
        ]
        return entries or [Command("Nothing yet", "", lambda: None, enabled=lambda: False)]

    def notes() -> int:
        return len(document.reading.notes) if document.reading else 0

    return [
        command("New", "File", files.new, ("Mod+N",)),
        *(
            command(title, "File/New from Library", partial(files.new_from_library, name))
            for name, title in library.TITLES.items()
        ),
        command("Open…", "File", files.open, ("Mod+O",)),
        command("Open Project…", "File", files.open_project, ("Mod+Shift+O",)),
        Submenu("File/Open Recent", recent),
        command("Save", "File", files.save, ("Mod+S",), starts_group=True),
        command("Save As…", "File", files.save_as, ("Mod+Shift+S",)),
        command(
            "Export…",
            "File",
            lambda: app.exports.show_dialog(),
            ("Mod+E",),
            tip="Code for your engine",
            starts_group=True,
        ),
        command(
            "Export Again",
            "File",
            lambda: app.exports.again(),
            ("Mod+Shift+E",),
            label=lambda: app.exports.again_label,
        ),
        command(
            "Write to Project…",
            "File",
            lambda: app.projects.write(),
            ("Mod+Shift+P",),
            tip="See what would change in the project, then write it",
            starts_group=True,
        ),
        command(
            "Write to Another Project…",
            "File",
            lambda: app.projects.write_elsewhere(),
            (),
            lambda: document.reading,
        ),
        command(
            "Project Notes",
            "File",
            lambda: app.projects.show_notes(),
            enabled=notes,
            label=lambda: counted(notes(), "Project Note") if notes() else "Project Notes",
            tip="What the import found",
        ),
        command("Quit", "File", app.quit, ("Mod+Q",), starts_group=True),
    ]


def _edit(app: App) -> list[Command]:
    document, shapes = app.document, app.shapes
    on_shapes = partial(Command, enabled=lambda: app.selection.colliders)
    return [
        Command(
            "Undo",
            "Edit",
            document.undo,
            ("Mod+Z",),
            enabled=lambda: document.history.undo_label,
            label=lambda: f"Undo {document.history.undo_label or ''}".strip(),
            while_typing=True,
        ),
        Command(
            "Redo",
            "Edit",
            document.redo,
            ("Mod+Shift+Z", "Mod+Y"),
            enabled=lambda: document.history.redo_label,
            label=lambda: f"Redo {document.history.redo_label or ''}".strip(),
            while_typing=True,
        ),
        on_shapes("Cut", "Edit", shapes.cut, ("Mod+X",), starts_group=True),
        on_shapes("Copy", "Edit", shapes.copy, ("Mod+C",)),
        Command("Paste", "Edit", shapes.paste, ("Mod+V",)),
        on_shapes("Duplicate", "Edit", shapes.duplicate, ("Mod+D",)),
        on_shapes("Delete", "Edit", shapes.delete, ("Delete", "BackSpace")),
        Command("Select All", "Edit", shapes.select_all, ("Mod+A",), starts_group=True),
        Command("Next Shape", "Edit", partial(shapes.select_next, 1), ("N",)),
        Command("Previous Shape", "Edit", partial(shapes.select_next, -1), ("Shift+N",)),
        Command("Add Next Shape", "Edit", partial(shapes.select_next, 1, add=True), ("A",)),
        Command("Preset Details…", "Edit", app.layers.edit_details, starts_group=True),
    ]


def _layer(app: App) -> list[Command]:
    layers, matrix = app.layers, app.views.matrix
    command = partial(Command, enabled=lambda: app.selection.layer)

    def has_room() -> bool:
        return len(app.document.preset.layers) < SLOT_COUNT

    def add() -> None:
        layers.add()
        matrix.renamer.begin()

    def duplicate() -> None:
        layers.duplicate()
        matrix.renamer.begin()

    return [
        Command("Add Layer", "Layer", add, ("Mod+L",), has_room, while_typing=True),
        Command(
            "Duplicate Layer",
            "Layer",
            duplicate,
            ("Mod+Shift+D",),
            lambda: app.selection.layer and has_room(),
            tip="A new layer with the same rules",
        ),
        command("Rename Layer", "Layer", matrix.renamer.begin, ("F2",), while_typing=True),
        command("Layer Colour…", "Layer", layers.recolor, tip="Any other colour"),
        command("Delete Layer", "Layer", layers.delete),
        command(
            "Move Up", "Layer", lambda: layers.shift(-1, matrix.layout.rows), ("Mod+Up",), starts_group=True
        ),
        command("Move Down", "Layer", lambda: layers.shift(1, matrix.layout.rows), ("Mod+Down",)),
        command("Move to Slot…", "Layer", layers.move_to_slot, tip="Give the layer another slot and bit"),
        command("Select Its Shapes", "Layer", app.shapes.select_on_layer, starts_group=True),
        Command("Filter Layers", "Layer", app.views.layer_filter.begin_typing, ("Mod+F",), while_typing=True),
        Command(
            "Mask Inspector…",
            "Layer",
            app.show_mask_inspector,
            ("Mod+I",),
            tip="Copy this mask in any form, or paste one to see its layers",
            while_typing=True,
        ),
    ]


def _rule(app: App) -> list[Command]:
    layers, inquiry, matrix = app.layers, app.inquiry, app.views.matrix
    on_pair = partial(Command, enabled=lambda: inquiry.pair)

    def flip_label() -> str:
        return "Turn Rule Off" if inquiry.pair in app.document.preset.rules else "Turn Rule On"

    def has_nodes() -> object:
        return inquiry.pair and app.document.source.evidence

    return [
        on_pair(
            "Flip Rule",
            "Rules",
            lambda: layers.flip(inquiry.pair),
            ("T",),
            label=flip_label,
            tip="Flip this rule",
        ),
        on_pair(
            "Try in Scene",
            "Rules",
            lambda: app.shapes.try_pair(inquiry.pair),
            ("Shift+T",),
            tip="Drop two overlapping shapes on these layers",
        ),
        Command(
            "Nodes Behind It…",
            "Rules",
            lambda: app.projects.show_nodes(inquiry.pair),
            enabled=has_nodes,
            tip="The Godot nodes that scan these layers",
        ),
        Command(
            "Toggle Row",
            "Rules",
            layers.toggle_row,
            ("Shift+Space",),
            lambda: app.selection.layer,
            starts_group=True,
        ),
        Command("All On", "Rules", lambda: layers.set_all(matrix.layout.pairs(), True)),
        Command("All Off", "Rules", lambda: layers.set_all(matrix.layout.pairs(), False)),
    ]


def _review(app: App) -> list[Command]:
    document = app.document
    return [
        Command(
            "Pin Rule…",
            "Rules",
            lambda: app.review.pin(app.inquiry.pair),
            ("P",),
            lambda: app.inquiry.pair,
            tip="Record what this rule should be, and why",
            starts_group=True,
        ),
        Command("Findings", "Rules", lambda: app.review.show_findings(), ("F7",), while_typing=True),
        Command("A File…", "Rules/Compare With", lambda: app.review.compare_with_file()),
        Command("A Project…", "Rules/Compare With", lambda: app.review.compare_with_project()),
        Command("The Saved Version", "Rules/Compare With", lambda: app.review.compare_with_saved()),
        Command(
            "The Last Commit",
            "Rules/Compare With",
            lambda: app.review.compare_with_commit(),
            (),
            lambda: document.path or document.reading,
        ),
        Command("Stop Comparing", "Rules", app.comparison.stop, enabled=lambda: app.comparison.other),
    ]


def _scene(app: App) -> list[Command]:
    ticker, shapes = app.ticker, app.shapes
    adding = partial(Command, enabled=lambda: app.selection.layer)
    return [
        adding("Add Rect", "Scene", shapes.add_rect, ("R",), tip="A rect on the selected layer"),
        adding("Add Circle", "Scene", shapes.add_circle, ("C",), tip="A circle on the selected layer"),
        Command("Enable or Disable", "Scene", shapes.toggle_enabled, ("E",), lambda: app.selection.colliders),
        Command(
            "Pause",
            "Scene",
            ticker.toggle,
            ("Space",),
            label=lambda: "Pause" if ticker.running else "Resume",
            starts_group=True,
        ),
        Command("Step", "Scene", ticker.step_once, ("S",), tip="Pause, and make one tick"),
        Command(
            "Reset", "Scene", app.simulation.reset, ("Mod+R",), tip="Put moving shapes back at their start"
        ),
        Command(
            "Copy Log",
            "Scene",
            app.views.log.copy,
            tip="Copy the rows that pass the filter",
            starts_group=True,
        ),
        Command("Clear Log", "Scene", app.log.clear),
    ]


def _view(app: App) -> list[Command]:
    scene, preferences = app.views.scene, app.preferences

    def option(name: str, setting: str, *shortcuts: str) -> Command:
        def is_on() -> bool:
            return bool(getattr(preferences.values, setting))

        return Command(name, "View", partial(preferences.toggle, setting), shortcuts, checked=is_on)

    def grid_size(size: int) -> Command:
        choose = partial(preferences.set, grid_size=size, snap=True)
        return Command(
            f"{size} Units", "View/Grid Size", choose, checked=lambda: preferences.values.grid_size == size
        )

    return [
        Command("Fit", "View", scene.fit, ("F",), tip="Show every shape"),
        Command("Zoom In", "View", partial(scene.zoom, ZOOM_STEP), ("Plus",)),
        Command("Zoom Out", "View", partial(scene.zoom, 1 / ZOOM_STEP), ("Minus",)),
        option("Snap to Grid", "snap", "G")._replace(starts_group=True),
        *map(grid_size, GRID_SIZES),
        option("Number Layers from 1", "number_from_one")._replace(starts_group=True),
        option("Explain Panel", "show_explanation", "F4")._replace(while_typing=True),
        option("Light Theme", "light"),
        Command("Reset Layout", "View", app.views.panes.reset),
    ]


def _help(app: App) -> list[Command]:
    def shortcuts() -> None:
        app.dialogs.table("Shortcuts", _OTHER_CONTROLS | app.commands.shortcut_sheet())

    def about() -> None:
        app.dialogs.ask(
            f"layermatrix {__version__}", "Design, test and export collision-layer rules.", ["OK"]
        )

    return [
        Command("Shortcuts", "Help", shortcuts, ("F1",), while_typing=True),
        Command("About", "Help", about),
    ]
