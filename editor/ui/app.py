"""Makes the window's parts and connects them. Views talk to the document and simulation, not each other."""

from __future__ import annotations

import contextlib
import sys
import tkinter as tk
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from editor import user_folders
from editor.comparison import Comparison
from editor.document import Document
from editor.event_log import EventLog
from editor.inquiry import Inquiry
from editor.preferences import Preferences
from editor.selection import Selection
from editor.simulation import Simulation
from presets.errors import PresetError
from presets.sources import Source

from .autosave import Autosave
from .bindings import Event, draw_first_frame, drop_emacs_keys, windowing_system
from .command_table import command_table
from .commands import Commands
from .crash_guard import CrashGuard
from .dialogs import Dialogs
from .disk_watch import DiskWatch
from .fields import ENTRY_DROPPED, FOCUS_RELEASED, Field, is_typing
from .file_actions import FileActions
from .layer_actions import LayerActions
from .palette import DARK, LIGHT, Palette
from .theme import Theme
from .ticker import Ticker
from .views import Views

if TYPE_CHECKING:
    from .export_actions import ExportActions
    from .mask_inspector import MaskInspector
    from .project_actions import ProjectActions
    from .review_actions import ReviewActions


def run_window(source: Source) -> None:
    if sys.platform == "win32":  # or Windows would stretch a blurred picture of the window
        import ctypes

        with contextlib.suppress(AttributeError, OSError):
            ctypes.windll.shcore.SetProcessDpiAwareness(1)
    try:
        root = tk.Tk(className="layermatrix")
    except tk.TclError as error:
        raise PresetError(
            f"cannot open the window: {str(error).splitlines()[0]}\n"
            "Run it on a desktop, or connect with `ssh -X`. The other commands need no display: see --help."
        ) from error
    app = App(root, source)
    draw_first_frame(root)  # so that a question about recovery has a window to stand on
    root.after_idle(app.start)
    root.mainloop()


class App:
    def __init__(
        self, root: tk.Tk, source: Source, dialogs: Callable[[tk.Tk, Theme], Dialogs] = Dialogs
    ) -> None:
        self.root = root
        self.preferences = Preferences(user_folders.settings_folder())
        self.theme = theme = Theme(root, self._palette)
        self.dialogs = dialogs(root, theme)
        self.document = document = Document(source)
        self.simulation = simulation = Simulation(document.preset)
        # The simulation hears of an edit first, so that every view finds it up to date.
        document.changed.connect(lambda: simulation.sync(document.preset))
        document.opening.connect(simulation.load)
        self.selection = Selection(document)
        self.comparison = Comparison(document)
        self.inquiry = Inquiry(document, simulation, self.selection, self.comparison)
        self.log = EventLog(simulation)
        self.ticker = Ticker(root, simulation)

        self.commands = Commands(root, theme, document, self.dialogs)
        self.files = FileActions(document, self.dialogs, lambda: self.projects)
        self.layers = LayerActions(document, self.selection, self.preferences, self.dialogs)
        self.autosave = Autosave(root, document, self.dialogs, user_folders.recovery_folder())
        self.watch = DiskWatch(root, document, self.dialogs, self._is_busy)
        self.views = Views(self)
        self.shapes = self.views.shape_actions
        self.mask_inspector: MaskInspector | None = None
        self._origin: object = None
        self.commands.install(command_table(self))
        self._connect()
        self._show_document()
        self.views.scene.canvas.focus_set()

    # These three are made on first use: what they import would slow the start.

    @cached_property
    def projects(self) -> ProjectActions:
        from .project_actions import ProjectActions

        projects = ProjectActions(self.root, self.theme, self.document, self.dialogs)
        projects.announced.connect(self.views.status.announce)
        return projects

    @cached_property
    def exports(self) -> ExportActions:
        from .export_actions import ExportActions

        exports = ExportActions(self.root, self.theme, self.document, self.dialogs)
        exports.announced.connect(self.views.status.announce)
        return exports

    @cached_property
    def review(self) -> ReviewActions:
        from .review_actions import ReviewActions

        review = ReviewActions(
            self.root, self.theme, self.document, self.comparison, self.dialogs, self.projects
        )
        review.cell_wanted.connect(self.views.go_to_cell)
        return review

    def start(self) -> None:
        """Everything that runs by itself."""
        CrashGuard(
            self.root, self.dialogs, [self.ticker.pause, self.document.end_preview, self.autosave.write_now]
        )
        self.ticker.start()
        self.watch.start()
        self.autosave.offer_leftovers()

    def show_mask_inspector(self) -> None:
        from .mask_inspector import MaskInspector

        if self.mask_inspector and self.mask_inspector.come_forward():
            self.mask_inspector.value.focus_force()
        else:
            self.mask_inspector = MaskInspector(self.root, self.theme, self.document, self.selection)

    def quit(self) -> None:
        if self.files.may_discard():
            self.views.panes.remember_window()
            self.close()

    def close(self) -> None:
        self.ticker.pause()
        self.watch.stop()
        self.autosave.close()
        self.root.destroy()

    @property
    def _palette(self) -> Palette:
        return LIGHT if self.preferences.values.light else DARK

    def _connect(self) -> None:
        root, document, preferences = self.root, self.document, self.preferences
        for signal in (document.changed, self.selection.changed, self.inquiry.changed, self.ticker.toggled):
            signal.connect(self.commands.refresh)
        document.changed.connect(self._show_document)
        preferences.changed.connect(lambda: self.theme.use(self._palette))
        self.ticker.toggled.connect(self._follow_ticker)
        for source in (self.files, self.shapes, self.autosave, self.watch):
            source.announced.connect(self.views.status.announce)
        root.bind(ENTRY_DROPPED, self._entry_dropped)
        root.bind(FOCUS_RELEASED, lambda event: self.views.scene.canvas.focus_set())
        drop_emacs_keys(root)
        root.protocol("WM_DELETE_WINDOW", self._close_requested)
        if windowing_system(root) == "aqua":
            root.createcommand("::tk::mac::Quit", self._close_requested)

    def _follow_ticker(self) -> None:
        """What is updated only now and then while the scene runs is exact once it is paused."""
        self.log.ticks_between_counts = 15 if self.ticker.running else 1
        self.log.changed.emit()
        self.inquiry.refresh()

    def _is_busy(self) -> bool:
        has_dialog = self.commands.busy or bool(self.root.tk.call("grab", "current"))
        return has_dialog or self.document.previewing or is_typing(self.root)

    def _close_requested(self) -> None:
        if not self.root.tk.call("grab", "current"):  # else a dialog is waiting for its answer
            self.document.end_preview()
            self.commands.run("Quit")

    def _entry_dropped(self, event: Event) -> None:
        if isinstance(event.widget, Field):
            self.views.status.announce(f"Not applied. {event.widget.problem}")

    def _show_document(self) -> None:
        document = self.document
        title = f"{'*' if document.unsaved else ''}{document.title} - layermatrix"
        if title != self.root.title():
            self.root.title(title)
        origin = document.path or (document.reading and document.reading.project.root.absolute())
        if origin and origin != self._origin:
            self.preferences.add_recent(origin)
        self._origin = origin
