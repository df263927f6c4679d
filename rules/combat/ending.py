"""The end of a fight: the fallen, the experience and the time it took."""

from rules import clock, words
from rules.combat import order, outcome
from rules.creatures import inventory, regeneration, status, timers, triggers
from rules.engine import Game, Play, action, conditions, figures
from rules.library import rooms
from rules.model.creature import Creature
from rules.model.fight import Fight, Foe
from rules.model.record import find, without
from rules.model.world import Overcome
from rules.question import Pick, Question

_LIVE_ON = ("fled", "turned", "surrendered")


@action("end fight")
def end_fight(play: Play) -> str:
    fight = play.the_fight
    creatures = [play.creature(place.id) for place in fight.places]
    bystanders = _bystanders(play, fight)
    creatures += [c for c in play.party if c.id in bystanders]
    rescued = bystanders | {place.id for place in fight.places if place.out}  # if they are at 0
    fallen = [
        c
        for c in creatures
        if (c.down and (c.hp or c.id not in rescued)) or conditions.imposing(c, "inside")
    ]
    title, options = "What becomes of those who are down?", ("rescued", "captured", "dead")
    for creature in see_to(play, "the fallen", title, fallen, options):
        if creature.down:
            status.bring_to_safety(play, creature.id)
    if bodies := rising(fight):
        title = f"{play.named(bodies)} will rise again."
        if play.choose("rising", title, "The bodies are destroyed", "They are left"):
            get_up(play)
    finish(play, _unbeaten(play, play.the_fight))
    return "ending the fight"


def rising(fight: Fight) -> list[Foe]:
    return [foe for foe in fight.foes if foe.fate and foe.fate.rises]


def get_up(play: Play) -> None:
    for body in rising(play.the_fight):
        regeneration.rise(play, body)


def _bystanders(game: Game, fight: Fight) -> set[int]:
    return {*fight.left} - order.fighting_elsewhere(game)


def finish(play: Play, left: list[Foe], more_rounds: int = 0) -> None:
    """`left` are those who are not overcome. Two fights of a split party share one turn."""
    fight = play.the_fight
    last = not order.fighting_elsewhere(play).intersection(fight.left)
    play.log("heading", "The fight ends", audience=fight.audience)
    _close(play, fight, left, ran=bool(more_rounds))
    if last and (fight.round or more_rounds):
        _finish_the_turn(play, max(1, fight.round + fight.behind), more_rounds)


def _standing(fight: Fight) -> list[Foe]:
    return [foe for foe in fight.foes if foe.standing]


def unbanked(game: Game) -> list[Overcome]:
    """Those who have fallen or fled in fights that are only paused."""
    paused = (fight for fight in game.campaign.fights if fight.paused and not fight.routed)
    return [each for fight in paused for each in _overcome(game, fight, _standing(fight))]


def break_off(play: Play, fight: Fight) -> None:
    """End a paused fight where it stands. Those who only wait to be met stay as they are."""
    if fight.started or (_standing(fight) != list(fight.foes) and not fight.routed):
        _close(play, fight, _standing(fight))


def _close(play: Play, fight: Fight, left: list[Foe], ran: bool = False) -> None:
    """Bank the XP. Those who are `left` wait, wounds and all, to be met again."""
    if play.worded and fight.started and (line := outcome.told(play, fight, left, ran)):
        play.log("combat", line, tale="story")
    overcome = _overcome(play, fight, left)
    play.change_adventure(overcome=(*play.campaign.adventure.overcome, *overcome))
    there = {*(place.id for place in fight.places), *_bystanders(play, fight)}
    party = [character for character in play.campaign.characters if character.id in there]
    xp = sum(each.count * each.xp for each in overcome)
    sums = " + ".join(f"{each.count} × {each.xp:,} {each.name.lower()}" for each in overcome)
    play.log("combat", f"{xp:,} XP is banked for the adventure.", sums, party, "referee")
    spared = fight.friends | {foe.id for foe in left}
    _strip(play, [foe for foe in fight.foes if foe.id not in spared])
    if left:
        play.put_fight(fight.waiting(left, play.clock))
        room = find(play.campaign.rooms, fight.room)
        text = f"Left {f'in {room.name}' if room else 'at large'}"
        play.log("combat", f"{text}: {words.some([foe.name for foe in left])}.", audience="referee")
    else:
        play.change(fights=without(play.campaign.fights, fight.id))
    routed = _keep_the_routed(play, fight)
    rooms.note_if_cleared(play, fight.room)
    play.change_delve(told="")  # the room no longer looks like that
    for creature in (*party, *left, *routed):
        if not play.place(creature.id):  # in another fight by now
            status.lapse(play, creature.id, "the fight ends", "it is let go")
    triggers.befall(play, party if fight.round else (), "fight ends")


