"""The numbers that mark a table's row: "7", "01-05", "2 or less", "12+"."""

import re

from msgspec import Struct

from data.importers.reading import text

_NUMBER = r"(?:-?\d{1,5}(?!\d))"
_LESS = r"(?:or|and|&) (?:less|lower|fewer|under|below)\b|(?<! )-(?=[:\t]|\Z)"
_MORE = r"(?:or|and|&) (?:more|higher|greater|over|above|up|better)\b|\+(?!\d)"
_SPAN = (
    r"(?:(?P<under><=?|≤|up to|under|below|less than)|(?P<over>>=|≥|>(?=\d)|over|above|more than))?"
    rf" ?\+?(?P<low>{_NUMBER})"
    rf"(?:(?: ?- ?| ?(?:to|thru|through|\.\.\.?|…) ?"
    rf"|(?P<list>(?:, ?\d{{1,2}})*(?:,? or | & |[,/]|, (?=\d+(?:[.):]|\Z)))))(?P<high>{_NUMBER})"
    r"(?![a-z]))?"
    rf"(?: ?(?:(?P<less>{_LESS})|(?P<more>{_MORE})))?"
)
_CELL = re.compile(rf"[(\[#]?{_SPAN}(?:\.0)?%?[.):\]]?", re.I)
_MARK = re.compile(
    rf"[(\[#]?{_SPAN}%?"
    r"(?:(?P<strong> *(?:[.)\]:]{1,2}(?!\d)|[)\]:]|=>?|->|→|[|\t]|- |(?<= )-|-(?=[a-z]|\d+d\d)))"
    r"| +|\Z)",
    re.I,
)
_IN_WORDS = re.compile(r"^On an? (?:roll of )?(\d[^,:]{0,14})[,:] ", re.I)
_LEADER = re.compile(r"^([\d+–-]{1,9}) ?(?:(?:\. ?){4,}+|…{2,}+ ?|(?:\.{3}|…) ?(?![ \d]))")


class Span(Struct, frozen=True):
    low: int
    high: int
    open_below: bool = False
    open_above: bool = False

    def leads_to(self, other: "Span") -> bool:
        """Whether the other comes next, counting up. On a d66, 21 comes after 16."""
        tens_and_units = 11 < self.high < 90 and self.high % 10 in (4, 6, 8)
        return other.low == self.high + 1 or (
            tens_and_units and other.low == self.high // 10 * 10 + 11
        )


class Marked(Struct, frozen=True):
    span: Span
    text: str
    strong: bool  # set off by more than a space, so hardly the start of a sentence


def of_cell(cell: str) -> Span | None:
    if len(cell) > 40:
        return None
    match = _CELL.fullmatch(re.sub(r"(?<=\d) ?- ?(?=\d)", "-", text.squeezed(text.plain(cell))))
    return _span(match) if match else None


def of_line(line: str, single: bool = False) -> Marked | None:
    """With `single`, "2 - 5 orcs" is row 2 and not rows 2 to 5."""
    line = _IN_WORDS.sub(r"\1: ", _LEADER.sub(r"\1: ", line))
    start = text.plain(line[:60]).replace("\xa0", " ")
    if (match := _MARK.match(start)) and match["high"] and (single or not _span(match)):
        match = _MARK.match(start[: match.start("high")])
    if not match or not (span := _span(match)):
        return None
    rest = line[match.end() :].strip().lstrip("|").strip()
    return Marked(span, re.sub(r"^[-–—] ", "", rest), bool(match["strong"]))


def _span(match: re.Match[str]) -> Span | None:
    low = high = _number(match["low"])
    if match["high"]:
        high = _number(match["high"])
        if match["low"] in ("00", "000") and high < low:
            low = 0
        elif match["high"] == "0" and 0 < low < 10:
            high = 10
        listed = [int(number) for number in re.findall(r"\d+", match["list"] or "")]
        if high < low or (match["list"] and [low, *listed, high] != [*range(low, high + 1)]):
            return None
    under, over = (match["under"] or "").lower(), (match["over"] or "").lower()
    shift = (over not in ("", ">=", "≥")) - (under not in ("", "<=", "≤", "up to"))
    return Span(
        low + shift, high + shift, bool(under or match["less"]), bool(over or match["more"])
    )


def _number(digits: str) -> int:
    return {"00": 100, "000": 1000}.get(digits, int(digits))
