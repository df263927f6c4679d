"""Settles which dice a table is rolled with, and where its rows fail to match them."""

import re

from data.importers.reading import files, text
from data.importers.reading.spans import Span
from data.importers.tables.pasted_table import PastedTable
from rules import dice, words
from rules.dice import as_dice
from rules.library import tables
from rules.model.table import Row
from rules.refusal import Refusal

# W is the German books' d.
STATED = re.compile(
    r"(?<![^\W_])\d{0,2}[dw](?:\d{1,5}(?![^\W_])|%)(?: ?[+-] ?(?:\d{0,2}d)?\d{1,3}(?![^\W_]))?"
    r"|percentile",
    re.I,
)
_SIDES = (4, 6, 8, 10, 12, 20, 30, 100)


def assemble(
    entries: list[tuple[Span, str]], above: list[str], remarks: list[str], header: str = ""
) -> PastedTable:
    """A table from its rows, the lines above them, and the heading over its numbers."""
    if len(entries) > files.MAX_ROWS:
        raise Refusal(files.TOO_LONG)
    spans = _zeros_settled([span for span, _ in entries])
    rows = [Row(s.low, s.high, said) for s, (_, said) in zip(spans, entries, strict=True)]
    notation = _choose(spans, " | ".join([header, *reversed(above)])[:5_000], remarks)
    below, beyond = any(s.open_below for s in spans), any(s.open_above for s in spans)
    remarks += tables.faults(notation, rows, below, beyond)
    name, note = _title(above)
    return PastedTable(
        dice=notation, rows=rows, name=name, note=note, remarks=remarks, open_ends=(below, beyond)
    )


def _zeros_settled(spans: list[Span]) -> list[Span]:
    """Zeros are a die's highest face at the end of a table, and nought at its start."""
    first, last = spans[0], spans[-1]
    if len(spans) > 1 and first == Span(100, 100) and spans[1].low == 1:
        return [Span(0, 0), *spans[1:]]
    if len(spans) > 1 and last == Span(0, 0) and spans[-2].high in (9, 99):
        return [*spans[:-1], Span(spans[-2].high + 1, spans[-2].high + 1)]
    return spans


def _choose(spans: list[Span], words_above: str, remarks: list[str]) -> str:
    low, high = min(span.low for span in spans), max(span.high for span in spans)
    spelt = (m[0].lower().replace("percentile", "d%") for m in STATED.finditer(words_above))
    stated = [dice.parse(d) for s in spelt if (d := as_dice(s.replace("w", "d")))]
    for each in stated:
        if (each.minimum, each.maximum) == (low, high):
            return str(each)
    implied = _tens_and_units(spans, low, high)
    is_open = any(span.open_below or span.open_above for span in spans)
    for each in () if implied else stated:
        shared = min(high, each.maximum) - max(low, each.minimum) + 1
        reach = max(high, each.maximum) - min(low, each.minimum) + 1
        # Else they are dice of something else, as in "What the 1d6 goblins carry".
        within = each.minimum <= low and high <= each.maximum
        if shared > 0 and (is_open or shared * 2 > reach or (within and shared * 4 > reach)):
            return str(each)
    implied = implied or _implied(low, high, is_open)
    said = f"The text names {stated[0]}, but" if stated else "No die is named;"
    remarks.append(f"{said} rows {tables.span(low, high)} are taken to mean {implied}.")
    return implied


def _tens_and_units(spans: list[Span], low: int, high: int) -> str:
    tens, units = divmod(high, 10)
    ends = [end % 10 for span in spans for end in (span.low, span.high)]
    if low != 11 or not 1 < tens < 9 or not 1 < units < 9 or not all(0 < e <= units for e in ends):
        return ""
    return "d66" if high == 66 else f"1d{tens}x10+1d{units}"


def _implied(low: int, high: int, is_open: bool) -> str:
    if is_open and 2 <= low <= 6 and 9 <= high <= 12:
        return "2d6"
    if low == 1 and is_open:
        high = next((sides for sides in _SIDES if sides >= high), high)
    if 1 < low <= 4 and high % low == 0 and high // low in _SIDES[:6]:
        return f"{low}d{high // low}"
    # "kh1" keeps 66 sides from being read as tens and units.
    return str(dice.parse(f"1d{high - low + 1}kh1" + (f"{low - 1:+}" if low != 1 else "")))


def _title(above: list[str]) -> tuple[str, str]:
    """The table's name, and the rest of what stood above it."""
    for index, line in enumerate(above):
        if len(line) > words.MAX_NAME or (line.endswith(".") and len(line.split()) > 3):
            continue
        name = re.sub(rf"[(\[](?:roll )?(?:{STATED.pattern})[)\]]", "", line, flags=re.I)
        name = re.sub(rf"^(?:roll )?(?:{STATED.pattern})", "", name, flags=re.I)
        name = re.sub(rf"(?:[,:] roll)? (?:{STATED.pattern}):?$", "", name, flags=re.I)
        name = text.squeezed(name).strip(" :|-–—.")
        if name.lower() not in ("", "result", "results", "roll", "roll result"):
            return name, " ".join(above[:index] + above[index + 1 :])
    return "", " ".join(line for line in above if len(line.split()) > 3)
