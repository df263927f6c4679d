"""The monsters of a room: those with stat lines, those that are listed, and those in its prose."""

import re
from collections.abc import Iterator

from data.importers.keys import people, sightings
from data.importers.keys.keyed_room import Find
from data.importers.keys.passages import IN_WORDS, Passage
from data.importers.keys.sightings import AMOUNT, Names, Sighting
from data.importers.keys.stat_blocks import SIZE, Block
from data.importers.monsters.stat_line import read_text
from data.importers.monsters.stats import UNNAMED, StatLine, singular
from data.importers.reading import text
from rules import dice, limits, words
from rules.combat.muster import MOST_IN_A_GROUP
from rules.dice import as_dice
from rules.engine import Game
from rules.library import bestiary, plausibility
from rules.model.dungeon import Contents, Dwellers
from rules.model.monster import Monster
from rules.refusal import Refusal

_ENTRY = re.compile(
    rf"(?i)(?:(?:(?:an? )?({AMOUNT}|{IN_WORDS})(?: ?[x×])?|an?|the) )?([^\W\d][^()\d]{{1,50}}?)"
    rf"(?:,? [x×]? ?({AMOUNT}))?((?: ?[(\[][^()]*[)\]])*)"
)
_APART = re.compile(
    rf"(?i)(?:;|,? and | & | \+ |(?<=\)),|,(?= (?:\d|an? |(?:{IN_WORDS}) )))(?![^()]*\))"
)
_WITH_HIT_POINTS = re.compile(
    rf"(?i)(?<![\w-])(?:[2-9]|\d\d|{IN_WORDS}) (?:[a-z-]+ ){{1,3}}\(hp:? ?\d[^()]{{0,60}}\)"
)
_RATING = re.compile(r"; (?:easy|medium|hard|deadly), \d+ xp.*")  # donjon's
_NO_ENTRY = re.compile(r"(?i)none|nil|nothing|empty|see .*|as .*")
_NO_MONSTER = re.compile(r"(?i)\b(?:door|chest|trap|lock|wall|gate|portcullis|rope|web)s?\Z")


def find(said: str, dwellers: Dwellers, doubt: str = "", ticked: bool = True) -> Find:
    if not 1 <= dice.parse(dwellers.count).maximum <= MOST_IN_A_GROUP:
        doubt, ticked = f"A room has from 1 to {MOST_IN_A_GROUP} of a kind.", False
        dwellers = dwellers.but(count="1")
    hp = dwellers.hit_points
    if dwellers.count.isdecimal() and len(hp) not in (0, 1, int(dwellers.count)):
        doubt = f"There are {dwellers.count}, but hit points for {len(hp)}. {doubt}".strip()
    kept = tuple(each for each in hp if 1 <= each <= limits.MOST_HP)
    return Find(said, Contents((dwellers.but(hit_points=kept),)), ticked, doubt)


def _which(kinds: list[Monster]) -> str:
    names = words.some([each.name for each in kinds[1:]], 3)
    return f"Taken as {kinds[0].name}, and not {names}." if names else ""


def _of_the_book(game: Game, line: StatLine, name: str) -> Monster | None:
    """Where a few figures only remind the DM of a monster that the bestiary has."""
    kinds = bestiary.exactly(game, name)
    alike = [each for each in kinds if each.hit_dice.rstrip("*") == line.hit_dice]
    if not kinds or (line.routines is not None and line.armour_class is not None):
        return None
    book = (alike or kinds)[0]
    stated = {"armour_class": line.armour_class, "morale": line.morale}
    changes: dict[str, object] = {
        field: each for field, each in stated.items() if each not in (None, getattr(book, field))
    }
    if line.hit_dice and not alike:
        changes |= {"hit_dice": line.hit_dice, "xp": None, "thac0": None, "hit_points": None}
    changes |= {"routines": line.monster().routines} if line.routines else {}
    return book.but(**changes, name=book.everyday_name, key="", id=0) if changes else book


def _like_its_kin(names: Names, line: StatLine) -> str:
    """A hobgoblin chief is as quick and as wicked as a hobgoblin, where its line is silent."""
    if not (seen := [*names.within(line.name or "")]):
        return ""
    kin, unstated = seen[0].kinds[0], []
    for field in ("speeds", "alignment", "morale", "treasure"):
        if not getattr(line, field) and getattr(kin, field):
            setattr(line, field, getattr(kin, field))
            unstated.append(field.replace("speeds", "movement"))
    return (
        f"From the book's {kin.everyday_name.lower()}: {words.listed(unstated)}."
        if unstated
        else ""
    )


def of_block(game: Game, names: Names, block: Block) -> tuple[Find, bool] | None:
    """With whether it gives their number. None for the figures of a door or a trap."""
    head = re.sub(
        r"(?i)^(?:the|an?) ", lambda a: "" if a[0].lower() == "the " else "1 ", block.head
    )
    if counted := re.match(rf"(?i)({IN_WORDS}) ", head):
        head = f"{sightings.amount(counted[1])} {head[counted.end() :]}"
    try:
        line = read_text(f"{head or UNNAMED}: {block.figures}", game.book)[0]
    except Refusal:
        return None
    fights = line.hit_dice or (line.hit_points and (line.morale or line.damage))
    if not fights or _NO_MONSTER.search(head) or not (head or line.damage):
        return None
    line.name = singular(line.name or UNNAMED) if line.name != UNNAMED else None
    line.name = line.name and (line.name.title() if line.name.islower() else line.name)
    borrowed = _like_its_kin(names, line)
    monster, filled, _ = line.completed()
    hp = tuple(line.hit_points or ())
    count = line.number or (str(line.count) if line.count else "")
    remarks = [*plausibility.of_monster(monster, hp).values(), *line.doubts.guessed.values()]
    if book := _of_the_book(game, line, monster.name):
        dwellers = Dwellers(monster.name, "1", book.key, None if book.key else book, hp)
    else:
        dwellers = Dwellers(monster.name, "1", "", monster, hp)
        remarks += filled.guessed.values()
    dwellers = dwellers.but(count=count or str(len(hp) or 1))
    found = find(f"{block.head} {block.figures}", dwellers, " ".join(dict.fromkeys(remarks)))
    assumed = (each for each in (*line.doubts, borrowed, *filled) if each and each not in remarks)
    found.note = "The rest of its figures are the book's." if book else " ".join(assumed)
    return found, bool(count or hp[1:])


