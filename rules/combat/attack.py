"""Attacks by one combatant or a whole group, and manoeuvres (R15)."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import cycle

from msgspec.structs import replace

from rules import words
from rules.combat import aftermath, odds, order, ranks, routines, tactics
from rules.combat.odds import Aim
from rules.combat.routines import Blow, Routine
from rules.combat.strike import strike
from rules.combat.swing import Swing, to_hit
from rules.creatures import status, triggers
from rules.creatures.source import Source
from rules.creatures.summary import summed_up
from rules.dice import Roll
from rules.engine import Game, Play, action, conditions, figures
from rules.model.character import Character
from rules.model.creature import Creature
from rules.model.fight import Foe, by_group
from rules.model.terms import Ability
from rules.question import Pick, Question
from rules.refusal import Refusal

PLAIN = Aim()


def _still_fighting(game: Game, reach: list[Creature]) -> list[Creature]:
    """Or all of them, if all are helpless."""
    return [c for c in reach if not conditions.helpless(game.as_it_was(c))] or reach


def _prey(game: Game, routine: Routine, reach: list[Creature]) -> list[Creature]:
    """What paralyses leaves its victims for later, while anyone else still fights."""
    return _still_fighting(game, reach) if routine.disables(game) else reach


def likely_target(game: Game, id: int, turn: int = 0) -> Creature | None:
    """Whom someone is fighting: the last target while it stands, or one of those in reach."""
    if (place := game.place(id)) is None:
        return None
    last, routine = game.find(place.target), routines.current(game, game.creature(id))
    there = last and order.worth_a_blow(last) and game.place(last.id)
    if (
        last
        and there
        and not (routine.disables(game) and conditions.helpless(game.as_it_was(last)))
    ):
        return last
    reach = _prey(game, routine, ranks.in_reach(game, place, routine.missile))
    seen = [c for c in reach if not (isinstance(c, Foe) and c.hidden)] or reach
    seen = _still_fighting(game, seen)
    return seen[turn % len(seen)] if seen else None


def _picks_up(play: Play, attacker: Creature, ask: bool) -> bool:
    """True if a disarmed attacker spends the action on that."""
    if not attacker.has("disarmed"):
        return False
    if not any(blow.attack.weapon for blow in routines.current(play, attacker).blows):
        return False
    status.remove(play, attacker.id, "disarmed")
    if ask and play.choose(
        "disarmed", f"{attacker.name} is disarmed.", "Pick it up", "Attack anyway"
    ):
        play.log(
            "ruling", f"Allowed anyway: {attacker.name} is disarmed.", "", [attacker], "referee"
        )
        return False
    play.log("combat", f"{attacker.name} picks the weapon up.", who=[attacker])
    return True


@action("attack")
def attack(
    play: Play, who: int, targets: tuple[int, ...] = (), aim: Aim = PLAIN, called: str = ""
) -> str:
    """A whole routine, shared out among the targets. With none, the AC hit is reported.

    `called` is the result of a single blow that has been rolled at the table.
    """
    attacker = play.at_outset(who)
    blows = ranks.blows(play, attacker)
    if not blows:
        held = tactics.held_by(play, attacker)
        raise Refusal(
            f"{attacker.name} {'is holding on, and has no other' if held else 'has no'} attack."
        )
    victims = [play.at_outset(id) for id in targets]
    for victim in victims:
        if victim.dead:
            raise Refusal(f"{victim.name} is dead already.")
    order.take_turn(play, who)
    if not _picks_up(play, attacker, ask=True):
        if reason := ranks.objection(play, attacker, blows[0]):
            play.forbid("reach", reason, attacker)
        if aim.range is None and odds.band(play, blows[0]) is None:
            away = f"{play.the_fight.distance} {play.the_fight.unit}"
            play.forbid("range", f"At {away}, that is out of {attacker.name}'s range.", attacker)
        _overrule(play, attacker, blows, victims)
        if victims and tactics.close_in(play, blows):
            was, attacker = attacker, play.at_outset(who)
            if conditions.able(was) and not conditions.able(attacker):
                return f"{attacker.name}'s attack"
        if victims:
            play.change_place(who, target=victims[0].id)
        swings = _swings(play, attacker, blows, victims, aim)
        rolled = [swing for swing in swings if not swing.blow.attack.automatic]
        aftermath.before(play, swings)
        if len(rolled) == 1 and called.strip():
            strike(play, rolled[0], called)
        else:
            _swing_all(play, f"{attacker.name} attacks.", rolled)
        for blow in blows:
            if not blow.attack.automatic:
                continue
            chosen = routines.current(play, attacker).sweeps
            reached = victims if chosen or not blow.attack.area else _caught(play, attacker, blow)
            with summed_up(
                play, reached, f"{attacker.name}'s {blow.attack.name.lower()}.", [attacker]
            ):
                _unleash(play, attacker, blow, reached)
        aftermath.after(play, swings)
    return f"{attacker.name}'s attack"


def _overrule(
    play: Play, attacker: Creature, blows: Sequence[Blow], victims: Sequence[Creature]
) -> None:
    """Whatever a power or a condition has against it. The rest of a pack act with this one."""
    reason = ""
    for victim in victims if victims and not blows[0].attack.area else [None]:
        reason = reason or odds.barred(play, attacker, blows[0], victim)
    if reason := reason or tactics.spent(play, attacker, blows):
        play.forbid("barred", reason, attacker)
    if pack := blows[0].attack.pack:
        mates = [each for each in ready_group(play, attacker.id) if each.id != attacker.id]
        if len(mates) + 1 < pack[0]:
            play.forbid("pack", f"That takes {pack[0]} of them together.", attacker)
        play.change_places((mate.id for mate in mates[: pack[1] - 1]), acted=True)


def _swings(
    game: Game, attacker: Creature, blows: Sequence[Blow], victims: Sequence[Creature], aim: Aim
) -> list[Swing]:
    swings = []
    for index, blow in enumerate(blows):
        victim = victims[index % len(victims)] if victims else None
        prey = tactics.held_by(game, attacker)[0][0] if blow.attack.prey else victim
        swings.append(Swing(attacker, blow, prey, aim))
    return swings


def _caught(play: Play, attacker: Creature, blow: Blow) -> list[Creature]:
    """Only the DM can see who stands where."""
    place = play.place(attacker.id)
    others = order.opponents(play, place, at_outset=True) if place else []
    if len(others) < 2:
        return others
    title = f"{attacker.name}'s {blow.attack.name.lower()} fills {blow.attack.area}. Who is in it?"
    picks = tuple(Pick(each.name, ("caught", "clear")) for each in others)
    chosen = play.ask(Question("caught", title, picks=picks)).picks
    return [each for each, clear in zip(others, chosen, strict=True) if not clear]


def fellows(acting: Iterable[Creature], leader: Foe) -> list[Creature]:
    """Those who attack with it, and itself. The hidden wait for their own moment."""
    alike = leader.group, leader.hidden
    return [c for c in acting if isinstance(c, Foe) and (c.group, c.hidden) == alike]


def ready_group(game: Game, id: int) -> list[Creature]:
    if not isinstance(leader := game.find(id), Foe):
        return []
    return fellows((game.at_outset(place.id) for place in order.acting(game)), leader)


def ready_band(game: Game, ids: Sequence[int]) -> list[Creature]:
    """Those of them who are monsters, and may act now."""
    acting = (game.at_outset(place.id) for place in order.acting(game) if place.id in ids)
    return [creature for creature in acting if isinstance(creature, Foe)]


@action("group attack")
def group_attack(
    play: Play,
    who: int,
    aim: Aim = PLAIN,
    band: tuple[int, ...] = (),
    targets: tuple[int, ...] = (),
) -> str:
    """Each attacks its set target, and the rest spread over those in reach.

    With a `band`, only those attack. The `targets` are theirs, or else those of `who` alone.
    """
    members = ready_band(play, band) if band else ready_group(play, who)
    if not members:
        raise Refusal(order.out_of_turn(play, who) or "Only monsters attack as a group.")
    victims = [victim for victim in map(play.at_outset, targets) if not victim.dead]
    volley(play, members, aim, dict(zip(band or [who], cycle(victims), strict=False)))
    if len(members) == 1 or not play.worded:
        return f"{members[0].name}'s attack"
    return f"the attacks of the {words.plural(_kind(play, members))}"


def _kind(game: Game, members: Sequence[Creature]) -> str:
    kinds = {game.monster(group[0]).everyday_name.lower() for group in by_group(members)}
    return kinds.pop() if len(kinds) == 1 else "monster"


def volley(
    play: Play, members: Sequence[Creature], aim: Aim = PLAIN, aimed: Mapping[int, Creature] = {}
) -> None:
    """The attacks of several monsters, under one line of the journal."""
    if tactics.close_in(play, (b for each in members for b in ranks.blows(play, each))):
        members = [now for each in members if conditions.able(now := play.at_outset(each.id))]
    several = play.worded and len(members) > 1
    reached = [play.creature(place.id) for place in play.the_fight.places] if several else []
    with summed_up(play, reached, "", members) as summary:
        swings = _spread(play, members, aim, aimed)
        rolled = [swing for swing in swings if not swing.blow.attack.automatic]
        aftermath.before(play, swings)
        title = f"Attacks: {play.named(members)}." if play.worded else ""
        landed = _swing_all(play, title, rolled)
        for swing in swings:
            if swing.blow.attack.automatic and swing.target:
                wide = swing.blow.attack.area
                within = _caught(play, swing.attacker, swing.blow) if wide else [swing.target]
                _unleash(play, swing.attacker, swing.blow, within)
        aftermath.after(play, swings)
        summary.lead = _tally(play, members, swings, landed) if play.worded else ""


def _tally(game: Game, members: Sequence[Creature], swings: list[Swing], landed: list[bool]) -> str:
    packed = any(swing.blow.attack.pack for swing in swings)
    idle = 0 if packed else len(members) - len({swing.attacker.id for swing in swings})
    tally = [words.counted(sum(landed), "hit"), words.counted(landed.count(False), "miss")]
    tally = [*(tally if landed else ()), *([f"{idle} cannot strike"] if idle else ())]
    who = words.counted(len(members), _kind(game, members))
    return f"{who} attack{': ' if tally else ''}{', '.join(tally)}."


def _spread(
    play: Play, members: Sequence[Creature], aim: Aim, aimed: Mapping[int, Creature]
) -> list[Swing]:
    swings: list[Swing] = []
    load: dict[int, int] = {}
    facing: dict[int, list[int]] = {}
    round = play.the_fight.round
    in_reach: dict[object, list[Creature]] = {}
    pinned = {m.id: target for m in members if (target := aimed.get(m.id) or _pinned(play, m))}
    for target in pinned.values():
        load[target.id] = load.get(target.id, 0) + 1
    play.change_places((member.id for member in members), acted=True)
    for member in tactics.pack_leaders(play, members):
        place, routine = play.place(member.id), routines.current(play, member)
        assert place
        blows = tactics.free_blows(play, member, routine)
        if not blows or _picks_up(play, member, ask=False):
            continue
        # Nobody is hurt until all have chosen, so those who are alike have the same in reach.
        alike = place.side, routine, member.id if member.conditions else None
        if alike not in in_reach:
            others = ranks.in_reach(play, place, routine.missile, at_outset=True)
            in_reach[alike] = _prey(play, routine, others)
        reach = [pinned[member.id]] if member.id in pinned else in_reach[alike]
        if not reach:
            raise Refusal("Nobody is left standing within reach.")
        start = round % len(reach) if len(reach) > len(members) else 0
        turn = reach[start:] + reach[:start]
        turn.sort(key=lambda c: 2 * load.get(c.id, 0) + (c.id != place.target))
        victim = next((c for c in turn if not odds.barred(play, member, blows[0], c)), None)
        reason = ranks.objection(play, member, blows[0]) or tactics.spent(play, member, blows)
        if reason or victim is None:
            reason = reason or odds.barred(play, member, blows[0], turn[0])
            play.log("combat", reason, "", [member], "referee" if victim is None else "public")
            continue
        load[victim.id] = load.get(victim.id, 0) + (member.id not in pinned)
        if victim.id != place.target:
            facing.setdefault(victim.id, []).append(member.id)
        swings += _swings(play, member, blows, [victim], aim)
    for target_id, attackers in facing.items():
        play.change_places(attackers, target=target_id)
    return swings


def _pinned(game: Game, attacker: Creature) -> Creature | None:
    if not ((place := game.place(attacker.id)) and place.pinned):
        return None
    target = (now := game.find(place.target)) and game.as_it_was(now)
    return target if target and order.worth_a_blow(target) and game.place(target.id) else None


def _roll_together(play: Play, title: str, swings: Sequence[Swing]) -> dict[int, Roll | str]:
    """By the index of each swing that needs a roll."""
    throws, attackers = {}, [swing.attacker.id for swing in swings]
    for index, swing in enumerate(swings):
        if odds.certain(play, swing.blow, swing.target):
            continue
        throws[index] = throw = play.throw("", "d20", swing.attacker)
        if throw.real:
            several = attackers.count(swing.attacker.id) > 1
            name = f"{swing.attacker.name}{f' {swing.blow.attack.name.lower()}' if several else ''}"
            label = f"{name} on {swing.target.name}" if swing.target else name
            throws[index] = throw.but(label=label, listener=to_hit(play, swing))
    return dict(zip(throws, play.hear("to hit", title, [*throws.values()]), strict=True))


def _swing_all(play: Play, title: str, swings: Sequence[Swing]) -> list[bool]:
    """Whether each blow hit. Every d20 is asked for at once."""
    if len(swings) == 1:
        return [strike(play, swings[0])]
    heard = _roll_together(play, title, swings)
    landed: list[bool] = []
    hits: dict[tuple[int, int], list[str]] = {}
    for index, swing in enumerate(swings):
        target = play.at_outset(swing.target.id) if swing.target else None
        if swing.target and target and _done_with(play, swing, target):
            target = likely_target(play, swing.attacker.id, index)
            if target is None:
                continue
            play.change_place(swing.attacker.id, target=target.id)
        # What an earlier blow has brought on the attacker, or done to it, tells on this one.
        attacker, name = play.at_outset(swing.attacker.id), swing.blow.attack.name
        if conditions.able(swing.attacker) and not conditions.able(attacker):
            continue
        pair = attacker.id, target.id if target else 0
        blow = replace(swing.blow, facts=("follows a hit",)) if pair in hits else swing.blow
        swing = Swing(attacker, blow, target, swing.aim)
        landed.append(hit := strike(play, swing, heard.get(index)))
        if hit:
            hits.setdefault(pair, []).append(name)
            if hits[pair].count(name) == 2:
                aftermath.of_both(play, swing)
    return landed


def _done_with(game: Game, swing: Swing, now: Creature) -> bool:
    """A blow turns from one whom an earlier blow has felled. On a shared count all land at once."""
    assert swing.target
    if now is swing.target and now.fate is None:
        return False
    stilled = conditions.helpless(now) and not conditions.helpless(swing.target)
    if stilled and routines.current(game, swing.attacker).disables(game):
        return True
    return now.dead or (swing.target.standing and now.down)


def _unleash(play: Play, attacker: Creature, blow: Blow, victims: Sequence[Creature]) -> None:
    """A breath, gaze or aura, which needs no roll to hit."""
    attack = blow.attack
    victims = [now for victim in victims if not (now := play.at_outset(victim.id)).dead]
    name = f"{attacker.name}'s {attack.name.lower()}"
    whom = play.named(victims) or "nobody"
    play.log("combat", f"{name} reaches {whom}.", attack.note, [attacker, *victims])
    source = Source(
        name, attack.harm, figures.size(play, attacker), types=attack.types, by=attacker,
        label=attack.name,
    )  # fmt: skip
    triggers.send(play, victims, attack.riders, source)


@action("set target")
def set_target(play: Play, who: tuple[int, ...], target: int | None) -> str:
    """Holds for group attacks until the target falls. None lets them spread out again."""
    for id in who:
        play.change_place(id, target=target, pinned=target is not None)
    return "the choice of target"


@action("manoeuvre")
def manoeuvre(
    play: Play,
    who: int,
    what: str = "",
    ability: Ability = "DEX",
    difficulty: int = 0,
    chance: int | None = None,
    takes_turn: bool = True,
) -> str:
    """There is always a chance: d20 at or under a score, or a percentage that the DM names."""
    actor, what = play.at_outset(who), words.tidy(what)
    if takes_turn:
        order.take_turn(play, who)
    title = f"{actor.name} tries{f': {what}' if what else ' a manoeuvre'}"
    if chance is not None:
        roll = play.roll("chance", "d100", f"{title}.", actor, f"{chance} or less succeeds.")
        done, detail = roll.total <= chance, f"{roll}, needs {chance} or less"
    else:
        score = figures.score(actor, ability) if isinstance(actor, Character) else figures.UNROLLED
        roll = play.roll(
            "ability", "d20", f"{title}.", actor, f"{score - difficulty} or less succeeds."
        )
        done = roll.natural == 1 or (roll.natural != 20 and roll.total + difficulty <= score)
        why = words.sum_shown(f"{ability} {score}", score, [(-difficulty, "difficulty")])
        detail = f"{roll}, needs {score - difficulty} or less ({why})"
    play.log("combat", f"{title}. It {'works' if done else 'fails'}.", detail, [actor])
    return f"{actor.name}'s manoeuvre"
