"""A fight. It refers to characters, and holds its own copies of monsters."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from msgspec import Meta

from rules.model.character import Character
from rules.model.creature import Condition, Creature, Fate, Wound
from rules.model.item import Item
from rules.model.journal import Audience
from rules.model.monster import Monster
from rules.model.record import Record
from rules.model.terms import Initiative, Side

MELEE = 10  # the distance between sides who have come to blows


class Group(Record, frozen=True):
    """Monsters of one kind, who share an initiative die and a morale check."""

    id: int
    monster: Monster
    speed: int | None = None  # which of its speeds it is moving at; the fastest by default
    evil: bool | None = None  # for spells; Chaotic counts as evil by default
    morale_passes: int = 0


class Foe(Creature, frozen=True, kw_only=True):
    group: int
    max_hp: Annotated[int, Meta(ge=1)]
    marked: bool = False  # falls and takes wounds as a character does
    hidden: bool = False  # from the players
    arriving: bool = False  # not yet shown to them, so that the DM has time to hide it

    @property
    def seen(self) -> bool:
        return not (self.hidden or self.arriving)


class Outset(Record, frozen=True):
    """A2: how someone stood when a shared count began, kept once that has changed."""

    time: int
    hp: int
    conditions: tuple[Condition, ...] = ()
    wounds: tuple[Wound, ...] = ()
    fate: Fate | None = None
    level: int = 0
    gear: tuple[Item, ...] = ()  # what has been struck from their hands since


class Place(Record, frozen=True):
    """One combatant's part in the round."""

    id: int  # the combatant's
    side: Side
    die: int = 6
    count: int | None = None  # lower acts first, under either system
    ready: bool = False  # the count has come: being felled on it no longer stops the action
    acted: bool = False
    target: int | None = None
    pinned: bool = False  # the DM chose the target
    routine: int = 0  # a monster's; a character uses what is in hand
    rank: int = 0
    most_hp: int = 0  # R10: the most that they have had in this fight
    out: bool = False  # down, or stone, since before it began
    shaken: bool = False  # a retainer who has had this fight's check for wounds
    declared: tuple[int, str] | None = None  # a round, and the spell declared for it
    outset: Outset | None = None
    attacks: int = 0  # made this round, by one who has more to come
    faced: tuple[int, ...] = ()  # whom it has attacked, if a first blow is special

    @classmethod
    def of(cls, who: Character, rank: int = 0) -> "Place":
        return cls(who.id, "party", rank=rank, most_hp=who.hp, out=who.hp == 0 or who.statue)


class Fight(Record, frozen=True):
    id: int
    system: Initiative
    next_system: Initiative | None = None
    name: str = ""
    groups: tuple[Group, ...] = ()
    foes: tuple[Foe, ...] = ()
    places: tuple[Place, ...] = ()
    left: tuple[int, ...] = ()  # party members whom the DM took out of it
    round: int = 0  # 0 until initiative is first rolled
    count: int = 0
    ambush: Side | None = None  # the side that has a free first round
    paused: bool = False
    formation: bool = False
    about_face: bool = False
    outdoors: bool = False
    morale_triggers: tuple[str, ...] = ()
    morale_due: str = ""
    distance: Annotated[int, Meta(ge=0)] | None = None  # between the sides; in yards outdoors
    engaged: bool = False  # a blow has been struck in melee since that was set
    reaction: str = ""
    behind: Annotated[int, Meta(ge=0)] = 0  # rounds that the rest of a split party has gone ahead
    known: dict[str, int] = {}  # the DM's answers, and the tallies, that powers have needed
    reminders: tuple[str, ...] = ()  # of what is the DM's to run
    room: int | None = None  # where its survivors wait
    routed: bool = False  # they ran from that room, or gave up, and wait to be put somewhere
    resting: int | None = None  # since when they have been left in peace

    def waiting(self, foes: Sequence[Foe], since: int | None) -> "Fight":
        """Just these, to be met again."""
        groups = (g for g in self.groups if any(foe.group == g.id for foe in foes))
        return Fight(
            self.id,
            self.system,
            name=self.name,
            groups=tuple(group.but(morale_passes=0) for group in groups),
            foes=tuple(foe.but(arriving=not foe.hidden) for foe in foes),
            places=tuple(Place(foe.id, "monsters", most_hp=foe.hp) for foe in foes),
            paused=True,
            room=self.room,
            routed=self.routed,
            resting=since,
        )

    @property
    def friends(self) -> set[int]:
        """The ids of all who are on the party's side, monsters included."""
        return {place.id for place in self.places if place.side == "party"}

    @property
    def unit(self) -> str:
        return "yards" if self.outdoors else "feet"

    @property
    def in_melee(self) -> bool:
        return self.engaged or (bool(self.round) and (self.distance or 0) <= MELEE)

    @property
    def free_round(self) -> bool:
        return self.ambush is not None and self.round == 1

    def simultaneous(self, place: Place) -> bool:
        """A2: once someone's count has come, nothing that happens on it stops their action."""
        return place.ready and self.system == "individual" and not self.free_round

    @property
    def tied(self) -> bool:
        """A2: whether the present count is shared, so that all on it act at one instant."""
        if self.system == "side":
            return False
        return len([p for p in self.places if p.count == self.count and self.simultaneous(p)]) > 1

    @property
    def started(self) -> bool:
        """Survivors who wait to be met again have no party before them."""
        return bool(self.round) or len(self.places) > len(self.foes)

    @property
    def begun(self) -> bool:
        """As far as the players know."""
        return bool(self.round) or any(foe.seen for foe in self.foes)

    @property
    def audience(self) -> Audience:
        return "public" if self.begun else "referee"

    @property
    def kinds(self) -> str:
        return ", ".join(group.monster.name for group in self.groups)

    @property
    def title(self) -> str:
        return self.name or self.kinds or "An empty fight"


def by_group(creatures: Iterable[Creature]) -> list[list[Foe]]:
    """The monsters among them, in the order that their groups first come."""
    groups: dict[int, list[Foe]] = {}
    for creature in creatures:
        if isinstance(creature, Foe):
            groups.setdefault(creature.group, []).append(creature)
    return list(groups.values())


def onlookers(*who: Creature) -> Audience:
    """For the DM's arranging of monsters, which must not be what brings them into view."""
    return "referee" if any(isinstance(c, Foe) and not c.seen for c in who) else "public"
