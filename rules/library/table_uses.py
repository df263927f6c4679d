"""Tables that a rule reads for a value, and so cannot take just any row from."""

import re

from msgspec import Struct

from rules import dice, words
from rules.engine import Game
from rules.model.money import WORTH
from rules.model.table import Row, Table

_SUM = r"(?<![\w,.])(\d*d\d+(?: ?[+x×*] ?\d+(?:,\d{3})*)*|\d+(?:,\d{3})*(?:\.\d\d?)?)"
_WITH_COIN = re.compile(rf"{_SUM} ?(?:([pgesc])\.?p\b\.?|gold(?: pieces)?\b)", re.I)
_BARE = re.compile(rf"{_SUM}(?=\W*$)", re.I)


class Gem(Struct, frozen=True):
    name: str
    dice: str  # of its worth
    copper: int  # for each point that they come to


def label(row: Row) -> str:
    return words.tidy(row.name.strip() or row.text)


def gem(row: Row) -> Gem | None:
    """Such as "500", "Ruby, 100 gp" or "Pearl (1d4x10 gp)". None without a worth."""
    text = words.tidy(f"{row.name} {row.text}")[:200]
    if not (worth := _WITH_COIN.search(text) or _BARE.search(text)):
        return None
    name = (text[: worth.start()].strip() or text[worth.end() :])[:70]
    name = re.sub(r"(?i)\bworth\W*$", "", name).strip(" ,:;.-–—=()") or "Gem"
    letter = (worth[2] if worth.re is _WITH_COIN else None) or "g"
    copper = next(each for coin, each in WORTH.items() if coin[0] == letter.lower())
    if "d" not in worth[1].lower():
        return Gem(name, "1", round(float(worth[1].replace(",", "")[:12]) * copper))
    return Gem(name, thrown, copper) if (thrown := dice.as_dice(worth[1])) else None


def _usable(role: str, row: Row) -> bool:
    return gem(row) is not None if role == "gems" else bool(label(row) or row.effects)


def filled(game: Game, role: str) -> Table:
    """Without its empty rows, whose rolls go to the nearest. With no other, the bundled table."""
    table = game.table_for(role)
    rows = tuple(row for row in table.rows if _usable(role, row))
    return table.but(rows=rows) if rows else game.book.table(role)


def entries(game: Game, role: str) -> list[str]:
    """Each different thing that a table of names lists."""
    for table in (game.table_for(role), game.book.table(role)):
        if found := list(dict.fromkeys(filter(None, map(label, table.rows)))):
            break
    return found


def objection(table: Table, before: Table | None) -> str:
    """To a row that has just been written, and that the table's rule could do nothing with."""
    known = {(row.name, row.text) for row in before.rows} if before else set()
    for row in table.rows if table.key == "gems" else ():
        if row.text.strip() and (row.name, row.text) not in known and gem(row) is None:
            return f"“{row.text[:40]}” needs a worth, such as “Ruby, 100 gp”."
    return ""
