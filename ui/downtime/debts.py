"""Who owes what, and paying it off."""

from functools import partial

from rules.model.character import Character, Debt
from rules.model.money import in_gold, money
from rules.town import debts
from ui.desk import Desk, by_id
from ui.forms import Ask, Form
from ui.kit.controls import Entries
from ui.kit.pen import Pen
from ui.shared import parts

SHOWN = 12


def _ask_new(desk: Desk) -> None:
    roster = by_id(desk.game.roster)
    fields = Ask("Sum", hint="30 gp"), Ask("For", width=220), Ask("Who", next(iter(roster)), roster)
    desk.ask(
        Form("A new debt.", "Add it", lambda sum, why, who: debts.incur(who, sum, why), *fields)
    )


def _options(desk: Desk, debtor: Character, debt: Debt) -> Entries:
    def ask_part() -> None:
        title = f"{debtor.name} pays part of {money(debt.amount)}."
        pay, field = partial(debts.pay, debtor.id, debt.id, None), Ask("Sum", hint="all there is")
        desk.ask(Form(title, "Pay", pay, field))

    friends = [
        (f"{c.name}, {in_gold(c.purse.worth)}", debts.pay(debtor.id, debt.id, c.id))
        for c in desk.game.roster
        if c.id not in (debtor.id, debt.creditor) and c.purse.worth
    ]
    return [
        ("Pay part…", ask_part if debtor.purse.worth else None),
        ("Paid by", friends),
        ("Strike it off", debts.forgive(debtor.id, debt.id)),
    ]


def _line(ui: Pen, desk: Desk, debtor: Character, debt: Debt) -> None:
    name, has = f"{debtor.name}'s debt", debtor.purse.worth
    with ui.column(gap=0, stretch=1):
        ui.label(debtor.name, "strong", tip=debtor.name)
        ui.label(f"{debt.reason}, {desk.game.calendar.on(debt.time)}", "small", tip=debt.reason)
    ui.label(in_gold(debt.amount), "figure", tip=money(debt.amount))
    text = f"Pay {in_gold(has)}" if 0 < has < debt.amount else "Pay"
    why_not = "" if has else f"{debtor.name}'s purse is empty."
    ui.button(text, debts.pay(debtor.id, debt.id), "small", why_not=why_not, name=f"Pay {name}")
    parts.options(ui, name, partial(_options, desk, debtor, debt))


def draw(ui: Pen, desk: Desk) -> None:
    owed = [(character, debt) for character in desk.game.roster for debt in character.debts]
    with parts.captioned(ui, "Debts"):
        ui.button("Add a debt", partial(_ask_new, desk), "link")
    if not owed:
        ui.text("Nobody owes anything.")
    for debtor, debt in owed[:SHOWN]:
        with ui.row(debt.id, gap=6):
            _line(ui, desk, debtor, debt)
    if len(owed) > SHOWN:
        ui.label(f"And {len(owed) - SHOWN:,} more, shown as these are paid.", "small")
