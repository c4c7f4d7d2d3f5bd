"""The colours and line of a shape in each of its states."""

import math
from functools import lru_cache
from typing import NamedTuple

from editor.ui.kit.palette import Palette, blend, legible


class Look(NamedTuple):
    options: tuple[object, ...]  # of the outline's item, as Tk takes them
    text_color: str
    arrow_color: str


class State(NamedTuple):
    enabled: bool
    is_a_query: bool
    lit: bool  # it detects something
    touched: bool  # it is in a contact, on either side
    blocks: bool  # it is stopping something
    dashed: bool
    emphasis: int  # 1 if it stands out, and -1 if it fades


@lru_cache(maxsize=1024)
def look_of(colors: Palette, line: float, color: str, is_a_ray: bool, state: State) -> Look:
    """`line` is the unit of width."""
    stands_out, strength = state.emphasis > 0, 0.3 if state.emphasis < 0 else 1
    own = blend(legible(color, colors), colors.well, strength)
    edge = colors.warning if state.blocks else blend(colors.hit, colors.well, strength) if state.lit else own
    width = 4 if state.lit or state.blocks else 3 if stands_out else 2 if state.enabled else 1
    tint = (0.6 if state.touched or state.blocks else 0.45 if stands_out else 0.2) * strength
    dash = (5, 4) if state.dashed else (2, 3) if state.is_a_query and not is_a_ray else ()
    options: tuple[object, ...] = ("-dash", tuple(math.ceil(line * length) for length in dash) or "")
    if is_a_ray:
        options += "-fill", edge, "-width", math.ceil(line * min(width, 3))
    else:
        fill = blend(color, colors.well, tint) if state.enabled and not state.is_a_query else ""
        hatching = "gray50" if state.blocks else ""
        options += "-outline", edge, "-width", math.ceil(line * width), "-fill", fill, "-stipple", hatching
    text = colors.text if state.touched or state.blocks or stands_out else colors.muted
    return Look(options, blend(text, colors.well, max(strength, 0.5)), own)
