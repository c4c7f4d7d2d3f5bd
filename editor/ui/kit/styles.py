"""The look of each kind of widget, made from a palette."""

import itertools
import tkinter as tk
from collections.abc import Iterable
from tkinter import ttk

from .bindings import windowing_system
from .metrics import Metrics
from .palette import Palette

TICK = [(0.22, 0.52), (0.43, 0.73), (0.8, 0.28)]  # in a square of side 1


def style_themed_widgets(
    style: ttk.Style, metrics: Metrics, c: Palette, ticks: dict[str, tk.BitmapImage]
) -> None:
    style.theme_use("clam")
    style.configure(".", background=c.panel, foreground=c.text, font=metrics.body, troughcolor=c.panel)
    style.configure(".", bordercolor=c.border, lightcolor=c.panel, darkcolor=c.panel, arrowcolor=c.muted)
    style.configure(".", fieldbackground=c.well, insertcolor=c.text, focuscolor=c.text)
    style.configure(".", selectbackground=c.accent, selectforeground=c.on_accent)
    style.map(".", background=[], foreground=[("disabled", c.disabled)])
    style.map(".", selectbackground=[("!focus", c.control)], selectforeground=[("!focus", c.text)])

    style.configure("Heading.TLabel", font=metrics.bold)
    for name, color in (("Muted", c.muted), ("Error", c.hit), ("Warning", c.warning)):
        style.configure(f"{name}.TLabel", foreground=color, font=metrics.small)
    style.configure("Tab.TLabel", foreground=c.muted, font=metrics.bold)
    style.configure("Mono.TLabel", font=metrics.mono)
    style.configure("Focus.TFrame", background=c.accent)
    style.configure("Line.TFrame", background=c.border)
    style.configure("TPanedwindow", background=c.border)
    style.configure("Sash", sashthickness=metrics.px(3), gripcount=0)

    for name, face, hover in (
        ("TButton", c.control, c.control_hover),
        ("TMenubutton", c.control, c.control_hover),  # in Tk's own file dialog
        ("Accent.TButton", c.accent, c.accent_hover),
    ):
        style.configure(name, background=face, relief="flat", padding=metrics.pad(10, 4), width=0)
        style.map(name, background=[("disabled", c.grid), ("active", hover)], lightcolor=[], darkcolor=[])
    style.configure("Accent.TButton", foreground=c.on_accent, focuscolor=c.on_accent, font=metrics.bold)

    style.configure("Small.TButton", font=metrics.small, padding=metrics.pad(7, 2))
    faces = [("disabled", c.grid), ("selected", c.text), ("active", c.control_hover)]
    style.map("Small.TButton", background=faces, foreground=[("disabled", c.disabled), ("selected", c.well)])
    style.configure(
        "Tip.TLabel", background=c.text, foreground=c.well, font=metrics.small, padding=metrics.pad(7, 4)
    )
    style.configure("Hint.TLabel", background=c.well, foreground=c.muted)
    style.configure("Warning.TButton", foreground=c.warning)
    style.configure("Error.TButton", foreground=c.hit)
    style.configure("TProgressbar", background=c.accent, lightcolor=c.accent, darkcolor=c.accent)
    style.configure("TProgressbar", troughcolor=c.well)

    for name in ("TEntry", "TCombobox"):
        style.configure(name, padding=metrics.pad(4, 2), lightcolor=c.well, background=c.control)
        style.map(name, bordercolor=[("invalid", c.hit), ("focus", c.accent)], lightcolor=[], darkcolor=[])
        style.map(name, fieldbackground=[], foreground=[("disabled", c.disabled)], background=[])
    style.configure("TCombobox", arrowsize=metrics.px(14))
    style.map("TCombobox", selectbackground=[("readonly", c.well)], selectforeground=[("readonly", c.text)])
    _style_check_buttons(style, metrics, c, ticks)
    style.configure("Treeview", background=c.well, lightcolor=c.well, rowheight=metrics.px(28))
    style.map("Treeview", background=[("selected", c.accent)], foreground=[("selected", c.on_accent)])
    style.map("Treeview", bordercolor=[("focus", c.accent)])
    style.layout("Treeview.Item", [("Treeitem.padding", {"children": [("Treeitem.text", {})]})])
    style.configure("Treeview.Item", padding=metrics.pad(10, 0))
    style.configure("TScrollbar", background=c.control, lightcolor=c.control, darkcolor=c.control)
    style.configure("TScrollbar", bordercolor=c.panel, gripcount=0, arrowsize=metrics.px(13))
    style.map("TScrollbar", background=[("disabled", c.panel), ("active", c.control_hover)])


