"""The canvas items of the shapes: an outline each and, unless the scene is crowded, a label and an arrow."""

import math
import tkinter as tk
from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass

from editor.simulation import Actor, Simulation
from editor.ui.palette import blend, legible
from editor.ui.theme import Theme, elide
from editor.ui.viewport import Box, Viewport
from engine import Rect

CROWDED = 150  # shapes; past this, labels cannot be read and slow every move
_MOST_TO_BRING_OUT = 2000  # shapes; past this, repainting would lag behind the pointer
_LARGEST_OVAL = 8000  # pixels of radius; Tk cuts coordinates to 16 bits, which bends a larger oval

Depth = tuple[float, int]


def depth_of(actor: Actor) -> Depth:
    """Smaller shapes lie on top, so that none is hidden and each can be clicked."""
    half_width, half_height = actor.shape.half_size
    return -half_width * half_height, actor.spec.key


@dataclass(slots=True)
class Sprite:
    actor: Actor
    depth: Depth
    kind: str
    body: int
    label: int = 0
    label_width: int = 0
    label_on_end: bool = False
    arrow: int = 0
    lit: bool = False
    in_view: bool = True


class Sprites:
    def __init__(self, canvas: tk.Canvas, theme: Theme, viewport: Viewport, simulation: Simulation) -> None:
        self._canvas, self._theme, self._viewport, self._simulation = canvas, theme, viewport, simulation
        self.by_key: dict[int, Sprite] = {}
        self._depths: list[Depth] = []
        self._labelled = True
        self._dashed: set[int] = set()
        self._brought_out: tuple[int, ...] = ()

    def dash(self, keys: Iterable[int]) -> None:
        old, self._dashed = self._dashed, set(keys)
        for key in (old ^ self._dashed) & self.by_key.keys():
            self.paint(self.by_key[key])

    def bring_out(self, slots: tuple[int, ...]) -> None:
        """The shapes on these layers stand out and, unless the scene is crowded, the rest fade."""
        old, self._brought_out = self._brought_out, slots
        if len(self.by_key) <= _MOST_TO_BRING_OUT:
            changed = set(old) ^ set(slots)
            for sprite in self.by_key.values():
                if self._labelled or sprite.actor.layer in changed:
                    self.paint(sprite)

    def draw_all(self) -> None:
        self._canvas.delete("sprite")
        self._labelled = len(self._simulation.actors) <= CROWDED
        actors = sorted(self._simulation.actors.values(), key=depth_of)
        self.by_key = {actor.spec.key: self._create(actor) for actor in actors}
        self._depths = [sprite.depth for sprite in self.by_key.values()]
        self._canvas.tag_raise("note")

    def take_edit(self, changed: list[Actor], removed: list[Actor]) -> None:
        if len(changed) + len(removed) > CROWDED or self._labelled != (
            len(self._simulation.actors) <= CROWDED
        ):
            self.draw_all()
            return
        for actor in changed + removed:
            if sprite := self.by_key.pop(actor.spec.key, None):
                self._canvas.delete(*filter(None, (sprite.body, sprite.label, sprite.arrow)))
                del self._depths[bisect_left(self._depths, sprite.depth)]
        for actor in changed:
            sprite = self.by_key[actor.spec.key] = self._create(actor)
            position = bisect_left(self._depths, sprite.depth)
            if position < len(self._depths):
                self._canvas.tag_lower(sprite.body, self.by_key[self._depths[position][1]].body)
            self._depths.insert(position, sprite.depth)
        if changed and self._labelled:
            self._canvas.tag_raise("note")

    def place_all(self) -> None:
        if any(sprite.kind != self._kind(sprite.actor) for sprite in self.by_key.values()):
            self.draw_all()
        else:
            for sprite in self.by_key.values():
                self.place(sprite)

    def place_movers(self, keys: Iterable[int]) -> None:
        """A bare shape that is wholly in view needs only its box: the usual case, and the hottest loop."""
        view, call, canvas = self._viewport, self._canvas.tk.call, str(self._canvas)
        scale, width, height = view.scale, view.width, view.height
        for sprite in map(self.by_key.__getitem__, keys):
            actor = sprite.actor
            half_width, half_height = actor.shape.half_size
            left, top = (actor.x - half_width - view.left) * scale, (actor.y - half_height - view.top) * scale
            right, bottom = left + 2 * half_width * scale, top + 2 * half_height * scale
            if sprite.in_view and not sprite.label and min(left, top, width - right, height - bottom) >= 0:
                call(canvas, "coords", sprite.body, left, top, right, bottom)
            else:
                self.place(sprite)

    def place(self, sprite: Sprite) -> None:
        actor, canvas = sprite.actor, self._canvas
        box = self.box_of(actor)
        was_in_view, sprite.in_view = sprite.in_view, self._viewport.shows(box)
        if sprite.in_view != was_in_view:
            for item in filter(None, (sprite.body, sprite.label, sprite.arrow)):
                canvas.itemconfigure(item, state="normal" if sprite.in_view else "hidden")
        if not sprite.in_view:
            return
        canvas.coords(sprite.body, self._outline(sprite.kind, box))
        if sprite.label:
            self._place_label(sprite, box)
        if sprite.arrow:
            self._place_arrow(sprite, box)

    def paint(self, sprite: Sprite) -> None:
        actor, theme, colors = sprite.actor, self._theme, self._theme.colors
        color = self._simulation.preset.layer_at[actor.layer].color
        sprite.lit = lit = actor.contact_count > 0
        stands_out = actor.layer in self._brought_out and len(self.by_key) <= _MOST_TO_BRING_OUT
        strength = 0.3 if self._brought_out and self._labelled and not stands_out else 1
        line = blend(colors.hit if lit else legible(color, colors), colors.well, strength)
        self._canvas.itemconfigure(
            sprite.body,
            outline=line,
            width=theme.px(4 if lit else 3 if stands_out else 2 if actor.enabled else 1),
            fill=blend(color, colors.well, (0.6 if lit else 0.45 if stands_out else 0.2) * strength)
            if actor.enabled
            else "",
            dash=(theme.px(5), theme.px(4)) if actor.spec.key in self._dashed else "",
        )
        if sprite.label:
            text = colors.text if lit or stands_out else colors.muted
            self._canvas.itemconfigure(sprite.label, fill=blend(text, colors.well, max(strength, 0.5)))
        if sprite.arrow:
            self._canvas.itemconfigure(
                sprite.arrow, fill=blend(legible(color, colors), colors.well, strength)
            )

    def box_of(self, actor: Actor) -> Box:
        return self._viewport.screen_box(actor.x, actor.y, *actor.shape.half_size)

    def _kind(self, actor: Actor) -> str:
        if isinstance(actor.shape, Rect):
            return "rectangle"
        return "oval" if actor.shape.radius * self._viewport.scale <= _LARGEST_OVAL else "polygon"

    def _create(self, actor: Actor) -> Sprite:
        canvas, theme, kind = self._canvas, self._theme, self._kind(actor)
        body = getattr(canvas, f"create_{kind}")(0, 0, 0, 0, tags="sprite")
        sprite = Sprite(actor, depth_of(actor), kind, body)
        if self._labelled:
            text = elide(actor.spec.name, theme.small, theme.px(160), keep_end=True) + (
                "" if actor.enabled else " (disabled)"
            )
            sprite.label = canvas.create_text(0, 0, text=text, font=theme.small, tags=("sprite", "note"))
            sprite.label_width = theme.small.measure(text)
            if actor.spec.moves:
                head = theme.px(7), theme.px(8), theme.px(3)
                sprite.arrow = canvas.create_line(
                    0, 0, 0, 0, arrow="last", arrowshape=head, tags=("sprite", "note")
                )
        self.paint(sprite)
        self.place(sprite)
        return sprite

    def _place_label(self, sprite: Sprite, box: Box) -> None:
        """Inside a rect that has room for it, if need be on end; otherwise above the shape."""
        left, top, right, bottom = box
        px = self._theme.px
        length, thickness = sprite.label_width + px(12), px(16)
        is_rect = sprite.kind == "rectangle"
        across = is_rect and right - left >= length and bottom - top >= thickness
        on_end = is_rect and not across and bottom - top >= 2 * length and right - left >= thickness
        y = (top + bottom) / 2 if across or on_end else top - px(13)
        self._canvas.coords(sprite.label, (left + right) / 2, y)
        if on_end != sprite.label_on_end:
            sprite.label_on_end = on_end
            self._canvas.itemconfigure(sprite.label, angle=90 if on_end else 0)

    def _place_arrow(self, sprite: Sprite, box: Box) -> None:
        left, top, right, bottom = box
        angle = math.atan2(sprite.actor.spec.vy, sprite.actor.spec.vx)
        x, y, dx, dy = (left + right) / 2, (top + bottom) / 2, math.cos(angle), math.sin(angle)
        edge = (right - left) / 2
        if sprite.kind == "rectangle":
            edge = min(edge / (abs(dx) or 1e-9), (bottom - top) / 2 / (abs(dy) or 1e-9))
        tip = edge + self._theme.px(22)
        self._canvas.coords(sprite.arrow, x + dx * edge, y + dy * edge, x + dx * tip, y + dy * tip)

    def _outline(self, kind: str, box: Box) -> list[float]:
        left, top, right, bottom = box
        width, height = self._viewport.width, self._viewport.height
        if kind == "oval":
            return list(box)
        if kind == "rectangle":
            return list(self._viewport.clipped(box))
        return _visible_sector((left + right) / 2, (top + bottom) / 2, (right - left) / 2, width, height)


def _visible_sector(x: float, y: float, radius: float, width: int, height: int) -> list[float]:
    """The piece of a huge circle that faces the canvas, as a polygon."""
    reach = math.hypot(width, height)
    distance = math.hypot(width / 2 - x, height / 2 - y)
    if distance + reach <= radius:
        return [-20, -20, width + 20, -20, width + 20, height + 20, -20, height + 20]
    facing = math.atan2(height / 2 - y, width / 2 - x)
    angles = [facing + reach / radius * step / 16 for step in range(-16, 17)]
    inner = max(radius - 2 * reach, 0)
    corners = [(radius, angle) for angle in angles] + [(inner, angles[-1]), (inner, angles[0])]
    return [value for r, angle in corners for value in (x + r * math.cos(angle), y + r * math.sin(angle))]
