"""What a spell and a used power have in common: whom it is aimed at, and setting it to work."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.combat import aftermath, order, sighting
from rules.combat.routines import Blow
from rules.combat.strike import strike
from rules.combat.swing import Swing
from rules.creatures import triggers
from rules.creatures.source import Source
from rules.creatures.summary import summed_up
from rules.engine import Game, Play, conditions, figures, traits
from rules.engine.traits import Facts
from rules.model.creature import Creature
from rules.model.fight import Foe
from rules.model.journal import Audience
from rules.model.monster import Attack
from rules.model.power import ModifierKind, Power, within
from rules.refusal import Refusal


def friends(game: Game, user: Creature) -> list[Creature]:
    """The dead too, while they lie there."""
    if (place := game.place(user.id)) is None:
        return [*game.fighting] or [user]
    return [game.creature(each.id) for each in game.the_fight.places if each.side == place.side]


def bodies(game: Game) -> list[Creature]:
    """The latest to die first."""
    foes = game.fight.foes if game.fight else ()
    dead = [c for c in (*game.campaign.characters, *foes) if c.dead]
    return sorted(dead, key=lambda c: (isinstance(c, Foe), -c.fate.time if c.fate else 0))


def raises(power: Power) -> bool:
    return any(effect.kind == "raise" for effect in within(power.effects))


def _need(game: Game, power: Power, friend: Creature) -> tuple[bool, bool, int]:
    """The least is the likeliest patient."""
    cures = [n for e in within(power.effects) if e.kind == "cure" for n in e.what.split("|")]
    ails = any(conditions.is_any(held, cures) for held in friend.conditions)
    ails = ails or any(each in cures for each in friend.ailments)
    return friend.hp > 0 and not ails, not ails, friend.hp - figures.max_hp(game, friend)


def likely_targets(game: Game, user: Creature, power: Power) -> list[Creature]:
    place = game.place(user.id)
    foes = order.opponents(game, place) if place else []
    foes = [foe for foe in foes if not isinstance(foe, Foe) or foe.seen] or foes
    living = [friend for friend in friends(game, user) if not friend.fate] or [user]
    match power.reach:
        case "friend":
            return [min(living, key=lambda friend: _need(game, power, friend))]
        case "friends":
            return [friend for friend in living if friend.standing]
        case "foe":
            return [foe for foe in foes if place and foe.id == place.target] or foes[:1]
        case "foes":
            return foes
        case "body":
            return bodies(game)[:1]
    return [user]


def suited(game: Game, user: Creature, power: Power, chosen: Sequence[Creature]) -> list[Creature]:
    """Those whom the DM has selected, if the power suits them, or else the likely ones."""
    own = game.place(user.id)
    living = [each for each in chosen if not each.fate]
    hostile = [c for c in living if own and (p := game.place(c.id)) and p.side != own.side]
    friendly = [c for c in living if c not in hostile and c.id != user.id]
    if power.reach == "friend" and friendly:
        return friendly[:1]
    if (power.reach == "foe" and hostile) or (power.reach == "foes" and len(hostile) > 1):
        return hostile
    return likely_targets(game, user, power)


def aimed(play: Play, user: Creature, power: Power, targets: Sequence[int]) -> list[Creature]:
    found = [play.at_outset(id) for id in targets]
    if not found and (power.reach == "self" or not power.effects):
        return [user]
    if not found:
        raise Refusal(f"{power.name} needs a target.")
    if (dead := [each for each in found if each.dead]) and not raises(power):
        raise Refusal(f"{dead[0].name} is dead.")
    return found


def begin(play: Play, user: Creature, power: Power, bar: ModifierKind) -> None:
    """It takes the user's action, once a fight's rounds have begun."""
    if why := traits.because(play, user, bar):
        what = "cast spells" if bar == "no spells" else "use that"
        play.forbid("barred", f"{user.name} cannot {what}: {why.lower()}.", user)
    fight, place = play.fight, play.place(user.id)
    if power.free:
        return
    if place and place.attacks and not place.acted:
        play.forbid("out of turn", f"{user.name} has begun to attack this round.", user)
    if fight is None or fight.round or not conditions.able(user):
        order.take_turn(play, user.id)
    if isinstance(user, Foe) and user.arriving:
        sighting.unveil(play)


def touches(play: Play, user: Creature, power: Power, target: Creature) -> bool:
    swing = Swing(user, Blow(Attack(power.name, harm="other")), target)
    aftermath.before(play, [swing])
    return strike(play, swing)


def work(
    play: Play, user: Creature, power: Power, targets: Sequence[Creature], source: Source
) -> None:
    reached, kinds = [], {*source.types, *(t for e in within(power.effects) for t in e.types)}
    for target in targets:
        ill = "curse" in kinds or (
            target.id != user.id and power.reach not in ("friend", "friends")
        )
        guarded = ill and not target.dead
        turned = triggers.turned_aside(play, target, Facts(play, user, kinds)) if guarded else ""
        reached += [] if turned == "absorbs" else [user if turned else target]
    reached = list({each.id: each for each in reached}.values())
    said = len(play.new_entries), len(play.summoned)
    with summed_up(play, reached, f"{source.name}.", [user]):
        triggers.work(play, user, power, reached, replace(source, alone=len(reached) == 1))
    if power.effects and reached and said == (len(play.new_entries), len(play.summoned)):
        audience: Audience = "referee" if source.secret else "public"
        play.log("magic", f"It does nothing to {play.named(reached)}.", "", reached, audience)
