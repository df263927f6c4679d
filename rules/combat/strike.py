"""One blow, from the roll to hit to its last effect (R12 to R14)."""

from msgspec import Struct

from rules import dice, words
from rules.combat import odds, routines
from rules.combat.odds import Aim
from rules.combat.routines import Blow
from rules.creatures import effects, harm, inventory, saves, status
from rules.creatures.wounds import Source
from rules.dice import Roll
from rules.engine import Play, figures
from rules.model.character import Character
from rules.model.creature import Creature
from rules.model.fight import Foe
from rules.model.item import Item
from rules.model.table import Effect
from rules.words import Parts

_TO_DAMAGE = ("damage", "double damage", "maximum damage")
MOST_FREE_ATTACKS = 5


class Swing(Struct, frozen=True):
    attacker: Creature
    blow: Blow
    target: Creature | None
    aim: Aim = Aim()


def strike(play: Play, swing: Swing, roll: Roll | None = None, free: int = 0) -> None:
    """`roll` is the d20, where it was thrown together with others."""
    attacker, blow, target = swing.attacker, swing.blow, swing.target
    chances = odds.reckon(play, attacker, blow, target, swing.aim)
    weapons = odds.weapons(play, attacker, blow, target)
    _use_up(play, swing)
    status.lift(play, attacker.id, "invisible")
    who = [attacker, *([target] if target else [])]
    detail = "No roll needed"
    if chances.certain:
        roll = None
    else:
        if roll:
            play.keep(roll)
        else:
            title = f"{attacker.name} attacks{f' {target.name}' if target else ''}."
            hint = f"Needs {chances.on_the_die} on d20 ({chances.chance}%)." if target else ""
            roll = play.roll("to hit", "d20", title, attacker, hint)
        bonus, detail = words.total(chances.parts), words.sum_shown(roll, roll.total, chances.parts)
        needs = chances.needs or odds.matrix(figures.thac0(play, attacker), figures.UNARMOURED)
        detail += f", needs {needs}" if target else ""
        if not odds.hits(roll.natural, bonus, needs):
            missed = target.name if target else "even AC 9"
            play.log("combat", f"{attacker.name} misses {missed}.", detail, who)
            return
    whom = target.name if target else _armour_hit(play, attacker, roll, chances.parts)
    harmful = [weapon for weapon in weapons if odds.can_harm(play, weapon, target)]
    if weapons and not harmful:
        play.log("combat", f"{attacker.name} hits {whom}, and does no harm.", detail, who)
        return
    critical = _critical(play, swing, detail) if roll and roll.natural == 20 else ()
    amount, source, sums = _damage(play, swing, harmful, critical)
    text = f"{attacker.name} hits {whom}{f' for {amount}' if amount else ''}."
    detail = words.dotted(detail, sums, blow.attack.note)
    if target is None:
        play.log("combat", text, detail, who, "referee")
        return
    harm.hurt(play, target.id, amount, source, text, detail, attacker)
    if not amount:
        harm.spoil_spell(play, target.id)
    lasting = [effect for effect in critical if effect.kind not in _TO_DAMAGE]
    effects.apply(play, target.id, lasting, "Critical hit", source.name)
    afflict(play, attacker, blow, target.id)
    _splash(play, blow, target.id)
    again = any(effect.kind == "free attack" for effect in critical) and free < MOST_FREE_ATTACKS
    if again and (target := play.at_outset(target.id)).standing:
        play.log("combat", f"{attacker.name} has a free attack.", who=[attacker])
        strike(play, Swing(play.at_outset(attacker.id), blow, target, swing.aim), free=free + 1)


def _armour_hit(play: Play, attacker: Creature, roll: Roll | None, parts: Parts) -> str:
    assert roll
    total = roll.total + words.total(parts)
    if roll.natural == 20 or total >= 20:
        return "any AC"
    return f"AC {words.figure(figures.thac0(play, attacker) - total)}"


def _use_up(play: Play, swing: Swing) -> None:
    """An arrow, a flask that breaks where it lands, or the last weapon of its kind."""
    shooter = play.creature(swing.attacker.id)
    if not (isinstance(shooter, Character) and swing.blow.attack.missile):
        return
    weapon = swing.blow.weapons[0]
    spares = [item for item in shooter.items if item.name == weapon.name and item.id != weapon.id]
    if weapon.kind == "gear":
        if flask := next((item for item in shooter.items if item.id == weapon.id), None):
            inventory.remove(play, shooter.id, flask, 1)
    elif weapon.ammunition and play.rules.count_ammunition:
        if shot := odds.ammunition(play, shooter, weapon, swing.target):
            inventory.remove(play, shooter.id, shot, 1)
        else:
            play.forbid("ammunition", f"{shooter.name} has no {weapon.ammunition} left.", shooter)
    elif not (weapon.ammunition or spares) and play.place(shooter.id):
        status.give(play, shooter.id, "disarmed")


