"""Monsters' morale."""

from rules import words
from rules.creatures import status
from rules.engine import Game, Play, action, conditions, figures, traits
from rules.engine.traits import Facts
from rules.model.fight import Foe, Group
from rules.model.terms import Side
from rules.refusal import Refusal

NEVER_FIGHTS, NEVER_CHECKS = 2, 12
FIRST_DEATH, HALF_DOWN = "first death", "half out of action"
CAUSE = "morale"  # of the fate of those who break
_HOSTILE: Side = "monsters"


def _foes(game: Game) -> list[Foe]:
    places = game.places
    return [f for f in game.the_fight.foes if f.id in places and places[f.id].side == _HOSTILE]


def score(game: Game, members: list[Foe]) -> int:
    """A group is as steady as its most shaken member."""
    monster, fight = game.monster(members[0]), game.the_fight
    each = {foe.conditions: foe for foe in members}.values()
    if not any(traits.any_of(game, foe, "morale set") for foe in each):
        return monster.morale
    everyone = (game.creature(place.id) for place in fight.places)
    hurt = monster.traits and any(c.hp < figures.max_hp(game, c) for c in everyone)
    facts = Facts(game, None, ["blood"] if hurt else [])
    return min(
        min(traits.amounts(game, foe, "morale set", facts), default=monster.morale) for foe in each
    )


def wavering(game: Game) -> list[tuple[Group, list[Foe]]]:
    """The groups that a check could break, with those in each who can still fight."""
    foes = _foes(game)
    engaged = [foe for foe in foes if foe.seen] or foes  # the rest have not met the party yet
    able = [foe for foe in engaged if conditions.able(foe)]
    return [
        (group, members)
        for group in game.the_fight.groups
        if group.morale_passes < 2 and (members := [f for f in able if f.group == group.id])
        if score(game, members) < NEVER_CHECKS
    ]


def raise_if_due(play: Play) -> None:
    fight = play.the_fight
    if len(fight.morale_triggers) > 1 and not fight.morale_due:
        return
    foes = _foes(play)
    out = [foe for foe in foes if not conditions.able(foe)]
    met = {FIRST_DEATH: any(foe.dead for foe in out), HALF_DOWN: out and len(out) * 2 >= len(foes)}
    new = [name for name, is_met in met.items() if is_met and name not in fight.morale_triggers]
    if not (new or fight.morale_due):
        return
    due = words.listed(filter(None, [fight.morale_due, *new]))
    due = due if due and wavering(play) else ""
    if new or due != fight.morale_due:
        play.change_fight(morale_triggers=(*fight.morale_triggers, *new), morale_due=due)


@action("monster morale")
def check(play: Play, modifier: int = 0) -> str:
    reason = play.the_fight.morale_due
    if not (groups := wavering(play)):
        raise Refusal("None of these will break: morale 12, two checks passed, or none standing.")
    play.change_fight(morale_due="")
    for group, members in groups:
        name, nerve = play.called(members), score(play, members)
        many = len(members) > 1
        parts = [(modifier, ""), *traits.parts(play, members[0], "morale")]
        holds, detail = False, "Morale 2 never fights"
        if nerve > NEVER_FIGHTS:
            needs = nerve + words.total(parts)
            roll = play.roll("morale", "2d6", f"Morale: {name}.", hint=f"{needs} or less holds.")
            holds = roll.total <= needs
            detail = f"{roll}, {words.sum_shown(f'morale {nerve}', nerve, parts)}"
        detail = f"{words.sentence(reason)[:-1]} · {detail}" if reason else detail
        if holds:
            play.put_group(group.but(morale_passes=group.morale_passes + 1))
            last = " · will not check again" if group.morale_passes else ""
            play.log("combat", f"{name} stand{'' if many else 's'} firm.", detail + last, members)
            continue
        play.log("combat", f"{name} lose{'' if many else 's'} heart.", detail, members)
        choice = play.choose(
            "rout", f"{name}: morale breaks.", "Flee", "Surrender", "Withdraw fighting"
        )
        if choice < 2:
            for foe in members:
                status.meet_fate(play, foe.id, "surrendered" if choice else "fled", CAUSE)
        verb = ("flee", "surrender", "withdraw")[choice]
        play.log("combat", f"{name} {verb}{'' if many else 's'}.", who=members)
    return "the morale check"


@action("waive monster morale")
def waive(play: Play) -> str:
    play.change_fight(morale_due="")
    play.log("ruling", "The monsters' morale check is waived.", audience="referee")
    return "waiving the morale check"
