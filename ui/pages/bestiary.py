"""The bestiary: find a monster, read it, send it into the fight, or change it."""

from collections.abc import Hashable
from functools import partial

from rules import dice, words
from rules.combat import muster
from rules.library import bestiary
from rules.model.monster import Attack, Monster
from ui.desk import Desk, Page
from ui.kit.controls import Entries
from ui.kit.grid import Cell, Grid, GridRow
from ui.kit.handling import commit_pending
from ui.kit.pen import Pen
from ui.pages import monster_card
from ui.shared import monster_form
from ui.shared.stat_field import StatField

_BLANK = Monster("New monster", "1", routines=((Attack("Attack", "1d6"),),))


class BestiaryPage(Page):
    title = "Bestiary"
    secret = True

    def __init__(self, desk: Desk, key: str = "") -> None:
        super().__init__(desk)
        self._key, self._wanted, self._count = key, "", "1"
        self._editing = False
        self._listed: list[Monster] = []
        self._source: object = None

    def subject(self) -> Hashable:
        return self._key

    def _found(self) -> list[Monster]:
        if self._source != (source := (self.game.campaign.monsters, self._wanted)):
            self._source, self._listed = source, bestiary.search(self.game, self._wanted)
        return self._listed

    def _search(self, text: str) -> None:
        self._wanted, self._editing = text, False
        found = [*bestiary.matches(self.game, text), *self._found()]
        self._key = found[0].key if found and text.strip() else self._key

    def _choose(self, keys: list[str]) -> None:
        for key in keys:
            commit_pending()
            self._key = key

    def _step(self, step: int) -> None:
        if keys := [monster.key for monster in self._found()]:
            now = keys.index(self._key) if self._key in keys else -step
            self._key = keys[max(0, min(len(keys) - 1, now + step))]
            self.redraw()

    def draw(self, ui: Pen) -> None:
        found, known = self._found(), self.game.bestiary
        if self._key not in known:
            self._key, self._editing = found[0].key if found else next(iter(known)), False
        with ui.row():
            self.heading(ui, words.counted(len(known), "monster"))
            ui.button("New monster", partial(self._add, _BLANK))
            tip = "From stat lines, a spreadsheet or Foundry."
            ui.button("Import", self.import_monsters, name="Import monsters", tip=tip)
            self.done(ui)
        with ui.row(stretch=1):
            with ui.column("list", width=240):
                self._list(ui, found)
            with ui.card(key="monster", stretch=1):
                self._monster(ui, known[self._key])

    def _list(self, ui: Pen, found: list[Monster]) -> None:
        find = ui.widget(StatField)
        if find is not self.first_stop:
            self.first_stop = find
            find.stepped.connect(self._step)
        find.describe("Find a monster", "Find, or paste a stat line")
        find.on_text, find.on_stats = self._search, self.import_monsters
        if find.text() != self._wanted:
            find.setText(self._wanted)

        def row(number: int) -> GridRow:
            monster = found[number]
            mark = "edited" if monster.key in self.game.book.monsters else "yours"
            name = Cell(monster.name, chips=((mark, "plain"),) if monster.id else ())
            return GridRow((name, Cell(monster.hit_dice, "dim")))

        grid = ui.widget(Grid, stretch=1)
        grid.on_select, keys = self._choose, [monster.key for monster in found]
        grid.show_rows("Monsters", [("Name", 0), ("HD", 58)], keys, row, [self._key], 26)
        if not found:
            ui.text("No monster has that name.")

    def _monster(self, ui: Pen, monster: Monster) -> None:
        with ui.row(gap=6):
            ui.label(monster.name, "title", stretch=1, tip=monster.name)
            text = "Finish editing" if self._editing else "Edit"
            ui.button(text, partial(self.sets("_editing"), not self._editing))
            ui.menu("More", partial(self._more, monster), name="Options of the monster")
        with ui.scroll(self._editing):
            if self._editing:
                monster_form.draw(ui, self.game, monster, lambda new: bestiary.keep((new,)))
            else:
                monster_card.draw(ui, self.game, monster)
        with ui.row("send", gap=6):
            ui.label("How many", "dim")
            send = partial(self._send, monster)
            ui.line(
                "How many", lambda _: send(), value=self._count, on_text=self.sets("_count"),
                width=70, tip="A number, or dice such as 2d4.",
            )  # fmt: skip
            ui.button("Add to the fight", send, "primary")
            ui.stretch()

    def _more(self, monster: Monster) -> Entries:
        name = f"{monster.everyday_name[: words.MAX_NAME - 7]} (copy)"
        bundled = monster.key in self.game.book.monsters
        discard = bestiary.discard(monster.key) if monster.id else None
        return [
            ("Make a copy", partial(self._add, monster.but(name=name, key="", id=0, aliases=()))),
            ("Reset to the book's" if bundled else "Delete the monster", discard),
        ]

    def _add(self, monster: Monster) -> None:
        if self.perform(bestiary.keep((monster,))):
            self._show(self.game.campaign.monsters[-1].key)
            self._editing = True
            self.redraw()

    def _show(self, key: str) -> None:
        self._key, self._wanted, self._editing = key, "", False

    def import_monsters(self, text: str = "") -> None:
        self.desk.host.open("import monsters", text, self._show)

    def _send(self, monster: Monster) -> None:
        arrival = muster.Arrival(monster, str(dice.parse(self._count)))
        if self.perform(muster.add_arrivals((arrival,))):
            self.desk.host.go("Combat")
