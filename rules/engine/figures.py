"""What is derived from a sheet or a bestiary entry: modifiers, AC, THAC0, saves, movement."""

from bisect import bisect_left
from math import prod

from rules import words
from rules.engine import traits
from rules.engine.game import Game
from rules.engine.traits import Facts
from rules.hit_dice import HitDice
from rules.model.character import Character
from rules.model.character_class import NORMAL_MAN, CharacterClass, Saves
from rules.model.creature import Creature
from rules.model.fight import Foe
from rules.model.item import Item
from rules.model.monster import SAVE_AS
from rules.model.terms import ABILITIES, SAVES, Ability, Figure, Save, Size
from rules.words import Parts

UNARMOURED = 9
UNROLLED = 10
LAST_HIT_DIE = 9

_BAND_TOPS = (3, 5, 8, 12, 15, 17, 18)


def band(score: int) -> int:
    """From -3 for a score of 3 to +3 for 18."""
    return bisect_left(_BAND_TOPS, score) - 3


def original_score(creature: Creature, ability: Ability) -> int:
    scores = creature.scores if isinstance(creature, Character) else None
    return scores[ABILITIES.index(ability)] if scores else UNROLLED


def own_score(creature: Creature, ability: Ability) -> int:
    """With wounds, but without magic. It may be below the least that counts."""
    lost = sum(n for wound in creature.wounds for which, n in wound.losses if which == ability)
    return original_score(creature, ability) - lost


def bare_score(creature: Creature, ability: Ability) -> int:
    value = own_score(creature, ability)
    own = [each for each in traits.borne(creature) if each.of == ability]
    value = next((each.amount for each in own[::-1] if each.what == "score set"), value)
    value += sum(each.amount for each in own if each.what == "score")
    return value >> sum(each.what == "score halved" for each in own)


def score(creature: Creature, ability: Ability) -> int:
    worn = any(item.powers and item.in_use for item in creature.items)
    plain = not (worn or creature.wounds or creature.conditions or creature.traits)
    return max(3, min(18, (original_score if plain else bare_score)(creature, ability)))


def as_known(creature: Creature) -> Creature:
    """Without what the players cannot have put on the sheet."""
    if any(trait.secret for trait in creature.traits):
        creature = creature.but(traits=tuple(t for t in creature.traits if not t.secret))
    if not any(item.known_as and item.powers for item in creature.items):
        return creature
    return creature.but(items=tuple(item.seen for item in creature.items))


def dexterity(creature: Creature) -> int:
    return score(creature, "DEX") if isinstance(creature, Character) else UNROLLED


def modifier(creature: Creature, ability: Ability) -> int:
    if not (isinstance(creature, Character) or creature.items):
        return 0
    plain = band(score(creature, ability))
    if ability == "CHA":
        plain = (-2, -1, -1, 0, 1, 1, 2)[plain + 3]
    return creature.overrides.get(ability, plain)


def retainer_limit(character: Character) -> int:
    return 4 + band(score(character, "CHA"))


def retainer_morale(character: Character) -> int:
    return 7 + band(score(character, "CHA"))


@traits.by_build
def _natural_hp(game: Game, character: Creature) -> int:
    assert isinstance(character, Character)
    constitution = modifier(character, "CON")
    rolled = sum(max(1, roll + constitution) for roll in character.hp_rolls)
    return rolled + max(0, character.level - LAST_HIT_DIE) * game.calling(character).hp_after_ninth


def max_hp(game: Game, creature: Creature) -> int:
    if isinstance(creature, Foe):
        return creature.max_hp
    assert isinstance(creature, Character)
    return max(1, _natural_hp(game, creature) + creature.hp_adjustment)


def armour(character: Creature) -> Item | None:
    return next((i for i in character.items if i.kind == "armour" and i.in_use), None)


def in_hand(character: Creature) -> list[Item]:
    return [item for item in character.items if item.in_use and item.damage]


def armed(game: Game, creature: Creature) -> bool:
    """With something that can be dropped."""
    if game.class_of(creature):
        return bool(in_hand(creature))
    return any(attack.weapon for routine in game.monster(creature).routines for attack in routine)


def shield(creature: Creature) -> Item | None:
    """The shield that counts. It is slung while both hands are full."""
    if not creature.items or creature.lost("arm"):
        return None
    held = in_hand(creature)
    if len(held) > 1 or any(item.two_handed for item in held):
        return None
    return next((i for i in creature.items if i.kind == "shield" and i.in_use), None)


def _armour_parts(
    game: Game, creature: Creature, facts: Facts, behind: bool
) -> tuple[str, int, Parts]:
    """The parts are added to AC, so more is worse."""
    parts: Parts = []
    if "AC" in creature.overrides:
        name, base = "set to", creature.overrides["AC"]
    elif game.class_of(creature):
        worn = armour(creature)
        name, base = (worn.title, worn.armour_class - worn.plus) if worn else ("", UNARMOURED)
        parts += [(-i.plus, i.name) for i in traits.working(creature) if i.protects]
        parts += [(-1 - held.plus, held.title)] if (held := shield(creature)) else []
        parts.append((-modifier(creature, "DEX"), "DEX"))
    else:
        name, base = "", game.monster(creature).armour_class
    if behind and (held := shield(creature)):
        parts.append((1 + held.plus, "from behind"))
    for fixed, bearer in traits.modifiers(game, creature, "AC set", facts):
        name, base, parts = bearer.label, fixed.amount, [] if fixed.of == "whole" else parts
    for worst, why in traits.parts(game, creature, "AC at worst", facts):
        parts.append((min(0, worst - base - words.total(parts)), why))
    parts += [(-amount, why) for amount, why in traits.parts(game, creature, "AC", facts)]
    return name or "unarmoured", base, parts


