"""Days in town, with what they will cost shown first."""

from functools import partial

from rules import clock, words
from rules.creatures import events, savings, status, triggers
from rules.engine import Action, Game
from rules.engine.traits import Facts
from rules.model.money import in_gold
from rules.town import downtime, forecast
from rules.town.forecast import Stay
from ui.desk import Desk
from ui.forms import Ask, Form
from ui.kit.controls import Entries
from ui.kit.fields import Number
from ui.kit.pen import Pen
from ui.shared import parts
from ui.shared.crowd import Crowd

_HEADS = ("Charged", "Has here", "Board", "Wages", "Left", "")
_WIDTHS = (5, 3, 3, 2, 3, 10)
_UNCHARGED = "One who is not charged still heals, and does not sleep rough."


class Upkeep:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._days = 7
        self._charged: dict[int, bool] = {}  # where it is not simply who is here tonight
        self._payers: dict[int, int] = {}
        self._stay = desk.game.campaign.stay
        self._crowd = Crowd()
        self._field: Number | None = None

    def draw(self, ui: Pen, narrow: bool) -> None:
        game = parts.settled(self._desk)
        if game.campaign.stay != self._stay:
            # A tick or a favour from the last stay would charge someone unasked.
            self._stay, self._charged, self._payers = game.campaign.stay, {}, {}
        pcs = [character for character in game.roster if character.is_pc]
        charged = tuple(c.id for c in pcs if self._charged.get(c.id, c.present))
        here = {character.id for character in pcs}
        payers = {id: payer for id, payer in self._payers.items() if {id, payer} <= here}
        stays = forecast.reckon(
            game, days := events.days_before_a_stop(game, self._days), charged, payers
        )
        columns = 5 if narrow else 6
        listed = [c for c in game.roster if c.is_pc or stays[c.id].dies_on]
        shown = self._crowd.some(ui, listed, lambda c: c.id in charged or stays[c.id].troubled)
        with parts.table(ui, *_WIDTHS[:columns], heads=_HEADS[:columns]):
            for stay in (stays[character.id] for character in shown):
                ui.rule(columns)
                self._line(ui, stay, stay.character.id in charged)
                if not narrow or stay.troubled or stay.character.id in payers:
                    with ui.flow(gap=4, stretch=columns if narrow else 0):
                        self._warnings(ui, stay, payers)
        held = (
            each
            for who in pcs
            for each in triggers.waiting(game, who, "night in town", Facts(game))
        )
        if nightly := list(dict.fromkeys(each.power.name for each in held)):
            ui.text(
                f"Each night, after board and not in these sums: {words.some(nightly)}.", "warn"
            )
        for day, event in events.between(game, game.clock, game.clock + days * clock.DAY)[:3]:
            stop = f"Time stops on {game.calendar.name(day)}, after {words.counted(days, 'day')}"
            ui.text(
                f"{stop}{', for a secret' if event.secret else ''}: {words.sentence(event.text)}",
                "secret" if event.secret else "warn",
            )
        with ui.flow("days", gap=8):
            keep, unit = partial(setattr, self, "_days"), " day" if self._days == 1 else " days"
            self._field = ui.number("Days", self._days, keep, 1, forecast.LONGEST, suffix=unit)
            ui.button(
                f"Spend {words.counted(days, 'day')}",
                partial(self._spend, charged, payers),
                "" if game.away else "primary",
                tip="Board and wages are paid, wounds heal 1d3 a day, and spells come back.",
                why_not=game.busy,
            )
            ui.button(
                "Charge a flat sum instead",
                partial(self._ask_flat, charged, payers),
                tip="Any sum, in place of daily upkeep.",
                why_not="" if charged else "Tick those who are to pay.",
            )

    def _spend(self, charged: tuple[int, ...], payers: dict[int, int]) -> Action:
        """If an event cuts them short, the rest stay in the box."""
        days = self._days
        self._days = days - events.days_before_a_stop(self._desk.controller.game, days) or days
        return downtime.spend_days(days, charged, payers)

    def take_focus(self) -> None:
        if self._field:
            self._field.setFocus()
            self._field.selectAll()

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

    def _line(self, ui: Pen, stay: Stay, charged: bool) -> None:
        who = stay.character
        if who.is_pc:
            parts.tick(
                ui, who.name, charged, partial(self._charged.__setitem__, who.id), _UNCHARGED
            )
        else:
            ui.label(who.name, "name")
        game = self._desk.game
        saved = who.saved_in(game.location.id).coins
        tip = f"{who.purse} in the purse, and {saved} saved here" if saved.worth else str(who.purse)
        _figure(ui, in_gold(savings.means(game, who)), tip)
        board = in_gold(stay.spent_on_board) if stay.board_asked else "–"
        if stay.board_missed:
            asked = in_gold(stay.board_asked)
            board = f"{board.removesuffix(' gp') if asked.endswith('gp') else board} of {asked}"
        _figure(ui, board)
        _figure(ui, in_gold(stay.wages) if stay.wages and who.is_pc else "–")
        _figure(ui, in_gold(stay.left))

    def _warnings(self, ui: Pen, stay: Stay, payers: dict[int, int]) -> None:
        game, who = self._desk.game, stay.character
        if stay.dies_on:
            day = _day(game, stay.dies_on, who.dies_at)
            ui.chip(f"dies on {day}", "bad")
            ui.button("Treat", status.remedy(who), "link", name=f"Treat {who.name}")
        if stay.from_fund:
            ui.chip(f"{in_gold(stay.from_fund)} from the common fund")
        if stay.gaol:
            ui.chip(f"in gaol {words.counted(stay.gaol, 'day')}")
        if stay.rough or who.id in payers:
            if stay.rough:
                rolls = words.counted(forecast.rough_rolls(game, who, stay.rough), "roll")
                text = f"sleeps rough from {_day(game, stay.first_rough_day)}"
                ui.chip(text, "warn", f"No healing, and {rolls} on the table.")
            payer = game.character(payers[who.id]).name if who.id in payers else "Someone"
            friends = partial(self._friends, who.id)
            ui.menu(f"{payer} pays", friends, "small", name=f"Who pays for {who.name}")
        if stay.unpaid and who.is_pc:
            ui.chip(
                f"will owe {in_gold(stay.unpaid)} in wages", "warn", "An unpaid wage is a debt."
            )


def _day(game: Game, number: int, time: int | None = None) -> str:
    """Of the stay, or by its date where there are months."""
    time = time or game.clock + (number - 1) * clock.DAY
    return game.calendar.on(time) if game.calendar.months else f"day {number:,}"


def _figure(ui: Pen, text: str, tip: str = "") -> None:
    ui.label(text, "figure", tip=tip or text)
