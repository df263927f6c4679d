"""A bestiary entry."""

import re
from bisect import bisect_right
from typing import Annotated, Literal

from msgspec import Meta

from rules import dice, hit_dice
from rules.hit_dice import HitDice
from rules.model.power import OWN_HP, Effect, Modifier, Power, Uses, within
from rules.model.record import Record
from rules.model.terms import SIZES, Bane, Harm, Peril, Size, Tags
from rules.refusal import Refusal

NAMED = "named"  # the tag of someone whose name is their own, and takes no "a"
SAVE_AS = re.compile(r"NM|([FCMTDEH])([1-9]\d?)")
_CATALOGUED = re.compile(r"^Normal (?!Human|Man)| \(\d+\)$")


class Attack(Record, frozen=True, cache_hash=True):
    """One kind of blow in a routine."""

    name: str
    damage: str = ""  # dice; "hp" for a breath that does the monster's present hit points
    count: Annotated[int, Meta(ge=1, le=50)] = 1
    harm: Harm = "cutting"
    weapon: bool = False  # held, so it can be dropped
    missile: bool = False
    # No roll to hit: a breath, gaze or aura. Its save, if it has one, halves the damage.
    automatic: bool = False
    save: Peril | None = None  # success avoids the effects
    save_modifier: int = 0
    effects: tuple[Effect, ...] = ()
    note: str = ""  # what else a hit does, for the DM to run
    types: Tags = ()  # of its damage
    long: bool = False  # reaches over the front rank
    area: str = ""  # that it fills, reaching all within
    uses: Uses | None = None
    # Each round, its routine is chosen on this or less on a die of these sides.
    chance: tuple[int, Annotated[int, Meta(ge=2, le=100)]] | None = None
    opens: bool = False  # and always at first
    # So many make one such attack between them: at least, and at most.
    pack: tuple[Annotated[int, Meta(ge=1)], Annotated[int, Meta(ge=1)]] | None = None
    prey: bool = False  # only on someone whom it holds, and then with no roll
    late: bool = False  # at the end of the round

    def __post_init__(self) -> None:
        if self.damage not in ("", OWN_HP):
            dice.parse(self.damage)

    @property
    def holds_on(self) -> bool:
        return any("it is let go" in effect.until for effect in within(self.effects))

    @property
    def riders(self) -> tuple[Effect, ...]:
        """Its save and its effects, with the damage too if no roll to hit comes first."""
        blast = self.automatic and bool(self.damage)
        damage = (Effect("damage", amount=self.damage, types=self.types),) if blast else ()
        effects = (*damage, *self.effects)
        if self.save is None:
            return effects
        types = ("poison",) if self.save == "poison" and not blast else ()
        return (
            Effect(
                "save", self.save, effects=effects, types=types, modifier=self.save_modifier,
                half=blast,
            ),
        )  # fmt: skip


class Member(Record, frozen=True):
    """Some of an NPC party."""

    count: str
    callings: Annotated[tuple[tuple[str, str], ...], Meta(min_length=1)]  # with dice for the level


class Speed(Record, frozen=True):
    feet: Annotated[int, Meta(ge=0)]  # a turn
    mode: str = ""  # "flying", "swimming"; empty on foot


class Monster(Record, frozen=True, cache_hash=True):
    name: str
    hit_dice: str
    armour_class: int = 9
    always_hit: bool = False
    speeds: Annotated[tuple[Speed, ...], Meta(min_length=1)] = (Speed(120),)
    routines: tuple[tuple[Attack, ...], ...] = ()  # alternatives; each is a round's attacks
    save_as: str = "F1"
    morale: Annotated[int, Meta(ge=2, le=12)] = 7
    alignment: Literal["Lawful", "Neutral", "Chaotic", "Any"] = "Neutral"
    # Each of these four follows from the hit dice unless it is given.
    size: Size | None = None
    hit_points: str | None = None
    thac0: int | None = None
    xp: int | None = None
    surprises_on: Annotated[int, Meta(ge=0, le=6)] = 2
    tags: Tags = ()
    harmed_only_by: tuple[Bane, ...] = ()
    appearing: str = ""  # in a dungeon
    in_lair: str = ""
    treasure: str = ""
    powers: str = ""  # in words, for the DM to run
    note: str = ""  # figures that vary, or that the 1981 books print differently
    aliases: tuple[str, ...] = ()
    key: str = ""  # the DM's version of a bundled monster keeps its key
    id: int = 0  # only the DM's own have one
    traits: tuple[Power, ...] = ()
    calling: str = ""  # the key of its class, if it has one, and its level
    level: int = 0
    members: tuple[Member, ...] = ()  # it stands for a party of these
    enchanted_gear: bool = False  # they may have magic items

    def __post_init__(self) -> None:
        hit_dice.parse(self.hit_dice)
        if self.hit_points is not None:
            dice.parse(self.hit_points)
        if not SAVE_AS.fullmatch(self.save_as):
            raise Refusal(f"“{self.save_as}” is not a class and level to save as. Try F2 or NM.")

    @property
    def everyday_name(self) -> str:
        """The bestiary's "Ape, White" is a White Ape, and its "Hydra (5)" a Hydra."""
        name = _CATALOGUED.sub("", self.name)
        kind, comma, variety = name.partition(", ")
        return (
            f"{variety} {kind}" if comma and not self.key.startswith("own-") and self.key else name
        )

    @property
    def undead(self) -> bool:
        return "undead" in self.tags

    @property
    def all_traits(self) -> tuple[Power, ...]:
        """With the one that its stat line gives."""
        if not self.harmed_only_by:
            return self.traits
        proof = Modifier("only harmed by", against=self.harmed_only_by)
        return Power("Tough", modifiers=(proof,)), *self.traits

    @property
    def hd(self) -> HitDice:
        return hit_dice.parse(self.hit_dice)

    @property
    def award(self) -> int:
        return self.hd.xp if self.xp is None else self.xp

    @property
    def bulk(self) -> Size:
        return self.size or self.usual_size

    @property
    def usual_size(self) -> Size:
        """For its hit dice: where R20 starts from, before the bestiary corrects it."""
        return SIZES[bisect_right((1, 4, 8, 12), self.hd.dice)]

    @property
    def attack_rank(self) -> int:
        return self.hd.thac0 if self.thac0 is None else self.thac0
