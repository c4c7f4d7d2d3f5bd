"""Past 150 shapes the scene takes short cuts. What is drawn must be what a fresh drawing gives."""

import random
from dataclasses import replace

import pytest

from presets.model import edits, scene_edits
from tests.support import ball, preset_of


def crowd(count, **keys):
    rng = random.Random(1)
    balls = [
        ball(f"b{n}", "AB"[n % 2], rng.uniform(0, 900), y=rng.uniform(0, 600), **keys) for n in range(count)
    ]
    wall = {"name": "wall", "layer": "A", "x": 450, "y": 300, "width": 700, "height": 8}
    return preset_of(collisions=[["A", "B"]], colliders=[*balls, wall])


def drawn(ui):
    """From the bottom up."""
    canvas, options = ui.canvas, ("outline", "fill", "width", "dash")
    shown = [item for item in canvas.find_withtag("sprite") if canvas.itemcget(item, "state") != "hidden"]
    looks = [[canvas.type(item), *(canvas.itemcget(item, name) for name in options)] for item in shown]
    return looks, [number for item in shown for number in canvas.coords(item)]


def calls_to_tk(ui, monkeypatch):
    sprites, calls = ui.app.scene.view.sprites, []
    call = sprites._call
    monkeypatch.setattr(sprites, "_call", lambda *words: calls.append(words) or call(*words))
    return calls


@pytest.mark.parametrize("seed", range(3))
def test_pans_zooms_and_edits_draw_what_a_fresh_drawing_does(open_window, seed):
    ui, rng = open_window(crowd(170, vx=90 * (seed == 0))), random.Random(seed)
    scene, document = ui.app.scene.view, ui.app.document

    def some():
        return rng.sample(ui.preset.colliders, rng.choice([1, 3, 160]))

    def edit(function, *arguments):
        document.apply("Edit", function(ui.preset, *arguments))

    def change(**changes):
        edit(scene_edits.replace_colliders, [replace(collider, **changes) for collider in some()])

    actions = [
        lambda: scene.pan(rng.uniform(-300, 300), rng.uniform(-300, 300)),
        lambda: scene.zoom(rng.choice([0.5, 2, 3, 2000]), (rng.randrange(600), rng.randrange(400))),
        scene.fit,
        lambda: edit(scene_edits.replace_colliders, [scene_edits.moved(c, 70, -40) for c in some()]),
        lambda: change(layer=rng.randrange(2), enabled=rng.random() < 0.7),
        lambda: change(shape=rng.choice(ui.preset.colliders).shape),
        lambda: edit(scene_edits.delete_colliders, {rng.choice(ui.preset.colliders).key}),
        lambda: edit(scene_edits.add_beside, some()[:3], 5),
        lambda: edit(edits.recolor_layer, 1, f"#{rng.randrange(1 << 24):06x}"),
        lambda: edit(edits.move_layer, 0, 1),
        lambda: edit(edits.set_rule, 0, rng.randrange(2), rng.random() < 0.5),
        lambda: ui.app.selection.hover(rng.choice([(), (0,), (0, 1)])),
        document.undo,
    ]
    for _ in range(15):
        for action in rng.choices(actions, k=4):
            action()
            ui.step(rng.randrange(2))
        looks, numbers = drawn(ui)
        scene.sprites.draw_all()
        assert drawn(ui) == (looks, pytest.approx(numbers, abs=1e-3))


def test_only_what_changed_is_drawn_again(open_window, monkeypatch):
    ui = open_window(crowd(400))
    ui.step()
    calls = calls_to_tk(ui, monkeypatch)
    ui.app.layers.rename(0, "Other")
    ui.app.layers.add()
    ui.app.scene.view.pan(3, 2)
    ui.app.scene.view.zoom(0.9)
    ui.step()
    assert calls == []
    start = ui.at("b7")
    ui.drag(start, (start[0] + 30, start[1]))
    ui.step()
    ui.app.document.undo()
    ui.step()
    assert 3 <= len(calls) < 40


def test_no_recovery_file_is_written_in_mid_drag(ui, home, monkeypatch):
    monkeypatch.setattr(ui.app.autosave, "_delay", 0)
    start = ui.at("hero")
    ui.drag(start, (start[0] + 30, start[1]), release=False)
    assert not list(home.glob("recovery/*.unsaved"))
    ui.send(ui.canvas, "<ButtonRelease-1>")
    assert list(home.glob("recovery/*.unsaved"))
