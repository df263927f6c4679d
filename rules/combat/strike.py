"""One blow, from the roll to hit to its last effect (R12 to R14)."""

from msgspec.structs import replace

from rules import dice, words
from rules.combat import aftermath, odds
from rules.combat.damage import Damage, Dealt
from rules.combat.swing import Swing, is_critical, to_hit
from rules.creatures import effects, harm, inventory, rolling, status, triggers
from rules.creatures.source import Source
from rules.dice import Roll
from rules.engine import Play, calls, conditions
from rules.engine.calls import Call
from rules.engine.traits import is_unknown
from rules.model.character import Character
from rules.model.power import OF_A_CRITICAL, Effect

_TIMES = {"double damage": 2, "triple damage": 3}
MOST_FREE_ATTACKS = 5


def strike(play: Play, swing: Swing, heard: Roll | str | None = None, free: int = 0) -> bool:
    """True for a hit. `heard` is the d20, or what was called, if that is known already."""
    attacker, blow, target = swing.attacker, swing.blow, swing.target
    chances = to_hit(play, swing)
    _use_up(play, swing)
    who = [attacker, *([target] if target else [])]
    if target and target.conditions and _decoyed(play, swing):
        return False
    if chances.odds.certain and not isinstance(heard, str):
        heard = "hit"
    elif heard is None:
        title = f"{attacker.name} attacks{f' {target.name}' if target else ''}."
        throw = play.throw("", "d20", attacker, chances)
        asked = target and throw.real
        hint = f"{words.sentence(chances.odds.wanted)} {chances.harmless}" if asked else ""
        (heard,) = play.hear("to hit", title, [throw], hint.strip())
    call = chances.call(heard)
    detail = chances.detail(call) if play.worded else ""
    detail = detail if target else detail.partition(", needs")[0]
    if call.die:
        play.keep(call.die)
    if not chances.hits(call):
        missed = target.name if target else "the mark" if call.made is False else "even AC 9"
        play.log("combat", f"{attacker.name} misses {missed}.", detail, who)
        aftermath.of_die(play, swing, call)
        return False
    hits = f"{attacker.name} hits {target.name if target else chances.armour_hit(call)}"
    if chances.harmless and target:
        play.log(
            "combat", f"{hits}, and does no harm.", words.dotted(detail, chances.harmless[:-1]), who
        )
        weapon = chances.damage.edges[0].weapon if blow.weapons else None
        triggers.struck(play, target, odds.source(play, attacker, blow, weapon), 0)
        aftermath.of_die(play, swing, call)
        return True
    critical = _critical(play, swing) if is_critical(call) else ()
    amount, known, source, sums = _damage(play, swing, chances.damage, call, critical)

    def says(taken: int) -> str:
        return f"{hits} for {taken}." if taken else f"{hits}."

    detail = detail and words.dotted(detail, sums, blow.attack.note)
    if target is None:
        play.log("combat", says(amount), detail, who, "referee")
        aftermath.of_die(play, swing, call)
        return True
    hidden = None if known == amount else known
    taken = harm.hurt(play, target.id, amount, source, says, detail, known=hidden)
    if not amount:
        harm.spoil_spell(play, target.id)
    if critical:
        struck = ("damage", "free attack", *OF_A_CRITICAL)
        lasting = [effect for effect in critical if effect.kind not in struck]
        cause = Source(source.name, "other", by=attacker, label="Critical hit")
        effects.run(play, [target], lasting, cause)
    aftermath.of_hit(play, swing, source, taken, chances, call)
    aftermath.of_die(play, swing, call)
    again = critical and any(effect.kind == "free attack" for effect in critical)
    if again and free < MOST_FREE_ATTACKS and (target := play.at_outset(target.id)).standing:
        play.log("combat", f"{attacker.name} has a free attack.", who=[attacker])
        strike(play, Swing(play.at_outset(attacker.id), blow, target, swing.aim), free=free + 1)
    return True


