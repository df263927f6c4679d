"""What the rest of a journey will take, if nobody is lost and nothing is met or found."""

from collections import Counter
from dataclasses import dataclass, field

from rules import clock, words
from rules.creatures import events, timers
from rules.engine import Game
from rules.explore import provisions
from rules.model.money import money
from rules.model.road import Doing, Journey
from rules.refusal import Refusal
from rules.road import days, pace
from rules.town.forecast import LONGEST


@dataclass
class Stage:
    """A day of it."""

    number: int
    ends: int  # the next morning, or on arriving
    doing: Doing
    ground: Counter[str] = field(default_factory=Counter)
    news: list[tuple[str, str]] = field(default_factory=list)  # each in a word or two, and a tone

    @property
    def name(self) -> str:
        """Not "day 2", which is a date where the calendar has no months."""
        return f"the {words.ordinal(self.number)} day"


@dataclass
class Preview:
    stages: list[Stage]
    late: bool  # the first day is short
    warnings: list[tuple[str, str]] = field(default_factory=list)  # each with its tone

    @property
    def arrival(self) -> int:
        return self.stages[-1].ends

    @property
    def nights(self) -> int:
        return len(self.stages) - 1

    @property
    def rests(self) -> int:
        return sum(stage.doing == "rest" for stage in self.stages)

    def warn(self, stage: Stage, short: str, text: str, tone: str) -> None:
        stage.news.append((short, tone))
        self.warnings.append((text, tone))

    def at(self, time: int) -> Stage:
        return next(stage for stage in self.stages if time <= stage.ends)


def _stages(game: Game, journey: Journey) -> list[Stage]:
    move = pace.needed_movement(game, journey)
    marched, forced = game.campaign.delve.marched, game.campaign.delve.forced
    time, today, stages = game.clock, journey.today, list[Stage]()
    while len(stages) < LONGEST:
        if today:
            doing, light = today.doing, 0 if today.camped else today.daylight
        else:
            time += max(0, clock.MORNING - time % clock.DAY)
            new = not pace.marched_already(game, time)
            resting = new and pace.rest_due(marched, forced)
            doing, light = pace.day_from(game, time, "rest" if resting else "march")
            marched += bool(light and new)
        stages.append(stage := Stage(journey.day + len(stages), time, doing))
        if doing in days.MOVING:
            went = pace.walk(game, journey, move, light, doing, today.bearings if today else None)
            journey, stage.ground = journey.but(done=went.done), went.ground
            if not journey.left:
                stage.ends += went.rounds
                return stages
        elif doing == "rest":
            marched, forced = 0, False
        stage.ends = time = pace.next_morning(time + light)
        today = None
    raise Refusal(f"That would take more than {LONGEST:,} days.")


def _hunger(game: Game, found: Preview, foraged: int) -> None:
    hungry = provisions.meals(game, found.nights, foraged).hungry
    for nights in sorted({*hungry.values()}, reverse=True):
        who = [game.character(id) for id, count in hungry.items() if count == nights]
        stage = found.stages[found.nights - nights]
        short = f"{words.counted(nights, 'ration')} short{' each' if who[1:] else ''}"
        text = f"No food from {stage.name}: {words.some([c.name for c in who])} ({short})."
        found.warn(stage, f"{who[0].name if not who[1:] else len(who)} hungry", text, "warn")


def of(game: Game, journey: Journey) -> Preview:
    """Refuses one that cannot be made."""
    late = journey.today is None and pace.daylight(game, game.clock) < pace.DAYLIGHT
    found = Preview(_stages(game, journey), late)
    found.stages[-1].news.append(("arrives", "good"))
    for who in timers.dying_within(game, found.arrival - game.clock):
        if who.dies_at is not None and who in game.campaign.characters:
            stage, cause = found.at(who.dies_at), who.dies_of or "a wound"
            text = f"{who.name} dies of {cause} on {stage.name}, before the party arrives."
            found.warn(stage, f"{who.name} dies", text, "bad")
    _hunger(game, found, journey.today.foraged if journey.today else 0)
    wages = Counter[int]()
    for _, employer, wage in provisions.hands(game):
        wages[employer.id] += wage * found.nights
    for employer, owed in ((game.character(id), owed) for id, owed in wages.items()):
        if (short := owed - employer.purse.worth) > 0:
            found.warnings.append((f"{employer.name} will owe {money(short)} in wages.", "warn"))
    for day, event in events.between(game, game.clock, found.arrival):
        text = f"{game.calendar.title(day)}: {words.sentence(event.text)}"
        stage = found.at(min(found.arrival, (day - 1) * clock.DAY + clock.MORNING + 1))
        found.warn(stage, event.text, text, "secret" if event.secret else "dim")
    return found