def armour_class(
    game: Game, creature: Creature, facts: Facts | None = None, behind: bool = False
) -> int:
    """`facts` are of the blow and of who strikes it."""
    _, base, parts = _armour_parts(game, creature, facts or Facts(game), behind)
    return base + words.total(parts)


def armour_shown(game: Game, creature: Creature) -> str:
    name, base, parts = _armour_parts(game, creature, Facts(game), False)
    return words.sum_shown(f"{name} {words.figure(base)}", base, parts)


def level(game: Game, creature: Creature) -> int:
    """A monster with no class has its hit dice."""
    if isinstance(creature, Character):
        return creature.level
    return game.monster(creature).level or hit_dice(game, creature)


def levels_lent(game: Game, creature: Creature) -> int:
    """Or taken, from a monster that has been drained."""
    return sum(traits.amounts(game, creature, "levels"))


def _fighting_level(game: Game, creature: Creature) -> int:
    return level(game, creature) + levels_lent(game, creature)


def thac0(game: Game, creature: Creature) -> int:
    if "THAC0" in creature.overrides:
        return creature.overrides["THAC0"]
    if calling := game.class_of(creature):
        own = calling.band(_fighting_level(game, creature)).thac0
    else:
        monster, lent = game.monster(creature), levels_lent(game, creature)
        then = HitDice(max(1, monster.hd.dice + lent), monster.hd.plus) if lent else monster.hd
        own = monster.attack_rank + then.thac0 - monster.hd.thac0
    return min([own, *traits.amounts(game, creature, "THAC0 at worst")])


def saves_as(game: Game, monster: Creature) -> tuple[CharacterClass, int]:
    """With the level."""
    match, classes = SAVE_AS.fullmatch(game.monster(monster).save_as), game.book.classes
    assert match
    lettered = (each for each in classes.values() if each.letter == match[1])
    return next(lettered, classes[NORMAL_MAN]), int(match[2] or 0)


def _saves(game: Game, creature: Creature) -> Saves:
    if calling := game.class_of(creature):
        rank = _fighting_level(game, creature)
    else:
        calling, rank = saves_as(game, creature)
        rank += levels_lent(game, creature)
        for least, saves in reversed(calling.monster_saves):
            if rank >= least:
                return saves
    return class_saves(game, calling, rank)


def class_saves(game: Game, calling: CharacterClass, level: int) -> Saves:
    row = calling.band(level)
    return row.basic_saves if row.basic_saves and game.rules.saves == "basic" else row.saves


def save(game: Game, creature: Creature, column: Save) -> int:
    return creature.overrides.get(column, _saves(game, creature)[SAVES.index(column)])


def movement(game: Game, creature: Creature) -> int:
    """Feet a turn. R6: only armour slows a character."""
    if "movement" in creature.overrides:
        return creature.overrides["movement"]
    if game.class_of(creature):
        feet = worn.movement if (worn := armour(creature)) else 120
    else:
        group = game.group(creature)
        speeds = [speed.feet for speed in group.monster.speeds]
        feet = max(speeds) if group.speed is None else speeds[group.speed % len(speeds)]
    halvings = creature.lost("leg") + any(wound.half_movement for wound in creature.wounds)
    feet = max(traits.amounts(game, creature, "movement set"), default=feet)
    rates = {*traits.amounts(game, creature, "movement")}
    return int(feet * prod(rates) / 100 ** len(rates)) >> halvings


def size(game: Game, creature: Creature) -> Size:
    return "man-sized" if isinstance(creature, Character) else game.monster(creature).bulk


def hit_dice(game: Game, creature: Creature) -> int:
    """As a whole number, with less than one counted as one."""
    if isinstance(creature, Character):
        return max(1, min(creature.level, LAST_HIT_DIE))
    return max(1, game.monster(creature).hd.dice)


def rank(game: Game, creature: Creature) -> float:
    """Hit dice as spells count them, with a plus as a half."""
    if isinstance(creature, Character):
        return hit_dice(game, creature)
    dice = game.monster(creature).hd
    return hit_dice(game, creature) + (0.5 if dice.dice and dice.plus > 0 else 0)


def title(game: Game, character: Character) -> str:
    name = game.calling(character).name
    return f"{name} {character.level}" if character.level else name


def with_max_hp(game: Game, character: Character, most: int) -> Character:
    """The dice stay as they fell, and the difference is kept beside them."""
    natural = max_hp(game, character.but(hp_adjustment=0))
    return character.but(hp_adjustment=most - natural)


def figure(game: Game, creature: Creature, name: Figure) -> int:
    """Any of the figures that the DM can override."""
    match name:
        case "AC":
            return armour_class(game, creature)
        case "THAC0":
            return thac0(game, creature)
        case "movement":
            return movement(game, creature)
        case "death" | "wands" | "paralysis" | "breath" | "spells":
            return save(game, creature, name)
    return modifier(creature, name)
