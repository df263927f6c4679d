"""Reads a table that comes as cells: from a spreadsheet, CSV, tabs or Markdown."""

import re
from itertools import pairwise

from data.importers.reading import sheet, spans, text
from data.importers.reading.sheet import Cells, Sheet
from data.importers.reading.spans import Span
from data.importers.tables import table_dice
from data.importers.tables.pasted_table import PastedTable
from data.importers.tables.table_lines import UNNUMBERED, UNREADABLE, read_lines
from rules import words
from rules.refusal import Refusal

_ROLLS = ("roll", "rolls", "die", "dice", "dieroll", "diceroll", "range", "#", "no", "number")
_LOWS = ("low", "min", "minimum", "from")
_HIGHS = ("high", "max", "maximum", "to")
_RESULTS = ("result", "name", "entry", "description", "text", "encounter", "monster", "item",
            "effect", "event", "outcome", "notes", "type")  # fmt: skip
_MAX_COLUMNS = 256

Rows = list[tuple[int, Cells]]


def read_grid(grid: Sheet, has_header: bool = False) -> PastedTable:
    if any(any(cells[_MAX_COLUMNS:]) for _, cells in grid.rows):
        raise Refusal(f"That table is more than {_MAX_COLUMNS} columns wide.")
    if runs_across(grid):
        grid = sheet.turned(grid)
    used = sorted({n for _, cells in grid.rows for n, cell in enumerate(cells) if cell})
    rows = [(at, [text.squeezed(c[n]) if n < len(c) else "" for n in used]) for at, c in grid.rows]
    if len(used) < 2:
        return read_lines([cells[0] for _, cells in rows if cells])
    rolls = [column for column in range(len(used)) if _holds_rolls(rows, column)]
    if rolls:
        return _numbered(rows, rolls)
    if sum(bool((m := spans.of_line(cells[0])) and m.strong) for _, cells in rows) * 2 > len(rows):
        return read_lines([", ".join(filter(None, cells)) for _, cells in rows])
    return _unnumbered(rows, has_header)


def runs_across(grid: Sheet) -> bool:
    """Whether the rolls are along the top, with the results under them."""
    top = next((cells for _, cells in grid.rows[:3] if sum(map(bool, cells)) > 1), [])
    found = [spans.of_cell(cell) for cell in top[1:_MAX_COLUMNS] if cell]
    counts = all(a and b and a.leads_to(b) for a, b in pairwise(found))
    # With rolls down the side as well, those along the top only head the columns.
    down = sum(bool(spans.of_cell(cells[0])) for _, cells in grid.rows[:_MAX_COLUMNS])
    return len(found) > 2 and counts and down < 2 and 1 < len(grid.rows) < _MAX_COLUMNS


def _names_rolls(cell: str) -> bool:
    return sheet.heading(cell) in _ROLLS + _LOWS + _HIGHS or bool(
        len(cell) < 30 and table_dice.STATED.search(cell)
    )


def _holds_rolls(rows: Rows, column: int) -> bool:
    """Whether a column is of rolls, and not of other figures such as prices or hit points."""
    cells = [cells[column] for _, cells in rows[:300] if cells[column]]
    dates = [text.is_date(cell) for cell in cells]
    found = [None if date else spans.of_cell(c) for c, date in zip(cells, dates, strict=True)]
    first = next((n for n, span in enumerate(found) if span or dates[n]), len(cells))
    numbers = [span for span in found if span]
    if len(numbers) + sum(dates) < max(2, (len(cells) - first) * 0.6):
        return False
    heading = sheet.heading(cells[first - 1]) if first else ""
    if first and _names_rolls(cells[first - 1]) and heading not in ("no", "number", "#"):
        return True
    if column and heading not in ("", *_ROLLS) and all(s.low == s.high for s in numbers):
        return False
    ordered = sorted(numbers, key=lambda span: span.low)
    steps = sum(a.leads_to(b) for a, b in pairwise(ordered)) + sum(dates)
    rising = all(a.high < b.low for a, b in pairwise(numbers))
    starts = not ordered or ordered[0].low <= 11 or any(dates)
    restarts = sum(a.leads_to(b) for a, b in pairwise(numbers)) * 2 > len(numbers)
    return restarts or (starts and (steps * 3 >= len(numbers) * 2 - 2 or (rising and not column)))


def _numbered(rows: Rows, rolls: list[int]) -> PastedTable:
    def marked(cell: str) -> bool:
        return bool(spans.of_cell(cell) or text.is_date(cell))

    # A line of title may hold a date or a number too, but seldom with a row straight after it.
    first = next(
        (n for n, (a, b) in enumerate(pairwise(rows)) if marked(a[1][rolls[0]])
         and (marked(b[1][rolls[0]]) or not _names_rolls(b[1][rolls[0]]))),
        0,
    )  # fmt: skip
    above, header = _head(rows[:first], len(rows[0][1]), rolls[0])
    body, remarks = [row for row in rows[first:] if row[1] != header], list[str]()
    lows = [n for n in rolls if sheet.heading(header[n]) in _LOWS]
    highs = [n for n, title in enumerate(header) if sheet.heading(title) in _HIGHS]
    if lows and highs:
        for _, cells in body:
            cells[lows[0]] = " to ".join(filter(None, (cells[lows[0]], cells[highs[0]])))
        blocks = [(lows[0], [n for n in range(len(header)) if n not in (lows[0], highs[0])])]
    else:
        blocks = _blocks(body, header, rolls, remarks)
    entries: list[tuple[Span, Cells]] = []
    for roll, results in blocks:
        entries += _entries(body, roll, results, remarks)
    return _table(entries, [header[n] for n in blocks[0][1]], above, header[blocks[0][0]], remarks)


