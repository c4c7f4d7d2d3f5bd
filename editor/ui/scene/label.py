"""A shape's name in the scene and, if it moves, an arrow."""

import math
import tkinter as tk

from editor.ui.kit.metrics import elide
from editor.ui.kit.theme import Theme
from engine import Rect
from presets.model.preset import ColliderSpec

from .viewport import Box

LABEL_TAG = "note"


class ShapeLabel:
    def __init__(self, canvas: tk.Canvas, theme: Theme, spec: ColliderSpec) -> None:
        self._canvas, self._px, self._is_rect = canvas, theme.px, isinstance(spec.shape, Rect)
        self._angle, self._on_end = math.atan2(spec.vy, spec.vx), False
        text = elide(spec.name, theme.small, theme.px(160), keep_end=True)
        text += "" if spec.enabled else " (disabled)"
        self._width = theme.small.measure(text)
        self.items = [canvas.create_text(0, 0, text=text, font=theme.small, tags=("sprite", LABEL_TAG))]
        if spec.moves:
            head = theme.px(7), theme.px(8), theme.px(3)
            self.items.append(
                canvas.create_line(0, 0, 0, 0, arrow="last", arrowshape=head, tags=("sprite", LABEL_TAG))
            )

    def paint(self, text_color: str, arrow_color: str) -> None:
        for item, color in zip(self.items, (text_color, arrow_color), strict=False):
            self._canvas.itemconfigure(item, fill=color)

    def place(self, box: Box) -> None:
        self._place_text(box)
        if len(self.items) > 1:
            self._place_arrow(box)

    def _place_text(self, box: Box) -> None:
        """Inside a rect that has room for it, if need be on end; otherwise above the shape."""
        (left, top, right, bottom), px = box, self._px
        length, thickness = self._width + px(12), px(16)
        across = self._is_rect and right - left >= length and bottom - top >= thickness
        on_end = self._is_rect and not across and bottom - top >= 2 * length and right - left >= thickness
        y = (top + bottom) / 2 if across or on_end else top - px(13)
        self._canvas.coords(self.items[0], (left + right) / 2, y)
        if on_end != self._on_end:
            self._on_end = on_end
            self._canvas.itemconfigure(self.items[0], angle=90 if on_end else 0)

    def _place_arrow(self, box: Box) -> None:
        left, top, right, bottom = box
        x, y, dx, dy = (left + right) / 2, (top + bottom) / 2, math.cos(self._angle), math.sin(self._angle)
        edge = (right - left) / 2
        if self._is_rect:
            edge = min(edge / (abs(dx) or 1e-9), (bottom - top) / 2 / (abs(dy) or 1e-9))
        tip = edge + self._px(22)
        self._canvas.coords(self.items[1], x + dx * edge, y + dy * edge, x + dx * tip, y + dy * tip)
