"""Searching the whole journal."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import partial
from time import perf_counter
from typing import get_args

from PySide6.QtCore import QTimer

from rules import words
from rules.chronicle import sessions
from rules.model.calendar import Calendar
from rules.model.journal import Entry, Kind
from rules.views import journal_search
from rules.views.journal_search import Query
from ui.desk import Desk, Page, by_id
from ui.kit.grid import Cell, Grid, GridRow
from ui.kit.pen import Pen
from ui.shared import amending, parts

SLICE = 0.01  # seconds of searching between looks at the keyboard
_KINDS = {None: "Every kind"} | {kind: kind.capitalize() for kind in get_args(Kind)}


class JournalSearch(Page):
    title = "Journal"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._query = Query()
        self._searched: tuple[object, Query | None] = None, None
        self._batches: Iterator[tuple[int, Sequence[Entry]]] | None = None
        self._found: list[Entry] = []
        self._runs: list[tuple[int, int]] = []  # where a batch starts, and its session
        self._chosen: list[int] = []
        self._more = QTimer(self, singleShot=True, interval=0)
        self._more.timeout.connect(self._go_on)

    def _ask(self, field: str, value: object) -> None:
        self._query = self._query.but(**{field: value})

    def _start(self) -> None:
        journal = self.game.campaign.sessions
        query = self._query.but(secrets=not self.desk.secrets_hidden)
        if self._searched[0] is not journal or self._searched[1] != query:
            self._searched, self._batches = (
                (journal, query),
                journal_search.batches(journal, query),
            )
            self._found, self._runs, self._chosen = [], [], []
            self._search()

    def _search(self) -> None:
        until = perf_counter() + SLICE
        for session, entries in self._batches or ():
            self._runs.append((len(self._found), session))
            self._found += entries
            if perf_counter() > until:
                self._more.start()
                return
        self._batches = None

    def _go_on(self) -> None:
        self._search()
        self.redraw()

    def draw(self, ui: Pen) -> None:
        self._start()
        campaign, query, ask = self.game.campaign, self._query, self._ask
        with ui.row():
            self.heading(
                ui, words.counted(len(self._found), "entry") + (" so far…" if self._batches else "")
            )
            self.done(ui)
        with ui.row("filters", gap=6):
            self.first_stop = ui.line(
                "Find in the journal", hint="Find words…", value=query.text,
                on_text=partial(ask, "text"), stretch=1,
            )  # fmt: skip
            people = by_id(c for c in campaign.characters if c.on_roster)
            ui.choice(
                "Character", {None: "Everyone"} | people, query.who, partial(ask, "who"), width=150
            )
            ui.choice("Kind", _KINDS, query.kind, partial(ask, "kind"))
            numbers = {s.id: f"Session {s.id}" for s in reversed(campaign.sessions)}
            options = {None: "Every session"} | numbers
            ui.choice("Session", options, query.session, partial(ask, "session"), width=140)
        with ui.card(key="entries", stretch=1):
            grid = ui.widget(Grid, stretch=1)
            grid.on_select = self.sets("_chosen")
            when = "When", parts.date_width(self.game, 118)
            columns = ("Session", 62), when, ("Kind", 86), ("Entry", 0)
            row = partial(_row, campaign.calendar, self._found, self._runs, query.text)
            grid.show_rows("Entries", columns, range(len(self._found)), row, self._chosen, 26)
            if not self._found and not self._batches:
                ui.text("No entry matches.")
        for number in self._chosen:
            entry = self._found[number]
            with ui.card(key="entry"), ui.row():
                with ui.scroll(gap=2, height=64):
                    ui.text(entry.text, "secret" if entry.audience == "secret" else "")
                    ui.text(entry.detail, "small")
                if not self.desk.secrets_hidden:
                    self._amend(ui, entry, _session(self._runs, number))

    def _amend(self, ui: Pen, entry: Entry, session: int) -> None:
        entries = sessions.known(self.game, session).entries
        index = next(index for index, each in enumerate(entries) if each is entry)
        for text, handler in amending.choices(self.desk, session, index, entry):
            ui.button(text, handler)


def _session(runs: list[tuple[int, int]], number: int) -> int:
    return runs[bisect_right(runs, number, key=lambda run: run[0]) - 1][1]


def _row(
    calendar: Calendar, found: list[Entry], runs: list[tuple[int, int]], sought: str, number: int
) -> GridRow:
    entry, session = found[number], _session(runs, number)
    secret = entry.audience == "secret"
    # Else an entry that was found by its arithmetic would not show why.
    shown = all(word in entry.text.casefold() for word in sought.casefold().split())
    said = entry.text[:300] if shown else f"{entry.text[:300]} · {entry.detail[:300]}"
    text = Cell(
        ("Secret · " if secret else "") + words.tidy(said), "secret" if secret else "text",
        bold=entry.kind == "heading", struck=entry.struck,
        tip=f"{entry.text[:1000]}\n{entry.detail}".strip(),
    )  # fmt: skip
    about = (Cell(each, "dim") for each in (str(session), calendar.when(entry.time), entry.kind))
    return GridRow((*about, text))