def _head(rows: Rows, width: int, roll: int) -> tuple[list[str], Cells]:
    """The lines of title, and the header."""
    header = [""] * width
    if rows and (sum(map(bool, last := rows[-1][1])) > 1 or not last[roll]):
        rows, header = rows[:-1], last
    return [" ".join(filter(None, cells)) for _, cells in rows], header


def _blocks(
    body: Rows, header: Cells, rolls: list[int], remarks: list[str]
) -> list[tuple[int, list[int]]]:
    """Each column of rolls with its results. There are several where halves stand side by side."""
    ends = [[s for _, cells in body if (s := spans.of_cell(cells[n]))] for n in rolls]
    widths = {b - a for a, b in pairwise([*rolls, len(header)])}
    if len(rolls) > 1 and len(widths) == 1 and (width := widths.pop()) > 1:
        values = sorted((span for column in ends for span in column), key=lambda span: span.low)
        if all(a.high < b.low for a, b in pairwise(values)):
            return [(n, list(range(n + 1, n + width))) for n in rolls]
    others = [n for n in rolls[1:] if table_dice.STATED.search(header[n])]
    if others:
        unused = words.some([text.quoted(header[n]) for n in others])
        remarks.append(f"The first column of rolls is used, and not {unused}.")
    return [(rolls[0], [n for n in range(len(header)) if n not in (rolls[0], *others)])]


def _entries(
    body: Rows, roll: int, results: list[int], remarks: list[str]
) -> list[tuple[Span, Cells]]:
    entries: list[tuple[Span, Cells]] = []
    joined, left_out = [], []
    for number, cells in body:
        text.refuse_date(cells[roll], f"Row {number}")
        own, span = [cells[n] for n in results], spans.of_cell(cells[roll])
        if not span and not any(own) and (mark := spans.of_line(cells[roll])) and mark.strong:
            span, own = mark.span, [mark.text, *own[1:]]
        if span and len(entries) > 1 and entries[-1][0].low != span.low == entries[0][0].low:
            remarks.append(
                f"The numbers start again in row {number}. Only the first table is read."
            )
            break
        if span:
            entries.append((span, own))
        elif entries and any(own) and not cells[roll]:
            entries[-1][1][:] = [
                f"{a} {b}".strip() for a, b in zip(entries[-1][1], own, strict=True)
            ]
            joined.append(text.quoted(" ".join(own)))
        elif entries and len(own) == 1 and not own[0] and cells[roll]:  # a wrapped line
            entries[-1][1][-1] += f" {cells[roll]}"
            joined.append(text.quoted(cells[roll]))
        elif any(own) or cells[roll]:
            left_out.append(text.quoted(" ".join([cells[roll], *own])))
    if joined:
        remarks.append(f"Taken as part of the row above: {words.some(joined, 3)}.")
    if left_out:
        remarks.append(f"Left out, for want of a roll: {words.some(left_out, 3)}.")
    return entries


def _unnumbered(rows: Rows, has_header: bool) -> PastedTable:
    def is_header(cells: Cells) -> bool:
        return any(sheet.heading(cell).removesuffix("s") in _RESULTS for cell in cells)

    first = next((n for n, (_, cells) in enumerate(rows[:10]) if sum(map(bool, cells)) > 1), 0)
    if has_header or is_header(rows[first][1]):
        above, header = _head(rows[: first + 1], len(rows[0][1]), 0)
        body = rows[first + 1 :]
        remarks = [UNNUMBERED, f"{text.quoted(' '.join(header))} is taken as the header."]
    else:
        above, header, body, remarks = [], [""] * len(rows[0][1]), rows, [UNNUMBERED]
    entries = [(Span(n, n), cells) for n, (_, cells) in enumerate(body, 1)]
    return _table(entries, header, above, "", remarks)


def _table(
    entries: list[tuple[Span, Cells]], titles: Cells, above: list[str], die: str, remarks: list[str]
) -> PastedTable:
    kept = [n for n in range(len(titles)) if any(cells[n] for _, cells in entries)]
    if len(entries) < 2 or not kept:
        raise Refusal(UNREADABLE)

    def said(cells: Cells) -> str:
        filled = [n for n in kept if cells[n]]
        plain = [n for n in kept if len(kept) == 1 or sheet.heading(titles[n]) in ("", *_RESULTS)]
        filled.sort(key=lambda n: n not in plain)
        return "; ".join(cells[n] if n in plain else f"{titles[n]}: {cells[n]}" for n in filled)

    if len(kept) > 1:
        remarks.append(f"There are {len(kept)} columns of results; each row holds them all.")
    rows = [(span, said(cells)) for span, cells in entries]
    table = table_dice.assemble(rows, above, remarks, die)
    if len(kept) > 1:
        table.columns = [titles[n] or f"Column {count}" for count, n in enumerate(kept, 1)]
        table.cells = [[cells[n] for n in kept] for _, cells in entries]
    elif not table.name and not re.fullmatch(r"results?|entry|text", titles[kept[0]], re.I):
        table.name = titles[kept[0]]
    return table
