"""Coin in and out of a purse, and debts. Every movement is a line of the character's account."""

from rules.engine import Play
from rules.model.character import Character, Debt, Payment
from rules.model.money import Purse, money
from rules.refusal import Refusal


def set_purse(play: Play, id: int, purse: Purse, reason: str) -> Character:
    character = play.character(id)
    account = character.account
    if change := purse.worth - character.purse.worth:
        account = (*account, Payment(play.clock, change, reason))
    return play.put(character.but(purse=purse, account=account))


def earn(play: Play, id: int, coins: Purse, reason: str) -> Character:
    return set_purse(play, id, play.character(id).purse + coins, reason)


def pay(play: Play, id: int, copper: int, reason: str) -> Character:
    character = play.character(id)
    if copper > character.purse.worth:
        has = money(character.purse.worth)
        raise Refusal(f"{character.name} has {has}, which will not pay {money(copper)}.")
    return set_purse(play, id, character.purse.less(copper), reason)


def pay_what_can_be(play: Play, id: int, copper: int, reason: str) -> int:
    paid = min(copper, play.character(id).purse.worth)
    pay(play, id, paid, reason)
    return paid


def owe(play: Play, id: int, copper: int, reason: str, creditor: int | None = None) -> None:
    """What is owed to one creditor is kept as one debt."""
    if copper <= 0:
        return
    character = play.character(id)
    debts = list(character.debts)
    for index, debt in enumerate(debts):
        if creditor is not None and debt.creditor == creditor:
            debts[index] = debt.but(amount=debt.amount + copper)
            break
    else:
        debts.append(Debt(play.new_id(), copper, reason, play.clock, creditor))
    play.put(character.but(debts=tuple(debts)))


def hand_over_wages(play: Play, retainer: Character, paid: int, unpaid: int) -> None:
    """R21: from the employer's purse to the retainer's. The rest is a debt."""
    assert retainer.service
    employer, reason = retainer.service.employer, f"{retainer.name}'s wages"
    pay(play, employer, paid, reason)
    earn(play, retainer.id, Purse.of(paid), "Wages")
    owe(play, employer, unpaid, reason, retainer.id)


def pay_wages(play: Play, retainer: Character, copper: int) -> int:
    """As far as the employer's purse goes. Returns what is left owing."""
    assert retainer.service
    unpaid = max(0, copper - play.character(retainer.service.employer).purse.worth)
    hand_over_wages(play, retainer, copper - unpaid, unpaid)
    return unpaid


def owing(copper: int) -> str:
    """The end of a journal line about a payment."""
    return f", and owes {money(copper)}" if copper else ""
