"""The best outfit that a new character's gold will buy."""

from rules.creatures import inventory
from rules.engine import Game
from rules.model.character import Character
from rules.model.money import GP

# Each line is bought once, as the first of its choices that is allowed and leaves enough.
_ARMOUR = ("plate", "chain", "leather")
_SWORD = ("sword", "spear", "club")
_ESSENTIALS = {
    "cleric": (("holy symbol",), ("mace", "club"), ("torch",), _ARMOUR, ("shield",), ("sling",)),
    "magic-user": (("dagger",), ("torch",), ("oil",), ("lantern",)),
    "thief": (
        ("thieves' tools",), ("sword", "dagger"), ("torch",), ("leather",), ("short bow", "sling"),
    ),
    "halfling": (("short sword", "spear"), ("torch",), _ARMOUR, ("shield",), ("sling",)),
}  # fmt: skip
_ESSENTIALS["thief-dabbler"] = _ESSENTIALS["thief"]
_WARRIOR = (_SWORD, ("torch",), _ARMOUR, ("shield",))
_SUNDRIES = (
    ("tinder box",), ("backpack", "large sack"), ("waterskin",), ("standard rations",), ("rope",),
    ("short bow", "sling"), ("dagger",), ("iron spikes",), ("hammer",), ("oil",), ("pole",),
    ("large sack",), ("mirror",),
)  # fmt: skip
_KEPT_BACK = 3 * GP  # from the sundries, for a bed and for advertising


def best(game: Game, character: Character, copper: int) -> list[str]:
    """Keys of the price list, one lot of each."""
    stock, bought = game.book.equipment, list[str]()
    essentials = _ESSENTIALS.get(character.calling, _WARRIOR)
    lines = [*essentials, *_SUNDRIES]
    if game.rules.helmets and game.calling(character).armour is None:
        lines.insert(-len(_SUNDRIES) + 5, ("helmet",))
    for line in lines:
        if any(key in bought for key in line):
            continue
        kept = 0 if line in essentials else _KEPT_BACK
        for key in line:
            lot = [key, stock[key].ammunition] if stock[key].ammunition else [key]
            cost = sum(stock[each].price for each in lot)
            if cost <= copper - kept and not inventory.objection(game, character, stock[key]):
                bought += lot
                copper -= cost
                break
    return bought
