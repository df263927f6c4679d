"""Everything that is saved."""

from typing import Annotated

from msgspec import Meta

from rules.clock import MORNING
from rules.model.calendar import Calendar, Event
from rules.model.character import Character, Deposit
from rules.model.creature import Creature
from rules.model.dungeon import Dungeon, Room
from rules.model.fight import Fight
from rules.model.homebrew import Homebrew
from rules.model.house_rules import HouseRules
from rules.model.journal import Report, Session
from rules.model.monster import Monster
from rules.model.record import Record
from rules.model.road import Journey, Route
from rules.model.table import Table
from rules.model.terms import DiceMode
from rules.model.world import Adventure, Delve, Location


class Campaign(Record, frozen=True):
    """With only a name given, a new campaign."""

    name: str
    next_id: int = 2
    clock: Annotated[int, Meta(ge=0)] = MORNING
    dice_mode: DiceMode = "app"
    location: int = 1
    stay: int = 1  # counts the spells in town between adventures
    days_in_town: int = 0
    house_rules: HouseRules = HouseRules()
    adventure: Adventure = Adventure()
    delve: Delve = Delve()
    drawn: tuple[str, ...] = ()  # names and quirks of late, which are not drawn again
    characters: tuple[Character, ...] = ()
    locations: Annotated[tuple[Location, ...], Meta(min_length=1)] = (Location(1, "Home town"),)
    fights: tuple[Fight, ...] = ()
    monsters: tuple[Monster, ...] = ()  # the DM's own, and edited copies of bundled ones
    tables: tuple[Table, ...] = ()  # likewise
    sessions: Annotated[tuple[Session, ...], Meta(min_length=1)] = (Session(1),)
    homebrew: Homebrew = Homebrew()
    dungeons: tuple[Dungeon, ...] = ()
    rooms: tuple[Room, ...] = ()  # of every level, each level's in its order
    calendar: Calendar = Calendar()
    events: tuple[Event, ...] = ()
    routes: tuple[Route, ...] = ()
    journey: Journey | None = None
    fund: Deposit = Deposit()  # the party's in common
    reports: tuple[Report, ...] = ()  # those that the DM has edited
    first_session: Annotated[int, Meta(ge=1)] = 1  # so that the loss of that one can be told

    def session(self, number: int) -> Session | None:
        index = number - self.sessions[0].id
        return self.sessions[index] if 0 <= index < len(self.sessions) else None

    @property
    def everyone(self) -> tuple[Creature, ...]:
        """The characters, and the foes of every fight, living or not."""
        return *self.characters, *(foe for fight in self.fights for foe in fight.foes)
