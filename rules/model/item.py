"""Things that are bought, carried, worn and wielded."""

import re
from typing import Annotated, Literal

from msgspec import Meta

from rules import dice
from rules.model.record import Record
from rules.model.terms import Harm

ItemKind = Literal["weapon", "armour", "shield", "gear", "valuable"]
_PROTECTIVE = re.compile(r"protect|displace|^(?:ring|cloak)$", re.I)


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
    known_as: str = ""  # what the players call it, while they do not know its name and plus
    protects: bool | None = None  # whether gear's plus goes to AC; None leaves it to the name

    def __post_init__(self) -> None:
        if self.damage or self.kind == "weapon":
            dice.parse(self.damage)

    @property
    def title(self) -> str:
        return f"{self.name} {self.plus:+}" if self.plus else self.name

    @property
    def stacks(self) -> bool:
        """Arms and armour are carried one to a line."""
        return self.kind in ("gear", "valuable")

    @property
    def seen(self) -> "Item":
        """As the players know it."""
        return self.but(name=self.known_as, plus=0) if self.known_as else self

    @property
    def wards(self) -> bool:
        """Whether its plus improves the wearer's AC, though it is neither armour nor a shield."""
        if not self.stacks or self.damage:
            return False
        return bool(_PROTECTIVE.search(self.name)) if self.protects is None else self.protects
