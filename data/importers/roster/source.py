"""Reads a roster of characters from a spreadsheet, pasted cells or Foundry's exports."""

from collections.abc import Iterable
from pathlib import Path

from msgspec import DecodeError, json

from data.importers.reading import columns, foundry, sheet, text
from data.importers.reading.columns import Columns, Entry, Layout
from data.importers.reading.sheet import Content
from data.importers.roster.from_blocks import read_blocks
from data.importers.roster.from_foundry import take_down
from data.importers.roster.roster_character import CharacterReader
from data.importers.roster.roster_details import Details
from data.importers.roster.roster_fields import ImportedCharacter, Written
from rules import words
from rules.progress import steps
from rules.refusal import Refusal
from rules.rulebook import Rulebook

_FIGURES = {"class", "level", "xp", "hp", "max hp", "str", "dex"}
COLUMNS = Columns(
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
        "bank": "bank,banked,in bank,bank gp,savings,saved,stash,deposit,deposits,vault",
        "weapons": "weapon,weapons",
        "armour": "armour,armor",
        "items": "items,equipment,gear,inventory,possessions,magic items,magic item,magic",
        "spell book": "spell book,spells,spells known,known spells",
        "prepared": "prepared,prepared spells,spells prepared,memorised,memorized",
        "languages": "languages,language",
        "occupation": "occupation,background",
        "quirk": "quirk",
        "notes": "notes,note,description,comments",
        "employer": "employer,retainer of,hired by,works for,serves,henchman of,master",
        "morale": "morale,ml,loyalty",
        "wage": "wage,wages,pay,salary,fee",
        "share": "share,treasure share",
        "status": "status",
        "details": "details",
    },
    lambda fields: len(fields & _FIGURES) > (0 if "name" in fields else 2),
    *("weapons", "armour", "items", "spell book", "notes"),
)
_NO_HEADER = (
    "No roster was found there. It needs a row of headings, with Name and others such as "
    "Class, Level, XP, HP and STR."
)


def read_roster_file(path: Path | str, book: Rulebook) -> list[ImportedCharacter]:
    return read_roster(sheet.open_file(path), book)


def roster_layouts(content: Content) -> list[Layout]:
    """None for text that has no headings."""
    if not isinstance(content, str):
        return [COLUMNS.lay_out(each) for each in content]
    if foundry.is_json(content):
        return []
    layout = COLUMNS.lay_out(COLUMNS.divide(content) or sheet.split(content)[0])
    return [layout] if layout.known else []


def read_roster(content: Content, book: Rulebook) -> list[ImportedCharacter]:
    return read_characters(content, roster_layouts(content), book)


def read_characters(
    content: Content, layouts: list[Layout], book: Rulebook
) -> list[ImportedCharacter]:
    if layouts or not isinstance(content, str):
        roster = _read_entries(COLUMNS.entries(layouts, _NO_HEADER), book)
        roster[-1].remarks += columns.unread([each for each in layouts if not each.known])
        return roster
    if (documents := foundry.documents(content)) is None:
        if not (entries := read_blocks(content, COLUMNS)):
            raise Refusal(_NO_HEADER)
        return _read_entries(steps(entries), book)
    actors, remarks = foundry.actors(documents, "character")
    reader = CharacterReader(book)
    roster = [reader.read(take_down(actor, reader.prices)) for actor in steps(actors)]
    roster[-1].remarks += remarks
    return roster


def _read_entries(entries: Iterable[Entry], book: Rulebook) -> list[ImportedCharacter]:
    reader, roster, skipped = CharacterReader(book), [], []
    for entry in entries:
        is_sum = entry.is_sum or "name" not in entry.fields
        if any(map(entry.fields.get, _FIGURES)) and ("class" in entry.fields or not is_sum):
            roster.append(reader.read(_written(entry)))
        else:
            skipped.append(f"row {entry.row} ({entry.quoted})")
    if not roster:
        raise Refusal("There are no characters there: no row has a name and a class or figures.")
    if skipped:
        roster[-1].remarks.append(f"Not a character, so left out: {words.some(skipped)}.")
    return roster


def _written(entry: Entry) -> Written:
    written = Written(dict(entry.fields), f"Row {entry.row}", remarks=entry.remarks)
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
