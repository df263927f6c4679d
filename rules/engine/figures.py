"""What is derived from a sheet or a bestiary entry: modifiers, AC, THAC0, saves, movement."""

from bisect import bisect_left

from rules import words
from rules.engine import conditions
from rules.engine.game import Game
from rules.model.character import Character
from rules.model.creature import Creature
from rules.model.fight import Foe
from rules.model.item import Item
from rules.model.monster import SAVE_AS
from rules.model.terms import ABILITIES, SAVES, Ability, Figure, Save, Size
from rules.rulebook import NORMAL_MAN, Saves
from rules.words import Parts

UNARMOURED = 9
UNROLLED = 10
LAST_HIT_DIE = 9

_BAND_TOPS = (3, 5, 8, 12, 15, 17, 18)
_SAVES_AS = {
    "F": "fighter", "C": "cleric", "M": "magic-user", "T": "thief", "D": "dwarf", "E": "elf",
    "H": "halfling",
}  # fmt: skip
# Monsters carry the fighter's column on past the last level of the class.
_GREAT_SAVES = ((22, (2, 2, 2, 2, 2)), (19, (2, 2, 2, 2, 4)), (16, (2, 3, 4, 3, 6)))


def band(score: int) -> int:
    """From -3 for a score of 3 to +3 for 18."""
    return bisect_left(_BAND_TOPS, score) - 3


def original_score(character: Character, ability: Ability) -> int:
    return character.scores[ABILITIES.index(ability)] if character.scores else UNROLLED


def score(character: Character, ability: Ability) -> int:
    lost = sum(n for wound in character.wounds for which, n in wound.losses if which == ability)
    return max(3, min(18, original_score(character, ability) - lost))


def dexterity(creature: Creature) -> int:
    return score(creature, "DEX") if isinstance(creature, Character) else UNROLLED


def modifier(creature: Creature, ability: Ability) -> int:
    if not isinstance(creature, Character):
        return 0
    plain = band(score(creature, ability))
    if ability == "CHA":
        plain = (-2, -1, -1, 0, 1, 1, 2)[plain + 3]
    return creature.overrides.get(ability, plain)


def retainer_limit(character: Character) -> int:
    return 4 + band(score(character, "CHA"))


def retainer_morale(character: Character) -> int:
    return 7 + band(score(character, "CHA"))


def max_hp(game: Game, creature: Creature) -> int:
    if isinstance(creature, Foe):
        return creature.max_hp
    assert isinstance(creature, Character)
    constitution = modifier(creature, "CON")
    rolled = sum(max(1, roll + constitution) for roll in creature.hp_rolls)
    fixed = max(0, creature.level - LAST_HIT_DIE) * game.calling(creature).hp_after_ninth
    return max(1, rolled + fixed + creature.hp_adjustment)


def armour(character: Character) -> Item | None:
    return next((i for i in character.items if i.kind == "armour" and i.in_use), None)


def in_hand(character: Character) -> list[Item]:
    return [item for item in character.items if item.in_use and item.damage]


def armed(game: Game, creature: Creature) -> bool:
    """With something that can be dropped."""
    if isinstance(creature, Character):
        return bool(in_hand(creature))
    return any(attack.weapon for routine in game.monster(creature).routines for attack in routine)


def shield(creature: Creature) -> Item | None:
    """The shield that counts. It is slung while both hands are full."""
    if not isinstance(creature, Character) or creature.lost("arm"):
        return None
    held = in_hand(creature)
    if len(held) > 1 or any(item.two_handed for item in held):
        return None
    return next((i for i in creature.items if i.kind == "shield" and i.in_use), None)


def _armour_parts(
    game: Game, creature: Creature, missile: bool, behind: bool
) -> tuple[str, int, Parts]:
    parts: Parts = []
    if "AC" in creature.overrides:
        name, base = "set to", creature.overrides["AC"]
    elif isinstance(creature, Character):
        worn = armour(creature)
        name, base = (worn.title, worn.armour_class - worn.plus) if worn else ("", UNARMOURED)
        parts += [(-i.plus, i.name) for i in creature.items if i.in_use and i.plus and i.wards]
        parts += [(-1 - held.plus, held.title)] if (held := shield(creature)) else []
        parts.append((-modifier(creature, "DEX"), "DEX"))
    else:
        name, base = "", game.monster(creature).armour_class
    if behind and (held := shield(creature)):
        parts.append((1 + held.plus, "from behind"))
    if creature.has("shielded"):
        parts.append((min(0, (2 if missile else 4) - base - words.total(parts)), "Shield spell"))
    return name or "unarmoured", base, parts + conditions.parts(creature, "armour")


def armour_class(
    game: Game, creature: Creature, missile: bool = False, behind: bool = False
) -> int:
    _, base, parts = _armour_parts(game, creature, missile, behind)
    return base + words.total(parts)


def armour_shown(game: Game, creature: Creature) -> str:
    name, base, parts = _armour_parts(game, creature, False, False)
    return words.sum_shown(f"{name} {words.figure(base)}", base, parts)


def thac0(game: Game, creature: Creature) -> int:
    if "THAC0" in creature.overrides:
        return creature.overrides["THAC0"]
    if isinstance(creature, Character):
        return game.calling(creature).band(creature.level).thac0
    return game.monster(creature).attack_rank


def _saves(game: Game, creature: Creature) -> Saves:
    if isinstance(creature, Character):
        calling, level = creature.calling, creature.level
    else:
        match = SAVE_AS.fullmatch(game.monster(creature).save_as)
        assert match
        calling, level = _SAVES_AS.get(match[1], NORMAL_MAN), int(match[2] or 0)
        if calling == "fighter" and level >= _GREAT_SAVES[-1][0]:
            return next(saves for least, saves in _GREAT_SAVES if level >= least)
    row = game.book.classes[calling].band(level)
    return row.basic_saves if row.basic_saves and game.rules.saves == "basic" else row.saves


def save(game: Game, creature: Creature, column: Save) -> int:
    return creature.overrides.get(column, _saves(game, creature)[SAVES.index(column)])


def movement(game: Game, creature: Creature) -> int:
    """Feet a turn. R6: only armour slows a character."""
    if "movement" in creature.overrides:
        return creature.overrides["movement"]
    if isinstance(creature, Character):
        feet = worn.movement if (worn := armour(creature)) else 120
    else:
        group = game.group(creature)
        speeds = [speed.feet for speed in group.monster.speeds]
        feet = max(speeds) if group.speed is None else speeds[group.speed % len(speeds)]
    halvings = creature.lost("leg") + any(wound.half_movement for wound in creature.wounds)
    return feet >> halvings


def size(game: Game, creature: Creature) -> Size:
    return "man-sized" if isinstance(creature, Character) else game.monster(creature).bulk


def hit_dice(game: Game, creature: Creature) -> int:
    """As a whole number, with less than one counted as one."""
    if isinstance(creature, Character):
        return max(1, min(creature.level, LAST_HIT_DIE))
    return max(1, game.monster(creature).hd.dice)


def is_evil(game: Game, creature: Creature) -> bool:
    """As far as spells can tell."""
    if isinstance(creature, Character):
        return creature.soul is not None and creature.soul.standing.alignment == "evil"
    group = game.group(creature)
    return group.monster.alignment == "Chaotic" if group.evil is None else group.evil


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
