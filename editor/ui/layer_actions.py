"""The commands that edit layers and their rules."""

from collections.abc import Iterable, Sequence

from editor.document import Document
from editor.preferences import Preferences
from editor.selection import Selection
from engine import SLOT_COUNT
from presets import edits
from presets.names import counted, listed, quoted
from presets.preset import Layer, SlotPair

from .dialogs import CANCEL, Dialogs

DELETE = "Delete"


class LayerActions:
    def __init__(
        self, document: Document, selection: Selection, preferences: Preferences, dialogs: Dialogs
    ) -> None:
        self._document, self._selection = document, selection
        self._preferences, self._dialogs = preferences, dialogs

    def edit_details(self) -> None:
        document = self._document

        def apply(name: str, description: str) -> None:
            document.apply("Edit Details", edits.describe(document.preset, name, description))

        self._dialogs.edit_details(document.preset.name, document.preset.description, apply)

    def add(self) -> None:
        preset = edits.add_layer(self._document.preset, self._document.locked_slots)
        self._document.apply("Add Layer", preset)
        self._selection.select_layer(preset.layers[-1].slot)

    def duplicate(self) -> None:
        if layer := self._selection.layer:
            preset = edits.duplicate_layer(self._document.preset, layer.slot, self._document.locked_slots)
            self._document.apply("Duplicate Layer", preset)
            self._selection.select_layer(preset.layers[preset.layers.index(layer) + 1].slot)

    def recolor(self) -> None:
        layer = self._selection.layer
        if layer and (color := self._dialogs.color(f"Colour of {layer.name}", layer.color)):
            self.set_color(color)

    def set_color(self, color: str) -> None:
        if layer := self._selection.layer:
            self._document.apply(
                "Recolour Layer", edits.recolor_layer(self._document.preset, layer.slot, color)
            )

    def rename(self, slot: int, name: str) -> None:
        self._document.apply("Rename Layer", edits.rename_layer(self._document.preset, slot, name))

    def delete(self) -> None:
        layer, preset = self._selection.layer, self._document.preset
        if layer is None:
            return
        going = edits.dependants(preset, layer.slot)
        if going.colliders or going.expectations:
            question = f"Delete the layer {quoted(layer.name)}?"
            if self._dialogs.ask(question, _what_goes(going), [DELETE, CANCEL]) != DELETE:
                return
        self._document.apply("Delete Layer", edits.delete_layer(preset, layer.slot))

    def shift(self, step: int, shown: Sequence[Layer]) -> None:
        """Past the next row that is shown."""
        layer, preset = self._selection.layer, self._document.preset
        if layer and layer in shown and 0 <= (row := shown.index(layer) + step) < len(shown):
            position = preset.layers.index(shown[row])
            self._document.apply("Reorder Layers", edits.reorder_layer(preset, layer.slot, position))

    def move_to_slot(self) -> None:
        layer, preset = self._selection.layer, self._document.preset
        if layer is None:
            return
        holders = {slot: f"swap with {other.name}" for slot, other in preset.layer_at.items()}
        holders[layer.slot] = "where it is now"
        first = self._preferences.first_number
        choices = [f"{slot + first}  ·  {holders.get(slot, 'free')}" for slot in range(SLOT_COUNT)]
        detail = (
            "Its rules and shapes go with it, but its bit changes. "
            "Scenes and saves in your game that store the old number will mean another layer."
        )
        slot = self._dialogs.choose(f"Move {quoted(layer.name)} to", detail, choices, layer.slot, "Move")
        if slot is not None:
            self._document.apply("Move to Slot", edits.move_layer(preset, layer.slot, slot))
            self._selection.select_layer(slot)

    def flip(self, pair: SlotPair | None) -> None:
        if pair:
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

    def set_all(self, pairs: Iterable[SlotPair], collide: bool) -> None:
        label = "All On" if collide else "All Off"
        self._document.apply(label, edits.set_rules(self._document.preset, pairs, collide))


def _what_goes(going: edits.Dependants) -> str:
    lines = []
    if shapes := going.colliders:
        lines.append(f"{counted(len(shapes), 'shape')}: {listed([shape.name for shape in shapes])}")
    if going.rules:
        lines.append(counted(len(going.rules), "collision rule"))
    if going.expectations:
        lines.append(counted(len(going.expectations), "expectation"))
    bullets = "".join(f"\n  •  {line}" for line in lines)
    return f"This also deletes:{bullets}\n\nOther layers keep their slots, and Undo brings everything back."
