"""The record of play."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, Literal

from rules import words
from rules.dice import Roll
from rules.model.record import Record

Kind = Literal[
    "heading", "combat", "wound", "character", "alignment", "hiring", "downtime", "adventure",
    "exploring", "magic", "roll", "note", "ruling",
]  # fmt: skip

# Players may know the text of a public entry, but no entry's detail. "referee" is kept from
# them; "secret" is marked as such on the DM's own screen too.
Audience = Literal["public", "referee", "secret"]
PAGE = 200  # entries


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


@dataclass(frozen=True, eq=False)
class Page:
    entries: tuple[Entry, ...]


class Paged(Sequence[Entry]):
    """Stands in for a long tuple of entries. Full pages are shared, so adding one copies little."""

    def __init__(self, pages: tuple[Page, ...], rest: tuple[Entry, ...]) -> None:
        self.pages, self.rest = pages, rest

    def __len__(self) -> int:
        return len(self.pages) * PAGE + len(self.rest)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(at := range(len(self))[index], range):
            return tuple(map(self.__getitem__, at))
        page = min(at // PAGE, len(self.pages))
        return (self.pages[page].entries if page < len(self.pages) else self.rest)[at - page * PAGE]

    def __iter__(self) -> Iterator[Entry]:
        return chain(*(page.entries for page in self.pages), self.rest)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and len(self) == len(other) and (*self,) == (*other,)

    def __hash__(self) -> int:
        return hash((*self,))


class Session(Record, frozen=True):
    id: int  # its number
    date: str = ""  # ISO; set by its first entry
    entries: tuple[Entry, ...] = ()

    @property
    def title(self) -> str:
        return words.dotted(f"Session {self.id}", self.date)

    @property
    def paged(self) -> Paged:
        entries: Any = self.entries
        return entries if isinstance(entries, Paged) else Paged((), entries)

    def extended(self, new: Iterable[Entry]) -> "Session":
        pages, rest = self.paged.pages, (*self.paged.rest, *new)
        full = len(rest) - len(rest) % PAGE
        pages += tuple(Page(rest[start : start + PAGE]) for start in range(0, full, PAGE))
        return self.but(entries=Paged(pages, rest[full:]) if pages else rest)
