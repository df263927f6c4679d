"""Setting off, arriving, and the DM's say over a journey that is under way."""

from rules import words
from rules.adventure import setting_out
from rules.engine import Game, Play, action
from rules.explore import turns
from rules.library import rooms
from rules.model.record import find
from rules.model.road import FASTEST, MILE, Journey, Leg, Route
from rules.refusal import Refusal
from rules.road import pace, routes
from rules.town import hiring


def under_way(game: Game) -> Journey:
    if (journey := game.campaign.journey) is None:
        raise Refusal("The party is not on a journey. Choose Journey… on the Explore tab.")
    return journey


def put(play: Play, journey: Journey) -> Journey:
    """The ground is wherever it has got to."""
    play.change(journey=journey)
    play.change_delve(terrain=pace.ground(journey))
    return journey


def _tell(play: Play, said: str, place: int | None, detail: str = "") -> None:
    """The place's name goes where `said` has a gap."""
    level = rooms.place(play, place)
    rooms.tell(play, said, level[0] if level else None, routes.called(play, place), detail)


def _check_move(move: int | None) -> None:
    if move is not None and not 1 <= move <= FASTEST:
        raise Refusal(f"A movement rate is from 1′ to {FASTEST}′ a turn.")


@action("set off")
def set_off(
    play: Play, route: Route, move: int | None = None, foraging: bool = False, keep: bool = False
) -> str:
    """For anywhere but a town, it is the start of an adventure. A day that has begun goes on."""
    turns.at_peace(play)
    _check_move(move)
    route, old = routes.store(play, route) if keep else routes.checked(route), play.campaign.journey
    journey = Journey(route, move, foraging)
    if old and old.today:
        journey = journey.but(today=old.today.but(ground={}), days=1, hungry=old.hungry)
    if not (play.campaign.adventure.begun or find(play.campaign.locations, route.to)):
        fit = setting_out.likely(play)
        setting_out.set_out(tuple(who.id for who in play.party if who.id in fit)).run(play)
    pace.needed_movement(play, journey)
    hiring.disperse(play)
    play.change_adventure(in_town=False)
    play.change_delve(
        outdoors=True, table="", place=None, room=None, told="", encounter=None, turns=0
    )
    put(play, journey)
    legs = (f"{leg.miles:,} {play.book.terrain(leg.terrain).name.lower()}" for leg in route.legs)
    town = find(play.campaign.locations, route.start)
    goes = f"leaves {town.name}" if town else "takes the road"
    _tell(play, f"The party {goes} for {{}}.", route.to, f"Miles: {', '.join(legs)}")
    return "setting off"


def arrive(play: Play) -> None:
    journey = under_way(play)
    to, days = journey.route.to, words.counted(journey.days, "day")
    play.change(journey=None)
    if town := find(play.campaign.locations, to):
        play.change(location=town.id)
        play.change_adventure(in_town=True)
        play.change_delve(outdoors=False)
    elif level := rooms.place(play, to):
        rooms.open_key(play, level[1])
    play.change_delve(turns=0, since_rest=0, since_check=0)
    after = f", after {days} on the road" if journey.days > 1 else ""
    _tell(play, f"The party reaches {{}}{after}.", to)


@action("turn back")
def turn_back(play: Play) -> str:
    """By the way that they came. It is counted in whole miles."""
    journey, legs = under_way(play), list[Leg]()
    behind = max(1, -(-journey.done // MILE))
    for leg in journey.route.legs:
        if miles := min(leg.miles, behind - sum(each.miles for each in legs)):
            legs.append(leg.but(miles=miles))
    route = journey.route.but(legs=tuple(legs)).back
    done = route.miles * MILE - max(1, journey.done)
    put(play, journey.but(route=route, done=done))
    _tell(play, "The party turns back for {}.", route.to)
    return "turning back"


@action("end journey")
def leave_the_road(play: Play) -> str:
    """The party stays where it is, out of doors."""
    terrain = play.book.terrain(pace.ground(under_way(play)))
    play.change(journey=None)
    play.log(
        "exploring",
        f"The party breaks off its journey in the {terrain.name.lower()}.",
        tale="story",
    )
    return "breaking off the journey"


@action("set progress")
def set_progress(play: Play, miles: int) -> str:
    """The DM's own figure for how far they have come. They are no longer lost."""
    journey = under_way(play)
    if not 0 <= miles <= journey.route.miles:
        raise Refusal(f"The journey is {journey.route.miles:,} miles long.")
    today = journey.today and journey.today.but(bearings=None)
    text = f"Miles behind the party: {pace.miles(journey.done)} to {miles:,}."
    play.log("ruling", text, "Set by the DM", audience="referee")
    if not put(play, journey.but(done=miles * MILE, today=today, astray=False)).left:
        arrive(play)
    return "the change to the journey"


@action("set travel")
def set_travel(play: Play, move: int | None, foraging: bool) -> str:
    """With no `move` they are on foot."""
    _check_move(move)
    put(play, under_way(play).but(move=move, foraging=foraging))
    return "the change to the journey"
