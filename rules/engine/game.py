"""A campaign read together with the rulebook."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, TypeVar

from rules import words
from rules.engine import book as books
from rules.engine import memory
from rules.model.calendar import Calendar
from rules.model.campaign import Campaign
from rules.model.character import Character
from rules.model.character_class import CharacterClass
from rules.model.creature import Creature
from rules.model.fight import Fight, Foe, Group, Outset, Place
from rules.model.homebrew import Shelf
from rules.model.journal import Session
from rules.model.monster import Monster
from rules.model.record import find, put
from rules.model.table import Table
from rules.model.world import Location
from rules.refusal import Refusal
from rules.rulebook import Rulebook

C = TypeVar("C", bound=Creature)
K = TypeVar("K", bound=Hashable)
T = TypeVar("T")
_NAMED = 3


class Game:
    """The rules ask for the same things at every turn, so it keeps them to hand."""

    __slots__ = (
        "_creatures", "_groups", "_just_now", "_party", "book", "builds", "campaign", "clock",
        "fight", "memory", "places", "rules",
    )  # fmt: skip
    fight: Fight | None  # the one under way
    places: dict[int | None, Place]  # in it, by id

    def __init__(self, campaign: Campaign, book: Rulebook) -> None:
        self.book = books.of(book, campaign.homebrew)
        self._party: tuple[object, list[Character], list[Character]] = None, [], []
        self._just_now: tuple[object, dict[Hashable, Any]] = None, {}
        self.stand_at(campaign)

    def stand_at(self, campaign: Campaign) -> None:
        self.campaign, self.rules, self.clock = campaign, campaign.house_rules, campaign.clock
        self.book = books.of(self.book, campaign.homebrew)
        self.memory = memory.of(self.book, campaign)
        self.builds: dict[int, tuple[Any, Creature]] = {}  # for `traits`
        self._creatures: dict[int | None, Creature] = {}
        self._groups: dict[int, Group] = {}
        self._take_up(next((f for f in reversed(campaign.fights) if not f.paused), None))

    def _take_up(self, fight: Fight | None) -> None:
        self.fight = fight
        self.places = {place.id: place for place in fight.places} if fight else {}

    def just_now(self, work: Callable[["Game", K], T], of: K) -> T:
        """Worked out once, until anything changes."""
        if self._just_now[0] is not self.campaign:
            self._just_now = self.campaign, {}
        if (work, of) not in (known := self._just_now[1]):
            known[work, of] = work(self, of)
        return known[work, of]  # type: ignore[no-any-return]

    def applies(self, rule: str) -> bool:
        """Whether a bundled house rule, such as R14, has been left on."""
        return not self.campaign.homebrew.is_off("rules", rule)

    def shelf(self, shelf: Shelf) -> Mapping[str, Any]:
        """Every entry on it, with those that are switched off."""
        return self.bestiary if shelf == "monsters" else self.book.merged(shelf)

    @property
    def session(self) -> Session:
        return self.campaign.sessions[-1]

    @property
    def calendar(self) -> Calendar:
        return self.campaign.calendar

    @property
    def away(self) -> bool:
        """From town."""
        adventure = self.campaign.adventure
        return bool(self.campaign.journey) or (adventure.under_way and not adventure.in_town)

    @property
    def location(self) -> Location:
        locations = self.campaign.locations
        return find(locations, self.campaign.location) or locations[0]

    @property
    def the_fight(self) -> Fight:
        if (fight := self.fight) is None:
            raise Refusal("No fight is under way. Add some monsters first.")
        return fight

    @property
    def busy(self) -> str:
        """Why no turn or day can pass just now, if none can."""
        return "A fight is under way. End or pause it first." if self.fight else ""

    def _mustered(self) -> tuple[object, list[Character], list[Character]]:
        if self._party[0] is not (everyone := self.campaign.characters):
            roster = _by_employer([c for c in everyone if c.active])
            party = [c for c in roster if c.present and not (c.service and c.service.waits)]
            self._party = everyone, roster, party
        return self._party

    @property
    def roster(self) -> list[Character]:
        """Everyone who is alive and in play, each employer followed by their retainers."""
        return [*self._mustered()[1]]

    @property
    def present(self) -> list[Character]:
        """Tonight's party, with the retainers who wait outside."""
        return [character for character in self.roster if character.present]

    @property
    def party(self) -> list[Character]:
        """Those who face the danger."""
        return [*self._mustered()[2]]

    @property
    def fighting(self) -> list[Character]:
        """The party, less any who are left out of the fight."""
        party, left = self.party, self.fight.left if self.fight else ()
        return [c for c in party if c.id not in left] if left else party

    @property
    def at_table(self) -> list[Character]:
        """Tonight's party. Those who are lost in a fight keep their places until it ends."""
        places = self.fight.places if self.fight else ()
        there = {place.id for place in places if place.side == "party"}
        everyone = self.campaign.characters
        return _by_employer([c for c in everyone if c.id in there or (c.present and c.active)])

    def rolls_real_dice(self, players: bool) -> bool:
        """Whether the players do, or else the DM."""
        mode = self.campaign.dice_mode
        return mode == "real" or (players and mode != "app")

    def calls_totals(self, who: object) -> bool:
        return self.campaign.dice_mode == "totals" and isinstance(who, Character)

    def retainers(self, employer: int) -> list[Character]:
        characters = self.campaign.characters
        return [c for c in characters if c.service and c.service.employer == employer and c.active]

    def find(self, id: int | None) -> Creature | None:
        if (creature := self._creatures.get(id)) or id is None:
            return creature
        if not self._creatures:
            self._creatures = {foe.id: foe for fight in self.campaign.fights for foe in fight.foes}
        # The living are mostly the latest characters.
        if creature := self._creatures.get(id) or find(reversed(self.campaign.characters), id):
            self._creatures[id] = creature
        return creature

    def creature(self, id: int) -> Creature:
        try:
            return self._creatures[id]
        except KeyError:
            if (creature := self.find(id)) is None:
                raise Refusal("That one is no longer in the campaign.") from None
            return creature

    def character(self, id: int) -> Character:
        creature = self.creature(id)
        if not isinstance(creature, Character):
            raise Refusal(f"{creature.name} is a monster; this is for characters.")
        return creature

    def foe(self, id: int) -> Foe:
        creature = self.creature(id)
        if not isinstance(creature, Foe):
            raise Refusal(f"{creature.name} is a character; this is for monsters.")
        return creature

    def place(self, id: int | None) -> Place | None:
        return self.places.get(id)

    def outset(self, id: int) -> Outset | None:
        outset = (place := self.places.get(id)) and place.outset
        return outset if outset and outset.time == self.clock else None

    def as_it_was(self, creature: C) -> C:
        """A2: all on a shared count act, and are acted on, as they stood when it began."""
        place = self.places.get(creature.id)
        if not (place and place.outset and (was := self.outset(creature.id))):
            return creature
        then = creature.but(hp=was.hp, conditions=was.conditions, wounds=was.wounds, fate=was.fate)
        for item in was.gear:
            then = then.but(items=put(then.items, item))
        return then.but(level=was.level) if isinstance(then, Character) else then

    def at_outset(self, id: int) -> Creature:
        shared = id in self.places and self.places[id].outset
        return self.as_it_was(self.creature(id)) if shared else self.creature(id)

    def group(self, creature: Creature) -> Group:
        assert isinstance(creature, Foe)
        if creature.group not in self._groups:
            self._groups = {g.id: g for fight in self.campaign.fights for g in fight.groups}
        return self._groups[creature.group]

    def monster(self, creature: Creature) -> Monster:
        return self.group(creature).monster

    def called(self, members: Sequence[Creature]) -> str:
        """What some monsters of one group are called together."""
        if len(members) == 1:
            return members[0].name
        return words.plural(self.monster(members[0]).everyday_name)

    def named(self, creatures: Sequence[Creature]) -> str:
        """Such as "Bruno, Orc 2 and 12 goblins". More than a few of a kind are counted."""
        kinds: dict[int, list[Creature]] = {}
        for creature in creatures:
            key = creature.group if isinstance(creature, Foe) else creature.id
            kinds.setdefault(key, []).append(creature)
        names: list[str] = []
        for alike in kinds.values():
            few = len(alike) <= _NAMED
            names += (
                [c.name for c in alike] if few else [f"{len(alike)} {self.called(alike).lower()}"]
            )
        return words.listed(names)

    def calling(self, character: Character) -> CharacterClass:
        return self.book.classes[character.calling]

    def class_of(self, creature: Creature) -> CharacterClass | None:
        own = creature if isinstance(creature, Character) else self.monster(creature)
        return self.book.classes.get(own.calling)

    @property
    def usual_class(self) -> str:
        classes = self.book.open_classes
        return max(classes, key=lambda key: (classes[key].usual, bool(classes[key].xp)))

    def kind(self, key: str) -> Monster | None:
        """A monster or an NPC party, by its key."""
        own = next((monster for monster in self.campaign.monsters if monster.key == key), None)
        return own or self.book.monsters.get(key) or self.book.others.get(key)

    @property
    def bestiary(self) -> dict[str, Monster]:
        return {**self.book.monsters, **{m.key: m for m in self.campaign.monsters}}

    @property
    def table_keys(self) -> list[str]:
        own = [table.key for table in self.campaign.tables]
        return list(dict.fromkeys([*own, *self.book.table_keys]))

    def table(self, key: str) -> Table:
        """A table as this campaign has it."""
        if own := next((table for table in self.campaign.tables if table.key == key), None):
            return own
        if key not in self.book.table_keys:
            raise Refusal(f"There is no table called “{key}”.")
        return self.book.table(key)

    def table_for(self, role: str) -> Table:
        """The table that a rule rolls on: the bundled one, or whichever stands in for it."""
        return self.table(self.rules.stand_ins.get(role, role))


def _by_employer(characters: list[Character]) -> list[Character]:
    order = {character.id: index for index, character in enumerate(characters)}

    def position(character: Character) -> tuple[int, bool]:
        own = order[character.id]
        service = character.service
        return (order.get(service.employer, own), True) if service else (own, False)

    return sorted(characters, key=position)
