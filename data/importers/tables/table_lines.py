"""Reads a table that is typed as lines: numbered, bulleted or bare."""

import re
from itertools import accumulate, pairwise, zip_longest

from msgspec import Struct

from data.importers.reading import spans, text
from data.importers.reading.remarks import Remarks
from data.importers.reading.spans import Marked, Span
from data.importers.tables import table_dice
from data.importers.tables.pasted_table import PastedTable
from rules.progress import steps
from rules.refusal import Refusal

UNREADABLE = (
    "No table was found there. Put each entry on a line of its own, "
    "such as “1-3 Rats” and “4-6 Bats”."
)
UNNUMBERED = "The entries have no numbers, so each is given one."

_LOOK_BACK = 12  # numbered lines that may lie between two rows without being rows


class _Line(Struct):
    text: str
    indent: int
    bullet: bool
    heading: bool
    after_gap: bool
    mark: Marked | None


def read_lines(source: list[str]) -> PastedTable:
    lines = _lines(source)
    chain = _chain(lines)
    if len(chain) < 2 and (broken := _run_in(lines)):
        lines = _lines(broken)
        chain = _chain(lines)
    return _numbered(lines, chain) if len(chain) > 1 else _unnumbered(lines)


def _lines(source: list[str]) -> list[_Line]:
    lines, gap = [], False
    for raw in steps(source):
        raw = re.sub(r"^(?:> )+|^>$", "", raw)
        line = raw.strip()
        if not line or text.RULE.fullmatch(line):
            gap = True
            continue
        indent = len(raw[: len(raw) - len(raw.lstrip())].expandtabs(4))
        heading, bullet = re.match(r"#{1,6} +", line), text.BULLET.match(line)
        if lead := heading or bullet:
            line = line[lead.end() :]
        line = re.sub(r"^[\d –-]{0,8}\d(?=[A-Z][a-z]|A )", r"\g<0> ", line)  # a tab was lost
        if line := text.unmarked(line).strip("| "):
            lines.append(_Line(line, indent, bool(bullet), bool(heading), gap, spans.of_line(line)))
            gap = False
    _settle_marks(lines)
    return lines


def _settle_marks(lines: list[_Line]) -> None:
    """Settle what a line can't tell by itself, from the lines around it."""
    for above, line in pairwise(lines):
        # Under a number that stands alone, "3 rats" is that row's text.
        if above.mark and not above.mark.text and line.mark and line.mark.text:
            line.mark = line.mark if line.mark.strong else None
    last = None
    for line in lines:
        # After "1.Rats", "2.10 gp" is the next row and no decimal.
        tight = None if line.mark else re.match(r"(\d{1,3})\.(\d.*)", line.text)
        if tight and last and last.high + 1 == int(tight[1]):
            line.mark = Marked(Span(last.high + 1, last.high + 1), tight[2], strong=True)
        if line.mark:
            last = line.mark.span if re.match(r"\d+\.\S", line.text) else None
    marked = [(line, line.mark) for line in lines if line.mark]
    if len(marked) > 1 and all(line.text.startswith("1. ") for line, _ in marked):
        # Markdown numbers such a list for itself.
        for number, (line, mark) in enumerate(marked, 1):
            line.mark = Marked(Span(number, number), mark.text, strong=True)
    dashed = False  # whether the row above is set off by a dash
    for (line, mark), after in zip_longest(marked, marked[1:]):
        penalty = re.match(r"(\d{1,3}) ([-–]\d.*)", line.text)  # "1 -2 to hit" is row 1
        if penalty and after and after[1].span.low == int(penalty[1]) + 1:
            line.mark = Marked(Span(int(penalty[1]), int(penalty[1])), penalty[2], mark.strong)
        if not re.match(r"\d+ [-–—] ", line.text):
            dashed = False
            continue
        if not mark.strong and (after[1].span.low == mark.span.low + 1 if after else dashed):
            line.mark = spans.of_line(line.text, single=True)
        dashed = bool(line.mark and line.mark.span.low == line.mark.span.high)


