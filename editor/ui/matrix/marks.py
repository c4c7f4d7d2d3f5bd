"""What a rule looks like, in a cell of any size. Its shape tells, so that colour does not have to."""

import tkinter as tk

from editor.ui.kit.styles import TICK
from editor.ui.kit.theme import Theme
from presets.model.rules import Rule

# In a square of side 1. An arrow comes in from the name of the layer that detects, and points at the other's.
_TAIL = [(0.1, 0.78), (0.62, 0.78), (0.62, 0.42)]
_HEAD = [(0.62, 0.08), (0.92, 0.48), (0.32, 0.48)]
_HEAD_ALONE = [(0.5, 0.1), (0.95, 0.85), (0.05, 0.85)]
_SMALLEST_WITH_A_TAIL = 12  # pixels


def box_around(x: int, y: int, pitch: int, margin: int = 0) -> tuple[int, int, int, int]:
    half = max(round(pitch * 0.31), min(pitch // 2 - 1, 5) - (pitch < 13)) + margin
    return x - half, y - half, x + half, y + half


def has_tails(theme: Theme, pitch: int) -> bool:
    """In smaller cells an arrow is only its head."""
    left, _, right, _ = box_around(0, 0, pitch)
    return right - left >= theme.px(_SMALLEST_WITH_A_TAIL)


def draw_box(canvas: tk.Canvas, theme: Theme, x: int, y: int, pitch: int) -> None:
    colors = theme.colors
    canvas.create_rectangle(
        box_around(x, y, pitch), fill=colors.well, outline=colors.outline, width=theme.px(1), tags="box"
    )


def draw_rule(canvas: tk.Canvas, theme: Theme, x: int, y: int, pitch: int, rule: Rule) -> list[int]:
    """Over an empty box, as the row sees it. A solid rule fills its whole cell, like a brick in a wall."""
    colors, (left, top, right, bottom) = theme.colors, box_around(x, y, pitch)
    if rule.solid:
        start = pitch // 2 - theme.px(1) // 2
        brick = x - start, y - start, x - start + pitch - theme.px(1), y - start + pitch - theme.px(1)
        back, ink = canvas.create_rectangle(brick, fill=colors.text, width=0, tags="solid"), colors.well
    else:
        box, ink = (left, top, right, bottom), colors.on_accent
        back = canvas.create_rectangle(
            box, fill=colors.accent, outline=colors.accent, width=theme.px(1), tags="on"
        )
    size = right - left

    def placed(points: list[tuple[float, float]]) -> list[tuple[float, float]]:
        mirrored = rule.directed and not rule.detects
        return [
            (left + size * (v if mirrored else u), top + size * (u if mirrored else v)) for u, v in points
        ]

    line = max(theme.px(2 if size >= theme.px(10) else 1), size // 12)
    if not rule.directed:
        return [back, canvas.create_line(placed(TICK), fill=ink, width=line, tags="check")]
    tag = "arrow-up" if rule.detects else "arrow-left"
    if not has_tails(theme, pitch):
        return [back, canvas.create_polygon(placed(_HEAD_ALONE), fill=ink, tags=tag)]
    tail = canvas.create_line(placed(_TAIL), fill=ink, width=line, joinstyle="miter", tags=tag)
    return [back, tail, canvas.create_polygon(placed(_HEAD), fill=ink, tags=tag)]


def draw_loss(canvas: tk.Canvas, theme: Theme, x: int, y: int, pitch: int) -> None:
    """A stroke through a rule that the previewed engine cannot hold."""
    half, line = pitch // 2 - 1, max(2, pitch // 10)
    for color, width in ((theme.colors.well, line + 2), (theme.colors.warning, line)):
        canvas.create_line(x - half, y - half, x + half, y + half, fill=color, width=width, tags="lost")


def draw_mixed(canvas: tk.Canvas, theme: Theme, x: int, y: int, pitch: int) -> None:
    """A half-filled disc on a corner: the cell is on for only some of its objects."""
    _, _, right, bottom = box_around(x, y, pitch)
    half, colors = max(3, round(pitch * 0.17)), theme.colors
    disc = right - half, bottom - half, right + half, bottom + half
    canvas.create_oval(disc, fill=colors.well, outline=colors.warning, tags="mixed")
    canvas.create_arc(disc, start=90, extent=180, fill=colors.warning, outline=colors.warning, tags="mixed")
