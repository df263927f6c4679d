"""Life in town: upkeep, carousing, debts and the market."""

from functools import partial

from rules import clock, pack, words
from rules.characters import levels
from rules.model.character import Character, Debt
from rules.model.money import GP, money
from rules.town import carousing, debts, locations
from ui import shop
from ui.desk import Desk, Panel, by_id
from ui.downtime.account import AccountPage
from ui.downtime.homecoming import HomecomingPage
from ui.downtime.locations import place_choice
from ui.downtime.setting_out import SettingOutPage
from ui.downtime.upkeep import Upkeep
from ui.forms import Ask, Form
from ui.kit.controls import Entries
from ui.kit.pen import Pen
from ui.party import belongings

DEBTS_SHOWN = 12


class DowntimeTab(Panel):
    title = "Downtime"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._upkeep = Upkeep(desk)
        self._reveller: int | None = None
        self._sum: int | None = None
        self._shopper: int | None = None

    def draw(self, ui: Pen) -> None:
        game, adventure = self.game, self.game.campaign.adventure
        with ui.row():
            ui.label("Away from" if adventure.under_way else "In town", "title")
            place_choice(ui, self.desk)
            stay = words.counted(game.campaign.days_in_town, "day")
            ui.label(f"{money(locations.upkeep(game))} a day · this stay: {stay}", "dim", stretch=1)
            if adventure.begun:
                ui.button("End adventure", lambda: HomecomingPage(self.desk).open(), "primary")
            if not adventure.under_way:
                ui.button("Set out on an adventure", lambda: SettingOutPage(self.desk).open())
        if not game.roster:
            ui.text("Nobody is in town. Add a character on the Party tab.")
            ui.stretch()
            return
        with ui.scroll():
            with ui.card("Upkeep"):
                self._upkeep.draw(ui)
            with ui.row():
                with ui.card("Carousing", stretch=1, gap=6):
                    self._carousing(ui)
                    ui.stretch()
                with ui.card(key="debts", stretch=1, gap=6):
                    self._debts(ui)
                    ui.stretch()
            with ui.card("Market"):
                self._market(ui)

    def _one_of(self, id: int | None) -> Character:
        roster = self.game.roster
        return next((c for c in roster if c.id == id), None) or min(
            roster, key=lambda c: not c.present
        )

    def _choose_reveller(self, id: int) -> None:
        self._reveller, self._sum = id, None

    def _carousing(self, ui: Pen) -> None:
        game, reveller = self.game, self._one_of(self._reveller)
        size, rolled = game.location.size, game.rules.carousing == "rolled"
        afford = max(1, min(carousing.MOST[size], reveller.purse.worth // GP))
        gold = self._sum or min(afford, 100)
        with ui.row():
            ui.choice("Who carouses", by_id(game.roster), reveller.id, self._choose_reveller)
            if rolled:
                ui.label(f"The bill is {carousing.BILL[size]} gp", "dim", stretch=1)
            else:
                tip = f"A {size} can swallow up to {carousing.MOST[size]:,} gp."
                ui.number("Sum to spend", gold, self.sets("_sum"), 1, 99_999, suffix=" gp", tip=tip)
                ui.label(
                    f"for {carousing.experience(game, reveller, gold * GP):,} XP", "dim", stretch=1
                )
        needed = levels.needed_for(game, reveller, reveller.level + 1)
        short = (
            f"{needed - reveller.xp:,} XP short of level {reveller.level + 1} · "
            if needed and needed > reveller.xp
            else ""
        )
        ui.text(f"{short}has {money(reveller.purse.worth)}")
        risk = f"{carousing.mishap_chance(game, reveller)}% chance of a mishap"
        ui.text(risk + "; what cannot be paid is a debt" * rolled)
        if objection := carousing.objection(game, reveller):
            ui.text(objection, "warn")
        tip = "Each gp is experience. A failed save against poison brings a mishap. Once a stay."
        ui.button(
            "Carouse" if rolled else f"Carouse for {gold:,} gp",
            carousing.carouse(reveller.id, str(gold)),
            tip=tip,
        )

    def _ask_debt(self) -> None:
        roster = by_id(self.game.roster)
        fields = (
            Ask("Sum", hint="30 gp"),
            Ask("For", width=220),
            Ask("Who", next(iter(roster)), roster),
        )
        self.desk.ask(
            Form("A new debt.", "Add it", lambda sum, why, who: debts.incur(who, sum, why), *fields)
        )

    def _debt_options(self, debtor: Character, debt: Debt) -> Entries:
        def ask_part() -> None:
            pay = partial(debts.pay, debtor.id, debt.id, None)
            self.desk.ask(
                Form(f"{debtor.name} pays part of {money(debt.amount)}.", "Pay", pay, Ask("Sum"))
            )

        friends = [c for c in self.game.roster if c.id != debtor.id and c.purse.worth]
        return [
            ("Pay part…", ask_part),
            ("Paid by", [(c.name, debts.pay(debtor.id, debt.id, c.id)) for c in friends]),
            ("Strike it off", debts.forgive(debtor.id, debt.id)),
        ]

    def _debts(self, ui: Pen) -> None:
        owed = [(character, debt) for character in self.game.roster for debt in character.debts]
        with ui.row():
            ui.label("DEBTS", "caption", stretch=1)
            ui.button("Add a debt", self._ask_debt, "link")
        if not owed:
            ui.text("Nobody owes anything.")
        for debtor, debt in owed[:DEBTS_SHOWN]:
            with ui.row(debt.id, gap=6):
                with ui.column(gap=0, stretch=1):
                    ui.label(debtor.name, "strong")
                    ui.label(
                        f"{debt.reason}, day {clock.day(debt.time):,}", "small", tip=debt.reason
                    )
                ui.label(money(debt.amount), "figure")
                can = min(debt.amount, debtor.purse.worth)
                text = f"Pay {money(can)}" if 0 < can < debt.amount else "Pay"
                why_not = "" if can else f"{debtor.name}'s purse is empty."
                ui.button(
                    text,
                    debts.pay(debtor.id, debt.id),
                    "small",
                    why_not=why_not,
                    name=f"Pay {debtor.name}'s debt",
                )
                options = partial(self._debt_options, debtor, debt)
                ui.menu(
                    "", options, "small", name=f"Options of {debtor.name}'s debt"
                ).setFixedWidth(ui.look.px(26))
        if len(owed) > DEBTS_SHOWN:
            ui.label(f"And {len(owed) - DEBTS_SHOWN:,} more, shown as these are paid.", "small")

    def _market(self, ui: Pen) -> None:
        shopper = self._one_of(self._shopper)
        wares = [
            (pack.shown(i), partial(belongings.ask_sale, self.desk, shopper, i))
            for i in shopper.items
        ]
        with ui.row():
            ui.choice("Who shops", by_id(self.game.roster), shopper.id, self.sets("_shopper"))
            ui.label(money(shopper.purse.worth), "dim")
            with ui.column(stretch=1):
                shop.buy_line(ui, self.game, shopper)
            ui.menu(
                "Sell",
                lambda: wares or [("Nothing to sell", None)],
                tip="Used goods fetch half price.",
            )
            ui.button(
                "Account", lambda: AccountPage(self.desk, shopper.id).open(), tip="Coin in and out."
            )
