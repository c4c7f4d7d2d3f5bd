"""What the arrows and the bricks mean. It appears once the preset has either."""

import tkinter as tk

from editor.ui.kit.theme import Theme
from editor.ui.kit.tooltip import Tooltip
from presets.model.rules import BOTH_WAYS, Rule, Rules

from .marks import draw_loss, draw_mixed, draw_rule, has_tails

_TIP = (
    "An arrow comes from the name of the layer that detects, and points at the layer that it detects. "
    "A filled cell is solid: whatever detects is stopped. A mixed one is on for only some of its objects."
)


class Legend:
    """Place its `canvas` with `grid`."""

    def __init__(self, parent: tk.Misc, theme: Theme) -> None:
        self._theme, self.canvas = theme, theme.canvas(parent)
        Tooltip(self.canvas, theme, lambda event: _TIP)

    def show(self, rules: Rules, has_losses: bool, has_mixed: bool, cell_pitch: int) -> None:
        theme, canvas, pitch, x = self._theme, self.canvas, self._theme.px(20), 0
        canvas.delete("all")
        entries = [(Rule(True, False), "detects")] if rules.directed_pairs else []
        entries += [(Rule(True, True, True), "solid")] if rules.solid_pairs else []
        entries += [(BOTH_WAYS, "lost")] if has_losses else []
        entries += [(BOTH_WAYS, "mixed")] if has_mixed else []
        for rule, text in entries:
            is_small = rule.directed and not has_tails(theme, cell_pitch)
            size = cell_pitch if is_small else pitch - theme.px(2 * rule.solid)
            draw_rule(canvas, theme, x + pitch // 2, pitch // 2, size, rule)
            if text == "lost":
                draw_loss(canvas, theme, x + pitch // 2, pitch // 2, pitch)
            if text == "mixed":
                draw_mixed(canvas, theme, x + pitch // 2, pitch // 2, pitch)
            x += pitch + theme.px(3)
            canvas.create_text(
                x, pitch // 2, text=text, anchor="w", font=theme.small, fill=theme.colors.muted
            )
            x += theme.small.measure(text) + theme.px(10)
        canvas.configure(width=max(x, 1), height=pitch)  # always as high, so that the grid keeps still
