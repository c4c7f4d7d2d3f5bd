"""Which layers collide, stored once as a triangle of bit rows."""

from operator import index

SLOT_COUNT = 64


def checked_slot(name: str, value: int) -> int:
    try:
        slot = index(value)
    except TypeError:
        slot = -1
    if isinstance(value, bool) or not 0 <= slot < SLOT_COUNT:
        raise ValueError(f"{name} must be a layer slot from 0 to {SLOT_COUNT - 1}, got {value!r}")
    return slot


class LayerMatrix:
    """The smaller slot of a pair picks the row and the larger the bit, so (a, b) is (b, a).

    >>> matrix = LayerMatrix()
    >>> matrix.set(5, 3, True)
    >>> matrix.row(3), matrix.row(5), matrix.mask(5)
    (32, 0, 8)
    """

    def __init__(self) -> None:
        self._rows = [0] * SLOT_COUNT

    def set(self, a: int, b: int, collide: bool) -> None:
        row, bit = self._cell(a, b)
        self._rows[row] = self._rows[row] | bit if collide else self._rows[row] & ~bit

    def collides(self, a: int, b: int) -> bool:
        row, bit = self._cell(a, b)
        return bool(self._rows[row] & bit)

    def row(self, layer: int) -> int:
        """The stored row. It is not a mask: it has no bits below `layer`."""
        return self._rows[checked_slot("layer", layer)]

    def mask(self, layer: int) -> int:
        """The full mirrored row: one bit for every layer that `layer` collides with."""
        layer = checked_slot("layer", layer)
        return self._rows[layer] | sum((self._rows[lower] >> layer & 1) << lower for lower in range(layer))

    def clear(self) -> None:
        self._rows = [0] * SLOT_COUNT

    @staticmethod
    def _cell(a: int, b: int) -> tuple[int, int]:
        a, b = checked_slot("a", a), checked_slot("b", b)
        return min(a, b), 1 << max(a, b)
