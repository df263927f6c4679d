"""Attacks by one combatant or a whole group, and manoeuvres (R15)."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import cycle

from msgspec.structs import replace

from rules import words
from rules.combat import odds, order, ranks, routines
from rules.combat.odds import Aim
from rules.combat.routines import Blow, Routine
from rules.combat.strike import afflict, strike
from rules.combat.swing import Swing, to_hit
from rules.creatures import effects, harm, status
from rules.creatures.summary import summed_up
from rules.creatures.wounds import Source
from rules.engine import Game, Play, action, conditions, figures
from rules.model.character import Character
from rules.model.creature import Creature
from rules.model.fight import Foe
from rules.model.terms import Ability
from rules.refusal import Refusal

PLAIN = Aim()


def _still_fighting(game: Game, reach: list[Creature]) -> list[Creature]:
    """Or all of them, if all are helpless."""
    return [c for c in reach if not conditions.helpless(game.as_it_was(c))] or reach


def _prey(game: Game, routine: Routine, reach: list[Creature]) -> list[Creature]:
    """What paralyses leaves its victims for later, while anyone else still fights."""
    return _still_fighting(game, reach) if routine.disables else reach


def likely_target(game: Game, id: int, turn: int = 0) -> Creature | None:
    """Whom someone is fighting: the last target while it stands, or one of those in reach."""
    if (place := game.place(id)) is None:
        return None
    last, routine = game.find(place.target), routines.current(game, game.creature(id))
    there = last and order.worth_a_blow(last) and game.place(last.id)
    if last and there and not (routine.disables and conditions.helpless(game.as_it_was(last))):
        return last
    reach = _prey(game, routine, ranks.in_reach(game, place, routine.missile))
    seen = [c for c in reach if not (isinstance(c, Foe) and c.hidden)] or reach
    seen = _still_fighting(game, seen)
    return seen[turn % len(seen)] if seen else None


def _picks_up(play: Play, attacker: Creature, ask: bool) -> bool:
    """True if a disarmed attacker spends the action on that."""
    held = any(blow.attack.weapon for blow in routines.current(play, attacker).blows)
    if not (held and attacker.has("disarmed")):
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
        raise Refusal(f"{attacker.name} has no attack.")
    victims = [play.at_outset(id) for id in targets]
    if any(victim.dead for victim in victims):
        raise Refusal(f"{next(v.name for v in victims if v.dead)} is dead already.")
    order.take_turn(play, who)
    if not _picks_up(play, attacker, ask=True):
        if reason := ranks.objection(play, attacker, blows[0]):
            play.forbid("reach", reason, attacker)
        if aim.range is None and odds.band(play, blows[0]) is None:
            away = f"{play.the_fight.distance} {play.the_fight.unit}"
            play.forbid("range", f"At {away}, that is out of {attacker.name}'s range.", attacker)
        if victims:
            play.change_place(who, target=victims[0].id)
        swings = [
            Swing(attacker, blow, victims[index % len(victims)] if victims else None, aim)
            for index, blow in enumerate(blows)
            if not blow.attack.automatic
        ]
        if len(swings) == 1 and called.strip():
            strike(play, swings[0], called)
        else:
            _swing_all(play, f"{attacker.name} attacks.", swings)
        for blow in blows:
            if blow.attack.automatic:
                lead = f"{attacker.name}'s {blow.attack.name.lower()}."
                with summed_up(play, victims, lead, [attacker]):
                    _unleash(play, attacker, blow, victims)
    return f"{attacker.name}'s attack"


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
    if len(members) == 1:
        return f"{members[0].name}'s attack"
    return f"the attacks of the {words.plural(_kind(play, members))}"


def _kind(game: Game, members: Sequence[Creature]) -> str:
    kinds = {game.monster(member).everyday_name.lower() for member in members}
    return kinds.pop() if len(kinds) == 1 else "monster"


def volley(
    play: Play, members: Sequence[Creature], aim: Aim = PLAIN, aimed: Mapping[int, Creature] = {}
) -> None:
    """The attacks of several monsters, under one line of the journal."""
    reached = [play.creature(place.id) for place in play.the_fight.places]
    who = words.counted(len(members), _kind(play, members))
    with summed_up(play, reached if len(members) > 1 else [], "", members) as summary:
        swings = _spread(play, members, aim, aimed)
        rolled = [swing for swing in swings if not swing.blow.attack.automatic]
        landed = _swing_all(play, f"Attacks: {play.named(members)}.", rolled)
        for swing in swings:
            if swing.blow.attack.automatic and swing.target:
                _unleash(play, swing.attacker, swing.blow, [swing.target])
        idle = len(members) - len({swing.attacker.id for swing in swings})
        tally = [words.counted(sum(landed), "hit"), words.counted(landed.count(False), "miss")]
        tally = [*(tally if landed else ()), *([f"{idle} cannot strike"] if idle else ())]
        summary.lead = f"{who} attack{': ' if tally else ''}{', '.join(tally)}."


def _spread(
    play: Play, members: Sequence[Creature], aim: Aim, aimed: Mapping[int, Creature]
) -> list[Swing]:
    swings: list[Swing] = []
    load: dict[int, int] = {}
    pinned = {m.id: target for m in members if (target := aimed.get(m.id) or _pinned(play, m))}
    for target in pinned.values():
        load[target.id] = load.get(target.id, 0) + 1
    play.change_places((member.id for member in members), acted=True)
    for member in members:
        place, routine = play.place(member.id), routines.current(play, member)
        assert place
        reach = _prey(play, routine, ranks.in_reach(play, place, routine.missile, at_outset=True))
        if not routine.blows or _picks_up(play, member, ask=False):
            continue
        if reason := ranks.objection(play, member, routine.blows[0]):
            play.log("combat", reason, who=[member])
            continue
        victim = pinned.get(member.id)
        if victim is None and reach:
            start = play.the_fight.round % len(reach)
            turn = [*reach[start:], *reach[:start]] if len(reach) > len(members) else reach
            victim = min(turn, key=lambda c: (load.get(c.id, 0), c.id != place.target))
            load[victim.id] = load.get(victim.id, 0) + 1
        if victim is None:
            raise Refusal("Nobody is left standing within reach.")
        play.change_place(member.id, target=victim.id)
        swings += [Swing(member, blow, victim, aim) for blow in routine.blows]
    return swings


def _pinned(game: Game, attacker: Creature) -> Creature | None:
    place = game.place(attacker.id)
    target = game.find(place.target) if place and place.pinned else None
    target = target and game.as_it_was(target)
    return target if target and order.worth_a_blow(target) and game.place(target.id) else None


def _swing_all(play: Play, title: str, swings: Sequence[Swing]) -> list[bool]:
    """Whether each blow hit. Every d20 is asked for at once."""
    if len(swings) == 1:
        return [strike(play, swings[0])]
    throws = {}
    for index, swing in enumerate(swings):
        if not (chances := to_hit(play, swing)).odds.certain:
            several = sum(other.attacker.id == swing.attacker.id for other in swings) > 1
            name = f"{swing.attacker.name}{f' {swing.blow.attack.name.lower()}' if several else ''}"
            label = f"{name} on {swing.target.name}" if swing.target else name
            throws[index] = play.throw(label, "d20", swing.attacker, chances)
    heard = dict(zip(throws, play.hear("to hit", title, list(throws.values())), strict=True))
    landed = []
    for index, swing in enumerate(swings):
        target = play.at_outset(swing.target.id) if swing.target else None
        if swing.target and target and _done_with(play, swing, target):
            target = likely_target(play, swing.attacker.id, index)
            if target is None:
                continue
            play.change_place(swing.attacker.id, target=target.id)
        landed.append(strike(play, replace(swing, target=target), heard.get(index)))
    return landed


def _done_with(game: Game, swing: Swing, now: Creature) -> bool:
    """A blow turns from one whom an earlier blow has felled. On a shared count all land at once."""
    assert swing.target
    stilled = conditions.helpless(now) and not conditions.helpless(swing.target)
    if stilled and routines.current(game, swing.attacker).disables:
        return True
    return now.dead or (swing.target.standing and now.down)


def _unleash(play: Play, attacker: Creature, blow: Blow, victims: Sequence[Creature]) -> None:
    """A breath, gaze or aura, which needs no roll to hit."""
    attack = blow.attack
    victims = [now for victim in victims if not (now := play.at_outset(victim.id)).dead]
    name = f"{attacker.name}'s {attack.name.lower()}"
    whom = play.named(victims) or "nobody"
    play.log("combat", f"{name} reaches {whom}.", attack.note, [attacker, *victims])
    if not (victims and attack.damage):
        for victim in victims:
            afflict(play, attacker, blow, victim.id)
        return
    notation = str(max(1, attacker.hp)) if attack.damage == "hp" else attack.damage
    roll = play.roll("damage", notation, f"The damage of {name}.", attacker)
    source, detail = Source(name, attack.harm, figures.size(play, attacker)), f"damage {roll}"
    if attack.save:
        saved = harm.blast(
            play, victims, roll.total, source, detail, attack.save, attack.save_modifier, attacker
        )
        victims = [outcome.who for outcome in saved if not outcome.made]
    else:
        for victim in victims:
            harm.hurt(
                play, victim.id, roll.total, source, f"{victim.name} takes {roll.total}.", detail
            )
    poison = attack.save == "poison"
    for victim in victims:
        effects.apply(
            play, victim.id, attack.effects, attack.name, name, poison=poison, by=attacker
        )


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
