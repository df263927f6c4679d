"""The handout and the character sheet, as parts to be laid out."""

from collections.abc import Iterator

from data.exporters.character_sheet import CharacterSheet
from data.exporters.handout import Handout, Section, ShownTable
from rules import words
from ui.printing.markup import boxes, chart, keyed, masthead, named, ruled, text
from ui.printing.paper import Filler, Part

RUN = 500  # rows of a table that are laid out at once
LINES = 14  # of a list on a sheet, which are kept together
_GAME = "for the 1981 Basic/Expert game"
_NOT_THEIRS = "written for Referee Screen, not by the house rules' authors"


def handout(shown: Handout) -> list[Part]:
    def part(title: str, blocks: list[str], columns: int, subtitle: str = "") -> list[Part]:
        head = masthead(title, words.dotted(shown.campaign, subtitle))
        return (
            [Part(blocks, head, columns, f"{shown.campaign} · {title.lower()}")] if blocks else []
        )

    wide = [section for section in shown.sections if any(e.charts for e in section.entries)]
    narrow = [block for s in shown.sections if s not in wide for block in _entries(s, s.title)]
    blocks = [block for section in wide for block in _entries(section)]
    blocks += [block for table in shown.tables for block in _table(table)]
    titles = [*(section.title for section in wide), *(["Tables"] if shown.tables else [])]
    return [
        *part("House rules", [*_clauses(shown), *narrow, *_credits(shown)], 2, _GAME),
        *part(words.listed(titles).capitalize(), blocks, 1),
    ]


def _clauses(shown: Handout) -> list[str]:
    blocks, group = [], ""
    for clause in shown.clauses:
        block = text(clause.group, "group") if clause.group != group else ""
        block += keyed(clause.key, clause.title) + "".join(map(text, clause.says))
        block += chart(clause.chart) if clause.chart else ""
        blocks.append(block + "".join(text(ruling, "ruling") for ruling in clause.rulings))
        group = clause.group
    return blocks


def _credits(shown: Handout) -> Iterator[str]:
    if shown.credits:
        about = "The smaller print settles what the authors' rules leave open."
        yield text("Credits", "group") + text(" ".join([*shown.credits, about]), "small")


def _entries(section: Section, group: str = "") -> Iterator[str]:
    """With no `group` to be under, each has a large heading of its own."""
    for entry in section.entries:
        block = text(group, "group") if group and entry is section.entries[0] else ""
        block += keyed("", entry.title) if group else text(entry.title, "group")
        block += "".join(map(text, entry.says))
        for name, said in (*entry.facts, *entry.powers):
            block += named("" if name == entry.title else name, said)
        for each in entry.charts:
            block += text(each.title.upper(), "over") if each.title else ""
            yield block + chart(each.rows) + (text(each.note, "small") if each.note else "")
            block = ""
        if block:
            yield block


def _table(table: ShownTable) -> Iterator[str]:
    heads, *rows = table.chart
    titled = "" in heads
    widths = [9, *([21] if titled else []), *([24] if "Effect" in heads else [])]
    widths.insert(1 + titled, 100 - sum(widths))
    use = words.dotted(table.use, _NOT_THEIRS if table.ours else "")
    for start in range(0, len(rows), RUN):
        title = text(table.name + (", continued" if start else ""), "group")
        title += "" if start else text(use, "small")
        yield title + chart([heads, *rows[start : start + RUN]], widths, 1 + titled)


def _section(caption: str, body: str) -> str:
    return text(caption.upper(), "caption") + body


def box(label: str, value: str, note: str | None = None, size: str = "large") -> str:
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
    head += boxes([box(*score) for score in shown.scores]) + text("", "small")
    head += boxes([box(*figure) for figure in shown.figures]) + text("", "small")
    saves = [box(label, value, size="figure") for label, value in shown.saves]
    head += _section("Saving throws", boxes(saves, 4)) + text("", "small")
    needs = [box(f"AC {ac}", value, size="figure") for ac, value in shown.to_hit]
    head += _section("To hit, before modifiers", boxes(needs, 4)) + text("", "small")
    if turns := [box(label, value, size="figure") for label, value in shown.turning]:
        caption = "Turning undead, on 2d6 (T turned, D destroyed)"
        head += _section(caption, boxes(turns, 4)) + text("", "small")
    blank = Filler(ruled([("",)] * 45, [100], ["cell"]))
    blocks = [
        *_lines("Weapons", [*shown.weapons], max(1, 4 - len(shown.weapons)), 34, 18, 48),
        *_lines("Money", [*shown.money], 1, 26, 74),
        *_lines("Equipment", [(each,) for each in shown.gear], not shown.gear, 100),
    ]
    if len(shown.gear) <= LINES:  # a longer list runs on into the next column
        blocks.append(blank)
    blocks += _lines("Skills", [*shown.skills], 0, 60, 40)
    blocks += _lines("Powers", [*shown.powers], 0, 30, 70)
    blocks += _lines("Traits", [*shown.traits], 0, 30, 70)
    if shown.added:
        blocks.append(text("The DM adds these bonuses. Leave them out of what you call.", "small"))
    if shown.spell_facts:
        spells = [*shown.spell_facts, ("Prepared", ", ".join(shown.prepared))]
        blocks += _lines("Spells", [*spells], 0, 26, 74)
    blocks += [
        *_lines("Background", [*shown.facts], 0, 26, 74),
        *_lines("Notes", [], 1, 100),
        blank,
    ]
    return Part(blocks, head, 2, shown.campaign)
