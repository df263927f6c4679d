"""The road, the calendar, savings and reports through the window, on night one and in year five."""

from pathlib import Path
from statistics import median

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractButton

from data.store.keeper import Keeper
from rules.chronicle import dates
from rules.model.calendar import Event
from rules.model.campaign import Campaign
from rules.model.character import Attendance, Deposit
from rules.model.money import Purse
from rules.model.road import Leg, Route
from tests.benchmark import campaigns
from tests.benchmark.imports import timed
from tests.dm import DM
from tests.table import Referee, item

TIMES = 7
CALM = "d6=6,6"  # nothing by day or by night


def _with_years(campaign: Campaign, legs: int, events: int) -> Campaign:
    """Everyone in the party has savings, and has come to every session."""
    ids = iter(range(campaign.next_id, 10**9))
    came = tuple(Attendance(each.id, 1, 90 * each.id) for each in campaign.sessions[:-1])
    party = (
        who.but(
            attended=came,
            savings=(Deposit(1, Purse(gp=900), (item("rope", id=next(ids)),)),),
            items=(*who.items, item("iron rations", id=next(ids), quantity=200)),
        )
        for who in campaign.characters[-campaigns.PARTY :]
    )
    way = tuple(Leg(("forest", "hills")[n % 2], 25, "trail") for n in range(legs))
    return campaign.but(
        characters=(*campaign.characters[: -campaigns.PARTY], *party),
        fights=(),
        calendar=dates.drafted(Referee().game, *dates.STARTER, "1 Thaw 1183", 0, ""),
        events=tuple(Event(next(ids), 40 + 3 * n, f"Event {n}") for n in range(events)),
        routes=(Route(next(ids), 1, 1, way),),
        next_id=next(ids),
    )


def _steps(dm: DM):
    """Each is set up, and then yielded to be timed."""

    def click(name):
        return dm.find(name, QAbstractButton).click

    def command(title):
        return next(a for a in dm.window.findChildren(QAction) if a.text() == title).trigger

    dm.tab("Downtime")
    dm.fill("The common fund", "+5")
    yield "Change some savings", lambda: dm.press("Return")
    yield "Plan a journey", click("Journey…")
    dm.fill("Miles of leg 1", 3)
    yield "A digit of its miles", lambda: dm.type("0")
    yield "Set off", click("Set off")
    dm.dice(CALM)
    yield "A day on the road", click("Next day")
    dm.menu("Another kind of day", "Several days…")
    dm.fill("Days", 4)
    dm.dice(f"{CALM} " * 4)
    yield "Four days at once", click("Travel")
    yield "Open the calendar", click("Calendar")
    yield "The next month", click("Next month")
    yield "Open a session's report", command("Export a session report…")
    yield "Copy it", click("Copy the report")
    yield "The campaign at a glance", command("Print the campaign at a glance")
    dm.tab("Explore")
    dm.press(*["Ctrl+Z"] * 4)


def time_each(keeper: Keeper, folder: Path) -> list[tuple[str, ...]]:
    """A row for each step, until it is on the screen and, if it is a change, on disk."""
    found: dict[str, list[str]] = {}
    for legs, events, campaign in (3, 3, campaigns.new()), (30, 500, campaigns.long()):
        dm, times = DM(folder / f"{legs} legs home"), {}
        path = keeper.create(
            folder / f"{legs} legs.campaign", _with_years(campaign, legs, events)
        ).path
        dm.window.files.open(path)
        dm.window.safekeeping.tend()
        dm.activate()
        for _ in range(TIMES):
            for label, step in _steps(dm):
                times.setdefault(label, []).append(timed(step) + timed(dm.settle))
        for label, each in times.items():
            found.setdefault(label, []).append(f"{median(each):,.0f} ms")
        dm.quit()
    return [(label, *figures) for label, figures in found.items()]
