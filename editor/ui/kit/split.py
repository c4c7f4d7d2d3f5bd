"""Two panes with a sash between them."""

import tkinter as tk
from tkinter import ttk
from typing import Literal

from editor.signals import Signal


class Split(ttk.PanedWindow):
    """Neither pane can be dragged or squeezed out of sight."""

    def __init__(
        self, parent: tk.Misc, orient: Literal["horizontal", "vertical"], least: tuple[int, int]
    ) -> None:
        super().__init__(parent, orient=orient)
        self._length = self.winfo_width if orient == "horizontal" else self.winfo_height
        self._least = least
        self.dragged: Signal[[]] = Signal()
        # Late in the order of bindings, so that it sees where Tk has just put the sash.
        tag = f"split{self}"
        self.bindtags((*self.bindtags(), tag))
        for sequence in ("<B1-Motion>", "<Configure>"):
            self.bind_class(tag, sequence, lambda event: self._keep_in_bounds())
        self.bind_class(tag, "<ButtonRelease-1>", lambda event: self.dragged.emit())

    @property
    def has_two(self) -> bool:
        return len(self.tk.splitlist(self.tk.call(self, "panes"))) == 2

    @property
    def remainder(self) -> int:
        return self._length() - self.position

    def leave(self, remainder: int) -> None:
        self.move_sash(self._length() - remainder)

    @property
    def position(self) -> int:
        return int(self.tk.call(self, "sashpos", 0))

    def move_sash(self, position: int) -> None:
        position = max(self._least[0], min(position, self._length() - self._least[1]))
        if position != self.position:
            self.tk.call(self, "sashpos", 0, position)

    def _keep_in_bounds(self) -> None:
        self.update_idletasks()
        if self.has_two:
            self.move_sash(self.position)
