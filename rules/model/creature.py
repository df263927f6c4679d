"""What characters and monsters in play have in common."""

from collections.abc import Container
from typing import Annotated, Literal

from msgspec import Meta

from rules.model.item import Item, Used
from rules.model.power import Effect, Power
from rules.model.record import Record
from rules.model.terms import Ability, Figure, Name, Tags

Limb = Literal["arm", "leg"]
FateKind = Literal[
    "dead", "captured", "retired", "dismissed", "fled", "surrendered", "turned", "split"
]
Ailment = Literal["poison", "disease"]
AILMENTS: tuple[Ailment, ...] = ("poison", "disease")


def ailments_among(types: Container[str]) -> tuple[Ailment, ...]:
    return tuple(each for each in AILMENTS if each in types)


class Condition(Record, frozen=True, cache_hash=True):
    name: str
    ends: int | None = None
    made: Effect | None = None  # what gave it, with all that it does beyond what its name means
    by: int | None = None
    level: int = 0  # of its caster
    types: Tags = ()
    attack: str = ""  # of its source's, which is taken up with holding on
    secret: bool = False
    hp: int = 0  # lost before the bearer's own
    means: Effect | None = None  # what its name means, where the DM has changed that


class Trait(Record, frozen=True):
    """Something lasting of one character's own: a zodiac sign, a perk, a flaw."""

    name: Name
    text: str = ""
    powers: tuple[Power, ...] = ()
    table: str = ""  # the key of the one that gave it
    secret: bool = False


class Prepared(Record, frozen=True):
    name: str
    spent: bool = False
    reversed: bool = False  # arcane casters choose the form when they prepare it


class Wound(Record, frozen=True):
    id: int
    name: str
    time: int
    losses: tuple[tuple[Ability, int], ...] = ()
    dies_at: int | None = None
    half_movement: bool = False
    limbs: tuple[Limb, ...] = ()
    ailment: Ailment | None = None  # R20: no healing stops its clock
    cause: str = ""  # of death, should its clock run out
    unseen: bool = False  # the cause names a monster that the players never saw


class Fate(Record, frozen=True):
    """Why someone is out of play."""

    kind: FateKind
    time: int
    cause: str = ""
    types: Tags = ()  # of what killed
    rises: int | None = None
    session: int = 0  # none for what came before the campaign was moved in
    unseen: bool = False  # as a wound's


class Creature(Record, frozen=True, kw_only=True):
    id: int
    name: Annotated[str, Meta(min_length=1)]
    hp: int
    conditions: tuple[Condition, ...] = ()
    wounds: tuple[Wound, ...] = ()
    fate: Fate | None = None
    overrides: dict[Figure, int] = {}
    felled_by: str = ""  # what last took them to 0 hp
    items: tuple[Item, ...] = ()
    prepared: tuple[Prepared, ...] = ()
    used: Used = ()
    traits: tuple[Trait, ...] = ()
    # Of one who regenerates: since when it has been hurt, and how much of that will not close.
    hurt_at: int | None = None
    seared: int = 0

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
        return any(
            (w.dies_at is not None and not w.ailment) or w.half_movement for w in self.wounds
        )

    @property
    def ailments(self) -> list[Ailment]:
        """Those that will kill, the soonest first."""
        clocks = sorted((w.dies_at, w.ailment) for w in self.wounds if w.ailment and w.dies_at)
        return list(dict.fromkeys(ailment for _, ailment in clocks))

    @property
    def dies_of(self) -> Ailment | None:
        """None if a wound kills sooner."""
        soonest = (w for w in self.wounds if w.dies_at is not None and w.dies_at == self.dies_at)
        return next((wound.ailment for wound in soonest if wound.ailment), None)

    def carried(self, tag: str) -> Item | None:
        return next((i for i in self.items if tag in i.types or tag == i.key), None)

    def lost(self, limb: Limb) -> int:
        return sum(wound.limbs.count(limb) for wound in self.wounds)

    def has(self, condition: str) -> bool:
        return condition in [held.name for held in self.conditions] if self.conditions else False
