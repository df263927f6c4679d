"""Enemies with classes: one by one, and in parties."""

import re
from functools import lru_cache

from rules import words
from rules.creatures import inventory, slots
from rules.engine import Game, Play, action, figures
from rules.library import hoards
from rules.model.character_class import CharacterClass
from rules.model.creature import Prepared
from rules.model.item import Item
from rules.model.monster import Attack, Monster
from rules.rulebook import Rulebook

MORALE = 8
MAGIC_A_LEVEL = 5  # per cent, on each table
_ALIGNMENTS = ("Lawful", "Neutral", "Chaotic")
BENT = r"(?:evil|good|lawful|neutral|chaotic|human)"  # which may be said of one of any class
_LEVEL = r"(?:level|lvl|lv|l)\.?"
_FORMS = (
    rf"{_LEVEL}[\s-]*(?P<level>\d{{1,2}})\s+(?P<name>.+)",
    rf"(?P<level>\d{{1,2}})(?:st|nd|rd|th)?[\s-]+{_LEVEL}\s+(?P<name>.+)",
    rf"(?P<name>.+?),?\s*(?:\(|of )?(?:\b{_LEVEL})?\s*(?P<level>\d{{1,2}})\)?",
)


@lru_cache(maxsize=1)
def spell_names(book: Rulebook) -> dict[str, str]:
    """By their spelling, reversals too."""
    return {inventory.spelling(name): name for spell in book.spells for name in spell.names}


def hit_point_dice(calling: CharacterClass, level: int) -> str:
    dice = max(1, min(level, figures.LAST_HIT_DIE))
    fixed = min(99, max(0, level - dice) * calling.hp_after_ninth)
    return f"{dice}d{calling.hit_die}{f'+{fixed}' if fixed else ''}"


