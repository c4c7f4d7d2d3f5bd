"""Colours, fonts and sizes, and the widget styles made from them."""

import tkinter as tk
from bisect import bisect_right
from dataclasses import dataclass
from functools import lru_cache
from tkinter import font, ttk

from editor.ui.bindings import windowing_system


@dataclass(frozen=True)
class Palette:
    panel: str = "#242830"
    well: str = "#1b1e24"  # the scene and text fields
    grid: str = "#23272f"
    border: str = "#383e4a"
    control: str = "#383e4a"
    control_hover: str = "#474f5e"
    outline: str = "#667082"
    hover: str = "#2f3b4e"
    text: str = "#e6e9ef"
    muted: str = "#9aa3b2"
    disabled: str = "#667082"
    accent: str = "#4c9aff"
    accent_hover: str = "#74b1ff"
    on_accent: str = "#0d1420"
    hit: str = "#ff5f5f"
    warning: str = "#f2c14e"


@lru_cache(maxsize=1024)
def blend(color: str, background: str, strength: float) -> str:
    """A canvas has no transparency, so a tint is mixed beforehand."""
    channels = zip(bytes.fromhex(color[1:]), bytes.fromhex(background[1:]), strict=True)
    return "#" + bytes(round(top * strength + under * (1 - strength)) for top, under in channels).hex()


def elide(text: str, face: font.Font, width: int) -> str:
    if not text or face.measure(text) <= width:
        return text
    length = bisect_right(range(1, len(text)), width, key=lambda end: face.measure(text[:end] + "…"))
    return text[:length].rstrip() + "…"


