"""Small widgets that several views use."""

import tkinter as tk
from tkinter import ttk
from typing import Literal


def divider(parent: tk.Misc) -> ttk.Frame:
    return ttk.Frame(parent, style="Line.TFrame", width=1, height=1)


class AutoScrollbar(ttk.Scrollbar):
    """Shown only when there is something to scroll. Place it with `grid`."""

    def __init__(self, parent: tk.Misc, orient: Literal["horizontal", "vertical"]) -> None:
        super().__init__(parent, orient=orient, takefocus=False)

    def set(self, first: float | str, last: float | str) -> None:
        if float(first) <= 0 and float(last) >= 1:
            self.grid_remove()
        else:
            self.grid()
        super().set(first, last)


class WrappingLabel(ttk.Label):
    """Wraps to the width it is given, and asks for none."""

    def __init__(self, parent: tk.Misc, style: str, text: str = "") -> None:
        super().__init__(parent, style=style, text=text, width=1, anchor="nw")
        self.bind("<Configure>", lambda event: self.configure(wraplength=event.width))
