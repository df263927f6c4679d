"""What a card or a token shows of someone."""

from rules import words
from rules.combat import order, routines
from rules.engine import Game, figures
from rules.model.character import Character
from rules.model.creature import Creature
from rules.model.fight import Foe
from rules.views import players_view
from ui.kit.piece import Face
from ui.shared import chips, corrections


def _attack(game: Game, character: Character) -> str:
    weapon = next(iter(routines.current(game, character).weapons), None)
    place, shots = game.place(character.id), ""
    if weapon and weapon.ammunition and game.rules.count_ammunition:
        left = character.carried(weapon.ammunition)
        shots = f"{left.quantity if left else 'none'} left"
    rank = f"rank {place.rank or 1}" if place and game.the_fight.formation else ""
    return words.dotted(routines.shown(game, character), shots, rank)


def of(game: Game, who: Creature, veiled: bool) -> Face:
    """As much as a token needs."""
    fight, place, most = game.fight, game.place(who.id), figures.max_hp(game, who)
    left = corrections.hp_shown(who)
    hp, health = f"{words.figure(left)} / {most}", 100 * max(0, left) // most
    if veiled and isinstance(who, Foe):
        hp, health = players_view.state(who), 100
    lit = bool(fight and place and order.is_up(game, fight, place))
    numbered = fight and place and place.count and fight.system == "individual"
    return Face(
        who.name,
        hp,
        health,
        str(place.count) if place and numbered else "",
        chips=tuple(chips.in_play(game, who)),
        lit=lit,
        acted=bool(place and place.acted and not who.fate),
        gone=not lit and bool(who.fate or (fight and not place)),
        dead=who.dead,
    )


def of_character(game: Game, who: Character) -> Face:
    return of(game, who, False).but(
        kind=figures.title(game, who),
        armour=f"AC {words.figure(figures.armour_class(game, who))}",
        attack="" if who.fate else _attack(game, who),
        chips=tuple(chips.affairs(game, who)),
    )
