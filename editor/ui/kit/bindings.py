"""What differs among X11, Windows and macOS in keys, buttons, wheels and scaling."""

from __future__ import annotations

import contextlib
import re
import struct
import tkinter as tk
from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    Event = tk.Event[tk.Misc]
else:
    Event = tk.Event

_SHIFT = 0x1
_COMMAND = {"x11": 0x4, "aqua": 0x8, "win32": 0x4}
_TEXT_EVENTS = {"Mod+X": "<<Cut>>", "Mod+C": "<<Copy>>", "Mod+V": "<<Paste>>", "Mod+A": "<<SelectAll>>"}
_MODIFIERS = {"x11": 0x4 | 0x8, "aqua": 0x4 | 0x8 | 0x10, "win32": 0x4 | 0x20000}
# Where the letters are on a US keyboard: the code of each run's first key.
_LETTER_KEYS = {
    "x11": {24: "qwertyuiop", 38: "asdfghjkl", 52: "zxcvbnm"},
    "win32": {65: "abcdefghijklmnopqrstuvwxyz"},
    "aqua": {0: "asdfhgzxcv", 11: "bqweryt", 31: "ou", 34: "ip", 37: "lj", 40: "k", 45: "nm"},
}
_PIXELS_A_NOTCH = 40  # of a trackpad
_KEYSYMS = {"Space": ["space"], "Plus": ["plus", "equal", "KP_Add"], "Minus": ["minus", "KP_Subtract"]}


def windowing_system(widget: tk.Misc) -> str:
    return str(widget.tk.call("tk", "windowingsystem"))


def shortcut_text(system: str, shortcut: str) -> str:
    """Shortcuts are written as "Mod+Shift+S", where Mod is Cmd on macOS and Ctrl elsewhere."""
    return shortcut.replace("Mod", "Command" if system == "aqua" else "Ctrl")


def _command_key(system: str) -> str:
    return "Command" if system == "aqua" else "Control"


def shortcut_sequences(system: str, shortcut: str) -> list[str]:
    *modifiers, key = shortcut.replace("Mod", _command_key(system)).split("+")
    # Both cases, so that Caps Lock makes no difference.
    keysyms = [key.lower(), key.upper()] if len(key) == 1 and key.isalpha() else _KEYSYMS.get(key, [key])
    return [f"<{'-'.join([*modifiers, 'Key', keysym])}>" for keysym in keysyms]


def latin_shortcut(system: str, event: Event) -> str | None:
    """Under a Russian or Greek layout, say, no key gives a Latin letter. This goes by the key's place."""
    symbol = event.keysym_num
    if event.keysym != "??" and (symbol < 0x370 or 0xFE00 <= symbol <= 0xFFFF):
        return None
    code, state = event.keycode >> 24 & 0xFF if system == "aqua" else event.keycode, int(event.state)
    if state & _MODIFIERS[system] & ~_COMMAND[system]:
        return None
    for first, letters in _LETTER_KEYS[system].items():
        if 0 <= code - first < len(letters):
            held = "Mod+" * bool(state & _COMMAND[system]) + "Shift+" * shift_is_down(event)
            return held + letters[code - first].upper()
    return None


def edit_text_in_any_layout(root: tk.Tk) -> None:
    """Tk's own keys for cut, copy and paste know only the Latin letters."""

    def edit(event: Event) -> None:
        if virtual := _TEXT_EVENTS.get(latin_shortcut(windowing_system(root), event) or ""):
            root.tk.call("event", "generate", event.widget, virtual)

    for kind in ("TEntry", "Text"):
        root.bind_class(kind, f"<{_command_key(windowing_system(root))}-Key>", edit)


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


def bind_wheel(
    widget: tk.Misc,
    handler: Callable[[Event, float], object],
    sideways: Callable[[Event, float], object] | None = None,
) -> None:
    """The handler gets notches, positive away from the user. A trackpad gives parts of one."""

    def swiped(event: Event) -> object:
        across, down = struct.unpack(">hh", (event.delta & 0xFFFFFFFF).to_bytes(4, "big"))
        if sideways and abs(across) > abs(down):
            return sideways(event, across / _PIXELS_A_NOTCH)
        return handler(event, down / _PIXELS_A_NOTCH)

    system = windowing_system(widget)
    notch = 1 if system == "aqua" and tk.TkVersion < 8.7 else 120
    widget.bind("<MouseWheel>", lambda event: handler(event, event.delta / notch))
    if tk.TkVersion >= 8.7:
        with contextlib.suppress(tk.TclError):  # the first builds of 8.7 lack the event
            widget.bind("<TouchpadScroll>", swiped)
    elif system == "x11":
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
