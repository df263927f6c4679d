"""Running a fight."""

from functools import lru_cache, partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics, QKeyEvent, QResizeEvent

from rules.characters import creation
from rules.combat import ending, initiative, muster, order, sighting
from rules.model.fight import Fight, Foe
from ui import theme
from ui.combat import buttons, card, options, rows
from ui.combat.commands import CombatCommands
from ui.desk import Desk
from ui.kit.controls import Button, MenuButton
from ui.kit.fields import Line
from ui.kit.grid import Grid
from ui.kit.pen import Pen
from ui.shared.stat_field import StatField, suggestions

_ROOMY, _TALL, _TEXT = 690, 380, 15
_SYSTEMS = {"side": "By side", "individual": "Individual"}
_SYSTEM_TIP = (
    "By side: a d6 each, and the higher side acts first. Individual: a die by quickness, low "
    "acts first, and ties act at once. A change holds for this fight, from its next round."
)


@lru_cache(maxsize=1024)
def _width(name: str) -> int:
    return QFontMetrics(theme.Look().font(_TEXT, bold=True)).horizontalAdvance(name)


class CombatTab(CombatCommands):
    title = "Combat"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._grid: Grid | None = None
        self._add: Line | None = None
        self._more: MenuButton | None = None
        self._first_step: Button | None = None
        self._narrow = self._short = False
        self._foes = 0
        self._shown_actor: int | None = None

    def draw(self, ui: Pen) -> None:
        game, fight, veiled = self.game, self.game.fight, self.desk.secrets_hidden
        self._narrow, self._short = self._room()
        if not self.desk.controller.question:
            self.selection.follow(game)
        self.selection.selected = [id for id in self.selection.selected if game.find(id)]
        self._first_step = None
        with ui.row("heading"):
            self._heading(ui, fight)
        if fight is None:
            self._waiting(ui)
        self._table(ui, fight)
        # Where there is no height for both, the table matters more than buttons that must wait.
        self._more = None
        if (fight or game.party) and not self._short:
            with ui.column("card", role="card", pad=10) as box:
                box.setEnabled(not self.desk.controller.question)
                if actor := game.find(self.selection.actor):
                    card.draw(ui, game, self.selection, actor, self._narrow, veiled)
                elif fight:
                    buttons.between_rounds(ui, self, fight)
                self._more = buttons.draw(ui, self, actor, self._narrow)
                about = actor or next(iter(self.selection.chosen(game)), None)
                about = None if veiled and isinstance(about, Foe) else about
                text = f"{about.name}: {card.facts(game, about)}" if about else " "
                ui.label(text, "small", tip=text.strip())
        # Once the monsters are in, the keys are wanted for the fight.
        if (
            (foes := len(fight.foes) if fight else 0) > self._foes
            and self._add
            and self._add.hasFocus()
        ):
            self.take_focus()
        self._foes = foes

    @property
    def steady(self) -> bool:
        return self.game.fight is not None

    def _room(self) -> tuple[bool, bool]:
        """In a small window, or at a large zoom, rows of controls wrap."""
        px = theme.current().px
        narrow = self.isVisible() and self.width() < px(_ROOMY)
        asking = bool(self.desk.controller.question or self.desk.form)
        return narrow, narrow and asking and self.height() < px(_TALL)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._room() != (self._narrow, self._short):
            self._shown_actor = None
            self.redraw_resized()

    def _heading(self, ui: Pen, fight: Fight | None) -> None:
        if fight is None:
            ui.label("No fight", "title")
        else:
            acting = order.acting(self.game)
            ui.label(f"Round {fight.round}" if fight.round else "Ready", "title")
            if acting and fight.system == "individual" and not fight.free_round:
                ui.label(f"Count {fight.count}", "dim")
            elif acting and not self._narrow:
                ui.label("The party acts" if acting[0].side == "party" else "Monsters act", "dim")
            system = fight.next_system or fight.system
            ui.choice("Initiative", _SYSTEMS, system, initiative.switch_system, tip=_SYSTEM_TIP)
            if fight.next_system and not self._narrow:
                ui.label("next round", "small")
            ui.menu(
                "Fight", partial(options.for_fight, self.game, fight), name="Options of the fight"
            )
        if not self._narrow:
            ui.blank(1)
        self._add = self._add_field(ui)
        self._add.setMinimumWidth(ui.look.px(60 if self._narrow else 170))
        if fight and any(foe.arriving for foe in fight.foes):
            tip = (
                "The players see new monsters now, when one acts, or at the next initiative. "
                "To keep some out of sight, first select them and use More > Hide from the players."
            )
            ui.button("Show them", sighting.show_arrivals(), name="Show the monsters", tip=tip)
        if fight:
            tip = "Banks the XP for the monsters overcome, and keeps the party's wounds."
            ui.button("End fight", ending.end_fight(), tip=tip)
        else:
            ui.button("Bestiary", partial(self.desk.host.open, "bestiary"))

    def _add_field(self, ui: Pen) -> Line:
        field = ui.widget(StatField, stretch=3)
        tip = "Counts, dice and plurals work: “2d4 wolves and an ogre”. The key I comes here."
        field.describe("Add monsters", "Add: “4 goblins”, or paste a stat line", tip)
        field.on_enter = muster.add_monsters
        field.on_stats = partial(self.desk.host.open, "import monsters")
        field.suggest = lambda text: suggestions(self.game, text)
        return field

    def _waiting(self, ui: Pen) -> None:
        if not self.game.party:
            with ui.card("First, the party"):
                ui.text("Type the characters in from their sheets, or have the app make some.")
                with ui.row():
                    self._first_step = ui.button(
                        "Enter a character", partial(self.desk.host.open, "quick entry"), "primary"
                    )
                    ui.button("Random character", creation.random_character())
                    ui.stretch()
        elif self.desk.secrets_hidden:
            ui.text("Monsters that the players have not seen are left out. F9 shows any.")
        else:
            ui.text(
                "Name some monsters above to start a fight. Traps and potions work without one."
            )
        for fight in [fight for fight in self.game.campaign.fights if fight.round][:3]:
            with ui.row(fight.id, role="due", pad=(10, 4)):
                ui.label(f"Paused in round {fight.round}: {fight.title}", stretch=1)
                ui.button("Resume", muster.resume(fight.id), "small primary")

    def _table(self, ui: Pen, fight: Fight | None) -> None:
        game, selection = self.game, self.selection
        self._grid = grid = ui.widget(Grid, stretch=1)
        grid.text_size, grid.on_select, grid.on_key = _TEXT, self._select, self._key
        grid.entries = lambda: options.for_selected(self.desk, selection.chosen(self.game))
        grid.setSelectionMode(Grid.SelectionMode.ExtendedSelection)
        targets = [target.id for target in selection.targets(game)] if selection.actor else []
        busy = selection.actor if self.desk.controller.question else None
        here, row = (
            rows.of_fight(game, fight, selection.actor, targets, busy, self.desk.secrets_hidden)
            if fight
            else rows.of_party(game, selection.actor)
        )
        height = 36 if len(here) <= 10 else 33 if len(here) <= 12 else 28
        names = max((_width(game.creature(id).name) for id in here), default=0)
        columns = rows.columns(fight, names + 16)
        grid.show_rows("Combatants", columns, here, row, selection.selected, height, bool(here))
        if selection.actor != self._shown_actor:
            self._shown_actor = selection.actor
            grid.reveal(selection.actor)

    # The keyboard

    def take_focus(self) -> None:
        widget = self._grid if self._grid and self._grid.table.keys else self._first_step
        (widget or self._add or self).setFocus()

    def to_add_field(self) -> None:
        if self._add:
            self._add.setFocus()

    def _select(self, ids: list[int]) -> None:
        self.selection.select(self.game, ids, clicked=not (self._grid and self._grid.by_key))

    def _key(self, event: QKeyEvent) -> bool:
        game, selection, text = self.game, self.selection, event.text()
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            selection.step(game, 1 if event.key() == Qt.Key.Key_Right else -1)
        elif text in ("+", "=", "-"):
            modifier = selection.aim.modifier + (-1 if text == "-" else 1)
            selection.aim = selection.aim.but(modifier=max(-20, min(20, modifier)))
        elif text and text in "123456789" and not game.fight and self._add:
            # With no foe to target, it is the start of "4 goblins".
            self._add.setFocus()
            self._add.setText(text)
        elif text and text in "123456789":
            selection.number(game, int(text))
        else:
            return False
        self.redraw()
        return True

    def more(self) -> None:
        if self._more:
            self._more.menu().popup(self._more.mapToGlobal(self._more.rect().topLeft()))
