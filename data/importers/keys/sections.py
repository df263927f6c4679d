"""Divides a key into levels and rooms, and a room into its title and its text."""

import re
from collections.abc import Iterator

from msgspec import Struct

from data.importers.keys import headings
from data.importers.keys.headings import CELL, LEVEL, Heading
from data.importers.keys.keyed_room import Key, KeyedLevel, KeyedRoom
from data.importers.reading import text
from rules.dungeon.numbers import NUMBER
from rules.model.dungeon import MOST_ROOMS
from rules.refusal import Refusal
from rules.words import NUMBERS

TOO_MANY = (
    f"That is more than {MOST_ROOMS:,} rooms, which is too many for one key. "
    "Import it a level at a time."
)
NO_ROOMS = (
    "No numbered rooms were found there. "
    "Start each on a new line, with its number: “4. Guard room. Three orcs play at dice.”"
)
_LABELS = ("treasure", "trap", "monster", "monsters", "encounter")
_ORDINALS = ("first", "second", "third", "fourth", "fifth")
_IN_A_CELL = re.compile(rf"[*_#\s]*(?:(?i:room|area) ?#?)?({NUMBER})[.):*_\s]*")
_AFTERWORD = re.compile(
    r"(?i)[\s#*_]*(?:appendix\b|new (?:monsters?|magic)|(?:wandering|random) (?:monst|enc)"
    r"|rumou?rs|conclu|aftermath|bestiary|open game licen)[^.!?]{0,50}\Z"
)
_SENTENCE = re.compile(
    r"(?i)^(?:an?|it|this|there|these|you|if|when|as|in|on|no|some|several|each|empty\Z)\b(?!-)"
    r"|\b(?:is|are|was|were|has|have|lies?|stands?|holds?|contains?|smells?|drips?|leads?|here"
    r"|fills?|covers?|hangs?|sits?|will|can|opens)\b"
)
_RUN_IN = re.compile(r"(.{1,70}?)(?:[.:!]\*{0,2}(?:\s+|\Z)|\s+[-–—]+\s+|[–—]|\t+|\s*\Z)")
_CAPITALS = re.compile(
    r"([A-Z][A-Z\d'’&/, -]*[A-Z]{2}[A-Z'’]*)(?:[.:!]\s*|\s+[-–—]\s+|\s+(?=[A-Z(])|\Z)"
)
_ALOUD = re.compile(
    r"(?i)[\s>*_]*(?:\[!(?:quote|cite|read[- ]?aloud)\][+-]?.*|(?:read[- ]aloud"
    r"|boxed text)[*_]*:[*_]* ?)"
)

_FOR_THE_DM = re.compile(
    r"(?i)\b(?:hps?|HD|AC):? ?\d|\d ?hp\b|\bsecret door|\bsaves? (?:vs|against)|\b\d*d\d+\b"
)


class Section(Struct):
    room: KeyedRoom
    whole: str  # its text, with the title still in it
    run_in: bool  # so the title may be only its first sentence


def _uncelled(lines: list[str]) -> Iterator[str]:
    """A table's cells as lines, where each room's number has a cell of its own."""
    rolled = False  # the table is one to roll on
    for line in lines:
        mark = "|" if line.lstrip().startswith("|") else "\t" if line.count("\t") > 1 else ""
        cells = [cell.strip() for cell in line.strip().strip("|").split(mark)] if mark else [""]
        numbered = [_IN_A_CELL.fullmatch(cell[:30]) for cell in cells]
        rolled = bool(mark) and (
            rolled or bool(re.fullmatch(r"(?i)\W*(?:\d?d\d+|roll)\W*", cells[0]))
        )
        if rolled or not numbered[0] or (len(cells) == 1 and mark != "|"):
            # Copied from a web page, rooms may run together on one line.
            yield from re.split(r"(?<=[a-z.])(?=Room #\d)", line) if "Room #" in line else [line]
            continue
        abreast = all(numbered[::2])
        for at in range(0, len(cells), 2) if abreast else [0]:
            rest = [cell for cell in (cells[at + 1 : at + 2] if abreast else cells[1:]) if cell]
            title = f"**{rest.pop(0).strip('*')}**" if len(rest) > 1 and len(rest[0]) < 50 else ""
            yield f"{CELL}{cells[at].strip('*_.):')}. {title}"
            yield from (re.sub("<br ?/?>", "\n", cell) for cell in rest)


