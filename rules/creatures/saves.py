"""Saving throws."""

from collections.abc import Sequence

from msgspec import Struct

from rules import words
from rules.dice import Roll
from rules.engine import Game, Play, conditions, figures
from rules.model.creature import Creature
from rules.model.terms import Peril, Save
from rules.words import Parts

COLUMNS: dict[Peril, Save] = {
    "poison": "death", "death ray": "death", "wands": "wands", "paralysis": "paralysis",
    "stone": "paralysis", "breath": "breath", "spells": "spells",
}  # fmt: skip
MAGICAL: tuple[Peril, ...] = ("death ray", "wands", "stone", "spells")


class Outcome(Struct, frozen=True):
    who: Creature
    made: bool
    detail: str
    roll: Roll


def bonus(
    game: Game, creature: Creature, peril: Peril, modifier: int = 0, by: Creature | None = None
) -> Parts:
    parts = [(modifier, ""), *conditions.parts(creature, "saves")]
    if peril in MAGICAL:
        parts.append((figures.modifier(creature, "WIS"), "WIS"))
    if creature.has("warded") and by and figures.is_evil(game, by):
        parts.append((1, "warded"))
    return parts


def chance(needs: int) -> int:
    """Per cent, on a d20. Saves have no automatic result."""
    return 5 * max(0, min(20, 21 - needs))


def needed(game: Game, creature: Creature, peril: Peril, parts: Parts) -> int:
    """On the die itself."""
    return figures.save(game, creature, COLUMNS[peril]) - words.total(parts)


def judge(game: Game, creature: Creature, peril: Peril, parts: Parts, roll: Roll) -> Outcome:
    needs = figures.save(game, creature, COLUMNS[peril])
    detail = f"{words.sum_shown(roll, roll.total, parts)}, needs {needs}"
    return Outcome(creature, roll.total + words.total(parts) >= needs, detail, roll)


def roll(
    play: Play,
    creatures: Sequence[Creature],
    peril: Peril,
    modifier: int = 0,
    by: Creature | None = None,
) -> list[Outcome]:
    """Everyone's save, asked for together. The caller writes the journal."""
    creatures = [play.as_it_was(creature) for creature in creatures]
    parts = [bonus(play, creature, peril, modifier, by) for creature in creatures]
    needs = [needed(play, c, peril, p) for c, p in zip(creatures, parts, strict=True)]
    if len(creatures) == 1:
        title = f"{creatures[0].name} saves against {peril}."
        hint = f"Needs {needs[0]} on d20 ({chance(needs[0])}%)."
        throws = [play.throw("", "d20", creatures[0])]
    else:
        title, hint = f"Saves against {peril}.", ""
        pairs = zip(creatures, needs, strict=True)
        throws = [play.throw(f"{c.name}, needs {n}", "d20", c) for c, n in pairs]
    rolls = play.roll_all("save", title, throws, hint)
    return [judge(play, c, peril, p, r) for c, p, r in zip(creatures, parts, rolls, strict=True)]


def report(play: Play, outcome: Outcome, peril: Peril) -> None:
    verb = "saves" if outcome.made else "fails to save"
    text = f"{outcome.who.name} {verb} against {peril}."
    play.log("combat", text, outcome.detail, [outcome.who], rolls=[outcome.roll])
