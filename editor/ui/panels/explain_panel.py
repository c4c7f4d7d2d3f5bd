"""Why two layers or shapes do or do not collide. With nothing asked, what the preset is about."""

import tkinter as tk
from tkinter import ttk

from editor.model.document import Document
from editor.playback.explainer import Explainer
from editor.storage.preferences import Preferences
from editor.ui.commands.ids import Id
from editor.ui.commands.runner import Commands
from editor.ui.kit.metrics import elide
from editor.ui.kit.palette import Palette
from editor.ui.kit.theme import Theme
from editor.ui.kit.widgets import ReadOnlyText, WrappingLabel, show_if

_HINT = "Point at a box, or select two shapes, to see why they do or do not collide."


class ExplainPanel(ttk.Frame):
    def __init__(
        self,
        parent: tk.Misc,
        theme: Theme,
        document: Document,
        explainer: Explainer,
        preferences: Preferences,
        commands: Commands,
    ) -> None:
        super().__init__(parent, padding=theme.pad(14, 10, 2, 10))
        self._theme, self._document, self._explainer, self._preferences = (
            theme,
            document,
            explainer,
            preferences,
        )
        self.heading = WrappingLabel(self, "Heading.TLabel")
        self.details = ReadOnlyText(self, theme)
        box = self.details.box
        box.configure(wrap="word", font=theme.small, padx=0, pady=theme.px(4), takefocus=False)
        box.tag_configure("table", font=theme.mono, wrap="none")
        box.tag_configure("gap", spacing1=theme.px(6))
        theme.paint(box, self._paint)
        self._buttons = ttk.Frame(self)
        self.flip = commands.button(self._buttons, Id.FLIP_RULE)
        others = (
            commands.button(self._buttons, Id.TRY_IN_SCENE),
            commands.button(self._buttons, Id.PIN_RULE, "Pin…"),
        )
        self._nodes = commands.button(self._buttons, Id.NODES_BEHIND, "Nodes…")
        for column, button in enumerate((self.flip, *others, self._nodes)):
            button.grid(row=0, column=column, padx=(0, theme.px(4)))

        self.grid_propagate(False)
        self.columnconfigure(0, weight=1)
        self.rowconfigure(1, weight=1)
        self.heading.grid(row=0, sticky="ew")
        self.details.grid(row=1, sticky="nsew")
        self._buttons.grid(row=2, sticky="w", pady=(theme.px(4), 0))
        explainer.changed.connect(self._show)
        preferences.changed.connect(self._show)
        document.changed.connect(lambda change: self._show() if change.design or change.source else None)
        self._show()

    def _paint(self, colors: Palette) -> None:
        self.details.box.configure(background=colors.panel, foreground=colors.muted, highlightthickness=0)
        self.details.box.tag_configure("table", foreground=colors.text)

    def _show(self) -> None:
        preset, explanation = self._document.preset, self._explainer.explanation
        if explanation:
            heading, prose = explanation.verdict, list(explanation.causes)
            table = [row[2:] for row in explanation.numbers(preset, self._preferences.first_number)]
        else:
            heading, prose, table = (
                preset.name or "Untitled",
                [f"{preset.description}\n\n{_HINT}".strip()],
                [],
            )
        has_nodes = self._document.source.evidence is not None
        self.heading.configure(text=elide(heading, self._theme.bold, self._theme.px(800), keep_end=True))
        self.details.show("\n".join([*prose, *table]))
        if table:
            first = f"end - {len(table)} lines"
            self.details.box.tag_add("table", first, "end")
            self.details.box.tag_add("gap", first, f"{first} lineend")
        for widget, wanted in ((self._buttons, self._explainer.pair), (self._nodes, has_nodes)):
            show_if(wanted, widget)
