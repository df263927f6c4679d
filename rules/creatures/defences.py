"""Immunity and resistance, for every kind of harm."""

from collections.abc import Iterable

from rules import words
from rules.creatures.source import Source
from rules.engine import Game, traits
from rules.engine.traits import Facts
from rules.model.creature import Creature
from rules.model.item import Item
from rules.model.power import fits
from rules.model.terms import ELEMENTS, Tags

_DEFENCES = frozenset(("immune", "only harmed by", "per die", "half"))


def immunity(game: Game, victim: Creature, types: Tags, by: Creature | None = None) -> str:
    """Which of the types they are proof against, if any."""
    found = traits.modifiers(game, victim, "immune", Facts(game, by, types)) if types else ()
    for modifier, _ in found:
        return next((tag for tag in modifier.against if tag in types), "it")
    return ""


def proof(game: Game, victim: Creature, source: Source) -> str:
    """Why the source can do them no damage, if it can do none. Damage of no type always can."""
    if not source.types:
        return ""
    # A burning blade still cuts what does not burn.
    types = tuple(t for t in source.types if t not in ELEMENTS or "blade" not in source.types)
    if against := immunity(game, victim, types, source.by):
        return f"{victim.name} is proof against {against}."
    for power in source.weapon.powers if source.weapon else ():
        for each in power.modifiers:
            if each.what == "only harms" and not fits(each.against, (), Facts(game, victim)):
                return f"{power.name} harms only the {' or '.join(each.against)}."
    for modifier, _ in traits.modifiers(game, victim, "only harmed by"):
        barred = not fits(modifier.against, (), source.types)
        if barred and not traits.because(game, victim, "open to harm"):
            return f"Only {' or '.join(modifier.against)} can harm {victim.name}."
    return ""


def in_doubt(game: Game, victim: Creature, weapons: Iterable[Item | None]) -> bool:
    """Whether anything at all might keep those from doing their whole damage."""
    for weapon in weapons:
        if weapon and weapon.powers:
            return True
    return not _DEFENCES.isdisjoint(traits.build(game, victim).modifiers)


def soften(game: Game, victim: Creature, amount: int, source: Source) -> tuple[int, str]:
    """What gets through, and why it is not all of it. What harms at all does at least 1."""
    if amount <= 0:
        return 0, ""
    if not (source.halved or in_doubt(game, victim, [source.weapon])):
        return amount, ""
    if reason := proof(game, victim, source):
        return 0, reason.removesuffix(".")
    facts, notes = Facts(game, source.by, source.types), []
    # Two wards against one thing are no better than one.
    for each, why in dict(traits.parts(game, victim, "per die", facts)).items():
        if change := max(amount - each * source.dice, min(source.dice, amount)) - amount:
            amount += change
            notes.append(f"{words.signed(change)} {why}")
    amount = max(1, amount // 2) if source.halved else amount
    if source.types and (why := traits.because(game, victim, "half", facts)):
        amount = max(1, amount // 2)
        notes.append(f"halved: {why.lower()}")
    return amount, ", ".join(notes)
