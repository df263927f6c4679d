"""A creature's figures, as the DM types over them."""

from rules.creatures import edits
from rules.engine import Action, Game, figures
from rules.model.creature import Creature
from rules.model.fight import Foe
from rules.model.terms import ABILITIES, Figure
from rules.typed_numbers import changed, hit_points, whole


def hp_shown(who: Creature) -> int:
    """What a typed change counts from, too. Nobody needs to know how dead a monster is."""
    return max(0, who.hp) if who.dead and isinstance(who, Foe) else who.hp


def set_hp(game: Game, who: Creature, text: str) -> Action:
    return edits.set_hp(who.id, *hit_points(text, hp_shown(who), figures.max_hp(game, who)))


def override(game: Game, who: Creature, figure: Figure, text: str) -> Action:
    """An emptied field goes back to what the rules derive. AC and modifiers have a sign."""
    if not text.strip():
        return edits.override(who.id, figure, None)
    signed, now = figure in ("AC", *ABILITIES), figures.figure(game, who, figure)
    return edits.override(who.id, figure, whole(text) if signed else changed(text, now))
