"""The places where the party stays between adventures."""

from rules import limits, words
from rules.creatures import savings
from rules.engine import Game, Play, action
from rules.model.character import Deposit
from rules.model.money import GP
from rules.model.record import find, put, without
from rules.model.world import Location
from rules.refusal import Refusal


def upkeep(game: Game) -> int:
    """Copper a day, where the party is."""
    own = game.location.upkeep
    return game.rules.upkeep * GP if own is None else own


def known(game: Game, id: int) -> Location:
    if (location := find(game.campaign.locations, id)) is None:
        raise Refusal("That place is no longer in the campaign.")
    return location


@action("keep location")
def keep(play: Play, location: Location) -> str:
    """A location with no id is new."""
    new = location.but(id=location.id or play.new_id(), name=words.name(location.name))
    limits.modifiers(*new.standing.values())
    if min([new.upkeep or 0, *new.rates.values()]) < 0:
        raise Refusal("A price cannot be below nothing.")
    play.change(locations=put(play.campaign.locations, new))
    return f"the change to {new.name}" if location.id else f"adding {new.name}"


@action("move to")
def move_to(play: Play, location: int) -> str:
    name = known(play, location).name
    if location != play.location.id:
        play.change(location=location)
        play.log("downtime", f"The party is now in {name}.", tale="story")
    return f"the move to {name}"


@action("hear rumour")
def hear_rumour(play: Play, location: int) -> str:
    """One at random of those that have not been heard."""
    place = known(play, location)
    if not (fresh := [n for n, each in enumerate(place.rumours) if each.heard is None]):
        raise Refusal(f"{place.name} has no rumour that has not been heard.")
    rumours = list(place.rumours)
    rumour = rumours[index := play.at_random("rumour", fresh, "Which rumour?")]
    rumours[index] = rumour.but(heard=play.clock)
    play.change(locations=put(play.campaign.locations, place.but(rumours=tuple(rumours))))
    text = f"A rumour in {place.name}{', which is false' if rumour.false else ''}: {rumour.text}"
    play.log("downtime", text, play.rolled(), audience="referee")
    return "the rumour"


def _move_the_savings(play: Play, gone: int, to: Location) -> None:
    for who in play.campaign.characters:
        if not (kept := who.saved_in(gone)).empty:
            savings.keep(play, who.id, Deposit(gone))
            savings.add(play, who.id, to.id, kept.coins, *kept.items)
            play.log("ruling", f"{who.name}'s savings are moved to {to.name}.", who=[who])
    if play.campaign.fund.place == gone:
        play.change(fund=play.campaign.fund.but(place=to.id))


@action("remove location")
def remove(play: Play, location: int) -> str:
    name = known(play, location).name
    if not (left := without(play.campaign.locations, location)):
        raise Refusal("A campaign needs at least one place to come home to.")
    _move_the_savings(play, location, left[0])
    everyone = play.campaign.characters
    play.change(
        locations=left,
        location=left[0].id if play.campaign.location == location else play.campaign.location,
        characters=tuple(c for c in everyone if not c.prospect or c.prospect.location != location),
    )
    return f"removing {name}"
