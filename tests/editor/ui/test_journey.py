import json

from presets.sources import open_file


def test_tick_drag_highlight_save_reopen_export(open_window, tmp_path):
    ui = open_window()
    assert ui.root.title() == "Untitled (Platformer) - layermatrix"

    ui.drag(ui.at("slime"), ui.at("gem"))
    ui.step()
    assert ui.lit() >= {"hero", "coin"}
    assert "gem" not in ui.lit()

    ui.toggle("Enemy", "Pickup")
    assert "gem" not in ui.lit()
    ui.step()
    assert ui.lit() >= {"slime", "gem"}
    assert ui.cell_marks("Enemy", "Pickup") == {"box", "check", "ring"}
    assert ("2", "enter", "slime, gem") in [row[:3] for row in ui.log_rows()]
    assert ui.root.title().startswith("*")

    saved, exported = tmp_path / "my rules.json", tmp_path / "for the game.json"
    ui.dialogs.answers = [saved]
    ui.key("Mod-s")
    assert ui.root.title() == "my rules.json - layermatrix"
    assert open_file(saved).preset == ui.preset

    later = open_window()
    later.dialogs.answers = [saved, exported]
    later.menu("File", "Open…")
    later.step()
    assert later.preset == ui.preset
    assert later.lit() == ui.lit()

    later.press("Export…")
    later.press("Save…", within=later.app.exports.dialog)
    assert [layer["mask"] for layer in json.loads(exported.read_bytes())["layers"]] == [
        30,
        117,
        43,
        5,
        3,
        6,
        2,
    ]
