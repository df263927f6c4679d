"""Torches and lanterns."""

from typing import Literal

from rules import clock
from rules.creatures import inventory
from rules.engine import Game, Play, action, conditions
from rules.model.character import Character
from rules.model.record import find, put, without
from rules.model.world import Light
from rules.refusal import Refusal

Flame = Literal["torch", "lantern"]
# The type of item that each burns.
FUEL: dict[Flame, str] = {"torch": "torch", "lantern": "oil"}


def supply(character: Character, flame: Flame) -> int:
    return sum(item.quantity for item in character.items if FUEL[flame] in item.types)


def bearers(game: Game, flame: Flame) -> list[Character]:
    """Those who could light one, the likeliest first: someone with a hand free, or a retainer."""
    able = [c for c in game.party if conditions.able(c) and supply(c, flame)]
    able = [c for c in able if flame == "torch" or c.carried("lantern")]
    return sorted(able, key=lambda c: (_hands_full(c), c.service is None, -supply(c, flame)))


def _hands_full(who: Character) -> bool:
    return any(item.in_use and (item.kind == "shield" or item.two_handed) for item in who.items)


def in_the_dark(game: Game) -> bool:
    """Only where a key is open: elsewhere the DM may not be counting torches."""
    delve = game.campaign.delve
    return delve.room is not None and not (delve.outdoors or burning(game))


def burning(game: Game) -> list[Light]:
    """Those that the party has. One whose bearer has stayed behind is with them."""
    lights = game.campaign.delve.lights
    party = {character.id for character in game.party} if lights else set()
    return [light for light in lights if light.bearer in party]


def _change_bearer(play: Play, light: Light, to: Character) -> None:
    play.change_delve(lights=put(play.campaign.delve.lights, light.but(bearer=to.id)))


def hand_on(play: Play, giver: Character, taker: Character, name: str) -> None:
    for light in play.campaign.delve.lights:
        if (light.bearer, light.name) == (giver.id, name):
            _change_bearer(play, light, taker)


def _pass(play: Play, light: Light, to: Character) -> None:
    """A lantern goes with its flame."""
    _change_bearer(play, light, to)
    if light.name == "lantern" and (lantern := play.character(light.bearer).carried("lantern")):
        inventory.add(play, to.id, inventory.remove(play, light.bearer, lantern, 1))


def follow(play: Play) -> None:
    """The light of the dead is picked up. Anyone else who is lost to the party takes it along,
    and a statue's is stone too.
    """
    for light in play.campaign.delve.lights:
        bearer = play.find(light.bearer)
        if not isinstance(bearer, Character) or not (bearer.fate or bearer.statue):
            continue
        able = [c for c in play.party if conditions.able(c)]
        if bearer.dead and bearer.present and able:
            taker = min(able, key=lambda c: (_hands_full(c), c.service is None))
            _pass(play, light, taker)
            text = f"{taker.name} picks up {bearer.name}'s {light.name}."
        else:
            play.change_delve(lights=without(play.campaign.delve.lights, light.id))
            text = f"{bearer.name}'s {light.name} is lost to the party."
        play.log("exploring", text, who=[bearer])


@action("hand over light")
def hand_over(play: Play, light: int, to: int) -> str:
    lit, taker = find(play.campaign.delve.lights, light), play.character(to)
    if lit is None or lit.bearer == to:
        raise Refusal("Choose a light that is burning, and someone else to carry it.")
    giver = play.character(lit.bearer)
    _pass(play, lit, taker)
    play.log("exploring", f"{giver.name} hands {taker.name} the {lit.name}.", who=[giver, taker])
    return f"handing over the {lit.name}"


def left(game: Game, light: Light) -> str:
    return "no end" if light.ends is None else clock.span(light.ends - game.clock)


def kindle(play: Play, name: str, bearer: int, rounds: int | None) -> None:
    light = Light(play.new_id(), name, bearer, None if rounds is None else play.clock + rounds)
    play.change_delve(lights=(*play.campaign.delve.lights, light))


@action("light")
def light(play: Play, who: int, flame: Flame) -> str:
    bearer = play.character(who)
    if flame == "lantern" and not bearer.carried("lantern"):
        play.forbid("no lantern", f"{bearer.name} has no lantern.", bearer)
    if fuel := bearer.carried(FUEL[flame]):
        inventory.remove(play, who, fuel, 1)
    else:
        play.forbid("no fuel", f"{bearer.name} has no {FUEL[flame]}.", bearer)
    turns = play.rules.torch_turns if flame == "torch" else play.rules.lantern_turns
    kindle(play, flame, who, turns * clock.TURN)
    detail = f"{turns} turns · {supply(play.character(who), flame)} more in the pack"
    play.log("exploring", f"{bearer.name} lights a {flame}.", detail, [bearer])
    return f"lighting the {flame}"


@action("douse")
def douse(play: Play, light: int) -> str:
    lights = play.campaign.delve.lights
    for each in (each for each in lights if each.id == light):
        bearer = play.creature(each.bearer)
        play.log("exploring", f"{bearer.name}'s {each.name} is put out.", who=[bearer])
    play.change_delve(lights=without(lights, light))
    return "putting out the light"
