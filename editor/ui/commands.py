"""One declaration of a command gives its menu entry, its shortcuts, its button and its tip."""

import tkinter as tk
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from tkinter import ttk

from editor.document import Document
from editor.ui.bindings import Event, modifier_is_down, shortcut_sequences, shortcut_text, windowing_system
from editor.ui.dialogs import Dialogs
from editor.ui.fields import finish_typing
from editor.ui.theme import Theme
from editor.ui.tooltip import Tooltip
from presets.errors import PresetError

SEPARATOR = "-"
_SPACE_WIDGETS = ("TButton", "TCheckbutton")


@dataclass(frozen=True)
class Command:
    name: str
    menu: str  # "File", or "File/Submenu"
    action: Callable[[], object]
    shortcuts: tuple[str, ...] = ()
    enabled: Callable[[], object] = lambda: True
    label: Callable[[], str] | None = None  # for one that changes; otherwise it is the name
    checked: Callable[[], bool] | None = None
    tip: str = ""
    starts_group: bool = False
    while_typing: bool = False  # whether its shortcut works in a text field

    @property
    def text(self) -> str:
        return self.label() if self.label else self.name


@dataclass(frozen=True)
class Submenu:
    """Its commands are made each time it opens."""

    menu: str
    commands: Callable[[], Sequence[Command]]


class Commands:
    def __init__(self, root: tk.Tk, theme: Theme, document: Document, dialogs: Dialogs) -> None:
        self._root, self._theme, self._document, self._dialogs = root, theme, document, dialogs
        self._system = windowing_system(root)
        self._by_name: dict[str, Command] = {}
        self._menus = {"": tk.Menu(root, relief="flat")}
        self._context_menu = tk.Menu(root)
        # X11 menus have no padding of their own; an empty image gives each entry some.
        self._spacers = [tk.PhotoImage(master=root, width=theme.px(w), height=theme.px(22)) for w in (9, 1)]
        self._entries: dict[str, tuple[tk.Menu, int]] = {}
        self._ticks: dict[str, tk.BooleanVar] = {}
        self._buttons: list[tuple[str, ttk.Button, str | None]] = []
        self._shown: dict[str, tuple[str, bool]] = {}
        self.busy = False

    def install(self, table: Sequence[Command | Submenu]) -> None:
        for command in table:
            menu = self._menu(command.menu)
            if isinstance(command, Submenu):
                menu.configure(postcommand=partial(self._refill, menu, command.commands))
                continue
            self._by_name[command.name] = command
            if command.starts_group:
                menu.add_separator()
            self._entries[command.name] = menu, self._add_entry(menu, command)
            for shortcut in command.shortcuts:
                for sequence in shortcut_sequences(self._system, shortcut):
                    self._root.bind(sequence, partial(self._on_key, command, shortcut))
        self._root.configure(menu=self._menus[""])
        self.refresh()

    def button(self, parent: tk.Misc, name: str, text: str | None = None, style: str = "") -> ttk.Button:
        """It takes no focus, so Space stays Pause after a click. The keyboard has the menus."""
        button = ttk.Button(parent, command=partial(self.run, name), takefocus=False, style=style)
        Tooltip(button, self._theme, lambda event: self._tip(self._by_name[name]))
        self._buttons.append((name, button, text))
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
            commands = [c and replace(c, action=partial(around, c.action)) for c in commands]
        self._refill(self._context_menu, lambda: commands)
        self._dialogs.pop_up(self._context_menu, x, y)

    def run(self, name: str) -> None:
        self._run(self._by_name[name])

    def refresh(self) -> None:
        """Bring labels, ticks and enabled states up to date."""
        for name, command in self._by_name.items():
            if command.checked:
                self._ticks[name].set(command.checked())
            if (shown := (command.text, bool(command.enabled()))) == self._shown.get(name):
                continue
            self._shown[name] = shown
            menu, index = self._entries[name]
            menu.entryconfigure(index, label=shown[0], state="normal" if shown[1] else "disabled")
            for _, button, text in (entry for entry in self._buttons if entry[0] == name):
                button.configure(text=text or shown[0], state="normal" if shown[1] else "disabled")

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

    def _menu(self, path: str) -> tk.Menu:
        if path not in self._menus:
            parent_path, _, title = path.rpartition("/")
            parent = self._menu(parent_path)
            self._menus[path] = tk.Menu(parent)
            parent.add_cascade(label=title, menu=self._menus[path], underline=-1 if parent_path else 0)
            self._pad_last_entry(parent)
        return self._menus[path]

    def _refill(self, menu: tk.Menu, commands: Callable[[], Sequence[Command | None]]) -> None:
        menu.delete(0, "end")
        for command in commands():
            if command:
                index = self._add_entry(menu, command)
                menu.entryconfigure(
                    index, label=command.text, state="normal" if command.enabled() else "disabled"
                )
            else:
                menu.add_separator()

    def _add_entry(self, menu: tk.Menu, command: Command) -> int:
        accelerator = shortcut_text(self._system, command.shortcuts[0]) if command.shortcuts else ""
        if self._system == "aqua" and not (accelerator.startswith("Command") and command.while_typing):
            accelerator = ""  # a macOS menu would take the key away from text fields
        if self._system == "x11" and accelerator:
            accelerator += "  "  # or it touches the border
        run = partial(self._run, command)
        if command.checked:
            tick = self._ticks.setdefault(command.name, tk.BooleanVar(self._root))
            menu.add_checkbutton(command=run, accelerator=accelerator, variable=tick)
        else:
            menu.add_command(command=run, accelerator=accelerator)
        self._pad_last_entry(menu)
        return menu.index("end") or 0

    def _pad_last_entry(self, menu: tk.Menu) -> None:
        if self._system == "x11":
            spacer = self._spacers[menu.type("end") == "checkbutton"]  # which Tk indents by itself
            menu.entryconfigure("end", image=spacer, compound="left")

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
