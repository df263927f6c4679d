"""Monsters' morale."""

from rules import words
from rules.creatures import status
from rules.engine import Game, Play, action, conditions
from rules.model.fight import Foe, Group
from rules.model.terms import Side
from rules.refusal import Refusal

NEVER_FIGHTS, NEVER_CHECKS = 2, 12
FIRST_DEATH, HALF_DOWN = "first death", "half out of action"
_HOSTILE: Side = "monsters"


def _foes(game: Game) -> list[Foe]:
    hostile = {place.id for place in game.the_fight.places if place.side == _HOSTILE}
    return [foe for foe in game.the_fight.foes if foe.id in hostile]


def wavering(game: Game) -> list[tuple[Group, list[Foe]]]:
    """The groups that a check could break, with those in each who can still fight."""
    foes = _foes(game)
    engaged = [foe for foe in foes if foe.seen] or foes  # the rest have not met the party yet
    able = [foe for foe in engaged if conditions.able(foe)]
    return [
        (group, members)
        for group in game.the_fight.groups
        if group.monster.morale < NEVER_CHECKS and group.morale_passes < 2
        if (members := [foe for foe in able if foe.group == group.id])
    ]


def raise_if_due(play: Play) -> None:
    fight, foes = play.the_fight, _foes(play)
    out = sum(not conditions.able(foe) for foe in foes)
    met = {FIRST_DEATH: any(foe.dead for foe in foes), HALF_DOWN: out and out * 2 >= len(foes)}
    new = [name for name, is_met in met.items() if is_met and name not in fight.morale_triggers]
    due = words.listed(filter(None, [fight.morale_due, *new])) if wavering(play) else ""
    if new or due != fight.morale_due:
        play.change_fight(morale_triggers=(*fight.morale_triggers, *new), morale_due=due)


@action("monster morale")
def check(play: Play, modifier: int = 0) -> str:
    reason = play.the_fight.morale_due
    if not (groups := wavering(play)):
        raise Refusal("None of these will break: morale 12, two checks passed, or none standing.")
    play.change_fight(morale_due="")
    for group, members in groups:
        name, score = play.called(members), group.monster.morale
        many = len(members) > 1
        parts = [(modifier, ""), *conditions.parts(members[0], "morale")]
        holds, detail = False, "Morale 2 never fights"
        if score > NEVER_FIGHTS:
            needs = score + words.total(parts)
            roll = play.roll("morale", "2d6", f"Morale: {name}.", hint=f"{needs} or less holds.")
            holds = roll.total <= needs
            detail = f"{roll}, {words.sum_shown(f'morale {score}', score, parts)}"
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
                status.meet_fate(play, foe.id, "surrendered" if choice else "fled", "morale")
        verb = ("flee", "surrender", "withdraw")[choice]
        play.log("combat", f"{name} {verb}{'' if many else 's'}.", who=members)
    return "the morale check"


@action("waive monster morale")
def waive(play: Play) -> str:
    play.change_fight(morale_due="")
    play.log("ruling", "The monsters' morale check is waived.", audience="referee")
    return "waiving the morale check"
