"""The handout and the character sheet, as parts to be laid out."""

from collections.abc import Iterator

from data.exporters.character_sheet import CharacterSheet
from data.exporters.handout import Handout, ShownTable
from rules import words
from ui.printing.markup import boxes, chart, keyed, masthead, ruled, text
from ui.printing.paper import Filler, Part

RUN = 500  # rows of a table that are laid out at once
LINES = 14  # of a list on a sheet, which are kept together
_NOT_THEIRS = "written for Referee Screen, not by the house rules' authors"


def handout(shown: Handout) -> list[Part]:
    blocks, group = [], ""
    for clause in shown.clauses:
        block = text(clause.group, "group") if clause.group != group else ""
        block += keyed(clause.key, clause.title) + "".join(map(text, clause.says))
        block += chart(clause.chart) if clause.chart else ""
        blocks.append(block + "".join(text(ruling, "ruling") for ruling in clause.rulings))
        group = clause.group
    about = "The smaller print settles what the authors' rules leave open."
    blocks.append(text("Credits", "group") + text(" ".join([*shown.credits, about]), "small"))
    foot = f"{shown.campaign} · house rules"
    head = masthead("House rules", f"{shown.campaign} · for the 1981 Basic/Expert game")
    parts = [Part(blocks, head, 2, foot)]
    if shown.tables:
        blocks = [block for table in shown.tables for block in _table(table)]
        parts.append(
            Part(blocks, masthead("Tables", shown.campaign), 1, f"{shown.campaign} · tables")
        )
    return parts


def _table(table: ShownTable) -> Iterator[str]:
    heads, *rows = table.chart
    named = "" in heads
    widths = [9, *([21] if named else []), *([24] if "Effect" in heads else [])]
    widths.insert(1 + named, 100 - sum(widths))
    use = words.dotted(table.use, _NOT_THEIRS if table.ours else "")
    for start in range(0, len(rows), RUN):
        title = text(table.name + (", continued" if start else ""), "group")
        title += "" if start else text(use, "small")
        yield title + chart([heads, *rows[start : start + RUN]], widths, 1 + named)


def _section(caption: str, body: str) -> str:
    return text(caption.upper(), "caption") + body


def _box(label: str, value: str, note: str | None = None, size: str = "large") -> str:
    under = "" if note is None else text(note, "small", "center")
    return text(label, "small", "center") + text(value, size, "center") + under


def _lines(caption: str, rows: list[tuple[str, ...]], spare: int, *widths: int) -> Iterator[str]:
    rows = [*rows, *[("",) * len(widths)] * spare]
    kinds = ("cell",) if len(widths) == 1 else ("strong", "cell", "cell")[: len(widths)]
    for start in range(0, len(rows), LINES):
        title = caption + (", continued" if start else "")
        yield _section(title, ruled(rows[start : start + LINES], widths, kinds))


def sheet(shown: CharacterSheet) -> Part:
    head = masthead(shown.name, shown.subtitle) + text("", "small")
    head += boxes([_box(*score) for score in shown.scores]) + text("", "small")
    head += boxes([_box(*figure) for figure in shown.figures]) + text("", "small")
    saves = [_box(label, value, size="figure") for label, value in shown.saves]
    head += _section("Saving throws", boxes(saves, 4)) + text("", "small")
    needs = [_box(f"AC {ac}", value, size="figure") for ac, value in shown.to_hit]
    head += _section("To hit, before modifiers", boxes(needs, 4)) + text("", "small")
    if turns := [_box(label, value, size="figure") for label, value in shown.turning]:
        caption = "Turning undead, on 2d6 (T turned, D destroyed)"
        head += _section(caption, boxes(turns, 4)) + text("", "small")
    blank = Filler(ruled([("",)] * 45, [100], ["cell"]))
    blocks = [
        *_lines("Weapons", [*shown.weapons], max(1, 4 - len(shown.weapons)), 42, 18, 40),
        *_lines("Money", [*shown.money], 1, 26, 74),
        *_lines("Equipment", [(each,) for each in shown.gear], not shown.gear, 100),
    ]
    if len(shown.gear) <= LINES:  # a longer list runs on into the next column
        blocks.append(blank)
    blocks += _lines("Thief skills", [*shown.skills], 0, 60, 40)
    if shown.spell_facts:
        spells = [*shown.spell_facts, ("Prepared", ", ".join(shown.prepared))]
        blocks += _lines("Spells", [*spells], 0, 26, 74)
    blocks += [
        *_lines("Background", [*shown.facts], 0, 26, 74),
        *_lines("Notes", [], 1, 100),
        blank,
    ]
    return Part(blocks, head, 2, shown.campaign)
