"""The attack matrix, and all that modifies a roll to hit."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from rules.combat.routines import Blow
from rules.creatures import defences
from rules.creatures.source import Source
from rules.engine import Game, conditions, figures, traits
from rules.engine.needed import Needed
from rules.engine.traits import UNKNOWN, Facts
from rules.model.creature import Creature
from rules.model.fight import Foe
from rules.model.item import Item
from rules.model.record import Record
from rules.model.terms import Ability, Tags
from rules.words import Parts

Range = Literal["short", "medium", "long"]
RANGES: dict[Range, int] = {"short": 1, "medium": 0, "long": -1}
BACKSTAB = 4
FIRST_BLOW, NEW_FOE = "first blow", "new foe"


class Aim(Record, frozen=True, cache_hash=True):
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


def _sneaks(game: Game, attacker: Creature) -> bool:
    calling = game.class_of(attacker)
    return bool(calling and calling.backstab)


def backstab(game: Game, attacker: Creature, blow: Blow, aim: Aim) -> bool:
    return aim.behind and not blow.attack.missile and _sneaks(game, attacker)


def from_behind(game: Game, attacker: Creature) -> str:
    """What attacking from behind is worth to this attacker."""
    more = f" Unnoticed, this one has +{BACKSTAB} to hit and double damage."
    return (
        f"From behind, the target's shield does not count.{more if _sneaks(game, attacker) else ''}"
    )


def types(game: Game, attacker: Creature, blow: Blow, weapon: Item | None = None) -> Tags:
    """Of a blow that is struck with that weapon, or with a monster's own attack."""
    attack = blow.attack
    harm = weapon.harm if weapon else attack.harm
    found = [harm, "missile" if attack.missile else "melee", *attack.types]
    found.append("weapon" if attack.weapon else "natural")
    if attack.weapon and not attack.missile and harm in ("cutting", "piercing"):
        found.append("blade")
    if weapon:
        found += [*weapon.types, *(["magic"] if weapon.plus > 0 or weapon.magic else [])]
    own = Facts(game, None, found, attack.name, [weapon] if weapon else [])
    return *found, *(each.of for each, _ in traits.modifiers(game, attacker, "strikes as", own))


def facts(
    game: Game, attacker: Creature, blow: Blow, target: Creature | None, weapon: Item | None
) -> Facts:
    """As the attacker's own powers see it."""
    place = game.place(attacker.id)
    faced = place.faced if place else ()
    fresh = [
        *([] if faced else [FIRST_BLOW]),
        *([] if target and target.id in faced else [NEW_FOE]),
    ]
    known = *types(game, attacker, blow, weapon), *blow.facts, *fresh
    return Facts(game, target, known, blow.attack.name, [weapon] if weapon else [])


def source(
    game: Game, attacker: Creature, blow: Blow, weapon: Item | None, kinds: Tags = ()
) -> Source:
    """`kinds` are the blow's types, if they are known already."""
    attack, kinds = blow.attack, kinds or types(game, attacker, blow, weapon)
    what = attack.name if weapon is None else weapon.seen.name if weapon.id else "fist"
    return Source(
        f"{attacker.name}'s {what.lower()}", weapon.harm if weapon else attack.harm,
        figures.size(game, attacker), types=kinds, by=attacker,
        weapon=weapon, label=attack.name, attack=attack.name,
    )  # fmt: skip


def proof(
    game: Game, attacker: Creature, blow: Blow, weapon: Item | None, target: Creature | None
) -> str:
    return defences.proof(game, target, source(game, attacker, blow, weapon)) if target else ""


def ammunition(
    game: Game, shooter: Creature, blow: Blow, bow: Item, target: Creature | None
) -> Item | None:
    """The plainest missile in the pack that can harm the target."""

    def merit(shot: Item) -> tuple[bool, int, int]:
        return (
            bool(proof(game, shooter, blow, loaded(bow, shot), target)),
            shot.plus,
            shot.price // shot.bundle,
        )

    return min(
        (i for i in shooter.items if bow.ammunition in (i.key, *i.types)), key=merit, default=None
    )


def loaded(bow: Item, shot: Item | None) -> Item:
    return bow.but(plus=bow.plus + shot.plus, types=shot.types) if shot else bow


def arms(game: Game, attacker: Creature, blow: Blow, target: Creature | None) -> list[Arm]:
    """Those that can harm the target, or else all."""
    found = []
    for weapon in blow.weapons:
        shot = ammunition(game, attacker, blow, weapon, target) if weapon.ammunition else None
        found.append(Arm(loaded(weapon, shot), loaded(weapon.seen, shot and shot.seen).plus))
    if len(found) < 2:
        return found
    return [arm for arm in found if not proof(game, attacker, blow, arm.weapon, target)] or found


