"""A character's account of coin in and out."""

from rules import clock
from rules.model.character import Character
from rules.model.money import money
from ui.desk import Desk, Page, by_id
from ui.kit.grid import Cell, Grid, GridRow
from ui.kit.pen import Pen
from ui.shared import parts

_COLUMNS = (("For", 0), ("In", 130), ("Out", 130), ("Left", 140))


class AccountPage(Page):
    title = "Account"

    def __init__(self, desk: Desk, who: int) -> None:
        super().__init__(desk)
        self._who = who

    def draw(self, ui: Pen) -> None:
        found = self.game.find(self._who)
        owner = found if isinstance(found, Character) else None
        with ui.row():
            ui.label(self.title, "title")
            ui.choice(
                "Whose account",
                by_id(filter(None, [*self.game.roster, owner])),
                self._who,
                self.sets("_who"),
            )
            owes = f" · owes {money(owner.owes)}" if owner and owner.owes else ""
            ui.label(f"In the purse: {owner.purse}{owes}" if owner else "", "dim", stretch=1)
            self.done(ui)
        rows, left = [], owner.purse.worth if owner else 0
        for payment in reversed(owner.account if owner else ()):
            amount = money(abs(payment.amount))
            cells = (
                Cell(self.game.calendar.title(clock.day(payment.time)), "dim"),
                Cell(payment.reason),
                Cell(amount if payment.amount > 0 else "", "good"),
                Cell(amount if payment.amount < 0 else "", "foe"),
                Cell(money(left), "dim"),
            )
            rows.append(GridRow(cells))
            left -= payment.amount
        if not rows:
            ui.text("No coin has come or gone yet.")
        columns = ("Day", parts.date_width(self.game, 80)), *_COLUMNS
        ui.widget(Grid, stretch=1).show_list("Payments", columns, rows)