def _chain(lines: list[_Line]) -> list[tuple[int, Marked]]:
    """The lines that start rows.

    A title or a wrapped line may start with a number too, so this looks for the run of numbers
    that reads best as a table, counting up or down.
    """
    marks = _outermost(lines)
    if not marks:
        return []
    mostly_strong = sum(mark.strong for _, mark in marks) * 2 >= len(marks)
    capitals = sum(mark.text[:1].isupper() for _, mark in marks) * 2 >= len(marks)
    weights = [
        4.5 if mark.strong else (-1 if capitals and mark.text[:1].islower() else 1.5)
        - (2.5 if mostly_strong else 0)
        for _, mark in marks
    ]  # fmt: skip
    found = [mark.span for _, mark in marks]
    ups = sum(a.leads_to(b) for a, b in pairwise(found))
    down = sum(b.leads_to(a) for a, b in pairwise(found)) > ups
    best: list[tuple[float, int]] = []
    for at, span in enumerate(found):
        ways = [
            (best[n][0] + (_step(span, found[n]) if down else _step(found[n], span)), n)
            for n in range(max(0, at - _LOOK_BACK), at)
        ]
        score, before = max([(0, -1), *ways])
        best.append((score + weights[at], before))
    chain, at = [], max(range(len(best)), key=lambda n: best[n][0])
    while at >= 0:
        chain.append(marks[at])
        at = best[at][1]
    chain.reverse()
    return chain if _convincing(lines, chain) else []


def _outermost(lines: list[_Line]) -> list[tuple[int, Marked]]:
    """Numbered lines, without those of a list that is indented within an entry."""
    marks: list[tuple[int, Marked]] = []
    inner = None
    for index, line in enumerate(lines):
        if not line.mark:
            continue
        if inner is None and marks and marks[-1][1].strong and line.mark.span.low == 1:
            outer = lines[marks[-1][0]]
            deeper = line.indent > outer.indent + 1 and not line.mark.span.leads_to(
                marks[-1][1].span
            )
            first = line.indent > outer.indent + 1 and marks[-1][1].span.low < 3
            inner = line.indent if deeper or first or (outer.heading and not line.heading) else None
        if inner is None or line.indent < inner or line.heading:
            inner = None
            marks.append((index, line.mark))
    return marks


def _step(before: Span, after: Span) -> float:
    if before.leads_to(after) or (after == Span(0, 0) and before.high in (9, 99)):
        return 3
    if before == Span(100, 100) and after.low == 1:
        return 0
    if after.low > before.low or after.high > before.high:
        return 0.9 if after.low - before.high < 4 else 0
    return -1 if after == before else -2


def _convincing(lines: list[_Line], chain: list[tuple[int, Marked]]) -> bool:
    """Whether these are rows, and not entries such as "3 goblins" in a list without numbers."""
    marks = [mark for _, mark in chain]
    sure = [m.strong or (m.span.low < m.span.high and m.text[:1].isupper()) for m in marks]
    if sum(sure) * 2 > len(marks):
        return True
    steps = sum(a.span.leads_to(b.span) or b.span.leads_to(a.span) for a, b in pairwise(marks))
    if lines[chain[0][0]].bullet and len(chain) < sum(line.bullet for line in lines) - 1:
        return False
    starts = min(mark.span.low for mark in marks) == 1
    enough = len(chain) > 3 or len(chain) * 2 >= len(lines) or (starts and chain[0][0] < 2)
    return steps * 2 >= len(marks) - 1 and enough


def _run_in(lines: list[_Line]) -> list[str]:
    """A table in a sentence, "d4: 1 rats, 2-3 bats, 4 nothing", broken into lines."""
    whole = " ".join(line.text for line in lines)
    if len(whole) > 50_000:
        return []
    cuts: list[int] = []
    last = None
    for place in re.finditer(r"(?:\A|(?<=[\s(]))[(\[]?\d", whole):
        at = place.start()
        if not (mark := spans.of_line(whole[at : at + 60])):
            continue
        set_off = (
            mark.strong or not at or bool(re.search(r"[,;:.(] ?\Z", whole[max(0, at - 2) : at]))
        )
        if set_off and (last.leads_to(mark.span) if last else mark.span.low in (1, 2)):
            cuts.append(at)
            last = mark.span
    if len(cuts) < 2:
        return []
    # A line after the one that ends the last row's sentence is about the table.
    ends = accumulate(len(line.text) + 1 for line in lines)
    end = next((at for at in ends if at > cuts[-1] and whole[at - 2] in ".!?"), len(whole))
    return [*(whole[a:b].strip(" ,;(") for a, b in pairwise([0, *cuts, end])), "", whole[end:]]


