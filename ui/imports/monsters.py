"""The preview of stat lines and files of monsters."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from data.importers import StatLine
from data.importers.monsters.from_sheet import COLUMNS
from data.importers.monsters.source import monster_layouts, read_monsters
from data.importers.reading.columns import Layout
from data.importers.reading.sheet import Content
from rules import dice, limits, words
from rules.combat import muster
from rules.combat.muster import Arrival
from rules.library import bestiary, descriptions, plausibility
from rules.model.monster import Monster
from rules.progress import steps
from rules.typed_numbers import wholes
from ui.desk import Desk
from ui.imports import column_strip, proposals
from ui.imports.several import Several
from ui.kit.grid import Cell, Grid, GridRow
from ui.kit.pen import Pen
from ui.shared import captions, monster_form
from ui.shared.captions import WRONG, Mark

MOST_KINDS = 50  # in one fight


@dataclass
class _Draft:
    line: StatLine
    arrival: Arrival
    remarks: list[str]
    marks: dict[str, Mark]

    @classmethod
    def of(cls, line: StatLine) -> "_Draft":
        monster, filled, words_for = line.completed()
        marks = {f: Mark(word, line.doubts.guessed.get(f, "")) for f, word in words_for.items()}
        known = tuple(line.hit_points or ())
        count = line.number or str(line.count or len(known) or 1)
        return cls(line, Arrival(monster, count, known), line.doubts + filled, marks)

    @property
    def wrong(self) -> dict[str, str]:
        return plausibility.of_monster(self.arrival.monster, self.arrival.hit_points)

    @property
    def used(self) -> list[str]:
        ticked = (each for each in self.line.proposals if each.held_by(self.arrival.monster))
        return [*self.line.doubts.used, *(part for p in ticked for part in p.parts or [p.said])]


class MonsterImport(Several):
    """With `kept`, the bestiary is the likelier goal. It is given the first new key."""

    title = "Import monsters"
    hint = "Paste stat lines or blocks here, one monster or many."
    lines_shown = 6
    fields = column_strip.field_names(COLUMNS.fields)
    lay_out, under = staticmethod(monster_layouts), staticmethod(COLUMNS.under)
    example = (
        "For example:\n"
        "3 Weir Eels: AC 6, HD 2+1, hp 9, 12, 7, MV 90' (30'), #AT 3, D 1-4/1-4/1-8, Save F2, ML 8"
    )

    def __init__(
        self, desk: Desk, text: str = "", kept: Callable[[str], None] | None = None
    ) -> None:
        self._kept = kept
        self._drafts: list[_Draft] = []
        super().__init__(desk, text)

    def read(self, content: Content, layouts: list[Layout]) -> None:
        lines = read_monsters(content, layouts, self.game.book)
        self._drafts = [_Draft.of(line) for line in steps(lines)]
        self.start([draft.wrong for draft in self._drafts])

    def used(self) -> Iterator[list[str]]:
        return (draft.used for draft in self._drafts)

    def _row(self, number: int) -> GridRow:
        draft = self._drafts[number]
        cells = Cell(draft.arrival.monster.name), self.mark(number, len(draft.remarks))
        return GridRow(cells, faded=number in self.left_out)

    def body(self, ui: Pen) -> None:
        draft, count = self._drafts[self.chosen], len(self._drafts)
        grid = None
        with ui.row(stretch=1):
            if count > 1:
                with ui.column("list", width=224):
                    grid = ui.widget(Grid, stretch=1)
                    grid.on_select = self.choose
                    columns = [("Monster", 0), ("Remarks", 88)]
                    grid.show_rows(
                        "Monsters read",
                        columns,
                        range(count),
                        self._row,
                        [self.chosen],
                        headed=False,
                    )
                    self.leave_out_check(ui)
            with ui.card(key="monster", stretch=1), ui.scroll() as form:
                self.keep_in_view(grid, form)
                self._monster(ui, draft)
        wanted = count - len(self.left_out)
        why_not = "" if wanted else "Every one is left out."
        crowd = (
            f"At most {MOST_KINDS} kinds can join a fight at once." if wanted > MOST_KINDS else ""
        )
        with ui.row("choices"):
            anyway = self.last_word(ui, words.counted(wanted, "kind") + " of monster")
            keep = ui.button(
                f"Add to the bestiary{anyway}",
                self._keep,
                "primary" if self._kept else "",
                why_not=why_not,
            )
            send = ui.button(
                f"Add to the fight{anyway}",
                self._send,
                "" if self._kept else "primary",
                why_not=why_not or crowd,
            )
            self.accept = keep if self._kept else send

    def _monster(self, ui: Pen, draft: _Draft) -> None:
        monster, wrong = draft.arrival.monster, self.wrong[self.chosen]
        marks = draft.marks | {field: Mark(WRONG, why) for field, why in wrong.items()}
        self.remarks(ui, draft.remarks, wrong.values())
        with ui.row("attacks"):
            captions.caption(ui, "Attacks", marks.get("routines"))
            ui.text(descriptions.routines(monster), "strong", stretch=1)
        proposals.draw(ui, self.game, monster, draft.line.proposals, self._correct)
        self._numbers(ui, draft)
        monster_form.draw(ui, self.game, monster, self._correct, marks)

    def _numbers(self, ui: Pen, draft: _Draft) -> None:
        arrival = draft.arrival

        def recount(text: str) -> None:
            draft.arrival = draft.arrival.but(count=dice.tidy(text))

        def set_hit_points(text: str) -> None:
            each = wholes(text)
            for hp in each:
                limits.hit_points(hp)
            draft.arrival = draft.arrival.but(hit_points=each)
            self.wrong[self.chosen] = draft.wrong

        with ui.row("numbers", gap=6):
            captions.caption(ui, "For the fight", draft.marks.get("count"))
            ui.field("How many", arrival.count, recount, width=64, tip="A number or dice.")
            ui.label("with hit points", "small")
            known = ", ".join(map(str, arrival.hit_points))
            ui.field("Hit points of each", known, set_hit_points, hint="Rolled", stretch=1)

    def _correct(self, monster: Monster) -> None:
        draft = self._drafts[self.chosen]
        old, draft.arrival = draft.arrival.monster, draft.arrival.but(monster=monster)
        draft.marks = {
            f: m for f, m in draft.marks.items() if getattr(old, f, 0) == getattr(monster, f, 0)
        }
        self.wrong[self.chosen] = draft.wrong
        if any(each.held_by(old) != each.held_by(monster) for each in draft.line.proposals):
            self.mark_again()

    def _wanted(self) -> tuple[Arrival, ...]:
        return tuple(d.arrival for n, d in enumerate(self._drafts) if n not in self.left_out)

    def _keep(self) -> None:
        monsters = tuple(arrival.monster for arrival in self._wanted())
        if self.bring_in(bestiary.keep(monsters)):
            if self._kept:
                self._kept(self.game.campaign.monsters[-len(monsters)].key)
            self.leave()

    def _send(self) -> None:
        if self.bring_in(muster.add_arrivals(self._wanted())):
            self.desk.host.go("Combat")