def _style_check_buttons(
    style: ttk.Style, metrics: Metrics, c: Palette, ticks: dict[str, tk.BitmapImage]
) -> None:
    """With the matrix's tick: the theme's own mark is a cross, which reads as off."""
    size, line = metrics.px(15), metrics.px(2)
    marks = {"off": [], "mixed": [(0.25, 0.5), (0.75, 0.5)], "on": TICK}
    for state, image in ticks.items():
        dots: set[tuple[int, int]] = set()
        for (x0, y0), (x1, y1) in itertools.pairwise(marks[state]):
            for part in (step / size for step in range(size + 1)):
                x, y = (round((a + (b - a) * part) * size - line / 2) for a, b in ((x0, x1), (y0, y1)))
                dots.update(itertools.product(range(x, x + line), range(y, y + line)))
        ink, paper = c.on_accent, c.accent
        if state == "off":
            inside = range(metrics.px(1), size - metrics.px(1))
            dots.update(itertools.product(inside, inside))
            ink, paper = c.well, c.outline
        image.configure(data=bitmap(size, size, dots), foreground=ink, background=paper)
    if "Tick.indicator" not in style.element_names():
        off, on, mixed = ticks.values()
        style.element_create(
            "Tick.indicator",
            "image",
            off,
            ("alternate", mixed),
            ("selected", on),
            width=size + metrics.px(6),
            sticky="w",
        )
        layout = (
            "Tick.indicator -side left -sticky {} Checkbutton.focus -side left -children Checkbutton.label"
        )
        style.tk.call("ttk::style", "layout", "TCheckbutton", layout)
    style.map("TCheckbutton", background=[])


def bitmap(width: int, height: int, dots: Iterable[tuple[int, int]] = ()) -> str:
    """As XBM text. A photo image would do, but the first one takes X11 about 10 ms to set up."""
    row_length = (width + 7) // 8
    data = bytearray(row_length * height)
    for x, y in dots:
        data[y * row_length + x // 8] |= 1 << x % 8
    listed = ",".join(map(hex, data))
    return f"#define b_width {width}\n#define b_height {height}\nstatic char b_bits[] = {{ {listed} }};"


def style_classic_widgets(root: tk.Tk, c: Palette) -> None:
    options = {
        "*Toplevel.background": c.panel,
        "*TCombobox*Listbox.background": c.well,
        "*TCombobox*Listbox.foreground": c.text,
        "*TCombobox*Listbox.selectBackground": c.accent,
        "*TCombobox*Listbox.selectForeground": c.on_accent,
        "*TEntry.font": "TkDefaultFont",  # each further font takes time to load
        "*Menu.tearOff": "0",
    }
    if windowing_system(root) == "x11":  # elsewhere these are the system's own
        options |= {
            **{f"*Menu.{option}": value for option, value in menu_colors(c).items()},
            "*Menu.font": "TkDefaultFont",
            "*Menu.activeBorderWidth": "0",
            "*Menu.borderWidth": "1",
            "*TkColorDialog*background": c.panel,
            "*TkColorDialog*foreground": c.text,
            "*TkColorDialog*highlightBackground": c.panel,
            "*TkColorDialog*insertBackground": c.text,
            "*TkColorDialog*Entry.background": c.well,
            "*TkColorDialog*Button.background": c.control,
            "*TkColorDialog*Canvas.background": c.outline,  # its markers are always black
        }
    for pattern, value in options.items():
        root.option_add(pattern, value)


def menu_colors(c: Palette) -> dict[str, str]:
    return {
        "background": c.panel,
        "foreground": c.text,
        "activeBackground": c.hover,
        "activeForeground": c.text,
        "disabledForeground": c.disabled,
        "selectColor": c.text,
    }


def recolor_made_widgets(root: tk.Tk, c: Palette, path: str = ".") -> None:
    """The option database reaches only new widgets, and Tk makes and keeps some of these by itself."""
    kind, options = str(root.tk.call("winfo", "class", path)), {}
    if kind == "Menu" and windowing_system(root) == "x11":
        options = menu_colors(c)
    elif kind == "Listbox":
        options = {"background": c.well, "foreground": c.text, "selectBackground": c.accent}
        options["selectForeground"] = c.on_accent
    elif kind == "Toplevel" or path == ".":
        options = {"background": c.panel}
    for option, value in options.items():
        root.tk.call(path, "configure", f"-{option.lower()}", value)
    for child in root.tk.splitlist(root.tk.call("winfo", "children", path)):
        recolor_made_widgets(root, c, str(child))
