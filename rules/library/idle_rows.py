"""The rows of a table that do nothing where it is put to use."""

from collections.abc import Iterator

from rules import words
from rules.engine import Game
from rules.library import bestiary, table_uses, tables
from rules.model.power import OF_A_CRITICAL
from rules.model.table import Row, Table

# The roles whose rows act on someone, each with the effects that mean nothing there.
_WASTED = {
    "criticals": {"monsters"},
    "mishaps": {"monsters", "free attack", *OF_A_CRITICAL},
    "sleeping-rough": {"monsters", "free attack", *OF_A_CRITICAL},
}


def remarks(game: Game, table: Table) -> Iterator[str]:
    roles = [role for role in tables.ROLES if game.table_for(role).key == table.key]
    for role in (role for role in roles if role in _WASTED):
        idle = [row for row in table.rows if not {e.kind for e in row.effects} - _WASTED[role]]
        if idle:
            yield f"As {game.book.table(role).name.lower()}, nothing is applied for {_rolls(idle)}."
    wanders = game.campaign.delve.table == table.key or any("wandering" in role for role in roles)
    wanders |= any(table.key in (each.table, each.game) for each in game.book.terrains.values())
    if wanders and (idle := [row for row in table.rows if not _brings_monsters(game, row)]):
        yield f"As a wandering table, it brings no monster for {_rolls(idle)}."


def _rolls(rows: list[Row]) -> str:
    return words.some([tables.span(row.low, row.high) for row in rows], 20)


def _brings_monsters(game: Game, row: Row) -> bool:
    if any(effect.kind in ("monsters", "table") for effect in row.effects):
        return True
    return bool(bestiary.matches(game, bestiary.split_count(table_uses.label(row))[1]))
