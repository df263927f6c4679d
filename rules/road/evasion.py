"""Getting away from what is met out of doors, before any fight."""

from bisect import bisect_left
from fractions import Fraction

from rules import dice, words
from rules.engine import Game, Play, action
from rules.explore import provisions, turns, wandering
from rules.model.monster import Monster
from rules.model.world import Encounter
from rules.refusal import Refusal
from rules.road import days, pace
from rules.words import Parts

_PARTIES = (4, 12, 24)  # the largest of each size but the last
# For each size of party: the most pursuers that are few, and some; and the chance against each.
_CHANCES = (
    ((1, 3), (50, 70, 90)), ((3, 8), (35, 50, 70)), ((6, 16), (25, 35, 50)),
    ((10, 30), (10, 25, 35)),
)  # fmt: skip
_SLOWER_BY, _AFLOAT = (30, 60, 90, 120), (50, 40, 35, 25, 10)  # feet a round
FASTER_AFLOAT = 80
SPEED, COVER, LEAST, SURPRISED_IN_COVER, CAUGHT = 25, 25, 5, 10, 50  # per cent


def base_chance(fleeing: int, pursuers: int) -> int:
    numbers, chances = _CHANCES[bisect_left(_PARTIES, fleeing)]
    return chances[bisect_left(numbers, pursuers)]


def _speeds(game: Game, monster: Monster) -> tuple[int, int]:
    """The party's and theirs, in feet a turn."""
    ours = pace.movement(game, game.campaign.journey)
    afloat = game.book.terrain(game.campaign.delve.terrain).afloat
    speeds = [each.feet for each in monster.speeds if afloat or each.mode != "swimming"]
    return ours, max(speeds, default=0)


def _number(met: Encounter, monster: Monster) -> int:
    """An NPC party is not rolled until it is fought, so it counts as an average one."""
    each = (dice.parse(member.count) for member in monster.members)
    return sum(thrown.minimum + thrown.maximum for thrown in each) // 2 or met.count


def odds(game: Game, met: Encounter, cover: bool) -> tuple[int, Parts]:
    """Per cent, and how that is made up."""
    monster = wandering.kind_met(game, met)
    if monster is None or (met.monsters_surprised and not met.party_surprised):
        return 100, [(100, "with surprise")]
    if met.caught or (met.party_surprised and not met.monsters_surprised):
        chance = SURPRISED_IN_COVER if cover and not met.caught else 0
        return chance, [(chance, "when surprised in cover")]
    ours, theirs = _speeds(game, monster)
    if game.book.terrain(game.campaign.delve.terrain).afloat:
        slower = _AFLOAT[bisect_left(_SLOWER_BY, Fraction(theirs - ours, 3))]
        chance = FASTER_AFLOAT if ours > theirs else slower
        return chance, [(chance, f"afloat, {ours}′ against {theirs}′")]
    fleeing, pursuers = len(provisions.mouths(game)), _number(met, monster)
    parts = [
        (base_chance(fleeing, pursuers), f"for {fleeing} fleeing {pursuers}"),
        (SPEED * ((ours >= 2 * theirs) - (theirs >= 2 * ours)), f"for {ours}′ against {theirs}′"),
        (COVER if cover else 0, "for cover"),
    ]
    return max(LEAST, min(100, words.total(parts))), parts


def _overtaken(play: Play, monster: Monster) -> bool:
    ours, theirs = _speeds(play, monster)
    if play.book.terrain(play.campaign.delve.terrain).afloat:
        return True
    hint = f"{CAUGHT} or less: they do."
    return (
        theirs > ours
        and play.roll("caught", "d100", "Do they catch up?", hint=hint).total <= CAUGHT
    )


@action("evade")
def evade(play: Play, cover: bool = False) -> str:
    turns.at_peace(play)
    if (met := play.campaign.delve.encounter) is None or not play.campaign.delve.outdoors:
        raise Refusal("Nothing has been met out of doors.")
    (chance, parts), monster = odds(play, met, cover), wandering.kind_met(play, met)
    if not chance:
        play.forbid("no evasion", "It is too late to get away: they are upon the party.")
    hint, certain = f"{chance} or less gets away.", chance in (0, 100)
    away = certain or play.roll("evasion", "d100", "Evasion.", "party", hint).total <= chance
    sums = f"needs {chance}: {' '.join(words.terms(parts)).lstrip('+')}" if chance else ""
    detail = words.dotted(play.rolled(), sums)
    if away or monster is None:
        play.change_delve(encounter=None)
        # The players may never have seen what it was.
        text = f"The party gets away from {wandering.shown(play, met)}."
        play.log("exploring", text, detail, told="The party evades an encounter.", tale="story")
    elif (met.party_surprised and not met.monsters_surprised) or _overtaken(play, monster):
        play.change_delve(encounter=met.but(caught=True))
        play.log("exploring", "The party runs, and is caught.", words.dotted(detail, play.rolled()))
    else:
        text = "The party runs until the next morning, and is still pursued."
        play.log("exploring", text, words.dotted(detail, play.rolled()), tale="story")
        if play.campaign.journey:
            days.run_until_morning(play)
        else:
            turns.camp().run(play)
        play.change_delve(encounter=met.but(party_surprised=False, monsters_surprised=False))
    return "the evasion"
