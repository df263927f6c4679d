"""Reads a random table from pasted text or a file, whichever way it is laid out."""

from itertools import pairwise
from pathlib import Path

from data.importers.reading import files, foundry, markup, sheet, spans, text
from data.importers.reading.sheet import Sheet
from data.importers.tables.from_foundry import read_roll_table
from data.importers.tables.pasted_table import PastedTable
from data.importers.tables.table_grid import read_grid, runs_across
from data.importers.tables.table_lines import read_lines
from rules.refusal import Refusal

_MAX_LINE = 20_000


def read_table(source: str) -> PastedTable:
    return _read(source, is_csv=False)


def read_table_file(path: Path | str) -> PastedTable:
    path = Path(path)
    content = sheet.open_file(path)
    if isinstance(content, str):
        table = _read(content, is_csv=path.suffix.lower() in (".csv", ".tsv"))
    else:
        table = _first_table(content)
    table.name = table.name or text.squeezed(path.stem.replace("_", " "))
    return table


def _first_table(sheets: list[Sheet]) -> PastedTable:
    """A workbook may open with a sheet of notes, so one with a column of rolls comes first."""
    chosen = next((each for each in sheets if _numbered_share(each) > 0.5), sheets[0])
    table = read_grid(chosen)
    table.remarks += sheet.unread([each for each in sheets if each is not chosen])
    return table


def _numbered_share(grid: Sheet) -> float:
    rows = [cells for _, cells in grid.rows[:200]]
    return sum(any(map(spans.of_cell, cells[:20])) for cells in rows) / max(1, len(rows))


def _read(source: str, is_csv: bool) -> PastedTable:
    if (documents := foundry.documents(source)) is not None:
        return read_roll_table(documents)
    source = source if is_csv else markup.as_markdown(files.unfenced(source))
    lines = files.lines_of(source)
    if any(len(line) > _MAX_LINE for line in lines):
        raise Refusal(f"A line of more than {_MAX_LINE:,} characters is too long for a table.")
    try:
        grid, mark = sheet.split(source)
    except Refusal as error:
        if is_csv or str(error) == sheet.TOO_MANY_CELLS:
            raise
        return read_lines(lines)  # prose need not close its quotation marks
    if is_csv or runs_across(grid) or _is_grid(grid, mark, lines):
        ruled = mark == "|" and any(text.RULE.fullmatch(line) for line in lines[:20])
        return read_grid(grid, has_header=ruled)
    return read_lines(lines)


def _is_grid(grid: Sheet, mark: str, lines: list[str]) -> bool:
    rows = [cells for _, cells in grid.rows[:200]]
    divided = [cells for cells in rows if sum(map(bool, cells)) > 1]
    if any(text.BULLET.fullmatch(f"{cells[0]} ") for cells in divided):
        return False
    starts = [spans.of_line(cells[0]) for cells in rows]
    if mark == "|" and all(start and start.strong and start.text for start in starts):
        return False  # numbered lines that have a bar in their text
    if mark in "\t|":
        return len(divided) > 1 and len(divided) * 2 >= len(rows)
    listed = [found.span for line in lines[:200] if (found := spans.of_line(line))]
    if len(listed) >= len(divided) > 1 and all(a.leads_to(b) for a, b in pairwise(listed)):
        return False  # such as "1,2 Fog" and "3,4 Hail"
    if sum(bool(spans.of_cell(cells[0])) for cells in divided) * 2 > len(rows):
        return True
    # In prose a comma has a space after it.
    sample = "\n".join(lines[:200])
    spaced = sample.count(f"{mark} ") * 2 > sample.count(mark)
    marked = sum(map(bool, starts)) * 2 > len(rows)
    return not spaced and not marked and len(divided) * 5 >= len(rows) * 3
