"""An entry of the rulebook in words: for its page, for the handout, and to be searched."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rules import words
from rules.engine import Game, figures, traits
from rules.library import descriptions, power_text, tag_text
from rules.model.character_class import CharacterClass
from rules.model.creature import Condition
from rules.model.homebrew import ConditionKind, HirelingKind, OwnRule
from rules.model.item import Item
from rules.model.magic import MagicItem, Spell
from rules.model.money import money
from rules.model.monster import Monster
from rules.model.power import Power
from rules.model.road import Terrain
from rules.road import pace
from rules.views import charts
from rules.views.charts import Chart

Pairs = tuple[tuple[str, str], ...]
ALL, ALL_BUT_TIME = FILLERS = "All of it.", "All but the time, which the app keeps."


class Reading(Struct, frozen=True):
    title: str
    facts: Pairs = ()
    text: str = ""
    powers: Sequence[Power] = ()
    rest: str = ""  # what else is left to the DM
    plus: int = 0
    charts: Sequence[Chart] = ()


def stated(*pairs: tuple[str, str]) -> Pairs:
    return tuple(pair for pair in pairs if pair[1])


def note(entry: Any) -> str:
    """The few words that stand beside its name in a list."""
    match entry:
        case OwnRule():
            return "" if entry.public else "secret"
        case CharacterClass():
            return f"d{entry.hit_die}"
        case Spell():
            return entry.school
        case Item():
            return money(entry.price)
        case MagicItem():
            return entry.kind.replace("misc", "item").capitalize()
        case Monster():
            return f"HD {entry.hit_dice}"
        case HirelingKind():
            return money(entry.wage)
        case Terrain():
            return f"×{entry.factor}"
    return ""


def of(game: Game, entry: Any) -> list[Reading]:
    """One, or for a spell that can be reversed, two."""
    match entry:
        case OwnRule():
            return [_rule(game, entry)]
        case CharacterClass():
            return [_class(game, entry)]
        case Spell():
            return [_spell(game, entry, entry.form(name)) for name in entry.names]
        case Item():
            return [_item(game, entry)]
        case MagicItem():
            return [_magic_item(game, entry)]
        case ConditionKind():
            means = power_text.condition(game, Condition(entry.name, means=entry.means), False)
            return [Reading(entry.name, stated(("Means", means)), entry.text)]
        case Monster():
            return [_monster(game, entry)]
        case Terrain():
            return [_terrain(game, entry)]
    return [_hireling(game, entry)]


def searched(game: Game, entry: Any) -> str:
    """All of its words."""
    parts: list[str] = []
    for each in of(game, entry):
        parts += [each.title, each.text, each.rest, *(value for _, value in each.facts)]
        parts += [f"{p.name} {p.text} {power_text.power(game, p)}" for p in each.powers]
        parts += [head for chart in each.charts for head in chart.rows[0]]
    return " ".join(parts)


def gear(game: Game, keys: Iterable[str], link: str = "and") -> str:
    known = game.book.equipment
    return words.listed((known[key].name.lower() for key in keys if key in known), link)


def _rule(game: Game, rule: OwnRule) -> Reading:
    classes = [
        game.book.classes[key].name for key in rule.classes or () if key in game.book.classes
    ]
    only = "" if rule.classes is None else f" of these classes: {words.listed(classes) or 'none'}"
    facts = stated(
        ("Source", rule.source), ("For", f"{rule.binds}{only}".capitalize() if rule.powers else "")
    )
    return Reading(rule.name, facts, rule.text, rule.powers)


def _primes(calling: CharacterClass) -> str:
    def scores(pair: tuple[int, int]) -> str:
        return " and ".join(f"{a} {n}" for a, n in zip(calling.primes, pair, strict=True) if n)

    said = [words.listed(calling.primes)]
    if len(calling.primes) == 2:
        bonuses = (5, calling.five_per_cent), (10, calling.ten_per_cent)
        said += [
            f"+{n}% XP with {', or '.join(map(scores, pairs))}" for n, pairs in bonuses if pairs
        ]
    return "; ".join(said)


def _arms(game: Game, allowed: tuple[str, ...] | None, barred: tuple[str, ...] = ()) -> str:
    if allowed is None:
        return f"Any but {gear(game, barred)}" if barred else "Any"
    return gear(game, (key for key in allowed if key not in barred)).capitalize() or "None"


def _class(game: Game, calling: CharacterClass) -> Reading:
    after = f", and +{calling.hp_after_ninth} a level after the ninth" if calling.xp[9:] else ""
    own = (
        ""
        if calling.spells is None
        else ": " + ", ".join(s.name for s in game.book.spell_list(calling))
    )
    knacks = [
        f"turns undead from level {calling.turns_from}" if calling.turns_from else "",
        "strikes from behind at +4 for double damage" if calling.backstab else "",
        f"reads magic-user scrolls from level {calling.scrolls_from}"
        if calling.scrolls_from
        else "",
        f"{words.signed(calling.missile_bonus)} to hit with missiles"
        if calling.missile_bonus
        else "",
    ]
    facts = stated(
        ("Needs", ", ".join(f"{ability} {least}" for ability, least in calling.minimums)),
        ("Primes", _primes(calling)),
        ("Hit die", f"d{calling.hit_die}{after}"),
        ("Armour", _arms(game, calling.armour)),
        ("Weapons", _arms(game, calling.weapons, calling.barred_weapons)),
        ("Spells", f"{calling.magic.capitalize()}{own}" if calling.magic else ""),
        ("Also", "; ".join(filter(None, knacks)).capitalize()),
        ("Languages", ", ".join(calling.languages)),
    )
    skills = [replace(charts.of_skills(game, calling), title="Skills")] if calling.skills else []
    return Reading(
        calling.name,
        facts,
        calling.abilities,
        calling.powers,
        charts=[levels(game, calling), *skills],
    )


def slots(row: Iterable[int]) -> str:
    return re.sub(r"(?:^|/)0(?:/0)*$", "", "/".join(map(str, row)))


def levels(game: Game, calling: CharacterClass) -> Chart:
    casts = bool(calling.magic and calling.slots)
    rows = (
        (
            str(level),
            f"{calling.xp[level - 1] if level else 0:,}",
            words.figure(calling.band(level).thac0),
            *map(str, figures.class_saves(game, calling, level)),
            *([slots(calling.slots_at(level)) or "–"] if casts else []),
        )
        for level in calling.levels
    )
    heads = "Level", "XP", "THAC0", *charts.SAVE_HEADS, *(["Spells a day"] if casts else [])
    return Chart("Levels", (heads, *rows))


def _spell(game: Game, whole: Spell, spell: Spell) -> Reading:
    offered = whole.key in game.book.open_spells
    casters = (c.name for c in game.book.open_classes.values() if offered and whole.is_for(c))
    facts = stated(
        (
            "Level",
            spell.school + ("" if spell is whole else f", {whole.name} reversed"),
        ),
        ("Range", spell.range),
        ("Lasts", spell.duration),
        ("Cast by", ", ".join(casters) if spell is whole else ""),
    )
    if spell.runs:
        return Reading(spell.name, facts, spell.text, [spell.works])
    rest = ALL_BUT_TIME if spell.works.effects else ALL
    return Reading(spell.name, facts, spell.text, rest=spell.works.text or rest)


def _item(game: Game, item: Item) -> Reading:
    suit = item.kind == "armour"
    facts = stated(
        ("Price", money(item.price) + (f" for {item.bundle}" if item.bundle > 1 else "")),
        ("Damage", item.damage and f"{item.damage} {item.harm}".removesuffix(" other")),
        ("Used", charts.virtues(item)),
        ("Shoots", gear(game, [item.ammunition])),
        (
            "AC",
            words.figure(item.armour_class)
            if suit
            else "1 better"
            if item.kind == "shield"
            else "",
        ),
        ("Movement", f"{item.movement}' a turn" if suit else ""),
        ("Counts as", ", ".join(item.types)),
    )
    return Reading(item.name, facts, item.text, item.powers)


def _magic_item(game: Game, item: MagicItem) -> Reading:
    facts = stated(
        (
            "Kind",
            words.dotted(note(item), gear(game, [item.base]), "cursed" if item.cursed else ""),
        ),
        ("Charges", item.charges),
        ("For", tag_text.named(item.users)),
        (
            "AC",
            f"{abs(item.plus)} {'better' if item.plus > 0 else 'worse'}" if item.protects else "",
        ),
    )
    powers = [each.but(text="") if each.text == item.text else each for each in item.powers]
    idle = powers and not any(each.effects or each.modifiers or each.text for each in powers)
    return Reading(item.title, facts, item.text, powers, ALL if idle else "", item.plus)


def _monster(game: Game, monster: Monster) -> Reading:
    blows = (
        f"{descriptions.blow(blow)} ({more})"
        if (more := descriptions.attack(game, blow))
        else descriptions.blow(blow)
        for routine in monster.routines
        for blow in routine
    )
    line = words.dotted(
        f"AC {words.figure(monster.armour_class)}", f"HD {monster.hit_dice}",
        f"THAC0 {words.figure(monster.attack_rank)}", f"Move {descriptions.speeds(monster)}",
        f"Saves as {monster.save_as}", f"Morale {monster.morale}", f"{monster.award:,} XP",
    )  # fmt: skip
    facts = stated(
        ("Figures", line),
        ("Attacks", descriptions.routines(monster) if monster.routines[1:] else ""),
        ("Blows", "; ".join(dict.fromkeys(blows))),
        ("Is", ", ".join((monster.bulk, monster.alignment, *monster.tags))),
        ("Also called", ", ".join(monster.aliases)),
    )
    return Reading(
        monster.name, facts, monster.note, traits.of_monster(game, monster), monster.powers
    )


def _hireling(game: Game, kind: HirelingKind) -> Reading:
    shares = words.listed((f"{share}%" for share in dict.fromkeys(kind.shares)), "or")
    facts = stated(
        ("Wage", f"{money(kind.wage)} {words.one(kind.per)}, unless the place has its own rate"),
        ("Asks for", f"{shares} of a share" if any(kind.shares) else ""),
        ("Class", "One of the classes, at level 1" if kind.classed else "None"),
        ("Comes with", "" if kind.classed else "; or ".join(gear(game, kit) for kit in kind.kits)),
    )
    return Reading(kind.name, facts)


def _terrain(game: Game, ground: Terrain) -> Reading:
    def in_six(chance: int, often: str) -> str:
        return f"{chance} in 6, {often}" if chance else "Never"

    def table(key: str) -> str:
        return game.table(key).name if key in game.table_keys else ""

    rates = (
        f"{pace.figure(ground.factor * move / pace.FEET_TO_A_MILE)} at {move}′"
        for move in (60, 90, 120)
    )
    facts = stated(
        ("Miles a day", ", ".join(rates)),
        ("Lost", in_six(ground.lost, "each morning")),
        ("Encounters", in_six(ground.encounters, "at each check")),
        ("Food", in_six(ground.food, "for a day's foraging or hunting")),
        ("Its table", table(ground.table)),
        ("Its game", table(ground.game)),
        ("Evasion", "Afloat, by speed alone" if ground.afloat else ""),
    )
    return Reading(ground.name, facts, ground.text)
