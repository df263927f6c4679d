"""All that the players' handout may say. It is printed from this value and nothing else."""

from collections.abc import Iterator, Set

from data import contents, rule_text
from data.rule_text import Rule
from rules import words
from rules.engine import Game
from rules.library import links, power_text
from rules.model.homebrew import SHELVES, OwnRule, Shelf, Standing
from rules.model.record import Record
from rules.model.table import Table
from rules.progress import steps
from rules.views import charts, readings
from rules.views.charts import Chart, Rows
from rules.views.readings import Pairs, Reading

SECTIONS = {
    "rules": "The bundled rules", "in force": "Your own rules", "proposed": "Your proposals",
    "tables": "The tables that they roll on",
    **{shelf: contents.SECTIONS[shelf] for shelf in SHELVES if shelf != "rules"},
    **{title: title for title in charts.CHARTS},
}  # fmt: skip
USUAL = frozenset(SECTIONS) - {"magic_items", "monsters", "terrains", *charts.CHARTS}
_GROUPS: dict[Standing, str] = {
    "in force": "Our own rules",
    "proposed": "Proposed, not yet in force",
}


class Clause(Record, frozen=True):
    key: str
    group: str
    title: str
    says: tuple[str, ...]
    chart: Rows = ()
    rulings: tuple[str, ...] = ()


class ShownTable(Record, frozen=True):
    name: str
    use: str
    ours: bool
    chart: Rows


class ShownEntry(Record, frozen=True):
    title: str
    facts: Pairs = ()
    says: tuple[str, ...] = ()
    powers: Pairs = ()
    charts: tuple[Chart, ...] = ()


class Section(Record, frozen=True):
    title: str
    entries: tuple[ShownEntry, ...]


class Handout(Record, frozen=True):
    campaign: str
    clauses: tuple[Clause, ...]
    tables: tuple[ShownTable, ...]
    sections: tuple[Section, ...]
    credits: tuple[str, ...]


def _paragraphs(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, text.splitlines())))


def _bundled(game: Game, rule: Rule) -> Clause:
    key, settings = "" if rule.key == "Book" else rule.key, game.rules
    group = rule.group.replace("Proposed rules", "Optional rules in use")
    own = _paragraphs(game.campaign.homebrew.rulings.get(rule.key, ""))
    ours = (f"Our ruling: {own[0]}", *own[1:]) if own else ()
    if rule.is_off(game):
        return Clause(key, group, rule.title, (f"Not used. {rule.without}", *ours))
    says, rulings = (rule_text.worded(each, settings, False) for each in (rule.says, rule.rulings))
    return Clause(key, group, rule.title, (*says, *ours), rule.chart, tuple(rulings))


def _own(game: Game, rule: OwnRule) -> Clause:
    (reading,) = readings.of(game, rule)
    small = (*power_text.in_full(game, rule.powers), *reading.facts)
    said = tuple(text if name == rule.name else f"{name}: {text}" for name, text in small)
    return Clause("", _GROUPS[rule.standing], rule.name, _paragraphs(rule.text), (), said)


def _entry(game: Game, each: Reading) -> ShownEntry:
    powers = power_text.in_full(game, each.powers, each.plus)
    says = _paragraphs(f"{each.text}\n{each.rest if each.rest not in readings.FILLERS else ''}")
    return ShownEntry(each.title, each.facts, says, tuple(powers), tuple(each.charts))


def _shelf(game: Game, shelf: Shelf, whole_book: bool) -> Iterator[ShownEntry]:
    listed = contents.listed(game, shelf)
    for each in steps(listed):
        if not each.off and (each.mark or whole_book):
            yield from (_entry(game, reading) for reading in readings.of(game, each.entry))
    if off := [each.title for each in listed if each.off and each.key in game.book.bundled(shelf)]:
        yield ShownEntry("Not in this campaign", says=(words.sentence(words.listed(off)),))


def _tables(game: Game, bundled: list[Rule], own: list[OwnRule]) -> Iterator[tuple[Table, str]]:
    for rule in bundled:
        for role in () if rule.is_off(game) else rule.tables:
            yield game.table_for(role), f"{rule.key} {rule.title}"
    for mine in own:
        keys = sorted(key for target, key in links.of(mine) if target == "tables")
        yield from ((game.table(key), mine.name) for key in keys if key in game.table_keys)
    for key in game.rules.creation_tables:
        yield game.table(key), "Rolled for each new character"


def handout(game: Game, wanted: Set[str] = USUAL, whole_book: bool = False) -> Handout:
    """Of each shelf, what the DM has written or changed, unless the `whole_book` is wanted."""
    text = rule_text.load()
    bundled = [rule for rule in text.rule if "rules" in wanted and rule.holds(game.rules)]
    public = [rule for rule in game.campaign.homebrew.rules.values() if rule.public]
    public.sort(key=lambda rule: (rule.standing, rule.name.casefold()))
    own = [rule for rule in public if rule.standing in wanted]
    used = sorted(_tables(game, bundled, own), key=lambda pair: len(pair[0].rows) > 40)
    shown = (ShownTable(t.name, use, t.ours, charts.of_table(game, t)) for t, use in used)
    sections = [
        Section(SECTIONS[shelf], tuple(_shelf(game, shelf, whole_book)))
        for shelf in SHELVES
        if shelf != "rules" and shelf in wanted
    ]
    picked = (
        ShownEntry(title, charts=tuple(make(game)))
        for title, make in charts.CHARTS.items()
        if title in wanted
    )
    sections.append(Section("Charts", tuple(picked)))
    return Handout(
        game.campaign.name,
        (*(_own(game, rule) for rule in own), *(_bundled(game, rule) for rule in bundled)),
        tuple(shown) if "tables" in wanted else (),
        tuple(section for section in sections if section.entries),
        text.credits if bundled else (),
    )
