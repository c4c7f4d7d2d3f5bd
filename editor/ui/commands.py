"""One declaration of a command gives its menu entry, its shortcuts and its button."""

import tkinter as tk
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from tkinter import ttk

from editor.document import Document
from editor.ui.bindings import Event, modifier_is_down, shortcut_sequences, shortcut_text, windowing_system
from editor.ui.dialogs import Dialogs
from editor.ui.fields import finish_typing
from editor.ui.theme import Theme
from presets.errors import PresetError

_SPACE_WIDGETS = ("TButton", "TCheckbutton")


@dataclass(frozen=True)
class Command:
    name: str
    menu: str  # "File", or "File/Submenu"
    action: Callable[[], object]
    shortcuts: tuple[str, ...] = ()
    enabled: Callable[[], object] = lambda: True
    label: Callable[[], str] | None = None  # for one that changes; otherwise it is the name
    starts_group: bool = False

    @property
    def text(self) -> str:
        return self.label() if self.label else self.name


class Commands:
    def __init__(self, root: tk.Tk, theme: Theme, document: Document, dialogs: Dialogs) -> None:
        self._root, self._document, self._dialogs = root, document, dialogs
        self._system = windowing_system(root)
        self._by_name: dict[str, Command] = {}
        self._menus = {"": tk.Menu(root, relief="flat")}
        # X11 menus have no padding of their own; an empty image gives each entry some.
        self._spacer = tk.PhotoImage(master=root, width=theme.px(6), height=theme.px(22))
        self._entries: list[tuple[Command, tk.Menu, int]] = []
        self._buttons: list[tuple[str, ttk.Button, str | None]] = []
        self._running = False
        self._shown: list[tuple[str, bool]] = []

    def install(self, table: list[Command]) -> None:
        for command in table:
            self._by_name[command.name] = command
            self._add_entry(self._menu(command.menu), command)
            for shortcut in command.shortcuts:
                for sequence in shortcut_sequences(self._system, shortcut):
                    self._root.bind(sequence, partial(self._on_key, command, shortcut))
        self._root.configure(menu=self._menus[""])
        self.refresh()

    def button(self, parent: tk.Misc, name: str, text: str | None = None, style: str = "") -> ttk.Button:
        """It takes no focus, so Space stays Pause after a click. The keyboard has the menus."""
        button = ttk.Button(parent, command=partial(self.run, name), takefocus=False, style=style)
        self._buttons.append((name, button, text))
        return button

    def run(self, name: str) -> None:
        """One at a time, and none in mid-drag: a dialog lets further keys through until it is up."""
        if self._running or self._document.previewing:
            return
        if not finish_typing(self._root) and name == "Undo":
            return  # dropping the refused text was the undo
        command = self._by_name[name]
        self._running = True
        try:
            if command.enabled():
                command.action()
        except PresetError as error:
            self._dialogs.error(f"{name.rstrip('…')} failed", str(error))
        finally:
            self._running = False

    def refresh(self) -> None:
        """Bring labels and enabled states up to date."""
        shown = [(command.text, bool(command.enabled())) for command in self._by_name.values()]
        if shown == self._shown:
            return
        self._shown = shown
        for command, menu, index in self._entries:
            menu.entryconfigure(
                index, label=command.text, state="normal" if command.enabled() else "disabled"
            )
        for name, button, text in self._buttons:
            command = self._by_name[name]
            button.configure(text=text or command.text, state="normal" if command.enabled() else "disabled")

    def shortcut_sheet(self) -> list[tuple[str, str]]:
        return [
            (command.name.rstrip("…"), ", ".join(shortcut_text(self._system, s) for s in command.shortcuts))
            for command in self._by_name.values()
            if command.shortcuts
        ]

    def _menu(self, path: str) -> tk.Menu:
        if path not in self._menus:
            parent_path, _, title = path.rpartition("/")
            parent = self._menu(parent_path)
            self._menus[path] = tk.Menu(parent)
            parent.add_cascade(label=title, menu=self._menus[path], underline=-1 if parent_path else 0)
            self._pad_last_entry(parent)
        return self._menus[path]

    def _add_entry(self, menu: tk.Menu, command: Command) -> None:
        if command.starts_group:
            menu.add_separator()
        accelerator = shortcut_text(self._system, command.shortcuts[0]) if command.shortcuts else ""
        if self._system == "aqua" and not accelerator.startswith("Command"):
            accelerator = ""  # a macOS menu would take the key away from text fields
        menu.add_command(command=partial(self.run, command.name), accelerator=accelerator)
        self._pad_last_entry(menu)
        self._entries.append((command, menu, menu.index("end") or 0))

    def _pad_last_entry(self, menu: tk.Menu) -> None:
        if self._system == "x11":
            menu.entryconfigure("end", image=self._spacer, compound="left")

    def _on_key(self, command: Command, shortcut: str, event: Event) -> None:
        if not shortcut.startswith("Mod"):
            focused = str(self._root.tk.call("winfo", "class", event.widget))
            is_function_key = shortcut[0] == "F" and shortcut[1:].isdigit()
            if (
                modifier_is_down(self._system, event)
                or (focused == "TEntry" and not is_function_key)
                or (focused in _SPACE_WIDGETS and shortcut == "Space")
            ):
                return
        self.run(command.name)
