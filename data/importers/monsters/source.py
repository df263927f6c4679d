"""Reads a file of monsters: a spreadsheet, Foundry's export, or stat lines as text."""

from pathlib import Path

from data.importers.monsters.from_foundry import read_monster
from data.importers.monsters.from_sheet import read_pasted_sheet, read_sheet
from data.importers.monsters.stat_line import read_stat_lines
from data.importers.monsters.stats import StatLine
from data.importers.reading import foundry, sheet
from data.rulebook import BundledRulebook
from rules.refusal import Refusal

_NO_HEADER = (
    "No list of monsters was found there. It needs a row of headings, such as Name, AC, HD, "
    "Move, Damage and Morale."
)


def read_monster_file(path: Path | str) -> list[StatLine]:
    content = sheet.open_file(path)
    if not isinstance(content, str):
        read = [(each, read_sheet(each)) for each in content]
        lines = [line for _, found in read for line in found or ()]
        if not lines:
            raise Refusal(_NO_HEADER)
        lines[-1].doubts += sheet.unread([each for each, found in read if not found])
        return lines
    if (documents := foundry.documents(content)) is not None:
        actors, remarks = foundry.actors(documents, "monster")
        book = BundledRulebook()
        lines = [read_monster(actor, book) for actor in actors]
        lines[-1].doubts += remarks
        return lines
    if listed := read_pasted_sheet(content):
        return listed
    if Path(path).suffix.lower() in (".csv", ".tsv"):
        raise Refusal(_NO_HEADER)
    return read_stat_lines(content)
