"""The selected layer and shape, shared by the views. It never names something the document lacks."""

from editor.document import Document
from editor.signals import Signal
from presets.preset import ColliderSpec, Layer


class Selection:
    def __init__(self, document: Document) -> None:
        self.changed: Signal[[]] = Signal()  # another layer or shape is selected, or it was edited
        self.layer: Layer | None = None  # None only while there are no layers
        self.collider: ColliderSpec | None = None
        self._document = document
        document.changed.connect(self._follow_edit)
        document.opened.connect(lambda: self._select(None, None))
        self._select(None, None)

    @property
    def key(self) -> int | None:
        return self.collider.key if self.collider else None

    def select_layer(self, slot: int) -> None:
        """This lets go of the shape, so that Delete cannot hit one that the user has turned away from."""
        self._select(slot, None)

    def select_collider(self, collider: ColliderSpec | None) -> None:
        """A shape brings its layer with it, so that the next new shape goes on the same one."""
        if collider:
            self._select(collider.layer, collider.key)
        else:
            self._select(self._slot, None)

    @property
    def _slot(self) -> int | None:
        return self.layer.slot if self.layer else None

    def _follow_edit(self) -> None:
        self._select(self._slot, self.key)

    def _select(self, slot: int | None, key: int | None) -> None:
        preset = self._document.preset
        first = preset.layers[0] if preset.layers else None
        layer = next((layer for layer in preset.layers if layer.slot == slot), first)
        collider = None if key is None else next((c for c in preset.colliders if c.key == key), None)
        if layer is not self.layer or collider is not self.collider:
            self.layer, self.collider = layer, collider
            self.changed.emit()
