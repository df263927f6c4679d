"""Months and dates, events, and the numbers of sessions."""

import pytest

from rules import clock
from rules.alignment import ledger
from rules.chronicle import dates, reports, sessions
from rules.creatures import events, status, timers
from rules.explore import turns
from rules.model.calendar import Event, Month
from rules.model.creature import Wound
from rules.refusal import Refusal
from rules.town import downtime
from rules.views import due, month, players_view, veil
from tests.table import Referee

MONTHS = "Thaw 30, Harvestmoon 28, Hard Frost 31, Yule 1"  # a year of 90 days


def dated(today="14 Harvestmoon 1183", ref=None, months=MONTHS):
    ref = ref or Referee(wander_every=0)
    ref.do(dates.set_calendar(dates.drafted(ref.game, months, "Sun, Moon, Star", today, 1, "")))
    return ref


def test_with_no_months_days_go_by_number():
    game = Referee().game
    assert (game.calendar.when(game.clock), dates.read(game, "day 1,200")) == (
        "Day 1, 08:00",
        1_200,
    )


def test_the_date_is_set_without_time_passing_and_runs_on():
    ref = Referee()
    ref.do(timers.set_clock(400, 9, 0))
    calendar = dated(ref=ref).game.calendar
    assert players_view.of(ref.game).time == "14 Harvestmoon 1183, 09:00"
    assert [calendar.name(400 + n) for n in (-14, 14, 15, 46, 47, 90)] == [
        "30 Thaw 1183", "28 Harvestmoon 1183", "1 Hard Frost 1183", "Yule 1183", "1 Thaw 1184",
        "14 Harvestmoon 1184",
    ]  # fmt: skip
    assert [calendar.weekday(day) for day in (400, 401, 402)] == ["Moon", "Star", "Sun"]
    assert [calendar.span(400, 400 + n) for n in (2, 15, 47)] == [
        "14 to 16 Harvestmoon 1183", "14 Harvestmoon to 1 Hard Frost 1183",
        "14 Harvestmoon 1183 to 1 Thaw 1184",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("16 Harvestmoon 1183", 3), ("harv 16th", 3), ("the 16th of Harvestmoon, 1,183", 3),
        ("Harvestmoon 16, 1184", 93), ("2 hard frost", 17), ("Yule", 47), ("Yule 1184", 137),
        ("1 Yule", 47), ("+3", 4), ("harv 1", -12), ("1 thaw", 48), ("in 10 days", 11),
    ],
)  # fmt: skip
def test_a_date_as_it_is_typed(text, day):
    assert dates.read(dated().game, text) == day


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("29 Harvestmoon", "28 days"),
        ("3 Har", "Harvestmoon or Hard Frost"),
        ("14", "none of the"),
        ("Thaw", "Give the day"),
    ],
)
def test_one_that_cannot_be_meant_is_refused_with_the_cause(text, said):
    with pytest.raises(Refusal, match=said):
        dates.read(dated().game, text)


def test_every_day_is_read_back_from_its_name():
    ref = Referee()
    ref.do(
        dates.set_calendar(
            dates.drafted(
                ref.game, "Moon 2 3, Moon 1 1, Moonfall 2", "", "2 Moon 2 1", 0, "2nd Age"
            )
        )
    )
    assert [dates.read(ref.game, ref.game.calendar.name(day)) for day in range(1, 20)] == [
        *range(1, 20)
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Thaw 30\nHigh Sun 28", "Thaw, 30\r\nHigh Sun, 28\r\n", "Thaw (30 days); High Sun (28)",
        "Thaw\t30\nHigh Sun\t28", "1. Thaw: 30\n2. High Sun – 28", "- 30 Thaw\n- 28 High Sun",
        "Thaw, High\u00a0Sun 28",
    ],
)  # fmt: skip
def test_months_as_they_are_typed_or_pasted(text):
    assert dates.read_months(text) == (Month("Thaw", 30), Month("High Sun", 28))


