"""Reads a table that comes as cells: from a spreadsheet, CSV, tabs or Markdown."""

import re
from itertools import accumulate, pairwise

from data.importers.reading import sheet, spans, text
from data.importers.reading.columns import LEFT_OUT, Layout
from data.importers.reading.remarks import Remarks
from data.importers.reading.sheet import Cells, Rows
from data.importers.reading.spans import Span
from data.importers.tables import rewriting, table_dice
from data.importers.tables.pasted_table import PastedTable
from data.importers.tables.table_columns import ENTRY, HIGH, LOW, RESULTS, ROLL, WEIGHT, weight
from data.importers.tables.table_lines import UNNUMBERED, UNREADABLE, read_lines
from rules import words
from rules.progress import steps
from rules.refusal import Refusal


def read_grid(layout: Layout) -> PastedTable:
    fields, header, rows, remarks = layout.fields, layout.header, layout.sheet.rows, Remarks()
    body = [(n, c + [""] * (len(fields) - len(c))) for n, c in rows[layout.start :] if c != header]
    above = [" ".join(filter(None, cells)) for _, cells in rows[: layout.start - layout.headed]]
    results = [n for n, field in enumerate(fields) if field == ENTRY]
    rolls = [n for n, field in enumerate(fields) if field in (ROLL, LOW)]
    kept = [n for n, field in enumerate(fields) if field != LEFT_OUT]
    remarks.used += [header[n] for n in kept]
    if out := [text.quoted(header[n]) for n, f in enumerate(fields) if f == LEFT_OUT and header[n]]:
        remarks.append(f"Columns left out: {words.some(out)}.")
    entries: list[tuple[Span, Cells]] = []
    if rolls:
        for _, cells in body if HIGH in fields else ():
            ends = cells[rolls[0]], cells[fields.index(HIGH)]
            cells[rolls[0]] = " to ".join(filter(None, ends))
        # Where halves stand side by side, each has the results that follow its rolls.
        halves = [[n for n in results if a < n < b] for a, b in pairwise([*rolls, len(fields)])]
        if len({*map(len, halves)}) > 1:
            raise Refusal("Each column of rolls needs as many columns of entries after it.")
        halves = halves if len(rolls) > 1 else [results]
        for roll, own in zip(rolls, halves, strict=True):
            entries += _entries(body, roll, own, remarks)
        return _table(entries, [header[n] for n in halves[0]], above, header[rolls[0]], remarks)
    starts = (spans.of_line(cells[0]) for _, cells in body if WEIGHT not in fields)
    numbered = sum(bool(mark and mark.strong) for mark in starts) * 2 > len(body)
    if len(results) == len(fields) and (len(fields) < 2 or numbered):
        lines = [*above, *(", ".join(filter(None, cells)) for _, cells in body)]
        return read_lines(rewriting.renumbered(lines) or lines)
    weights = [weight(c[fields.index(WEIGHT)]) if WEIGHT in fields else 1 for _, c in body]
    for (number, cells), size, high in zip(body, weights, accumulate(weights), strict=True):
        if not size:
            raise Refusal(f"Row {number} has no weight: {text.quoted(' '.join(cells))}.")
        entries.append((Span(high - size + 1, high), [cells[n] for n in results]))
        remarks.used += [cells[n] for n in kept]
    weighed = "The numbers are taken as weights: each row has that many rolls."
    remarks.guess("dice", weighed if WEIGHT in fields else UNNUMBERED)
    return _table(entries, [header[n] for n in results], above, "", remarks)


def _entries(
    body: Rows, roll: int, results: list[int], remarks: Remarks
) -> list[tuple[Span, Cells]]:
    entries: list[tuple[Span, Cells]] = []
    joined, left_out, last = [], [], 0
    for number, cells in steps(body):
        text.refuse_date(cells[roll], f"Row {number}")
        own, span = [cells[n] for n in results], spans.of_cell(cells[roll])
        if not span and not any(own) and (mark := spans.of_line(cells[roll])) and mark.strong:
            span, own = mark.span, [mark.text, *own[1:]]
        if span and len(entries) > 1 and entries[-1][0].low != span.low == entries[0][0].low:
            remarks.append(f"The numbers restart in row {number}. Only the first table is read.")
            break
        if span:
            entries.append((span, own))
        elif entries and any(own) and not cells[roll]:
            entries[-1][1][:] = [
                f"{a} {b}".strip() for a, b in zip(entries[-1][1], own, strict=True)
            ]
            joined.append((entries[-1][0], " ".join(own)))
        elif entries and len(own) == 1 and not own[0] and last + 1 == number < body[-1][0]:
            entries[-1][1][-1] += f" {cells[roll]}"  # a wrapped line
            joined.append((entries[-1][0], cells[roll]))
        elif any(own) or cells[roll]:
            left_out.append(text.quoted(" ".join([cells[roll], *own])))
            continue
        last = number
        remarks.used += [cells[roll].replace(" to ", " "), *own]
    table_dice.remark_on_joins(joined, remarks)
    if left_out:
        remarks.append(f"Left out, for want of a roll: {words.some(left_out, 3)}.")
    return entries


def _table(
    entries: list[tuple[Span, Cells]], titles: Cells, above: list[str], die: str, remarks: Remarks
) -> PastedTable:
    kept = [n for n in range(len(titles)) if any(cells[n] for _, cells in entries)]
    if len(entries) < 2 or not kept:
        raise Refusal(UNREADABLE)

    def said(cells: Cells) -> str:
        filled = [n for n in kept if cells[n]]
        plain = [n for n in kept if len(kept) == 1 or sheet.heading(titles[n]) in ("", *RESULTS)]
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
