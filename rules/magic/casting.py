"""Casting a prepared spell, in a fight or out of one."""

from rules.alignment import favour
from rules.combat import order
from rules.creatures import slots, status
from rules.creatures.summary import summed_up
from rules.engine import Game, Play, action, conditions, figures
from rules.magic import spell_effects
from rules.model.character import Character
from rules.model.creature import Creature
from rules.model.fight import Foe
from rules.refusal import Refusal


def summary(game: Game, caster: Character, name: str) -> str:
    spell = slots.spell(game, caster, name)
    return f"{spell.text if name == spell.name else spell.reverse_text} ({spell.duration})"


def likely_targets(game: Game, caster: Character, name: str) -> list[Creature]:
    place = game.place(caster.id)
    foes = order.opponents(game, place) if place else []
    foes = [foe for foe in foes if not isinstance(foe, Foe) or foe.seen] or foes
    match spell_effects.aim(name):
        case "friend":
            friends = game.fighting or [caster]
            return [min(friends, key=lambda c: (c.hp > 0, c.hp - figures.max_hp(game, c)))]
        case "friends":
            return [friend for friend in game.fighting if friend.standing]
        case "foe":
            return [foe for foe in foes if place and foe.id == place.target] or foes[:1]
        case "foes":
            return foes
    return [caster]


@action("cast spell")
def cast(play: Play, who: int, name: str, targets: tuple[int, ...] = ()) -> str:
    caster = play.as_it_was(play.character(who))
    spell, aimed_at = slots.spell(play, caster, name), [play.at_outset(id) for id in targets]
    if not aimed_at and spell_effects.aim(name) == "self":
        aimed_at = [caster]
    if dead := [
        creature for creature in aimed_at if creature.dead and name in spell_effects.BY_NAME
    ]:
        raise Refusal(f"{dead[0].name} is dead.")
    place, fight = play.place(who), play.fight
    if place and fight and place.declared and place.declared[0] == fight.round:
        if place.declared[1] != name:
            play.forbid("declared", f"{caster.name} declared {place.declared[1]}.", caster)
        play.change_place(who, declared=None)
    if fight is None or fight.round or not conditions.able(caster):
        order.take_turn(play, who)
    # A2: a level that is drained on this count may have taken the slot with it.
    drained = play.character(who).level < caster.level
    if not (slots.spend(play, who, name) or drained):
        play.forbid("unprepared", f"{caster.name} does not have {name} prepared.", caster)
    play.log("magic", f"{caster.name} casts {name}.", summary(play, caster, name), [caster])
    status.lift(play, who, "invisible")
    if play.calling(caster).magic != "divine" or favour.pray(play, caster, name):
        with summed_up(play, aimed_at, f"{caster.name}'s {name}.", [caster]):
            spell_effects.work(play, spell_effects.Casting(caster, spell, name, aimed_at))
    return f"{caster.name}'s {name}"


@action("declare spell")
def declare(play: Play, who: int, name: str | None) -> str:
    """For the coming round. The spell is lost if the caster is hurt before casting it."""
    caster, fight = play.character(who), play.the_fight
    if play.place(who) is None:
        raise Refusal(f"{caster.name} is not in this fight.")
    if name and name not in slots.castable(play, caster):
        play.forbid("unprepared", f"{caster.name} does not have {name} prepared.", caster)
    play.change_place(who, declared=(fight.round + 1, name) if name else None)
    news = f"declares {name} for round {fight.round + 1}" if name else "declares no spell"
    play.log("magic", f"{caster.name} {news}.", who=[caster])
    return f"{caster.name}'s declaration"
