"""The ways between places that are kept for next time, and what their ends are called."""

from rules import words
from rules.engine import Game, Play, action
from rules.library import rooms
from rules.model.record import find, put, without
from rules.model.road import MOST_LEGS, MOST_MILES, Route
from rules.refusal import Refusal

WILDS = "the wilds"


def called(game: Game, place: int | None) -> str:
    if town := find(game.campaign.locations, place):
        return town.name
    level = rooms.place(game, place)
    return level[0].name if level else WILDS


def title(game: Game, route: Route) -> str:
    ends = words.sentence(f"{called(game, route.start)} to {called(game, route.to)}")[:-1]
    return f"{ends} ({route.name})" if route.name else ends


def whereabouts(game: Game) -> int | None:
    """Where a journey is likely to start."""
    campaign = game.campaign
    if campaign.journey:
        return None
    return (
        campaign.delve.place
        if campaign.adventure.begun and not campaign.adventure.in_town
        else game.location.id
    )


def checked(route: Route) -> Route:
    if not 1 <= len(route.legs) <= MOST_LEGS:
        raise Refusal(f"A journey has from 1 to {MOST_LEGS} legs.")
    if not all(1 <= leg.miles <= MOST_MILES for leg in route.legs):
        raise Refusal(f"A leg is from 1 to {MOST_MILES:,} miles.")
    return route.but(name=words.name(route.name) if route.name.strip() else "")


def store(play: Play, route: Route) -> Route:
    """It takes the place of one with the same ends and name, whichever way that runs."""
    route = checked(route)
    for kept in play.campaign.routes:
        for each in (kept, kept.back):
            if (each.start, each.to, each.name) == (route.start, route.to, route.name):
                route = route.but(id=kept.id)
                play.change(routes=put(play.campaign.routes, route if each is kept else route.back))
                return route
    route = route.but(id=play.new_id())
    play.change(routes=(*play.campaign.routes, route))
    return route


@action("keep route")
def keep(play: Play, route: Route) -> str:
    store(play, route)
    return "keeping the journey"


@action("forget route")
def forget(play: Play, route: int) -> str:
    play.change(routes=without(play.campaign.routes, route))
    return "forgetting the journey"
