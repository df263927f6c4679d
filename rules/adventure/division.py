"""R7: the arithmetic of coming home. It never rolls, so it serves as the preview too."""

from dataclasses import dataclass

from rules.combat import ending
from rules.creatures import inventory, levels
from rules.engine import Game
from rules.model.character import Character
from rules.model.item import Item
from rules.model.money import GP
from rules.model.world import Overcome
from rules.words import Parts, total

PER_HIT_DIE = 100


@dataclass(frozen=True)
class Portion:
    character: Character
    base: int  # XP, before the bonus and the cap
    bonus: int  # per cent
    xp: int
    capped: bool
    share: int  # per cent of a full share of the coin
    copper: int
    items: tuple[Item, ...]

    @property
    def treasure(self) -> int:
        """Copper, in gems and the like."""
        return inventory.worth(self.items)


@dataclass(frozen=True)
class Spoils:
    sources: Parts  # of the XP
    portions: tuple[Portion, ...]
    xp_over: int
    remainder: int  # copper that would not divide
    remainder_to: int | None
    to_fund: int = 0  # copper
    unclaimed: tuple[Item, ...] = ()  # which go to the fund too

    @property
    def xp(self) -> int:
        return total(self.sources)

    @property
    def sums(self) -> str:
        return " + ".join(f"{amount:,} {source}" for amount, source in self.sources if amount)


def took_part(game: Game) -> list[Character]:
    """Everyone who went, the fallen included."""
    went = {*game.campaign.adventure.members, *(character.id for character in game.party)}
    fallen = [c for c in game.campaign.characters if c.id in went and c.fate]
    return [*(c for c in game.roster if c.id in went), *fallen]


def survived(character: Character) -> bool:
    return character.active and not character.statue


def award(game: Game, beaten: Overcome) -> int:
    """For each of them. P5 never gives less than the book."""
    if game.rules.more_xp == "monsters":
        return max(beaten.xp, PER_HIT_DIE * max(1, beaten.hit_dice))
    return beaten.xp


def sources(game: Game) -> Parts:
    adventure = game.campaign.adventure
    overcome = (*adventure.overcome, *ending.unbanked(game))
    rate = game.rules.xp_per_gp if game.rules.more_xp == "treasure" else 1
    return [
        (sum(each.count * award(game, each) for each in overcome), "monsters"),
        ((adventure.coins.worth + inventory.worth(adventure.items)) * rate // GP, "treasure"),
        (adventure.plan.extra_xp, "awarded"),
    ]


def agreed_share(game: Game, character: Character) -> int:
    usual = character.service.terms.share if character.service else 100
    return game.campaign.adventure.plan.shares.get(character.id, usual)


def reckon(game: Game) -> Spoils:
    adventure = game.campaign.adventure
    plan, parts = adventure.plan, sources(game)
    home = [c for c in took_part(game) if survived(c) and c.id not in plan.left_out]
    if not home:
        return Spoils(parts, (), total(parts), adventure.coins.worth, None)
    ids = [character.id for character in home]
    halves = sum(1 if character.service else 2 for character in home)
    shares = {character.id: agreed_share(game, character) for character in home}
    to_fund = min(plan.to_fund, adventure.coins.worth)
    divided = adventure.coins.worth - to_fund
    coin = {id: divided * shares[id] // (sum(shares.values()) or 1) for id in ids}
    remainder = divided - sum(coin.values())
    first = next((character.id for character in home if character.is_pc), ids[0])
    keeper = plan.remainder_to if plan.remainder_to in ids else first
    assert keeper is not None
    coin[keeper] += remainder

    def portion(character: Character) -> Portion:
        base = total(parts) * (1 if character.service else 2) // halves
        bonus, cap = levels.prime_bonus(game, character), levels.ceiling(game, character)
        earned = base * (100 + bonus) // 100
        xp = earned if cap is None or not character.level else min(earned, cap - character.xp)
        items = tuple(i for i in adventure.items if recipient(game, i, ids, first) == character.id)
        share, copper = shares[character.id], coin[character.id]
        return Portion(character, base, bonus, max(0, xp), xp < earned, share, copper, items)

    portions = tuple(map(portion, home))
    over = total(parts) - sum(portion.base for portion in portions)
    unclaimed = tuple(i for i in adventure.items if recipient(game, i, ids, first) is None)
    return Spoils(parts, portions, over, remainder, keeper, to_fund, unclaimed)


def recipient(game: Game, item: Item, home: list[int], first: int) -> int | None:
    """Magic, and whatever else is not on the price list, is nobody's until the DM says whose.

    So is treasure, where there are several to share it.
    """
    odd = len(home) > 1 if item.kind == "valuable" else not item.key or item.known_as
    usual = None if item.enchanted or odd else first
    chosen = game.campaign.adventure.plan.recipients.get(item.id, usual)
    return chosen if chosen is None or chosen in home else usual
