"""The keyboard in the matrix: a cursor that moves among the cells."""

from functools import partial

from editor.model.selection import Selection
from editor.ui.commands.ids import Id
from editor.ui.commands.runner import Commands
from editor.ui.kit.bindings import Event, bind_menu_key, modifier_is_down, shift_is_down, windowing_system
from engine import SLOT_COUNT

from .pointer import LAYER_MENU, cell_menu
from .view import MatrixView

_STEPS = {
    "Up": (-1, 0), "Down": (1, 0), "Left": (0, -1), "Right": (0, 1), "Prior": (-10, 0), "Next": (10, 0),
    "Home": (0, -SLOT_COUNT), "End": (0, SLOT_COUNT),
}  # fmt: skip


class MatrixKeys:
    def __init__(self, view: MatrixView, selection: Selection, commands: Commands) -> None:
        self._view, self._selection, self._commands = view, selection, commands
        cells = view.drawing.cells
        cells.configure(takefocus=True)
        for key, step in _STEPS.items():
            cells.bind(f"<{key}>", partial(self._on_arrow, step))
        for key in ("space", "Return", "KP_Enter"):
            cells.bind(f"<{key}>", self._flip)
        cells.bind("<<TraverseIn>>", lambda event: self.move(0, 0))
        cells.bind("<FocusOut>", lambda event: self._rest())
        bind_menu_key(cells, self._open_menu)

    def move(self, down: int, across: int) -> None:
        """The first press only shows the cursor."""
        view, layer = self._view, self._selection.layer
        if not (view.layout.rows and view.layout.layers):
            return
        if cursor := view.cursor:
            row, column = cursor[0] + down, cursor[1] + across
        else:
            row, column = (view.layout.row_of(layer.slot) if layer else None) or 0, 0
        cell = view.layout.nearest_cell(row, column, going_up=down < 0)
        view.drawing.cells.focus_set()
        view.keys_are_active = True
        self._selection.hover(())
        self._selection.select_cell(view.layout.slots_of(cell), with_layer=True)
        view.show_cursor()
        view.drawing.reveal(*cell)

    def _open_menu(self) -> None:
        """The cell's, while the cursor is in one, above the layer's."""
        cells, cell = self._view.drawing.cells, self._selection.cell
        own = cell_menu(cell) if cell else []
        self._commands.pop_up((*own, *LAYER_MENU), cells.winfo_rootx(), cells.winfo_rooty())

    def _on_arrow(self, step: tuple[int, int], event: Event) -> None:
        if not modifier_is_down(windowing_system(self._view), event):
            self.move(*step)

    def _flip(self, event: Event) -> str | None:
        """After a click Space stays Pause: it flips a rule only while the cursor is shown in bold."""
        if shift_is_down(event) or not (self._view.keys_are_active and self._view.cursor):
            return None
        self._selection.hover(())
        self._commands.run(Id.FLIP_RULE)
        return "break"

    def _rest(self) -> None:
        if self._view.focus_lastfor() is not self._view.drawing.cells:  # else only another window is in front
            self._view.keys_are_active = False
            self._view.show_cursor()
