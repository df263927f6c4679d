"""Enemies whom a room's prose gives by class and level: "Malgor, a 6th level evil cleric"."""

import re
from collections.abc import Iterator

from data.importers.keys import sightings
from data.importers.keys.passages import IN_WORDS
from data.importers.keys.sightings import Sighting
from rules.engine import Game
from rules.library import npcs
from rules.model.monster import NAMED, Monster
from rules.refusal import Refusal

_PERSON = re.compile(
    rf"(?:(?P<name>[A-Z][a-z]+(?: (?:the )?[A-Z][a-z]+)?)(?:,| is| \() ?)?"
    rf"(?i:\b(?P<count>an?|\d{{1,2}}|{IN_WORDS}) (?:{npcs.BENT} )?"
    rf"(?P<calling>(?:\d{{1,2}}(?:st|nd|rd|th)[ -]level|level \d{{1,2}}) (?:{npcs.BENT} )?[a-z-]+))"
)


def named(kind: Monster) -> Monster:
    return kind.but(tags=(*kind.tags, NAMED))


def introduces(before: str, name: str) -> bool:
    """Whether the words before a stat line give that as a person's own name."""
    return any(match["name"] == name for match in _PERSON.finditer(before))


def within(game: Game, sentence: str) -> Iterator[Sighting]:
    for match in _PERSON.finditer(sentence):
        try:
            kind = npcs.named(game, match["calling"])
        except Refusal:  # a level that the class does not have
            continue
        if kind:
            one = match["count"].lower() in ("a", "an")
            count = "1" if one else sightings.amount(match["count"])
            kind = named(kind.but(name=match["name"])) if one and match["name"] else kind
            hit_points = sightings.hit_points(sentence[match.end() :])
            yield Sighting(
                match.start(), match.end(), kind.name, [kind], count, not one, hit_points=hit_points
            )


def are_here(sentence: str, seen: Sighting) -> bool:
    """A level is as often that of a spell, or of whoever could read a scroll."""
    opens = not sentence[: seen.start].strip()
    return bool(seen.hit_points or opens or sightings.STIRS.search(sentence))
