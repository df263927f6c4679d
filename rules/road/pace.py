"""How far a party gets in a day. It never rolls, so it serves the preview too."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from math import ceil, floor

from rules import clock, words
from rules.engine import Game, figures
from rules.explore import provisions
from rules.model.character import Character
from rules.model.road import MILE, Doing, Journey, Leg
from rules.refusal import Refusal

FEET_TO_A_MILE = 5  # of a turn's movement, for each mile of a day's
ROAD = FORCED = Fraction(3, 2)
MARCHES = 6  # between days of rest
DAYLIGHT = 10 * clock.HOUR
NOON, DUSK = 12 * clock.HOUR, clock.MORNING + DAYLIGHT


@dataclass
class Walk:
    done: int  # steps from the start of the journey
    rounds: int = 0
    ground: Counter[str] = field(default_factory=Counter)  # steps, by terrain, even if lost
    lost: bool = False


def slowest(game: Game) -> Character | None:
    """R6: those who cannot walk are carried, and slow nobody."""
    walkers = (c for c in provisions.mouths(game) if c.standing and figures.movement(game, c))
    return min(walkers, key=lambda who: figures.movement(game, who), default=None)


def movement(game: Game, journey: Journey | None) -> int:
    """Feet a turn. It is 0 if nobody can walk."""
    if journey and journey.move:
        return journey.move
    return figures.movement(game, who) if (who := slowest(game)) else 0


def needed_movement(game: Game, journey: Journey) -> int:
    if not (move := movement(game, journey)):
        raise Refusal("Nobody in the party can walk. Give the movement of whatever carries them.")
    return move


def miles_a_day(game: Game, leg: Leg, move: int, doing: Doing = "march") -> Fraction:
    factor = ROAD if leg.way == "road" else game.book.terrain(leg.terrain).factor
    return Fraction(move, FEET_TO_A_MILE) * factor * (FORCED if doing == "forced march" else 1)


def lost_on(game: Game, leg: Leg) -> int:
    """In 6."""
    return game.book.terrain(leg.terrain).lost if leg.way == "open" else 0


def ahead(journey: Journey) -> Iterator[tuple[Leg, int]]:
    """The legs that are not behind the party, each with the step that it ends at."""
    end = 0
    for leg in journey.route.legs:
        if (end := end + leg.miles * MILE) > journey.done:
            yield leg, end


def here(journey: Journey) -> Leg:
    return next((leg for leg, _ in ahead(journey)), journey.route.legs[-1])


def ground(journey: Journey) -> str:
    """The terrain. At the end of a leg they are still in it, unless they are lost in the next."""
    return here(journey if journey.astray else journey.but(done=max(0, journey.done - 1))).terrain


def walk(
    game: Game, journey: Journey, move: int, rounds: int, doing: Doing, bearings: int | None = None
) -> Walk:
    """For so long, or to the journey's end. Those who are lost walk on, and get no nearer."""
    went, at, left = Walk(journey.done), Fraction(journey.done), Fraction(rounds)
    for leg, end in ahead(journey):
        if not left:
            break
        speed = miles_a_day(game, leg, move, doing) * MILE / DAYLIGHT
        went.lost = bearings is not None and bearings <= lost_on(game, leg)
        steps = speed * left if went.lost else min(speed * left, end - at)
        went.ground[leg.terrain] += ceil(steps)
        at, left = at if went.lost else at + steps, left - steps / speed
    went.done, went.rounds = ceil(at), floor(rounds - left)
    return went


def marched_already(game: Game, time: int) -> bool:
    """On that day, on another journey."""
    dusk = game.campaign.delve.dusk
    return bool(dusk) and clock.day(dusk) == clock.day(time)


def daylight(game: Game, time: int) -> int:
    """Left for marching. A first start by noon still makes a whole day of it."""
    if marched_already(game, time):
        return max(0, game.campaign.delve.dusk - time)
    return DAYLIGHT if time % clock.DAY <= NOON else max(0, DUSK - time % clock.DAY)


def day_from(game: Game, time: int, doing: Doing) -> tuple[Doing, int]:
    """With its daylight. A part of a day is no day of rest, so they only wait for the morning."""
    light = daylight(game, time)
    return ("march", 0) if doing == "rest" and light < DAYLIGHT else (doing, light)


def next_morning(time: int) -> int:
    return time + (clock.MORNING - time) % clock.DAY


def rest_due(marched: int, forced: bool) -> bool:
    return forced or marched >= MARCHES


def figure(miles: Fraction) -> str:
    return f"{round(float(miles), 1):,}".removesuffix(".0")


def miles(steps: int) -> str:
    number = figure(Fraction(steps, MILE))
    return f"{number} {'mile' if number == '1' else 'miles'}"


def across(game: Game, ground: dict[str, int]) -> str:
    """Such as "6 miles of forest and 2 miles of hills"."""
    parts = (f"{miles(n)} of {game.book.terrain(key).name.lower()}" for key, n in ground.items())
    return words.listed(parts)
