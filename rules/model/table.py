"""Random tables, and the effects that their rows and monsters' attacks carry."""

from typing import Annotated, Literal

from msgspec import Meta

from rules import dice as notation
from rules.clock import Unit
from rules.model.record import Record
from rules.model.terms import ABILITIES
from rules.refusal import Refusal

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
    "sicken",  # loses `amount` hit points for each hit die, but never the last
    "theft",  # of one `what`: "weapon", "ranged weapon", "armour" or "equipment"
    "debt",  # `amount` gp, for the reason `what`
    "lose coin",  # `amount` gp, or all that there is
    "gain coin",  # `amount` gp
    "gain item",  # `amount` of `what`, from the price list if it is there
    "gaol",  # for `amount` days
    "note",  # `what` goes on the sheet: an enemy, a vow, a tattoo
    "deed",  # `what` is noted for the next judgement of alignment
    "monsters",  # `amount` of the monster `what`; "a|b" is one of them at random
    "table",  # roll on the table `what` as well
]
COUNTED = (
    "damage", "death clock", "drain", "lose score", "sicken", "debt", "lose coin", "gain coin",
    "gaol", "monsters",
)  # fmt: skip
THEFTS = ("weapon", "ranged weapon", "armour", "equipment")


class Effect(Record, frozen=True):
    kind: EffectKind
    what: str = ""
    amount: str = ""
    unit: Unit = "rounds"

    def __post_init__(self) -> None:
        if self.amount or self.kind in COUNTED:
            notation.parse(self.amount)
        if self.kind == "lose score" and self.what not in ABILITIES:
            raise Refusal(f"“{self.what}” is not an ability")
        if self.kind == "theft" and self.what not in THEFTS:
            raise Refusal(f"What is stolen must be one of: {', '.join(THEFTS)}")
        named = ("condition", "gain item", "note", "deed", "monsters", "table")
        if self.kind in named and not self.what:
            raise Refusal(f"The effect “{self.kind}” needs a name")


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
