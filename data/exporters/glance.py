"""The campaign at a glance, for the players: who is in it, their XP, and the dead."""

from collections.abc import Container

from rules import clock, words
from rules.engine import Game, figures
from rules.model.character import Character
from rules.model.record import Record
from rules.views import chronicle

USUAL = 8  # lines that the chart starts with
Rows = list[tuple[str, ...]]  # the first is the headings


class Career(Record, frozen=True):
    name: str
    points: tuple[tuple[int, int], ...]  # a session, and the XP at its end
    dead: bool


class Glance(Record, frozen=True):
    campaign: str
    subtitle: str
    figures: tuple[tuple[str, str], ...]
    careers: tuple[Career, ...]
    living: Rows
    dead: Rows


def _career(game: Game, who: Character) -> Career:
    points = {each.session: each.xp for each in who.attended}
    if who.active or (who.fate and who.fate.session):
        points[who.fate.session if who.fate else game.session.id] = who.xp
    return Career(who.name, tuple(sorted(points.items())), who.dead)


def charted(game: Game) -> list[Character]:
    """Who could be: the living first, and then those who played longest."""
    played = (c for c in game.campaign.characters if c.is_pc and (c.active or c.attended))
    return sorted(played, key=lambda c: (not c.active, -len(c.attended), -c.xp))


def _living(game: Game) -> Rows:
    def row(who: Character) -> tuple[str, ...]:
        employer = game.character(who.service.employer).name if who.service else ""
        whose = f"Serves {employer}" if employer else who.player
        name = f"{who.name} (turned to stone)" if who.statue else who.name
        return name, whose, figures.title(game, who), f"{who.xp:,}"

    return [("Name", "Player", "Class", "XP"), *map(row, game.roster)]


def _dead(game: Game) -> Rows:
    rows: Rows = [("Name", "Class", "Died", "Session", "Cause")]
    fallen = [(c.fate, c) for c in game.campaign.characters if c.fate and c.dead and c.on_roster]
    for fate, who in sorted(fallen, key=lambda pair: (pair[0].session, pair[0].time)):
        # One who was dead already when the campaign was moved in has no date.
        day = game.calendar.title(clock.day(fate.time)) if fate.time else ""
        name = (
            f"{who.name} ({whose})"
            if (whose := "retainer" if who.service else who.player)
            else who.name
        )
        rows.append(
            (name, figures.title(game, who), day, str(fate.session or ""), chronicle.cause(who))
        )
    return rows


def glance(game: Game, chosen: Container[int]) -> Glance:
    living, dead = _living(game), _dead(game)
    first, last = game.campaign.sessions[0].id, game.session.id
    span = f"Sessions {first} to {last}" if first < last else f"Session {last}"
    counts = (
        ("Session", f"{last:,}"),
        ("Living", f"{len(living) - 1:,}"),
        ("Dead", f"{len(dead) - 1:,}"),
        ("Highest level", str(max((who.level for who in game.roster), default=0))),
    )
    careers = tuple(_career(game, who) for who in charted(game) if who.id in chosen)
    subtitle = words.dotted(span, game.calendar.title(clock.day(game.clock)))
    return Glance(game.campaign.name, subtitle, counts, careers, living, dead)
