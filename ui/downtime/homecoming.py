"""The end of an adventure, with its arithmetic shown first."""

from functools import partial
from typing import Any

from rules import limits, words
from rules.adventure import division, homecoming, pay_day
from rules.adventure.division import Portion, Spoils
from rules.adventure.haul import sell_treasure
from rules.adventure.pay_day import Hand
from rules.combat import ending
from rules.creatures import inventory, levels
from rules.engine import Action, Game
from rules.model.character import Character
from rules.model.item import Item
from rules.model.money import Purse, in_gold, money
from rules.model.world import Plan
from rules.typed_numbers import changed
from ui.desk import Desk, Page, by_id
from ui.kit.pen import Pen
from ui.shared import haul, parts
from ui.shared.fields import within

_HEADS = ("Takes a share", "XP", "", "Coin share", "Coin", "")
_HANDS = ("Retainer", "Wage", "Morale", "Bonus to stay", "Modifier", "")
_R7 = "A retainer takes half a share of XP out of the total, so that nothing is lost."


class HomecomingPage(Page):
    title = "End adventure"
    secret = True

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._stay = desk.game.campaign.stay

    @property
    def game(self) -> Game:
        return parts.settled(self.desk)

    @property
    def _plan(self) -> Plan:
        return self.game.campaign.adventure.plan

    def _set(self, field: str, value: Any) -> Action:
        return homecoming.set_plan(self._plan.but(**{field: value}))

    def _set_for(self, field: str, id: int, value: Any) -> Action:
        return self._set(field, {**getattr(self._plan, field), id: value})

    def draw(self, ui: Pen) -> None:
        if self.desk.controller.campaign.stay > self._stay:
            self.desk.host.go("Downtime")
            return
        reckoning = division.reckon(self.game)
        with ui.row():
            self.heading(ui, "Nothing is rolled or paid until you say so.")
            ui.button(
                "Divide the spoils", homecoming.end_adventure(), "primary", why_not=self._why_not()
            )
            self.done(ui, "Not yet")
        with ui.scroll():
            with ui.card("The division", gap=6):
                self._division(ui, reckoning)
            if hands := pay_day.reckon(self.game, reckoning):
                with ui.card("Do they stay on?"), parts.table(ui, 4, 4, 2, 3, 2, 7, heads=_HANDS):
                    for hand in hands:
                        self._retainer(ui, hand)
            with ui.card("The haul", gap=4):
                haul.draw(ui, self.desk, partial(self._recipient, ui, reckoning))

    def _why_not(self) -> str:
        if self.game.fight:
            return "A fight is under way. End it first."
        begun = self.game.campaign.adventure.begun
        return "" if begun or division.took_part(self.game) else "There is nobody in the party."

    def _division(self, ui: Pen, reckoning: Spoils) -> None:
        portions = {portion.character.id: portion for portion in reckoning.portions}
        hired = sum(portion.character.service is not None for portion in reckoning.portions)
        sums = reckoning.sums
        among = words.counted(len(portions) - hired, "PC") + (f" + {hired} × ½" if hired else "")
        with ui.row():
            ui.label(f"{reckoning.xp:,} XP", "name")
            ui.label(f"({sums or 'nothing'}) ÷ ({among})", "dim", stretch=1, tip=_R7)
            ui.label("Award more", "dim")
            ui.field(
                "Extra XP",
                self._plan.extra_xp,
                lambda t: self._set("extra_xp", changed(t or "0", self._plan.extra_xp)),
                "small",
                width=70,
            )
        if paused := ending.unbanked(self.game):
            beaten = words.listed(words.counted(e.count, e.name.lower()) for e in paused)
            ui.text(
                f"With {beaten} from a paused fight. Its survivors stay where they are.", "warn"
            )
        if worth := inventory.worth(self.game.campaign.adventure.items):
            with ui.row("treasure"):
                text = "Gems and jewellery wait in the common fund, unless you say whose, below."
                ui.label(text, "warn" if inventory.worth(reckoning.unclaimed) else "dim", stretch=1)
                tip = "It becomes coin, and divides by the shares. The XP is the same."
                ui.button(
                    f"Sell the treasure for {money(worth)}", sell_treasure(), "small", tip=tip
                )
        with parts.table(ui, 6, 2, 4, 2, 5, 4, heads=_HEADS):
            for character in division.took_part(self.game):
                ui.rule(len(_HEADS))
                self._line(ui, character, portions.get(character.id))
        with ui.row():
            over = (
                f"{reckoning.xp_over:,} XP is left over. " if reckoning.xp_over and portions else ""
            )
            ui.label(
                f"{over}The odd {money(reckoning.remainder)} goes to"
                if reckoning.remainder
                else over,
                "dim",
            )
            if reckoning.remainder:
                home = by_id(portion.character for portion in reckoning.portions)
                ui.choice(
                    "The remainder goes to",
                    home,
                    reckoning.remainder_to,
                    partial(self._set, "remainder_to"),
                )
            ui.stretch()
            ui.label("To the common fund first", "dim")
            ui.field(
                "To the common fund", money(reckoning.to_fund) if reckoning.to_fund else "",
                self._set_fund, "small",
                hint="50 gp or 10%", width=110, tip="Off the top of the coin. The XP is the same.",
            )  # fmt: skip

    def _set_fund(self, text: str) -> Action:
        if "%" not in text:
            return self._set("to_fund", Purse.parse(text.strip() or "0").worth)
        share = within("The fund's per cent", 0, 100, text.replace("%", ""))
        return self._set("to_fund", self.game.campaign.adventure.coins.worth * share // 100)

    def _count(self, id: int, counted: bool) -> Action:
        others = tuple(each for each in self._plan.left_out if each != id)
        return self._set("left_out", others if counted else (*others, id))

    def _line(self, ui: Pen, character: Character, portion: Portion | None) -> None:
        id = character.id
        tip = "Survivors who took part share the XP and the coin."
        check = parts.tick(ui, character.name, portion is not None, partial(self._count, id), tip)
        check.setEnabled(division.survived(character))
        if portion is None:
            why = "turned to stone" if character.statue else "left out"
            ui.label(character.fate.kind if character.fate else why, "dim", stretch=5)
            return
        ui.label(f"{portion.xp:,}", "figure")
        notes = words.dotted(
            f"{portion.base:,} {words.signed(portion.bonus)}%" if portion.bonus else "",
            "one-level cap" if portion.capped else "",
            "half share" if character.service else "",
        )
        ui.label(notes, "small", tip=notes)
        share = f"{portion.share}%"
        ui.field(
            f"{character.name}'s share",
            share,
            lambda t: self._set_for("shares", id, changed(t.replace("%", ""), portion.share)),
            "small",
            width=64,
        )
        with ui.column(gap=0):
            ui.label(money(portion.copper), "figure", tip=money(portion.copper))
            if portion.treasure:
                ui.label(f"and {money(portion.treasure)} in treasure", "small")
        with ui.row(gap=0):
            if not character.level and portion.xp:
                ui.chip("takes a class", "warn")
            elif levels.can_rise(self.game, character.but(xp=character.xp + portion.xp)):
                ui.chip("level up", "warn")
            ui.stretch()

    def _retainer(self, ui: Pen, hand: Hand) -> None:
        name, employer, bonus = hand.retainer.name, hand.employer, hand.bonus
        change = partial(self._set_for, "bonuses", hand.retainer.id)
        ui.label(name, "strong", tip=name)
        wage = in_gold(hand.wage) if hand.wage else "–"
        wage += f", {in_gold(hand.unpaid)} unpaid" if hand.unpaid else ""
        tip = f"The wage of the adventure, or of its last day, from {employer.name}."
        ui.label(wage, "warn" if hand.unpaid else "", tip=tip)
        if employer.fate:
            ui.label(f"No check: {employer.name} is {employer.fate.kind}.", "dim", stretch=4)
            return
        ui.label(str(hand.morale), tip="2d6 at or under this, with the modifier, stays.")
        ui.field(
            f"{name}'s bonus", money(bonus.amount) if bonus.amount else "",
            lambda text: change(bonus.but(amount=Purse.parse(text.strip() or "0").worth)),
            hint="none", width=100, tip=f"From {employer.name}'s purse.",
        )  # fmt: skip
        tip = "What the bonus, or the treatment, is worth to the check."
        ui.number(
            f"{name}'s modifier", bonus.modifier, lambda n: change(bonus.but(modifier=n)),
            *limits.MODIFIER, live=False, tip=tip,
        )  # fmt: skip
        if hand.bonus_met:
            ui.label(f"{hand.chance}% to stay with {employer.name}", "dim")
        else:
            ui.label(f"Beyond {employer.name}'s purse", "bad")

    def _recipient(self, ui: Pen, reckoning: Spoils, item: Item) -> None:
        home = by_id(portion.character for portion in reckoning.portions)
        taker = next((p.character.id for p in reckoning.portions if item in p.items), None)
        options = {None: "Nobody yet"} | home
        ui.choice(
            f"Who takes {item.title}", options, taker, partial(self._set_for, "recipients", item.id)
        )
