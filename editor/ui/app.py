"""Builds the window and connects its parts. Views talk to the document and the simulation, not each other."""

import tkinter as tk
from collections.abc import Callable
from tkinter import ttk

from editor.document import Document
from editor.event_log import EventLog
from editor.selection import Selection
from editor.simulation import Simulation
from editor.ui.bindings import Event, drop_emacs_keys, windowing_system
from editor.ui.command_table import command_table
from editor.ui.commands import Commands
from editor.ui.dialogs import Dialogs
from editor.ui.edit_actions import EditActions
from editor.ui.export_actions import ExportActions
from editor.ui.fields import ENTRY_DROPPED, Field
from editor.ui.file_actions import FileActions
from editor.ui.inspector import Inspector
from editor.ui.layer_panel import LayerPanel
from editor.ui.log_view import LogView
from editor.ui.matrix_view import MatrixView
from editor.ui.project_actions import ProjectActions
from editor.ui.project_buttons import ProjectButtons
from editor.ui.scene_tool import SceneTool
from editor.ui.scene_view import SceneView
from editor.ui.split import Split
from editor.ui.status_bar import StatusBar
from editor.ui.theme import Theme
from editor.ui.ticker import Ticker
from editor.ui.widgets import divider
from presets.errors import PresetError
from presets.sources import Source

_SCENE_WIDTH = 680  # what the toolbar, the log and the inspector want


def run_window(source: Source) -> None:
    try:
        root = tk.Tk(className="layermatrix")
    except tk.TclError as error:
        raise PresetError(
            f"cannot open the window: {str(error).splitlines()[0]}\n"
            "Run it on a desktop, or connect with `ssh -X`. The other commands need no display: see --help."
        ) from error
    App(root, source).ticker.start()
    root.mainloop()


