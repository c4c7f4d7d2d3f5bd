"""The latest enters and exits. Stays are not rows: they are counted on the enter's row, and in total."""

from collections import deque
from dataclasses import dataclass

from editor.signals import Signal
from editor.simulation import Actor, Simulation, actors_of
from engine import Reason, Tick
from presets.names import counted

MAX_ROWS = 1000

_CAUSES = {
    Reason.REMOVED: "removed",
    Reason.DISABLED: "disabled",
    Reason.FILTERED: "filtered out",
    Reason.SEPARATED: "separated",
}


@dataclass(slots=True)
class Row:
    tick: int
    event: str
    pair: str
    outcome: str = ""
    staying: bool = False

    def detail(self, now: int) -> str:
        return f"staying, {counted(now - self.tick, 'tick')}" if self.staying else self.outcome


class EventLog:
    def __init__(self, simulation: Simulation) -> None:
        self.changed: Signal[[]] = Signal()
        self.rows: deque[Row] = deque(maxlen=MAX_ROWS)
        self.rows_ever = 0
        self.stays = 0
        self._staying: dict[tuple[Actor, Actor], Row] = {}
        simulation.stepped.connect(self._record)
        simulation.restarted.connect(self._clear)

    def _clear(self) -> None:
        self.rows.clear()
        self._staying.clear()
        self.rows_ever = self.stays = 0
        self.changed.emit()

    def _record(self, tick: Tick) -> None:
        for ended in tick.exited:
            actors = actors_of(ended)
            self._staying.pop(actors).staying = False
            outcome = f"{_CAUSES[ended.reason]} after {counted(tick.number - ended.since, 'tick')}"
            self.rows.append(Row(tick.number, "exit", _names(actors), outcome))
        self.stays += len(self._staying)
        for actors in map(actors_of, tick.entered):
            row = self._staying[actors] = Row(tick.number, "enter", _names(actors), staying=True)
            self.rows.append(row)
        self.rows_ever += len(tick.exited) + len(tick.entered)
        if tick.exited or self._staying:
            self.changed.emit()


def _names(actors: tuple[Actor, Actor]) -> str:
    return f"{actors[0].spec.name}, {actors[1].spec.name}"
