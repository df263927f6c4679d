"""Reads a roster of characters from a spreadsheet, pasted cells or Foundry's exports."""

from pathlib import Path

from msgspec import DecodeError, json

from data.importers.reading import foundry, sheet, text
from data.importers.reading.sheet import Entry, Sheet
from data.importers.roster.from_foundry import take_down
from data.importers.roster.roster_character import CharacterReader
from data.importers.roster.roster_details import Details
from data.importers.roster.roster_fields import ImportedCharacter, Written
from rules import words
from rules.refusal import Refusal
from rules.rulebook import Rulebook

_COLUMNS = sheet.meanings(
    {
        "name": "name,character,character name,pc,pc name,char",
        "player": "player,player name,played by",
        "class": "class,character class,class/level,class & level,race/class",
        "race": "race",
        "level": "level,lvl,lv,lev",
        "xp": "xp,exp,experience,experience points,current xp,total xp",
        "alignment": "alignment,align,al,professed alignment",
        "true alignment": "true alignment",
        "score": "alignment score",
        "god": "god,deity",
        "str": "str,strength",
        "int": "int,intelligence",
        "wis": "wis,wisdom",
        "dex": "dex,dexterity",
        "con": "con,constitution",
        "cha": "cha,chr,charisma",
        "hp": "hp,hit points,hits,current hp,hp current,hp now",
        "max hp": "max hp,hp max,maximum hp,max hit points,maximum hit points,total hp",
        "ac": "ac,armour class,armor class",
        "pp": "pp,platinum",
        "gp": "gp,gold,gold pieces",
        "ep": "ep,electrum",
        "sp": "sp,silver",
        "cp": "cp,copper",
        "money": "money,coins,purse,wealth,cash",
        "weapons": "weapon,weapons",
        "armour": "armour,armor",
        "items": "items,equipment,gear,inventory,possessions",
        "spell book": "spell book,spells,spells known,known spells",
        "prepared": "prepared,prepared spells,spells prepared,memorised,memorized",
        "languages": "languages,language",
        "occupation": "occupation,background",
        "quirk": "quirk",
        "notes": "notes,note,description,comments",
        "employer": "employer,retainer of,hired by",
        "morale": "morale,ml,loyalty",
        "status": "status",
        "details": "details",
    }
)
_FIGURES = {"class", "level", "xp", "hp", "max hp", "str", "dex"}
_NO_HEADER = (
    "No roster was found there. It needs a row of headings, with Name and others such as "
    "Class, Level, XP, HP and STR."
)


def read_roster_file(path: Path | str, book: Rulebook) -> list[ImportedCharacter]:
    content = sheet.open_file(path)
    return read_roster(content, book) if isinstance(content, str) else _read_sheets(content, book)


def read_roster(source: str, book: Rulebook) -> list[ImportedCharacter]:
    if (documents := foundry.documents(source)) is None:
        grid = sheet.split_by_header(source, _COLUMNS, _enough)
        return _read_sheets([grid or sheet.split(source)[0]], book)
    actors, remarks = foundry.actors(documents, "character")
    reader = CharacterReader(book)
    roster = [reader.read(take_down(actor, reader.prices)) for actor in actors]
    roster[-1].remarks += remarks
    return roster


def _enough(fields: set[str]) -> bool:
    return "name" in fields and bool(fields & _FIGURES)


def _read_sheets(sheets: list[Sheet], book: Rulebook) -> list[ImportedCharacter]:
    found = [(each, sheet.entries(each, _COLUMNS, _enough)) for each in sheets]
    if all(entries is None for _, entries in found):  # perhaps a column for each character
        found = [(each, sheet.entries(sheet.turned(each), _COLUMNS, _enough)) for each in sheets]
    if all(entries is None for _, entries in found):
        raise Refusal(_NO_HEADER)
    reader, roster, skipped = CharacterReader(book), [], []
    for entry in (entry for _, entries in found for entry in entries or ()):
        is_sum = entry.is_sum or "name" not in entry.fields
        if entry.fields.keys() & _FIGURES and ("class" in entry.fields or not is_sum):
            roster.append(reader.read(_written(entry)))
        else:
            cells = " ".join([*entry.fields.values(), *(cell for _, cell in entry.others)])
            skipped.append(f"row {entry.row} ({text.quoted(cells)})")
    if not roster:
        raise Refusal("There are headings, but no characters under them.")
    if skipped:
        roster[-1].remarks.append(f"Not a character, so left out: {words.some(skipped)}.")
    roster[-1].remarks += sheet.unread([each for each, entries in found if entries is None])
    return roster


def _written(entry: Entry) -> Written:
    written = Written(dict(entry.fields), f"Row {entry.row}")
    others = list(entry.others)
    if (details := written.fields.get("details", "")).startswith("{"):
        try:
            written.details = json.decode(details, type=Details)
        except (DecodeError, RecursionError, UnicodeError):
            written.remarks.append("The Details cell is damaged, so wounds and debts are lost.")
    elif details:
        others.append(("Details", written.fields.pop("details")))
    notes = [f"{title}: {cell}" if title else cell for title, cell in others]
    written.notes += notes
    if notes:
        written.remarks.append(f"Only kept as a note: {words.some([*map(text.quoted, notes)])}.")
    return written
