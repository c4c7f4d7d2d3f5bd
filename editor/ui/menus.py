"""Menus of commands. Each is filled as it opens, so that no edit has to keep it up to date."""

import tkinter as tk
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from .bindings import shortcut_text, windowing_system
from .command import Command, Submenu
from .styles import bitmap
from .theme import Theme


class Menus:
    def __init__(self, root: tk.Tk, theme: Theme, run: Callable[[Command], object]) -> None:
        self._root, self._run, self._system = root, run, windowing_system(root)
        self._menus: dict[str, tk.Menu] = {}  # by path
        self._entries: dict[str, list[Command | Submenu | None]] = {}
        self._ticks: dict[str, tk.BooleanVar] = defaultdict(lambda: tk.BooleanVar(root))
        # X11 menus have no padding of their own; an empty image gives each entry some.
        self._spacers = [
            tk.BitmapImage(master=root, data=bitmap(theme.px(width), theme.px(22))) for width in (9, 1)
        ]

    def make_bar(self, table: Sequence[Command | Submenu]) -> None:
        for entry in table:
            self._place(entry)
        bar = tk.Menu(self._root, relief="flat")
        # Tk's code for copying a menu is in here. Left to find it, Tk reads the index of every package.
        self._root.tk.eval("catch {source [file join $tk_library tearoff.tcl]}")
        self._root.configure(menu=bar)  # while it is empty: Tk is slow to copy a full one
        self.fill(bar, self._entries[""])

    def fill(self, menu: tk.Menu, entries: Sequence[Command | Submenu | None]) -> None:
        menu.delete(0, "end")
        for entry in entries:
            if entry is None:
                menu.add_separator()
            elif isinstance(entry, Command):
                self._add_command(menu, entry)
            else:
                self._add_submenu(menu, entry)

    def _place(self, entry: Command | Submenu) -> None:
        path = entry.menu if isinstance(entry, Command) else entry.menu.rpartition("/")[0]
        if path and path not in self._entries:
            self._place(Submenu(path, lambda: self._entries[path]))
        starts_group = isinstance(entry, Command) and entry.starts_group
        self._entries.setdefault(path, []).extend([None, entry] if starts_group else [entry])

    def _add_submenu(self, parent: tk.Menu, submenu: Submenu) -> None:
        if submenu.menu not in self._menus:
            menu = self._menus[submenu.menu] = tk.Menu(parent)
            menu.configure(postcommand=lambda: self.fill(menu, submenu.entries()))
            if self._system != "x11":  # a native menu may not open while it is empty
                self.fill(menu, submenu.entries())
        above, _, title = submenu.menu.rpartition("/")
        parent.add_cascade(
            label=title, menu=self._menus[submenu.menu], underline=-1 if above else 0, **self._padding()
        )

    def _add_command(self, menu: tk.Menu, command: Command) -> None:
        accelerator = shortcut_text(self._system, command.shortcuts[0]) if command.shortcuts else ""
        is_enabled = bool(command.enabled())
        if self._system == "aqua":
            # There the menu takes the key: away from text fields, and by its state when it was last open.
            accelerator = accelerator if accelerator.startswith("Command") and command.while_typing else ""
            is_enabled = is_enabled or bool(accelerator)
        if self._system == "x11" and accelerator:
            accelerator += "  "  # or it touches the border
        options = self._padding(is_option=command.checked is not None)
        options |= {"label": command.text, "accelerator": accelerator, "command": partial(self._run, command)}
        options["state"] = "normal" if is_enabled else "disabled"
        if command.checked:
            tick = self._ticks[command.name]
            tick.set(command.checked())
            menu.add_checkbutton(variable=tick, **options)
        else:
            menu.add_command(**options)

    def _padding(self, is_option: bool = False) -> dict[str, Any]:
        """Tk indents an option by itself."""
        return {"image": self._spacers[is_option], "compound": "left"} if self._system == "x11" else {}
