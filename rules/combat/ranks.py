"""R16 and R17: who can reach, or shoot, from where in a formation."""

from rules.combat import order, routines, tactics
from rules.combat.routines import Blow
from rules.engine import Game, Play, action
from rules.model.creature import Creature
from rules.model.fight import Place, onlookers
from rules.model.terms import Side
from rules.refusal import Refusal

DEEPEST = 20
SHOT_PASSES = 2


def _upright(creature: Creature) -> bool:
    """A statue can be neither fought nor hidden behind."""
    lying = creature.conditions and (creature.has("asleep") or creature.has("unconscious"))
    return order.worth_a_blow(creature) and not lying


def _held(game: Game, side: Side) -> set[int]:
    ranks: set[int] = set()
    for place in game.the_fight.places:
        if (
            place.side == side
            and (place.rank or 1) not in ranks
            and _upright(game.at_outset(place.id))
        ):
            ranks.add(place.rank or 1)
    return ranks


def ahead(game: Game, place: Place) -> int:
    """The ranks in front that have someone standing in them."""
    fight = game.the_fight
    if not fight.formation:
        return 0
    way = -1 if fight.about_face and place.side == "party" else 1
    own = (place.rank or 1) * way
    return sum([rank * way < own for rank in game.just_now(_held, place.side)])


def objection(game: Game, attacker: Creature, blow: Blow) -> str:
    place = game.place(attacker.id)
    if place is None or blow.attack.automatic or not (in_front := ahead(game, place)):
        return ""
    if blow.attack.missile:
        if game.applies("R17") and in_front > SHOT_PASSES and not game.the_fight.outdoors:
            return f"{attacker.name} has {in_front} ranks ahead, and a missile can pass only two."
    elif in_front >= (game.rules.long_reach if blow.long else 1):
        weapon = (blow.weapons[0].seen.name if blow.weapons else blow.attack.name).lower()
        return f"{attacker.name}'s {weapon} cannot reach from rank {in_front + 1}."
    return ""


def blows(game: Game, attacker: Creature) -> tuple[Blow, ...]:
    """R13: of two weapons, only those that reach are used."""
    routine = routines.current(game, attacker)
    if len(routine.weapons) > 1 and objection(game, attacker, routine.blows[0]):
        alone = map(routines.wielding, routine.weapons)
        routine = next((r for r in alone if not objection(game, attacker, r.blows[0])), routine)
    return tactics.free_blows(game, attacker, routine)


def in_reach(game: Game, place: Place, missile: bool, at_outset: bool = False) -> list[Creature]:
    others = order.opponents(game, place, at_outset)
    if missile or not game.the_fight.formation:
        return others
    places = game.places
    by_rank = {places[each.id].rank: places[each.id] for each in others}
    open_to_it = {rank for rank, theirs in by_rank.items() if not ahead(game, theirs)}
    return [each for each in others if places[each.id].rank in open_to_it]


@action("set rank")
def set_rank(play: Play, who: int, rank: int) -> str:
    if not 1 <= rank <= DEEPEST:
        raise Refusal(f"A rank is from 1 to {DEEPEST}.")
    creature = play.creature(who)
    audience = onlookers(creature) if play.the_fight.begun else "referee"
    play.change_place(who, rank=rank)
    play.change_fight(formation=True)
    play.log("combat", f"{creature.name} moves to rank {rank}.", "", [creature], audience)
    return f"{creature.name}'s change of rank"


@action("line up monsters")
def line_up(play: Play, abreast: int) -> str:
    """As in a corridor. Those who are too far back to strike or shoot are all one rank."""
    if not 1 <= abreast <= DEEPEST:
        raise Refusal(f"From 1 to {DEEPEST} can stand abreast.")
    hostile = (place for place in play.the_fight.places if place.side == "monsters")
    line = [p.id for p in sorted(hostile, key=lambda p: p.rank) if play.creature(p.id).standing]
    for ahead_of_it in range(SHOT_PASSES + 2):
        play.change_places(line[ahead_of_it * abreast :], rank=ahead_of_it + 1)
    play.change_fight(formation=True)
    play.log("ruling", f"The monsters stand {abreast} abreast.", audience="referee")
    return "lining up the monsters"


@action("set formation")
def set_formation(play: Play, binding: bool) -> str:
    play.change_fight(formation=binding)
    text = "The party forms ranks." if binding else "The ranks break up."
    play.log("combat", text, audience=play.the_fight.audience)
    return "the change of formation"


@action("about face")
def about_face(play: Play) -> str:
    play.change_fight(about_face=not play.the_fight.about_face)
    play.log(
        "combat", "About face: the last rank is now the first.", audience=play.the_fight.audience
    )
    return "about face"


@action("set outdoors")
def set_outdoors(play: Play, outdoors: bool) -> str:
    play.change_fight(outdoors=outdoors)
    text = f"The fight is {'outdoors' if outdoors else 'in the dungeon'}."
    play.log("ruling", text, audience=play.the_fight.audience)
    return "the change of ground"
