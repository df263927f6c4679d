"""A monster's attacks and speeds, in a few words each."""

from rules import words
from rules.engine import Game
from rules.library import power_text
from rules.model.monster import Attack, Monster
from rules.model.power import OWN_HP


def blow(told: Attack) -> str:
    damage = "" if told.damage == OWN_HP else told.damage
    return f"{f'{told.count} × ' if told.count > 1 else ''}{told.name} {damage}".strip()


def routines(monster: Monster) -> str:
    return "; or ".join(", ".join(map(blow, routine)) for routine in monster.routines) or "none"


def attack(game: Game, told: Attack, left: int | None = None) -> str:
    """What follows its name and dice. `left` is of its uses."""
    parts: list[str] = [told.harm] if told.damage and told.harm != "other" else []
    uses = power_text.uses(told.uses) if told.uses else ""
    parts += [*(() if told.automatic else told.types), "missile" if told.missile else ""]
    parts += [told.area or ("no roll to hit" if told.automatic and not told.save else "")]
    parts += [
        power_text.effects(game, told.riders),
        uses if left is None else f"{max(0, left)} left",
    ]
    if told.pack:
        least, most = told.pack
        parts.append(
            f"one for every {most}" if least in (1, most) else f"by {least} or more together"
        )
    how = [
        "first" if told.opens else "",
        f"{words.counted(told.chance[0], 'round')} in {told.chance[1]}" if told.chance else "",
    ]
    parts.append(f"used {', then '.join(filter(None, how))}" if any(how) else "")
    parts.append("only on whom it holds, with no roll" if told.prey else "")
    parts.append("at the end of the round" if told.late else "")
    return words.dotted(*parts, told.note)


def speeds(monster: Monster) -> str:
    return ", ".join(f"{speed.feet}' {speed.mode}".strip() for speed in monster.speeds)
