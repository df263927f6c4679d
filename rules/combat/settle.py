"""What follows by itself from any action while a fight is on."""

from rules import status
from rules.combat import initiative, morale, order
from rules.model.character import Character
from rules.model.fight import Place
from rules.play import Play


def settle(play: Play) -> None:
    if play.fight is None:
        return
    _muster(play)
    if play.the_fight.round:
        initiative.admit_latecomers(play)
        _advance(play)
    morale.raise_if_due(play)


def _muster(play: Play) -> None:
    """The party in the fight is tonight's party, with those who fell in it."""
    fight = play.the_fight
    party = [c for c in play.party if c.id not in fight.left]
    wanted = {character.id for character in party}

    def stays(place: Place) -> bool:
        creature = play.find(place.id)
        if isinstance(creature, Character):
            return place.id in wanted or (creature.fate is not None and place.id not in fight.left)
        return creature is not None

    places = [place for place in fight.places if stays(place)]
    known, rear = {place.id for place in places}, max((c.rank for c in party), default=0)
    places += [
        Place(c.id, "party", rank=c.rank or rear, opening_hp=c.hp)
        for c in party
        if c.id not in known
    ]
    if tuple(places) != fight.places:
        play.change_fight(places=tuple(places))


def _advance(play: Play) -> None:
    """Move the count on to the next who can act."""
    while True:
        fight = play.the_fight
        waiting = [place for place in fight.places if order.has_action(play, fight, place)]
        if not waiting:
            return
        count = min(place.count or 0 for place in waiting)
        if count != fight.count:
            play.change_fight(count=count)
        arriving = [place for place in waiting if place.count == count and not place.ready]
        if not arriving:
            return
        for place in arriving:
            creature = play.creature(place.id)
            play.change_place(place.id, ready=True, acted=creature.has("stunned"))
            if creature.has("stunned"):
                status.lift(play, place.id, "stunned")
                play.log(
                    "combat", f"{creature.name} is stunned, and loses the action.", "", [creature]
                )