class Theme:
    def __init__(self, root: tk.Tk) -> None:
        self.colors = Palette()
        self._scale = max(1.0, round(root.winfo_fpixels("1i") / 96 * 4) / 4)
        for name in ("TkDefaultFont", "TkTextFont", "TkMenuFont", "TkFixedFont"):
            font.nametofont(name, root).configure(size=-self.px(13))
        self.body = font.nametofont("TkDefaultFont", root)
        self.mono = font.nametofont("TkFixedFont", root)
        family = self.body.actual("family")
        self.bold = font.Font(root, family=family, size=-self.px(13), weight="bold")
        self.small = font.Font(root, family=family, size=-self.px(12))
        root.configure(background=self.colors.panel)
        self._style_themed_widgets(ttk.Style(root))
        self._style_classic_widgets(root)

    def px(self, length: float) -> int:
        """A length designed for 96 dots an inch, in this screen's pixels."""
        return round(length * self._scale)

    def pad(self, *lengths: float) -> str:
        return " ".join(str(self.px(length)) for length in lengths)

    def canvas(self, parent: tk.Misc, background: str | None = None) -> tk.Canvas:
        background = background or self.colors.panel
        return tk.Canvas(parent, background=background, highlightthickness=0, width=1, height=1)

    def text_box(self, parent: tk.Misc, width: int, height: int) -> tk.Text:
        colors, margin = self.colors, self.px(6)
        box = tk.Text(parent, width=width, height=height, relief="flat", padx=margin, pady=margin)
        box.configure(background=colors.well, foreground=colors.text, insertbackground=colors.text)
        box.configure(highlightthickness=1, highlightbackground=colors.border, highlightcolor=colors.accent)
        box.configure(selectbackground=colors.accent, selectforeground=colors.on_accent)
        return box

    def _style_themed_widgets(self, style: ttk.Style) -> None:
        c = self.colors
        style.theme_use("clam")
        style.configure(".", background=c.panel, foreground=c.text, font=self.body, troughcolor=c.panel)
        style.configure(".", bordercolor=c.border, lightcolor=c.panel, darkcolor=c.panel, arrowcolor=c.muted)
        style.configure(".", fieldbackground=c.well, insertcolor=c.text, focuscolor=c.text)
        style.configure(".", selectbackground=c.accent, selectforeground=c.on_accent)
        style.map(".", background=[], foreground=[("disabled", c.disabled)])
        style.map(".", selectbackground=[("!focus", c.control)], selectforeground=[("!focus", c.text)])

        style.configure("Heading.TLabel", font=self.bold)
        for name, color in (("Muted", c.muted), ("Error", c.hit), ("Warning", c.warning)):
            style.configure(f"{name}.TLabel", foreground=color, font=self.small)
        style.configure("Mono.TLabel", font=self.mono)
        style.configure("Line.TFrame", background=c.border)
        style.configure("TPanedwindow", background=c.border)
        style.configure("Sash", sashthickness=self.px(3), gripcount=0)

        for name, face, hover in (
            ("TButton", c.control, c.control_hover),
            ("TMenubutton", c.control, c.control_hover),  # in Tk's own file dialog
            ("Accent.TButton", c.accent, c.accent_hover),
        ):
            style.configure(name, background=face, relief="flat", padding=self.pad(10, 4), width=0)
            style.map(name, background=[("disabled", c.grid), ("active", hover)], lightcolor=[], darkcolor=[])
        style.configure("Accent.TButton", foreground=c.on_accent, focuscolor=c.on_accent, font=self.bold)

        style.configure("Warning.TButton", foreground=c.warning)
        style.configure("TProgressbar", background=c.accent, lightcolor=c.accent, darkcolor=c.accent)
        style.configure("TProgressbar", troughcolor=c.well)

        for name in ("TEntry", "TCombobox"):
            style.configure(name, padding=self.pad(4, 2), lightcolor=c.well, background=c.control)
            style.map(
                name, bordercolor=[("invalid", c.hit), ("focus", c.accent)], lightcolor=[], darkcolor=[]
            )
            style.map(name, fieldbackground=[], foreground=[("disabled", c.disabled)], background=[])
        style.configure("TCombobox", arrowsize=self.px(14))
        style.map(
            "TCombobox", selectbackground=[("readonly", c.well)], selectforeground=[("readonly", c.text)]
        )
        style.configure("TCheckbutton", indicatorbackground=c.well, indicatorforeground=c.on_accent)
        style.configure("TCheckbutton", upperbordercolor=c.outline, lowerbordercolor=c.outline)
        style.configure("TCheckbutton", indicatorsize=self.px(13))
        style.map("TCheckbutton", background=[], indicatorbackground=[("selected", c.accent)])
        style.configure("Treeview", background=c.well, lightcolor=c.well, rowheight=self.px(28))
        style.map("Treeview", background=[("selected", c.accent)], foreground=[("selected", c.on_accent)])
        style.map("Treeview", bordercolor=[("focus", c.accent)])
        style.layout("Treeview.Item", [("Treeitem.padding", {"children": [("Treeitem.text", {})]})])
        style.configure("Treeview.Item", padding=self.pad(10, 0))
        style.configure("TScrollbar", background=c.control, lightcolor=c.control, darkcolor=c.control)
        style.configure("TScrollbar", bordercolor=c.panel, gripcount=0, arrowsize=self.px(13))
        style.map("TScrollbar", background=[("disabled", c.panel), ("active", c.control_hover)])

    def _style_classic_widgets(self, root: tk.Tk) -> None:
        c = self.colors
        options = {
            "*Toplevel.background": c.panel,
            "*TCombobox*Listbox.background": c.well,
            "*TCombobox*Listbox.foreground": c.text,
            "*TCombobox*Listbox.selectBackground": c.accent,
            "*TCombobox*Listbox.selectForeground": c.on_accent,
            "*Menu.tearOff": "0",
        }
        if windowing_system(root) == "x11":  # elsewhere these are the system's own
            options |= {
                "*Menu.background": c.panel,
                "*Menu.foreground": c.text,
                "*Menu.activeBackground": c.hover,
                "*Menu.activeForeground": c.text,
                "*Menu.disabledForeground": c.disabled,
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
