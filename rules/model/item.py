"""Things that are bought, carried, worn and wielded."""

from typing import Annotated, Literal

from msgspec import Meta

from rules import dice
from rules.model.record import Record
from rules.model.terms import Harm

ItemKind = Literal["weapon", "armour", "shield", "gear", "valuable"]


class Item(Record, frozen=True):
    """An entry of the price list, or a copy of one that somebody owns."""

    name: str
    kind: ItemKind = "gear"
    key: str = ""  # the price list's name for it, which survives renaming
    id: int = 0
    quantity: Annotated[int, Meta(ge=1)] = 1
    price: Annotated[int, Meta(ge=0)] = 0  # copper, for `bundle` of them
    bundle: Annotated[int, Meta(ge=1)] = 1
    plus: int = 0
    in_use: bool = False  # worn or wielded

    armour_class: int = 9
    movement: int = 120

    damage: str = ""
    harm: Harm = "cutting"
    melee: bool = True
    ranges: tuple[int, int, int] | None = None
    thrown: bool = False  # a hand weapon that is held ready to throw
    two_handed: bool = False
    slow: bool = False
    long: bool = False  # reaches over the front rank
    bane: Literal["silver", "fire", "holy"] | None = None
    ammunition: str = ""  # the key of what it shoots

    def __post_init__(self) -> None:
        if self.damage or self.kind == "weapon":
            dice.parse(self.damage)

    @property
    def title(self) -> str:
        return f"{self.name} {self.plus:+}" if self.plus else self.name
