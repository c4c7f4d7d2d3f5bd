"""The scene: a backdrop, the simulation's shapes, and the selected shape's handles."""

import math
import tkinter as tk
from statistics import median

from editor.selection import Selection
from editor.signals import Signal
from editor.simulation import Actor, Simulation, actors_of
from editor.ui.handles import Handle, handle_positions
from editor.ui.sprites import Sprites, depth_of
from editor.ui.theme import Theme
from editor.ui.viewport import Box, Viewport
from engine import Tick

_EMPTY_SCENE: Box = (0, 0, 800, 450)
_HINT = "Add a rect or a circle, then drag it onto another.\nThey light up when their layers collide."


class SceneView:
    def __init__(self, parent: tk.Misc, theme: Theme, simulation: Simulation, selection: Selection) -> None:
        self.view_changed: Signal[[]] = Signal()
        self.canvas = theme.canvas(parent, theme.colors.well)
        self.viewport = Viewport()
        self.sprites = Sprites(self.canvas, theme, self.viewport, simulation)
        self._theme, self._simulation, self._selection = theme, simulation, selection
        self._fitted: Box | None = None  # kept in view as the canvas resizes, until the user pans or zooms
        self._handles: dict[Handle, tuple[float, float]] = {}

        self.canvas.bind("<Configure>", lambda event: self._resize(event.width, event.height))
        simulation.restarted.connect(self._redraw)
        simulation.edited.connect(self._show_edit)
        simulation.stepped.connect(self._show_tick)
        selection.changed.connect(self._draw_handles)
        self._redraw()
        self.fit()

    def fit(self) -> None:
        """Show every shape, both where it is and where it starts."""
        actors = self._simulation.actors.values()
        self._fitted = _EMPTY_SCENE
        if actors:
            places = [
                (x, y, *a.shape.half_size) for a in actors for x, y in {(a.x, a.y), (a.spec.x, a.spec.y)}
            ]
            left, right = min(x - w for x, _, w, _ in places), max(x + w for x, _, w, _ in places)
            top, bottom = min(y - h for _, y, _, h in places), max(y + h for _, y, _, h in places)
            # One or two shapes should not fill the canvas: they need room to be dragged about.
            room = max(0, 8 * median(min(w, h) for _, _, w, h in places) - (bottom - top)) / 2
            self._fitted = left, top - room, right, bottom + room
        self._resize(self.viewport.width, self.viewport.height)

    def zoom(self, factor: float, at: tuple[float, float] | None = None) -> None:
        self._fitted = None
        self.viewport.zoom(factor, *at or (self.viewport.width / 2, self.viewport.height / 2))
        self._show_view()

    def pan(self, dx: float, dy: float) -> None:
        self._fitted = None
        self.viewport.pan(dx, dy)
        self._show_view()

    def actor_at(self, x: float, y: float) -> Actor | None:
        slack = self._theme.px(4) / self.viewport.scale
        return max(
            self._simulation.actors_at(*self.viewport.to_scene(x, y), slack), key=depth_of, default=None
        )

    def handle_at(self, x: float, y: float) -> Handle | None:
        reach = self._theme.px(6)
        near = (
            handle for handle, at in self._handles.items() if max(abs(at[0] - x), abs(at[1] - y)) <= reach
        )
        return next(near, None)

    def room_for_a_shape(self) -> tuple[float, float, float]:
        """A size for a new shape, and a place near the middle of the view that is free if any is."""
        viewport = self.viewport
        size = viewport.round_length(self._theme.px(36))
        step = size * viewport.scale * 0.75
        middle = viewport.width / 2, viewport.height / 2
        offsets = [(dx * step, dy * step) for dx in range(-8, 9) for dy in range(-8, 9)]
        places = [
            tuple(map(viewport.snap, viewport.to_scene(middle[0] + dx, middle[1] + dy)))
            for dx, dy in sorted(offsets, key=lambda offset: math.hypot(*offset))
            if (dx, dy) == (0, 0) or (abs(dx) + step < middle[0] and abs(dy) + step < middle[1])
        ]
        x, y = next(((x, y) for x, y in places if self._simulation.is_free(x, y, size)), places[0])
        return size, x, y

    def movers_out_of_view(self) -> int:
        """Those that Reset would bring back."""
        viewport, sprites = self.viewport, self.sprites.by_key
        return sum(
            not sprites[key].in_view and viewport.shows(viewport.screen_box(actor.spec.x, actor.spec.y, 0, 0))
            for key, actor in self._simulation.movers.items()
        )

    def _resize(self, width: int, height: int) -> None:
        self.viewport.width, self.viewport.height = width, height
        if self._fitted:
            self.viewport.fit(self._fitted, self._theme.px(24))
        self._show_view()

    def _show_view(self) -> None:
        self._draw_backdrop()
        self.sprites.place_all()
        self._draw_handles()
        self.view_changed.emit()

    def _redraw(self) -> None:
        self._layers = self._simulation.preset.layers
        self.sprites.draw_all()
        self._draw_handles()
        self._draw_backdrop()

    def _show_edit(self, changed: list[Actor], removed: list[Actor]) -> None:
        was_empty = not self.sprites.by_key
        self.sprites.take_edit(changed, removed)
        if self._layers != self._simulation.preset.layers:
            self._layers = self._simulation.preset.layers
            for sprite in self.sprites.by_key.values():
                self.sprites.paint(sprite)
        if was_empty != (not self.sprites.by_key):
            self._draw_backdrop()
        self._draw_handles()

    def _show_tick(self, tick: Tick) -> None:
        sprites = self.sprites
        for key in self._simulation.movers:
            sprites.place(sprites.by_key[key])
        for actors in (*map(actors_of, tick.exited), *map(actors_of, tick.entered)):
            for actor in actors:
                sprite = sprites.by_key.get(actor.spec.key)
                if sprite and sprite.lit != (sprite.actor.contact_count > 0):
                    sprites.paint(sprite)
        if self._selection.key in self._simulation.movers:
            self._draw_handles()

    def _draw_handles(self) -> None:
        self.canvas.delete("handle")
        self._handles = {}
        collider, theme = self._selection.collider, self._theme
        sprite = self.sprites.by_key.get(collider.key) if collider else None
        if sprite and sprite.in_view:
            self._handles = handle_positions(
                sprite.actor.shape, self.sprites.box_of(sprite.actor), theme.px(15)
            )
        half = theme.px(4)
        for x, y in self._handles.values():
            square = x - half, y - half, x + half, y + half
            self.canvas.create_rectangle(
                square, fill=theme.colors.text, outline=theme.colors.well, tags="handle"
            )

    def _draw_backdrop(self) -> None:
        canvas, viewport, theme = self.canvas, self.viewport, self._theme
        canvas.delete("backdrop")
        spacing = viewport.round_length(theme.px(32))
        step = spacing * viewport.scale
        first_x, first_y = (-edge % spacing * viewport.scale for edge in (viewport.left, viewport.top))
        for index in range(int(max(viewport.width, viewport.height) / step) + 1):
            x, y = first_x + index * step, first_y + index * step
            canvas.create_line(x, 0, x, viewport.height, fill=theme.colors.grid, tags="backdrop")
            canvas.create_line(0, y, viewport.width, y, fill=theme.colors.grid, tags="backdrop")
        if not self._simulation.actors:
            middle = viewport.width / 2, viewport.height / 2
            canvas.create_text(middle, text=_HINT, justify="center", fill=theme.colors.muted, tags="backdrop")
        canvas.tag_lower("backdrop")
