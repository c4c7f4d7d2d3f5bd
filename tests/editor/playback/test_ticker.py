import pytest

from editor.playback.simulation import Simulation
from editor.playback.ticker import Ticker
from presets.model import edits
from tests.support import Time, ball, preset_of


def running(*colliders):
    time, simulation = Time(), Simulation(preset_of(colliders=colliders))
    ticker = Ticker(time, simulation, time.clock)
    ticker.start()
    return time, simulation, ticker


def test_there_are_60_ticks_a_second_whatever_the_work_takes():
    time, simulation, ticker = running(ball("a", "A", vx=1))
    simulation.stepped.connect(lambda tick: time.spend(0.001 * (tick.number % 12)))
    time.run(10)
    assert (simulation.ticks, ticker.rate) == (pytest.approx(600, abs=1), pytest.approx(60, abs=1))


def test_missed_ticks_are_dropped_not_caught_up():
    time, simulation, _ = running(ball("a", "A", vx=1))
    simulation.stepped.connect(lambda tick: time.spend(5 if tick.number == 1 else 0))
    time.run(6)
    assert simulation.ticks == pytest.approx(60, abs=2)


def test_a_still_scene_keeps_time_but_wakes_seldom():
    time, simulation, ticker = running(ball("a", "A"))
    time.run(10)
    assert (simulation.ticks, ticker.rate) == (pytest.approx(600, abs=15), pytest.approx(60, abs=1))
    assert time.wake_ups < 100


def test_an_edit_to_a_still_scene_shows_within_a_tick():
    time, simulation, ticker = running(ball("a", "A"), ball("b", "B"))
    time.run(5.1)
    simulation.sync(edits.set_rule(simulation.preset, 0, 1, True))
    time.run(1 / 60)
    assert (simulation.contact_count, ticker.rate) == (1, pytest.approx(60, abs=1))
