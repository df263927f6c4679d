"""The short notes that are shown beside a name."""

from rules import clock, words
from rules.creatures import levels, lights, regeneration
from rules.engine import Game, conditions
from rules.model.character import Character
from rules.model.character_class import NORMAL_MAN
from rules.model.creature import Condition, Creature
from rules.model.fight import Foe
from rules.model.money import money
from ui.kit.painting import Chip


def conditions_of(game: Game, creature: Creature) -> dict[str, Condition]:
    """By what each one's chip says. Several of one name share a chip."""
    alike: dict[str, list[Condition]] = {}
    for held in conditions.gravest_first(creature):
        alike.setdefault(held.name, []).append(held)
    place, found = game.place(creature.id), {}
    for name, (held, *more) in alike.items():
        text = f"{name} ×{len(more) + 1}" if more else name
        times = sum(m.amount for m in conditions.meaning(held).modifiers if m.what == "attacks")
        if (
            times
            and place
            and place.count is not None
            and not (place.acted or isinstance(creature, Foe))
        ):
            text += f" · {place.attacks + 1} of {times}"
        elif held.ends is not None:
            text += f"{' ·' if more else ''} {clock.span(held.ends - game.clock)}"
        found[text + (f" · {held.hp} hp" if held.hp else "")] = held
    return found


def state(game: Game, creature: Creature) -> list[Chip]:
    """The gravest first, since the last may be cut off."""
    mending = regeneration.outlook(game, creature) if creature.hurt_at is not None else ""
    if creature.fate:
        return [
            (mending, "warn")
            if mending
            else (creature.fate.kind, "bad" if creature.dead else "plain")
        ]
    dying: list[Chip] = [("down", "bad")] if creature.down else []
    if creature.dies_at is not None:
        dying.insert(0, (f"dies in {clock.span(creature.dies_at - game.clock)}", "bad"))
    if isinstance(creature, Character) and creature.service and creature.service.morale_due:
        dying.append(("morale due", "warn"))
    helpless: list[Chip] = []
    others: list[Chip] = []
    for text, held in conditions_of(game, creature).items():
        still = conditions.helpless(creature.but(conditions=(held,)))
        tone = "bad" if still else "good" if conditions.meaning(held).boon else "warn"
        (helpless if still else others).append((text, "secret" if held.secret else tone))
    return [*helpless, *dying, *others, *([(mending, "warn")] if mending else [])]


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
    for item in character.items:
        if item.in_use and item.known_as and item.damage and item.plus and game.place(character.id):
            chips.append((f"{words.signed(item.plus)} unknown", "secret"))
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
    if any(wound.half_movement for wound in character.wounds):
        chips.append(("half movement", "warn"))
    if (journey := game.campaign.journey) and (nights := journey.hungry.get(character.id)):
        chips.append((f"hungry {words.counted(nights, 'day')}", "warn"))
    if character.owes:
        chips.append((f"owes {money(character.owes)}", "plain"))
    return chips
