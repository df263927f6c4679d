"""Reads a list of monsters that has a row for each, under headings."""

from data.importers.monsters import labels
from data.importers.monsters.attacks import read_routines
from data.importers.monsters.stat_name import read_count
from data.importers.monsters.stat_values import READERS, keep_aside, read_value
from data.importers.monsters.stats import StatLine
from data.importers.reading import sheet, text
from data.importers.reading.sheet import Entry, Sheet
from rules.refusal import Refusal

_COLUMNS = sheet.meanings(
    {kind: names for kind, names in labels.SPELLINGS.items() if kind not in ("other", "level")}
    | {
        "name": "name,monster,monster name,creature,creature name",
        "count": "count,number,quantity,qty,no,#",
        "notes": "notes,note,description,comments",
    }
) | sheet.meanings({"special": "powers,abilities", "appearing": "appearing,# appearing"})
# Where people type what a spreadsheet takes for a date: 1-1, 1/2, 2-8.
_RANGES = ("hd", "hp", "damage", "attacks", "appearing", "count", "ac", "move")


def read_sheet(grid: Sheet) -> list[StatLine] | None:
    """None if the sheet has no header for monsters."""
    entries = sheet.entries(grid, _COLUMNS, _enough)
    if entries is None:
        return None
    lines, skipped = [], []
    for entry in entries:
        figures = "".join(entry.fields.get(kind, "") for kind in ("ac", "hd", "hp"))
        if any(letter.isnumeric() for letter in figures) and not entry.is_sum:
            lines.append(_monster(entry))
        else:
            cells = " ".join([*entry.fields.values(), *(cell for _, cell in entry.others)])
            skipped.append(f"Row {entry.row} is no monster, so is left out: {text.quoted(cells)}.")
    if not lines:
        raise Refusal("There are headings, but no monsters under them.")
    lines[-1].doubts += skipped
    return lines


def read_pasted_sheet(source: str) -> list[StatLine] | None:
    grid = sheet.split_by_header(source, _COLUMNS, _enough)
    return read_sheet(grid) if grid else None


def _enough(fields: set[str]) -> bool:
    return bool(fields & {"hd", "hp"}) and len(fields & {"name", "ac", "hd", "hp", "move"}) > 1


def _monster(entry: Entry) -> StatLine:
    line, fields, others = StatLine(), entry.fields, list(entry.others)
    for kind in _RANGES:
        text.refuse_date(fields.get(kind, ""), f"Row {entry.row}")
    name = fields.get("name") or (others.pop(0)[1] if others else "")
    if "count" in fields:
        read_count(line, f"({fields['count']})")
        if not (line.count or line.number):
            others.append(("Number", fields["count"]))
        line.name = text.squeezed(name) or None
    else:
        read_count(line, text.squeezed(name[:400]))
    for kind in READERS:
        if kind in fields:
            keep_aside(line, kind, read_value(line, kind, fields[kind]))
    if "attacks" in fields or "damage" in fields:
        attacks, damage = fields.get("attacks", ""), fields.get("damage", "")
        line.routines = read_routines(attacks, damage, line.doubts)
    line.powers += [] if text.is_blank(fields.get("special", "")) else [fields["special"]]
    line.notes += [fields["notes"]] if "notes" in fields else []
    for title, cell in others:
        line.notes.append(f"{title}: {cell}" if title else cell)
        line.doubts.append(f"Only kept as a note: {text.quoted(line.notes[-1])}")
    return line