@pytest.mark.parametrize(
    "text", ["Thaw 0", "Thaw 101", "Thaw, thaw", "30", ", ".join(f"M{n}x" for n in range(41))]
)
def test_months_that_cannot_be(text):
    with pytest.raises(Refusal):
        dates.read_months(text)


class TestEvents:
    @pytest.mark.parametrize("days", [turns.travel, lambda n: downtime.spend_days(n, ())])
    def test_time_stops_for_one(self, days):
        ref = dated()
        ref.do(events.keep(Event(0, 4, "The tithe is due", secret=False)))
        ref.do(days(30))
        assert (clock.day(ref.game.clock), ref.entry("tithe").public) == (4, True)
        (notice,) = due.listed(ref.game)
        ref.do(notice.choices[0][1])
        ref.do(days(30))
        assert (clock.day(ref.game.clock), due.listed(ref.game)) == (34, [])

    def test_so_do_turns_and_the_setting_of_the_clock_asks(self):
        ref = dated(ref=Referee(wander_every=0, rest_after=0))
        for day in (2, 9):
            ref.do(events.keep(Event(0, day, "A raid")))
        ref.do(turns.next_turns(144))
        assert ref.game.clock == clock.DAY
        ref.do(timers.set_clock(30, 8, 0))
        ref.answer("Stop")
        assert clock.day(ref.game.clock) == 9

    def test_a_secret_one_is_kept_from_the_players(self):
        ref = dated()
        ref.do(events.keep(Event(0, 2, "A raid")))
        ref.do(turns.camp())
        assert (ref.entry("raid").audience, due.listed(ref.game)[0].secret) == ("secret", True)
        assert veil.campaign(ref.campaign).events == ()

    def test_a_yearly_one_comes_round(self):
        ref = dated()
        ref.do(events.keep(Event(0, -5, "The fair", yearly=True)))
        for day in (85, 175):
            ref.do(turns.travel(200))
            assert clock.day(ref.game.clock) == day

    def test_it_keeps_its_date_when_the_calendar_is_corrected(self):
        ref = dated()
        ref.do(events.keep(Event(0, dates.read(ref.game, "5 Hard Frost"), "The fair")))
        dated("20 Harvestmoon 1183", ref, f"Bud 9, {MONTHS}")
        assert ref.game.calendar.name(ref.campaign.events[0].day) == "5 Hard Frost 1183"


def test_a_month_shows_events_death_clocks_gaol_terms_and_sessions():
    ref = dated()
    ref.add("Tam", wounds=(Wound(99, "Gut", 0, dies_at=5 * clock.DAY),))
    ref.do(status.add_condition((ref.add("Jo"),), "in gaol", "2", "days"))
    ref.do(events.keep(Event(0, 9, "The fair")))
    ref.do(events.keep(Event(0, 16, "Next month's")))
    found = month.of(ref.game, ref.game.calendar.page(1))
    assert {day: [item.text for item in items] for day, items in found.items()} == {
        1: ["Jo in gaol", "Session 1 · 2001-02-03"], 2: ["Jo in gaol"], 3: ["Jo is let out"],
        6: ["Tam dies at 00:00, unless treated"], 9: ["The fair"],
    }  # fmt: skip


def test_sessions_are_numbered_from_any_number_with_all_that_hangs_on_them():
    ref = Referee()
    ada = ref.add("Ada")
    for action in (ledger.judge(ada, 2), reports.keep(1, "Ours"), sessions.next_session()):
        ref.do(action)
    ref.do(sessions.renumber(63))
    assert [session.id for session in ref.campaign.sessions] == [62, 63]
    assert (ref[ada].soul.ledger[0].session, ref[ada].attended[0].session) == (62, 62)
    assert (ref.campaign.reports[0].id, ref.entries[-1].text) == (62, "Session 62 ends")
    ref.do(ledger.judge(ada, 1, session=62))
    assert ref[ada].soul.standing.score == 1
    for refused in (sessions.renumber(1), ledger.judge(ada, 1, session=61)):
        with pytest.raises(Refusal):
            ref.do(refused)
