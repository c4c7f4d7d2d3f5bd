"""The colours, fonts and sizes in use. The colours can change while the window is open."""

import tkinter as tk
from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import takewhile
from tkinter import font, ttk

from editor.signals import Signal

from . import styles
from .bindings import follow_desktop_scaling
from .palette import DARK, Palette


def elide(text: str, face: font.Font, width: int, keep_end: bool = False) -> str:
    """`keep_end` cuts the middle: long names often differ only in how they end."""

    def cut(length: int) -> str:
        end = length // 3 if keep_end else 0
        return f"{text[: length - end].rstrip()}…{text[len(text) - end :]}"

    if not text or face.measure(text) <= width:
        return text
    return cut(bisect_right(range(1, len(text)), width, key=lambda length: face.measure(cut(length))))


def elide_apart(names: Sequence[str], face: font.Font, width: int) -> list[str]:
    """Names that would be cut to the same text lose the words that they all start with instead."""
    texts = [elide(name, face, width, keep_end=True) for name in names]
    for clash in {text for text in texts if texts.count(text) > 1}:
        places = [place for place, text in enumerate(texts) if text == clash]
        letters = zip(*(names[place] for place in places), strict=False)
        shared = "".join(same[0] for same in takewhile(lambda same: len(set(same)) == 1, letters))
        start = max(shared.rfind(" ") + 1, len(shared) - 3)
        for place in places:
            texts[place] = elide(f"…{names[place][start:]}", face, width)
    return texts


class Theme:
    def __init__(self, root: tk.Tk, colors: Palette = DARK) -> None:
        self.changed: Signal[[]] = Signal()
        self.colors = colors
        self._root = root
        self._painters: list[tuple[tk.Misc, Callable[[Palette], object]]] = []
        follow_desktop_scaling(root)
        self.scale = max(1.0, round(root.winfo_fpixels("1i") / 96 * 4) / 4)
        for name in ("TkDefaultFont", "TkTextFont", "TkMenuFont", "TkFixedFont"):
            font.nametofont(name, root).configure(size=-self.px(13))
        self.body = font.nametofont("TkDefaultFont", root)
        self.mono = font.nametofont("TkFixedFont", root)
        family = self.body.actual("family")
        self.bold = font.Font(root, family=family, size=-self.px(13), weight="bold")
        self.small = font.Font(root, family=family, size=-self.px(12))
        self.ticks = {state: tk.BitmapImage(master=root) for state in ("off", "on", "mixed")}
        self._style()

    def use(self, colors: Palette) -> None:
        if colors != self.colors:
            self.colors = colors
            self._style()
            for widget, painter in self._painters:
                if widget.winfo_exists():
                    painter(colors)
            self.changed.emit()

    def paint(self, widget: tk.Misc, painter: Callable[[Palette], object]) -> None:
        """Calls `painter` now, and whenever the colours change while the widget lives."""
        if widget.winfo_toplevel() is not self._root:  # dialogs come and go
            self._painters = [entry for entry in self._painters if entry[0].winfo_exists()]
        self._painters.append((widget, painter))
        painter(self.colors)

    def px(self, length: float) -> int:
        """A length designed for 96 dots an inch, in this screen's pixels."""
        return round(length * self.scale)

    def pad(self, *lengths: float) -> str:
        return " ".join(str(self.px(length)) for length in lengths)

    def canvas(self, parent: tk.Misc, sunken: bool = False) -> tk.Canvas:
        canvas = tk.Canvas(parent, highlightthickness=0, width=1, height=1, takefocus=False)
        self.paint(
            canvas, lambda colors: canvas.configure(background=colors.well if sunken else colors.panel)
        )
        return canvas

    def text_box(self, parent: tk.Misc, width: int, height: int) -> tk.Text:
        margin = self.px(6)
        box = tk.Text(parent, width=width, height=height, relief="flat", padx=margin, pady=margin)

        def painter(colors: Palette) -> None:
            box.configure(background=colors.well, foreground=colors.text, insertbackground=colors.text)
            box.configure(
                highlightthickness=1, highlightbackground=colors.border, highlightcolor=colors.accent
            )
            box.configure(selectbackground=colors.accent, selectforeground=colors.on_accent)

        self.paint(box, painter)
        return box

    def _style(self) -> None:
        styles.style_themed_widgets(ttk.Style(self._root), self)
        styles.style_classic_widgets(self._root, self.colors)
        styles.recolor_made_widgets(self._root, self.colors)
