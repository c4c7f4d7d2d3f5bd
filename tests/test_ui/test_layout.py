import pytest

from editor.ui.split import Split
from tests.test_ui.driver import descendants


@pytest.mark.parametrize("end", [-500, 5000])
def test_no_pane_can_be_dragged_out_of_sight(ui, end):
    for split in (widget for widget in descendants(ui.root) if isinstance(widget, Split)):
        start = split.position
        ui.send(split, "<Button-1>", (start + 1, start + 1))
        for sequence in ("<B1-Motion>", "<ButtonRelease-1>"):
            ui.send(split, sequence, (end, end))
        assert split.position != start
    for view in (ui.app.views.matrix, ui.canvas, ui.app.views.log):
        assert (view.winfo_viewable(), min(view.winfo_width(), view.winfo_height()) > 60) == (True, True)


def test_the_matrix_gets_room_as_it_grows(ui):
    ui.press("+ Layer")
    ui.fill(ui.app.views.layer_panel.name, "DestructibleScenery")
    assert ui.grid.cells.winfo_width() >= ui.grid.layout.width