class App:
    def __init__(
        self, root: tk.Tk, source: Source, dialogs: Callable[[tk.Tk, Theme], Dialogs] = Dialogs
    ) -> None:
        self.root = root
        self.theme = Theme(root)
        self.dialogs = dialogs(root, self.theme)
        self.document = document = Document(source)
        self.simulation = simulation = Simulation(document.preset)
        self.selection = Selection(document)
        document.changed.connect(lambda: simulation.sync(document.preset))
        document.opening.connect(simulation.load)
        self.log = EventLog(simulation)
        self.ticker = Ticker(root, simulation)
        self.projects = ProjectActions(root, self.theme, document, self.dialogs)
        self.files = FileActions(document, self.dialogs, self.projects)
        self.edits = EditActions(document, self.selection, self.dialogs)
        self.commands = Commands(root, self.theme, document, self.dialogs)
        self.exports = ExportActions(root, self.theme, document, self.dialogs)

        self._lay_out()
        self.commands.install(command_table(self))
        for signal in (document.changed, self.selection.changed, self.ticker.toggled):
            signal.connect(self.commands.refresh)
        document.changed.connect(self._show_title)
        document.changed.connect(self._widen_for_matrix)
        document.opened.connect(self._make_room_for_matrix)
        document.opened.connect(self.scene.fit)
        self.scene.view_changed.connect(self.status.refresh)
        for actions in (self.files, self.exports, self.projects):
            actions.announced.connect(self.status.announce)
        self.matrix.explanation_wanted.connect(self.projects.show_explanation)
        self.exports.announced.connect(lambda news: self.commands.refresh())
        root.bind(ENTRY_DROPPED, self._entry_dropped)
        self._show_title()

        drop_emacs_keys(root)
        root.protocol("WM_DELETE_WINDOW", self._close_requested)
        if windowing_system(root) == "aqua":
            root.createcommand("::tk::mac::Quit", self._close_requested)
        self.scene.canvas.focus_set()

    def quit(self) -> None:
        if self.files.may_discard():
            self.ticker.pause()
            self.root.destroy()

    def _close_requested(self) -> None:
        if not self.root.tk.call("grab", "current"):  # else a dialog is waiting for its answer
            self.document.end_preview()
            self.commands.run("Quit")

    def _entry_dropped(self, event: Event) -> None:
        if isinstance(event.widget, Field):
            self.status.announce(f"Not applied. {event.widget.problem}")

    def _show_title(self) -> None:
        title = f"{'*' if self.document.unsaved else ''}{self.document.title} - layermatrix"
        if title != self.root.title():
            self.root.title(title)

    def _lay_out(self) -> None:
        root, px = self.root, self.theme.px
        width = min(px(1280), root.winfo_screenwidth())
        height = min(px(780), root.winfo_screenheight() - px(70))
        root.geometry(f"{width}x{height}")
        root.minsize(min(px(1000), width), min(px(620), height))
        self._panes = Split(root, "horizontal", least=(px(380), px(580)))
        self._panes.add(self._layers_side(width), weight=0)
        self._panes.add(self._scene_side(), weight=1)
        self.status = StatusBar(root, self.theme, self.simulation, self.ticker, self.scene.movers_out_of_view)
        self.status.pack(side="bottom", fill="x")
        divider(root).pack(side="bottom", fill="x")
        self._panes.pack(fill="both", expand=True)

    def _layers_side(self, window_width: int) -> ttk.Frame:
        theme, commands = self.theme, self.commands
        side = ttk.Frame(self._panes)
        side.pack_propagate(False)
        bar = ttk.Frame(side, padding=theme.pad(14, 7))
        ttk.Label(bar, text="Layers", style="Heading.TLabel").pack(side="left", padx=(0, theme.px(14)))
        commands.button(bar, "Add Layer", "+ Layer").pack(side="left")
        ProjectButtons(bar, theme, self.document, commands).pack(side="right")
        self.matrix = MatrixView(
            side, theme, self.document, self.simulation, self.selection, lambda: commands.run("Rename Layer")
        )
        self.layer_panel = LayerPanel(side, theme, self.document, self.selection, commands)
        bar.pack(fill="x")
        self.layer_panel.pack(side="bottom", fill="x")
        divider(side).pack(side="bottom", fill="x")
        self.matrix.pack(fill="both", expand=True)
        self._room_made = self._matrix_width(window_width)
        side.configure(width=self._room_made)
        return side

    def _scene_side(self) -> Split:
        theme, px = self.theme, self.theme.px
        side = Split(self._panes, "vertical", least=(px(160), px(90)))
        top = ttk.Frame(side)
        self._toolbar(top).pack(fill="x")
        self.scene = SceneView(top, theme, self.simulation, self.selection)
        self.scene.canvas.pack(fill="both", expand=True)
        SceneTool(self.scene, self.document, self.simulation, self.selection)

        bottom = ttk.Frame(side, height=px(216))
        bottom.pack_propagate(False)
        self.log_view = LogView(bottom, theme, self.log, self.simulation)
        self.inspector = Inspector(bottom, theme, self.document, self.selection)
        self.inspector.configure(width=px(290))
        self.inspector.pack_propagate(False)
        self.inspector.pack(side="right", fill="y")
        divider(bottom).pack(side="right", fill="y")
        self.log_view.pack(fill="both", expand=True)
        side.add(top, weight=1)
        side.add(bottom, weight=0)
        return side

    def _toolbar(self, parent: tk.Misc) -> ttk.Frame:
        px, button = self.theme.px, self.commands.button
        bar = ttk.Frame(parent, padding=self.theme.pad(0, 7, 12, 7))
        button(bar, "Export…", style="Accent.TButton").pack(side="right")
        pause = button(bar, "Pause")
        pause.configure(width=7)  # as wide as "Resume", so that its neighbours keep still
        groups = (
            [button(bar, "Add Rect", "+ Rect"), button(bar, "Add Circle", "+ Circle")],
            [pause, button(bar, "Step"), button(bar, "Reset")],
            [button(bar, "Fit")],
        )
        for group in groups:
            for widget in group:
                widget.pack(side="left", padx=(px(12 if widget is group[0] else 3), 0))
        return bar

    def _matrix_width(self, window_width: int) -> int:
        px = self.theme.px
        return max(px(400), min(self.matrix.full_width + px(32), window_width - px(_SCENE_WIDTH)))

    def _make_room_for_matrix(self) -> None:
        self._room_made = self._matrix_width(self.root.winfo_width())
        self._panes.move_sash(self._room_made)

    def _widen_for_matrix(self) -> None:
        """Only when the matrix has outgrown its pane, so that a sash the user has placed stays put."""
        wanted = min(self.matrix.full_width, self._matrix_width(self.root.winfo_width()))
        if wanted > max(self._room_made, self._panes.position):
            self._make_room_for_matrix()
