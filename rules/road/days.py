"""Days on a journey: the march, getting lost, encounters, food, and the night in camp."""

from collections import Counter
from typing import Any

from rules import clock, words
from rules.creatures import events, status, timers, triggers
from rules.engine import Game, Play, action
from rules.explore import provisions, turns, wandering
from rules.model.road import Day, Doing
from rules.progress import steps
from rules.refusal import Refusal
from rules.road import journeys, pace
from rules.town import downtime
from rules.town.forecast import Stay

UNSETTLED = (
    "First settle what is at the top of the Explore tab. It may be among the hidden secrets."
)
FOOTSORE = "footsore"
FORAGED = "1d6"  # mouths
WATCH = 6 * clock.HOUR  # before morning, when the check in camp is made
MOVING: tuple[Doing, ...] = ("march", "forced march")


def rest_due(game: Game) -> bool:
    """It can wait until the day's march is over."""
    delve, journey = game.campaign.delve, game.campaign.journey
    going_on = pace.marched_already(game, game.clock) and not (journey and journey.today)
    return pace.rest_due(delve.marched, delve.forced) and not going_on


def _today(game: Game) -> Day:
    today = journeys.under_way(game).today
    assert today
    return today


def _note(play: Play, **fields: Any) -> None:
    play.change(journey=journeys.under_way(play).but(today=_today(play).but(**fields)))


def _wait(play: Play, rounds: int) -> None:
    if rounds > 0:
        timers.warn(play, rounds)
        timers.advance(play, rounds)


def _press_on(play: Play) -> None:
    if play.campaign.delve.forced:
        play.forbid("forced march", "After a forced march the party must rest for a whole day.")
    if fresh := [who for who in provisions.mouths(play) if not who.has(FOOTSORE)]:
        for who in fresh:
            status.give(play, who.id, FOOTSORE)
        text = "The party goes without its day of rest: −1 to hit and damage."
        play.log("exploring", text, who=fresh)


def _dawn(play: Play, doing: Doing) -> None:
    _wait(play, clock.MORNING - play.clock % clock.DAY)
    journey = journeys.under_way(play)
    doing, light = pace.day_from(play, play.clock, doing)
    if doing != "rest" and light and rest_due(play):
        _press_on(play)
    today = Day(doing, light, play.rules.road_checks if light else 0)
    if doing in MOVING and light:
        move, delve = pace.movement(play, journey), play.campaign.delve
        if not move:
            raise Refusal("Nobody in the party can walk. Rest, or give the movement of a mount.")
        marched = delve.marched + (not pace.marched_already(play, play.clock))
        forced = delve.forced or doing != "march"
        play.change_delve(marched=marched, forced=forced, dusk=play.clock + light)
        # There is no roll unless the worst of rolls would lose them.
        if pace.walk(play, journey, move, light, doing, bearings=1).lost:
            today = today.but(bearings=play.roll_secretly("lost", "d6", "Are they lost?").total)
            play.forget_rolls()
    play.change(journey=journey.but(days=journey.day, today=today, astray=False))
    play.change_delve(since_rest=0, turns=0)


def _stretch(play: Play, parts: int) -> None:
    """Pass one of so many equal parts of the daylight that is left, or of the way that is."""
    journey, today = journeys.under_way(play), _today(play)
    rounds = today.daylight // parts
    if today.doing in MOVING and (move := pace.movement(play, journey)):
        way = (play, journey, move)
        if parts > 1:
            rounds = pace.walk(*way, today.daylight, today.doing, today.bearings).rounds // parts
        went = pace.walk(*way, rounds, today.doing, today.bearings)
        if went.lost and not journey.astray:
            leg = pace.here(journey.but(done=went.done))
            ground = play.book.terrain(leg.terrain).name.lower()
            text = f"The party is lost in the {ground}, and gets no nearer today."
            detail = f"d6 {today.bearings}, on {pace.lost_on(play, leg)} or less"
            play.log("exploring", text, detail, audience="secret")
        rounds = went.rounds
        today = today.but(ground=dict(Counter(today.ground) + went.ground))
        journey = journey.but(done=went.done, astray=journey.astray or went.lost)
    journeys.put(play, journey.but(today=today.but(daylight=today.daylight - rounds)))
    _wait(play, rounds)


def _finds_food(play: Play, name: str, title: str) -> bool:
    chance = play.book.terrain(play.campaign.delve.terrain).food
    hint = f"{chance} or less finds it."
    return bool(chance) and play.roll(name, "d6", title, hint=hint).total <= chance


