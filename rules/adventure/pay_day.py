"""R10: what each retainer is due when an adventure ends, and how likely to stay. It never rolls."""

from dataclasses import dataclass

from rules import words
from rules.adventure.division import Spoils, took_part
from rules.engine import Game, traits
from rules.model.character import Character
from rules.model.world import Bonus


@dataclass(frozen=True)
class Hand:
    retainer: Character
    employer: Character
    wage: int  # of the adventure, or of its last day
    unpaid: int
    bonus: Bonus
    bonus_met: bool
    morale: int
    chance: int  # per cent, of staying


def reckon(game: Game, spoils: Spoils) -> list[Hand]:
    """Those who waited outside have no share, but they were in service all the same."""
    went = {character.id for character in took_part(game)}
    shares = {portion.character.id: portion.copper for portion in spoils.portions}
    purses = {c.id: c.purse.worth + shares.get(c.id, 0) for c in game.campaign.characters}
    hands = []
    for retainer in game.roster:
        if not ((service := retainer.service) and (retainer.present or retainer.id in went)):
            continue
        if retainer.statue:
            continue
        employer, wage = game.character(service.employer), service.terms.wage
        agreed = game.campaign.adventure.plan.bonuses.get(retainer.id)
        bonus = agreed if agreed and not employer.fate else Bonus()
        paid = min(wage, purses[employer.id])
        met = paid + bonus.amount <= purses[employer.id]
        purses[employer.id] -= paid + (bonus.amount if met else 0)
        needs = (
            service.morale + bonus.modifier + words.total(traits.parts(game, retainer, "morale"))
        )
        hands.append(
            Hand(retainer, employer, wage, wage - paid, bonus, met, service.morale, _chance(needs))
        )
    return hands


def _chance(needs: int) -> int:
    return round(100 * sum(a + b <= needs for a in range(1, 7) for b in range(1, 7)) / 36)
