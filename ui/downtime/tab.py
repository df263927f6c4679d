"""Life in town: upkeep, carousing, debts and the market."""

from functools import partial

from PySide6.QtCore import QTimer

from rules import words
from rules.characters import market
from rules.creatures import inventory
from rules.model.item import Item
from rules.model.money import in_gold, money
from rules.town import locations
from ui.desk import Desk, by_id
from ui.downtime import debts
from ui.downtime.carousing import Carousing
from ui.downtime.savings import Savings
from ui.downtime.upkeep import Upkeep
from ui.kit.boxes import Box, Scroll
from ui.kit.pen import Pen
from ui.shared import parts, shop, using
from ui.shared.reflowing import Reflowing


class DowntimeTab(Reflowing):
    title = "Downtime"
    _area: Scroll

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._upkeep, self._carousing = Upkeep(desk), Carousing(desk)
        self._savings = Savings(desk)
        self._shopper: int | None = None

    def draw(self, ui: Pen) -> None:
        with ui.flow(gap=8) if self.narrow else ui.row():
            self._heading(ui)
        if not self.game.roster:
            text = "Days in town, carousing, debts and the market are here once there is a party."
            parts.first_a_party(ui, self.desk, text)
            return
        with ui.scroll() as self._area:
            if goods := self.game.campaign.fund.items:
                self._unclaimed(ui, goods)
            with ui.card("Upkeep", gap=6):
                self._upkeep.draw(ui, self.narrow)
            using.buttons(ui, self.desk, "town", self.game.present)
            with self.side_by_side(ui):
                with ui.card(key="carousing", stretch=1, gap=6):
                    self._carousing.draw(ui)
                    ui.stretch()
                with ui.card(key="debts", stretch=1, gap=6):
                    debts.draw(ui, self.desk)
                    ui.stretch()
            with ui.card("Market"):
                self._market(ui)
            with ui.card(key="savings", gap=6):
                self._savings.draw(ui)

    def _unclaimed(self, ui: Pen, goods: tuple[Item, ...]) -> None:
        with ui.row("unclaimed", pad=(10, 0)):
            text = f"Nobody's yet: {words.some([inventory.shown(item) for item in goods], 3)}."
            ui.label(text, "warn", stretch=1)
            ui.button("Hand out", self.to_savings, "link", tip="They are in the common fund.")

    def to_savings(self) -> None:
        QTimer.singleShot(0, self, self._scroll_to_savings)  # once the tab is laid out

    def _scroll_to_savings(self) -> None:
        for card in self.findChildren(Box):
            if card.key == "savings":
                self._area.verticalScrollBar().setValue(card.y())

    def to_days(self) -> None:
        if self.game.roster:
            self._upkeep.take_focus()

    def _heading(self, ui: Pen) -> None:
        game, adventure = self.game, self.game.campaign.adventure
        ui.label("Away from" if game.away else "In town", "title")
        parts.place_choice(ui, self.desk)
        stay = f" · this stay: {words.counted(game.campaign.days_in_town, 'day')}"
        cost = f"{money(locations.upkeep(game))} a day"
        ui.label(cost if game.away else cost + stay, "dim", stretch=1)
        if not game.away:
            parts.journey(ui, self.desk)
        if adventure.begun:
            ui.button("End adventure", partial(self.desk.host.open, "homecoming"), "primary")
        if not adventure.under_way:
            why_not = "" if game.roster else "There is nobody to go."
            ui.button(
                "Set out on an adventure",
                partial(self.desk.host.open, "setting out"),
                why_not=why_not,
            )

    def _market(self, ui: Pen) -> None:
        shopper = parts.one_of(self.game, self._shopper)
        wares = [
            (
                f"{inventory.shown(item)}, {money(market.fetches(shopper, item))}",
                partial(shop.ask_sale, self.desk, shopper, item),
            )
            for item in shopper.items
        ]
        with self.side_by_side(ui):
            with ui.row("who"):
                ui.choice(
                    "Who shops",
                    by_id(self.game.roster),
                    shopper.id,
                    self.sets("_shopper"),
                    most=150,
                )
                ui.label(in_gold(shopper.purse.worth), "dim", tip=str(shopper.purse))
            with ui.row("what", stretch=1):
                with ui.column(stretch=1):
                    shop.buy_line(ui, self.game, shopper)
                tip = "Used goods fetch half price, and treasure its worth."
                ui.menu("Sell", lambda: wares or [("Nothing to sell", None)], tip=tip)
                tip = "Coin in and out."
                ui.button("Account", partial(self.desk.host.open, "account", shopper.id), tip=tip)
