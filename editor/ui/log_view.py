"""The event log. Only the rows in view are drawn, so a flood of events costs no more than a trickle."""

import tkinter as tk
from functools import lru_cache
from tkinter import ttk

from editor.event_log import EventLog
from editor.simulation import Simulation
from editor.ui.bindings import bind_wheel
from editor.ui.theme import Theme, elide
from editor.ui.widgets import AutoScrollbar
from presets.names import counted

_HEADINGS = ("Tick", "Event", "Pair", "Detail")


class LogView(ttk.Frame):
    def __init__(self, parent: tk.Misc, theme: Theme, log: EventLog, simulation: Simulation) -> None:
        super().__init__(parent, padding=theme.pad(14, 10, 2, 4))
        self._theme, self._log, self._simulation = theme, log, simulation
        self._row_height = theme.px(20)
        self._items: list[list[int]] = []
        self._drawn: dict[int, tuple[str, str]] = {}
        self._pair_width = 0
        self._top: int | None = None  # counted from the first row ever; None follows the newest
        self._elide = lru_cache(maxsize=256)(lambda text, width: elide(text, theme.small, width))

        ttk.Label(self, text="Events", style="Heading.TLabel").grid(row=0, column=0, sticky="w")
        self.totals = ttk.Label(self, style="Muted.TLabel", anchor="e", width=1)
        self.totals.grid(row=0, column=1, columnspan=2, sticky="ew", padx=theme.px(12))
        self.canvas = theme.canvas(self)
        self.canvas.grid(row=1, column=0, columnspan=2, sticky="nsew", pady=(theme.px(6), 0))
        self._scrollbar = AutoScrollbar(self, "vertical")
        self._scrollbar.configure(command=self._on_scrollbar)
        self._scrollbar.grid(row=1, column=2, sticky="ns")
        self.rowconfigure(1, weight=1)
        self.columnconfigure(1, weight=1)

        self.canvas.bind("<Configure>", lambda event: self._lay_out(event.width, event.height))
        bind_wheel(self.canvas, lambda event, notches: self._scroll_to(self._first - round(notches * 2)))
        log.changed.connect(self._show)

    @property
    def _dropped(self) -> int:
        return self._log.rows_ever - len(self._log.rows)

    @property
    def _last_page(self) -> int:
        return max(0, len(self._log.rows) - len(self._items))

    @property
    def _first(self) -> int:
        return (
            self._last_page if self._top is None else min(max(self._top - self._dropped, 0), self._last_page)
        )

    def _scroll_to(self, first: int) -> None:
        self._top = None if first >= self._last_page else max(first, 0) + self._dropped
        self._show()

    def _on_scrollbar(self, action: str, amount: str, unit: str = "") -> None:
        if action == "moveto":
            self._scroll_to(round(float(amount) * len(self._log.rows)))
        else:
            self._scroll_to(self._first + round(float(amount)) * (len(self._items) if unit == "pages" else 1))

    def _lay_out(self, width: int, height: int) -> None:
        theme, px = self._theme, self._theme.px
        detail = max(px(240), width - px(190)) if width >= px(350) else width  # else there is no room for it
        starts = 0, px(52), px(102), detail
        self._pair_width = starts[3] - starts[2] - px(10)

        def line(row: int, texts: tuple[str, ...]) -> list[int]:
            y, color = row * self._row_height, theme.colors.muted
            return [
                self.canvas.create_text(x, y, text=text, anchor="nw", font=theme.small, fill=color)
                for x, text in zip(starts, texts, strict=True)
            ]

        self.canvas.delete("all")
        self._drawn = {}
        line(0, _HEADINGS)
        self.canvas.create_line(0, px(17), width - px(12), px(17), fill=theme.colors.border)
        self._items = [line(row, ("",) * 4) for row in range(1, (height + px(4)) // self._row_height)]
        self._show()

    def _show(self) -> None:
        log, colors = self._log, self._theme.colors
        if not log.rows:
            self._top = None
        first, count = self._first, len(log.rows)
        for index, items in enumerate(self._items, start=first):
            texts, color = ("",) * 4, colors.muted
            if index < count:
                row = log.rows[index]
                pair = self._elide(row.pair, self._pair_width)
                texts = str(row.tick), row.event, pair, row.detail(self._simulation.ticks)
                color = colors.hit if row.staying else colors.muted
            for item, text in zip(items, texts, strict=True):
                if self._drawn.get(item) != (text, color):
                    self._drawn[item] = text, color
                    self.canvas.itemconfigure(item, text=text, fill=color)
        self._scrollbar.set(*(first / count, (first + len(self._items)) / count) if count else (0, 1))
        dropped = f" (last {count:,} kept)" if self._dropped else ""
        self.totals.configure(
            text=f"{counted(log.rows_ever, 'event')}{dropped} · {counted(log.stays, 'stay')}"
        )
