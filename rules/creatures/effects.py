"""Carrying out the effects of a table's row or a monster's attack."""

import re
from collections.abc import Sequence

from rules import clock, words
from rules.creatures import accounts, harm, inventory, levels, status, wounds
from rules.engine import Game, Play, figures
from rules.engine.play import Roller
from rules.model.character import Character
from rules.model.creature import Creature, Limb, Wound
from rules.model.item import Item
from rules.model.money import GP, Purse, money
from rules.model.soul import Deed
from rules.model.table import Effect, Row, Table
from rules.model.terms import ABILITIES
from rules.refusal import Refusal
from rules.words import Parts

DEEPEST = 12
_WOUNDING = ("lose score", "half movement", "lose limb", "death clock")
_DICE_IN_TEXT = re.compile(r"\b\d{0,3}[dD]\d{1,4}(?:[+-]\d+(?![\ddD]))?(?: ?[x×] ?\d[\d,]*\d)?\b")


def charisma(game: Game, table: Table, speaker: Creature | None) -> Parts:
    """What a roll on that table gains by whom it is made for."""
    reaction = table.key in ("reaction", game.rules.stand_ins.get("reaction"))
    return [(figures.modifier(speaker, "CHA"), "CHA")] if speaker and reaction else []


def roll_on(
    play: Play, table: Table, by: Roller = None, parts: Parts | None = None, title: str = ""
) -> tuple[Row, str]:
    """The row that comes up, with the dice in its text rolled, and the arithmetic."""
    roll = play.roll("table", table.dice, title or f"Roll on “{table.name}”.", by)
    row = table.row(roll.total + words.total(parts or []))
    sums = [words.sum_shown(roll, roll.total, parts or [])]

    def rolled(match: re.Match[str]) -> str:
        try:
            inner = play.roll("dice in text", match[0], row.text[:120], by)
        except Refusal:
            return match[0]
        sums.append(str(inner))
        return f"{inner.total:,}"

    return row.but(text=_DICE_IN_TEXT.sub(rolled, row.text)), " · ".join(sums)


def told(row: Row) -> str:
    return f"{words.sentence(row.name)} {row.text}".strip() if row.name else row.text


def apply(
    play: Play,
    id: int,
    effects: Sequence[Effect],
    name: str,
    cause: str = "",
    scars: bool = False,
    depth: int = 0,
    poison: bool = False,
    by: Creature | None = None,
) -> None:
    """`name` labels any wound that results. With `scars` there is always one on the sheet.

    The dice are thrown `by` whoever inflicts them, or else by the victim.
    """
    if play.creature(id).dead:
        return
    by = by or play.creature(id)
    if scars or any(effect.kind in _WOUNDING for effect in effects):
        wound = Wound(play.new_id(), name, play.clock, poison=poison, cause=cause)
        _wound(play, id, effects, wound, by)
    for effect in effects:
        if play.creature(id).dead:
            return
        if effect.kind == "table":
            follow(play, id, effect.what, depth)
        elif effect.kind not in _WOUNDING:
            _on_body(play, id, effect, cause or name, by)
            if isinstance(play.creature(id), Character):
                _on_sheet(play, play.character(id), effect, name)


def follow(play: Play, id: int | None, key: str, depth: int) -> None:
    """A roll that another table's row calls for."""
    if depth >= DEEPEST:
        raise Refusal("These tables lead to each other without end.")
    table, subject = play.table(key), play.find(id)
    row, detail = roll_on(play, table, subject, charisma(play, table, subject))
    play.log("roll", f"{table.name}: {told(row)}", detail, [subject] if subject else [], "referee")
    if subject:
        apply(play, subject.id, row.effects, row.name or table.name, depth=depth + 1)
    else:
        for effect in row.effects:
            if effect.kind == "table":
                follow(play, None, effect.what, depth + 1)


def _amount(play: Play, by: Creature, effect: Effect, title: str) -> int:
    return max(0, play.roll("amount", effect.amount or "1", title, by).total)


def _wound(play: Play, id: int, effects: Sequence[Effect], wound: Wound, by: Creature) -> None:
    victim = play.creature(id)
    news = []
    for effect in effects:
        if effect.kind == "lose score":
            lost = _amount(play, by, effect, f"How much {effect.what} does {victim.name} lose?")
            ability = next(each for each in ABILITIES if each == effect.what)
            wound = wound.but(losses=(*wound.losses, (ability, lost)))
            news.append(f"{ability} −{lost}")
        elif effect.kind == "half movement":
            wound = wound.but(half_movement=True)
            news.append("half movement")
        elif effect.kind == "lose limb":
            wound = wound.but(limbs=(*wound.limbs, *_limbs(play, victim.name, effect.what)))
        elif effect.kind == "death clock":
            left = max(1, _amount(play, by, effect, f"How many {effect.unit} has {victim.name}?"))
            wound = wound.but(dies_at=play.clock + left * clock.UNITS[effect.unit])
            remedy = "cured" if wound.poison else "treated"
            news.append(f"dead in {words.counted(left, effect.unit[:-1])} unless {remedy}")
    victim = victim.but(wounds=(*victim.wounds, wound))
    if isinstance(victim, Character) and "arm" in wound.limbs:
        play.strike_away(victim, figures.in_hand(victim))
        victim = _let_go(victim)
    play.put(victim)
    if news:
        play.log("wound", f"{victim.name}: {', '.join(news)}.", play.rolled(), [victim])


