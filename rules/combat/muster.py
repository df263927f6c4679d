"""Starting a fight, and who is in it."""

from collections.abc import Sequence
from itertools import count as count_from

from rules import dice, words
from rules.combat import ending, order, sighting
from rules.creatures import status, triggers
from rules.dice import Roll
from rules.engine import Play, action
from rules.library import bestiary, npcs, rooms
from rules.model.character import Character
from rules.model.fight import Fight, Foe, Group, Place, onlookers
from rules.model.monster import NAMED, Monster
from rules.model.record import Record, find, without
from rules.model.terms import Side
from rules.refusal import Refusal

MOST_IN_A_GROUP = 200


class Arrival(Record, frozen=True):
    monster: Monster
    count: str = "1"  # a number or dice
    hit_points: tuple[int, ...] = ()  # where they are known; the rest are rolled


def new_fight(play: Play, paused: bool = False) -> Fight:
    fight = Fight(play.new_id(), play.rules.initiative, paused=paused)
    return play.put_fight(fight if paused else take_the_field(play, fight))


def take_the_field(play: Play, fight: Fight) -> Fight:
    """The marching order becomes the formation. A new fight is for the rest of a split party."""
    busy = order.fighting_elsewhere(play)
    free = any(character.id not in busy for character in play.party)
    return fight.but(
        left=tuple(c.id for c in play.party if free and c.id in busy),
        paused=False,
        routed=False,
        resting=None,
        system=play.rules.initiative,
        formation=any(character.rank for character in play.party),
        outdoors=play.campaign.delve.outdoors,
    )


def roll_up(play: Play, arrival: Arrival) -> tuple[tuple[int, ...], list[Roll]]:
    """The hit points of each, and the rolls for them."""
    monster, name = arrival.monster, arrival.monster.everyday_name
    if dice.parse(arrival.count).maximum > MOST_IN_A_GROUP:
        raise Refusal(f"At most {MOST_IN_A_GROUP} of a kind can be added at once.")
    count = play.roll("number", arrival.count, f"How many {words.plural(name).lower()}?").total
    if count < 1 and not dice.parse(arrival.count).sides:
        raise Refusal("Add at least one.")
    count = max(1, count)
    known = list(arrival.hit_points[:count])
    if len(arrival.hit_points) == 1:
        known *= count
    notation = monster.hit_points or monster.hd.hit_points
    throws = [play.throw(f"{name} {n + 1}", notation) for n in range(len(known), count)]
    rolls = play.roll_all(
        "hit points", f"Hit points: {words.counted(count, name.lower())}.", throws
    )
    return tuple(max(1, hp) for hp in (*known, *(roll.total for roll in rolls))), rolls


def bring(play: Play, fight_id: int, arrival: Arrival, hidden: bool = False) -> str:
    """Returns what arrived, such as "4 goblins"."""
    monster, name = arrival.monster, arrival.monster.everyday_name
    if monster.members:
        return _bring_party(play, fight_id, monster, hidden)
    hit_points, rolls = roll_up(play, arrival)
    count, detail = len(hit_points), play.rolled()

    fight = find(play.campaign.fights, fight_id)
    assert fight
    group = next((g for g in fight.groups if g.monster == monster), None)
    if group is None:
        group = Group(play.new_id(), monster)
        fight = fight.but(groups=(*fight.groups, group))
    last = max(sighting.numbered(fight, name).values(), default=0)
    foes = [
        Foe(
            id=play.new_id(),
            name=f"{name} {number}" if last or count > 1 else name,
            hp=hp,
            max_hp=hp,
            group=group.id,
            hidden=hidden,
            arriving=not hidden,
        )
        for number, hp in enumerate(hit_points, last + 1)
    ]
    places = [Place(foe.id, "monsters", most_hp=foe.hp) for foe in foes]
    fight = play.put_fight(fight.but(foes=(*fight.foes, *foes), places=(*fight.places, *places)))
    came = name if count == 1 and NAMED in monster.tags else words.counted(count, name.lower())
    detail = words.dotted(detail, f"hp {', '.join(map(str, hit_points))}")
    text = f"Enter: {came}."
    # Never public: the DM may be about to hide them.
    play.log("combat", text, detail, audience="referee", rolls=[r for r in rolls if r.natural])
    for foe in foes:
        if play.class_of(foe):
            npcs.equip(play, foe.id)
        triggers.fire(play, foe, "arrival")
    if any(foe.hidden for foe in fight.foes):
        sighting.number(play, find(play.campaign.fights, fight_id) or fight)
    return came