def _use_up(play: Play, swing: Swing) -> None:
    """An arrow, a flask that breaks where it lands, or the last weapon of its kind."""
    if not swing.blow.weapons:
        return
    shooter = play.creature(swing.attacker.id)
    inventory.take_hold(play, shooter, swing.blow.weapons)
    if not swing.blow.attack.missile:
        return
    weapon = swing.blow.weapons[0]
    spares = [item for item in shooter.items if item.name == weapon.name and item.id != weapon.id]
    if weapon.kind == "gear":
        if flask := next((item for item in shooter.items if item.id == weapon.id), None):
            inventory.remove(play, shooter.id, flask, 1)
    elif weapon.ammunition and play.rules.count_ammunition:
        if shot := odds.ammunition(play, shooter, swing.blow, weapon, swing.target):
            inventory.remove(play, shooter.id, shot, 1)
        else:
            shots = play.book.equipment.get(weapon.ammunition, weapon).name.lower()
            play.forbid("ammunition", f"{shooter.name} has no {shots} left.", shooter)
    elif not (weapon.ammunition or spares or "returns" in weapon.types) and play.place(shooter.id):
        status.give(play, shooter.id, "disarmed")


def _decoyed(play: Play, swing: Swing) -> bool:
    target = swing.target and play.creature(swing.target.id)
    seen = swing.target and conditions.imposing(play.at_outset(swing.target.id), "decoy")
    if not (target and seen and (image := conditions.imposing(target, "decoy"))):
        return False
    status.lift_one(play, target.id, image)
    text = f"{swing.attacker.name} strikes at {target.name}, and an image vanishes."
    play.log("combat", text, "", [swing.attacker, target])
    return True


def _critical(play: Play, swing: Swing) -> tuple[Effect, ...]:
    attacker, place = swing.attacker, play.place(swing.attacker.id)
    ours = place.side == "party" if place else isinstance(attacker, Character)
    if not play.applies("R14") or (not ours and play.rules.criticals == "party"):
        return ()
    title = f"A natural 20! {attacker.name} rolls for a critical hit."
    row, sums = rolling.roll_on(play, play.table_for("criticals"), attacker, title=title)
    who = [attacker, *([swing.target] if swing.target else [])]
    play.log("combat", f"Critical hit by {attacker.name}! {rolling.told(row)}", sums, who)
    return row.effects


def _dealt(play: Play, swing: Swing, damage: Damage, call: Call) -> Dealt:
    if call.damage:
        return damage.called(call)
    # A total is one number, however many weapons there are.
    heeded = damage.totals or len(damage.edges) == 1
    throws = [play.throw(e.weapon.title, e.weapon.damage, swing.attacker) for e in damage.edges]
    if heeded and throws[0].real:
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
    attacker, blow, kinds = swing.attacker, swing.blow, [effect.kind for effect in critical]
    if not damage.edges:
        return 0, 0, odds.source(play, attacker, blow, None), ""
    if "maximum damage" in kinds:
        most = [dice.parse(edge.weapon.damage).maximum for edge in damage.edges]
        dealt = damage.best(most, [f"maximum {value}" for value in most], ())
    else:
        dealt = _dealt(play, swing, damage, call)
    for roll in dealt.rolls:
        play.keep(roll)
    more = [(effect.amount, "critical") for effect in critical if effect.kind == "damage"]
    for notation, why in (*dealt.edge.more, *more):
        # The players cannot be asked to roll for what they do not know of.
        title, by = f"The extra damage: {why}.", None if is_unknown(why) else attacker
        extra = play.roll("critical", notation, title, by).total
        dealt = replace(dealt, parts=[*dealt.parts, (extra, why)])
    edge, times = dealt.edge, max((_TIMES.get(kind, 1) for kind in kinds), default=1)
    facing = not (swing.aim.behind or (swing.target and swing.target.has("retreating")))
    source = odds.source(play, attacker, blow, edge.weapon if blow.weapons else None, edge.types)
    source = replace(source, blow=facing, dice=len(dice.parse(edge.weapon.damage).sides))
    amount = damage.amount(dealt, times)
    if not play.worded:
        return amount, amount, source, ""
    unwitting = replace(
        dealt,
        parts=[part for part in dealt.parts if not is_unknown(part[1])],
        edge=replace(edge, times=(1, "")) if is_unknown(edge.times[1]) else edge,
    )
    return amount, damage.amount(unwitting, times), source, damage.sums(dealt, times)
