import pytest

from engine import CollisionManager, LayerMatrix

REFERENCE_ROWS = {1: [1, 3], 2: [2, 3, 5, 6], 3: [3, 4], 4: [4, 5], 5: [5, 6], 6: [6]}
REFERENCE_PAIRS = [(a, b) for a, partners in REFERENCE_ROWS.items() for b in partners]


@pytest.mark.parametrize("flipped", [False, True])
def test_reference_table(flipped):
    matrix, world = LayerMatrix(), CollisionManager()
    for pair in REFERENCE_PAIRS:
        a, b = reversed(pair) if flipped else pair
        matrix.set(a, b, True)
        world.set_layer(a, b, True)
    assert [matrix.row(slot) for slot in range(1, 7)] == [10, 108, 24, 48, 96, 64]
    assert [world.mask(slot) for slot in range(1, 7)] == [10, 108, 30, 56, 116, 100]


def test_every_pair_starts_off():
    world = CollisionManager()
    assert [world.mask(slot) for slot in range(64)] == [0] * 64


def test_a_pair_is_one_rule_in_either_order():
    world = CollisionManager()
    world.set_layer(5, 3, True)
    assert (world.collides(3, 5), world.mask(5), world.mask(3)) == (True, 0b1000, 0b100000)
    world.set_layer(3, 5, False)
    assert (world.collides(5, 3), world.mask(5), world.mask(3)) == (False, 0, 0)


def test_setting_a_rule_twice_does_not_toggle_it():
    world = CollisionManager()
    for collide in (True, True, False, False):
        world.set_layer(1, 2, collide)
        assert world.collides(1, 2) is collide


@pytest.mark.parametrize("slot", [-1, 64, 1.5, 1.0, "1", None, True])
def test_a_bad_slot_is_refused_by_argument_name(slot):
    world = CollisionManager()
    with pytest.raises(ValueError, match=r"^a must be a layer slot from 0 to 63"):
        world.set_layer(slot, 0, True)
    with pytest.raises(ValueError, match=r"^b must"):
        world.collides(0, slot)
    with pytest.raises(ValueError, match=r"^layer must"):
        world.mask(slot)
