"""The short notes that are shown beside a name."""

from rules import clock
from rules.creatures import levels, lights
from rules.engine import Game
from rules.model.character import Character
from rules.model.creature import Creature
from rules.model.money import money
from rules.rulebook import NORMAL_MAN
from ui.kit.painting import Chip

_BOONS = ("blessed", "shielded", "warded", "invisible")


def state(game: Game, creature: Creature) -> list[Chip]:
    if creature.fate:
        return [(creature.fate.kind, "bad" if creature.dead else "plain")]
    chips = []
    if creature.dies_at is not None:
        chips.append((f"dies in {clock.span(creature.dies_at - game.clock)}", "bad"))
    if creature.down:
        chips.append(("down", "bad"))
    if isinstance(creature, Character) and creature.service and creature.service.morale_due:
        chips.append(("morale due", "warn"))
    for held in creature.conditions:
        left = "" if held.ends is None else f" {clock.span(held.ends - game.clock)}"
        chips.append((held.name + left, "good" if held.name in _BOONS else "warn"))
    return chips


def affairs(game: Game, character: Character) -> list[Chip]:
    """With the state, for the party rail."""
    chips = state(game, character)
    if character.fate:
        return chips
    if character.calling == NORMAL_MAN and character.xp:
        chips.append(("choose a class", "warn"))
    elif character.level and levels.can_rise(game, character):
        chips.append(("level up", "warn"))
    for light in game.campaign.delve.lights:
        if light.bearer == character.id:
            chips.append((f"{light.name} {lights.left(game, light)}", "plain"))
    if character.service and character.service.waits and not character.has("fled"):
        chips.append(("waits outside", "plain"))
    if character.service and game.character(character.service.employer).fate:
        chips.append(("no employer", "warn"))
    if character.owes:
        chips.append((f"owes {money(character.owes)}", "plain"))
    return chips
