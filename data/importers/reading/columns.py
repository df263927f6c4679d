"""What each column of a sheet is: found from its headings, or said by the DM."""

import re
from collections.abc import Callable, Iterator, Mapping

from msgspec import Struct

from data.importers.reading import files, sheet, text
from data.importers.reading.remarks import Remarks
from data.importers.reading.sheet import Cells, Sheet, heading
from rules.model.record import Record
from rules.progress import steps
from rules.refusal import Refusal

NOTE, LEFT_OUT = "", "left out"
APART = "\n\n"  # between the cells of columns that make one list

_NOT_ITSELF = {"mod", "modifier", "bonus", "adj", "next", "needed", "to", "per", "vs", "slots"}


class Layout(Record, frozen=True):
    sheet: Sheet
    fields: tuple[str, ...]  # of each column
    start: int = 0  # the first row of the body
    headed: bool = False  # by the row before that
    guessed: tuple[int, ...] = ()  # columns whose headings only suggest their fields

    @property
    def header(self) -> Cells:
        cells = self.sheet.rows[self.start - 1][1] if self.headed else []
        return cells + [""] * (len(self.fields) - len(cells))

    @property
    def known(self) -> bool:
        return bool({*self.fields} - {NOTE, LEFT_OUT})

    def with_field(self, column: int, field: str) -> "Layout":
        fields = (*self.fields[:column], field, *self.fields[column + 1 :])
        return self.but(fields=fields, guessed=tuple(n for n in self.guessed if n != column))


class Entry(Struct, frozen=True):
    row: int
    fields: dict[str, str]  # no empty cells
    others: list[tuple[str, str]]  # headings that mean nothing to the app, with their cells
    remarks: Remarks

    @property
    def is_sum(self) -> bool:
        return heading(self.fields.get("name", "")) in ("total", "totals", "sum", "average")

    @property
    def quoted(self) -> str:
        return text.quoted(" ".join([*self.fields.values(), *(cell for _, cell in self.others)]))


class Columns:
    """Those that one kind of import has. Of `lists`, a sheet may have several."""

    def __init__(
        self, spellings: Mapping[str, str], enough: Callable[[set[str]], bool], *lists: str
    ) -> None:
        self.fields, self._enough, self._lists = tuple(spellings), enough, lists
        self._meant = {heading(s): f for f, names in spellings.items() for s in names.split(",")}

    def meaning(self, title: str) -> str:
        return self._meant.get(heading(title), NOTE)

    def divide(self, source: str) -> Sheet | None:
        """Text as cells, by whichever mark gives a known header. None if no mark does."""
        start = "\n".join([line for line in files.lines_of(source) if line.strip()][:100])
        for line in start[:100_000].split("\n"):
            for mark in (mark for mark in "\t|;," if mark in line):
                if self._enough({*map(self.meaning, next(sheet.rows(line, mark, False), []))}):
                    return sheet.split(source, mark)[0]
        return None

    def lay_out(self, grid: Sheet) -> Layout:
        """Under the first row that has enough known headings, or else with a column for each."""
        for turn in (False, True):
            each = sheet.turned(grid) if turn else grid
            for top, (_, cells) in enumerate(each.rows[:100]):
                if self._enough({*map(self.meaning, cells)}):
                    return self.under(each, top)
        return Layout(grid, (NOTE,) * grid.width)

    def under(self, grid: Sheet, top: int) -> Layout:
        layout = Layout(grid, (NOTE,) * grid.width, top + 1, headed=True)
        fields, rows = [*map(self.meaning, layout.header)], grid.rows[top + 1 : top + 50]
        guessed = []
        # Of two that suggest one field, the one that says more.
        said = [sum(len("".join(c[n : n + 1])) for _, c in rows) for n in range(grid.width)]
        for n in sorted(range(grid.width), key=lambda n: -said[n]):
            near = self._near(layout.header[n])
            if near and not fields[n] and (near not in fields or near in self._lists):
                fields[n] = near
                guessed.append(n)
        if "name" not in fields and NOTE in fields:
            guessed.append(fields.index(NOTE))
            fields[guessed[-1]] = "name"
        return layout.but(fields=tuple(fields), guessed=tuple(guessed))

    def _near(self, title: str) -> str:
        """By a word at either end, as in "Main Weapons" and "HPmax"."""
        parts = re.findall(r"[A-Z]{2,}|[A-Z]?[a-z]+", title[:80])
        if not 1 < len(parts) < 4 or _NOT_ITSELF & {*map(str.lower, parts)}:
            return NOTE
        ends = (self.meaning(word) for word in (parts[-1], parts[0]) if len(word) > 1)
        return next(filter(None, ends), NOTE)

    def entries(self, layouts: list[Layout], no_header: str) -> Iterator[Entry]:
        if not (known := [each for each in layouts if each.known]):
            raise Refusal(no_header)
        return (entry for each in known for entry in self._entries(each))

    def _entries(self, layout: Layout) -> Iterator[Entry]:
        header, named = layout.header, layout.sheet.rows[layout.start - 1][1]
        rows = [r for r in layout.sheet.rows[layout.start :] if not layout.headed or r[1] != named]
        if len(rows) > files.MAX_ROWS:
            raise Refusal(files.TOO_LONG)
        for number, cells in steps(rows):
            entry = Entry(number, {}, [], Remarks())
            for n, (field, cell) in enumerate(zip(layout.fields, cells, strict=False)):
                if number == rows[0][0] and field not in (NOTE, LEFT_OUT):
                    entry.remarks.use(header[n])
                if not cell or field == LEFT_OUT:
                    continue
                if layout.headed and n >= len(named) and not field:
                    raise Refusal(
                        f"Row {number} has more cells than there are headings, so its figures may "
                        "be in the wrong columns. A cell with a comma in it, such as 1,200, needs "
                        "quotation marks."
                    )
                if field and (field not in entry.fields or field in self._lists):
                    entry.fields[field] = f"{entry.fields.get(field, '')}{APART}{cell}".strip()
                else:
                    entry.others.append((header[n], cell))
                if n in layout.guessed:
                    reason = f"The column {text.quoted(header[n])} is taken as: {field}."
                    entry.remarks.guess(field, reason)
            yield entry


def unread(layouts: list[Layout]) -> list[str]:
    names = [text.quoted(each.sheet.name) for each in layouts]
    return [f"Other sheets were not read: {', '.join(names)}."] if names else []
