"""The last column of an exported roster: what a sheet holds that no other column can say."""

from rules.model.character import Debt, Service
from rules.model.creature import Fate, Prepared, Trait, Wound
from rules.model.item import Item
from rules.model.record import Record
from rules.model.terms import Alignment, Figure


class Details(Record, frozen=True):
    """The other columns rule, so that an edit made in a spreadsheet counts."""

    hp_rolls: tuple[int, ...] | None = None
    items: tuple[Item, ...] = ()  # those that their names do not wholly describe
    prepared: tuple[Prepared, ...] = ()  # where any is spent or reversed
    wounds: tuple[Wound, ...] = ()
    debts: tuple[Debt, ...] = ()
    overrides: dict[Figure, int] = {}
    service: Service | None = None
    fate: Fate | None = None
    faith: Alignment | None = None
    kept_quiet: Alignment | None = None
    traits: tuple[Trait, ...] = ()
    kept: tuple[Item, ...] = ()  # left in a town
