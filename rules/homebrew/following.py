"""Bringing everyone and everything into line with a rulebook that has just changed.

Each step is given the game as it was `before`, and yields whatever somebody loses by it.
"""

from collections.abc import Callable, Iterator
from functools import partial

from rules import words
from rules.characters import names
from rules.creatures import inventory, slots
from rules.engine import Game, Play, conditions, figures
from rules.library import links, magic_items
from rules.model.character import Character, Deposit
from rules.model.creature import Creature, Prepared
from rules.model.dungeon import Contents, Room
from rules.model.item import Item
from rules.model.magic import Spell
from rules.progress import steps

# Of an item, what is its owner's and not the book's.
_OWN = ("id", "quantity", "in_use", "thrown", "known_as", "charges", "used", "stuck", "mind")
# Gives an item as it now is, and adds what was lost with it to the list.
_Follow = Callable[[Item, list[str]], Item]


def follow(play: Play, before: Game, heir: str = "") -> list[str]:
    """`heir` is the class of those whose own is gone."""
    _rename(play, before)
    losses: list[str] = []
    old, new = before.book.own, play.book.own
    spells = old.spells != new.spells
    gear = (old.equipment, old.magic_items) != (new.equipment, new.magic_items)
    followed = partial(_item, play, before, spells, gear)
    for was in steps(play.campaign.everyone):
        who, lost = was, list[str]()
        if isinstance(who, Character):
            who = _in_class(play, before, who, heir or play.usual_class, lost)
        new_class = before.class_of(was) is not play.class_of(who)
        if spells or new_class:
            who = _with_spells(play, before, was, who, lost)
        held = tuple(conditions.as_defined(play.book.meanings, each) for each in who.conditions)
        items = tuple(followed(item, lost) for item in who.items)
        who = who.but(conditions=held, items=items)
        if isinstance(who, Character):
            who = who.but(savings=tuple(_deposit(followed, each, lost) for each in who.savings))
        # A rule can lower the maximum. Someone retired is held to it on coming back.
        may_shrink = isinstance(who, Character) and (who.active or (new_class and not who.dead))
        if who != was or (may_shrink and who.hp > figures.max_hp(play, who)):
            play.put(who)
        lost += _hindrances(play, before, was) if new_class and not was.fate else ()
        losses += [f"{was.name} {words.listed(lost)}."] if lost else []
    lost = []
    haul = tuple(followed(item, lost) for item in play.campaign.adventure.items)
    play.change_adventure(items=haul)
    losses += [f"The haul {words.listed(lost)}."] if lost else []
    lost = []
    play.change(fund=_deposit(followed, play.campaign.fund, lost))
    losses += [f"The common fund {words.listed(lost)}."] if lost else []
    play.change(rooms=tuple(_room(followed, room, losses) for room in play.campaign.rooms))
    _declarations(play)
    return losses


def _deposit(followed: _Follow, deposit: Deposit, lost: list[str]) -> Deposit:
    return deposit.but(items=tuple(followed(item, lost) for item in deposit.items))


def _room(followed: _Follow, room: Room, losses: list[str]) -> Room:
    def stocked(contents: Contents) -> Contents:
        return contents.but(items=tuple(followed(item, lost) for item in contents.items))

    if not (room.written.items or room.contents.items):
        return room
    lost: list[str] = []
    new = room.but(written=stocked(room.written), now=room.now and stocked(room.now))
    losses += [f"Room {room.number} {words.listed(dict.fromkeys(lost))}."] if lost else []
    return room if new == room else new


def _rename(play: Play, before: Game) -> None:
    """Wherever an effect calls a spell or a condition by name."""
    new: dict[tuple[links.Target, str], str | None] = {}
    for key, old in before.book.own.conditions.items():
        if (kind := play.book.conditions.get(key)) and kind.name != old.name:
            new["condition names", old.name] = kind.name
    if play.book.own.spells != before.book.own.spells:
        for spell in before.book.spells:
            gone = (name for name in spell.names if name not in play.book.spells_by_name)
            new |= {("spell names", name): _now_called(play, spell, name) for name in gone}
    if new:
        links.everywhere(play, lambda target, key: new.get((target, key), key))


def _now_called(game: Game, old: Spell, name: str) -> str | None:
    if (spell := game.book.spells_by_key.get(old.key)) is None:
        return None
    return spell.name if name == old.name else spell.reverse or None


