"""The colours and line of a shape in each of its states."""

import math
from functools import lru_cache
from typing import NamedTuple

from editor.ui.kit.palette import Palette, blend, legible


class Look(NamedTuple):
    options: tuple[object, ...]  # of the outline's item, as Tk takes them
    text_color: str
    arrow_color: str


@lru_cache(maxsize=1024)
def look_of(
    colors: Palette,
    line: float,
    color: str,
    enabled: bool,
    lit: bool,
    touched: bool,
    dashed: bool,
    emphasis: int,
) -> Look:
    """A shape is `lit` while it detects something, and `touched` in any contact.

    `emphasis` is 1 for a shape that stands out, and -1 for one that fades. `line` is the unit of width.
    """
    stands_out, strength = emphasis > 0, 0.3 if emphasis < 0 else 1
    own = blend(legible(color, colors), colors.well, strength)
    tint = (0.6 if touched else 0.45 if stands_out else 0.2) * strength
    options = (
        *("-outline", blend(colors.hit, colors.well, strength) if lit else own),
        *("-width", math.ceil(line * (4 if lit else 3 if stands_out else 2 if enabled else 1))),
        *("-fill", blend(color, colors.well, tint) if enabled else ""),
        *("-dash", (math.ceil(line * 5), math.ceil(line * 4)) if dashed else ""),
    )
    text = colors.text if touched or stands_out else colors.muted
    return Look(options, blend(text, colors.well, max(strength, 0.5)), own)
