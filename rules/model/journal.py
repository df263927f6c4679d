"""The record of play."""

from typing import Literal

from rules.dice import Roll
from rules.model.record import Record

Kind = Literal[
    "heading", "combat", "wound", "character", "alignment", "hiring", "downtime", "adventure",
    "exploring", "magic", "roll", "note", "ruling",
]  # fmt: skip

# Players may know the text of a public entry, but no entry's detail. "referee" is kept from
# them; "secret" is marked as such on the DM's own screen too.
Audience = Literal["public", "referee", "secret"]


class Entry(Record, frozen=True, gc=False):
    time: int
    kind: Kind
    text: str
    detail: str = ""  # the arithmetic
    who: tuple[int, ...] = ()
    audience: Audience = "public"
    rolls: tuple[Roll, ...] = ()

    @property
    def telltale(self) -> bool:
        """Whether it goes when secrets are hidden. Bare dice from the dice line tell nothing."""
        bare = self.kind == "roll" and any(self.text.startswith(f"{r.dice}: ") for r in self.rolls)
        return self.audience != "public" and not bare


class Session(Record, frozen=True):
    id: int  # its number
    date: str = ""  # ISO; set by its first entry
    entries: tuple[Entry, ...] = ()
