"""Why two layers, or two shapes, do or do not collide: for the `explain` command and the window."""

from typing import NamedTuple

from engine import Collider, intersect
from engine.geometry import gap
from presets.wording import quoted

from .names import unknown
from .preset import Layer, Preset
from .rules import Rule, SlotPair, slot_pair


class Explanation(NamedTuple):
    verdict: str
    causes: tuple[str, ...]
    layers: tuple[Layer, ...] = ()

    @property
    def pair(self) -> SlotPair | None:
        return slot_pair(self.layers[0].slot, self.layers[1].slot) if len(self.layers) == 2 else None

    def with_causes(self, *more: str) -> "Explanation":
        return self._replace(causes=(*self.causes, *more))

    def numbers(self, preset: Preset, first_number: int = 0) -> list[str]:
        digits = len(preset.format_bits(0))
        rows = [
            f"  {layer.slot + first_number:4}  {preset.format_bits(layer.bit)}  "
            f"{preset.format_bits(preset.mask(layer.slot))}  {layer.name}"
            for layer in dict.fromkeys(self.layers)
        ]
        heading = f"  {'no.' if first_number else 'slot':>4}  {'bit':{digits}}  {'mask':{digits}}  layer"
        return [heading, *rows] if rows else []


def layer_named(preset: Preset, name: str) -> Layer:
    if layer := preset.layer_named(name):
        return layer
    raise unknown("layer", name, (layer.name for layer in preset.layers))


def explain_layers(preset: Preset, a: Layer, b: Layer) -> Explanation:
    collide = preset.collides(a.slot, b.slot)
    if a == b:
        verdict = f"{a.name} {'collides' if collide else 'does not collide'} with itself"
    else:
        verdict = _verdict(a.name, b.name, collide)
    causes = [f"The rule is {_state(collide)}."]
    if expected := preset.expectation_for(a.slot, b.slot):
        broken = "" if expected.collide == collide else ", but it is not"
        causes.append(f"Expected {_state(expected.collide)}{broken}. {expected.why}".rstrip())
    return Explanation(verdict, tuple(causes), (a, b))


def explain_shapes(preset: Preset, shapes: dict[str, Collider]) -> Explanation:
    """For two shapes, by name. Every cause is given, because mending one may not be enough."""
    (first, a), (second, b) = shapes.items()
    rule = explain_layers(preset, preset.layer_at[a.layer], preset.layer_at[b.layer])
    allowed, overlap = preset.collides(a.layer, b.layer), intersect(a, b)
    disabled = [f"{quoted(name)} is disabled." for name, shape in shapes.items() if not shape.enabled]
    if overlap:
        place = "They overlap"
    elif distance := gap(a, b):
        place = f"They are {float(f'{distance:.3g}'):g} apart"
    else:
        place = "They only touch, which is not overlapping"
    between = " and ".join(layer.name for layer in rule.layers)
    rule_state = f"the rule for {between} is {_state(allowed)}"
    causes = (
        *disabled,
        f"{place}, {'and' if overlap == allowed else 'but' if overlap else 'though'} {rule_state}.",
    )
    verdict = _verdict(first, second, collide=allowed and overlap and not disabled)
    return rule._replace(verdict=verdict, causes=(*causes, *rule.causes[1:]))


def rule_in_words(rule: Rule, a: str, b: str) -> str:
    """To follow "the rule is"."""
    if not rule.on:
        return "off"
    detector, other = (a, b) if rule.detects else (b, a)
    way = f"on only for {detector} detecting {other}" if rule.directed else "on"
    return f"solid and {way}" if rule.solid and rule.directed else "solid" if rule.solid else way


def _verdict(a: str, b: str, collide: bool) -> str:
    return f"{a} and {b} {'collide' if collide else 'do not collide'}"


def _state(collide: bool) -> str:
    return "on" if collide else "off"
