import pytest

from engine import Circle, Collider, Rect
from presets.model.explain import Placed, explain_shapes
from presets.model.preset import ColliderSpec
from tests.support import RICH, collider_named, preset_of

PRESET = preset_of(collisions=[["A", "B"]])


@pytest.mark.parametrize(
    ("x", "layer", "enabled", "verdict", "causes"),
    [
        (0.2, 1, True, "collide", ["They overlap, and the rule for A and B is on."]),
        (0.2, 0, True, "do not collide", ["They overlap, but the rule for A and A is off."]),
        (
            0.3,
            1,
            True,
            "do not collide",
            ["They only touch, which is not overlapping, though the rule for A and B is on."],
        ),
        (2.8, 0, True, "do not collide", ["They are 2.5 apart, and the rule for A and A is off."]),
        (
            0.2,
            1,
            False,
            "do not collide",
            ['"b" is disabled.', "They overlap, and the rule for A and B is on."],
        ),
    ],
)
def test_each_cause_is_named(x, layer, enabled, verdict, causes):
    specs = ColliderSpec("a", 0, Rect(0.2, 1), 0.1), ColliderSpec("b", layer, Circle(0.1), x, enabled=enabled)
    explanation = explain_shapes(PRESET, *(Placed(spec, Collider(spec.shape, spec.x)) for spec in specs))
    assert (explanation.verdict, list(explanation.causes)) == (f"a and b {verdict}", causes)


@pytest.mark.parametrize(
    ("names", "verdict", "cause"),
    [
        (("one", "coin"), "coin detects one, but not the reverse", "on only for Pickup detecting Player."),
        (("one", "shot"), "one and shot do not collide", 'Both are in the group "player 1"'),
        (("shield", "shot"), "shield and shot do not collide", '"shot" ignores Shield.'),
    ],
)
def test_direction_groups_and_ignored_layers_are_named_as_causes(names, verdict, cause):
    specs = (collider_named(RICH, name) for name in names)
    explanation = explain_shapes(RICH, *(Placed(spec, Collider(spec.shape, spec.x)) for spec in specs))
    assert (explanation.verdict, cause in explanation.causes[0]) == (verdict, True)
