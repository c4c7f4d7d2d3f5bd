import pytest

from editor.playback.event_log import EventLog
from editor.playback.simulation import Simulation
from tests.support import ball, preset_of

WALL = {"name": "wall", "layer": "B", "x": 100, "width": 4, "height": 50}


def log_after(colliders, collisions=(("A", "B"),)):
    simulation = Simulation(preset_of(collisions=collisions, colliders=colliders))
    log = EventLog(simulation)
    for _ in range(3):
        simulation.step()
    return [(row.tick, row.event, row.pair, row.outcome) for row in log.rows]


def bullet(step, **keys):
    return ball("bullet", "A", radius=2, vx=step * 60, **keys)


def test_a_jump_across_a_wall_is_noted_once_and_is_no_contact():
    assert log_after([WALL, bullet(200)]) == [(1, "note", "bullet, wall", "passed through")]


@pytest.mark.parametrize(
    ("colliders", "collisions"),
    [
        pytest.param([WALL, bullet(200)], [], id="rule off"),
        pytest.param([WALL | {"enabled": False}, bullet(200)], [["A", "B"]], id="disabled"),
        pytest.param([WALL, bullet(200, y=27)], [["A", "B"]], id="only touches"),
        pytest.param([WALL | {"vx": 200 * 60}, bullet(200)], [["A", "B"]], id="keeps pace"),
    ],
)
def test_no_note_without_a_missed_contact(colliders, collisions):
    assert log_after(colliders, collisions) == []


def test_a_jump_into_and_out_of_a_wall_is_only_a_contact():
    assert [row[1] for row in log_after([WALL, bullet(100)])] == ["enter", "exit"]


def test_two_bullets_that_cross_between_ticks_get_one_note():
    other = ball("other", "B", x=50, y=-50, radius=2, vy=100 * 60)
    assert log_after([bullet(100), other]) == [(1, "note", "bullet, other", "passed through")]
