"""What follows by itself from any action."""

from rules.combat import initiative, morale, muster, order, sighting, tactics
from rules.creatures import lights, status
from rules.engine import Play
from rules.model.character import Character
from rules.model.fight import Place


def settle(play: Play) -> None:
    if play.stirred or not order.first_up(play):
        _follow(play)
        play.stirred = False


def _follow(play: Play) -> None:
    lights.follow(play)
    muster.answer_summons(play)
    if play.fight is None:
        return
    tactics.release(play)
    sighting.follow(play)
    _muster(play)
    if play.the_fight.round:
        initiative.admit_latecomers(play)
        if _advance(play):
            _muster(play)
    morale.raise_if_due(play)


def _muster(play: Play) -> None:
    """The party in the fight is tonight's party, with those who fell in it."""
    fight, party = play.the_fight, play.fighting
    odd = play.places.keys() ^ {each.id for each in (*party, *fight.foes)}
    new = [character for character in party if character.id in odd]
    gone = [id for id in odd if id in play.places and not _lingers(play, play.places[id])]
    if not (new or gone):
        return
    places = order.closed_up(p for p in fight.places if p.id not in gone) if gone else fight.places
    ranks = order.marching_ranks(party)
    joining = (Place.of(c, ranks[c.id]) for c in new)
    play.change_fight(places=(*places, *joining))


def _lingers(play: Play, place: Place) -> bool:
    """For one who is no longer of the party."""
    creature, fight = play.find(place.id), play.the_fight
    if not isinstance(creature, Character):
        return creature is not None
    if creature.has("fled") and play.outset(place.id) and not place.acted:
        return fight.simultaneous(place)  # A2: the blow comes before the flight
    return creature.fate is not None and place.id not in fight.left


def _advance(play: Play) -> bool:
    """Move the count on to the next who can act. True if a shared count has ended."""
    ended = False
    while True:
        fight = play.the_fight
        waiting = order.next_up(play)
        count = waiting[0].count if waiting else None
        if count != fight.count and fight.tied:
            # The instant is over, and what happened in it now holds.
            over = [p.but(ready=False) if p.count == fight.count else p for p in fight.places]
            play.change_fight(places=tuple(place.but(outset=None) for place in over))
            ended = True
            continue
        if count is None:
            return ended
        if count != fight.count:
            play.change_fight(count=count)
        arriving, stunned = [], []
        for place in waiting:
            if not place.ready:
                arriving.append(place.id)
            # A2 spares the action of one who is stunned on the count itself.
            if play.creature(place.id).has("stunned") and not fight.simultaneous(place):
                stunned.append(place.id)
        if arriving:
            play.change_places(arriving, ready=True)
        if not stunned:
            return ended
        for id in stunned:
            _lose_the_action(play, id)


def _lose_the_action(play: Play, id: int) -> None:
    creature = play.creature(id)
    play.change_place(id, acted=True)
    # A stun with a duration runs out on the clock instead.
    if any(held.name == "stunned" and held.ends is None for held in creature.conditions):
        status.remove(play, id, "stunned")
    play.log("combat", f"{creature.name} is stunned, and loses the action.", who=[creature])
