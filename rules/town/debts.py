"""Running up debts, and paying them off."""

from rules import words
from rules.creatures import accounts
from rules.engine import Game, Play, action
from rules.model.character import Character, Debt
from rules.model.money import Purse, money
from rules.model.record import find, put, without
from rules.refusal import Refusal


def _debt(game: Game, who: int, id: int) -> tuple[Character, Debt]:
    debtor = game.character(who)
    if (debt := find(debtor.debts, id)) is None:
        raise Refusal("That debt is settled already.")
    return debtor, debt


def _reduce(play: Play, who: int, debt: Debt, copper: int) -> None:
    debtor, left = play.character(who), debt.amount - copper
    debts = put(debtor.debts, debt.but(amount=left)) if left else without(debtor.debts, debt.id)
    play.put(debtor.but(debts=debts))


@action("pay debt")
def pay(play: Play, who: int, debt: int, payer: int | None = None, amount: str = "") -> str:
    """Without an amount: as much as the purse allows."""
    debtor, owed = _debt(play, who, debt)
    source = play.character(payer or who)
    copper = min(owed.amount, Purse.parse(amount).worth if amount.strip() else source.purse.worth)
    if not copper:
        raise Refusal(f"{source.name} has nothing to pay with.")
    accounts.pay(play, source.id, copper, f"Debt: {owed.reason}")
    if owed.creditor is not None:
        accounts.earn(play, owed.creditor, Purse.of(copper), "Back wages")
    _reduce(play, who, owed, copper)
    whose = "a" if source.id == who else f"{debtor.name}'s"
    left = f"{money(owed.amount - copper)} still owed" if copper < owed.amount else "Paid in full"
    text = f"{source.name} pays {money(copper)} of {whose} debt: {owed.reason}."
    play.log("downtime", text, left, [debtor, source])
    return f"paying {debtor.name}'s debt"


@action("forgive debt")
def forgive(play: Play, who: int, debt: int) -> str:
    debtor, owed = _debt(play, who, debt)
    _reduce(play, who, owed, owed.amount)
    text = f"{debtor.name}'s debt of {money(owed.amount)} is struck off: {owed.reason}."
    play.log("ruling", text, who=[debtor])
    return f"forgiving {debtor.name}'s debt"


@action("incur debt")
def incur(play: Play, who: int, amount: str, reason: str) -> str:
    debtor, copper = play.character(who), Purse.parse(amount).worth
    if not copper:
        raise Refusal("Say how much is owed.")
    reason = words.name(reason) if reason.strip() else "A debt"
    accounts.owe(play, who, copper, reason)
    play.log("downtime", f"{debtor.name} owes {money(copper)}: {reason}.", who=[debtor])
    return f"{debtor.name}'s debt"
