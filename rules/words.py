"""Small turns of phrase for the journal."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import count

from rules.refusal import Refusal

MAX_NAME = 80

Parts = list[tuple[int, str]]  # modifiers, each with its reason

NUMBERS = (
    "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve",
)  # fmt: skip
_IRREGULAR = {
    "man": "men",
    "wolf": "wolves",
    "dwarf": "dwarves",
    "elf": "elves",
    "thief": "thieves",
    "cyclops": "cyclopes",
    "pegasus": "pegasi",
    "djinni": "djinn",
    "efreeti": "efreet",
    "bass": "bass",
}


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def figure(number: int) -> str:
    return f"{number:,}".replace("-", "−")


def total(parts: Parts) -> int:
    return sum([amount for amount, _ in parts])


def terms(parts: Parts) -> list[str]:
    return [f"{signed(amount)} {reason}".strip() for amount, reason in parts if amount]


def sum_shown(start: object, base: int, parts: Parts) -> str:
    """Such as "d20 14 +1 STR = 15"."""
    added = " ".join(terms(parts))
    return f"{start} {added} = {figure(base + total(parts))}" if added else str(start)


def listed(things: Iterable[str], link: str = "and") -> str:
    *others, last = list(things) or [""]
    return f"{', '.join(others)} {link} {last}" if others else last


def dotted(*parts: str | None) -> str:
    """Those that are not empty, with a dot between."""
    return " · ".join(filter(None, parts))


def some(things: list[str], most: int = 6) -> str:
    """A list short enough for a remark."""
    more = [f"{len(things) - most:,} more"] if len(things) > most else []
    return listed(things[:most] + more)


@lru_cache(maxsize=512)
def plural(noun: str) -> str:
    head, bracket, rest = noun.partition(" (")
    if head.startswith("kind of "):
        return noun.replace("kind", "kinds", 1)
    start, space, word = head.rpartition(" ")
    if word.lower() in _IRREGULAR:
        word = word[0] + _IRREGULAR[word.lower()][1:]
    elif re.search(r"(wolf|[^u]man)$", word):
        word = re.sub("man$", "men", re.sub("wolf$", "wolves", word))
    elif re.search(r"[^aeiou]y$", word):
        word = word[:-1] + "ies"
    elif not word.endswith("fish"):
        word += "es" if re.search(r"(s|x|ch|sh)$", word) else "s"
    return start + space + word + bracket + rest


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun if number == 1 else plural(noun)}"


def one(noun: str) -> str:
    return f"{'an' if noun[0].lower() in 'aeiou' and not noun.startswith('uni') else 'a'} {noun}"


def tidy(text: str) -> str:
    """On one line, with single spaces."""
    return " ".join(text.split())


def readable(text: str) -> str:
    """Pasted text without a page's line breaks, and with no Markdown but its bold."""
    text = re.sub(r"(?m)^[ \t]*(?:>[ \t]*)+", "", text)
    text = re.sub(r"(?m)^(?:#{1,6} |\[![a-z]+\][+-]?) *\**(.*?)\** *$", r"**\1**", text)
    text = re.sub(r"(?m)^( *)[-*] ", r"\1• ", text)
    text = re.sub(r"\[\[(?:[^\[\]|]*\|)?([^\[\]\d][^\[\]]*)\]\]", r"\1", text)
    return re.sub(r"(?<=[^\n]{30})\n(?=[a-z])", " ", text.replace("****", ""))


def sentence(text: str) -> str:
    text = text[:1].upper() + text[1:]
    return text if text.endswith((".", "!", "?", "”")) else f"{text}."


def name(text: str) -> str:
    """A name as typed, tidied."""
    if not (text := tidy(text)):
        raise Refusal("It needs a name.")
    if len(text) > MAX_NAME:
        raise Refusal(f"A name can be at most {MAX_NAME} characters long.")
    return text


def unused(name: str, taken: Callable[[str], object], stem: str = "") -> str:
    """The name, or else the first of "Name 2", "Name 3"... `stem` is a shorter one to number."""
    options = (name if number == 1 else f"{stem or name} {number}" for number in count(1))
    return next(each for each in options if not taken(each))


def ordinal(number: int) -> str:
    ending = {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number:,}{'th' if number % 100 in (11, 12, 13) else ending}"
