"""The selected shape's fields or, with none selected, what the preset is about."""

import tkinter as tk
from dataclasses import replace
from functools import partial
from tkinter import ttk
from typing import Any

from editor.document import Document
from editor.selection import Selection
from editor.ui.bindings import bind_wheel
from editor.ui.fields import Field, finish_typing, parse_number
from editor.ui.theme import Theme
from editor.ui.widgets import ReadOnlyText, WrappingLabel
from engine import Circle
from presets import edits
from presets.preset import dimensions
from presets.values import checked_size, format_number

_NUMBER_PLACES = {
    "x": (2, 1), "y": (2, 2),
    "width": (3, 1), "height": (3, 2), "radius": (3, 1),
    "vx": (4, 1), "vy": (4, 2),
}  # fmt: skip
_HINT = "Tick a box to change a rule, and drag a shape onto another to test it."


class Inspector(ttk.Frame):
    def __init__(self, parent: tk.Misc, theme: Theme, document: Document, selection: Selection) -> None:
        super().__init__(parent, padding=theme.pad(14, 10, 14, 0))
        self._document, self._selection = document, selection
        self._about, self._form = ttk.Frame(self), ttk.Frame(self)
        self._title = WrappingLabel(self._about, "Heading.TLabel")
        self.description = ReadOnlyText(self._about, theme)
        self.description.box.configure(
            wrap="word", font=theme.small, highlightthickness=0, padx=0, takefocus=False
        )
        self.description.box.configure(background=theme.colors.panel, foreground=theme.colors.muted)
        self._title.pack(fill="x")
        self.description.pack(fill="both", expand=True)
        self._build_form(theme)
        document.changed.connect(self._show)
        selection.changed.connect(self._show)
        self._show()

    def _build_form(self, theme: Theme) -> None:
        """Widgets are made in the order that Tab visits them."""
        form, gap = self._form, theme.px(2)
        self.problem = WrappingLabel(form, "Error.TLabel")

        def report(text: str) -> None:
            self.problem.configure(text=text)

        self.name = Field(form, 8, lambda text: self._edit("Rename Shape", name=text), report)
        self.layer = ttk.Combobox(form, state="readonly", width=8, height=16)
        self.layer.bind("<<ComboboxSelected>>", lambda event: self._set_layer())
        bind_wheel(self.layer, lambda event, notches: "break")  # a stray scroll must not edit
        for row, widget in enumerate((self.name, self.layer)):
            widget.grid(row=row, column=1, columnspan=2, sticky="ew", padx=gap, pady=gap)
        self.numbers = {key: Field(form, 7, partial(self._set_number, key), report) for key in _NUMBER_PLACES}
        for key, (row, column) in _NUMBER_PLACES.items():
            self.numbers[key].grid(row=row, column=column, sticky="ew", padx=gap, pady=gap)
        self.enabled = ttk.Checkbutton(form, text="Enabled", command=self._toggle_enabled)
        # After a click, Space should pause the scene rather than toggle this again.
        self.enabled.bind("<ButtonRelease-1>", lambda event: self.winfo_toplevel().focus_set())
        self.enabled.grid(row=5, column=1, columnspan=2, sticky="w")
        self.problem.grid(row=6, columnspan=3, sticky="ew")

        self._labels = {}
        for row, text in enumerate(("Name", "Layer", "Position", "Size", "Velocity")):
            self._labels[text] = ttk.Label(form, text=text, style="Muted.TLabel")
            self._labels[text].grid(row=row, column=0, sticky="w")
        form.columnconfigure(0, minsize=theme.px(62))
        form.columnconfigure((1, 2), weight=1, uniform="numbers")

    def _show(self) -> None:
        collider, preset = self._selection.collider, self._document.preset
        shown, hidden = (self._form, self._about) if collider else (self._about, self._form)
        hidden.pack_forget()
        shown.pack(fill="both", expand=True)
        if collider is None:
            for field in (self.name, *self.numbers.values()):
                field.show(None, "")
            if str(self.tk.call("focus", "-lastfor", self)).startswith(f"{self._form}."):
                self.winfo_toplevel().focus_set()
            self._title.configure(text=preset.name or "Untitled")
            self.description.show(f"{preset.description}\n\n{_HINT}".strip())
            return
        self.name.show(collider.key, collider.name)
        self.layer.configure(values=[layer.name for layer in preset.layers])
        self.layer.set(preset.layer_at[collider.layer].name)
        self.enabled.state(["!alternate", "selected" if collider.enabled else "!selected"])
        self._labels["Position"].configure(text="Start" if collider.moves else "Position")
        self._labels["Size"].configure(text="Radius" if isinstance(collider.shape, Circle) else "Size")
        values = {"x": collider.x, "y": collider.y, "vx": collider.vx, "vy": collider.vy}
        values |= dimensions(collider.shape)
        for key, field in self.numbers.items():
            if key in values:
                field.show(collider.key, format_number(values[key]))
                field.grid()
            else:
                field.show(None, "")
                field.grid_remove()

    def _edit(self, label: str, **changes: Any) -> None:
        if collider := self._selection.collider:
            self._document.apply(
                label, edits.replace_collider(self._document.preset, replace(collider, **changes))
            )

    def _set_number(self, key: str, text: str) -> None:
        number, collider = parse_number(text), self._selection.collider
        if collider and key in dimensions(collider.shape):
            sizes = dimensions(collider.shape) | {key: checked_size(number)}
            self._edit("Resize Shape", shape=type(collider.shape)(**sizes))
        else:
            self._edit("Set Velocity" if key in ("vx", "vy") else "Move Shape", **{key: number})

    def _set_layer(self) -> None:
        layer = self._document.preset.layers[self.layer.current()]
        self._edit("Set Layer", layer=layer.slot)
        self._selection.select_collider(self._selection.collider)

    def _toggle_enabled(self) -> None:
        finish_typing(self)
        if collider := self._selection.collider:
            self._edit("Disable Shape" if collider.enabled else "Enable Shape", enabled=not collider.enabled)
