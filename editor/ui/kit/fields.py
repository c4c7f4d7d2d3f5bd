"""Text fields that edit the document, with errors shown beside them."""

import tkinter as tk
from collections.abc import Callable
from functools import partial
from tkinter import ttk

from editor.signals import Signal
from presets.errors import PresetError
from presets.wording import quoted, sentence

from .bindings import Event
from .theme import Theme
from .tooltip import Tooltip

ENTRY_DROPPED = "<<EntryDropped>>"  # sent by a field that gave up refused text; its `problem` says why
FOCUS_RELEASED = "<<FocusReleased>>"


def finish_typing(widget: tk.Misc) -> bool:
    """Apply and leave the focused field: `<FocusOut>` comes too late for a click or a shortcut.

    False if its text was refused.
    """
    focused = widget.focus_lastfor()
    return focused.finish() if isinstance(focused, Field) else True


def is_typing(widget: tk.Misc) -> bool:
    """Whether a field holds text that has not been applied."""
    focused = widget.focus_lastfor()
    return isinstance(focused, Field) and focused.is_edited


def release_focus(widget: tk.Misc) -> None:
    """So that letters, Space and the arrows are the scene's again."""
    widget.winfo_toplevel().event_generate(FOCUS_RELEASED)


def take_focus(widget: tk.Misc) -> None:
    finish_typing(widget)
    widget.focus_set()


def parse_number(text: str) -> float:
    try:
        return float(text.replace("\N{MINUS SIGN}", "-"))
    except ValueError:
        raise PresetError(f"expected a number such as 12.5, got {quoted(text)}") from None


class Field(ttk.Entry):
    """Return or leaving the field applies it; Escape puts back the document's value."""

    def __init__(
        self,
        parent: tk.Misc,
        width: int,
        apply: Callable[[str], None],
        report: Callable[[str], object],
        leave: Callable[[], object] | None = None,
    ) -> None:
        super().__init__(parent, width=width)
        self._apply, self._report = apply, report
        self._hand_focus_on = leave or partial(release_focus, self)
        self._shown: tuple[object, str] = (None, "")
        self.problem = ""
        self.bind("<FocusOut>", lambda event: self._commit())
        for sequence in ("<Return>", "<KP_Enter>"):
            self.bind(sequence, self._commit_and_leave)
        self.bind("<Escape>", self._revert_and_leave)

    @property
    def is_edited(self) -> bool:
        return self.get() != self._shown[1]

    def show(self, owner: object, text: str) -> None:
        """What is being typed survives edits to anything but this value of this owner."""
        if (owner, text) != self._shown:
            self._shown = owner, text
            self._revert()

    def begin_typing(self) -> None:
        self.focus_set()
        self.selection_range(0, "end")
        self.icursor("end")

    def finish(self) -> bool:
        accepted = self._commit()
        if not accepted:
            self.event_generate(ENTRY_DROPPED)
            self._revert()
        self._leave()
        return accepted

    def _revert(self) -> None:
        if self.is_edited:
            self.delete(0, "end")
            self.insert(0, self._shown[1])
        if self.instate(["invalid"]):
            self.state(["!invalid"])
            self._report("")

    def _commit(self) -> bool:
        try:
            if self.is_edited:
                self._apply(self.get())
        except PresetError as error:
            self.state(["invalid"])
            self.problem = sentence(error)
            self._report(self.problem)
            return False
        self._revert()
        return True

    def _commit_and_leave(self, event: Event) -> None:
        if self._commit():
            self._leave()

    def _revert_and_leave(self, event: Event) -> None:
        self._revert()
        self._leave()

    def _leave(self) -> None:
        self.selection_clear()
        self._hand_focus_on()


class FilterField(ttk.Entry):
    """It filters as the user types. Escape empties it."""

    def __init__(self, parent: tk.Misc, theme: Theme, width: int, hint: str, tip: str) -> None:
        self._text = tk.StringVar(parent)
        super().__init__(parent, width=width, textvariable=self._text)
        self.changed: Signal[[str]] = Signal()
        self.accepted: Signal[[]] = Signal()
        self._hint = ttk.Label(self, text=hint, style="Hint.TLabel", cursor="xterm")
        self._hint.bind("<Button-1>", lambda event: take_focus(self))
        self._margin = theme.px(8)
        self._text.trace_add("write", lambda *_: self._show())
        self.bind("<Escape>", lambda event: self._escape())
        for sequence in ("<Return>", "<KP_Enter>", "<Down>"):
            self.bind(sequence, lambda event: self.accepted.emit())
        for widget in (self, self._hint):
            Tooltip(widget, theme, lambda event: tip)
        self._show()

    def begin_typing(self) -> None:
        self.focus_set()
        self.selection_range(0, "end")

    def clear(self) -> None:
        self._text.set("")

    def _escape(self) -> None:
        self.clear()
        release_focus(self)

    def _show(self) -> None:
        text = self._text.get()
        if text:
            self._hint.place_forget()
        else:
            self._hint.place(x=self._margin, rely=0.5, anchor="w")
        self.changed.emit(text)