def harmless(game: Game, attacker: Creature, blow: Blow, target: Creature | None) -> str:
    """Why a hit would do no harm, if it would do none."""
    if not (target and defences.in_doubt(game, target, blow.weapons)):
        return ""
    weapon = next((arm.weapon for arm in arms(game, attacker, blow, target)), None)
    return proof(game, attacker, blow, weapon, target) if weapon or blow.attack.damage else ""


def barred(game: Game, attacker: Creature, blow: Blow, target: Creature | None) -> str:
    """Why the blow may not be struck at all, if it may not."""
    if not (traits.hindered(game, attacker) or (target and traits.hindered(game, target))):
        return ""
    weapon = next(iter(blow.weapons), None)
    own = facts(game, attacker, blow, target, weapon)
    if why := traits.because(game, attacker, "no attacks", own):
        return f"{attacker.name} cannot attack: {why.lower()}."
    if target is None:
        return ""
    return spares(game, attacker, target) or unreachable(game, attacker, target, own.types)


def spares(game: Game, attacker: Creature, target: Creature) -> str:
    """A charm that the DM has laid by hand is taken to be the other side's."""
    if (spell := conditions.imposing(attacker, "loyal")) is None:
        return ""
    master, theirs = game.place(spell.by), game.place(target.id)
    other = "party" if isinstance(attacker, Foe) else "monsters"
    side = other if spell.by is None else master and master.side
    loyal = theirs and theirs.side == side
    return f"{attacker.name} is {spell.name}, and will not attack {target.name}." if loyal else ""


def unreachable(game: Game, attacker: Creature, target: Creature, types: Iterable[str]) -> str:
    inside = conditions.imposing(attacker, "inside")
    why = inside.name if inside and inside.by != target.id else ""
    why = why or traits.because(game, target, "out of reach", Facts(game, attacker, types))
    return f"{attacker.name} cannot get at {target.name}: {why.lower()}." if why else ""


def ability_parts(attacker: Creature, ability: Ability) -> tuple[Parts, Parts]:
    """What is on the sheet, and what an unknown item adds to that."""
    known = figures.modifier(figures.as_known(attacker), ability)
    return [(known, ability)], [(figures.modifier(attacker, ability) - known, UNKNOWN)]


def plus_parts(game: Game, attacker: Creature, arm: Arm, own: Facts) -> Parts:
    """Of a weapon's plus, what the players do not add for themselves."""
    plus = arm.weapon.plus
    best, why = max(traits.parts(game, attacker, "plus", own), default=(plus, ""))
    return [(plus - arm.known_plus, UNKNOWN), (max(0, best - plus), why)]


def certain(game: Game, blow: Blow, target: Creature | None) -> bool:
    """Whether it needs no roll to hit."""
    if target is None:
        return False
    attack = blow.attack
    if (
        attack.automatic
        or attack.prey
        or (isinstance(target, Foe) and game.monster(target).always_hit)
    ):
        return True
    return not attack.missile and conditions.helpless(game.as_it_was(target))


def reckon(game: Game, attacker: Creature, blow: Blow, target: Creature | None, aim: Aim) -> Odds:
    attacker, target = game.as_it_was(attacker), target and game.as_it_was(target)
    missile = blow.attack.missile
    sheet, parts = ability_parts(attacker, "DEX" if missile else "STR")
    arm = max(arms(game, attacker, blow, target), key=lambda arm: arm.weapon.plus, default=None)
    own = facts(game, attacker, blow, target, arm.weapon if arm else None)
    if arm:
        sheet.append((arm.known_plus, "magic"))
        parts += plus_parts(game, attacker, arm, own)
    if missile:
        parts.append((RANGES[aim.range or band(game, blow) or "long"], "range"))
        if calling := game.class_of(attacker):
            sheet.append((calling.missile_bonus, calling.name.lower()))
    parts += [(BACKSTAB if backstab(game, attacker, blow, aim) else 0, "from behind")]
    parts += [*traits.parts(game, attacker, "hit", own), (aim.modifier, "")]
    thac0, totals = figures.thac0(game, attacker), game.calls_totals(attacker)
    if target is None:
        return Odds(matrix(thac0, figures.UNARMOURED), sheet, parts, totals, naturals=True)
    theirs = Facts(game, attacker, own.types)
    parts += traits.parts(game, target, "to be hit", theirs)
    armour = figures.armour_class(game, target, theirs, aim.behind or target.has("retreating"))
    if "past armour" in blow.attack.types:
        armour = figures.UNARMOURED
    return Odds(matrix(thac0, armour), sheet, parts, totals, True, certain(game, blow, target))