def _bring_party(play: Play, fight_id: int, party: Monster, hidden: bool) -> str:
    members = npcs.members(play, party)
    for member in members:
        bring(play, fight_id, Arrival(member), hidden)
    return f"{party.everyday_name.lower()} ({len(members)})"


def answer_summons(play: Play) -> None:
    """They come in on the side of whoever called them."""
    waves = count_from(1)
    while play.summoned:
        if next(waves) > MOST_IN_A_GROUP:
            raise Refusal("These monsters call each other without end. Change their powers first.")
        by, key, count = play.summoned.pop(0)
        caller, monster, place = play.creature(by), play.kind(key), play.place(by)
        if monster is None:
            raise Refusal(f"The bestiary has no “{key}” to be called.")
        came = words.counted(count := min(count, MOST_IN_A_GROUP), monster.everyday_name.lower())
        play.log("combat", f"{caller.name} brings {came}.", "", [caller], onlookers(caller))
        if place:
            bring(play, play.the_fight.id, Arrival(monster, str(count)))
            new = [foe.id for foe in play.the_fight.foes[-count:]]
            play.change_places(new, side=place.side)
            if not isinstance(caller, Foe) or caller.seen:
                for id in new:
                    play.put(play.foe(id).but(arriving=False))


@action("add monsters")
def add_monsters(play: Play, text: str, hidden: bool = False) -> str:
    wanted = bestiary.read(play, text)
    fight = play.fight or new_fight(play)
    came = [bring(play, fight.id, Arrival(monster, count), hidden) for count, monster in wanted]
    return f"adding {words.listed(came)}"


@action("add arrivals")
def add_arrivals(play: Play, arrivals: tuple[Arrival, ...]) -> str:
    fight = play.fight or new_fight(play)
    return f"adding {words.listed(bring(play, fight.id, arrival) for arrival in arrivals)}"


@action("pause fight")
def pause(play: Play) -> str:
    fight = play.change_fight(paused=True)
    play.log("combat", "The fight is paused.", audience=fight.audience)
    return "pausing the fight"


@action("resume fight")
def resume(play: Play, fight: int) -> str:
    """Any fight under way is paused in its place."""
    chosen = find(play.campaign.fights, fight)
    if chosen is None:
        raise Refusal("That fight is over.")
    if play.fight:
        play.change_fight(paused=True)
    if chosen.started:
        play.put_fight(chosen.but(paused=False))
        text = f"Back to {f'round {chosen.round}' if chosen.round else 'the fight'}"
        text += f": {play.named(play.fighting)}" if chosen.left else ""
        play.log("heading", text, audience=chosen.audience)
        return "resuming the fight"
    play.put_fight(take_the_field(play, chosen))
    return "starting the fight"


@action("discard encounter")
def discard(play: Play, fight: int) -> str:
    """Those who have been overcome in it are still worth their XP."""
    if chosen := find(play.campaign.fights, fight):
        ending.break_off(play, chosen)
    play.change(fights=without(play.campaign.fights, fight))
    if chosen and not chosen.routed:
        rooms.note_if_cleared(play, chosen.room)
    return "discarding the fight"


