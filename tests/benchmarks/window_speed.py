"""The window against bare Tk, and against itself at other sizes. Wall time: the X server does the drawing."""

import gc
import json
import os
import subprocess
import sys
import tempfile
import tkinter as tk
import tracemalloc
from pathlib import Path
from statistics import median
from time import perf_counter, process_time

from editor.ui.app import App
from editor.ui.commands.ids import Id
from presets.model.preset import ColliderSpec, Layer, Preset
from presets.model.rules import Rules
from presets.model.values import default_color
from presets.sources import Source, open_file
from presets.storage.to_json import dumps
from tests.benchmarks import scenes
from tests.benchmarks.measure import (
    children_time,
    heading,
    in_a_new_process,
    ms,
    report,
    seconds_of,
    take_turns,
)
from tests.editor.ui.driver import Driver, ScriptedDialogs
from tests.support import ROOT

EMPTY_WINDOW = "import os, tkinter; tkinter.Tk().update(); os._exit(0)"
OUR_WINDOW = """
import os, tkinter
tkinter.Tk.mainloop = lambda root: (root.update(), os._exit(0))
from editor.__main__ import main
main()
"""


def preset_of(scene):
    layers = tuple(Layer(slot, f"Layer {slot}", default_color(slot)) for slot in range(8))
    colliders = (
        ColliderSpec(f"shape {n}", i.layer, i.shape, i.x, i.y, i.vx * 60, i.vy * 60)
        for n, i in enumerate(scene.items)
    )
    return Preset(layers=layers, rules=Rules.of(scene.rules), colliders=tuple(colliders))


def window(source):
    ui = Driver(App(tk.Tk(), source, ScriptedDialogs))
    ui.step()
    return ui


def frames():
    heading("Our time / bare Tk's")
    ui = window(Source(preset_of(scenes.swarm(1000, speed=0.5))))
    bare = tk.Toplevel(ui.root)
    canvas = tk.Canvas(bare, width=ui.canvas.winfo_width(), height=ui.canvas.winfo_height())
    canvas.pack()
    items = []
    for body in ui.canvas.find_withtag("sprite"):
        look = {option: ui.canvas.itemcget(body, option) for option in ("fill", "outline", "width")}
        box = ui.canvas.coords(body)
        items.append((getattr(canvas, f"create_{ui.canvas.type(body)}")(box, **look), box))

    def finish(widget):
        widget.update()
        widget.winfo_pointerx()  # a round trip, so the server has drawn it

    def our_frames(number):
        ui.root.lift()
        for _ in range(10):
            ui.app.simulation.step()
            finish(ui.root)

    def bare_frames(number):
        bare.lift()
        for step in range(10):
            for item, (left, top, right, bottom) in items:
                canvas.coords(item, left + step, top, right + step, bottom)
            finish(bare)

    ours, theirs = (seconds / 10 for seconds in take_turns([our_frames, bare_frames], 7, perf_counter))
    report("a frame with 1,000 movers", ours / theirs, f"{ms(ours)} against {ms(theirs)}", at_most=2.5)
    ui.app.close()


def start():
    heading("Our time to the first frame / an empty Tk window's")
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}  # a user's start finds its bytecode
    turns = [
        lambda number, code=code: subprocess.run(
            [sys.executable, "-c", code], cwd=ROOT, env=environment, check=True
        )
        for code in (OUR_WINDOW, EMPTY_WINDOW)
    ]
    keeper = tk.Tk()  # an X server without clients resets itself, which the next start would wait for
    keeper.withdraw()
    ours, theirs = take_turns(turns, 25, children_time)
    report("CPU time", ours / theirs, f"{ms(ours)} against {ms(theirs)}", at_most=3)
    ours, theirs = take_turns(turns, 25, perf_counter)
    report("time on the clock", ours / theirs, f"{ms(ours)} against {ms(theirs)}")
    keeper.destroy()


