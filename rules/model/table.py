"""Random tables, and the effects that their rows and monsters' attacks carry."""

from typing import Literal

from rules import dice as notation
from rules.clock import Unit
from rules.model.record import Record
from rules.model.terms import ABILITIES

EffectKind = Literal[
    "damage",  # `amount` more damage
    "double damage",
    "maximum damage",
    "free attack",
    "disarm",
    "condition",  # `what` names it; it lasts `amount` of `unit`, or until removed
    "death",  # at once
    "death clock",  # in `amount` of `unit`, unless treated
    "drain",  # `amount` levels
    "lose score",  # `amount` from the ability `what`
    "half movement",  # until properly healed
    "lose limb",  # `what` is "arm", "leg" or "two"
]


class Effect(Record, frozen=True):
    kind: EffectKind
    what: str = ""
    amount: str = ""
    unit: Unit = "rounds"

    def __post_init__(self) -> None:
        if self.amount or self.kind in ("damage", "death clock", "drain", "lose score"):
            notation.parse(self.amount)
        if self.kind == "lose score" and self.what not in ABILITIES:
            raise ValueError(f"“{self.what}” is not an ability")
        if self.kind == "condition" and not self.what:
            raise ValueError("A condition needs a name")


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
    rows: tuple[Row, ...]
    ours: bool = False  # the house rules name this table but never published one

    def row(self, roll: int, only: str | None = None) -> Row:
        """The row for a roll. A roll off either end takes the nearest row."""
        rows = [row for row in self.rows if row.only in (None, only)]
        return min(rows, key=lambda row: max(row.low - roll, roll - row.high, 0))
