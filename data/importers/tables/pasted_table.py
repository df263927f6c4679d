"""A random table as it was read, before the DM accepts it."""

import re
from collections.abc import Mapping
from copy import copy

from msgspec import Struct, field, structs

from data.importers.reading import text
from data.importers.reading.remarks import Remarks
from rules import dice, words
from rules.dice import as_dice
from rules.library import effect_phrases
from rules.model.monster import Monster
from rules.model.power import Effect
from rules.model.table import Row, Table
from rules.progress import steps

UNNAMED = "Imported table"

_AMOUNT = r"\d{0,2}d\d{1,3}(?:[+-]\d{1,2})?|\d{1,3}(?:-\d{1,3})?"
_ENCOUNTER = re.compile(rf"(?:({_AMOUNT}) ?[x×]? )?(.+?)(?:[,:]? [(x×]?({_AMOUNT})\)?)?\.?")


class PastedTable(Struct, kw_only=True):
    dice: str
    rows: list[Row]  # in the order typed
    name: str = ""
    note: str = ""
    remarks: Remarks = field(default_factory=Remarks)
    open_ends: tuple[bool, bool] = (False, False)  # as with "2 or less" and "9+"
    # Where there are several columns of results, each row's text holds them all.
    columns: list[str] = []
    cells: list[list[str]] = []

    def table(self, name: str = "") -> Table:
        """Each row has the effects that its text proposes."""
        thrown, ordered = dice.parse(self.dice), sorted(self.rows, key=lambda row: row.low)
        rows = [
            row.but(effects=row.effects or effect_phrases.of_row(row)) for row in steps(ordered)
        ]
        if self.open_ends[0]:
            rows[0] = rows[0].but(low=min(rows[0].low, thrown.minimum))
        if self.open_ends[1]:
            rows[-1] = rows[-1].but(high=max(rows[-1].high, thrown.maximum))
        name = text.squeezed(name or self.name)[: words.MAX_NAME] or UNNAMED
        return Table(name, self.dice, tuple(rows), note=self.note)

    def column(self, index: int) -> "PastedTable":
        """The table with just one of its columns of results."""
        rows = [row.but(text=own[index]) for row, own in zip(self.rows, self.cells, strict=True)]
        name = ": ".join(part for part in (self.name, self.columns[index]) if part)
        return structs.replace(self, name=name, rows=rows, columns=[], cells=[])

    def with_monsters(self, bestiary: Mapping[str, Monster]) -> "PastedTable":
        """As a wandering table: "2d4 goblins" and "Goblin (2d4)" bring those monsters."""
        keys = {
            form.lower(): key
            for key, monster in bestiary.items()
            for name in (*monster.aliases, monster.everyday_name, monster.name)
            for form in (words.plural(name), name)
        }
        rows = []
        for row in steps(self.rows):
            match = _ENCOUNTER.fullmatch(text.plain(row.text[:200]).lower())
            if match and (key := keys.get(match[2])):
                amount = as_dice(match[1] or match[3] or bestiary[key].appearing) or "1"
                row = row.but(text=bestiary[key].everyday_name)
                row = row.but(effects=(Effect("monsters", key, amount),))
            rows.append(row)
        remarks = copy(self.remarks)
        if unknown := [text.quoted(row.text) for row in rows if not row.effects]:
            remarks.append(f"Not in the bestiary, so kept as text: {words.some(unknown)}.")
        return structs.replace(self, rows=rows, remarks=remarks)