def of_sighting(sentence: str, seen: Sighting, listed: bool) -> Find:
    kind, doubt = seen.kinds[0], "" if listed else sightings.objection(sentence, seen)
    usual = (as_dice(kind.appearing) or "1") if seen.plural else "1"
    count = seen.count or (str(len(seen.hit_points)) if seen.hit_points[1:] else usual)
    guesses = [_which(seen.kinds), f"“{seen.role}” has the plain figures." if seen.role else ""]
    if seen.plural and not seen.count and not seen.hit_points[1:] and not doubt:
        guesses.append("No number is given, so it is the book's.")
    if not kind.key:
        guesses.append("Gear and spells are the class's usual ones. Change them in the fight.")
    dwellers = Dwellers(seen.name, count, kind.key, None if kind.key else kind, seen.hit_points)
    remark = " ".join(filter(None, [doubt, *guesses]))
    return find(sentence[seen.start : seen.end], dwellers, remark, not doubt)


def entries(listing: str) -> list[str]:
    parts = (part.strip(" ,.") for part in _APART.split(_RATING.sub("", listing)))
    return [part for part in parts if part and not _NO_ENTRY.fullmatch(part)]


def of_entry(game: Game, names: Names, entry: str) -> Find | None:
    """Such as "Beetles, Fire (4)". One that the bestiary lacks is kept by its name."""
    if len(entry) > 200 or not (match := _ENTRY.fullmatch(entry)) or len(match[2].split()) > 4:
        return None
    written = match[2].strip(" ,:")
    bracketed = re.findall(rf"[(\[] ?[x×]? ?({AMOUNT})(?:[)\]]|[,;] (?![\d ,]+\)))", match[4])
    count = sightings.amount(match[1] or match[3] or "".join(bracketed[:1]))
    name, hp = singular(written), sightings.hit_points(match[4])
    seen = [each for each in names.within(written) if each.end - each.start == len(written)]
    kinds = seen[0].kinds if seen else bestiary.exactly(game, written)
    if not kinds and (inner := [*names.within(written)]):
        if inner[0].start and inner[0].end < len(written):
            return None
        kinds, doubt = inner[0].kinds, f"It has the figures of: {inner[0].kinds[0].name}."
    else:
        doubt = (
            _which(kinds) if kinds else "The bestiary has no such monster, so it has no figures."
        )
    if not count and name != written and kinds and not hp[1:]:
        count, doubt = as_dice(kinds[0].appearing) or "", "No number is given, so it is the book's."
    name = name.title() if name.islower() else name
    dwellers = Dwellers(name, count or str(len(hp) or 1), kinds[0].key if kinds else "", None, hp)
    return find(entry, dwellers, doubt)


def _of_passage(game: Game, names: Names, passage: Passage, things: set[str]) -> Iterator[Find]:
    said, listed = passage.text, passage.under == "monsters" and passage.opens
    if not passage.under and any(re.match(r"\d+ x ", said[s.start :]) for s in names.within(said)):
        said, listed = SIZE.sub("", said), True  # as generators write them
    for stranger in () if listed else _WITH_HIT_POINTS.finditer(said):
        if not any(names.within(stranger[0])) and (entry := of_entry(game, names, stranger[0])):
            yield entry
    for part in entries(said) if listed else [said]:
        if listed and not text.is_blank(part) and (entry := of_entry(game, names, part)):
            yield entry
            continue
        classed = list(people.within(game, part))
        for seen in classed:
            found = of_sighting(part, seen, listed)
            if found.ticked and not (listed or people.are_here(part, seen)):
                found.ticked, found.doubt = False, sightings.ONLY_MENTIONED
            yield found
        every = [
            s for s in names.within(part) if not any(c.start < s.end <= c.end for c in classed)
        ]
        for seen, following in zip(every, [*every[1:], None], strict=False):
            if following and part[seen.end : following.start].strip() == "(":
                continue  # "a merchant (Normal Man, hp 3)" is one, with the second's figures
            if sightings.is_thing(part, seen):
                things.update([seen.name] if seen.count else [])
                continue
            if sightings.in_passing(part, seen):
                continue
            found = of_sighting(part, seen, listed and bool(seen.count))
            if seen.name in things and found.ticked and seen.count == "1" and not seen.hit_points:
                found.ticked, found.doubt = False, "It may be one of the likenesses or the dead."
            yield found


def in_passages(game: Game, names: Names, passages: list[Passage]) -> list[Find]:
    things: set[str] = set()
    found = [find for each in passages for find in _of_passage(game, names, each, things)]
    if any(re.search(r"(?i)\bno (?:monsters|creatures)\b", each.text) for each in passages):
        for find in found:
            find.ticked, find.doubt = False, "The text says that there are no monsters."
    return found
