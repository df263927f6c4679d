"""The charts of a cardboard screen, as this campaign has them set."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import groupby

from msgspec import Struct

from rules import words
from rules.combat import odds
from rules.engine import Game, figures
from rules.explore import skills
from rules.hit_dice import HitDice
from rules.library import power_text, tables
from rules.magic import turning
from rules.model.character_class import CharacterClass, Skill
from rules.model.item import Item
from rules.model.money import money
from rules.model.table import Table
from rules.town import hirelings, locations

Rows = tuple[tuple[str, ...], ...]  # the first is the headings

ARMOUR_CLASSES = range(9, -4, -1)
SAVE_HEADS = ("Death", "Wands", "Paralysis", "Breath", "Spells")
UNDEAD = (HitDice(1), HitDice(2), HitDice(2, stars=1), *map(HitDice, range(3, 8)))


class Chart(Struct, frozen=True):
    title: str
    rows: Rows
    note: str = ""


def _runs(
    levels: Iterable[int], row: Callable[[int], tuple[str, ...]]
) -> Iterator[tuple[str, ...]]:
    """Levels that are alike share a row."""
    for cells, alike in groupby(levels, row):
        run = list(alike)
        yield tables.span(run[0], run[-1]), *cells


def _needs(thac0: int) -> tuple[str, ...]:
    return tuple(str(odds.matrix(thac0, ac)) for ac in ARMOUR_CLASSES)


def _by_class(game: Game, row: Callable[[CharacterClass, int], tuple[str, ...]]) -> Rows:
    return tuple(
        (f"{calling.name} {levels}".removesuffix(" 0"), *cells)
        for calling in game.book.open_classes.values()
        for levels, *cells in _runs(calling.levels, partial(row, calling))
    )


def _attacks(game: Game) -> list[Chart]:
    heads = tuple(map(words.figure, ARMOUR_CLASSES))
    people = _by_class(game, lambda calling, level: _needs(calling.band(level).thac0))
    beasts = (
        (f"Up to {span.rpartition('–')[2]}", *cells)
        for span, *cells in _runs(range(1, 22), lambda dice: _needs(HitDice(dice).thac0))
    )
    over = "Anything over a row's hit dice, even by a plus, takes the next."
    return [
        Chart("Characters", (("To hit AC", *heads), *people), "A 20 always hits, and a 1 misses."),
        Chart(
            "Monsters, by hit dice",
            (("To hit AC", *heads), *beasts, ("More", *_needs(HitDice(22).thac0))),
            over,
        ),
    ]


def _saves(game: Game) -> list[Chart]:
    rows = _by_class(game, lambda c, level: tuple(map(str, figures.class_saves(game, c, level))))
    note = "At or over, on a d20. Death includes poison, and paralysis includes turning to stone."
    return [Chart("", (("Class and level", *SAVE_HEADS), *rows), note)]


def turning_row(level: int) -> tuple[str, ...]:
    return tuple(str((level and turning.result(level, dice)) or "–") for dice in UNDEAD)


def undead_heads() -> tuple[str, ...]:
    return tuple(f"{dice}{'+' if dice == UNDEAD[-1] else ''} HD" for dice in UNDEAD)


def _turning(game: Game) -> list[Chart]:
    note = "At or over, on 2d6. T turns them and D destroys them: 2d6 hit dice' worth."

    def chart(calling: CharacterClass) -> Chart:
        rows = _runs(calling.levels, lambda level: turning_row(calling.turning_at(level)))
        return Chart(calling.name, (("Level", *undead_heads()), *rows), note)

    return [chart(each) for each in game.book.open_classes.values() if each.turns_from]


def of_table(game: Game, table: Table) -> Rows:
    rows = [(table.dice, "Result", "", "Effect")]
    for row in table.rows:
        # A deed bears on the secret score.
        told = (power_text.effect(game, each) for each in row.effects if each.kind != "deed")
        roll = " ".join(filter(None, [tables.span(row.low, row.high), row.only]))
        rows.append((roll, row.name, row.text, ", ".join(told)))
    if not any(row.name for row in table.rows):
        rows[0] = (table.dice, "", "Result", "Effect")
    used = [n for n in range(4) if any(row[n] for row in rows[1:])]
    return tuple(tuple(row[n] for n in used) for row in rows)


def _reactions(game: Game) -> list[Chart]:
    rows = of_table(game, game.table_for("reaction"))
    return [Chart("", rows, "Add the speaker's Charisma modifier.")]


def of_skills(game: Game, calling: CharacterClass) -> Chart:
    def odds_at(skill: Skill, level: int) -> str:
        return str(skills.listed_chance(game, skill, level)) if skill.at(level) else "–"

    rows = _runs(calling.levels, lambda n: tuple(odds_at(skill, n) for skill in calling.skills))
    outside = (
        f"{s.name}: {skills.Chance(*s.outdoors)} outdoors." for s in calling.skills if s.outdoors
    )
    heads = "Level", *(skill.name for skill in calling.skills)
    return Chart(calling.name, (heads, *rows), " ".join(outside))


def _skills(game: Game) -> list[Chart]:
    alike: dict[Rows, list[Chart]] = {}
    skilled = (each for each in game.book.open_classes.values() if each.skills)
    for calling in sorted(skilled, key=lambda each: -len(each.skills)):
        chart = of_skills(game, calling)
        alike.setdefault(chart.rows, []).append(chart)
    anyone = (("Anyone can", "Chance"), *((s.name, s.text) for s in skills.COMMON.values()))
    own = [
        Chart(words.listed(c.title for c in each), rows, each[0].note)
        for rows, each in alike.items()
    ]
    return [*own, Chart("Everyone", anyone)]


def _movement(game: Game) -> list[Chart]:
    suits = [item for item in game.book.stock.values() if item.kind == "armour"]
    rows = (
        (
            suit.name,
            words.figure(suit.armour_class),
            f"{suit.movement}'",
            f"{suit.movement // 3}'",
            f"{suit.movement // 5} miles",
        )
        for suit in (Item("No armour"), *suits)
    )
    note = "Encumbrance is by armour alone (R6). Running is a turn's distance in a round."
    return [Chart("", (("Wearing", "AC", "A turn", "A round", "A day"), *rows), note)]


def ranges(item: Item) -> str:
    return "/".join(map(str, item.ranges)) + "'" if item.ranges else ""


def virtues(item: Item) -> str:
    held = {"two hands": item.two_handed, "slow": item.slow, "long": item.long}
    return ", ".join(filter(None, [*(name for name, is_so in held.items() if is_so), ranges(item)]))


def _prices(game: Game) -> list[Chart]:
    stock = sorted(game.book.stock.values(), key=lambda item: item.name.casefold())
    arms = ((i.name, money(i.price), i.damage, virtues(i)) for i in stock if i.kind == "weapon")
    suits = (
        (i.name, money(i.price), words.figure(i.armour_class) if i.kind == "armour" else "1 better")
        for i in stock
        if i.kind in ("armour", "shield")
    )
    gear = (
        (i.name + (f" ×{i.bundle}" if i.bundle > 1 else ""), money(i.price))
        for i in stock
        if i.kind in ("gear", "valuable")
    )
    hands = (
        (kind.name, f"{money(hirelings.rate(game, game.location, key))} {words.one(kind.per)}")
        for key, kind in game.book.open_hirelings.items()
    )
    board = "Bed and board", f"{money(locations.upkeep(game))} a day"
    return [
        Chart("Weapons", (("Weapon", "Price", "Damage", "Notes"), *arms)),
        Chart("Armour", (("Armour", "Price", "AC"), *suits)),
        Chart("Gear", (("Item", "Price"), *gear)),
        Chart(f"In {game.location.name}", (("For", "Price"), board, *hands)),
    ]


CHARTS: dict[str, Callable[[Game], list[Chart]]] = {
    "Attacks": _attacks, "Saving throws": _saves, "Turning undead": _turning,
    "Reactions": _reactions, "Thief skills, and others": _skills, "Movement": _movement,
    "Prices": _prices,
}  # fmt: skip
