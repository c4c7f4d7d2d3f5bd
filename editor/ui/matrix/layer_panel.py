"""The selected layer: its name, its colour, and the numbers that a game needs."""

import tkinter as tk
from tkinter import ttk

from editor.model.document import Document
from editor.model.selection import Selection
from editor.storage.preferences import Preferences
from editor.ui.commands.ids import Id
from editor.ui.commands.runner import Commands
from editor.ui.kit.bindings import Event
from editor.ui.kit.fields import Field, take_focus
from editor.ui.kit.theme import Theme
from editor.ui.kit.widgets import WrappingLabel, show_if
from presets.model.rules import is_query
from presets.model.values import LAYER_COLORS
from presets.wording import counted

from .layer_actions import LayerActions


class LayerPanel(ttk.Frame):
    def __init__(
        self,
        parent: tk.Misc,
        theme: Theme,
        document: Document,
        selection: Selection,
        preferences: Preferences,
        commands: Commands,
        actions: LayerActions,
    ) -> None:
        super().__init__(parent)
        self._theme, self._document, self._selection = theme, document, selection
        self._preferences, self._actions = preferences, actions
        self._pitch = theme.px(16)
        gap = theme.px(2)

        top = ttk.Frame(self)
        top.grid(row=0, columnspan=3, sticky="ew", pady=(0, gap * 2))
        for id, text in ((Id.DELETE_LAYER, "Delete"), (Id.DUPLICATE_LAYER, "Duplicate")):
            commands.button(top, id, text, "Small.TButton").pack(side="right", padx=(gap * 2, 0))
        self._heading = ttk.Label(top, text="Layer", style="Heading.TLabel")
        self._heading.pack(side="left")
        self.problem = WrappingLabel(self, "Error.TLabel")
        self.name = Field(self, 10, self._rename, self._report)
        self.swatches = theme.canvas(self)
        self.swatches.configure(width=self._pitch * len(LAYER_COLORS), height=self._pitch, cursor="hand2")
        self.swatches.bind("<Button-1>", self._pick_color)
        self.slot, self.bit, self.mask = (ttk.Label(self, style="Mono.TLabel", width=1) for _ in range(3))
        self.partners = ttk.Label(self, width=1)
        self.partners.bind("<Configure>", lambda event: self._show())

        rows = {
            "Name": self.name,
            "Colour": self.swatches,
            "Slot": self.slot,
            "Bit": self.bit,
            "Mask": self.mask,
        }
        buttons = {
            "Colour": Id.LAYER_COLOR,
            "Slot": Id.MOVE_TO_SLOT,
            "Mask": Id.MASK_INSPECTOR,
            "Meets": Id.LIST_ITS_RULES,
        }
        self._labels = {}
        self._not_for_a_query: list[tk.Widget] = []
        for row, (text, widget) in enumerate((rows | {"Meets": self.partners}).items(), start=1):
            self._labels[text] = ttk.Label(self, text=text, style="Muted.TLabel")
            self._labels[text].grid(row=2 * row, sticky="w")
            widget.grid(row=2 * row, column=1, columnspan=1 if text in buttons else 2, sticky="ew", pady=gap)
            if text in buttons:
                commands.button(self, buttons[text], "…", "Small.TButton").grid(row=2 * row, column=2, pady=1)
        for row in (2, 3, 4):
            self._not_for_a_query += self.grid_slaves(row=2 * row)
        self.columnconfigure(0, minsize=theme.px(56))
        self.columnconfigure(1, weight=1)
        document.changed.connect(lambda change: self._show() if change.design else None)
        for signal in (selection.layer_changed, preferences.changed, theme.changed):
            signal.connect(self._show)
        self._show()

    def _report(self, problem: str) -> None:
        self.problem.configure(text=problem)
        self.problem.grid(row=3, column=1, columnspan=2, sticky="ew")
        show_if(problem, self.problem)

    def _show(self) -> None:
        layer, preset, first = self._selection.layer, self._document.preset, self._preferences.first_number
        width = self.partners.winfo_width()
        self.name.show(*(layer.slot, layer.name) if layer else (None, ""))
        if layer is None:
            return
        self._heading.configure(text="Query" if is_query(layer.slot) else "Layer")
        self._labels["Meets"].configure(text="Hits" if is_query(layer.slot) else "Meets")
        for widget in self._not_for_a_query:
            show_if(not is_query(layer.slot), widget)
        self._labels["Slot"].configure(text="No." if first else "Slot")
        self.slot.configure(text=f"{layer.slot + 1} (slot {layer.slot})" if first else layer.slot)
        for label, value in ((self.bit, layer.bit), (self.mask, preset.mask(layer.slot))):
            both = f"{preset.format_bits(value)} = {value}"
            fits = self._theme.mono.measure(both) <= width
            label.configure(text=both if fits else preset.format_bits(value))  # cut short, it would be wrong
        partners = [other.name for other in preset.layers if preset.collides(layer.slot, other.slot)]
        names = ", ".join(partners) or "nothing"
        self.partners.configure(
            text=names if self._theme.body.measure(names) <= width else counted(len(partners), "layer")
        )
        self._draw_swatches(layer.color)

    def _draw_swatches(self, current: str) -> None:
        self.swatches.delete("all")
        pitch, inset = self._pitch, self._theme.px(2)
        for index, color in enumerate(LAYER_COLORS):
            left, right = index * pitch, (index + 1) * pitch
            self.swatches.create_rectangle(
                left + inset, inset, right - inset, pitch - inset, fill=color, width=0
            )
            if color == current:
                self.swatches.create_rectangle(left, 0, right - 1, pitch - 1, outline=self._theme.colors.text)

    def _rename(self, text: str) -> None:
        if layer := self._selection.layer:
            self._actions.rename(layer.slot, text)

    def _pick_color(self, event: Event) -> None:
        take_focus(self.swatches)
        if 0 <= (index := event.x // self._pitch) < len(LAYER_COLORS):
            self._actions.set_color(LAYER_COLORS[index])
