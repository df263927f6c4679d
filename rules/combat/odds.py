"""The attack matrix, and all that modifies a roll to hit."""

from typing import Literal

from msgspec import Struct

from rules import words
from rules.combat.routines import Blow
from rules.engine import Game, conditions, figures
from rules.model.character import Character
from rules.model.creature import Creature
from rules.model.fight import Foe
from rules.model.item import Item
from rules.model.record import Record
from rules.words import Parts

Range = Literal["short", "medium", "long"]
RANGES: dict[Range, int] = {"short": 1, "medium": 0, "long": -1}
BACKSTAB = 4


class Aim(Record, frozen=True):
    """The circumstances of an attack, as the DM sees them."""

    modifier: int = 0
    range: Range = "medium"
    behind: bool = False


class Odds(Struct, frozen=True):
    parts: Parts
    needs: int | None  # the matrix's number; None with no target
    certain: bool = False

    @property
    def on_the_die(self) -> int:
        """The least face that hits."""
        bonus = words.total(self.parts)
        return next(face for face in range(2, 21) if hits(face, bonus, self.needs or 0))

    @property
    def chance(self) -> int:
        return 100 if self.certain else 5 * (21 - self.on_the_die)


def matrix(thac0: int, armour_class: int) -> int:
    return max(2, min(20, thac0 - armour_class))


def hits(natural: int, bonus: int, needs: int) -> bool:
    return natural == 20 or (natural != 1 and natural + bonus >= needs)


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


def weapons(game: Game, attacker: Creature, blow: Blow, target: Creature | None) -> list[Item]:
    """What the blow is struck with: a bow takes on the virtues of its arrow."""
    if not isinstance(attacker, Character):
        return []
    return [
        loaded(w, ammunition(game, attacker, w, target)) if w.ammunition else w
        for w in blow.weapons
    ]


def reckon(game: Game, attacker: Creature, blow: Blow, target: Creature | None, aim: Aim) -> Odds:
    attacker, target = game.as_it_was(attacker), target and game.as_it_was(target)
    missile = blow.attack.missile
    ability = "DEX" if missile else "STR"
    parts: Parts = [(figures.modifier(attacker, "DEX" if missile else "STR"), ability)]
    parts.append((max((w.plus for w in weapons(game, attacker, blow, target)), default=0), "magic"))
    if missile:
        parts.append((RANGES[aim.range], "range"))
        if isinstance(attacker, Character):
            parts.append((game.calling(attacker).missile_bonus, "halfling"))
    parts += [(BACKSTAB if backstab(game, attacker, blow, aim) else 0, "from behind")]
    parts += [*conditions.parts(attacker, "hit"), (aim.modifier, "")]
    if target is None:
        return Odds(parts, None)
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
    return Odds(parts, matrix(figures.thac0(game, attacker), armour), certain)
