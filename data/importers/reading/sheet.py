"""Rows of cells, whether from CSV, tabs, a Markdown table or a workbook."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from io import StringIO
from itertools import zip_longest
from pathlib import Path

from msgspec import Struct

from data.importers.reading import files, text
from data.importers.reading.workbook import read_workbook
from rules.refusal import Refusal

Cells = list[str]

MAX_CELLS = 100 * files.MAX_ROWS
TOO_MANY_CELLS = f"That is more than {MAX_CELLS:,} cells, which is too many to import."

# What a spreadsheet would run as a formula or take for a number; an apostrophe keeps it text.
NOT_TEXT = re.compile(r"'*(?:[=+\-@\t\r]|\d[\d.,/:% -]*\Z)")
_OPENS = re.compile(r'(?<![^\t\n])"(?![\t\r\n"]|\Z)')
_QUOTED = re.compile(r'"(?:[^"]|"")*+"(?![^\t\r\n])')
_SEPARATOR_HINT = re.compile(r'\A"?sep=(.)"?[\t;,]*\r?\n')


class Sheet(Struct, frozen=True):
    rows: list[tuple[int, Cells]]  # those that hold something, each with its row number
    name: str = ""


class Entry(Struct, frozen=True):
    """A row under its header."""

    row: int
    fields: dict[str, str]  # by what the column means; no empty cells
    others: list[tuple[str, str]]  # headings that mean nothing to the app, with their cells

    @property
    def is_sum(self) -> bool:
        return heading(self.fields.get("name", "")) in ("total", "totals", "sum", "average")


def open_file(path: Path | str) -> str | list[Sheet]:
    """A workbook's sheets, or any other file's text."""
    content = files.read_bytes(path)
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise Refusal("That is an old or locked Office file. Save it as xlsx, ods or CSV.")
    if content.startswith(b"%PDF"):
        raise Refusal("That is a PDF. Copy the text from it and paste that.")
    if not content.startswith(files.ZIP):
        return files.decode(content)
    sheets = [_sheet(rows, name) for name, rows in read_workbook(content)]
    if not any(sheet.rows for sheet in sheets):
        raise Refusal(f"“{Path(path).name}” is empty.")
    return [sheet for sheet in sheets if sheet.rows]


def split(source: str, marks: str = "\t|;,") -> tuple[Sheet, str]:
    """Text as cells, with the mark that divides them: the one that does so most evenly."""
    if hint := _SEPARATOR_HINT.match(source):
        marks, source = hint[1], source[hint.end() :]
    lines = files.lines_of(source)
    sample = "\n".join([line for line in lines if line.strip()][:200])[:100_000]

    def evenness(mark: str) -> tuple[int, int]:
        widths = Counter(len(cells) for cells in _rows(sample, mark, strict=False))
        width = max(widths, key=lambda width: (widths[width] if width > 1 else 0, width), default=1)
        # Commas come in prose too, so they win only where no other mark does as well.
        return widths[width] if width > 1 else 0, mark != ","

    mark = max(marks, key=evenness)
    if source.count(mark) > MAX_CELLS:
        raise Refusal(TOO_MANY_CELLS)
    if mark == "|":
        return _sheet(list(_rows("\n".join(lines), mark, strict=True))), mark
    return _sheet(list(_rows(files.unfenced(source), mark, strict=mark != "\t"))), mark


def split_by_header(
    source: str, columns: Mapping[str, str], enough: Callable[[set[str]], bool]
) -> Sheet | None:
    """Text as cells, divided by whichever mark gives a known header. None if no mark does."""
    start = "\n".join([line for line in files.lines_of(source) if line.strip()][:100])[:100_000]
    for line in start.split("\n"):
        for mark in "\t|;,":
            cells = next(_rows(line, mark, strict=False), []) if mark in line else []
            if enough({columns.get(heading(cell), "") for cell in cells}):
                return split(source, mark)[0]
    return None


def _rows(source: str, mark: str, strict: bool) -> Iterator[Cells]:
    if mark == "|":
        for line in source.split("\n"):
            inner = "" if text.RULE.fullmatch(line) else line.lstrip("> ").strip()
            cells = re.split(r"(?<!\\)\|", re.sub(r"<br ?/?>", " ", inner.removeprefix("|")))
            yield [cell and text.unmarked(cell).replace("\\|", "|") for cell in cells]
        return
    # Pasted cells may open with a quotation mark that is only speech.
    if mark == "\t" and any(
        not _QUOTED.match(source, at.start()) for at in _OPENS.finditer(source)
    ):
        yield from (line.split("\t") for line in source.splitlines())
        return
    reader = csv.reader(StringIO(source, newline=""), delimiter=mark, skipinitialspace=True)
    start = 1
    try:
        for cells in reader:
            last = cells[-1] if cells else ""
            if (
                strict
                and reader.line_num > start
                and source.count('"') % 2
                and source.endswith(last)
            ):
                raise Refusal(f"A quotation mark on line {start} is never closed.")
            start = reader.line_num + 1
            yield cells
    except csv.Error as error:
        if strict or mark == "\t":
            raise Refusal(f"Line {start} has a cell that is too long to read.") from error


def _sheet(rows: list[Cells], name: str = "") -> Sheet:
    kept = [(n, [_cell(cell) for cell in cells]) for n, cells in enumerate(rows, 1) if any(cells)]
    kept = [(number, cells) for number, cells in kept if any(cells)]
    if len(kept) > files.MAX_ROWS + 100:
        raise Refusal(files.TOO_LONG)
    return Sheet(kept, name)


def _cell(cell: str) -> str:
    cell = cell.replace("\r\n", "\n").replace("\xa0", " ").strip()
    return cell[1:] if cell.startswith("'") and NOT_TEXT.match(cell, 1) else cell


def turned(grid: Sheet) -> Sheet:
    """With its columns as rows, under any lines of title. As it is, if that is too much."""
    top = next((n for n, (_, cells) in enumerate(grid.rows) if sum(map(bool, cells)) > 1), 0)
    body = [cells for _, cells in grid.rows[top:]]
    if len(body) * max(map(len, body), default=0) > MAX_CELLS:
        return grid
    columns = enumerate(zip_longest(*body, fillvalue=""), 1)
    return Sheet(grid.rows[:top] + [(n, list(c)) for n, c in columns if any(c)], grid.name)


def heading(cell: str) -> str:
    """A heading without what people vary: case, spaces, marks and a unit in brackets."""
    return re.sub(r"\([^()]*\)|[^a-z0-9#]", "", cell[:80].lower())


def meanings(spellings: Mapping[str, str]) -> dict[str, str]:
    return {heading(s): field for field, names in spellings.items() for s in names.split(",")}


def entries(
    sheet: Sheet, columns: Mapping[str, str], enough: Callable[[set[str]], bool]
) -> list[Entry] | None:
    """The rows under the first that has enough known headings, if any has."""
    for index, (_, header) in enumerate(sheet.rows[:100]):
        fields = [columns.get(heading(cell), "") for cell in header]
        if enough(set(fields)):
            rows = [row for row in sheet.rows[index + 1 :] if row[1] != header]
            if len(rows) > files.MAX_ROWS:
                raise Refusal(files.TOO_LONG)
            return [_entry(number, cells, header, fields) for number, cells in rows]
    return None


def _entry(number: int, cells: Cells, header: Cells, fields: list[str]) -> Entry:
    if any(cells[len(header) :]):
        raise Refusal(
            f"Row {number} has more cells than there are headings, so its figures may be in the "
            "wrong columns. A cell with a comma in it, such as 1,200, needs quotation marks."
        )
    entry = Entry(number, {}, [])
    for title, field, cell in zip(header, fields, cells, strict=False):
        if cell and field and field not in entry.fields:
            entry.fields[field] = cell
        elif cell:
            entry.others.append((title, cell))
    return entry


def unread(sheets: list[Sheet]) -> list[str]:
    names = [text.quoted(sheet.name) for sheet in sheets]
    return [f"Other sheets were not read: {', '.join(names)}."] if names else []