def _in_class(play: Play, before: Game, who: Character, heir: str, lost: list[str]) -> Character:
    if who.prospect and who.prospect.kind not in play.book.hirelings:
        kind, sort = next(iter(play.book.open_hirelings.items()))
        lost.append(f"is listed as: {sort.name.lower()}")
        who = who.but(prospect=who.prospect.but(kind=kind))
    old = before.calling(who)
    who = who if who.calling in play.book.classes else who.but(calling=heir)
    if (new := play.calling(who)) is old:
        return who
    if (level := new.nearest(who.level)) < who.level:
        lost.append(f"drops to level {level}")
        who = who.but(level=level, hp_rolls=who.hp_rolls[:level], xp_ceiling=None)
    if new.xp != old.xp:
        who = who.but(xp_ceiling=None)
    if new.magic == "divine":
        return names.with_soul(play, who)
    # The god's name stays, should the class be changed back.
    return who.but(soul=who.soul.but(faith=None)) if who.soul and old.magic == "divine" else who


def _with_spells(
    play: Play, before: Game, was: Creature, who: Creature, lost: list[str]
) -> Creature:
    book = who.spell_book if isinstance(who, Character) else ()
    if not (who.prepared or book):
        return who

    def now(name: str) -> Spell | None:
        then = slots.spell(before, was, name)
        spell = play.book.spells_by_key.get(then.key)
        # What the DM had allowed against the class's list is left alone.
        return None if spell and _has(before, was, then) and not _has(play, who, spell) else spell

    prepared = [(slot, now(slot.name)) for slot in who.prepared]
    written = {name: now(name) for name in book}
    gone = [name for name, spell in written.items() if not spell]
    gone += [slot.name for slot, spell in prepared if not spell]
    kept = tuple(
        Prepared(spell.name, slot.spent, slot.reversed and bool(spell.reverse))
        for slot, spell in prepared
        if spell
    )
    who = who.but(prepared=kept)
    if isinstance(who, Character) and isinstance(was, Character):
        who = who.but(spell_book=tuple(dict.fromkeys(s.name for s in written.values() if s)))
        if not slots.beyond_the_slots(before, was):
            extra = slots.beyond_the_slots(play, who)
            gone += [f"a slot of {kept[index].name}" for index in extra]
            who = who.but(prepared=tuple(s for n, s in enumerate(kept) if n not in extra))
    lost += [f"loses {words.some(list(dict.fromkeys(gone)))}"] if gone else []
    return who


def _has(game: Game, caster: Creature, spell: Spell) -> bool:
    return (calling := game.class_of(caster)) is None or spell.is_for(calling)


def _as_listed(game: Game, item: Item) -> Item | None:
    plain = game.book.equipment.get(item.key)
    if item.magic in game.book.magic_items:
        return magic_items.made(game.book, item.magic, plain)
    return None if item.magic else plain


def _item(
    play: Play, before: Game, new_spells: bool, new_gear: bool, item: Item, lost: list[str]
) -> Item:
    """It follows its entry in all that the DM has not changed on this one copy."""
    if item.spells and new_spells:
        spells = [
            (name, _now_called(play, magic_items.listed_in(before.book, item, name), name))
            for name in item.spells
        ]
        lost += [f"loses {name} from a {item.name.lower()}" for name, now in spells if not now]
        item = item.but(spells=tuple(now for _, now in spells if now))
    if not new_gear:
        return item
    was, now = before.book.own, play.book.own
    old, new = _as_listed(before, item), _as_listed(play, item)
    if item.magic in was.magic_items or item.magic in now.magic_items:
        entries = before.book.magic_items.get(item.magic), play.book.magic_items.get(item.magic)
        if all(entries) and len({each.base for each in entries if each}) > 1:
            new = magic_items.made(play.book, item.magic)
    if old is None or new is None or old == new:
        return item
    changes = {
        field: getattr(new, field)
        for field in item.__struct_fields__
        if field not in _OWN and getattr(item, field) == getattr(old, field)
    }
    for field in ("types", "powers"):  # with whatever else was rolled for it
        more = (each for each in getattr(item, field) if each not in getattr(old, field))
        changes[field] = (*getattr(new, field), *more)
    changes |= {"damage": new.damage} if new.kind != old.kind else {}
    item = item.but(**changes)
    known_as = new.name if item.known_as == old.name and not item.magic else item.known_as
    return item.but(
        in_use=item.in_use and item.wearable, stuck=item.stuck and item.cursed, known_as=known_as
    )


def _hindrances(play: Play, before: Game, was: Creature) -> Iterator[str]:
    who = play.creature(was.id)
    if not (isinstance(who, Character) and who.active):
        return
    allowed = {item.id for item in was.items if not inventory.objection(before, was, item)}
    for item in who.items:
        if item.in_use and item.id in allowed and inventory.objection(play, who, item):
            yield f"may no longer use the {item.seen.name.lower()}"


def _declarations(play: Play) -> None:
    for fight in play.campaign.fights:
        if any(place.declared for place in fight.places):
            known = play.book.spells_by_name
            places = (
                p.but(declared=None) if p.declared and p.declared[1] not in known else p
                for p in fight.places
            )
            play.put_fight(fight.but(places=tuple(places)))
