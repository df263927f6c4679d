"""All that a room's text holds, with each thing taken once."""

import re

from data.importers.keys import monsters, passages, people, stat_blocks, traps, treasure
from data.importers.keys.keyed_room import Find
from data.importers.keys.passages import IN_WORDS, Under
from data.importers.keys.sightings import AMOUNT, Names, amount
from rules import words
from rules.engine import Game
from rules.model.dungeon import Contents, Dwellers

SEARCHED = 20_000  # characters of one room


def _noun(dwellers: Dwellers) -> set[str]:
    return set(re.findall(r"[a-z]{3,}", dwellers.name.lower())) - {"giant", "the"}


def _number_in(prose: str, name: str) -> str:
    """Of those whose stat line gives none: "Two wardens lean on the wheel"."""
    noun = re.escape(words.plural(name.split(",")[0].split()[-1]))
    found = re.search(rf"(?i)(?<![\w#-])({AMOUNT}|{IN_WORDS}) (?:[a-z-]+ ){{0,2}}{noun}\b", prose)
    return amount(found[1]) if found else ""


def _is_new(find: Find, others: list[Find]) -> bool:
    (new,) = find.what.monsters
    for other in others:
        (old,) = other.what.monsters
        alike = _noun(new) & _noun(old) and (old.figures or not find.ticked)
        if alike or (new.kind and new.kind == old.kind):
            if not (find.ticked and other.ticked) or old.figures or new.count == old.count:
                return False
            find.ticked, find.doubt = False, "These may be the same ones again."
    return True


def in_text(game: Game, names: Names, source: str, under: Under = "") -> list[Find]:
    prose, stated = passages.cleaned(source[:SEARCHED]), list[tuple[Find, bool]]()
    for block in reversed(list(stat_blocks.find(prose, names))):
        if read := monsters.of_block(game, names, block):
            stated.insert(0, read)
            (who,) = read[0].what.monsters
            if who.figures and people.introduces(prose[: block.start][-120:], who.name):
                read[0].what = Contents((who.but(figures=people.named(who.figures)),))
            carried = re.search(
                r"(?i)\b(?:carr|has|have|each|treasure)[^;]*\d ?[pgesc]p.*", block.figures
            )
            prose = (
                f"{prose[: block.start]}{f' {carried[0]}' if carried else ''}. {prose[block.end :]}"
            )
    found = []
    for find, counted in stated:
        (dwellers,) = find.what.monsters
        if not counted and (count := _number_in(words.tidy(prose), dwellers.name)):
            again = monsters.find(find.said, dwellers.but(count=count), find.doubt)
            find.what, find.ticked, find.doubt = again.what, again.ticked, again.doubt
        found.append(find)
    sentences = list(passages.split(prose, under))
    named = monsters.in_passages(game, names, sentences)
    for find in sorted(named, key=lambda each: not each.ticked):
        found += [find] if _is_new(find, found) else []
    there = sum((find.what for find in found if find.ticked), Contents())
    bearers = treasure.number_of([each.count for each in there.monsters])
    found += traps.find(sentences)
    seen: list[Contents] = []
    for find in (f for each in sentences for f in treasure.of_passage(game, each, bearers)):
        if find.what in seen and (find.what.items and find.what.items[0].kind != "valuable"):
            find.ticked, find.doubt = False, "This may be the same one again."
        seen.append(find.what)
        found.append(find)
    return found
