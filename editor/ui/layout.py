"""The window's size and its four panes, as the user left them or as the matrix needs them."""

import tkinter as tk
from collections.abc import Callable
from tkinter import ttk

from editor.storage.preferences import Preferences

from .kit.split import Split
from .kit.theme import Theme

_SCENE_WIDTH = 660  # what the toolbar, the log and the inspector want
_LOG_HEIGHT = 210
_ROOMY_HEIGHT, _COMPACT_EXPLANATION = 700, 196


class Layout:
    def __init__(self, root: tk.Tk, theme: Theme, preferences: Preferences) -> None:
        self._root, self._theme, self._preferences = root, theme, preferences
        px = theme.px
        self.matrix_width: Callable[[], int] = lambda: 0
        self._room_made = 0
        self._first_size = self._place_window()
        self.whole = Split(root, "horizontal", least=(px(380), px(600)))
        self.left = Split(self.whole, "vertical", least=(px(200), px(110)))
        self.right = Split(self.whole, "vertical", least=(px(160), px(110)))
        self.layers, self.explanation = ttk.Frame(self.left), ttk.Frame(self.left)
        self.scene, self.bottom = ttk.Frame(self.right), ttk.Frame(self.right)
        for frame in (self.layers, self.explanation, self.scene, self.bottom):
            frame.pack_propagate(False)
        self.whole.dragged.connect(lambda: self._remember(matrix_width=self.whole.position))
        self.left.dragged.connect(lambda: self._remember(explanation_height=self.left.remainder))
        self.right.dragged.connect(lambda: self._remember(log_height=self.right.remainder))
        preferences.changed.connect(self._show_explanation)

    def arrange(self, matrix_width: Callable[[], int]) -> None:
        """Once the panes are filled."""
        self.matrix_width, values, px = matrix_width, self._preferences.values, self._theme.px
        self._room_made = self._wanted_width(self._first_size[0])
        self.left.configure(width=self._room_made)
        self.explanation.configure(height=self._wanted_height(self._first_size[1]))
        self.bottom.configure(height=px(values.log_height or _LOG_HEIGHT))
        for split, first, second in (
            (self.whole, self.left, self.right),
            (self.right, self.scene, self.bottom),
        ):
            split.add(first, weight=int(split is self.right))
            split.add(second, weight=int(split is self.whole))
        self.left.add(self.layers, weight=1)
        self._show_explanation()
        self.whole.pack(fill="both", expand=True)

    def make_room_for_matrix(self) -> None:
        self._room_made = self._wanted_width(self._root.winfo_width())
        self.whole.move_sash(self._room_made)

    def widen_for_matrix(self) -> None:
        """Only when the matrix has outgrown its pane."""
        wanted = min(self.matrix_width(), self._wanted_width(self._root.winfo_width()))
        if wanted > max(self._room_made, self.whole.position):
            self.make_room_for_matrix()

    def reset(self) -> None:
        self._preferences.set(matrix_width=0, explanation_height=0, log_height=0, show_explanation=True)
        self._root.update_idletasks()
        self.make_room_for_matrix()
        self.left.leave(self._wanted_height(self._root.winfo_height()))
        self.right.leave(self._theme.px(_LOG_HEIGHT))

    def remember_window(self) -> None:
        root = self._root
        _, left, top = root.geometry().split("+")
        self._remember(width=root.winfo_width(), height=root.winfo_height(), left=int(left), top=int(top))

    def _remember(self, **pixels: int) -> None:
        self._preferences.set(
            **{name: max(0, round(value / self._theme.scale)) for name, value in pixels.items()}
        )

    def _wanted_width(self, window_width: int) -> int:
        """A width that the user has dragged it to stays."""
        px = self._theme.px
        fitted = max(px(400), min(self.matrix_width() + px(32), window_width - px(_SCENE_WIDTH)))
        return px(self._preferences.values.matrix_width) or fitted

    def _wanted_height(self, window_height: int) -> int:
        px = self._theme.px
        fitted = px(_LOG_HEIGHT if window_height >= px(_ROOMY_HEIGHT) else _COMPACT_EXPLANATION)
        return px(self._preferences.values.explanation_height) or fitted

    def _place_window(self) -> tuple[int, int]:
        """On the screen as it is now, which may be smaller than last time."""
        root, px, values = self._root, self._theme.px, self._preferences.values
        room = root.winfo_screenwidth(), root.winfo_screenheight() - px(70)
        least = min(px(1000), room[0]), min(px(560), room[1])
        width = max(least[0], min(px(values.width or 1280), room[0]))
        height = max(least[1], min(px(values.height or 780), room[1]))
        place = f"+{min(px(values.left), room[0] - width)}+{min(px(values.top), room[1] - height)}"
        # Tk says +0+0 of a window that nobody has moved, so that one is left to the desktop to place.
        root.geometry(f"{width}x{height}{place if values.left or values.top else ''}")
        root.minsize(*least)
        return width, height

    def _show_explanation(self) -> None:
        wanted = self._preferences.values.show_explanation
        if wanted and not self.left.has_two:
            self.left.add(self.explanation, weight=0)
            if self.left.winfo_ismapped():
                self.left.update_idletasks()
                self.left.leave(self._wanted_height(self._root.winfo_height()))
        elif self.left.has_two and not wanted:
            self.left.tk.call(self.left, "forget", self.explanation)
