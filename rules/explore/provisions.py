"""What nights out of town cost in rations and wages, and what they give back."""

from collections import Counter
from dataclasses import dataclass, field

from rules import words
from rules.creatures import accounts, inventory
from rules.engine import Game, Play
from rules.model.character import Character
from rules.model.item import Item
from rules.model.money import money


@dataclass
class Meals:
    """Each is by a character's id."""

    eaten: Counter[int] = field(default_factory=Counter)  # out of their pack
    hungry: Counter[int] = field(default_factory=Counter)  # nights


def mouths(game: Game) -> list[Character]:
    return [who for who in game.present if not (who.statue or who.has("in gaol"))]


def _stores(who: Character) -> list[Item]:
    """The cheapest spoils first."""
    return sorted((item for item in who.items if "food" in item.types), key=lambda i: i.price)


def rations(who: Character) -> int:
    return sum(item.quantity for item in _stores(who))


def meals(game: Game, nights: int, foraged: int = 0) -> Meals:
    """Night by night, so that it does not matter how they are entered. Each eats their own first.
    What is `foraged` goes to those who have least.
    """

    def take(pack: int) -> bool:
        if has := bool(left[pack]):
            left[pack] -= 1
            found.eaten[pack] += 1
        return has

    party, found = mouths(game), Meals()
    left = Counter({who.id: rations(who) for who in game.present})
    fed = sorted(party, key=lambda who: left[who.id])[:foraged]
    for night in range(nights):
        eaters = party if night else [who for who in party if who not in fed]
        for who in [who for who in eaters if not take(who.id)]:
            employer = who.service and take(who.service.employer)
            if not (employer or (game.rules.share_food and take(max(left, key=left.__getitem__)))):
                found.hungry[who.id] += 1
    return found


def eat(play: Play, nights: int, foraged: int = 0) -> Meals:
    had = meals(play, nights, foraged)
    for id, count in had.eaten.items():
        for food in _stores(play.character(id)):
            if count:
                count -= inventory.remove(play, id, food, min(count, food.quantity)).quantity
    return had


def tell_of_hunger(play: Play, had: Meals) -> None:
    for nights in dict.fromkeys(had.hungry.values()):
        who = [play.character(id) for id, count in had.hungry.items() if count == nights]
        have = "have" if who[1:] else "has"
        text = f"{play.named(who)} {have} no rations for {words.counted(nights, 'day')}."
        play.log("exploring", text, who=who)


def hands(game: Game) -> list[tuple[Character, Character, int]]:
    """Each who is paid by the day, the employer, and the wage."""
    return [
        (who, employer, service.terms.wage)
        for who in mouths(game)
        if (service := who.service) and service.terms.per == "day" and service.terms.wage
        if (employer := game.character(service.employer)).active
    ]


def pay(play: Play, days: int) -> list[tuple[str, list[Character]]]:
    """Returns each payment in words, and whom it concerns."""
    said = []
    for hand, employer, wage in hands(play):
        unpaid = accounts.pay_wages(play, hand, wage * days)
        paid = f"{money(wage * days - unpaid)}{accounts.owing(unpaid)}"
        said.append((f"{employer.name} pays {hand.name} {paid}.", [employer, hand]))
    return said
