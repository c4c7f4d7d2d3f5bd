"""The scene under its toolbar, with the commands that run it and move the view."""

import tkinter as tk
from functools import partial
from tkinter import ttk

from editor.model.document import Document
from editor.model.selection import Selection
from editor.playback.explainer import Explainer
from editor.playback.preview import Preview
from editor.playback.simulation import Simulation
from editor.playback.ticker import Ticker
from editor.storage.preferences import GRID_SIZES, Preferences
from editor.ui.commands.declaration import Command, MenuEntries, Section, Submenu, option
from editor.ui.commands.ids import Id
from editor.ui.commands.runner import Commands
from editor.ui.kit.theme import Theme
from editor.ui.kit.widgets import FocusFrame, show_if

from .pointer import ScenePointer
from .preview_bar import PreviewBar
from .shape_actions import ShapeActions
from .view import ZOOM_STEP, SceneView


class ScenePane(ttk.Frame):
    def __init__(
        self,
        parent: tk.Misc,
        theme: Theme,
        document: Document,
        simulation: Simulation,
        ticker: Ticker,
        selection: Selection,
        explainer: Explainer,
        preview: Preview,
        preferences: Preferences,
        commands: Commands,
    ) -> None:
        super().__init__(parent)
        self._simulation, self._ticker, self._preferences = simulation, ticker, preferences
        toolbar, ray_button = _toolbar(self, theme, commands)
        toolbar.grid(row=0, sticky="ew")
        self.preview_bar = PreviewBar(self, theme, document, preview, commands)
        self.preview_bar.grid(row=1, sticky="ew")
        self.preview_bar.show()
        frame = FocusFrame(self, theme)
        frame.grid(row=2, sticky="nsew")
        self.columnconfigure(0, weight=1)
        self.rowconfigure(2, weight=1)
        self.view = SceneView(frame, theme, document, simulation, selection, preferences)
        frame.hold(self.view.canvas)
        self.shapes = ShapeActions(document, selection, explainer, self.view)
        ScenePointer(self.view, document, simulation, selection, preferences, commands, self.shapes)

        def follow() -> None:
            simulation.loops = preferences.values.loop
            show_if(document.preset.queries, ray_button)

        preferences.changed.connect(follow)
        document.changed.connect(lambda change: follow() if change.layers else None)
        follow()

    def menu_entries(self) -> MenuEntries:
        ticker, view, preferences = self._ticker, self.view, self._preferences

        def grid_size(size: int) -> Command:
            choose = partial(preferences.set, grid_size=size, snap=True)
            return Command(
                None, f"{size} Units", choose, checked=lambda: preferences.values.grid_size == size
            )

        return self.shapes.menu_entries() | {
            Section.SCENE_TIME: [
                Command(
                    Id.PAUSE,
                    "Pause",
                    ticker.toggle,
                    ("Space",),
                    label=lambda: "Pause" if ticker.running else "Resume",
                ),
                Command(Id.STEP, "Step", ticker.step_once, ("S",), tip="Pause, and make one tick"),
                Command(
                    Id.RESET,
                    "Reset",
                    self._simulation.reset,
                    ("Mod+R",),
                    tip="Put moving shapes back at their start",
                ),
            ],
            Section.SCENE_BEHAVIOUR: [
                option(Id.LOOP, "Loop", preferences, "loop", "L"),
                option(Id.SOLIDS_STOP_DRAGS, "Solids Stop Drags", preferences, "solids_stop_drags"),
                self.preview_bar.submenu(),
            ],
            Section.VIEW_ZOOM: [
                Command(Id.FIT, "Fit", view.fit, ("F",), tip="Show the whole level"),
                Command(Id.ZOOM_IN, "Zoom In", partial(view.zoom, ZOOM_STEP), ("Plus",)),
                Command(Id.ZOOM_OUT, "Zoom Out", partial(view.zoom, 1 / ZOOM_STEP), ("Minus",)),
            ],
            Section.VIEW_GRID: [
                option(Id.SNAP, "Snap to Grid", preferences, "snap", "G"),
                Submenu("Grid Size", lambda: [[grid_size(size) for size in GRID_SIZES]]),
            ],
        }


def _toolbar(parent: tk.Misc, theme: Theme, commands: Commands) -> tuple[ttk.Frame, ttk.Button]:
    """With its button for rays, which only a preset with queries needs."""
    bar, button = ttk.Frame(parent, padding=theme.pad(0, 7, 12, 7)), commands.button
    ray, pause = button(bar, Id.ADD_RAY, "+ Ray"), button(bar, Id.PAUSE)
    pause.configure(width=7)  # as wide as "Resume", so that its neighbours keep still
    groups = (
        [button(bar, Id.ADD_RECT, "+ Rect"), button(bar, Id.ADD_CIRCLE, "+ Circle"), ray],
        [pause, button(bar, Id.STEP), button(bar, Id.RESET)],
        [button(bar, Id.FIT)],
        [button(bar, Id.EXPORT, style="Accent.TButton")],
    )
    gaps = [(widget, 12 if widget is group[0] else 3) for group in groups for widget in group]
    for column, (widget, gap) in enumerate(gaps):
        widget.grid(row=0, column=column, padx=(theme.px(gap), 0), sticky="e")
    bar.columnconfigure(len(gaps) - 1, weight=1)
    return bar, ray
