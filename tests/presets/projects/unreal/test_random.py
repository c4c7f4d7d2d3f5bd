import random
from collections import Counter

from presets.errors import PresetError
from presets.projects.unreal.plan import plan
from tests.support import preset_of

from .games import AFTER, BEFORE, SECRET, SHOOTER, imported, loaded, project_of, text_of
from .random_edits import KINDS, run


def test_a_random_edit_is_written_unless_no_responses_could_hold_it():
    outcomes = sum((run(project_of(*SHOOTER), seed, steps=10) for seed in range(10)), Counter())
    assert {kind for kind, outcome in outcomes if outcome == "written"} == set(KINDS)
    assert outcomes["any cell", "dragged"]


def test_a_damaged_section_is_read_and_written_or_refused():
    rng, outcomes, preset = random.Random(1), Counter(), preset_of(["Bullet", "Loot"])
    for _ in range(150):
        text = text_of(*SHOOTER)
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(BEFORE) + 35, len(text) - len(AFTER) - 10)
            text = text[:at] + rng.choice(["", *'(),="\\;\n -!é']) + text[at + rng.randrange(8) :]
        try:
            project = loaded(text.encode())
            assert plan(imported(project), project).data == project.data
            assert plan(preset, project).data.endswith(AFTER.encode())
            outcome, said = "written", project.notes
        except PresetError as error:
            outcome, said = "refused", error
        assert SECRET not in str(said)
        outcomes[outcome] += 1
    assert min(outcomes["written"], outcomes["refused"]) > 20
