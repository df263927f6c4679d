"""Writes the draft of a report as Markdown or BBCode, for the group's forum or wiki."""

import re
from collections.abc import Iterator
from itertools import groupby

from rules import words
from rules.views.chronicle import DATE, HEADING, ITEM, MARKS, TITLE

_MARKS = re.compile(r"[\\`*_\[\]|~#$^{}]")
# Marks that mean something only at the start of a line: a list, or a heading's underline.
_LEADING = re.compile(r"^\d+(?=[.)])|^(?=[-+=:])")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
# Forums do not agree on [size], and all have these.
_TAGS = {TITLE: "[b][u]{}[/u][/b]", HEADING: "[b]{}[/b]", DATE: "[i]{}[/i]", "": "{}"}


def _blocks(draft: str) -> Iterator[tuple[str, list[str]]]:
    """Each with its mark. Only a list has more than one text."""
    lines = [(next(filter(line.startswith, MARKS), ""), line) for line in draft.splitlines()]
    for mark, run in groupby(lines, lambda pair: pair[0]):
        texts = [text for _, line in run if (text := words.tidy(line.removeprefix(mark)))]
        yield from [(mark, texts)] if mark == ITEM and texts else ((mark, [text]) for text in texts)


def markdown(draft: str) -> str:
    blocks = ("\n".join(mark + escaped(text) for text in texts) for mark, texts in _blocks(draft))
    return "\n\n".join(blocks) + "\n"


def escaped(text: str) -> str:
    """Shown as typed. Not every forum takes a backslash before "<"."""
    plain = _MARKS.sub(r"\\\g<0>", text.translate(_ENTITIES))
    return _LEADING.sub(lambda start: start[0] + "\\", plain, count=1)


def bbcode(draft: str) -> str:
    blocks = []
    for mark, texts in _blocks(draft):
        # BBCode has no escape that every forum knows. A space of no width makes a tag mere text.
        plain = [text.replace("[", "[\N{ZERO WIDTH SPACE}") for text in texts]
        listed = "\n".join(["[list]", *(f"[*]{text}" for text in plain), "[/list]"])
        blocks.append(listed if mark == ITEM else _TAGS[mark].format(plain[0]))
    return "\n\n".join(blocks) + "\n"
