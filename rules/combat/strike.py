"""One blow, from the roll to hit to its last effect (R12 to R14)."""

from msgspec.structs import replace

from rules import dice, words
from rules.combat import odds
from rules.combat.damage import Damage, Dealt
from rules.combat.routines import Blow
from rules.combat.swing import Swing, is_critical, to_hit
from rules.creatures import effects, harm, inventory, saves, status
from rules.creatures.wounds import Source
from rules.dice import Roll
from rules.engine import Play, calls, figures
from rules.engine.calls import Call
from rules.model.character import Character
from rules.model.creature import Creature
from rules.model.fight import Foe
from rules.model.table import Effect

_TO_DAMAGE = ("damage", "double damage", "maximum damage")
MOST_FREE_ATTACKS = 5


def strike(play: Play, swing: Swing, heard: Roll | str | None = None, free: int = 0) -> bool:
    """True for a hit. `heard` is the d20, or what was called, if that is known already."""
    attacker, blow, target = swing.attacker, swing.blow, swing.target
    chances = to_hit(play, swing)
    _use_up(play, swing)
    status.lift(play, attacker.id, "invisible")
    if play.fight and target and not (blow.attack.missile or play.fight.engaged):
        play.change_fight(engaged=True)
    who = [attacker, *([target] if target else [])]
    if chances.odds.certain and not isinstance(heard, str):
        heard = "hit"
    elif heard is None:
        title = f"{attacker.name} attacks{f' {target.name}' if target else ''}."
        hint = f"{words.sentence(chances.odds.wanted)} {chances.harmless}" if target else ""
        throw = play.throw("", "d20", attacker, chances)
        (heard,) = play.hear("to hit", title, [throw], hint.strip())
    call = chances.call(heard)
    detail = chances.detail(call) if target else chances.detail(call).partition(", needs")[0]
    if call.die:
        play.keep(call.die)
    if not chances.hits(call):
        missed = target.name if target else "the mark" if call.made is False else "even AC 9"
        play.log("combat", f"{attacker.name} misses {missed}.", detail, who)
        return False
    hits = f"{attacker.name} hits {target.name if target else chances.armour_hit(call)}"
    if chances.harmless:
        play.log("combat", f"{hits}, and does no harm.", detail, who)
        return True
    critical = _critical(play, swing) if is_critical(call) else ()
    amount, known, source, sums = _damage(play, swing, chances.damage, call, critical)
    text, told = (f"{hits} for {each}." if amount else f"{hits}." for each in (amount, known))
    detail = words.dotted(detail, sums, blow.attack.note)
    if target is None:
        play.log("combat", text, detail, who, "referee")
        return True
    harm.hurt(play, target.id, amount, source, text, detail, attacker, told=told)
    if not amount:
        harm.spoil_spell(play, target.id)
    lasting = [effect for effect in critical if effect.kind not in _TO_DAMAGE]
    effects.apply(play, target.id, lasting, "Critical hit", source.name, by=attacker)
    afflict(play, attacker, blow, target.id)
    _splash(play, blow, target.id)
    again = any(effect.kind == "free attack" for effect in critical) and free < MOST_FREE_ATTACKS
    if again and (target := play.at_outset(target.id)).standing:
        play.log("combat", f"{attacker.name} has a free attack.", who=[attacker])
        strike(play, Swing(play.at_outset(attacker.id), blow, target, swing.aim), free=free + 1)
    return True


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


def _critical(play: Play, swing: Swing) -> tuple[Effect, ...]:
    attacker, place = swing.attacker, play.place(swing.attacker.id)
    ours = place.side == "party" if place else isinstance(attacker, Character)
    if not ours and play.rules.criticals == "party":
        return ()
    title = f"A natural 20! {attacker.name} rolls for a critical hit."
    row, sums = effects.roll_on(play, play.table_for("criticals"), attacker, title=title)
    who = [attacker, *([swing.target] if swing.target else [])]
    play.log("combat", f"Critical hit by {attacker.name}! {effects.told(row)}", sums, who)
    return row.effects


def _dealt(play: Play, swing: Swing, damage: Damage, call: Call) -> Dealt:
    if call.damage:
        return damage.called(call)
    # A total is one number, however many weapons there are.
    heeded = damage.totals or len(damage.edges) == 1
    throws = [play.throw(e.weapon.title, e.weapon.damage, swing.attacker) for e in damage.edges]
    if heeded:
        throws = [throws[0].but(listener=damage), *(each.but(real=False) for each in throws[1:])]
    whom = f" {swing.target.name}" if swing.target else ""
    heard = play.hear("damage", f"{swing.attacker.name} hits{whom}. Roll the damage.", throws)
    if isinstance(heard[0], str):
        return damage.called(calls.read_damage(heard[0], damage.totals, damage.example))
    return damage.rolled([roll for roll in heard if isinstance(roll, Roll)])


def _damage(
    play: Play, swing: Swing, damage: Damage, call: Call, critical: tuple[Effect, ...]
) -> tuple[int, int, Source, str]:
    """The amount, what the players take it to be, its source and the arithmetic."""
    attacker, attack = swing.attacker, swing.blow.attack
    size, kinds = figures.size(play, attacker), [effect.kind for effect in critical]
    if not damage.edges:
        return 0, 0, Source(f"{attacker.name}'s {attack.name.lower()}", attack.harm, size), ""
    if "maximum damage" in kinds:
        most = [dice.parse(edge.weapon.damage).maximum for edge in damage.edges]
        dealt = damage.best(most, [f"maximum {value}" for value in most], ())
    else:
        dealt = _dealt(play, swing, damage, call)
    for roll in dealt.rolls:
        play.keep(roll)
    for effect in critical:
        if effect.kind == "damage":
            title = "The critical hit's extra damage."
            extra = play.roll("critical", effect.amount, title, attacker).total
            dealt = replace(dealt, parts=[*dealt.parts, (extra, "critical")])
    weapon, doubled = dealt.weapon, "double damage" in kinds
    amount, sums = damage.amount(dealt, doubled)
    unwitting = replace(dealt, parts=[part for part in dealt.parts if part[1] != odds.UNKNOWN])
    bare = swing.blow.weapons and not weapon.id
    name = f"{attacker.name}'s {'fist' if bare else weapon.seen.name.lower()}"
    facing = not (swing.aim.behind or (swing.target and swing.target.has("retreating")))
    return (
        amount,
        damage.amount(unwitting, doubled)[0],
        Source(name, weapon.harm, size, blow=facing),
        sums,
    )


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
    if blow.inflicts and attack.save and all(map(victim.has, blow.inflicts)):
        return
    if _immune(play, attacker, blow, victim):
        play.log("combat", f"{victim.name} is proof against the {attack.save}.", who=[victim])
        return
    if attack.save:
        cause = f"From {attacker.name}'s {attack.name.lower()}."
        cause += f" {victim.name} has {words.figure(victim.hp)} hp."  # to tell two such apart
        (outcome,) = saves.roll(play, [victim], attack.save, attack.save_modifier, attacker, cause)
        saves.report(play, outcome, attack.save)
        if outcome.made:
            return
        harm.spoil_spell(play, id)
    poison = attack.save == "poison"
    name = "Poison" if poison else attack.name
    cause = f"{attacker.name}'s {name.lower()}"
    effects.apply(play, id, attack.effects, name, cause, poison=poison, by=attacker)
