from presets.model.reduction import EVERYTHING, GODOT_4, Abilities, reduced
from presets.model.rules import BOTH_WAYS, OFF, Rule
from tests.support import PLATFORMER, ball, preset_of

WORLD, PLAYER, ENEMY, COIN = range(4)


def game(*collisions, **keys):
    return preset_of(["World", "Player", "Enemy", "Coin"], collisions=list(collisions), **keys)


def solid(*layers, **keys):
    return {"layers": layers, "solid": True, **keys}


def directed(*layers):
    return {"layers": layers, "directed": True}


def test_a_plain_preset_loses_nothing_anywhere():
    for abilities in (Abilities(groups=False), GODOT_4, EVERYTHING):
        assert reduced(PLATFORMER, abilities) == (PLATFORMER, frozenset(), (), PLATFORMER.rules, True)


def test_a_target_that_holds_everything_changes_nothing():
    preset = game(solid("World", "Player"), solid("World", "Enemy"), directed("Player", "Enemy"))
    assert reduced(preset, EVERYTHING) == (preset, {COIN}, (), preset.rules, True)


def test_without_direction_a_pair_is_on_and_named():
    held = reduced(game(solid("Player", "World", directed=True)), Abilities(), switch="the box")
    assert held.preset.rules.between(PLAYER, WORLD) == Rule(True, True, solid=True)
    assert held.losses == (
        "This engine has no direction, so these pairs are on both ways (the box turns them off):\n"
        '  "Player" detects "World"',
    )


def test_turning_directed_pairs_off_spares_the_queries_and_makes_no_new_sensors():
    preset = game(solid("Player", "World", directed=True), queries=[{"name": "Ray", "hits": ["World"]}])
    held = reduced(preset, Abilities(), directed_on=False)
    assert held.to_write.between(PLAYER, WORLD) == OFF
    assert held.preset.mask(preset.queries[0].slot) == 1
    assert held.sensors == {ENEMY, COIN}
    assert held.losses[0].endswith('are off:\n  "Player" detects "World"')


def test_a_cell_that_is_not_solid_between_solid_layers_becomes_solid_and_is_named():
    preset = game(solid("World", "Player"), solid("World", "Enemy"), ["Player", "Enemy"], ["Player", "Coin"])
    held = reduced(preset, Abilities())
    assert held.preset.rules.between(PLAYER, ENEMY).solid
    assert held.preset.rules.between(PLAYER, COIN) == BOTH_WAYS
    assert [loss.splitlines()[1:] for loss in held.losses] == [['  "Player" and "Enemy"']]


def test_a_godot_body_is_not_told_of_an_area_but_its_mask_keeps_the_bit():
    held = reduced(game(solid("World", "Player"), directed("Player", "Coin")), GODOT_4)
    assert not held.preset.collides(PLAYER, COIN)
    assert held.to_write.between(PLAYER, COIN) == Rule(True, False)
    assert [loss.splitlines()[1:] for loss in held.losses] == [['  "Player" detects "Coin"']]


def test_without_groups_they_are_cleared_and_named_once():
    preset = game(colliders=[ball("a", "Player", group="team"), ball("b", "Coin", group="team")])
    held = reduced(preset, Abilities(groups=False))
    assert [collider.group for collider in held.preset.colliders] == ["", ""]
    assert held.losses == ('This engine has no groups, so these are lost: "team".',)
