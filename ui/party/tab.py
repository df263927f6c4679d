"""The roster, one character's sheet, or the character being rolled up."""

from collections.abc import Hashable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from rules import clock, words
from rules.characters import creation, sheet
from rules.creatures import levels, status
from rules.engine import Action, figures
from rules.model.character import Character
from rules.model.money import in_gold
from ui.desk import Desk
from ui.kit.boxes import Scroll
from ui.kit.grid import Cell, Grid, GridRow
from ui.kit.pen import Pen
from ui.party import rolling_up, sheet_page
from ui.shared import chips, parts
from ui.shared.crowd import Crowd
from ui.shared.reflowing import Reflowing

_GONE = (
    ("Name", 150),
    ("Class", 110),
    ("Fate", 80),
)


class PartyTab(Reflowing):
    title = "Party"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._showing: int | None = None
        self._wants_newest = 0  # any character with an id from this one up
        self._gone: int | None = None
        self._crowd = Crowd()
        self._page: tuple[int, bool] | None = None

    def subject(self) -> Hashable:
        return self._showing

    def turn_to(self, id: int | None) -> None:
        self._showing, self._wants_newest = id, 0
        self.redraw()

    def _turn_page(self, page: tuple[int, bool] | None) -> None:
        """A new page starts at its top, and no field of it gets the keys by accident."""
        if page != self._page:
            self._page = page
            for area in self.findChildren(Scroll):
                area.verticalScrollBar().setValue(0)
            if self.isAncestorOf(QApplication.focusWidget() or self):
                self.setFocus()

    def roll_up(self) -> Action | None:
        if draft := creation.draft(self.game):
            self.turn_to(draft.id)
            return None
        return self.add(creation.start())

    def add_at_random(self) -> Action:
        return self.add(creation.random_character())

    def add(self, action: Action) -> Action:
        """Whoever the action makes is shown."""
        self._wants_newest = self.game.campaign.next_id
        return action

    def draw(self, ui: Pen) -> None:
        game = self.game
        settled = self.desk.controller.campaign.characters
        if self._wants_newest and (new := [c for c in settled if c.id >= self._wants_newest]):
            self._showing = new[0].id
        if not self.desk.controller.question:
            self._wants_newest = 0
        shown, back = game.find(self._showing), partial(self.turn_to, None)
        self._turn_page((shown.id, shown.on_roster) if isinstance(shown, Character) else None)
        if not isinstance(shown, Character):
            self._roster(ui)
        elif shown.draft:
            with ui.column("draft", stretch=1):
                rolling_up.draw(ui, self, shown, back)
        else:
            with ui.column("sheet", stretch=1):
                sheet_page.draw(ui, self, shown, back)

    def _roster(self, ui: Pen) -> None:
        game = self.game
        with ui.flow("heading") if self.narrow else ui.row("heading"):
            ui.label("Roster", "title")
            count = f"{len(game.present)} of {len(game.roster)} here tonight"
            ui.label(count if game.roster else "", "dim", stretch=1)
            ui.button("Enter from paper", partial(self.desk.host.open, "quick entry"))
            tip = "A complete, legal character, in one click."
            ui.button("Random character", self.add_at_random, tip=tip)
            text = "Go on rolling up" if creation.draft(game) else "Roll up a character"
            ui.button(text, self.roll_up, "primary")
        with ui.scroll("roster"):
            with ui.card("In play"):
                if not game.roster:
                    ui.text("Nobody yet. Roll someone up, or enter a character from paper.")
                else:
                    heads: tuple[str, ...] = ("Tonight", "Player", "Class", "XP", "Purse", "", "")
                    stretches: tuple[int, ...] = (6, 4, 3, 3, 3, 3, 0)
                    if self.narrow:
                        heads, stretches = ("Tonight", "Player", "Class", ""), (6, 4, 3, 0)
                    shown = self._crowd.some(ui, game.roster)
                    with ui.cells(*stretches, heads=heads, gap=8):
                        for character in shown:
                            self._line(ui, character)
            if gone := [c for c in game.campaign.characters if c.fate and c.on_roster]:
                self._the_gone(ui, gone)

    def _line(self, ui: Pen, character: Character) -> None:
        game, id = self.game, character.id
        name, open_sheet = character.name, partial(self.turn_to, id)
        with ui.row(gap=2):
            if character.service and not game.character(character.service.employer).fate:
                ui.label("", width=14)
            tip = "In tonight's party. Retainers come and go with their employer."
            here = partial(sheet.set_present, id)
            ui.check("", character.present, here, name=name, tip=tip, width=22)
            parts.name(ui, name, open_sheet)
        employer = game.character(character.service.employer).name if character.service else ""
        ui.label(f"serves {employer}" if employer else character.player, "dim")
        ui.label(figures.title(game, character))
        if not self.narrow:
            self._affairs(ui, character)
        ui.button("Sheet", open_sheet, "small", name=f"{name}'s sheet")

    def _affairs(self, ui: Pen, character: Character) -> None:
        game = self.game
        left = levels.to_go(game, character)
        ui.label(f"{character.xp:,}", tip=f"{left:,} to the next level" if left else "")
        ui.label(in_gold(character.purse.worth))
        with ui.row():
            for text, tone in chips.affairs(game, character)[:1]:
                ui.chip(text, tone)
            ui.stretch()

    def _the_gone(self, ui: Pen, gone: list[Character]) -> None:
        gone.sort(key=lambda character: -character.fate.time if character.fate else 0)
        chosen = next((character for character in gone if character.id == self._gone), gone[0])
        with ui.card(key="gone"):
            with ui.row():
                ui.label(
                    f"THE DEAD AND THE DEPARTED · {words.figure(len(gone))}", "caption", stretch=1
                )
                ui.button("Sheet", partial(self.turn_to, chosen.id), "small", name="Their sheet")
                verb = "Raise" if chosen.dead else "Bring back"
                ui.button(f"{verb} {chosen.name}", status.bring_back(chosen.id), "small")
            grid = ui.widget(Grid)
            grid.on_open = self.turn_to
            grid.on_select = lambda keys: setattr(self, "_gone", next(iter(keys), None))
            ids, row = [character.id for character in gone], lambda n: GridRow(self._cells(gone[n]))
            columns = (*_GONE, ("Day", parts.date_width(self.game, 80)), ("Cause", 0))
            grid.show_rows("The dead and the departed", columns, ids, row, [chosen.id])
            grid.setFixedHeight(ui.look.px(28 * min(len(gone), 10) + 32))

    def _cells(self, character: Character) -> tuple[Cell, ...]:
        fate = character.fate
        assert fate
        return (
            Cell(character.name, bold=True),
            Cell(figures.title(self.game, character), "dim"),
            Cell(fate.kind, "bad" if character.dead else "text"),
            Cell(self.game.calendar.title(clock.day(fate.time))),
            Cell(fate.cause, "dim", tip=fate.cause),
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        idle = not (self.desk.form or self.desk.controller.question or self.desk.complaint)
        if event.key() == Qt.Key.Key_Escape and self._showing and idle:
            self.turn_to(None)
        else:
            event.ignore()
