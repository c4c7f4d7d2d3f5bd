import pytest

from editor.ui.commands.ids import Id


def test_every_command_is_in_a_menu_and_no_key_has_two(ui):
    assert set(ui.app.commands._by_id) == set(Id)
    keys = [
        key
        for rows in ui.app.commands.shortcut_sheet().values()
        for _, text in rows
        for key in text.split(", ")
    ]
    assert len(keys) == len(set(keys))


def test_a_context_menu_cannot_name_a_command_that_does_not_exist(ui):
    with pytest.raises(KeyError):
        ui.app.commands.pop_up([["Renaem Layer"]], 0, 0)
