"""The campaign's name, the game time, Undo, who rolls, and whether all is saved."""

from collections.abc import Callable

from PySide6.QtCore import QSize

from data.store.atomic import Busy
from rules import clock
from rules.chronicle import dates
from rules.creatures import edits, timers
from rules.engine import Action
from rules.model.terms import DiceMode
from ui import theme
from ui.desk import Desk
from ui.forms import Ask, Form
from ui.kit.pen import Pen
from ui.shared import parts
from ui.shared.reflowing import Reflowing

DICE_MODES: dict[DiceMode, str] = {
    "app": "the app rolls", "totals": "players call their totals",
    "players": "players roll their own", "real": "all dice are real",
}  # fmt: skip
_DICE_TIP = (
    "A total has the bonuses on the player's sheet in it. With “roll their own” and “all dice are "
    "real” you give the bare die, and the app adds them. Secret rolls are always the app's."
)


def ask_name(desk: Desk) -> None:
    name = Ask("Name", desk.game.campaign.name, width=300)
    desk.ask(Form("Rename the campaign.", "Rename", edits.rename_campaign, name))


def ask_time(desk: Desk) -> None:
    def set_clock(day: str, hour: int, minute: int) -> Action:
        return timers.set_clock(dates.read(desk.game, day), hour, minute)

    now = desk.game.clock
    fields = (
        parts.ask_day(desk.game, clock.day(now)),
        Ask("Hour", now % clock.DAY // clock.HOUR, limits=(0, 23)),
        Ask("Minute", now % clock.HOUR // clock.MINUTE, limits=(0, 59)),
    )
    hint = "Going forward ends whatever runs out on the way. Nobody is charged, and nobody heals."
    desk.ask(Form("Set the game clock.", "Set the clock", set_clock, *fields, hint=hint))


class TopBar(Reflowing):
    role = "bar"
    pad = (12, 5)

    def __init__(self, desk: Desk, show_players: Callable[[], None]) -> None:
        super().__init__(desk)
        self._show_players = show_players

    def draw(self, ui: Pen) -> None:
        game, controller = self.game, self.desk.controller
        tight = self.lanes < 4 + bool(game.calendar.months)  # a date matters more than the name
        with ui.row(gap=6 if tight else 12):
            if not (tight and game.calendar.months):
                ui.label(game.campaign.name, "name", most=320)
            when = f"Session {game.session.id} · {game.calendar.when(game.clock)}"
            ui.button(when, lambda: ask_time(self.desk), "quiet", tip="Set the game clock.")
            tip = "Dates and events, and the number of the session."
            ui.button("Calendar", lambda: self.desk.host.open("calendar"), "link", tip=tip)
            ui.stretch()
            name = self.desk.undo_name
            why_not = "" if name else "There is nothing to undo."
            text = f"Undo {name or ''}".strip()
            undo = ui.button(
                text,
                controller.undo,
                "left",
                tip=text,
                why_not=why_not,
                width=110 if tight else 220,
            )
            if undo.icon().isNull():
                undo.setIcon(theme.icon("icons/undo"))
            undo.setIconSize(QSize(ui.look.px(16), ui.look.px(16)))
            modes = {mode: f"Dice: {text}" for mode, text in DICE_MODES.items()}
            mode = game.campaign.dice_mode
            ui.choice("Who rolls", modes, mode, edits.set_dice_mode, tip=_DICE_TIP)
            tip = "A window for a second screen, with only what the players may know."
            ui.button("Player window", self._show_players, tip=tip)
            if isinstance(controller.save_error, Busy):
                tip = "Another program has the file open. It is saved as soon as that lets go."
                ui.label("Saving…", "warn", tip=tip, width=64)
            elif controller.save_error:
                ui.label("Not saved", "bad", width=64)
            else:
                ui.label("✓ Saved", "dim", tip="Every action is saved at once.", width=64)
