import pytest

from editor.document import Document
from editor.history import MAX_STEPS
from presets import edits
from presets.errors import PresetError
from presets.sources import Source, open_file
from tests.support import preset_of

START = preset_of()
EDITED = edits.set_rule(START, 0, 1, True)


@pytest.fixture
def document():
    return Document(Source(START))


def test_unsaved_means_different_from_what_was_saved(document, tmp_path):
    document.apply("On", EDITED)
    assert document.unsaved
    document.apply("Off", edits.set_rule(EDITED, 0, 1, False))
    assert not document.unsaved
    document.save(tmp_path / "rules.json")
    document.undo()
    assert document.unsaved


def test_a_new_edit_drops_redo_but_an_empty_one_does_not(document):
    document.apply("On", EDITED)
    document.undo()
    document.apply("Nothing", preset_of())
    assert (document.history.undo_label, document.history.redo_label) == (None, "On")
    document.apply("Add", edits.add_layer(START))
    assert (document.history.undo_label, document.history.redo_label) == ("Add", None)


def test_history_keeps_the_latest_steps(document):
    for step in range(MAX_STEPS + 5):
        document.apply("Name", edits.describe(START, str(step), ""))
    for _ in range(MAX_STEPS + 5):
        document.undo()
    assert document.preset.name == "4"


def test_a_preview_is_no_step_and_is_never_saved(document, tmp_path):
    document.preview(EDITED)
    document.save(tmp_path / "rules.json")
    assert (document.preset, document.history.undo_label) == (EDITED, None)
    document.end_preview()
    assert document.preset == open_file(tmp_path / "rules.json").preset == START


def test_a_failed_save_leaves_the_document_unsaved(document, tmp_path):
    document.apply("On", EDITED)
    with pytest.raises(PresetError):
        document.save(tmp_path / "missing" / "rules.json")
    assert (document.unsaved, document.path) == (True, None)


def test_only_different_bytes_count_as_a_change_on_disk(document, tmp_path):
    path = tmp_path / "rules.json"
    document.save(path)
    path.write_bytes(path.read_bytes())
    assert not document.changed_on_disk()
    path.write_bytes(path.read_bytes().replace(b'"A"', b'"Z"'))
    assert document.changed_on_disk()
    path.unlink()
    assert not document.changed_on_disk()
