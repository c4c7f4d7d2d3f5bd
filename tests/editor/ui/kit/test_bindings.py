import os
import re
import shutil
import subprocess
import tkinter as tk
from types import SimpleNamespace

import pytest

from editor.ui.kit.bindings import bind_wheel


@pytest.fixture
def layout():
    """Switches the X server's keyboard. The window must be open, or the server would forget."""
    if not shutil.which("setxkbmap") or "DISPLAY" not in os.environ:
        pytest.skip("needs X11")
    before = subprocess.check_output(["setxkbmap", "-query"], text=True)
    yield lambda name: subprocess.run(["setxkbmap", name], check=True)
    subprocess.run(["setxkbmap", re.search(r"layout: *(\S+)", before)[1]], check=True)


Z, R, A, X, V = 52, 27, 38, 53, 55  # the keys' codes
CONTROL, SHIFT = 4, 1


def press(ui, code, state=0):
    ui.send(ui.root, "<Key>", keycode=code, state=state)


@pytest.mark.parametrize("name", ["ru", "gr", "us"])
def test_letter_shortcuts_go_by_the_keys_place_where_no_key_is_latin(ui, layout, name):
    layout(name)
    ui.root.update()
    count = len(ui.preset.colliders)
    for code, state, added in ((R, 0, 1), (Z, CONTROL, 0), (Z, CONTROL | SHIFT, 1)):
        press(ui, code, state)
        assert len(ui.preset.colliders) == count + added

    field = ui.app.log_view.filter
    ui.fill(field, "hero", then=None)
    for code in (A, X, V, V):
        press(ui, code, CONTROL)
    press(ui, R)
    assert (field.get()[:-1], len(ui.preset.colliders)) == ("herohero", count + 1)


def test_a_latin_layout_keeps_its_own_letters(ui, layout):
    layout("de")
    ui.root.update()
    ui.toggle("World", "World")
    press(ui, Z, CONTROL)  # that key is Y there
    assert ui.app.document.history.undo_label == "Turn Rule On"


def test_a_trackpad_gives_parts_of_a_notch_in_tk_9(monkeypatch):
    """Tk 8.6 cannot make the event, so the widget is a stand-in."""
    monkeypatch.setattr(tk, "TkVersion", 9.0)
    bound, seen = {}, []
    widget = SimpleNamespace(bind=bound.__setitem__, tk=SimpleNamespace(call=lambda *words: "aqua"))
    bind_wheel(
        widget,
        lambda event, notches: seen.append(notches) or "break",
        lambda event, notches: seen.append([notches]),
    )
    answers = [
        bound["<TouchpadScroll>"](SimpleNamespace(delta=x << 16 | y & 0xFFFF))
        for x, y in ((0, 10), (1, -20), (-40, 3))
    ]
    assert (seen, answers[0]) == ([0.25, -0.5, [-1]], "break")
