"""Effects and attacks, in a few words each."""

from rules import words
from rules.game import Game
from rules.model.monster import Attack, Monster
from rules.model.table import Effect

# With {} for the amount.
_EFFECTS = {
    "damage": "+{} damage", "double damage": "double damage", "maximum damage": "maximum damage",
    "free attack": "a free attack", "disarm": "disarmed", "death": "death",
    "half movement": "half movement", "sicken": "loses {} hp a hit die", "debt": "owes {} gp",
    "lose coin": "loses {} gp", "gain coin": "gains {} gp", "note": "a note on the sheet",
    "deed": "a deed is noted",
}  # fmt: skip


def _counted(amount: str, plural: str) -> str:
    return f"{amount} {plural.removesuffix('s') if amount == '1' else plural}"


def effect(game: Game, told: Effect) -> str:
    what, amount = told.what, told.amount
    match told.kind:
        case "condition":
            return f"{what} for {_counted(amount, told.unit)}" if amount else what
        case "death clock":
            return f"dead in {_counted(amount, told.unit)} unless treated"
        case "drain":
            return f"drains {_counted(amount, 'levels')}"
        case "gaol":
            return f"{_counted(amount, 'days')} in gaol"
        case "lose score":
            return f"{what} −{amount}"
        case "lose limb":
            return {"arm": "loses an arm", "two": "loses two limbs"}.get(what, "loses a leg")
        case "theft":
            return f"{what} stolen"
        case "gain item":
            return f"gains {amount} × {what}" if amount not in ("", "1") else f"gains {what}"
        case "table":
            return f"roll on {game.table(what).name if what in game.table_keys else what}"
        case "monsters":
            known = game.bestiary
            names = (known[k].everyday_name if k in known else k for k in what.split("|"))
            return f"{amount} × {' or '.join(names)}"
    return _EFFECTS[told.kind].format(amount)


def attack(game: Game, blow: Attack) -> str:
    """What follows its name and dice."""
    parts: list[str] = [blow.harm] if blow.damage and blow.harm != "other" else []
    parts += ["missile"] * blow.missile + ["no roll to hit"] * blow.automatic
    riders = words.listed(effect(game, each) for each in blow.effects)
    if blow.save:
        save = f"save against {blow.save}"
        save += f" at {words.signed(blow.save_modifier)}" * bool(blow.save_modifier)
        halves = " for half" * (blow.automatic and bool(blow.damage))
        riders = f"{save}, or {riders}" if riders else save + halves
    return " · ".join(filter(None, [*parts, riders, blow.note]))


def speeds(monster: Monster) -> str:
    return ", ".join(f"{speed.feet}' {speed.mode}".strip() for speed in monster.speeds)
