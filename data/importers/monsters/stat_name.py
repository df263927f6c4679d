"""Reads a monster's name and number from what stands before its figures."""

import re

from data.importers.monsters.stat_values import CLASS_AND_LEVEL
from data.importers.monsters.stats import StatLine
from data.importers.reading import text
from rules.dice import as_dice
from rules.words import NUMBERS

_AMOUNT = r"\d{0,2}d\d{1,3}(?: ?[+-] ?\d{1,2})?|\d{1,3}-\d{1,3}|\d{1,4}"
_LEADING = re.compile(
    rf"(?<![\w#+-])({_AMOUNT}|{'|'.join(NUMBERS)})(?: ?[x×])? (?!(?:ft|feet|gp|level)\b)"
    r"(?=\S*[^\W\d])",
    re.I,
)
_TRAILING = re.compile(
    rf" ?(?:[(\[][x×]? ?({_AMOUNT})[x×]?[)\]]|(?<!\w)[x×] ?({_AMOUNT})"
    r"|(?<= )(\d{0,2}d\d{1,3}|\d{1,2}-\d{1,3}))$",
    re.I,
)
_PLACE = re.compile(
    r"(?:(?:room|area|cave|hex|encounter) #?\w{1,4}(?:[.:)]| -)"
    r"|#?\d{1,3}[a-z]?[.):]|[A-Z]\d{1,2}[.):])"
    r"\s+",
    re.I,
)
_SYSTEM = re.compile(
    r" ?[(\[](?:for )?(?:old.school essentials|ose|b/?x|becmi|labyrinth lord|ll|s&w|a?d&d|osr"
    r"|swords (?:&|and) wizardry|osric|lotfp|holmes|od&d)[)\]]",
    re.I,
)


def is_title(line: str) -> bool:
    """Whether a line of its own could be a monster's name, and not a sentence about one."""
    line = _PLACE.sub("", line + " ", count=1).strip()
    return 0 < len(line.split()) <= 7 and not re.search(r"[.!?]$|: \S|^\W*$", line)


def read_name(line: StatLine, head: str) -> None:
    *above, last = head.split("\n")
    if not last.strip(" ([|"):
        last = ""
    name, others = _choose([part.strip() for part in above], last.strip())
    name = re.sub(r"^name\b[\s:|]*", "", name, flags=re.I)
    if place := _PLACE.match(name):
        name = name[place.end() :]
    *sentences, name = re.split(r"(?<=\w{3}[.!?]) (?=\w)", name.rstrip(" ([|:;,.-="))
    line.notes += [part for part in (" ".join(others), " ".join(sentences)) if part.strip()]
    name = _SYSTEM.sub("", name).lstrip("([| ")
    if (calling := CLASS_AND_LEVEL.search(name)) and calling.start():
        bare = name[: calling.start()].rstrip(" ([,:-")
        name = bare if not name[calling.end() :].strip(" )]") else name
    if len(name.split()) > 6 or re.search(r"\b(?:is|are|holds?|contains?)\b", name):
        counts = list(_LEADING.finditer(name))
        articles = list(re.finditer(r"(?<=\b[Aa] )|(?<=\b[Aa]n )|(?<=\b[Tt]he )", name))
        if starts := counts or articles:
            line.notes.append(name)
            name = re.sub(r" (?:here|inside|within)$", "", name[starts[-1].start() :])
        line.doubts.append("The name is taken from a sentence.")
    if starred := re.search(r"(?<=[a-z])\*(?= \(|$)", name, re.I) if name.count("*") == 1 else None:
        name = name[: starred.start()] + name[starred.end() :]
        line.doubts.append("Its name is starred, so it may be harmed only by magic or silver.")
    read_count(line, name)


def read_count(line: StatLine, name: str) -> None:
    """Take the number from "14 Goblins" or "Goblins (6)", and keep the rest as the name."""
    if match := _LEADING.match(name):
        name = name[match.end() :]
    elif match := _TRAILING.search(name):
        name = name[: match.start()]
    if match:
        amount = match[match.lastindex or 1].lower()
        if amount in NUMBERS:
            line.count = NUMBERS.index(amount) + 1
        elif amount.isdecimal():
            line.count = int(amount) or None
        else:
            line.number = as_dice(amount)
        if not (line.count or line.number):
            line.doubts.append(f"The number {text.quoted(amount)} is not understood.")
    line.name = name.strip(" :,|") or None


def _choose(above: list[str], last: str) -> tuple[str, list[str]]:
    """The line that holds the name, and the others."""
    if last:
        # A print column may break within the name.
        if above and is_title(above[-1]) and not above[-1].endswith((":", ")")):
            joined = f"{above[-1]} {last}"
            if len(joined.rstrip(" ([").split()) <= 4 and not _LEADING.match(last):
                return joined, above[:-1]
        return last, above
    lines = [line for line in above if line]
    if len(lines) == 2 == len(above) and len(" ".join(lines).split()) <= 3 and is_title(lines[0]):
        return " ".join(lines), []
    titles = [index for index, line in enumerate(lines) if is_title(line)]
    if titles:
        return lines.pop(titles[0]), lines
    return (lines.pop(), lines) if lines and lines[-1].endswith(":") else ("", lines)
