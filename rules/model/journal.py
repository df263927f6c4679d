"""The record of play."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any, Literal

from rules import words
from rules.dice import Roll
from rules.model.record import Record

Kind = Literal[
    "heading", "combat", "wound", "character", "alignment", "hiring", "downtime", "adventure",
    "exploring", "magic", "roll", "note", "ruling", "meeting",
]  # fmt: skip

# Players may know the text of a public entry, but no entry's detail. "referee" is kept from
# them; "secret" is marked as such on the DM's own screen too.
Audience = Literal["public", "referee", "secret"]
# The part of the session's report that an entry goes into.
Tale = Literal["story", "spoils", "town"]
# These are the DM's alone, until the DM makes one public.
TELLABLE: tuple[Kind, ...] = ("note", "meeting")
IN_PLAY: tuple[Kind, ...] = ("combat", "wound", "exploring", "magic")
PAGE = 200  # entries


class Entry(Record, frozen=True, gc=False):
    time: int
    kind: Kind
    text: str
    detail: str = ""  # the arithmetic
    who: tuple[int, ...] = ()
    audience: Audience = "public"
    rolls: tuple[Roll, ...] = ()
    told: str = ""  # the players' version of the text, where that would give something away
    fold: Literal["summary", "part"] | None = None  # a summary stands for the parts that follow it
    struck: bool = False  # out, by the DM
    tale: Tale | None = None
    dungeon: int | None = None  # whose name is all that `told` keeps back

    @property
    def public(self) -> bool:
        return self.audience == "public" and not self.struck

    @property
    def as_told(self) -> "Entry":
        """With no more than a player may read."""
        return self.but(text=self.told or self.text, detail="", told="")

    @property
    def telltale(self) -> bool:
        """Whether it goes when secrets are hidden. Bare dice from the dice line tell nothing."""
        bare = self.kind == "roll" and any(self.text.startswith(f"{r.dice}: ") for r in self.rolls)
        return not self.public and not bare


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
            first = min(at.start // PAGE, len(self.pages))
            if at.step != 1 or not at:
                return tuple(map(self.__getitem__, at))
            onward = chain(*(page.entries for page in self.pages[first:]), self.rest)
            return tuple(islice(onward, at.start - first * PAGE, at.stop - first * PAGE))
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
    began: int | None = None  # on the game's clock; set by its first entry

    @property
    def title(self) -> str:
        return words.dotted(f"Session {self.id}", self.date)

    @property
    def players(self) -> set[int]:
        """The ids of those who took part in anything outside town."""
        return {id for entry in self.entries if entry.kind in IN_PLAY for id in entry.who}

    @property
    def paged(self) -> Paged:
        entries: Any = self.entries
        return entries if isinstance(entries, Paged) else Paged((), entries)

    def extended(self, new: Iterable[Entry]) -> "Session":
        pages, rest = self.paged.pages, (*self.paged.rest, *new)
        full = len(rest) - len(rest) % PAGE
        pages += tuple(Page(rest[start : start + PAGE]) for start in range(0, full, PAGE))
        return self.but(entries=Paged(pages, rest[full:]) if pages else rest)

    def parts_of(self, index: int) -> Iterator[int]:
        """Where the entries are that a summary stands for."""
        for at in (
            range(index + 1, len(self.entries)) if self.entries[index].fold == "summary" else ()
        ):
            entry = self.entries[at]
            if entry.fold == "summary" or entry.time != self.entries[index].time:
                return
            if entry.fold == "part":
                yield at

    def amended(self, index: int, entry: Entry) -> "Session":
        """Only the page that it is on is made anew."""
        pages, rest = list(self.paged.pages), self.paged.rest
        page = min(index // PAGE, len(pages))
        entries = [*(pages[page].entries if page < len(pages) else rest)]
        entries[index - page * PAGE] = entry
        if page < len(pages):
            pages[page] = Page(tuple(entries))
        else:
            rest = tuple(entries)
        return self.but(entries=Paged(tuple(pages), rest) if pages else rest)


class Report(Record, frozen=True):
    """A session's, as the DM has edited it."""

    id: int  # the session's number
    text: str
    draft: str = ""  # that it was edited from
