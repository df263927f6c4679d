"""Reads monsters, whichever way they come: stat lines, a sheet, Obsidian's or Foundry's."""

from pathlib import Path

from data.importers.monsters import labels, stat_columns
from data.importers.monsters.from_foundry import read_monster
from data.importers.monsters.from_obsidian import read_statblocks
from data.importers.monsters.from_sheet import COLUMNS, NO_HEADER, read_monster_sheets
from data.importers.monsters.stat_line import read_text
from data.importers.monsters.stats import StatLine
from data.importers.reading import foundry, markup, sheet
from data.importers.reading.columns import Layout
from data.importers.reading.sheet import Content
from data.rulebook import BundledRulebook
from rules.progress import steps
from rules.refusal import Refusal
from rules.rulebook import Rulebook

_BOOK = BundledRulebook()


def read_stat_line(source: str, book: Rulebook = _BOOK) -> StatLine:
    first, *others = read_stat_lines(source, book)
    if others:
        first.doubts.append(f"Only the first of {len(others) + 1} monsters is read.")
    return first


def read_monster_file(path: Path | str, book: Rulebook = _BOOK) -> list[StatLine]:
    content = sheet.open_file(path)
    if not (layouts := monster_layouts(content)) and Path(path).suffix.lower() in (".csv", ".tsv"):
        raise Refusal(NO_HEADER)
    return read_monsters(content, layouts, book)


def monster_layouts(content: Content) -> list[Layout]:
    """None for text that has no row of headings."""
    if not isinstance(content, str):
        return [COLUMNS.lay_out(each) for each in content]
    if foundry.is_json(content):
        return []
    if not (grid := COLUMNS.divide(content)) and len(content) <= labels.MAX_LENGTH:
        source = markup.as_markdown(content)
        grid = COLUMNS.divide(source) or COLUMNS.divide(stat_columns.with_tabs(source))
    return [COLUMNS.lay_out(grid)] if grid else []


def read_stat_lines(source: str, book: Rulebook = _BOOK) -> list[StatLine]:
    return read_monsters(source, monster_layouts(source), book)


def read_monsters(content: Content, layouts: list[Layout], book: Rulebook) -> list[StatLine]:
    if layouts or not isinstance(content, str):
        return read_monster_sheets(layouts, book)
    if (documents := foundry.documents(content)) is not None:
        actors, remarks = foundry.actors(documents, "monster")
        lines = [read_monster(actor, book) for actor in steps(actors)]
        lines[-1].doubts += remarks
        return lines
    if len(content) > labels.MAX_LENGTH:
        raise Refusal("That is too much text to read as stat lines. Paste fewer at once.")
    return read_statblocks(content, book) or read_text(markup.as_markdown(content), book)
