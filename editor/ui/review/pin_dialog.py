"""Pins a cell: what its rule should be, and why."""

import tkinter as tk
from collections.abc import Callable
from functools import partial
from tkinter import ttk

from editor.ui.kit.dialog_window import DialogWindow
from editor.ui.kit.dialogs import CANCEL
from editor.ui.kit.theme import Theme
from presets.errors import PresetError
from presets.model.preset import Expectation
from presets.wording import sentence

_STATES = ("should never collide", "should always collide")


class PinDialog(DialogWindow):
    def __init__(
        self,
        root: tk.Tk,
        theme: Theme,
        heading: str,
        pin: Expectation,
        apply: Callable[[bool, str], object],
        unpin: Callable[[], object] | None,
    ) -> None:
        super().__init__(root, theme, "Pin Rule")
        self._apply = apply
        gap = theme.px(8)
        ttk.Label(self.body, text=heading, style="Heading.TLabel", wraplength=theme.px(440)).pack(anchor="w")
        self.expected = ttk.Combobox(self.body, state="readonly", values=_STATES)
        self.expected.current(int(pin.collide))
        self.expected.pack(fill="x", pady=gap)
        ttk.Label(self.body, text="Because", style="Muted.TLabel").pack(anchor="w")
        self.reason = theme.text_box(self.body, width=54, height=3)
        self.reason.configure(wrap="word", font=theme.body)
        self.reason.insert("1.0", pin.why)
        self.reason.pack(fill="x")
        self.reason.bind("<Return>", lambda event: self._accept())
        self.reason.bind("<Shift-Return>", lambda event: None)  # a new line
        self.problem = ttk.Label(self.body, style="Error.TLabel")
        self.problem.pack(anchor="w")
        removal = {"Unpin": partial(self._remove, unpin)} if unpin else {}
        self.add_buttons({"Pin": self._accept, **removal, CANCEL: self.destroy})

    def _remove(self, unpin: Callable[[], object]) -> None:
        unpin()
        self.destroy()

    def _accept(self) -> str:
        try:
            self._apply(bool(self.expected.current()), self.reason.get("1.0", "end"))
        except PresetError as error:
            self.problem.configure(text=sentence(error))
        else:
            self.destroy()
        return "break"
