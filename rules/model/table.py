"""Random tables."""

from typing import Annotated, Literal

from msgspec import Meta

from rules import dice as notation
from rules.model.power import Effect
from rules.model.record import Record


class Row(Record, frozen=True):
    low: int
    high: int
    text: str
    name: str = ""
    effects: tuple[Effect, ...] = ()
    only: Literal["blunt", "edged"] | None = None  # where the result depends on the weapon


class Table(Record, frozen=True):
    name: str
    dice: str
    rows: Annotated[tuple[Row, ...], Meta(min_length=1)]
    ours: bool = False  # the house rules name this table but never published one
    note: str = ""  # what it is for
    key: str = ""  # the DM's version of a bundled table keeps its key
    id: int = 0  # only the DM's own have one

    def __post_init__(self) -> None:
        notation.parse(self.dice)

    def row(self, roll: int, only: str | None = None) -> Row:
        """The row for a roll. A roll off either end takes the nearest row."""
        rows = [row for row in self.rows if row.only in (None, only)] or self.rows
        return min(rows, key=lambda row: max(row.low - roll, roll - row.high, 0))
