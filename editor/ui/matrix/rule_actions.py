"""The commands that edit rules."""

from functools import partial

from editor.model.document import Document
from editor.model.selection import Selection
from editor.playback.explainer import Explainer
from editor.ui.commands.declaration import Command, MenuEntries, Section
from editor.ui.commands.ids import Id
from presets.model import edits

from .view import MatrixView


class RuleActions:
    def __init__(
        self, document: Document, selection: Selection, explainer: Explainer, view: MatrixView
    ) -> None:
        self._document, self._selection, self._explainer, self._view = document, selection, explainer, view

    def menu_entries(self) -> MenuEntries:
        return {
            Section.RULES_CELL: [
                Command(
                    Id.FLIP_RULE,
                    "Flip Rule",
                    self.flip,
                    ("T",),
                    lambda: self._explainer.pair,
                    label=self._flip_label,
                    tip="Flip this rule",
                )
            ],
            Section.RULES_MANY: [
                Command(
                    Id.TOGGLE_ROW,
                    "Toggle Row",
                    self.toggle_row,
                    ("Shift+Space",),
                    lambda: self._selection.layer,
                ),
                Command(Id.ALL_ON, "All On", partial(self.set_all, True)),
                Command(Id.ALL_OFF, "All Off", partial(self.set_all, False)),
            ],
        }

    def flip(self) -> None:
        if pair := self._explainer.pair:
            collide = not self._document.preset.collides(*pair)
            preset = edits.set_rule(self._document.preset, *pair, collide)
            self._document.apply(f"Turn Rule {'On' if collide else 'Off'}", preset)

    def toggle_row(self) -> None:
        """All on, or all off if they are all on already."""
        if layer := self._selection.layer:
            preset = self._document.preset
            pairs = [(layer.slot, other) for other in preset.layer_at]
            collide = not all(preset.collides(*pair) for pair in pairs)
            self._document.apply("Toggle Row", edits.set_rules(preset, pairs, collide))

    def set_all(self, collide: bool) -> None:
        """Those that the filter shows."""
        pairs = self._view.layout.pairs()
        label = "All On" if collide else "All Off"
        self._document.apply(label, edits.set_rules(self._document.preset, pairs, collide))

    def _flip_label(self) -> str:
        pair = self._explainer.pair
        return "Turn Rule Off" if pair and self._document.preset.collides(*pair) else "Turn Rule On"
