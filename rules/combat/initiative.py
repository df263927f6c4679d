"""A1 and A2: rolling for who acts when, and moving on."""

from collections.abc import Sequence

from rules import dice, words
from rules.combat import order, routines, sighting, tactics
from rules.creatures import timers, triggers
from rules.engine import Game, Play, action, conditions, figures, traits
from rules.model.character import Character
from rules.model.creature import Creature
from rules.model.fight import MELEE, Place, by_group
from rules.model.monster import Monster
from rules.model.power import Modifier, Power, fits
from rules.model.terms import Initiative, Side
from rules.refusal import Refusal

SURPRISED_ON = 2  # or less, on a d6
_SIDES: dict[Side, str] = {"party": "The party goes", "monsters": "The monsters go"}


def die_for(game: Game, creature: Creature) -> int:
    if isinstance(creature, Character):
        dexterity = figures.dexterity(creature)
        return 4 if dexterity >= 15 else 6 if dexterity >= 7 else 10
    feet = figures.movement(game, creature)
    return 4 if feet > 120 else 6 if feet >= 90 else 10


def _able(game: Game) -> list[Place]:
    return [p for p in game.the_fight.places if conditions.able(game.creature(p.id))]


def _roll_each(play: Play, places: Sequence[Place], title: str) -> None:
    creatures = [play.creature(place.id) for place in places]
    teams: list[tuple[str, Sequence[Creature]]] = []
    teams += [(c.name, [c]) for c in creatures if isinstance(c, Character)]
    groups = by_group(creatures)
    if groups and play.rules.monster_dice == "all":
        largest_first = sorted(groups, key=len, reverse=True)
        teams.append(("Monsters", [foe for group in largest_first for foe in group]))
    else:
        teams += [(play.called(group), group) for group in groups]
    sizes = [die_for(play, team[0]) for _, team in teams]
    throws = [play.throw(n, f"d{die}", t[0]) for (n, t), die in zip(teams, sizes, strict=True)]
    rolls = play.roll_all(
        "initiative", title, throws, "The lowest goes first, and ties are simultaneous."
    )
    for (_, team), die, roll in zip(teams, sizes, rolls, strict=True):
        count = max(1, roll.total - sum(traits.amounts(play, team[0], "initiative")))
        play.change_places((member.id for member in team), die=die, count=count)
    if play.worded:
        detail = ", ".join(f"{name} {roll}" for (name, _), roll in zip(teams, rolls, strict=True))
        play.log("combat", title, detail, audience="referee", rolls=rolls)


def _edge(game: Game) -> int:
    """The monsters' over the party. A side is as quick as its quickest kind."""
    kinds = (group[0] for group in by_group(order.facing_the_party(game)))
    theirs = max((sum(traits.amounts(game, foe, "initiative")) for foe in kinds), default=0)
    able = filter(conditions.able, game.fighting)
    return theirs - max((sum(traits.amounts(game, c, "initiative")) for c in able), default=0)


def _roll_sides(play: Play, quick: bool) -> Side:
    rolls, pairs = [], []
    title = f"Initiative for round {play.the_fight.round}."
    edge = _edge(play) if quick else 0
    while True:
        throws = [play.throw("Party", "d6", "party"), play.throw("Monsters", "d6", "monsters")]
        party, monsters = play.roll_all("sides", title, throws, "The higher side acts first.")
        rolls += [party, monsters]
        pairs.append(f"{party.total} against {monsters.total}{words.signed(edge) if edge else ''}")
        if party.total != monsters.total + edge:
            break
        title = f"A tie at {party.total}: roll initiative again."
    first: Side = "party" if party.total > monsters.total + edge else "monsters"
    detail = f"Party against monsters, d6: {', then '.join(pairs)}"
    play.log("combat", f"{_SIDES[first]} first.", detail, rolls=rolls)
    return first


def _join_sides(play: Play, places: Sequence[Place], first: Side) -> None:
    counts: dict[int, list[int]] = {}
    for place in places:
        slow = play.rules.slow_weapons and routines.current(play, play.creature(place.id)).slow
        count = 1 if place.side == first else 2
        counts.setdefault(count + 2 if slow else count, []).append(place.id)
    for count, ids in counts.items():
        play.change_places(ids, die=6, count=count)


