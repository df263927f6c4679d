"""What follows by itself from any action."""

from rules.combat import initiative, morale, muster, order, sighting, tactics
from rules.creatures import lights, status
from rules.engine import Play
from rules.model.character import Character
from rules.model.fight import Place


def settle(play: Play) -> None:
    lights.follow(play)
    muster.answer_summons(play)
    if play.fight is None:
        return
    tactics.release(play)
    sighting.follow(play)
    _muster(play)
    if play.the_fight.round:
        initiative.admit_latecomers(play)
        _advance(play)
        _muster(play)
    morale.raise_if_due(play)


def _muster(play: Play) -> None:
    """The party in the fight is tonight's party, with those who fell in it."""
    fight = play.the_fight
    party = play.fighting
    wanted, foes = {character.id for character in party}, {foe.id for foe in fight.foes}

    def stays(place: Place) -> bool:
        if place.id in foes:
            return True
        creature = play.find(place.id)
        if isinstance(creature, Character):
            if creature.has("fled") and play.outset(place.id) and not place.acted:
                return fight.simultaneous(place)  # A2: the blow comes before the flight
            return place.id in wanted or (creature.fate is not None and place.id not in fight.left)
        return creature is not None

    places = [place for place in fight.places if stays(place)]
    if len(places) < len(fight.places):
        places = list(order.closed_up(places))
    known, ranks = {place.id for place in places}, order.marching_ranks(party)
    places += [
        Place(c.id, "party", rank=ranks[c.id], most_hp=c.hp) for c in party if c.id not in known
    ]
    if tuple(places) != fight.places:
        play.change_fight(places=tuple(places))


def _advance(play: Play) -> None:
    """Move the count on to the next who can act."""
    while True:
        fight = play.the_fight
        waiting = [place for place in fight.places if order.has_action(play, fight, place)]
        count = min((place.count or 0 for place in waiting), default=None)
        if count != fight.count and fight.tied:
            # The instant is over, and what happened in it now holds.
            over = [p.but(ready=False) if p.count == fight.count else p for p in fight.places]
            play.change_fight(places=tuple(place.but(outset=None) for place in over))
            continue
        if count is None:
            return
        if count != fight.count:
            play.change_fight(count=count)
        # A2 spares the action of one who is stunned on the count itself.
        arriving = [
            place for place in waiting if place.count == count and not fight.simultaneous(place)
        ]
        stunned = [place.id for place in arriving if play.creature(place.id).has("stunned")]
        play.change_places((place.id for place in arriving if not place.ready), ready=True)
        if not stunned:
            return
        for id in stunned:
            _lose_the_action(play, id)


def _lose_the_action(play: Play, id: int) -> None:
    creature = play.creature(id)
    play.change_place(id, acted=True)
    # A stun with a duration runs out on the clock instead.
    if any(held.name == "stunned" and held.ends is None for held in creature.conditions):
        status.remove(play, id, "stunned")
    play.log("combat", f"{creature.name} is stunned, and loses the action.", who=[creature])
