"""Time passing on the one clock, and what runs out as it does."""

from collections.abc import Sequence

from rules import clock, words
from rules.creatures import convalescence, effects, events, regeneration, source, status, triggers
from rules.engine import Game, Play, action, conditions
from rules.engine.traits import Facts
from rules.model.creature import Condition, Creature
from rules.model.power import Effect, Trigger
from rules.progress import steps
from rules.question import Cancelled
from rules.refusal import Refusal


def mortals(game: Game) -> list[Creature]:
    return [c for c in game.campaign.everyone if c.conditions or c.wounds or c.hurt_at is not None]


def dying_within(game: Game, rounds: int) -> list[Creature]:
    end = game.clock + rounds
    return [c for c in mortals(game) if c.dies_at is not None and c.dies_at <= end]


def warn(play: Play, rounds: int) -> None:
    """R20: no time is skipped past a death clock unasked."""
    if not mortals(play):
        return
    for id in [creature.id for creature in dying_within(play, rounds)]:
        # Poison and a wound may each have a clock.
        while (creature := play.creature(id)) in dying_within(play, rounds):
            when, button = status.danger(play, creature)
            match play.choose(
                "death clock", f"{creature.name} will die {when}.", "Wait", button, "Let time pass"
            ):
                case 0:
                    raise Cancelled
                case 1:
                    status.remedy(creature).run(play)
                case _:
                    break
    for creature in mortals(play):
        for held in creature.conditions:
            _warn_of_sequel(play, creature, held, rounds)


def _warn_of_sequel(play: Play, who: Creature, held: Condition, rounds: int) -> None:
    """Nor past the end of something, such as a slime, that could still be got off."""
    means = conditions.meaning(held)
    if means.remedy and means.effects and held.ends and held.ends <= play.clock + rounds:
        title = f"{who.name}: {held.name}. In {clock.span(held.ends - play.clock)} it is too late."
        choice = play.choose("too late", title, "Wait", means.remedy, "Let time pass")
        if choice == 0:
            raise Cancelled
        if choice == 1:
            status.remove_condition(who.id, held.name).run(play)


def advance(play: Play, rounds: int) -> bool:
    """Move the clock. True if anything ran out."""
    start, end, happened = play.clock, play.clock + rounds, False
    while (moment := _next_end(play)) is not None and moment <= end:
        play.change(clock=max(moment, play.clock))
        _run_out(play)
        happened = True
    play.change(clock=end)
    happened |= events.come(play, start)
    for creature in mortals(play):
        regeneration.knit(play, creature, start)
    convalescence.pass_days(play)
    return happened


def pass_nights(play: Play, sleepers: Sequence[Creature], nights: int, trigger: Trigger) -> None:
    """All at once, unless something happens on each of them."""
    if not any(triggers.waiting(play, who, trigger, Facts(play)) for who in sleepers):
        advance(play, nights * clock.DAY)
        return
    for _ in steps(range(nights)):
        advance(play, clock.DAY)
        triggers.befall(play, sleepers, trigger)


def _next_end(game: Game) -> int | None:
    ends = [light.ends for light in game.campaign.delve.lights]
    for creature in mortals(game):
        ends += [creature.dies_at, *(held.ends for held in creature.conditions)]
        ends += [creature.fate.rises] if creature.fate else []
    return min((end for end in ends if end is not None), default=None)


def _sequel(held: Condition) -> tuple[Effect, ...]:
    return conditions.meaning(held).effects


def _run_out(play: Play) -> None:
    def over(end: int | None) -> bool:
        return end is not None and end <= play.clock

    for creature in mortals(play):
        if over(creature.dies_at):
            wound = next(wound for wound in creature.wounds if over(wound.dies_at))
            ailments = (wound.ailment,) if wound.ailment else ()
            status.kill(play, creature.id, f"{wound.cause or wound.name}, untreated", ailments)
        elif creature.fate and over(creature.fate.rises):
            regeneration.rise(play, creature)
        else:
            ended = status.lift_any(play, creature.id, lambda held: over(held.ends))
            status.tell_of_end(play, creature, [c for c in ended if not _sequel(c)])
            for held in filter(_sequel, ended):
                effects.run(play, [creature], _sequel(held), source.of_condition(play, held))
    lights = play.campaign.delve.lights
    for light in lights:
        if over(light.ends) and (bearer := play.find(light.bearer)):
            play.log("exploring", f"{bearer.name}'s {light.name} goes out.", who=[bearer])
    if any(over(light.ends) for light in lights):
        play.change_delve(lights=tuple(light for light in lights if not over(light.ends)))


def _short_of_an_event(play: Play, rounds: int) -> int:
    for day, event in events.between(play, play.clock, play.clock + rounds)[:1]:
        if day < clock.day(play.clock + rounds):
            title = f"{play.calendar.title(day)} comes first: {words.sentence(event.text)}"
            if not play.choose("event", title, "Stop on that day", "Go past it"):
                return (day - 1) * clock.DAY + clock.MORNING - play.clock
    return rounds


@action("set clock")
def set_clock(play: Play, day: int, hour: int, minute: int) -> str:
    if not (1 <= day <= clock.LAST_DAY and 0 <= hour < 24 and 0 <= minute < 60):
        raise Refusal(
            f"Give a day from {play.calendar.name(1)} on, and a time from 00:00 to 23:59."
        )
    rounds = (day - 1) * clock.DAY + hour * clock.HOUR + minute * clock.MINUTE - play.clock
    if rounds < 0:
        play.change(clock=play.clock + rounds)
    else:
        rounds = _short_of_an_event(play, rounds)
        warn(play, rounds)
        advance(play, rounds)
    play.log("ruling", f"The clock is set to {play.calendar.when(play.clock)}.")
    return "setting the clock"