def _splash(play: Play, blow: Blow, id: int) -> None:
    """A flask of oil or holy water does its damage again in the next round."""
    flask = blow.attack.missile and any(w.kind == "gear" and w.bane for w in blow.weapons)
    if flask and play.place(id) and not play.creature(id).fate:
        status.give(play, id, "burning", 1)


def _critical(play: Play, swing: Swing, detail: str) -> tuple[Effect, ...]:
    attacker, place = swing.attacker, play.place(swing.attacker.id)
    ours = place.side == "party" if place else isinstance(attacker, Character)
    if not ours and play.rules.criticals == "party":
        return ()
    title = f"A natural 20! {attacker.name} rolls for a critical hit."
    row, sums = effects.roll_on(play, play.table_for("criticals"), attacker, title=title)
    who = [attacker, *([swing.target] if swing.target else [])]
    play.log("combat", f"Critical hit by {attacker.name}! {effects.told(row)}", sums, who)
    return row.effects


def _damage(
    play: Play, swing: Swing, weapons: list[Item], critical: tuple[Effect, ...]
) -> tuple[int, Source, str]:
    attacker, attack = swing.attacker, swing.blow.attack
    if not weapons and attack.damage:
        notation = str(attacker.hp) if attack.damage == "hp" else attack.damage
        weapons = [Item(attack.name, damage=notation, harm=attack.harm)]
    size = figures.size(play, attacker)
    if not weapons:
        return 0, Source(f"{attacker.name}'s {attack.name.lower()}", attack.harm, size), ""
    kinds = [effect.kind for effect in critical]
    if "maximum damage" in kinds:
        values = [dice.parse(weapon.damage).maximum for weapon in weapons]
        shown = [f"maximum {value}" for value in values]
    else:
        throws = [play.throw(weapon.title, weapon.damage, attacker) for weapon in weapons]
        whom = f" {swing.target.name}" if swing.target else ""
        rolls = play.roll_all("damage", f"{attacker.name} hits{whom}. Roll the damage.", throws)
        for roll in rolls:
            play.keep(roll)
        values, shown = [roll.total for roll in rolls], [str(roll) for roll in rolls]
    best = max(range(len(weapons)), key=lambda index: values[index] + weapons[index].plus)
    weapon = weapons[best]
    parts = routines.damage_parts(play, attacker, weapon, attack.missile)
    for effect in critical:
        if effect.kind == "damage":
            extra = play.roll(
                "critical", effect.amount, "The critical hit's extra damage.", attacker
            )
            parts.append((extra.total, "critical"))
    start = " or ".join(f"{w.name.lower()} {s}" for w, s in zip(weapons, shown, strict=True))
    sums = words.sum_shown(start, values[best], parts)
    amount = max(1, values[best] + words.total(parts))
    doublings = [odds.backstab(play, attacker, swing.blow, swing.aim), "double damage" in kinds]
    for _ in filter(None, doublings):
        amount, sums = amount * 2, f"{sums}, doubled"
    bare = swing.blow.weapons and not weapon.id
    name = f"{attacker.name}'s {'fist' if bare else weapon.seen.name.lower()}"
    facing = not (swing.aim.behind or (swing.target and swing.target.has("retreating")))
    return amount, Source(name, weapon.harm, size, blow=facing), sums


def _immune(play: Play, attacker: Creature, blow: Blow, victim: Creature) -> bool:
    if isinstance(victim, Foe):
        return blow.attack.save == "poison" and play.monster(victim).undead
    assert isinstance(victim, Character)
    ghoulish = isinstance(attacker, Foe) and play.monster(attacker).key in ("ghoul", "thoul")
    return ghoulish and victim.calling == "elf" and blow.attack.save == "paralysis"


def afflict(play: Play, attacker: Creature, blow: Blow, id: int) -> None:
    """Poison, paralysis, energy drain: what an attack does besides its damage."""
    attack, victim = blow.attack, play.creature(id)
    if victim.dead or not (attack.effects or attack.save):
        return
    if _immune(play, attacker, blow, victim):
        play.log("combat", f"{victim.name} is proof against the {attack.save}.", who=[victim])
        return
    if attack.save:
        (outcome,) = saves.roll(play, [victim], attack.save, attack.save_modifier, attacker)
        saves.report(play, outcome, attack.save)
        if outcome.made:
            return
        harm.spoil_spell(play, id)
    poison = attack.save == "poison"
    name = "Poison" if poison else attack.name
    effects.apply(
        play, id, attack.effects, name, f"{attacker.name}'s {name.lower()}", poison=poison
    )
