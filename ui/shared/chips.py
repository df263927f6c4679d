"""The short notes that are shown beside a name."""

from rules import clock
from rules.creatures import levels, lights
from rules.engine import Game, conditions
from rules.model.character import Character
from rules.model.creature import Creature
from rules.model.fight import Foe
from rules.model.money import money
from rules.rulebook import NORMAL_MAN
from ui.kit.painting import Chip


def state(game: Game, creature: Creature) -> list[Chip]:
    """The gravest first, since the last may be cut off."""
    if creature.fate:
        return [(creature.fate.kind, "bad" if creature.dead else "plain")]
    dying: list[Chip] = [("down", "bad")] if creature.down else []
    if creature.dies_at is not None:
        dying.insert(0, (f"dies in {clock.span(creature.dies_at - game.clock)}", "bad"))
    if isinstance(creature, Character) and creature.service and creature.service.morale_due:
        dying.append(("morale due", "warn"))
    helpless: list[Chip] = []
    others: list[Chip] = []
    for held in conditions.gravest_first(creature):
        means = conditions.meaning(held.name)
        left = "" if held.ends is None else f" {clock.span(held.ends - game.clock)}"
        tone = "bad" if means.helpless else "good" if means.boon else "warn"
        (helpless if means.helpless else others).append((held.name + left, tone))
    return [*helpless, *dying, *others]


def in_play(game: Game, creature: Creature) -> list[Chip]:
    """With the state, their part in a fight."""
    chips, fight, place = state(game, creature), game.fight, game.place(creature.id)
    if creature.fate or fight is None:
        return chips
    if place is None:
        return [*chips, ("not in the fight", "plain")] if creature.id in fight.left else chips
    if place.declared:
        chips.append((f"declared {place.declared[1]}", "good"))
    if isinstance(creature, Foe):
        marks = (
            ("hidden", "secret", creature.hidden),
            ("ally", "good", place.side == "party"),
            ("not seen yet", "secret", creature.arriving),
            ("marked", "plain", creature.marked),
        )
        chips += [(name, tone) for name, tone, is_so in marks if is_so]
    if place.pinned and (target := game.find(place.target)):
        chips.append((f"on {target.name}", "plain"))
    return chips


def affairs(game: Game, character: Character) -> list[Chip]:
    """With all of that, what else a party card shows."""
    chips = in_play(game, character)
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
