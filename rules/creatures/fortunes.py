"""Effects on a character's purse, pack and record."""

from rules.creatures import accounts, amounts, inventory
from rules.creatures.source import Source
from rules.engine import Play
from rules.model.character import Character
from rules.model.item import Item
from rules.model.money import GP, Purse, money
from rules.model.power import Effect
from rules.model.soul import Deed


def befall(play: Play, who: Character, effect: Effect, source: Source) -> None:
    name = source.label

    def gold() -> int:
        return amounts.roll(play, effect, source, f"{effect.what or name}: how many gp?", who) * GP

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
            count = amounts.roll(play, effect, source, f"{item.name}: how many?", who)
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
        "magic item": [i for i in who.items if i.enchanted],
    }[what]
    if not tempting:
        return f"has no {what} to lose"
    names = ", ".join(f"{n} {item.seen.name.lower()}" for n, item in enumerate(tempting, 1))
    item = play.at_random("theft", tempting, f"What does {who.name} lose? {names}.", who)
    return f"loses: {inventory.told(inventory.remove(play, who.id, item))}"
