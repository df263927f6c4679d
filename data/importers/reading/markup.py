"""Rewrites what comes from forums, wikis and PDFs as Markdown, which the readers know."""

import re
from string import ascii_lowercase

from data.importers.reading import spans

_BB_BLOCK = re.compile(r"\[(?:list|ul|ol|table)(?:=[^\]\n]{0,20})?\]", re.I)
_BB_STYLE = re.compile(
    r"\[/?(?:b|i|u|size|color|font|center|quote|spoiler|url|list|ul|ol|table)"
    r"(?:=[^\]\n]{0,200})?\]|\[/li\]|\[t[dh]\]",
    re.I,
)
_LETTER = re.compile(r"^\(?([A-Za-z])[.)]\s+")
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|\n]{0,200}\|)?([^\[\]|\n]{1,200})\]\]")
_WIKI_STYLE = re.compile(r'^\s*(?:[a-z]{1,20}="[^"\n]{0,200}" *)+\|')


def as_markdown(source: str) -> str:
    if re.search(r"(?m)^\{\|", source):
        return _from_wiki(source)
    if _BB_BLOCK.search(source) or re.search(r"\[/[bB]\]", source):
        return _from_forum(source)
    return source


def renumbered(lines: list[str]) -> list[str]:
    """With a number on each entry, where they have letters, or all the numbers came first."""
    filled = [line.strip() for line in lines if line.strip()]
    lettered = [at for at, line in enumerate(filled) if _LETTER.match(line)]
    letters = "".join(filled[at].lstrip("(")[0] for at in lettered).lower()
    if len(letters) > 2 and ascii_lowercase.startswith(letters) and lettered[0] < 3:
        # Under a numbered row they are only its parts.
        if any(mark.strong for mark in map(spans.of_line, filled) if mark):
            return lines
        for number, at in enumerate(lettered, 1):
            filled[at] = _LETTER.sub(f"{number}. ", filled[at])
        return filled
    rolls = [at for at, line in enumerate(filled) if spans.of_cell(line)]
    if len(rolls) > 2 and rolls[-1] - rolls[0] + 1 == len(rolls) == len(filled) - rolls[-1] - 1:
        pairs = (f"{filled[at].rstrip('.):')}: {filled[at + len(rolls)]}" for at in rolls)
        return [*filled[: rolls[0]], *pairs]
    return lines


def _from_forum(source: str) -> str:
    source = re.sub(r"(?i)\s?\[(?:\*|li)\] *", "\n- ", source)
    source = re.sub(r"(?i)\s?\[tr\]\s*", "\n| ", source)
    source = re.sub(r"(?i)\[/t[dh]\]\s*", " | ", source)
    return _BB_STYLE.sub("", re.sub(r"(?i)\[/tr\]", "", source))


def _from_wiki(source: str) -> str:
    lines: list[list[str]] = [[]]
    for line in _WIKI_LINK.sub(r"\1", re.sub("'{2,5}", "", source)).splitlines():
        if line.startswith(("{|", "|-", "|}")):
            lines.append([])
        elif line.startswith(("|", "!")) and not line.startswith("|+"):
            lines[-1] += [_WIKI_STYLE.sub("", cell) for cell in re.split(r"\|\||!!", line[1:])]
        else:
            lines += [[line.removeprefix("|+").strip("= ")], []]
    return "\n".join(" | ".join(cell.strip() for cell in cells) for cells in lines if cells)
