"""What differs among X11, Windows and macOS in keys, buttons, wheels and scaling."""

from __future__ import annotations

import re
import tkinter as tk
from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    Event = tk.Event[tk.Misc]
else:
    Event = tk.Event

_SHIFT = 0x1
_MODIFIERS = {"x11": 0x4 | 0x8, "aqua": 0x4 | 0x8 | 0x10, "win32": 0x4 | 0x20000}
_KEYSYMS = {"Space": ["space"], "Plus": ["plus", "equal", "KP_Add"], "Minus": ["minus", "KP_Subtract"]}


def windowing_system(widget: tk.Misc) -> str:
    return str(widget.tk.call("tk", "windowingsystem"))


def shortcut_text(system: str, shortcut: str) -> str:
    """Shortcuts are written as "Mod+Shift+S", where Mod is Cmd on macOS and Ctrl elsewhere."""
    return shortcut.replace("Mod", "Command" if system == "aqua" else "Ctrl")


def shortcut_sequences(system: str, shortcut: str) -> list[str]:
    *modifiers, key = shortcut.replace("Mod", "Command" if system == "aqua" else "Control").split("+")
    # Both cases, so that Caps Lock makes no difference.
    keysyms = [key.lower(), key.upper()] if len(key) == 1 and key.isalpha() else _KEYSYMS.get(key, [key])
    return [f"<{'-'.join([*modifiers, 'Key', keysym])}>" for keysym in keysyms]


def right_button(widget: tk.Misc) -> int:
    return 2 if windowing_system(widget) == "aqua" and tk.TkVersion < 8.7 else 3


def bind_menu_key(widget: tk.Misc, handler: Callable[[], object]) -> None:
    def opened(event: Event) -> str:
        handler()
        return "break"  # F10 would open the menu bar too

    own_key = {"x11": ["<Menu>"], "win32": ["<App>"]}.get(windowing_system(widget), [])
    for sequence in ("<Shift-F10>", *own_key):
        widget.bind(sequence, opened)


def shift_is_down(event: Event) -> bool:
    return bool(int(event.state) & _SHIFT)


def modifier_is_down(system: str, event: Event) -> bool:
    """Ctrl, Alt or Cmd."""
    return bool(int(event.state) & _MODIFIERS[system])


def bind_wheel(widget: tk.Misc, handler: Callable[[Event, float], object]) -> None:
    """The handler gets notches, positive away from the user."""
    system = windowing_system(widget)
    notch = 1 if system == "aqua" and tk.TkVersion < 8.7 else 120
    widget.bind("<MouseWheel>", lambda event: handler(event, event.delta / notch))
    if system == "x11" and tk.TkVersion < 8.7:
        widget.bind("<Button-4>", lambda event: handler(event, 1))
        widget.bind("<Button-5>", lambda event: handler(event, -1))


def drop_emacs_keys(root: tk.Tk) -> None:
    """On X11, Tk's fields paste on Ctrl+Y and go to the start on Ctrl+A."""
    if windowing_system(root) == "x11":
        root.event_delete("<<Paste>>", "<Control-y>", "<Control-Lock-Y>")
        root.event_delete("<<LineStart>>", "<Control-a>", "<Control-Lock-A>")
        root.event_add("<<SelectAll>>", "<Control-a>", "<Control-Lock-A>")


def draw_first_frame(root: tk.Tk) -> None:
    """On X11 a widget's first event makes it an input context, which is slow. Here that is put off."""
    uses_them = root.tk.call("tk", "useinputmethods")
    root.tk.call("tk", "useinputmethods", False)
    root.update()
    root.tk.call("tk", "useinputmethods", uses_them)


def follow_desktop_scaling(root: tk.Tk) -> None:
    """X11 desktops scale through the resource Xft.dpi. Tk 8.6 applies it to text, but to no other size."""
    if windowing_system(root) == "x11":
        probe = tk.Tcl(className="Xft")  # Tk reads only the resources that start with its own class
        probe.eval("proc tkInit {} {}")  # skips Tk's scripts, which are most of its start-up
        probe.loadtk()
        dpi = str(probe.tk.call("option", "get", ".", "dpi", "Dpi"))
        probe.destroy()
        if re.fullmatch(r"[1-9]\d\d?(\.\d*)?", dpi):
            root.tk.call("tk", "scaling", float(dpi) / 72)
