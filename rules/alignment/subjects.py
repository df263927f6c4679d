"""Whom a line such as "Maud and Fenn spared the sentry" is about."""

import re

from rules.alignment import ledger
from rules.engine import Game
from rules.model.character import Character

_PARTY = (["everyone"], ["everybody"], ["party"], ["the", "party"], ["they", "all"])
_FILLERS = {"the", "of", "a", "and"}


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", re.sub(r"['’]s\b", "", text.casefold()))


def party(game: Game) -> tuple[int, ...]:
    return tuple(character.id for character in ledger.judged(game) if character.present)


def _run(name: list[str], line: list[str]) -> tuple[int, bool]:
    """How many of the line's first words come from the name, and whether they are all of it."""
    longest = max(
        (
            n
            for n in range(1, len(name) + 1)
            for at in range(len(name))
            if name[at : at + n] == line[:n]
        ),
        default=0,
    )
    longest = min(longest, len(line))
    return (0, False) if set(line[:longest]) <= _FILLERS else (longest, longest == len(name))


def _first(souls: list[Character], line: list[str]) -> tuple[int, int] | None:
    """The one whose name starts the line, and how many words it takes."""
    fits = {c.id: (_run(_words(c.name), line), c.present) for c in souls}
    best = max(fits.values(), default=((0, False), False))
    ids = [id for id, fit in fits.items() if fit == best]
    return (ids[0], best[0][0]) if best[0][0] and len(ids) == 1 else None


def named(game: Game, text: str) -> tuple[int, ...]:
    """Only names at the start count: a later one may be the victim's. Part of a name will do."""
    souls, found = ledger.judged(game), list[int]()
    for part in re.split(r",|\band\b", text[:400]):
        line = _words(part)
        if not found and any(line[: len(start)] == start for start in _PARTY):
            return party(game)
        if not line:
            continue
        if not (first := _first(souls, line)):
            break
        found.append(first[0])
        if first[1] < len(line):
            break
    return tuple(dict.fromkeys(found or [c.id for c in souls if len(souls) == 1]))
