"""All that the players' handout may say. It is printed from this value and nothing else."""

from data import rule_text
from rules.engine import Game
from rules.library import power_text, tables
from rules.model.record import Record
from rules.model.table import Table

Chart = tuple[tuple[str, ...], ...]  # its first row is the headings


class Clause(Record, frozen=True):
    key: str
    group: str
    title: str
    says: tuple[str, ...]
    chart: Chart
    rulings: tuple[str, ...]


class ShownTable(Record, frozen=True):
    name: str
    use: str
    ours: bool
    chart: Chart


class Handout(Record, frozen=True):
    campaign: str
    clauses: tuple[Clause, ...]
    tables: tuple[ShownTable, ...]
    credits: tuple[str, ...]


def chart_of(game: Game, table: Table) -> Chart:
    rows = [(table.dice, "Result", "", "Effect")]
    for row in table.rows:
        # A deed bears on the secret score.
        told = (power_text.effect(game, each) for each in row.effects if each.kind != "deed")
        roll = " ".join(filter(None, [tables.span(row.low, row.high), row.only]))
        rows.append((roll, row.name, row.text, ", ".join(told)))
    if not any(row.name for row in table.rows):
        rows[0] = (table.dice, "", "Result", "Effect")
    used = [n for n in range(4) if any(row[n] for row in rows[1:])]
    return tuple(tuple(row[n] for n in used) for row in rows)


def handout(game: Game, with_tables: bool = True) -> Handout:
    """The rules in force, and the tables that they roll on. The DM's other tables stay secret."""
    text, settings = rule_text.load(), game.rules
    rules = [rule for rule in text.rule if rule.holds(settings)]
    clauses = tuple(
        Clause(
            "" if rule.key == "Book" else rule.key,
            rule.group.replace("Proposed rules", "Optional rules in use"),
            rule.title,
            tuple(rule_text.worded(rule.says, settings, secrets=False)),
            rule.chart,
            tuple(rule_text.worded(rule.rulings, settings, secrets=False)),
        )
        for rule in rules
    )
    used = [
        (game.table_for(role), f"{rule.key} {rule.title}") for rule in rules for role in rule.tables
    ]
    used += [(game.table(key), "Rolled for each new character") for key in settings.creation_tables]
    shown = (
        ShownTable(table.name, use, table.ours, chart_of(game, table))
        for table, use in sorted(used, key=lambda pair: len(pair[0].rows) > 40)
    )
    return Handout(game.campaign.name, clauses, tuple(shown) if with_tables else (), text.credits)
