"""Runs commands, from their shortcuts, buttons and menus."""

import tkinter as tk
from collections.abc import Callable, Sequence
from functools import partial
from tkinter import ttk

from editor.document import Document
from presets.errors import PresetError

from .bindings import Event, modifier_is_down, shortcut_sequences, shortcut_text, windowing_system
from .command import Command, Submenu
from .dialogs import Dialogs
from .fields import finish_typing
from .menus import Menus
from .theme import Theme
from .tooltip import Tooltip

SEPARATOR = "-"
_SPACE_WIDGETS = ("TButton", "TCheckbutton")


class Commands:
    def __init__(self, root: tk.Tk, theme: Theme, document: Document, dialogs: Dialogs) -> None:
        self._root, self._theme, self._document, self._dialogs = root, theme, document, dialogs
        self._system = windowing_system(root)
        self._by_name: dict[str, Command] = {}
        self._menus = Menus(root, theme, self._run)
        self._context_menu = tk.Menu(root)
        self._buttons: dict[ttk.Button, tuple[str, str | None]] = {}  # the command's name; a text of its own
        self._shown: dict[ttk.Button, tuple[str, bool]] = {}
        self.busy = False

    def install(self, table: Sequence[Command | Submenu]) -> None:
        self._by_name = {entry.name: entry for entry in table if isinstance(entry, Command)}
        for command in self._by_name.values():
            for shortcut in command.shortcuts:
                for sequence in shortcut_sequences(self._system, shortcut):
                    self._root.bind(sequence, partial(self._on_key, command, shortcut))
        self._menus.make_bar(table)
        self.refresh()

    def button(self, parent: tk.Misc, name: str, text: str | None = None, style: str = "") -> ttk.Button:
        """It takes no focus, so Space stays Pause after a click. The keyboard has the menus."""
        button = ttk.Button(parent, command=partial(self.run, name), takefocus=False, style=style)
        Tooltip(button, self._theme, lambda event: self._tip(self._by_name[name]))
        self._buttons[button] = name, text
        return button

    def pop_up(
        self,
        names: Sequence[str],
        x: int,
        y: int,
        around: Callable[[Callable[[], object]], object] | None = None,
    ) -> None:
        """A context menu at this place on the screen. `around` is given the chosen action, to call it."""
        commands = [self._by_name.get(name) for name in names]
        if around:
            commands = [c and c._replace(action=partial(around, c.action)) for c in commands]
        self._menus.fill(self._context_menu, commands)
        self._dialogs.pop_up(self._context_menu, x, y)

    def run(self, name: str) -> None:
        self._run(self._by_name[name])

    def refresh(self) -> None:
        """Bring the buttons up to date."""
        for button, (name, text) in self._buttons.items():
            command = self._by_name[name]
            if (shown := (text or command.text, bool(command.enabled()))) != self._shown.get(button):
                self._shown[button] = shown
                button.configure(text=shown[0], state="normal" if shown[1] else "disabled")

    def shortcut_sheet(self) -> dict[str, list[tuple[str, str]]]:
        """By menu."""
        sheet: dict[str, list[tuple[str, str]]] = {}
        for command in self._by_name.values():
            if keys := ", ".join(shortcut_text(self._system, shortcut) for shortcut in command.shortcuts):
                sheet.setdefault(command.menu.partition("/")[0], []).append((command.name.rstrip("…"), keys))
        return sheet

    def _run(self, command: Command) -> None:
        """One at a time, and none in mid-drag: a dialog lets further keys through until it is up."""
        if self.busy or self._document.previewing:
            return
        if not finish_typing(self._root) and command.name == "Undo":
            return  # dropping the refused text was the undo
        self.busy = True
        try:
            if command.enabled():
                command.action()
        except PresetError as error:
            self._dialogs.error(f"{command.name.rstrip('…')} failed", str(error))
        finally:
            self.busy = False

    def _tip(self, command: Command) -> str:
        keys = f"  ({shortcut_text(self._system, command.shortcuts[0])})" if command.shortcuts else ""
        return (command.tip or command.text.rstrip("…")) + keys

    def _on_key(self, command: Command, shortcut: str, event: Event) -> None:
        focused, has_mod = str(self._root.tk.call("winfo", "class", event.widget)), shortcut.startswith("Mod")
        if (
            (not has_mod and modifier_is_down(self._system, event))
            or (focused in ("TEntry", "TCombobox") and not command.while_typing)
            or (focused == "Text" and shortcut in ("Mod+C", "Mod+A"))
            or (focused in _SPACE_WIDGETS and shortcut == "Space")
        ):
            return
        self._run(command)
