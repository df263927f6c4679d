"""R21: what some days in town will cost, worked out before any die is rolled."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from rules.clock import DAY
from rules.creatures import savings
from rules.engine import Game
from rules.model.character import Character
from rules.refusal import Refusal
from rules.town import locations

LONGEST = 3_650


@dataclass
class Stay:
    """One character's days. Sums are in copper."""

    character: Character
    days: int  # alive and at liberty
    left: int  # in the purse, and saved in this town
    gaol: int = 0
    rough: int = 0
    board: dict[int, int] = field(default_factory=dict)  # by who pays it
    from_fund: int = 0
    spent_on_board: int = 0  # their own, and friends'
    wages: int = 0  # paid by an employer, or earned by a retainer
    unpaid: int = 0
    dies_on: int | None = None  # the first day is 1
    board_missed: int = 0  # the price of the rough nights

    @property
    def troubled(self) -> bool:
        return bool(self.dies_on or self.gaol or self.rough or self.unpaid or self.from_fund)

    @property
    def first_rough_day(self) -> int:
        return self.gaol + self.rested + 1

    @property
    def board_asked(self) -> int:
        return self.spent_on_board + self.board_missed

    @property
    def rested(self) -> int:
        return self.days - self.rough


def _stay(game: Game, character: Character, days: int) -> Stay:
    stay = Stay(character, days, savings.means(game, character))
    if character.dies_at is not None and character.dies_at <= game.clock + days * DAY:
        stay.dies_on = days = max(1, -((game.clock - character.dies_at) // DAY))
    for held in character.conditions:
        if held.name == "in gaol":
            term = days if held.ends is None else -((game.clock - held.ends) // DAY)
            stay.gaol = min(days, term)
    stay.days = 0 if character.statue else days - stay.gaol  # it neither eats, heals nor earns
    return stay


def check_days(days: int) -> None:
    if not 1 <= days <= LONGEST:
        raise Refusal(f"Spend from 1 to {LONGEST:,} days at once.")


def reckon(
    game: Game, days: int, charged: Collection[int], payers: Mapping[int, int]
) -> dict[int, Stay]:
    """Day by day, so that the result does not depend on how the days are entered."""
    check_days(days)
    stays = {character.id: _stay(game, character, days) for character in game.roster}
    cost, fund = locations.upkeep(game), savings.fund_here(game)
    lodgers = [
        (stay, stays.get(payers.get(id, 0), stay), range(stay.gaol, stay.gaol + stay.days))
        for id, stay in stays.items()
        if id in charged and stay.character.is_pc
    ]
    hands = [
        (stay, stays[service.employer], service.terms.wage)
        for stay in stays.values()
        if (service := stay.character.service) and service.terms.per == "day"
        if service.employer in charged and service.employer in stays
    ]
    for day in range(days):
        for stay, friend, lodging in lodgers:
            if day in lodging:
                fund -= _lodge(stay, friend, cost, fund)
        for hand, employer, wage in hands:
            if hand.gaol <= day < hand.gaol + hand.days and day < (employer.dies_on or days):
                paid = min(wage, employer.left)
                employer.left -= paid
                hand.left += paid
                for stay in (hand, employer):
                    stay.wages += paid
                    stay.unpaid += wage - paid
    return stays


def _lodge(stay: Stay, friend: Stay, cost: int, fund: int) -> int:
    """Returns what the common fund pays."""
    payer = friend if friend.left >= cost else stay if stay.left >= cost else None
    if payer is None and fund >= cost:
        stay.from_fund += cost
        return cost
    if payer is None:
        stay.rough += 1
        stay.board_missed += cost
        return 0
    payer.left -= cost
    payer.spent_on_board += cost
    stay.board[payer.character.id] = stay.board.get(payer.character.id, 0) + cost
    return 0


def rough_rolls(game: Game, character: Character, nights: int) -> int:
    if game.rules.rough_rolls == "night":
        return nights
    return int(nights > 0 and character.slept_rough != game.campaign.stay)
