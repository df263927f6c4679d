"""Arms and armour that are eaten, rusted or stuck fast."""

from rules.creatures import inventory
from rules.creatures.source import Source
from rules.engine import Play, figures
from rules.model.creature import Creature
from rules.model.item import Item
from rules.model.power import Effect
from rules.model.record import find

SPARED_A_PLUS = 10  # per cent
_STUFF = ("metal", "wood", "leather")


def made_of(item: Item) -> set[str]:
    """Arms and armour of the DM's own are taken to be metal."""
    return {*item.types}.intersection(_STUFF) or (set() if item.kind == "gear" else {"metal"})


def _struck_with(who: Creature, source: Source) -> Item | None:
    weapon = source.weapon and find(who.items, source.weapon.id)
    return weapon if weapon and not weapon.ammunition else None


def eat(play: Play, who: Creature, effect: Effect, source: Source) -> None:
    """Armour goes before a shield does."""
    worn = figures.armour(who), figures.shield(who)
    exposed = [_struck_with(who, source)] if effect.what == "weapon" else worn
    item = next((each for each in exposed if each and made_of(each) & {*effect.types}), None)
    if item is None:
        return
    name = f"{who.name}'s {item.seen.name.lower()}"
    if effect.kind == "rust" and item.plus > 0:
        spared = SPARED_A_PLUS * item.plus
        roll = play.roll_secretly("rust", "d100", f"Is {name} spared?")
        if roll.total > spared:
            play.put_item(who.id, item.but(plus=item.plus - 1))
        news = "loses a plus" if roll.total > spared else "is spared"
        detail, told = f"{roll}, spared on {spared} or less", f"{name} does not crumble."
        play.log("combat", f"{name} {news}.", detail, [who], told=told if item.known_as else "")
        return
    play.strike_away(who, [item])
    inventory.remove(play, who.id, item, 1)
    play.log("wound", f"{name} is ruined.", inventory.untold(item), [who])


def stick(play: Play, who: Creature, effect: Effect, source: Source) -> None:
    if item := _struck_with(who, source):
        play.put_item(who.id, item.but(in_use=False))
        text = f"{who.name}'s {item.seen.name.lower()} sticks fast, and is wrenched away."
        play.log("combat", text, who=[who])
