"""The commands that edit layers and shapes."""

from editor.document import Document
from editor.selection import Selection
from editor.ui.dialogs import CANCEL, Dialogs
from engine import Shape
from presets import edits
from presets.names import counted, listed, quoted
from presets.preset import shape_word

DELETE = "Delete"


class EditActions:
    def __init__(self, document: Document, selection: Selection, dialogs: Dialogs) -> None:
        self._document, self._selection, self._dialogs = document, selection, dialogs

    def edit_details(self) -> None:
        document = self._document

        def apply(name: str, description: str) -> None:
            document.apply("Edit Details", edits.describe(document.preset, name, description))

        self._dialogs.edit_details(document.preset.name, document.preset.description, apply)

    def add_layer(self) -> None:
        preset = edits.add_layer(self._document.preset, self._document.locked_slots)
        self._document.apply("Add Layer", preset)
        self._selection.select_layer(preset.layers[-1].slot)

    def recolor_layer(self) -> None:
        layer = self._selection.layer
        if layer and (color := self._dialogs.color(f"Colour of {layer.name}", layer.color)):
            self._document.apply(
                "Recolour Layer", edits.recolor_layer(self._document.preset, layer.slot, color)
            )

    def delete_layer(self) -> None:
        layer, preset = self._selection.layer, self._document.preset
        if layer is None:
            return
        going = edits.dependants(preset, layer.slot)
        if going.colliders or going.expectations:
            question = f"Delete the layer {quoted(layer.name)}?"
            if self._dialogs.ask(question, _what_goes(going), [DELETE, CANCEL]) != DELETE:
                return
        self._document.apply("Delete Layer", edits.delete_layer(preset, layer.slot))

    def add_shape(self, shape: Shape, x: float, y: float) -> None:
        if layer := self._selection.layer:
            preset = edits.add_collider(self._document.preset, shape, layer.slot, x, y)
            self._document.apply(f"Add {shape_word(shape).title()}", preset)
            self._selection.select_collider(preset.colliders[-1])

    def delete_shape(self) -> None:
        if collider := self._selection.collider:
            self._document.apply("Delete Shape", edits.delete_collider(self._document.preset, collider.key))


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
