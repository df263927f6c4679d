"""The attack matrix, and all that modifies a roll to hit."""

from typing import Literal

from msgspec import Struct

from rules.combat.routines import Blow
from rules.engine import Game, conditions, figures
from rules.engine.needed import Needed
from rules.model.character import Character
from rules.model.creature import Creature
from rules.model.fight import Foe
from rules.model.item import Item
from rules.model.record import Record
from rules.model.terms import Ability
from rules.words import Parts

Range = Literal["short", "medium", "long"]
RANGES: dict[Range, int] = {"short": 1, "medium": 0, "long": -1}
BACKSTAB = 4
UNKNOWN = "unknown"  # the reason given for a plus that is hidden from the players


class Aim(Record, frozen=True):
    """The circumstances of an attack, as the DM sees them."""

    modifier: int = 0
    range: Range | None = None  # as the distance has it
    behind: bool = False


class Odds(Needed, frozen=True):
    certain: bool = False

    @property
    def chance(self) -> int:
        return 100 if self.certain else super().chance


class Arm(Struct, frozen=True):
    """What a blow is struck with. A bow takes on the virtues of its arrow."""

    weapon: Item
    known_plus: int  # as much of its plus as the players know of


def matrix(thac0: int, armour_class: int) -> int:
    return max(2, min(20, thac0 - armour_class))


def band(game: Game, blow: Blow) -> Range | None:
    """A missile's range at the distance between the sides. None where that is too far."""
    distance = game.fight.distance if game.fight else None
    reaches = blow.weapons[0].ranges if blow.weapons else None
    if not (distance and reaches and blow.attack.missile):
        return "medium"
    return next((name for name, far in zip(RANGES, reaches, strict=True) if distance <= far), None)


def backstab(game: Game, attacker: Creature, blow: Blow, aim: Aim) -> bool:
    thief = isinstance(attacker, Character) and game.calling(attacker).thief_skills
    return thief and aim.behind and not blow.attack.missile


def from_behind(game: Game, attacker: Creature) -> str:
    """What attacking from behind is worth to this attacker."""
    thief = isinstance(attacker, Character) and game.calling(attacker).thief_skills
    more = f" Unnoticed, a thief has +{BACKSTAB} to hit and double damage." if thief else ""
    return f"From behind, the target's shield does not count.{more}"


def can_harm(game: Game, weapon: Item, target: Creature | None) -> bool:
    monster = game.monster(target) if isinstance(target, Foe) else None
    if weapon.bane == "holy":
        return target is None or (monster is not None and monster.undead)
    if monster is None or not monster.harmed_only_by:
        return True
    banes = monster.harmed_only_by
    return weapon.bane in banes or (weapon.plus > 0 and "magic" in banes)


def ammunition(game: Game, shooter: Character, bow: Item, target: Creature | None) -> Item | None:
    """The plainest missile in the pack that can harm the target."""
    keys = (bow.ammunition, "silver arrow" if bow.ammunition == "arrows" else bow.ammunition)
    quiver = [item for item in shooter.items if item.key in keys]

    def merit(shot: Item) -> tuple[bool, int, bool]:
        return not can_harm(game, loaded(bow, shot), target), shot.plus, shot.bane is not None

    return min(quiver, key=merit, default=None)


def loaded(bow: Item, shot: Item | None) -> Item:
    return bow.but(plus=bow.plus + shot.plus, bane=shot.bane) if shot else bow


def arms(game: Game, attacker: Creature, blow: Blow, target: Creature | None) -> list[Arm]:
    if not isinstance(attacker, Character):
        return []
    found = []
    for weapon in blow.weapons:
        shot = ammunition(game, attacker, weapon, target) if weapon.ammunition else None
        found.append(Arm(loaded(weapon, shot), loaded(weapon.seen, shot and shot.seen).plus))
    return found


def harmless(game: Game, attacker: Creature, blow: Blow, target: Creature | None) -> str:
    """Why a hit would do no harm, if it would do none."""
    weapons = [arm.weapon for arm in arms(game, attacker, blow, target)]
    if target is None or not weapons or any(can_harm(game, each, target) for each in weapons):
        return ""
    if weapons[0].bane == "holy":
        return f"{weapons[0].name} harms only the undead."
    return f"Only {' or '.join(game.monster(target).harmed_only_by)} can harm {target.name}."


def reckon(game: Game, attacker: Creature, blow: Blow, target: Creature | None, aim: Aim) -> Odds:
    attacker, target = game.as_it_was(attacker), target and game.as_it_was(target)
    missile = blow.attack.missile
    ability: Ability = "DEX" if missile else "STR"
    held = arms(game, attacker, blow, target)
    known = max((arm.known_plus for arm in held), default=0)
    sheet: Parts = [(figures.modifier(attacker, ability), ability), (known, "magic")]
    parts = [(max((arm.weapon.plus for arm in held), default=0) - known, UNKNOWN)]
    if missile:
        parts.append((RANGES[aim.range or band(game, blow) or "long"], "range"))
        if isinstance(attacker, Character):
            sheet.append((game.calling(attacker).missile_bonus, "halfling"))
    parts += [(BACKSTAB if backstab(game, attacker, blow, aim) else 0, "from behind")]
    parts += [*conditions.parts(attacker, "hit"), (aim.modifier, "")]
    thac0, totals = figures.thac0(game, attacker), game.calls_totals(attacker)
    if target is None:
        return Odds(matrix(thac0, figures.UNARMOURED), sheet, parts, totals, naturals=True)
    if target.has("warded") and figures.is_evil(game, attacker):
        parts.append((-1, "warded"))
    if fleeing := target.has("retreating"):
        parts.append((2, "retreating"))
    armour = figures.armour_class(game, target, missile, aim.behind or fleeing)
    if isinstance(target, Character) and figures.size(game, attacker) not in ("tiny", "man-sized"):
        armour -= game.calling(target).against_large
    still = not missile and conditions.helpless(target)
    certain = blow.attack.automatic or still
    certain = certain or (isinstance(target, Foe) and game.monster(target).always_hit)
    return Odds(matrix(thac0, armour), sheet, parts, totals, naturals=True, certain=certain)
