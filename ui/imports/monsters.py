"""The preview of stat lines and files of monsters."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from data.importers import StatLine, read_monster_file, read_stat_lines
from rules import dice, limits, words
from rules.combat import muster
from rules.combat.muster import Arrival
from rules.library import bestiary, descriptions
from rules.model.monster import Monster
from rules.typed_numbers import whole
from ui.desk import Desk
from ui.imports.several import Several
from ui.kit.grid import Cell, Grid, GridRow
from ui.kit.pen import Pen
from ui.shared import monster_form

MOST_KINDS = 50  # in one fight


@dataclass
class _Draft:
    arrival: Arrival
    remarks: list[str]
    marks: dict[str, str]

    @classmethod
    def of(cls, line: StatLine) -> "_Draft":
        assumed = {
            "name": line.name, "armour_class": line.armour_class, "hit_dice": line.hit_dice,
            "speeds": line.speeds or None, "morale": line.morale, "alignment": line.alignment,
            "routines": line.routines,
        }  # fmt: skip
        derived = {
            "hit_points": line.hit_points or line.hit_point_dice, "thac0": line.thac0,
            "save_as": line.save_as, "xp": line.xp,
        }  # fmt: skip
        marks = {field: "assumed" for field, stated in assumed.items() if stated is None}
        marks |= {field: "derived" for field, stated in derived.items() if stated is None}
        known = tuple(line.hit_points or ())
        count = line.number or str(line.count or len(known) or 1)
        return cls(Arrival(line.monster(), count, known), line.remarks, marks)


class MonsterImport(Several):
    """With `kept`, the bestiary is the likelier goal. It is given the first new key."""

    title = "Import monsters"
    hint = "Paste stat lines or blocks here, one monster or many."
    example = (
        "3 Weir Eels: AC 6, HD 2+1, hp 9, 12, 7, MV 90' (30'), #AT 3, D 1-4/1-4/1-8, Save F2, ML 8"
    )

    def __init__(
        self, desk: Desk, text: str = "", kept: Callable[[str], None] | None = None
    ) -> None:
        self._kept = kept
        self._drafts: list[_Draft] = []
        super().__init__(desk, text)

    def read(self, source: str | Path) -> None:
        lines = read_monster_file(source) if isinstance(source, Path) else read_stat_lines(source)
        self._drafts = [_Draft.of(line) for line in lines]
        self.start()

    def _row(self, number: int) -> GridRow:
        draft = self._drafts[number]
        cells = Cell(draft.arrival.monster.name), self.mark(number, len(draft.remarks))
        return GridRow(cells, faded=number in self.left_out)

    def body(self, ui: Pen) -> None:
        draft, count = self._drafts[self.chosen], len(self._drafts)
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
            with ui.card(key="monster", stretch=1), ui.scroll():
                self.remarks(ui, draft.remarks)
                ui.text(f"Attacks: {descriptions.routines(draft.arrival.monster)}", "strong")
                self._numbers(ui, draft.arrival)
                monster_form.draw(ui, self.game, draft.arrival.monster, self._correct, draft.marks)
        wanted = count - len(self.left_out)
        why_not = "" if wanted else "Every one is left out."
        crowd = (
            f"At most {MOST_KINDS} kinds can join a fight at once." if wanted > MOST_KINDS else ""
        )
        with ui.row("choices"):
            ui.label(words.counted(wanted, "kind") + " of monster", "dim", stretch=1)
            keep = ui.button(
                "Add to the bestiary", self._keep, "primary" if self._kept else "", why_not=why_not
            )
            send = ui.button(
                "Add to the fight",
                self._send,
                "" if self._kept else "primary",
                why_not=why_not or crowd,
            )
            self.accept = keep if self._kept else send

    def _numbers(self, ui: Pen, arrival: Arrival) -> None:
        draft = self._drafts[self.chosen]

        def recount(text: str) -> None:
            draft.arrival = draft.arrival.but(count=str(dice.parse(text)))

        def set_hit_points(text: str) -> None:
            each = tuple(map(whole, text.replace(",", " ").split()))
            for hp in each:
                limits.hit_points(hp)
            draft.arrival = draft.arrival.but(hit_points=each)

        with ui.row("numbers", gap=6):
            ui.label("For the fight:", "small")
            ui.field("How many", arrival.count, recount, width=64, tip="A number or dice.")
            ui.label("with hit points", "small")
            known = ", ".join(map(str, arrival.hit_points))
            ui.field("Hit points of each", known, set_hit_points, hint="Rolled", stretch=1)

    def _correct(self, monster: Monster) -> None:
        draft = self._drafts[self.chosen]
        old, draft.arrival = draft.arrival.monster, draft.arrival.but(monster=monster)
        draft.marks = {
            f: m for f, m in draft.marks.items() if getattr(old, f) == getattr(monster, f)
        }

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