def edits():
    heading("Our time among 10,000 shapes / among 100, each with its tick and repaint")
    windows = [window(Source(preset_of(scenes.swarm(count, movers=0)))) for count in (10_000, 100)]

    def compare(name, action, **goal):
        def turn(ui, number):
            ui.root.lift()
            for step in range(4):
                action(ui, number * 4 + step)
                ui.step()

        turns = [lambda number, ui=ui: turn(ui, number) for ui in windows]
        large, small = (seconds / 4 for seconds in take_turns(turns, 5, perf_counter))
        report(name, large / small, f"{ms(large)} against {ms(small)}", **goal)
        return large

    places = {ui: ui.at("shape 50") for ui in windows}
    for ui in windows:
        ui.send(ui.canvas, "<Button-1>", places[ui])
    drag = compare(
        "drag",
        lambda ui, n: ui.send(ui.canvas, "<B1-Motion>", (places[ui][0] + 5 + n, places[ui][1])),
        at_most=5,
    )
    for ui in windows:
        ui.send(ui.canvas, "<ButtonRelease-1>")
    compare("undo and redo of it", lambda ui, n: ui.app.commands.run(Id.REDO if n % 2 else Id.UNDO))
    compare("hover", lambda ui, n: ui.send(ui.grid.cells, "<Motion>", (10 + n % 4 * 32, 10)))
    toggle = compare("toggle a rule", lambda ui, n: ui.click(ui.grid.cells, (10, 10)))
    compare("pan", lambda ui, n: ui.app.scene.view.pan(3 if n % 2 else -3, 0))
    heading("Our time to toggle a rule / to drag, among 10,000 shapes")
    report("toggle a rule", toggle / drag, f"{ms(toggle)} against {ms(drag)}", at_most=2)

    heading("Percent of one core")
    windows.pop().app.close()
    ui = windows.pop()
    ui.app.autosave.write_now()
    ui.app.ticker.start()
    start = process_time()
    ui.root.after(10_000, ui.root.quit)
    ui.root.mainloop()
    report(
        "a still scene of 10,000",
        (process_time() - start) / 10 * 100,
        f"{ui.app.simulation.contact_count:,} contacts",
    )
    ui.app.close()


def open_and_save(path):
    """The seconds of each, and those of json.loads on the same file."""
    parsing = median(seconds_of(json.loads, path.read_bytes()) for _ in range(3))
    start = perf_counter()
    ui = window(open_file(path))
    opened = perf_counter()
    ui.app.document.save(path)
    saved = perf_counter()
    ui.app.close()
    return opened - start, saved - opened, parsing


def growth():
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{count}.json") for count in (100_000, 10_000)]
        for path in paths:
            path.write_text(dumps(preset_of(scenes.swarm(int(path.stem), movers=0))))
        rounds = [[in_a_new_process(open_and_save, path) for path in paths] for _ in range(3)]
    large, small = (
        [median(times) for times in zip(*size, strict=True)] for size in zip(*rounds, strict=True)
    )
    heading("Our time for 100,000 shapes / for 10,000")
    for name, more, fewer in zip(("open", "save"), large, small, strict=False):
        report(name, more / fewer, f"{more:.2f} s against {fewer:.2f} s", at_most=15)
    heading("Our time to open 100,000 shapes, up to the first tick's frame / json.loads's")
    opening, _, parsing = large
    report("open", opening / parsing, f"{opening:.2f} s against {parsing:.2f} s", at_most=12.5)

    heading("Python's memory after 100,000 ticks / after 20,000")
    ui = window(Source(preset_of(scenes.swarm(6, movers=0))))
    simulation, colliders = ui.app.simulation, ui.preset.colliders
    shapes = tuple(scenes.replace(c, x=0, y=0) for c in colliders)
    together, sizes = scenes.replace(ui.preset, colliders=shapes), []
    states = together, scenes.replace(together, rules=Rules())
    simulation.sync(together)
    tracemalloc.start()
    for tick in range(1, 100_001):
        simulation.sync(states[tick // 10 % 2])
        simulation.step()
        if tick in (20_000, 100_000):
            gc.collect()
            sizes.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    report("enters and exits", sizes[1] / sizes[0], f"{ui.app.log.rows_ever:,} events", at_most=1.1)
    ui.app.close()