def _title(heading: Heading, more: bool) -> tuple[str, str, bool]:
    """The title, what is left of its line, and whether the title is no more than a guess."""
    rest = f"**{heading.rest}" if heading.bold else heading.rest
    if heading.style == "heading":
        return rest, "", False
    if bold := re.match(r"(\*\*|__)(.{0,80}?)\1[.:]?\s*(?:[-–—]\s+)?", rest):
        return bold[2], rest[bold.end() :], not heading.bold and bool(rest[bold.end() :])
    if capitals := _CAPITALS.match(rest[:200]):
        return capitals[1], rest[capitals.end() :], False
    if not (first := _RUN_IN.match(rest)) or not first[1][0].isalpha():
        return "", rest, False
    name, left = re.sub(r"\s*\([^()]*\)", "", first[1]), rest[first.end() :]
    alone = not left and (first[0] == first[1] or first[0].rstrip().endswith(":"))
    if len(name.split()) > (7 if alone and more else 4) or first[1].count("(") != first[1].count(
        ")"
    ):
        return "", rest, False
    if (_SENTENCE.search(name) and not (name.istitle() and alone)) or name.lower() in _LABELS:
        return "", rest, False
    return first[1], left, True


def _aloud(lines: list[str]) -> tuple[str, list[str]]:
    """What is labelled as to be read aloud, or is quoted or in italics at the room's start."""
    filled = [index for index, line in enumerate(lines) if line.strip()]
    start = next((index for index in filled if _ALOUD.match(lines[index])), None)
    first = lines[filled[0]].strip() if filled else ""
    if start is None and (
        (first.startswith(">") and "[!" not in first)
        or re.fullmatch(r'([*_])[^*_]{12,}\1|["“].{12,}', first)
    ):
        start = filled[0]
    if start is None:
        return "", lines
    end, quoted = start + 1, lines[start].lstrip().startswith(">")
    while end < len(lines) and (
        lines[end].lstrip().startswith(">") if quoted else lines[end][:1].islower()
    ):
        end += 1
    if lines[start].lstrip().startswith(('"', "“")) and not lines[end - 1].rstrip().endswith(
        ('"', "”")
    ):
        closing = (
            n for n in range(start, min(len(lines), start + 12)) if re.search(r'.["”]', lines[n])
        )
        if (last := next(closing, None)) is None or not lines[last].rstrip().endswith(('"', "”")):
            return "", lines  # it is only something that is said, or written on a wall
        end = last + 1
    said = (
        _ALOUD.sub("", line, count=1) if _ALOUD.match(line) else line for line in lines[start:end]
    )
    plain = "\n".join(text.unmarked(line.strip().lstrip("> ")) for line in said).strip()
    aloud, aside = _for_the_players(plain)
    return (aloud, [*lines[:start], *filter(None, [aside]), *lines[end:]]) if aloud else ("", lines)


def _for_the_players(said: str) -> tuple[str, str]:
    """With whatever runs on for the DM: all after a quotation, or from the first secret on."""
    if quote := re.fullmatch(r'["“]([^"“”]+)["”]((?<=[.!?…]["”])\s.*|\.\s.*|\.?)', said, re.S):
        return quote[1], quote[2].lstrip(". \n")
    sentences = list(re.finditer(r"\S.*?(?:[.!?](?=\s)|\Z)", said, re.S))
    at = next((each.start() for each in sentences if _FOR_THE_DM.search(each[0])), len(said))
    return said[:at].strip(), said[at:]


