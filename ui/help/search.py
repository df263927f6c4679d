"""Finding the parts of the manual that have some words in them."""

import re
from functools import cache
from pathlib import Path

from msgspec import Struct

from rules.words import tidy
from ui.help.reader import FIRST_PAGE
from ui.help.typesetting import anchors

# A heading, unless it is a comment in a block of code.
_HEADING = re.compile(r"(?ms)^```.*?^```|^#{1,6} +([^\n]*)")
_SHORT = 500  # letters, so that a word in a very short part does not count for too much
_LINK = re.compile(r"\]\(([^)#]*)[^)]*\)")


class Section(Struct, frozen=True):
    page: Path
    title: str  # of its page
    heading: str
    anchor: str
    text: str  # in small letters


def _of_page(page: Path) -> list[Section]:
    text = page.read_text(encoding="utf-8")
    heads = [each for each in _HEADING.finditer(text) if each[1]]
    names = [re.sub(r"[*`]", "", each[1]).strip() for each in heads]
    ends = [*(each.start() for each in heads[1:]), len(text)]
    bodies = (_LINK.sub("", text[h.start() : end]) for h, end in zip(heads, ends, strict=False))
    return [
        Section(page, names[0], name, anchor, tidy(body.casefold()))
        for name, anchor, body in zip(names, anchors(names), bodies, strict=True)
    ]


@cache
def _sections(folder: Path) -> list[Section]:
    """In the order of the contents, which has the programmers' pages last."""
    if not (first := folder / FIRST_PAGE).is_file():
        return []
    listed = [folder / name for name in _LINK.findall(first.read_text(encoding="utf-8"))]
    last = {page: place for place, page in enumerate(listed)}
    pages = sorted(folder.rglob("*.md"), key=lambda page: last.get(page, -1))
    return [section for page in pages for section in _of_page(page)]


def stems(typed: str) -> list[str]:
    """So that "torches" finds a torch. Words of a letter or two count only if they are all."""
    every = typed.casefold().split()
    longer = [word for word in every if len(word) > 2] or every
    return [re.sub(r"(?<=\w{3})(?:(?<=[hsx])es|(?<!s)s)\Z", "", word) for word in longer]


def find(folder: Path, typed: str) -> list[Section]:
    """Those that have every word. First come those with the words in their headings,
    and then those in which they are thickest.
    """
    sought = [re.compile(rf"(?<!\w){re.escape(stem)}") for stem in stems(typed)]

    def rank(section: Section) -> tuple[int, float]:
        headed = sum(bool(word.search(section.heading.casefold())) for word in sought)
        rarest = min(len(word.findall(section.text)) for word in sought)
        return -headed, -rarest / (len(section.text) + _SHORT)

    found = (s for s in _sections(folder) if all(word.search(s.text) for word in sought))
    return sorted(found, key=rank) if sought else []
