"""What characters and monsters in play have in common."""

from typing import Annotated, Literal

from msgspec import Meta

from rules.model.record import Record
from rules.model.terms import Ability, Figure

Limb = Literal["arm", "leg"]
FateKind = Literal["dead", "captured", "retired", "dismissed", "fled", "surrendered", "turned"]


class Condition(Record, frozen=True):
    name: str
    ends: int | None = None


class Wound(Record, frozen=True):
    id: int
    name: str
    time: int
    losses: tuple[tuple[Ability, int], ...] = ()
    dies_at: int | None = None
    half_movement: bool = False
    limbs: tuple[Limb, ...] = ()
    poison: bool = False  # R20: no healing stops its clock
    cause: str = ""  # of death, should its clock run out


class Fate(Record, frozen=True):
    """Why someone is out of play."""

    kind: FateKind
    time: int
    cause: str = ""


class Creature(Record, frozen=True, kw_only=True):
    id: int
    name: Annotated[str, Meta(min_length=1)]
    hp: int
    conditions: tuple[Condition, ...] = ()
    wounds: tuple[Wound, ...] = ()
    fate: Fate | None = None
    overrides: dict[Figure, int] = {}
    felled_by: str = ""  # what last took them to 0 hp

    @property
    def dead(self) -> bool:
        return self.fate is not None and self.fate.kind == "dead"

    @property
    def down(self) -> bool:
        return self.fate is None and self.hp <= 0

    @property
    def standing(self) -> bool:
        return self.fate is None and self.hp > 0

    @property
    def statue(self) -> bool:
        return self.has("petrified")

    @property
    def dies_at(self) -> int | None:
        clocks = [wound.dies_at for wound in self.wounds if wound.dies_at is not None]
        return min(clocks) if clocks and not self.dead else None

    @property
    def needs_treatment(self) -> bool:
        return any((w.dies_at is not None and not w.poison) or w.half_movement for w in self.wounds)

    @property
    def poisoned(self) -> bool:
        return any(wound.poison and wound.dies_at is not None for wound in self.wounds)

    @property
    def dies_of_poison(self) -> bool:
        """Before any wound can kill."""
        return any(w.poison and w.dies_at == self.dies_at for w in self.wounds) and self.poisoned

    def lost(self, limb: Limb) -> int:
        return sum(wound.limbs.count(limb) for wound in self.wounds)

    def has(self, condition: str) -> bool:
        return bool(self.conditions) and any(held.name == condition for held in self.conditions)