def of_class(game: Game, key: str, level: int) -> Monster:
    calling = game.book.classes[key]
    calling.check(level)
    hit_points = hit_point_dice(calling, level)
    spell_levels = sum(map(bool, calling.slots_at(level)))
    kit = [game.book.equipment[each] for each in game.book.kit_for(calling, calling.foe_kit)]
    weapon = next((item for item in kit if item.damage), Item("Fist", damage="1d2", harm="blunt"))
    return Monster(
        f"{calling.name} ({level})",
        re.sub(r"d\d+", "", hit_points) + "*" * -(-spell_levels // 2),
        routines=((Attack(weapon.name, weapon.damage, harm=weapon.harm, weapon=True),),),
        morale=MORALE, alignment="Any", size="man-sized", treasure="V",
        hit_points=hit_points, thac0=calling.band(level).thac0,
        tags=calling.tags, calling=key, level=level,
    )  # fmt: skip


def _plain(text: str) -> str:
    return re.sub(rf"(?i)\b{BENT} ", "", text)


def named(game: Game, text: str) -> Monster | None:
    """Such as "level 7 magic-user", "7th-level cleric", "thief 4" or "F3"."""
    forms = (
        re.fullmatch(form, each.strip(), re.I) for each in (text, _plain(text)) for form in _FORMS
    )
    for match in filter(None, forms):
        wanted = inventory.spelling(match["name"])
        # Of two with the same initials, the one with the letter is meant.
        for key, calling in sorted(game.book.open_classes.items(), key=lambda c: not c[1].letter):
            initials = "".join(word[0] for word in re.findall(r"\w+", calling.name))
            names = (calling.name, words.plural(calling.name), calling.letter, initials)
            if calling.xp and wanted in map(inventory.spelling, filter(None, names)):
                return of_class(game, key, int(match["level"]))
    return None


def _stand_in(play: Play, key: str) -> str:
    """The book's parties have a share of the DM's own classes, and none that is switched off."""
    classes = play.book.open_classes
    own = [k for k, each in classes.items() if k.startswith("own-") and each.among_hirelings]
    usual = key if key in classes else play.usual_class
    if not own:
        return usual
    return play.at_random("class", [*[usual] * (len(classes) - len(own)), *own], "Or another?")


def members(play: Play, party: Monster) -> list[Monster]:
    """They share an alignment and a treasure."""
    found: list[Monster] = []
    with play.behind_the_screen():
        alignment = play.at_random("alignment", _ALIGNMENTS, "Their alignment.")
        for some in party.members:
            for _ in range(play.roll("number", some.count, "How many?").total):
                key, dice = play.at_random("class", some.callings, "What class?")
                key = _stand_in(play, key)
                level = play.book.classes[key].nearest(
                    play.roll("level", dice, "What level?").total
                )
                found.append(
                    of_class(play, key, level).but(
                        alignment=alignment, enchanted_gear=party.enchanted_gear,
                        treasure="" if found else party.treasure,
                    )
                )  # fmt: skip
    play.forget_rolls()
    return found


def equip(play: Play, id: int) -> None:
    """With the class's gear and spells for a fight, and perhaps with magic."""
    foe = play.foe(id)
    monster = play.monster(foe)
    calling = play.book.classes[monster.calling]
    with play.behind_the_screen():
        for item in _magic(play, id) if monster.enchanted_gear else ():
            outfit(play, id, item)
        for key in play.book.kit_for(calling, calling.foe_kit):
            inventory.add(play, id, play.book.equipment[key])
        prepared = []
        for level, count in enumerate(calling.slots_at(monster.level), 1):
            spells = [
                s for s in slots.spell_list(play, foe, level) if s.runs and s.works.reach != "body"
            ]
            for _ in range(count if spells else 0):
                prepared.append(Prepared(play.at_random("spell", spells, "Which spell?").name))
    play.forget_rolls()
    play.put(play.foe(id).but(prepared=tuple(prepared)))


@action("set spells")
def set_spells(play: Play, who: int, text: str) -> str:
    """A monster's, as a list of names."""
    foe, prepared = play.foe(who), []
    names = spell_names(play.book)
    for written in filter(None, map(str.strip, re.split("[,;]", text[:2_000]))):
        prepared.append(slots.holding(play, foe, names.get(inventory.spelling(written), written)))
    play.put(foe.but(prepared=tuple(prepared)))
    listed = words.listed(slot.name for slot in prepared) or "none"
    play.log("ruling", f"{foe.name}'s spells: {listed}.", "", [foe], "referee")
    return f"the change to {foe.name}'s spells"


def outfit(play: Play, id: int, item: Item) -> None:
    """A monster knows what it has, and puts on what is meant to be worn."""
    before = {each.id for each in play.creature(id).items}
    inventory.add(play, id, item)
    for new in (each for each in play.creature(id).items if each.id not in before):
        if new.damage and not new.melee:  # a bow stays slung until it is wanted
            play.put_item(id, new.but(in_use=False))
            continue
        if new.kind != "gear":
            for old in play.creature(id).items:
                if old.kind == new.kind and old.in_use:
                    play.put_item(id, old.but(in_use=False))
        play.put_item(id, new.but(in_use=new.wearable and not (new.kind == "gear" and new.key)))


def _magic(play: Play, id: int) -> list[Item]:
    """What it could not use, or would not, is dropped."""
    foe, found = play.foe(id), []
    for table in (key for key, finds in play.book.hoards.tables.items() if finds.expert):
        if play.roll("magic", "d100", "Any magic?").total <= MAGIC_A_LEVEL * figures.level(
            play, foe
        ):
            found += hoards.roll(play, table, is_expert=True)
    calling = play.book.classes[play.monster(foe).calling]
    magic, shots = (
        calling.magic,
        {
            play.book.equipment[key].ammunition
            for key in play.book.kit_for(calling, calling.foe_kit)
        },
    )
    return [
        item
        for item in found
        if not (item.cursed or inventory.objection(play, foe, item))
        if item.kind != "gear" or not item.key or item.key in shots
        if not (item.spells and "scroll" in item.types and magic not in item.types)
    ]
