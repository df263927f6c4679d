"""Days in town, with what they will cost shown first."""

from functools import partial

from rules import status, words
from rules.model.money import in_gold
from rules.town import downtime, forecast
from rules.town.forecast import Stay
from ui.desk import Desk
from ui.forms import Ask, Form
from ui.kit.controls import Entries
from ui.kit.pen import Pen

_HEADS = ("Charged", "Purse", "Board", "Wages", "Left", "")
_UNCHARGED = "One who is not charged still heals, and does not sleep rough."


class Upkeep:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._days = 7
        self._charged: dict[int, bool] = {}  # where it is not simply who is here tonight
        self._payers: dict[int, int] = {}

    def draw(self, ui: Pen) -> None:
        game = self._desk.game
        pcs = [character for character in game.roster if character.is_pc]
        charged = tuple(c.id for c in pcs if self._charged.get(c.id, c.present))
        here = {character.id for character in pcs}
        payers = {id: payer for id, payer in self._payers.items() if {id, payer} <= here}
        stays = forecast.reckon(game, self._days, charged, payers)
        with ui.cells(4, 3, 2, 2, 3, 8, heads=_HEADS, gap=10):
            for stay in stays.values():
                if stay.character.is_pc or stay.dies_on:
                    self._line(ui, stay, stay.character.id in charged, payers)
        spell = words.counted(self._days, "day")
        with ui.row():
            ui.number(
                "Days",
                self._days,
                partial(setattr, self, "_days"),
                1,
                forecast.LONGEST,
                suffix=" days",
            )
            tip = "Board and wages are paid, wounds heal 1d3 a day, and spells come back."
            ui.button(
                f"Spend {spell}",
                downtime.spend_days(self._days, charged, payers),
                "primary",
                tip=tip,
            )
            ui.button("Charge a flat sum instead", partial(self._ask_flat, charged, payers))
            ui.stretch()

    def _ask_flat(self, charged: tuple[int, ...], payers: dict[int, int]) -> None:
        names = words.listed(self._desk.game.character(id).name for id in charged) or "nobody"
        hint = "No time passes. One who cannot meet it pays what there is, and sleeps rough."
        charge = partial(downtime.flat_charge, charged, payers=payers)
        self._desk.ask(
            Form(f"Charge {names}.", "Charge", charge, Ask("Sum for each", hint="10 gp"), hint=hint)
        )

    def _friends(self, id: int) -> Entries:
        pcs = [c for c in self._desk.game.roster if c.is_pc and c.id != id]
        friends = [
            (f"{c.name}, {in_gold(c.purse.worth)}", partial(self._payers.__setitem__, id, c.id))
            for c in pcs
        ]
        return [*friends, None, ("Nobody", partial(self._payers.pop, id, None))]

    def _line(self, ui: Pen, stay: Stay, charged: bool, payers: dict[int, int]) -> None:
        game, who = self._desk.game, stay.character
        if who.is_pc:
            ui.check(
                who.name,
                charged,
                partial(self._charged.__setitem__, who.id),
                "name",
                tip=_UNCHARGED,
            )
        else:
            ui.label(who.name, "name")
        ui.label(in_gold(who.purse.worth), "figure", tip=str(who.purse))
        ui.label(in_gold(stay.spent_on_board) if stay.spent_on_board else "–", "figure")
        ui.label(in_gold(stay.wages) if stay.wages and who.is_pc else "–", "figure")
        ui.label(in_gold(stay.left), "figure")
        with ui.flow(gap=4):
            if stay.dies_on:
                ui.chip(f"dies on day {stay.dies_on}", "bad")
                ui.button("Treat", status.treat(who.id), "link", name=f"Treat {who.name}")
            if stay.gaol:
                ui.chip(f"in gaol {words.counted(stay.gaol, 'day')}")
            if stay.rough:
                rolls = words.counted(forecast.rough_rolls(game, who, stay.rough), "roll")
                ui.chip(
                    f"sleeps rough from day {stay.gaol + stay.rested + 1}",
                    "warn",
                    f"{rolls} on the table.",
                )
            if stay.unpaid and who.is_pc:
                ui.chip(f"will owe {in_gold(stay.unpaid)}", "warn", "An unpaid wage is a debt.")
            if stay.rough or who.id in payers:
                text = (
                    f"{game.character(payers[who.id]).name} pays"
                    if who.id in payers
                    else "Someone pays"
                )
                ui.menu(text, partial(self._friends, who.id), "small")
