"""The selected layer: its name, its colour, and the numbers that a game needs."""

import tkinter as tk
from tkinter import ttk

from editor.document import Document
from editor.selection import Selection
from editor.ui.bindings import Event
from editor.ui.commands import Commands
from editor.ui.fields import Field, take_focus
from editor.ui.theme import Theme, elide
from editor.ui.widgets import WrappingLabel
from presets import edits
from presets.values import LAYER_COLORS


class LayerPanel(ttk.Frame):
    def __init__(
        self, parent: tk.Misc, theme: Theme, document: Document, selection: Selection, commands: Commands
    ) -> None:
        super().__init__(parent, padding=theme.pad(14, 10))
        self._theme, self._document, self._selection = theme, document, selection
        self._pitch = theme.px(19)
        self._shown: object = None
        self._form = form = ttk.Frame(self)
        top = ttk.Frame(form)
        self._heading = ttk.Label(top, style="Heading.TLabel")
        self.problem = WrappingLabel(top, "Error.TLabel")
        self.name = Field(form, 10, self._rename, lambda text: self.problem.configure(text=text))
        self.swatches = theme.canvas(form)
        self.swatches.configure(width=self._pitch * len(LAYER_COLORS), height=self._pitch, cursor="hand2")
        self.swatches.bind("<Button-1>", self._pick_color)
        self.bit, self.mask = (ttk.Label(form, style="Mono.TLabel", width=1) for _ in range(2))
        self.partners = ttk.Label(form, width=1)
        self.partners.bind("<Configure>", lambda event: self._show())

        gap = theme.px(3)
        top.grid(row=0, column=0, columnspan=3, sticky="ew", pady=(0, gap * 2))
        self._heading.pack(side="left", padx=(0, theme.px(12)))
        self.problem.pack(side="left", fill="x", expand=True)
        rows = {"Name": self.name, "Colour": self.swatches, "Meets": self.partners, "Bit": self.bit}
        for row, (label, widget) in enumerate((rows | {"Mask": self.mask}).items(), start=1):
            ttk.Label(form, text=label, style="Muted.TLabel").grid(
                row=row, sticky="w", padx=(0, theme.px(12))
            )
            widget.grid(row=row, column=1, columnspan=1 if row <= 2 else 2, sticky="ew", pady=gap)
        for row, (command, text) in enumerate((("Delete Layer", "Delete"), ("Layer Colour…", "Other…")), 1):
            commands.button(form, command, text).grid(
                row=row, column=2, sticky="ew", padx=(gap * 2, 0), pady=1
            )
        form.columnconfigure(1, weight=1)

        document.changed.connect(self._show)
        selection.changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        layer, preset = self._selection.layer, self._document.preset
        width = self.partners.winfo_width()
        shown = layer, preset.layers, preset.rules, width
        if shown == self._shown:
            return
        self._shown = shown
        if layer is None:
            self.name.show(None, "")
            self._form.pack_forget()
            return
        self._form.pack(fill="both")
        self._heading.configure(text=f"Layer in slot {layer.slot}")
        self.name.show(layer.slot, layer.name)
        for label, value in ((self.bit, layer.bit), (self.mask, preset.mask(layer.slot))):
            both = f"{preset.format_bits(value)} = {value}"
            fits = self._theme.mono.measure(both) <= width  # a number cut short would be a wrong one
            label.configure(text=both if fits else preset.format_bits(value))
        partners = ", ".join(other.name for other in preset.layers if preset.collides(layer.slot, other.slot))
        self.partners.configure(text=elide(partners or "nothing", self._theme.body, width))
        self._draw_swatches(layer.color)

    def _draw_swatches(self, current: str) -> None:
        self.swatches.delete("all")
        pitch, inset = self._pitch, self._theme.px(3)
        for index, color in enumerate(LAYER_COLORS):
            left, right = index * pitch, (index + 1) * pitch
            self.swatches.create_rectangle(
                left + inset, inset, right - inset, pitch - inset, fill=color, width=0
            )
            if color == current:
                self.swatches.create_rectangle(left, 0, right - 1, pitch - 1, outline=self._theme.colors.text)

    def _rename(self, text: str) -> None:
        if layer := self._selection.layer:
            self._document.apply("Rename Layer", edits.rename_layer(self._document.preset, layer.slot, text))

    def _pick_color(self, event: Event) -> None:
        take_focus(self.swatches)
        layer, index = self._selection.layer, event.x // self._pitch
        if layer and 0 <= index < len(LAYER_COLORS):
            preset = edits.recolor_layer(self._document.preset, layer.slot, LAYER_COLORS[index])
            self._document.apply("Recolour Layer", preset)
