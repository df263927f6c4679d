"""Torches and lanterns."""

from typing import Literal

from rules import clock, pack
from rules.action import action
from rules.game import Game
from rules.model.character import Character
from rules.model.record import without
from rules.model.world import Light
from rules.play import Play

Flame = Literal["torch", "lantern"]
FUEL: dict[Flame, str] = {"torch": "torch", "lantern": "oil"}


def supply(character: Character, flame: Flame) -> int:
    return sum(item.quantity for item in character.items if item.key == FUEL[flame])


def bearers(game: Game, flame: Flame) -> list[Character]:
    """Those who could light one, the likeliest first: a retainer's hands are freer."""
    able = [c for c in game.party if c.standing and supply(c, flame)]
    able = [c for c in able if flame == "torch" or c.carried("lantern")]
    return sorted(able, key=lambda c: (c.service is None, -supply(c, flame)))


def left(game: Game, light: Light) -> str:
    return "no end" if light.ends is None else clock.span(light.ends - game.clock)


def kindle(play: Play, name: str, bearer: int, rounds: int | None) -> None:
    light = Light(play.new_id(), name, bearer, None if rounds is None else play.clock + rounds)
    play.change_delve(lights=(*play.campaign.delve.lights, light))


@action
def light(play: Play, who: int, flame: Flame) -> str:
    bearer = play.character(who)
    if flame == "lantern" and not bearer.carried("lantern"):
        play.forbid(f"{bearer.name} has no lantern.", bearer)
    if fuel := bearer.carried(FUEL[flame]):
        pack.remove(play, who, fuel, 1)
    else:
        play.forbid(f"{bearer.name} has no {FUEL[flame]}.", bearer)
    turns = play.rules.torch_turns if flame == "torch" else play.rules.lantern_turns
    kindle(play, flame, who, turns * clock.TURN)
    detail = f"{turns} turns · {supply(play.character(who), flame)} more in the pack"
    play.log("exploring", f"{bearer.name} lights a {flame}.", detail, [bearer])
    return f"lighting the {flame}"


@action
def douse(play: Play, light: int) -> str:
    lights = play.campaign.delve.lights
    for each in (each for each in lights if each.id == light):
        bearer = play.creature(each.bearer)
        play.log("exploring", f"{bearer.name}'s {each.name} is put out.", who=[bearer])
    play.change_delve(lights=without(lights, light))
    return "putting out the light"
