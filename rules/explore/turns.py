"""R18: turns in the dungeon, nights in camp and days on the road."""

from rules import clock, words
from rules.creatures import events, lights, slots, status, timers, triggers
from rules.engine import Game, Play, action
from rules.explore import provisions, wandering
from rules.refusal import Refusal
from rules.town import hiring
from rules.town.forecast import LONGEST

MOST_TURNS = 144
NIGHT = 8 * clock.HOUR


def rest_due(game: Game) -> bool:
    return 0 < game.rules.rest_after <= game.campaign.delve.since_rest


def outlook(game: Game, turns: int) -> list[list[str]]:
    """What will happen at the end of each of the next turns, unless the party rests."""
    events: list[list[str]] = [[] for _ in range(turns)]
    delve, rules = game.campaign.delve, game.rules

    def at(end: int | None, text: str) -> None:
        if end is not None and (index := max(0, end - game.clock - 1) // clock.TURN) < turns:
            events[index].append(text)

    for creature in timers.mortals(game):
        at(creature.dies_at, f"{creature.name} dies")
        for held in creature.conditions:
            at(held.ends, f"{creature.name}: {held.name} ends")
    for light in lights.burning(game):
        at(light.ends, f"{game.creature(light.bearer).name}'s {light.name} out")
    if rules.rest_after > delve.since_rest:
        at(game.clock + (rules.rest_after - delve.since_rest) * clock.TURN, "Rest due")
    if every := wandering.every(game):
        for turn in range(max(1, every - delve.since_check), turns + 1, every):
            events[turn - 1].append("Check")
    return events


def at_peace(play: Play) -> None:
    if play.busy:
        raise Refusal(play.busy)


def _recover(play: Play, owed: int) -> None:
    play.change_delve(rest_owed=owed)
    if spent := [c for c in play.present if c.has("exhausted")]:
        for character in () if owed else spent:
            status.lift(play, character.id, "exhausted")
        news = f"need {words.counted(owed, 'more turn')} of rest" if owed else "have recovered"
        play.log("exploring", f"The exhausted {news}.", who=spent)


def pass_turn(play: Play, resting: bool = False) -> bool:
    """True if anything happened that the DM should stop for."""
    at_peace(play)
    timers.warn(play, clock.TURN)
    tiring = rest_due(play) and not resting
    wearied = [c for c in play.party if tiring and not c.has("weary")]
    delve = play.campaign.delve
    play.change_delve(
        turns=delve.turns + 1,
        since_rest=0 if resting else delve.since_rest + 1,
        since_check=delve.since_check + 1,
        encounter=None,
    )
    play.log("exploring", f"Turn {delve.turns + 1}{': the party rests' if resting else ''}.")
    happened = timers.advance(play, clock.TURN)
    for character in play.party if resting else ():
        status.lift(play, character.id, "weary")
    if resting and delve.rest_owed:
        _recover(play, delve.rest_owed - 1)
    for character in wearied:
        status.give(play, character.id, "weary")
    if wearied:
        text = "The party presses on without rest: −1 to hit and damage."
        play.log("exploring", text, who=wearied)
    if tired := rest_due(play) and not tiring:
        play.log("exploring", "The party must rest next turn, or grow weary.")
    met = 0 < wandering.every(play) <= delve.since_check + 1 and wandering.check(play)
    return happened or tired or met or bool(wearied)


@action("next turns")
def next_turns(play: Play, turns: int = 1) -> str:
    """Stops early at the first event, and short of the turn in which someone would die."""
    if not 1 <= turns <= MOST_TURNS:
        raise Refusal(f"Pass from 1 to {MOST_TURNS} turns at once.")
    passed = 1
    while not pass_turn(play) and passed < turns and not timers.dying_within(play, clock.TURN):
        passed += 1
    return words.counted(passed, "turn") if passed > 1 else "the turn"


@action("rest")
def rest(play: Play) -> str:
    pass_turn(play, resting=True)
    return "the rest"


def rest_a_day(play: Play) -> None:
    play.change_delve(marched=0, forced=False)
    for character in play.present:
        status.lift(play, character.id, "footsore")


def wake_refreshed(play: Play) -> None:
    for character in play.present:
        slots.regain(play, character.id)
        status.lift(play, character.id, "weary")
    _recover(play, 0)
    hiring.disperse(play)
    play.change_delve(since_rest=0, since_check=0, encounter=None)


def _keep(play: Play, days: int) -> None:
    had = provisions.eat(play, days)
    provisions.tell_of_hunger(play, had)
    for text, who in provisions.pay(play, days):
        play.log("exploring", text, who=who)
    if fed := [who for who in provisions.mouths(play) if who.id not in had.hungry]:
        text = f"Rations for {words.counted(days, 'day')}: {words.listed(c.name for c in fed)}."
        play.log("exploring", text, who=fed)


def _off_the_road(play: Play) -> None:
    if play.campaign.journey:
        raise Refusal("The party is on a journey, whose days have their own camps. Use Next day.")


@action("camp")
def camp(play: Play) -> str:
    """Until eight the next morning, and never less than eight hours."""
    at_peace(play)
    _off_the_road(play)
    rounds = max(NIGHT, (clock.MORNING - play.clock) % clock.DAY or clock.DAY)
    timers.warn(play, rounds)
    play.log("heading", "A night in camp")
    timers.advance(play, rounds)
    triggers.befall(play, play.present, "night in camp")
    _keep(play, 1)
    if rounds == clock.DAY:
        rest_a_day(play)
    wake_refreshed(play)
    return "the night in camp"


def check_days(days: int) -> None:
    if not 1 <= days <= LONGEST:
        raise Refusal(f"Travel from 1 to {LONGEST:,} days at once.")


@action("travel")
def travel(play: Play, days: int) -> str:
    at_peace(play)
    _off_the_road(play)
    check_days(days)
    days = events.days_before_a_stop(play, days)
    timers.warn(play, days * clock.DAY)
    spell = f"{words.counted(days, 'day')} on the road"
    play.log("heading", spell, tale="story")
    timers.pass_nights(play, play.present, days, "night in camp")
    _keep(play, days)
    wake_refreshed(play)
    return spell
