"""The marching order, which a fight takes as its formation."""

from rules.combat.order import marching_ranks
from rules.engine import Game, Play, action, figures
from rules.model.character import Character
from rules.refusal import Refusal

DEEPEST = 20
ABREAST = 2


def ranks(game: Game) -> list[list[Character]]:
    """From the front."""
    placed = marching_ranks(game.party)
    numbers = sorted(set(placed.values()) - {0})
    return [[c for c in game.party if placed[c.id] == number] for number in numbers]


def _arrange(play: Play, order: list[list[Character]]) -> None:
    for number, rank in enumerate(filter(None, order), 1):
        for character in rank:
            play.put(play.character(character.id).but(rank=number))


@action("form up")
def suggest(play: Play) -> str:
    """Two abreast, the best armoured in front."""
    party = sorted(play.party, key=lambda c: (figures.armour_class(play, c), -c.hp))
    if not party:
        raise Refusal("There is nobody in the party.")
    _arrange(play, [party[n : n + ABREAST] for n in range(0, len(party), ABREAST)])
    return "the marching order"


@action("move in march")
def move(play: Play, who: int, rank: int) -> str:
    """Rank 0 is a new one in front, and one past the last is a new one behind."""
    walker = play.character(who)
    order = [[], *([c for c in row if c.id != who] for row in ranks(play) or [play.party]), []]
    order[max(0, min(rank, len(order) - 1))].append(walker)
    _arrange(play, order)
    return f"moving {walker.name}"


@action("swap in march")
def swap(play: Play, who: int, other: int) -> str:
    first, second = play.character(who), play.character(other)
    order = ranks(play)
    if not {who, other} <= {character.id for rank in order for character in rank}:
        raise Refusal("Only those in the marching order can change places.")
    stand_in = {who: second, other: first}
    _arrange(play, [[stand_in.get(c.id, c) for c in rank] for rank in order])
    return f"{first.name}'s change of place with {second.name}"


@action("clear march")
def disband(play: Play) -> str:
    for character in play.campaign.characters:
        if character.rank:
            play.put(character.but(rank=0))
    return "clearing the marching order"