def _less(fight: Fight, who: Sequence[int]) -> tuple[Place, ...]:
    return order.closed_up(
        place.but(target=None, pinned=False) if place.target in who else place
        for place in fight.places
        if place.id not in who
    )


@action("leave fight")
def remove(play: Play, who: tuple[int, ...]) -> str:
    """Take combatants out, with no XP for them."""
    creatures = [play.creature(id) for id in who]
    fight = play.the_fight
    foes = tuple(foe for foe in fight.foes if foe.id not in who)
    play.change_fight(
        foes=foes,
        groups=tuple(g for g in fight.groups if any(foe.group == g.id for foe in foes)),
        places=_less(fight, who),
        left=(*fight.left, *(c.id for c in creatures if not isinstance(c, Foe))),
    )
    names = words.listed(creature.name for creature in creatures)
    audience = onlookers(*creatures) if fight.begun else "referee"
    play.log("combat", f"Out of the fight: {names}.", "", creatures, audience)
    return f"removing {names}"


def _admit(play: Play, joining: list[Character]) -> None:
    """Before the first round they take their places in the march, and after it the rear."""
    ids, fight = {character.id for character in joining}, play.the_fight
    for other in order.other_halves(play):  # nobody is in two at once
        if gone := [place.id for place in other.places if place.id in ids]:
            play.put_fight(other.but(places=_less(other, gone), left=(*other.left, *gone)))
    play.change_fight(left=tuple(id for id in fight.left if id not in ids))
    ranks = order.marching_ranks(play.fighting)
    rear = max((place.rank for place in fight.places if place.side == "party"), default=0)
    if fight.round:
        ranks = dict.fromkeys(ids, rear + 1 if rear else 0)
    new = (Place.of(c) for c in play.fighting if not play.place(c.id))
    places = (p.but(rank=ranks.get(p.id) or p.rank) for p in (*fight.places, *new))
    play.change_fight(places=order.closed_up(places))


@action("split party")
def split(play: Play, who: tuple[int, ...]) -> str:
    """Of the party, only these are in the fight."""
    fight = play.the_fight
    if not any(character.id in who for character in play.party):
        raise Refusal("Leave at least one of the party in the fight.")
    if joining := [c for c in play.party if c.id in who and c.id in fight.left]:
        _admit(play, joining)
        play.log("combat", f"Into the fight: {play.named(joining)}.", "", joining, fight.audience)
    if leaving := tuple(c.id for c in play.fighting if c.id not in who):
        remove(leaving).run(play)
    return "the choice of who fights"


@action("rejoin fight")
def rejoin(play: Play, who: int) -> str:
    character = play.character(who)
    _admit(play, [character])
    play.log("combat", f"{character.name} joins the fight.", who=[character])
    return f"{character.name}'s joining"


@action("mark monster")
def mark(play: Play, who: int, marked: bool) -> str:
    """R19: a marked monster saves against death as a character does."""
    foe = play.put(play.foe(who).but(marked=marked))
    news = "falls as a character does" if marked else "dies at 0 hp"
    play.log("ruling", f"{foe.name} {news}.", who=[foe], audience="referee")
    if foe.down and not marked:
        status.kill(play, who, "no hit points left")
    return f"marking {foe.name}"


@action("change side")
def change_side(play: Play, who: int, side: Side) -> str:
    foe = play.foe(who)
    play.change_place(who, side=side, target=None, pinned=False)
    if play.the_fight.system == "side":
        play.change_place(who, count=None, ready=False)
    play.log("combat", f"{foe.name} now fights for the {side}.", "", [foe], onlookers(foe))
    return f"{foe.name}'s change of side"


@action("set speed")
def set_speed(play: Play, who: int, speed: int) -> str:
    play.put_group(play.group(play.foe(who)).but(speed=speed))
    return "the change of speed"


@action("set evil")
def set_evil(play: Play, who: int, evil: bool) -> str:
    play.put_group(play.group(play.foe(who)).but(evil=evil))
    return "the ruling on evil"