def _keep_the_routed(play: Play, fight: Fight) -> list[Foe]:
    """Those who ran from a room, or gave up, are beaten but alive, and may turn up again."""
    friends = fight.friends
    alive = [f for f in fight.foes if f.fate and f.fate.kind in _LIVE_ON and f.id not in friends]
    if fight.room is None or not (alive := [foe for foe in alive if foe.hp > 0]):
        return []
    ids = {group.id: play.new_id() for group in fight.groups}
    groups = tuple(group.but(id=ids[group.id]) for group in fight.groups)
    alive = [
        foe.but(fate=None, group=ids[foe.group], items=() if _stripped(foe) else foe.items)
        for foe in alive
    ]
    play.put_fight(
        fight.but(id=play.new_id(), groups=groups, routed=True).waiting(alive, play.clock)
    )
    return alive


def _stripped(foe: Foe) -> bool:
    return not (foe.fate and foe.fate.kind in ("fled", "turned"))


def _strip(play: Play, beaten: list[Foe]) -> None:
    """Their magic goes into the haul, unless they got away with it."""
    caught = filter(_stripped, beaten)
    if loot := [
        i.but(in_use=False, stuck=False) for foe in caught for i in foe.items if i.enchanted
    ]:
        play.change_adventure(items=(*play.campaign.adventure.items, *loot))
        text = f"Into the haul: {'; '.join(map(inventory.shown, loot))}."
        play.log("adventure", text, audience="referee")


def see_to(
    play: Play, name: str, title: str, fallen: list[Creature], options: tuple[str, str, str]
) -> list[Creature]:
    """The options are to be saved, captured or dead. Returns those who are to be saved."""
    if not fallen:
        return []
    picks = tuple(Pick(creature.name, options) for creature in fallen)
    chosen = list(zip(fallen, play.ask(Question(name, title, picks=picks)).picks, strict=True))
    foes = play.the_fight.kinds.lower() or "a foe"
    for creature, choice in chosen:
        if choice == 1:
            captive = status.meet_fate(play, creature.id, "captured", f"by {foes}")
            play.put(captive.but(hp=max(0, captive.hp)))
            play.log("wound", f"{creature.name} is captured.", who=[creature])
        elif choice == 2:
            killer = creature.felled_by if creature.down else ""
            status.kill(play, creature.id, f"left for dead, by {killer or foes}")
    return [creature for creature, choice in chosen if choice == 0]


def hostile_survivors(fight: Fight) -> list[Foe]:
    friends = fight.friends
    return [f for f in _standing(fight) if f.id not in friends and not f.has("charmed")]


def _biding(foe: Foe) -> bool:
    """It cannot act just now, but is neither helpless nor running."""
    idle = conditions.imposing(foe, "no actions")
    return idle is not None and not (conditions.is_any(idle, ["fear"]) or conditions.helpless(foe))


def _unbeaten(play: Play, fight: Fight) -> list[Foe]:
    """The helpless are overcome, unless the party leaves the field to their fellows."""
    hostile = hostile_survivors(fight)
    if not (able := [foe for foe in hostile if conditions.able(foe) or _biding(foe)]):
        return []
    met = [foe for foe in able if not foe.hidden] or able
    lurking, helpless = [foe for foe in able if foe not in met], len(hostile) - len(able)
    title = f"{words.counted(len(met), 'monster')} can still fight"
    title += f", and {helpless} cannot." if helpless else "."
    hint = "Monsters who were outwitted or driven off are worth their XP. Others are kept, "
    hint += f"to be met again{', as the hidden are either way' if lurking else ''}."
    overcome = play.choose("survivors", title, "No XP for them", "Count as overcome", hint=hint)
    return lurking if overcome else hostile


def _overcome(game: Game, fight: Fight, left: list[Foe]) -> list[Overcome]:
    allies = {foe.id for foe in fight.foes if not foe.has("charmed")} & fight.friends
    spared = allies | {foe.id for foe in left}
    spared |= {foe.id for foe in fight.foes if left and foe.fate and foe.fate.kind == "split"}
    overcome = []
    for group in fight.groups:
        if beaten := [f for f in fight.foes if f.group == group.id and f.id not in spared]:
            monster, dice = group.monster, figures.hit_dice(game, beaten[0])
            overcome.append(Overcome(monster.everyday_name, len(beaten), monster.award, dice))
    return overcome


def _finish_the_turn(play: Play, rounds: int, more: int) -> None:
    """An encounter uses a whole turn. The clock stands at the start of the last round."""
    turns = -(-(rounds + more) // clock.TURN)
    left = turns * clock.TURN - (rounds - 1)
    timers.warn(play, left)
    timers.advance(play, left)
    delve = play.campaign.delve
    play.change_delve(
        turns=delve.turns + turns,
        since_rest=delve.since_rest + turns,
        since_check=delve.since_check + turns,
    )
