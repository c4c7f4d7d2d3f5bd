"""What is drawn over the shapes: the selection, one shape's handles, rays' hits, and the box that selects."""

import tkinter as tk

from editor.model.selection import Selection
from editor.playback.queries import crossing
from editor.playback.simulation import Simulation
from editor.ui.kit.theme import Theme
from presets.model.shapes import Ray

from .handles import Handle, handle_positions
from .outlines import ray_line
from .sprites import CROWDED, Sprites
from .viewport import Box, Viewport, around


class SceneMarks:
    def __init__(
        self,
        canvas: tk.Canvas,
        theme: Theme,
        viewport: Viewport,
        sprites: Sprites,
        simulation: Simulation,
        selection: Selection,
    ) -> None:
        self._canvas, self._theme, self._viewport = canvas, theme, viewport
        self._sprites, self._simulation, self._selection = sprites, simulation, selection
        self._handles: dict[Handle, tuple[float, float]] = {}

    def handle_at(self, x: float, y: float) -> Handle | None:
        reach = self._theme.px(6)
        near = (
            handle for handle, at in self._handles.items() if max(abs(at[0] - x), abs(at[1] - y)) <= reach
        )
        return next(near, None)

    def draw(self) -> None:
        canvas, theme = self._canvas, self._theme
        canvas.delete("handle", "selected")
        self._handles = {}
        sprites = [s for key in self._selection.keys if (s := self._sprites.by_key.get(key)) and s.in_view]
        boxes = [self._sprites.box_of(sprite.actor) for sprite in sprites]
        if self._selection.collider and sprites:
            self._handles = handle_positions(sprites[0].actor.spec.shape, boxes[0], theme.px(15))
            half = theme.px(4)
            for x, y in self._handles.values():
                square = x - half, y - half, x + half, y + half
                canvas.create_rectangle(
                    square, fill=theme.colors.text, outline=theme.colors.well, tags="handle"
                )
        else:
            for box in boxes if len(boxes) <= CROWDED else [around(boxes)]:
                canvas.create_rectangle(
                    self._viewport.clipped(box, theme.px(5)), outline=theme.colors.text, tags="selected"
                )

    def draw_rays(self) -> None:
        """A dot where each ray hits, a ring on what it passes through, and the rest of its length."""
        canvas, colors, px, queries = (
            self._canvas,
            self._theme.colors,
            self._theme.px,
            self._simulation.queries,
        )
        canvas.delete("ray")
        rays = [
            actor
            for actor in queries.actors.values()
            if isinstance(actor.spec.shape, Ray) and actor.spec.enabled
        ]
        for ray in rays[:CROWDED]:
            hit = queries.ray_hits.get(ray)
            entries = (
                crossing(ray, other)
                for other in self._simulation.overlapping(ray, -1)[:CROWDED]
                if not (hit and other is hit.collider)
            )
            dots = [
                (entry, "", colors.text) for entry in entries if entry and (not hit or entry < hit.fraction)
            ]
            if hit:
                dots.append((hit.fraction, colors.hit, colors.well))
                canvas.create_line(
                    ray_line(ray, self._viewport, start=hit.fraction),
                    fill=colors.muted,
                    dash=(px(3), px(3)),
                    tags="ray",
                )
            for fraction, fill, edge in dots:
                x, y, _, _ = ray_line(ray, self._viewport, fraction, fraction)
                half = px(5 if fill else 3)
                canvas.create_oval(
                    x - half,
                    y - half,
                    x + half,
                    y + half,
                    fill=fill,
                    outline=edge,
                    tags=("ray", "hit" if fill else "passed"),
                )
        canvas.tag_raise("handle")

    def show_band(self, box: Box | None) -> None:
        self._canvas.delete("band")
        if box:
            self._canvas.create_rectangle(
                box, outline=self._theme.colors.accent, width=self._theme.px(1), tags="band"
            )