def _numbered(lines: list[_Line], chain: list[tuple[int, Marked]]) -> PastedTable:
    remarks = Remarks()
    above = [text.squeezed(line.text) for line in lines[: chain[0][0]]]
    end = len(lines)
    for count, (index, mark) in enumerate(chain[2:-1], 2):
        if mark.span.low == chain[0][1].span.low != chain[count - 1][1].span.low:
            remarks.append(f"The numbers start again at {text.quoted(lines[index].text)}. Only the "
                           "first table is read: paste the next by itself.")  # fmt: skip
            chain, end = chain[:count], index
            break
    starts = [index for index, _ in chain]
    bodies = [lines[a + 1 : b] for a, b in pairwise([*starts, end])]
    # What follows the last row after a gap is a footnote, unless entries run to paragraphs.
    paragraphs = any(line.after_gap for body in bodies[:-1] for line in body)
    tail = [n for n, line in enumerate(bodies[-1]) if line.heading or (line.after_gap > paragraphs)]
    bodies[-1], below = (bodies[-1][: tail[0]], bodies[-1][tail[0] :]) if tail else (bodies[-1], [])
    entries, joined = [], []
    for (index, mark), body in zip(chain, bodies, strict=True):
        below += [line for line in body if line.heading]
        body = [line for line in body if not line.heading]
        entries.append((mark.span, _joined(mark.text, body)))
        joined += [(mark.span, line.text) for line in (body if mark.text else body[1:])]
        remarks.used += [line.text for line in (lines[index], *body)]
    table_dice.remark_on_joins(joined, remarks)
    table = table_dice.assemble(_unfolded(entries), above, remarks)
    return _with_note(table, below)


def _with_note(table: PastedTable, lines: list[_Line]) -> PastedTable:
    if lines:
        rest = text.squeezed(" ".join(line.text for line in lines))
        table.note = f"{table.note} {rest}".strip()
        table.remarks.append(f"Only kept as a note: {text.quoted(rest)}")
    return table


def _joined(start: str, body: list[_Line]) -> str:
    parts = [start]
    for line in body:
        if line.bullet and parts[-1] and not parts[-1].endswith((".", ":", ";", ",", "!", "?")):
            parts[-1] += ";" if len(parts) > 1 else ":"
        parts.append(line.text)
    return text.squeezed(" ".join(parts))


def _unfolded(entries: list[tuple[Span, str]]) -> list[tuple[Span, str]]:
    """A page may print a table's halves side by side: "1 Rats 4 Bats", then "2 Newts 5 Owls"."""
    left: list[tuple[Span, str]] = []
    right: list[tuple[Span, str]] = []
    last = entries[-1][0]
    for span, said in entries:
        if len(left) > len(right) + 1:
            return entries
        places = (m.end() for m in re.finditer(r" (?=\d)", said[:500]))
        marks = ((at, spans.of_line(said[at:])) for at in places)
        found = next(((at, m) for at, m in marks if m and m.text and last.leads_to(m.span)), None)
        if found:
            right.append((found[1].span, found[1].text))
            last = found[1].span
        left.append((span, said[: found[0]].strip(" |") if found else said))
    return left + _unfolded(right) if len(right) >= max(2, len(entries) - 1) else entries


def _unnumbered(lines: list[_Line]) -> PastedTable:
    bullets = [index for index, line in enumerate(lines) if line.bullet]
    below: list[_Line] = []
    if len(bullets) > 1:
        edge = min(lines[index].indent for index in bullets)
        starts = [index for index in bullets if lines[index].indent < edge + 2]
        end = next(
            (n for n in range(bullets[-1] + 1, len(lines)) if lines[n].after_gap), len(lines)
        )
        entries = [_joined(lines[a].text, lines[a + 1 : b]) for a, b in pairwise([*starts, end])]
        first, below = starts[0], lines[end:]
    else:
        first = 0
        while first < min(3, len(lines) - 2) and _is_title(lines, first):
            first += 1
        entries = [text.squeezed(line.text) for line in lines[first:]]
    if len(entries) < 2:
        raise Refusal(UNREADABLE)
    above = [text.squeezed(line.text) for line in lines[:first]]
    remarks = Remarks([UNNUMBERED])
    remarks.used += entries
    if above and len(bullets) < 2:
        remarks.guess("name", f"{text.quoted(' '.join(above))} is taken as the title.")
    numbered = enumerate(entries, table_dice.first_roll(above, len(entries)))
    rows = [(Span(number, number), said) for number, said in numbered]
    remarks.guessed |= dict.fromkeys(["dice", *(f"row {span.low}" for span, _ in rows)], UNNUMBERED)
    return _with_note(table_dice.assemble(rows, above, remarks), below)


def _is_title(lines: list[_Line], index: int) -> bool:
    line, rest = lines[index], lines[index + 1 :]
    # "d6 Omens" over six lines is a title, and "1d6 rats" over any other number an entry.
    counts = re.findall(r"(?<!\d)(?:1?[dD]|^)(\d{1,5})\b", line.text[:200])
    set_apart = rest[0].after_gap and not any(other.after_gap for other in rest[1:])
    asks = line.text.endswith(":") or re.match(r"(?:roll |d\d+\Z|results?\Z)", line.text, re.I)
    return line.heading or set_apart or bool(asks) or str(len(rest)) in counts
