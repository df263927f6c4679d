"""Writes the roster as CSV that a spreadsheet shows as it is, and that imports again."""

import csv
from io import StringIO

from msgspec import json

from data.importers.reading.sheet import NOT_TEXT
from data.importers.roster import belongings
from data.importers.roster.belongings import PriceList
from data.importers.roster.roster_details import Details
from rules.engine import Game, figures
from rules.model.character import Character
from rules.model.money import WORTH, Purse
from rules.model.terms import ABILITIES
from rules.views import veil


def roster_csv(game: Game, secrets: bool = False) -> bytes:
    """Everyone on the roster, the fallen too. `secrets` adds true alignments and the notes."""
    prices = PriceList(game.book)
    rows = [_row(game, c, prices, secrets) for c in game.campaign.characters if c.on_roster]
    header = _row(game, Character(id=0, name="-", hp=1, calling="fighter"), prices, secrets)
    out = StringIO()
    # Quoted, so that a spreadsheet which divides at semicolons finds no formula within a cell.
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(header)
    writer.writerows([_as_text(cell) for cell in row.values()] for row in rows)
    # Without the byte-order mark, Excel reads it in the system's encoding.
    return out.getvalue().encode("utf-8-sig", "replace")


def _as_text(cell: str | int) -> str | int:
    if isinstance(cell, int):
        return cell
    cell = cell.strip()
    return f"'{cell}" if NOT_TEXT.match(cell) else cell


def _list(things: list[str]) -> str:
    """A lone entry with a comma in it gets a semicolon, or the comma would divide it."""
    return "; ".join(things) + (";" if len(things) == 1 and "," in things[0] else "")


def _row(game: Game, who: Character, prices: PriceList, secrets: bool) -> dict[str, str | int]:
    who = who if secrets else veil.character(who)
    soul, service = who.soul, who.service
    employer = game.find(service.employer) if service else None
    row: dict[str, str | int] = {
        "Name": who.name,
        "Player": who.player,
        "Class": game.calling(who).name,
        "Level": who.level,
        "XP": who.xp,
        "Alignment": soul.professed if soul else "",
        **{name: who.scores[n] if who.scores else "" for n, name in enumerate(ABILITIES)},
        "HP": who.hp,
        "Max HP": figures.max_hp(game, who),
        "AC": figures.armour_class(game, who.but(conditions=())),
        **{coin.upper(): who.purse.count(coin) for coin in WORTH},
        "Bank": str(sum((each.coins for each in who.savings), Purse())) if who.saved else "",
        "Items": _list([belongings.label(item) for item in who.items]),
        "Spell book": _list(list(who.spell_book)),
        "Prepared": _list([slot.name for slot in who.prepared]),
        "Languages": _list(list(who.languages)),
        "Occupation": who.occupation,
        "Quirk": who.quirk,
        "God": soul.god if soul else "",
        "Employer": employer.name if employer else "",
        "Status": who.fate.kind if who.fate else "" if who.present else "absent",
    }
    if secrets:
        row["Morale"] = service.morale if service else ""
        row["True alignment"] = soul.standing.alignment if soul else ""
        row["Alignment score"] = soul.standing.score if soul else ""
        row["Notes"] = who.notes
        row["Details"] = json.encode(_details(who, prices)).decode()
    return row


def _details(who: Character, prices: PriceList) -> Details:
    """Ids and times belong to the campaign, and stay behind."""
    items = [item.but(id=0) for item in who.items]
    labelled = [(belongings.label(item), item) for item in items]
    unusual = {label for label, item in labelled if not item.key or prices.item(label) != item}
    changed = any(slot.spent or slot.reversed for slot in who.prepared)
    return Details(
        hp_rolls=who.hp_rolls,
        traits=tuple(trait.but(table="") for trait in who.traits),
        items=tuple(item for label, item in labelled if label in unusual),
        prepared=who.prepared if changed else (),
        wounds=tuple(wound.but(id=0, time=0) for wound in who.wounds),
        debts=tuple(debt.but(id=0, time=0, creditor=None) for debt in who.debts),
        overrides=who.overrides,
        service=who.service.but(employer=0) if who.service else None,
        fate=who.fate.but(time=0, session=0) if who.fate else None,
        kept=tuple(item.but(id=0) for each in who.savings for item in each.items),
        faith=who.soul.faith if who.soul else None,
        kept_quiet=who.soul.kept_quiet if who.soul else None,
    )
