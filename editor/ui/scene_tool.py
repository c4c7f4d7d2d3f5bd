"""What the pointer does in the scene: select, drag, resize, pan and zoom."""

import contextlib
from dataclasses import dataclass, replace

from editor.document import Document
from editor.selection import Selection
from editor.simulation import Simulation
from editor.ui.bindings import Event, bind_wheel, middle_button
from editor.ui.fields import take_focus
from editor.ui.handles import Handle, cursor_for, resized
from editor.ui.scene_view import SceneView
from presets import edits
from presets.errors import PresetError
from presets.preset import ColliderSpec

ZOOM_STEP = 1.2
_CLICK_SLACK = 3  # pixels that a click may wander without becoming a drag


@dataclass
class _Drag:
    start: ColliderSpec  # placed where it was grabbed, which for a mover is not where the preset has it
    handle: Handle | None
    grabbed_at: tuple[float, float]  # in the scene, so that zooming in mid-drag does no harm
    begun: bool = False


class SceneTool:
    def __init__(
        self, view: SceneView, document: Document, simulation: Simulation, selection: Selection
    ) -> None:
        self._view, self._document, self._simulation, self._selection = view, document, simulation, selection
        self._drag: _Drag | None = None
        self._pan_from: tuple[int, int] | None = None
        canvas = view.canvas
        canvas.bind("<Motion>", self._show_cursor)
        canvas.bind("<Button-1>", self._press)
        canvas.bind("<B1-Motion>", self._move)
        canvas.bind("<ButtonRelease-1>", self._release)
        canvas.bind("<Escape>", lambda event: self._escape())
        middle = middle_button(canvas)
        canvas.bind(f"<Button-{middle}>", self._begin_pan)
        canvas.bind(f"<B{middle}-Motion>", self._pan)
        bind_wheel(canvas, lambda event, notches: view.zoom(ZOOM_STEP**notches, (event.x, event.y)))
        document.changed.connect(self._yield_to_other_edits)

    def _show_cursor(self, event: Event) -> None:
        handle = self._view.handle_at(event.x, event.y)
        cursor = cursor_for(handle) if handle else "fleur" if self._view.actor_at(event.x, event.y) else ""
        if cursor != self._view.canvas["cursor"]:
            self._view.canvas.configure(cursor=cursor)

    def _press(self, event: Event) -> None:
        self._release(event)  # in case the last release went to another window
        take_focus(self._view.canvas)
        handle, selected = self._view.handle_at(event.x, event.y), self._selection.collider
        actor = self._simulation.actors[selected.key] if handle and selected else None
        actor = actor or self._view.actor_at(event.x, event.y)
        self._selection.select_collider(actor.spec if actor else None)
        if actor:
            start = replace(actor.spec, x=actor.x, y=actor.y)
            self._drag = _Drag(start, handle, self._view.viewport.to_scene(event.x, event.y))
            self._simulation.held = start.key
        else:
            self._begin_pan(event)

    def _move(self, event: Event) -> None:
        drag, viewport = self._drag, self._view.viewport
        if drag is None:
            self._pan(event)
            return
        # Held at the canvas's edge, so that a shape cannot be dropped out of sight.
        x, y = viewport.to_scene(min(max(event.x, 0), viewport.width), min(max(event.y, 0), viewport.height))
        dx, dy = x - drag.grabbed_at[0], y - drag.grabbed_at[1]
        if not drag.begun and max(abs(dx), abs(dy)) * viewport.scale < _CLICK_SLACK:
            return
        drag.begun = True
        start = drag.start
        if start.moves:
            start = replace(start, x=viewport.snap(start.x), y=viewport.snap(start.y))
        if drag.handle:
            collider = resized(start, drag.handle, dx, dy, viewport)
        else:
            collider = replace(start, x=viewport.snap(start.x + dx), y=viewport.snap(start.y + dy))
        with contextlib.suppress(PresetError):  # at the limit of coordinates, the shape stops
            self._document.preview(edits.replace_collider(self._document.preset, collider))

    def _release(self, event: Event) -> None:
        drag = self._let_go()
        if drag and self._document.previewing:
            self._document.apply("Resize Shape" if drag.handle else "Move Shape", self._document.preset)

    def _escape(self) -> None:
        if self._let_go():
            self._document.end_preview()
        else:
            self._selection.select_collider(None)

    def _yield_to_other_edits(self) -> None:
        if not self._document.previewing:
            self._let_go()

    def _let_go(self) -> _Drag | None:
        drag, self._drag = self._drag, None
        self._pan_from = self._simulation.held = None
        return drag

    def _begin_pan(self, event: Event) -> None:
        self._pan_from = event.x, event.y

    def _pan(self, event: Event) -> None:
        if self._pan_from:
            self._view.pan(event.x - self._pan_from[0], event.y - self._pan_from[1])
            self._begin_pan(event)