def _out_of_order(play: Play, places: Sequence[Place]) -> None:
    """Those who always act first, or last."""
    everyone = [play.creature(place.id) for place in places]
    alone: list[Sequence[Creature]] = [[c] for c in everyone if isinstance(c, Character)]
    for group in [*alone, *by_group(everyone)]:
        place, ids = play.place(group[0].id), [foe.id for foe in group]
        if traits.because(play, group[0], "first"):
            play.change_places(ids, count=order.FIRST)
        elif place and traits.because(play, group[0], "last"):
            play.change_places(ids, count=order.last(play.the_fight, place))


def first_side(game: Game) -> Side:
    for place in game.the_fight.places:
        if place.count:
            return place.side if place.count % 2 else order.other(place.side)
    return "party"


def admit_latecomers(play: Play) -> None:
    fight = play.the_fight
    late = [p for p in fight.places if p.count is None and conditions.able(play.creature(p.id))]
    if not late:
        return
    if fight.free_round:
        for place in late:
            if place.side == fight.ambush:
                play.change_place(place.id, count=1)
    elif fight.system == "side":
        _join_sides(play, late, first_side(play))
    else:
        _roll_each(play, late, "Initiative for those who join.")
    if not fight.free_round:
        _out_of_order(play, late)
        tactics.plan(play, [play.creature(place.id) for place in late])


def new_round(play: Play) -> None:
    fight = play.the_fight
    # The fights of a split party share the clock, so only the one that is ahead moves it.
    ticks = bool(fight.round) and not fight.behind
    if ticks:
        timers.warn(play, 1)
    sighting.unveil(play)
    play.log("heading", f"Round {fight.round + 1}")
    before = [play.creature(place.id) for place in fight.places]
    if ticks:
        timers.advance(play, 1)
        for other in order.other_halves(play):
            play.put_fight(other.but(behind=other.behind + 1))
    fight = play.the_fight
    fresh = [
        place.but(
            count=None,
            ready=False,
            outset=None,
            acted=False,
            attacks=0,
            declared=place.declared if place.declared and place.declared[0] > fight.round else None,
        )
        for place in fight.places
    ]
    system = fight.next_system or fight.system
    fight = play.change_fight(
        round=fight.round + 1,
        behind=max(0, fight.behind - 1),
        count=0,
        places=tuple(fresh),
        system=system,
        next_system=None,
        reminders=(),
    )
    if fight.engaged and fight.distance:  # not before, since a round's missiles come first
        play.change_fight(distance=min(fight.distance, MELEE), engaged=False)
    tactics.round_powers(play, before)
    able = _able(play)
    creatures = [play.creature(place.id) for place in able]
    modified = traits.modified(play, creatures)
    if fight.free_round:
        assert fight.ambush
        play.log("combat", f"{_SIDES[fight.ambush]} alone, by surprise.")
    elif system == "side":
        _join_sides(play, able, _roll_sides(play, "initiative" in modified))
    elif able:
        _roll_each(play, able, f"Initiative for round {fight.round}.")
    if not fight.free_round and modified & {"first", "last"}:
        _out_of_order(play, able)
    tactics.plan(play, creatures)


@action("next turn")
def next_turn(play: Play, who: int | None = None) -> str:
    """Pass over `who`, or whoever is up. When all have acted, start the next round."""
    if not (acting := [place.id for place in order.acting(play)]):
        new_round(play)
        return f"round {play.the_fight.round}'s initiative"
    id = who if who is not None and who in acting else acting[0]
    play.change_place(id, acted=True)
    return f"ending {play.creature(id).name}'s turn"


@action("end count")
def end_count(play: Play) -> str:
    """Pass over everyone who may act now."""
    if not (acting := order.acting(play)):
        raise Refusal("Nobody is waiting to act.")
    play.change_places((place.id for place in acting), acted=True)
    return "ending the side's turn" if play.the_fight.system == "side" else "ending the count"