def _let_go(maimed: Character) -> Character:
    """Of what was in hand, one weapon stays if there is a hand left for it."""
    light = [item for item in figures.in_hand(maimed) if not item.two_handed]
    kept = light[:1] if maimed.lost("arm") < 2 else []
    items = [i.but(in_use=False) if i.damage and i not in kept else i for i in maimed.items]
    return maimed.but(items=tuple(items))


def _limbs(play: Play, name: str, what: str) -> tuple[Limb, ...]:
    if what != "two":
        return ("arm",) if what == "arm" else ("leg",)
    pairs: tuple[tuple[Limb, ...], ...] = (("arm", "leg"), ("arm", "arm"), ("leg", "leg"))
    options = ("An arm and a leg", "Both arms", "Both legs")
    return pairs[play.choose("limbs", f"Which limbs does {name} lose?", *options)]


def _on_body(play: Play, id: int, effect: Effect, cause: str, by: Creature) -> None:
    who = play.creature(id)
    match effect.kind:
        case "damage":
            taken = _amount(play, by, effect, f"Damage to {who.name}.")
            source = wounds.Source(cause, "other")
            harm.hurt(play, id, taken, source, f"{who.name} takes {taken}.", play.rolled())
        case "death":
            status.kill(play, id, cause)
        case "drain":
            levels.drain(play, id, _amount(play, by, effect, "Levels drained."), cause)
        case "sicken":
            each = _amount(play, by, effect, "Hit points lost for each hit die.")
            lost = max(0, min(each * figures.hit_dice(play, who), who.hp - 1))
            play.put(who.but(hp=who.hp - lost))
            play.log("downtime", f"{who.name} loses {lost} hp.", "Never the last one", [who])
        case "disarm":
            if figures.armed(play, who):
                status.give(play, id, "disarmed")
                play.log("combat", f"{who.name} is disarmed.", who=[who])
        case "gaol":
            _condition(play, id, effect.but(what="in gaol", unit="days"), by)
        case "condition":
            _condition(play, id, effect, by)


def _condition(play: Play, id: int, effect: Effect, by: Creature) -> None:
    who, rounds, lasting = play.creature(id), None, ""
    if effect.amount:
        title = f"How many {effect.unit} is {who.name} {effect.what}?"
        rounds = max(1, _amount(play, by, effect, title)) * clock.UNITS[effect.unit]
        lasting = f" for {clock.span(rounds)}"
        if effect.unit == "rounds":
            rolled, rounds = rounds, status.lasting(play, id, effect.what, rounds)
            lasting += " after this one" if rounds > rolled else ""
    status.give(play, id, effect.what, rounds)
    play.log("combat", f"{who.name} is {effect.what}{lasting}.", play.rolled(), [who])


def _on_sheet(play: Play, who: Character, effect: Effect, name: str) -> None:
    def gold() -> int:
        return _amount(play, who, effect, f"{effect.what or name}: how many gp?") * GP

    match effect.kind:
        case "theft":
            news = _theft(play, who, effect.what)
        case "debt":
            accounts.owe(play, who.id, owed := gold(), effect.what or name)
            news = f"owes {money(owed)}"
        case "lose coin":
            news = f"loses {money(accounts.pay_what_can_be(play, who.id, gold(), name))}"
        case "gain coin":
            accounts.earn(play, who.id, coins := Purse.of(gold()), name)
            news = f"gains {coins}"
        case "gain item":
            item = inventory.listed(play, effect.what) or Item(effect.what)
            count = _amount(play, who, effect, f"{item.name}: how many?")
            item = item.but(quantity=max(1, min(count, inventory.most(item))))
            inventory.add(play, who.id, item)
            news = f"gains: {inventory.shown(item)}"
        case "note":
            play.put(who.but(notes=f"{who.notes}\n{effect.what}".strip()))
            return
        case "deed" if who.soul:
            deed = Deed(play.new_id(), play.session.id, effect.what)
            play.put(who.but(soul=who.soul.but(deeds=(*who.soul.deeds, deed))))
            play.log("alignment", f"{who.name}'s deed: {effect.what}", "", [who], "secret")
            return
        case _:
            return
    play.log("downtime", f"{who.name} {news}.", play.rolled(), [who])


def _theft(play: Play, who: Character, what: str) -> str:
    tempting = {
        "weapon": [i for i in who.items if i.kind == "weapon"],
        "ranged weapon": [i for i in who.items if i.kind == "weapon" and not i.melee],
        "armour": [i for i in who.items if i.kind in ("armour", "shield")],
        "equipment": [i for i in who.items if i.kind == "gear"],
    }[what]
    if not tempting:
        return f"has no {what} to lose"
    names = ", ".join(f"{n} {item.seen.name.lower()}" for n, item in enumerate(tempting, 1))
    item = play.at_random("theft", tempting, f"What does {who.name} lose? {names}.", who)
    return f"loses: {inventory.told(inventory.remove(play, who.id, item))}"
