from dataclasses import replace

import pytest

from editor.playback.event_log import MAX_ROWS, EventLog
from editor.playback.simulation import Simulation
from presets.model import edits, scene_edits
from tests.support import ball, collider_named, preset_of


def scene(*colliders):
    return Simulation(preset_of("ABC", collisions=[["A", "B"], ["A", "C"]], colliders=colliders))


def edit(simulation, of, **changes):
    preset = simulation.preset
    simulation.sync(scene_edits.replace_colliders(preset, [replace(collider_named(preset, of), **changes)]))


def run(simulation, ticks):
    return [simulation.step() for _ in range(ticks)]


def xs(simulation):
    return [actor.x for actor in simulation.actors.values()]


def test_a_tick_moves_and_then_collides():
    simulation = scene(ball("a", "A", vx=60), ball("b", "B", x=20))
    assert len(simulation.step().entered) == 1


def test_motion_does_not_drift_into_an_overlap():
    simulation = scene(ball("a", "A", vx=7), ball("b", "B", x=90))
    assert not any(tick.entered for tick in run(simulation, 600))
    assert xs(simulation) == [70, 90]


def test_reset_returns_to_the_presets_positions():
    simulation = scene(ball("a", "A", vx=60), ball("b", "B"))
    run(simulation, 5)
    simulation.reset()
    assert (xs(simulation), simulation.ticks, simulation.contact_count) == ([0, 0], 0, 0)


def test_a_mover_starts_again_only_when_its_own_motion_is_edited():
    simulation = scene(ball("a", "A", vx=60), ball("b", "B", vx=60))
    run(simulation, 5)
    edit(simulation, "a", name="renamed")
    edit(simulation, "b", vx=0)
    simulation.step()
    assert xs(simulation) == [6, 0]


def test_a_rename_does_not_end_a_contact():
    simulation = scene(ball("a", "A"), ball("b", "B"))
    simulation.step()
    edit(simulation, "a", name="c")
    tick = simulation.step()
    assert (tick.entered, tick.exited, simulation.contact_count) == ([], [], 1)


def test_a_deletion_undone_before_the_next_tick_does_not_end_a_contact():
    simulation = scene(ball("a", "A"), ball("b", "B"))
    start = simulation.preset
    simulation.step()
    simulation.sync(edits.delete_layer(start, 0))
    simulation.sync(start)
    tick = simulation.step()
    assert (tick.entered, tick.exited) == ([], [])
    assert [actor.contact_count for actor in simulation.actors.values()] == [1, 1]


def test_a_contact_that_outlives_a_layer_change_moves_to_its_new_cell():
    simulation = scene(ball("a", "A"), ball("b", "B"))
    simulation.step()
    edit(simulation, "b", layer=2)
    simulation.step()
    assert dict(simulation.live_pairs) == {(0, 2): 1}
    simulation.sync(edits.delete_layer(simulation.preset, 2))
    assert [ended.reason for ended in simulation.step().exited] == ["removed"]
    assert dict(simulation.live_pairs) == {}


@pytest.mark.parametrize(
    ("change", "outcome"),
    [({"x": 99}, "separated"), ({"enabled": False}, "disabled"), ({"layer": 0}, "filtered out")],
)
def test_the_log_counts_stays_on_the_enter_row_and_explains_the_exit(change, outcome):
    simulation = scene(ball("a", "A"), ball("b", "B"))
    log = EventLog(simulation)

    def rows():
        return [(row.tick, row.event, row.pair, row.detail(simulation.ticks)) for row in log.rows]

    run(simulation, 4)
    assert rows() == [(1, "enter", "a, b", "staying, 3 ticks")]
    edit(simulation, "b", **change)
    run(simulation, 2)
    assert rows() == [(1, "enter", "a, b", ""), (5, "exit", "a, b", f"{outcome} after 4 ticks")]
    assert log.stays == 3


def test_the_log_is_bounded():
    simulation = scene(ball("a", "A"), ball("b", "B"))
    log = EventLog(simulation)
    for tick in range(1, MAX_ROWS + 51):
        simulation.sync(edits.set_rule(simulation.preset, 0, 1, tick % 2 == 1))
        simulation.step()
    assert (len(log.rows), log.rows[0].tick, log.rows_ever) == (MAX_ROWS, 51, MAX_ROWS + 50)
