"""Effects and attacks, in a few words each."""

from rules import words
from rules.engine import Game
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


def blow(told: Attack) -> str:
    damage = "" if told.damage == "hp" else told.damage
    return f"{f'{told.count} × ' if told.count > 1 else ''}{told.name} {damage}".strip()


def routines(monster: Monster) -> str:
    return "; or ".join(", ".join(map(blow, routine)) for routine in monster.routines) or "none"


def attack(game: Game, told: Attack) -> str:
    """What follows its name and dice."""
    parts: list[str] = [told.harm] if told.damage and told.harm != "other" else []
    parts += ["damage equal to its hit points"] if told.damage == "hp" else []
    parts += ["missile" if told.missile else "", "no roll to hit" if told.automatic else ""]
    riders = words.listed(effect(game, each) for each in told.effects)
    if told.save:
        save = f"save against {told.save}"
        save += f" at {words.signed(told.save_modifier)}" if told.save_modifier else ""
        halves = " for half" if told.automatic and told.damage else ""
        riders = f"{save}, or {riders}" if riders else save + halves
    return words.dotted(*parts, riders, told.note)


def speeds(monster: Monster) -> str:
    return ", ".join(f"{speed.feet}' {speed.mode}".strip() for speed in monster.speeds)
