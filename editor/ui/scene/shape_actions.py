"""The commands that add, select and edit shapes."""

import tkinter as tk
from dataclasses import replace
from functools import partial
from typing import Any

from editor.model.document import Document
from editor.model.selection import Selection
from editor.playback.explainer import Explainer
from editor.signals import Signal
from editor.ui.commands.declaration import Command, MenuEntries, Section
from editor.ui.commands.ids import Id
from editor.ui.kit.widgets import copy_text
from engine import Circle, Rect, Shape
from engine.geometry import Point
from presets.errors import PresetError
from presets.model import scene_edits
from presets.model.preset import Preset
from presets.model.rules import is_query
from presets.model.shapes import Ray, shape_word
from presets.storage import clipboard
from presets.wording import counted

from .view import SceneView


class ShapeActions:
    def __init__(
        self, document: Document, selection: Selection, explainer: Explainer, scene: SceneView
    ) -> None:
        self.announced: Signal[[str]] = Signal()
        self._document, self._selection, self._explainer, self._scene = document, selection, explainer, scene

    def menu_entries(self) -> MenuEntries:
        on_shapes = partial(Command, enabled=lambda: self._selection.colliders)
        on_layer = partial(Command, enabled=lambda: self._selection.layer)
        return {
            Section.EDIT_CLIPBOARD: [
                on_shapes(Id.CUT, "Cut", self.cut, ("Mod+X",)),
                on_shapes(Id.COPY, "Copy", self.copy, ("Mod+C",)),
                Command(Id.PASTE, "Paste", self.paste, ("Mod+V",)),
                on_shapes(Id.DUPLICATE, "Duplicate", self.duplicate, ("Mod+D",)),
                on_shapes(Id.DELETE, "Delete", self.delete, ("Delete", "BackSpace")),
            ],
            Section.EDIT_SELECTION: [
                Command(Id.SELECT_ALL, "Select All", self.select_all, ("Mod+A",)),
                Command(Id.NEXT_SHAPE, "Next Shape", partial(self.select_next, 1), ("N",)),
                Command(Id.PREVIOUS_SHAPE, "Previous Shape", partial(self.select_next, -1), ("Shift+N",)),
                Command(Id.ADD_NEXT_SHAPE, "Add Next Shape", partial(self.select_next, 1, add=True), ("A",)),
            ],
            Section.RULES_CELL: [
                Command(
                    Id.TRY_IN_SCENE,
                    "Try in Scene",
                    self.try_pair,
                    ("Shift+T",),
                    lambda: self._explainer.pair,
                    tip="Drop two overlapping shapes on these layers",
                )
            ],
            Section.SCENE_SHAPES: [
                on_layer(Id.ADD_RECT, "Add Rect", self.add_rect, ("R",), tip="A rect on the selected layer"),
                on_layer(
                    Id.ADD_CIRCLE, "Add Circle", self.add_circle, ("C",), tip="A circle on the selected layer"
                ),
                Command(
                    Id.ADD_RAY,
                    "Add Ray",
                    self.add_ray,
                    ("Y",),
                    lambda: self._document.preset.queries,
                    tip="A ray for the selected query",
                ),
                on_shapes(Id.TOGGLE_ENABLED, "Enable or Disable", self.toggle_enabled, ("E",)),
            ],
        }

    def add_rect(self, at: Point | None = None) -> None:
        size, x, y = self._scene.room_for_a_shape(at)
        self._add_shape(Rect(size, size), x, y)

    def add_circle(self, at: Point | None = None) -> None:
        size, x, y = self._scene.room_for_a_shape(at)
        self._add_shape(Circle(size / 2), x, y)

    def add_ray(self, at: Point | None = None) -> None:
        """For the selected query or, if a layer is selected, the first."""
        preset, row = self._document.preset, self._selection.layer
        size, x, y = self._scene.room_for_a_shape(at)
        query = row if row and is_query(row.slot) else preset.queries[0]
        self._add(
            "Add Ray",
            scene_edits.add_collider(preset, Ray(0, 2 * size), query.slot, x, y if at else y - size),
        )

    def try_pair(self) -> None:
        if pair := self._explainer.pair:
            preset = self._document.preset
            size, x, y = self._scene.room_for_a_shape()
            a, b = (preset.row_at[slot] for slot in pair)
            self._add("Try in Scene", scene_edits.add_overlapping_pair(preset, a, b, x, y, size))

    def delete(self, label: str = "Delete") -> None:
        keys = set(self._selection.keys)
        self._document.apply(
            labelled(label, len(keys)), scene_edits.delete_colliders(self._document.preset, keys)
        )

    def copy(self) -> None:
        colliders = self._selection.colliders
        copy_text(self._scene.canvas, clipboard.as_text(self._document.preset, colliders))
        self.announced.emit(f"Copied {counted(len(colliders), 'shape')}")

    def cut(self) -> None:
        self.copy()
        self.delete("Cut")

    def paste(self, at: Point | None = None) -> None:
        try:
            text = self._scene.canvas.clipboard_get()
        except tk.TclError:
            text = ""
        document = self._document
        try:
            preset = clipboard.paste(document.preset, text, self._offset, document.locked_slots, at)
            self._add("Paste", preset)
        except PresetError as error:
            self.announced.emit(f"Nothing was pasted: {error}.")

    def duplicate(self) -> None:
        self._add(
            "Duplicate",
            scene_edits.add_beside(self._document.preset, self._selection.colliders, self._offset),
        )

    def change(self, verb: str, **changes: Any) -> None:
        """For every selected shape."""
        colliders = [replace(collider, **changes) for collider in self._selection.colliders]
        self._document.apply(verb, scene_edits.replace_colliders(self._document.preset, colliders))

    def toggle_ignored(self, slot: int) -> None:
        colliders = self._selection.colliders
        ignore = not all(slot in collider.ignores for collider in colliders)
        changed = [
            replace(c, ignores=c.ignores | {slot} if ignore else c.ignores - {slot}) for c in colliders
        ]
        label = "Ignore Layer" if ignore else "Stop Ignoring Layer"
        self._document.apply(label, scene_edits.replace_colliders(self._document.preset, changed))

    def toggle_enabled(self) -> None:
        colliders = self._selection.colliders
        enable = not all(collider.enabled for collider in colliders)
        self.change(labelled("Enable" if enable else "Disable", len(colliders)), enabled=enable)

    def select_all(self) -> None:
        self._select([collider.key for collider in self._document.preset.colliders])

    def select_next(self, step: int, add: bool = False) -> None:
        """With `add`, the shape that was selected first stays, so that any two can be reached by keys."""
        keys, selected = [collider.key for collider in self._document.preset.colliders], self._selection.keys
        if keys:
            position = keys.index(selected[-1]) + step if selected else min(step, 0)
            self._select([*(selected[:1] if add else []), keys[position % len(keys)]])
            self._scene.reveal(self._selection.keys[-1:])

    @property
    def _offset(self) -> float:
        viewport = self._scene.viewport
        return viewport.grid or viewport.round_length(12 * self._scene.pixel_size)

    def _select(self, keys: list[int]) -> None:
        self._selection.select_shapes(keys)
        self._scene.canvas.focus_set()

    def _add_shape(self, shape: Shape, x: float, y: float) -> None:
        if layer := self._selection.layer:
            preset = scene_edits.add_collider(self._document.preset, shape, layer.slot, x, y)
            self._add(f"Add {shape_word(shape).title()}", preset)

    def _add(self, label: str, preset: Preset) -> None:
        """The new shapes come last in `preset`."""
        keys = [collider.key for collider in preset.colliders[len(self._document.preset.colliders) :]]
        self._document.apply(label, preset)
        self._select(keys)
        self._scene.reveal(keys)


def labelled(verb: str, count: int) -> str:
    return f"{verb} Shape{'' if count == 1 else 's'}"