def _joined(lines: list[str]) -> str:
    return "\n".join(line.rstrip().replace(CELL, "") for line in lines).strip()


def _section(heading: Heading, body: list[str]) -> Section:
    title, left, run_in = _title(heading, any(map(str.strip, body)))
    title = text.squeezed(text.unmarked(title)).strip("*_#.:–—- ")
    aloud, rest = _aloud([left, *body])
    room = KeyedRoom(heading.number, title or None, aloud, _joined(rest))
    return Section(room, _joined([heading.rest, *body]), run_in)


def _end(lines: list[str], heading: Heading, limit: int, last: bool) -> int:
    """A room runs to the next, unless something that is not a room starts first."""
    for index in range(heading.line + 1, limit):
        line = lines[index]
        rank = len(line) - len(line.lstrip("#")) if re.match(r"#+ ", line) else 0
        above = 0 < rank <= heading.rank or (rank and not heading.rank and last)
        if len(line) < 90 and (above or LEVEL.match(line) or _AFTERWORD.match(line)):
            return index
    return limit


def _level(between: list[str]) -> KeyedLevel:
    named = next(filter(None, (LEVEL.match(line) for line in reversed(between[-200:]))), None)
    if named is None:
        return KeyedLevel(notes=_joined(between))
    word = (named["depth"] or named["ordinal"]).lower()
    spelled = next((each.index(word) + 1 for each in (NUMBERS, _ORDINALS) if word in each), 0)
    name = text.squeezed(named[0]).strip("#*_: ")
    notes = _joined([line for line in between if line is not named.string])
    return KeyedLevel(name, int(word) if word.isdecimal() else spelled, notes)


def divide(source: str) -> tuple[Key, list[Section]]:
    """All that is no room's goes into the notes of a level."""
    found = headings.find(lines := list(_uncelled(source.splitlines())))
    if CELL in "".join(lines) and not any(each.style == "cell" for each in found):
        found = headings.find(lines := source.splitlines())  # its tables are text, and stay so
    if not found:
        raise Refusal(NO_ROOMS)
    if len(found) > MOST_ROOMS:
        raise Refusal(TOO_MANY)
    key, sections, end, used = Key(), list[Section](), 0, set[str]()
    if top := next((line for line in lines[: found[0].line] if line.strip()), ""):
        name = text.squeezed(text.unmarked(top.lstrip("# ")))
        plain = len(name) < 60 and not re.search(r"(?i)[.:]\Z|\bkeys?\b|^map\b|^\W", name)
        key.name = name if plain and not LEVEL.match(top) else ""
    opening = (n for n in range(found[0].line) if LEVEL.match(lines[n]))
    key.notes = _joined(lines[: (end := next(opening, 0))])
    for heading, following in zip(found, [*found[1:], None], strict=True):
        level = _level(lines[end : heading.line])
        restarts = heading.number in used and heading.order <= found[0].order
        lettered = (
            sections
            and heading.number[0].isalpha()
            and heading.number[0] != sections[-1].room.number[0]
        )
        if lettered and level.notes.startswith("#") and not level.name:  # from A3 to B1
            title, _, notes = level.notes.partition("\n")
            level.name, level.notes, restarts = title.strip("# "), notes.strip(), True
        if not key.levels or restarts or (level.name and level.depth != key.levels[-1].depth):
            key.levels.append(level)
            used = set()
        else:
            key.levels[-1].notes = _joined([key.levels[-1].notes, "", *lines[end : heading.line]])
        end = _end(lines, heading, following.line if following else len(lines), not following)
        sections.append(_section(heading, lines[heading.line + 1 : end]))
        if heading.number in used:
            sections[-1].room.remarks.append(f"An earlier room is numbered {heading.number} too.")
        used.add(heading.number)
        key.levels[-1].rooms.append(sections[-1].room)
    key.levels[-1].notes = _joined([key.levels[-1].notes, "", *lines[end:]])
    return key, sections
