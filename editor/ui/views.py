"""Makes the views, and puts each in its pane."""

from __future__ import annotations

import tkinter as tk
from functools import cached_property
from tkinter import ttk
from typing import TYPE_CHECKING

from .explain_panel import ExplainPanel
from .fields import FilterField
from .layer_panel import LayerPanel
from .log_view import LogView
from .matrix_keys import MatrixKeys
from .matrix_pointer import MatrixPointer
from .matrix_view import MatrixView
from .panes import Panes
from .project_buttons import ProjectButtons
from .scene_tool import SceneTool
from .scene_view import SceneView
from .shape_actions import ShapeActions
from .shape_panel import ShapePanel
from .status_bar import StatusBar
from .widgets import FocusFrame, divider

if TYPE_CHECKING:
    from .app import App


class Views:
    def __init__(self, app: App) -> None:
        self._app = app
        self.panes = Panes(app.root, app.theme, app.preferences)
        self._fill_layers(self.panes.layers)
        self.explanation = ExplainPanel(
            self.panes.explanation, app.theme, app.document, app.inquiry, app.preferences, app.commands
        )
        self.explanation.pack(fill="both", expand=True)
        self._fill_scene(self.panes.scene)
        self._fill_bottom(self.panes.bottom)
        self.status = StatusBar(
            app.root, app.theme, app.simulation, app.ticker, self.scene.movers_out_of_view
        )
        self.status.message.bind("<Button-1>", lambda event: app.commands.run("Findings"))
        self.status.pack(side="bottom", fill="x")
        divider(app.root).pack(side="bottom", fill="x")
        self.panes.arrange(lambda: self.matrix.full_width)

        app.document.opening.connect(lambda preset: self.layer_filter.clear())
        app.document.changed.connect(self.panes.widen_for_matrix)
        app.document.opened.connect(self.panes.make_room_for_matrix)
        app.document.opened.connect(self.scene.fit)
        app.selection.changed.connect(self._show_inspector)
        self.scene.view_changed.connect(self.status.refresh)
        self._show_inspector()

    @cached_property
    def shape_panel(self) -> ShapePanel:
        """Made when a shape is first selected."""
        app = self._app
        return ShapePanel(self._inspector, app.theme, app.document, app.selection, self.shape_actions)

    def go_to_cell(self, slots: tuple[int, int]) -> None:
        if self.matrix.layout.cell_of(slots) is None:
            self.layer_filter.clear()
        self._app.selection.select_cell(slots, with_layer=True)
        self.matrix.update_idletasks()
        if cell := self.matrix.cursor:
            self.matrix.reveal(*cell)

    def _fill_layers(self, pane: ttk.Frame) -> None:
        app, theme = self._app, self._app.theme
        bar = ttk.Frame(pane, padding=theme.pad(14, 7))
        bar.columnconfigure(2, weight=1)
        ttk.Label(bar, text="Layers", style="Heading.TLabel").grid(row=0, column=0, padx=(0, theme.px(14)))
        app.commands.button(bar, "Add Layer", "+ Layer").grid(row=0, column=1)
        self.layer_filter = FilterField(
            bar, theme, 18, "Filter layers", "By name; separate several with commas"
        )
        self.layer_filter.grid(row=0, column=2, sticky="e")
        project = ProjectButtons(bar, theme, app.document, app.commands)
        project.grid(row=1, columnspan=3, sticky="ew")
        project.show()
        self.matrix = MatrixView(
            pane, theme, app.document, app.simulation, app.selection, app.preferences, app.comparison
        )
        MatrixPointer(self.matrix, theme, app.document, app.selection, app.commands)
        keys = MatrixKeys(self.matrix, app.selection, app.commands)
        self.layer_filter.changed.connect(self.matrix.set_filter)
        self.layer_filter.accepted.connect(lambda: keys.move(0, 0))
        self.matrix.renamer.row_is_hidden.connect(self.layer_filter.clear)
        bar.pack(fill="x")
        self.matrix.pack(fill="both", expand=True)

    def _fill_scene(self, pane: ttk.Frame) -> None:
        app = self._app
        self._toolbar(pane).pack(fill="x")
        frame = FocusFrame(pane, app.theme)
        frame.pack(fill="both", expand=True)
        self.scene = SceneView(frame, app.theme, app.simulation, app.selection, app.preferences)
        frame.hold(self.scene.canvas)
        SceneTool(self.scene, app.document, app.simulation, app.selection, app.commands)
        self.shape_actions = ShapeActions(app.document, app.selection, self.scene)

    def _fill_bottom(self, pane: ttk.Frame) -> None:
        app, theme = self._app, self._app.theme
        self.log = LogView(pane, theme, app.log, app.simulation, app.selection, app.commands)
        inspector = ttk.Frame(pane, width=theme.px(306), padding=theme.pad(14, 8, 12, 0))
        inspector.pack_propagate(False)
        self._inspector = inspector
        self.layer_panel = LayerPanel(
            inspector, theme, app.document, app.selection, app.preferences, app.commands, app.layers
        )
        inspector.pack(side="right", fill="y")
        divider(pane).pack(side="right", fill="y")
        self.log.pack(fill="both", expand=True)

    def _toolbar(self, parent: tk.Misc) -> ttk.Frame:
        theme, button = self._app.theme, self._app.commands.button
        bar = ttk.Frame(parent, padding=theme.pad(0, 7, 12, 7))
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
                widget.pack(side="left", padx=(theme.px(12 if widget is group[0] else 3), 0))
        return bar

    def _show_inspector(self) -> None:
        """The shapes if any are selected, and otherwise the layer."""
        selection, root = self._app.selection, self._app.root
        wanted = self.shape_panel if selection.colliders else self.layer_panel if selection.layer else None
        for panel in self._inspector.pack_slaves():
            if panel is not wanted:
                panel.pack_forget()
                if str(root.tk.call("focus", "-lastfor", root)).startswith(f"{panel}."):
                    self.scene.canvas.focus_set()
        if wanted:
            wanted.pack(fill="both", expand=True)
