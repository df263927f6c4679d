"""What falls on each day of a month: events, death clocks, gaol terms and sessions."""

from collections import defaultdict
from typing import Literal

from msgspec import Struct

from rules import clock
from rules.creatures import events
from rules.engine import Game
from rules.model.calendar import Event

Kind = Literal["death", "event", "gaol", "session"]


class Item(Struct, frozen=True):
    kind: Kind
    text: str
    event: Event | None = None


def of(game: Game, days: range) -> dict[int, list[Item]]:
    """By day, the gravest first."""
    found, today = defaultdict(list), clock.day(game.clock)
    for who in game.campaign.characters:
        if who.dies_at is not None:
            helped = "cured" if who.dies_of else "treated"
            text = f"{who.name} dies at {clock.hour(who.dies_at)}, unless {helped}"
            found[clock.day(who.dies_at)].append(Item("death", text))
        elif who.on_roster and who.fate and who.dead and who.fate.time:
            found[clock.day(who.fate.time)].append(Item("death", f"{who.name} died"))
    for day, event in events.on_days(game, days):
        found[day].append(Item("event", event.text, event))
    for who in game.roster:
        for held in (each for each in who.conditions if each.name == "in gaol"):
            freed = days.stop if held.ends is None else clock.day(held.ends)
            for day in range(max(today, days.start), min(freed, days.stop)):
                found[day].append(Item("gaol", f"{who.name} in gaol"))
            found[freed].append(Item("gaol", f"{who.name} is let out"))
    for session in game.campaign.sessions:
        if session.began is not None and (day := clock.day(session.began)) in days:
            found[day].append(Item("session", session.title))
    return {day: items for day, items in found.items() if day in days}
