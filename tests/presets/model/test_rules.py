from presets.model.rules import Rules

RULES = Rules.of([(3, 1), (1, 1), (2, 63)])


def test_a_cell_is_the_same_from_either_side():
    assert (RULES.meets(1, 3), RULES.meets(3, 1), RULES.meets(3, 3)) == (True, True, False)
    assert RULES.pairs == [(1, 1), (1, 3), (2, 63)]
    assert [RULES.mask(slot) for slot in (0, 1, 2, 3)] == [0, 0b1010, 1 << 63, 0b10]


def test_remapping_drops_what_is_left_out_and_pools_what_is_joined():
    assert RULES.remapped({1: 9, 3: 0, 2: 2}).pairs == [(0, 9), (9, 9)]
    assert RULES.remapped({1: 5, 2: 5, 3: 6, 63: 7}).pairs == [(5, 5), (5, 6), (5, 7)]


def test_cells_that_changed_can_be_carried_over():
    edited = RULES.without(1).turned([(4, 0)], True)
    assert edited.changed(RULES) == {(1, 1), (1, 3), (0, 4)}
    assert RULES.with_rules((*pair, edited.between(*pair)) for pair in edited.changed(RULES)) == edited


def test_a_twin_has_the_same_mask():
    for slot in (1, 2, 3):
        rules = RULES.with_twin(slot, 7)
        assert (rules.mask(7), rules.without(7)) == (rules.mask(slot), RULES)