def _tell_of_the_day(play: Play) -> None:
    """The same is said whether they were lost or not."""
    journey, today = journeys.under_way(play), _today(play)
    said = {"rest": "rest", "hunt": "hunting"}.get(today.doing) or pace.across(play, today.ground)
    said = f"a forced march, {said}" if today.doing == "forced march" and said else said
    text = f"Day {journey.days:,} on the road: {said or 'no ground is covered'}."
    play.log(
        "exploring", text, f"{pace.miles(journey.left)} to go" if journey.left else "", play.party
    )


def _dusk(play: Play) -> bool:
    """True if game is met."""
    today = _today(play)
    _tell_of_the_day(play)
    _note(play, camped=True, checks=int(play.rules.camp_check))
    if today.ground and journeys.under_way(play).foraging:
        found = _finds_food(play, "forage", "Foraging: is there food?")
        mouths = play.roll("foraged", FORAGED, "How many does it feed?").total if found else 0
        _note(play, foraged=mouths)
        play.log("exploring", f"Foraging feeds {mouths or 'nobody'}.", play.rolled())
    if today.doing != "hunt":
        return False
    found = _finds_food(play, "hunt", "Hunting: is there game?")
    play.log(
        "exploring", f"The hunters {'come upon game' if found else 'find nothing'}.", play.rolled()
    )
    if found and (quarry := play.book.terrain(play.campaign.delve.terrain).game):
        wandering.meet(play, play.table(quarry))
    return found


def _rested(play: Play, hungry: Counter[int]) -> None:
    """Only a whole day with a meal, and with no fight or other toil in it, heals."""
    turns.rest_a_day(play)
    if not play.campaign.delve.since_rest:
        fed = (who for who in provisions.mouths(play) if who.id not in hungry)
        downtime.heal(play, [Stay(who, 1, 0) for who in fed])


def morning(play: Play) -> bool:
    """The night ends. True if someone has gone hungry who had not."""
    today, before = _today(play), journeys.under_way(play).hungry
    _wait(play, pace.next_morning(play.clock) - play.clock)
    triggers.befall(play, play.present, "night in camp")
    had, wages = provisions.eat(play, 1, today.foraged), provisions.pay(play, 1)
    text = f"A night in camp: {words.counted(had.eaten.total(), 'ration')} eaten."
    play.log("exploring", text, " ".join(said for said, _ in wages))
    had.hungry.update({id: before.get(id, 0) for id in had.hungry})
    provisions.tell_of_hunger(play, had)
    if today.doing == "rest":
        _rested(play, had.hungry)
    turns.wake_refreshed(play)
    play.change(journey=journeys.under_way(play).but(today=None, hungry=dict(had.hungry)))
    return not had.hungry.keys() <= {*before}


def _day(play: Play, doing: Doing | None) -> bool:
    """Or the rest of one. True if anything happened that the DM should stop for."""
    start = play.clock
    if journeys.under_way(play).today is None:
        _dawn(play, doing or ("rest" if rest_due(play) else "march"))
    while not _today(play).camped:
        _stretch(play, (checks := _today(play).checks) + 1)
        if checks:
            _note(play, checks=checks - 1)
            if wandering.check(play):
                return True
        elif not journeys.under_way(play).left:
            _tell_of_the_day(play)
            journeys.arrive(play)
            return True
        elif _dusk(play):
            return True
    if _today(play).checks:
        _wait(play, pace.next_morning(play.clock) - WATCH - play.clock)
        _note(play, checks=0)
        if wandering.check(play):
            return True
    lost = journeys.under_way(play).astray
    return morning(play) or lost or bool(events.between(play, start, play.clock))


@action("journey on")
def go_on(play: Play, days: int = 1, doing: Doing | None = None) -> str:
    """It stops at the first thing that happens, and short of a day on which someone would die.
    Left to itself the party marches, and rests when that is due.
    """
    turns.at_peace(play)
    turns.check_days(days)
    if doing and (today := journeys.under_way(play).today) and doing != today.doing:
        raise Refusal("This day has begun. Finish it first, with Go on.")
    if play.campaign.delve.encounter:
        raise Refusal(UNSETTLED)
    passed = 0
    for _ in steps(range(days)):
        passed += 1
        if _day(play, doing) or timers.dying_within(play, clock.DAY):
            break
    return f"{words.counted(passed, 'day') if passed > 1 else 'the day'} on the road"


def run_until_morning(play: Play) -> None:
    """From pursuers, and in no chosen direction."""
    journey = journeys.under_way(play)
    today = Day("march", 0, camped=True)
    play.change(journey=journey.but(today=today, days=journey.day))
    _wait(play, 1)  # or it might be morning already
    morning(play)
