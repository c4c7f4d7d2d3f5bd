import random

import pytest

from presets.reader import loads
from presets.writer import dumps
from tests.test_ui.driver import texts


def picture(ui):
    """Everything drawn for the document, in a form that ignores item numbers."""
    shapes = {c.name: (ui.canvas.coords(ui.body(c.name)), ui.look(c.name)) for c in ui.preset.colliders}
    checks = sorted(ui.grid.cells.coords(item) for item in ui.grid.cells.find_withtag("check"))
    return ui.preset, shapes, checks, sorted(texts(ui.canvas).values()), list(texts(ui.grid.rows).values())


@pytest.mark.parametrize("redo", ["Mod-y", "Mod-Shift-Z"])
def test_every_kind_of_edit_is_one_step_back_and_forward(ui, redo):
    inspector = ui.app.inspector
    ui.dialogs.answers = ["#102030", "Delete"]
    edits = [
        lambda: ui.toggle("World", "World"),
        lambda: ui.press("+ Layer"),
        lambda: ui.key("x", "Return"),
        lambda: ui.press("Other…"),
        lambda: ui.key("c"),
        lambda: ui.key("r"),
        lambda: ui.drag(ui.at("hero"), (200, 100)),
        lambda: ui.drag(ui.handles()[0], (120, 30)),
        lambda: ui.fill(inspector.name, "heroine"),
        lambda: ui.fill(inspector.numbers["vy"], "30"),
        lambda: ui.click(inspector.enabled),
        lambda: ui.menu("Scene", "Delete Shape"),
        lambda: ui.menu("Layer", "Delete Layer"),
    ]
    pictures = [picture(ui)]
    for edit in edits:
        edit()
        assert ui.preset != pictures[-1][0]
        pictures.append(picture(ui))
    for expected in reversed(pictures[:-1]):
        ui.key("Mod-z")
        assert picture(ui) == expected
    assert not ui.root.title().startswith("*")
    for expected in pictures[1:]:
        ui.key(redo)
        assert picture(ui) == expected


def test_redo_in_a_field_does_not_paste(ui):
    ui.root.clipboard_clear()
    ui.root.clipboard_append("pasted")
    ui.fill(ui.app.layer_panel.name, "Ground", then="Mod-z")
    assert ui.app.layer_panel.name.get() == "World"
    ui.key("Mod-y")
    assert ui.app.layer_panel.name.get() == ui.preset.layers[0].name == "Ground"


@pytest.mark.parametrize("seed", range(2))
def test_random_events_keep_the_document_valid_and_undoable(ui, seed):
    rng = random.Random(seed)
    start, document = ui.preset, ui.app.document
    ui.dialogs.ask = lambda heading, detail, choices: rng.choice(choices)

    def anywhere():
        return rng.randint(-20, 820), rng.randint(-20, 500)

    def a_shape():
        places = ui.handles() + [ui.at(collider.name) for collider in ui.preset.colliders]
        return rng.choice(places or [anywhere()])

    def type_something():
        inspector = ui.app.inspector
        field = rng.choice([ui.app.layer_panel.name, inspector.name, *inspector.numbers.values()])
        if field.winfo_viewable():
            ui.fill(
                field, rng.choice(["", "7", "-300", "1e9", "hero", "World"]), rng.choice([None, "Return"])
            )

    actions = [
        lambda: ui.drag(a_shape(), anywhere(), release=rng.random() < 0.8),
        lambda: ui.send(ui.canvas, rng.choice(["<Button-1>", "<B1-Motion>", "<ButtonRelease-1>"]), a_shape()),
        lambda: ui.click(
            rng.choice([ui.grid.cells, ui.grid.rows]), (rng.randint(0, 200), rng.randint(0, 200))
        ),
        lambda: ui.key(
            rng.choice(["r", "c", "f", "Delete", "Escape", "Mod-z", "Mod-y", "Mod-l", "Mod-r", "F2"])
        ),
        lambda: ui.wheel(ui.canvas, anywhere(), rng.randint(-3, 3)),
        lambda: rng.random() < 0.2 and ui.press("Delete"),
        lambda: ui.step(3),
        type_something,
    ]
    for _ in range(400):
        rng.choice(actions)()
        assert loads(dumps(ui.preset).encode()) == ui.preset
    ui.click(ui.canvas, (1, 1))
    assert ui.preset != start
    while document.history.undo_label:
        ui.key("Mod-z")
    ui.press("Reset")
    ui.step()
    assert (ui.preset, ui.lit()) == (start, {"hero", "coin"})