@action("set count")
def set_count(play: Play, who: int, count: int) -> str:
    fight, creature = play.the_fight, play.creature(who)
    if not fight.round or not 1 <= count <= 99:
        raise Refusal("A count is from 1 to 99, once initiative has been rolled.")
    play.change_place(who, count=count, ready=False)
    play.change_fight(count=min(fight.count, count))
    play.log("ruling", f"{creature.name}'s count is set to {count}.", "", [creature], "referee")
    return f"the change to {creature.name}'s count"


@action("switch system")
def switch_system(play: Play, system: Initiative) -> str:
    fight = play.the_fight
    if fight.round:
        play.change_fight(next_system=None if system == fight.system else system)
    else:
        play.change_fight(system=system)
    name = "by side" if system == "side" else "individual"
    when = " from the next round" if fight.round else ""
    play.log("ruling", f"Initiative is {name} in this fight{when}.", audience=fight.audience)
    return "the switch of initiative"


def _stealthy(play: Play, power: Power, stealth: Modifier, party: set[str]) -> bool:
    if not fits(stealth.against, stealth.unless, party):
        return False
    return not power.asks or triggers.is_so(play, power.asks)


def _surprise_odds(play: Play, monsters: Sequence[Monster]) -> tuple[int, int, int]:
    """The most that surprises the party and its die's sides, and the most that surprises them."""
    party = {tag for character in play.fighting for tag in traits.tags(play, character)}
    chances, alert = [(monster.surprises_on, 6) for monster in monsters], [SURPRISED_ON]
    for power in (power for monster in monsters for power in traits.of_monster(play, monster)):
        for each in power.modifiers:
            if each.what == "surprised on":
                alert.append(each.amount)
            elif each.what == "surprise" and _stealthy(play, power, each, party):
                chances.append((each.amount, dice.parse(each.of or "d6").maximum))
    most, sides = max(chances, key=lambda chance: chance[0] / chance[1], default=(SURPRISED_ON, 6))
    # One who is wary warns the whole party, but all must be stealthy for it to go unheard.
    able = list(filter(conditions.able, play.fighting))
    wary = [n for who in able for n in traits.amounts(play, who, "surprised on")]
    quiet = (max(traits.amounts(play, who, "surprise"), default=SURPRISED_ON) for who in able)
    most += (min(wary, default=SURPRISED_ON) - SURPRISED_ON) * sides // 6
    return most, sides, min(alert) + min(quiet, default=SURPRISED_ON) - SURPRISED_ON


def roll_for_surprise(play: Play, kinds: Sequence[Monster]) -> tuple[bool, bool]:
    """Whether the party is surprised, and whether the monsters are."""
    party_on, sides, monsters_on = _surprise_odds(play, kinds)
    throws = [play.throw("Party", f"d{sides}", "party"), play.throw("Monsters", "d6", "monsters")]
    party, monsters = play.roll_all(
        "surprise", "Roll for surprise.", throws, "A low roll is surprised."
    )
    surprised = party.total <= party_on, monsters.total <= monsters_on
    names = [n for n, is_so in zip(("the party", "the monsters"), surprised, strict=True) if is_so]
    text = f"Surprised: {words.listed(names) or 'neither side'}."
    detail = f"Party {party}, on {party_on} or less · monsters {monsters}, on {monsters_on} or less"
    play.log("combat", text, detail, audience="referee", rolls=[party, monsters])
    return surprised


def ambusher(party_surprised: bool, monsters_surprised: bool) -> Side | None:
    if party_surprised == monsters_surprised:
        return None
    return "monsters" if party_surprised else "party"


def _before_the_first_round(play: Play) -> None:
    if play.the_fight.round:
        raise Refusal("Surprise is settled before the first round.")


@action("roll surprise")
def roll_surprise(play: Play) -> str:
    _before_the_first_round(play)
    kinds = [group.monster for group in play.the_fight.groups]
    surprised = roll_for_surprise(play, kinds)
    play.change_fight(ambush=ambusher(*surprised))
    return "the roll for surprise"


@action("set surprised")
def set_surprised(play: Play, side: Side | None) -> str:
    _before_the_first_round(play)
    play.change_fight(ambush=order.other(side) if side else None)
    play.log(
        "ruling", f"Surprised: {f'the {side}' if side else 'neither side'}.", "", (), "referee"
    )
    return "setting the surprise"
