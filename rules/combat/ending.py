"""The end of a fight: the fallen, the experience and the time it took."""

from rules import clock, conditions, figures, passing, status, words
from rules.action import action
from rules.model.character import Character
from rules.model.creature import Creature
from rules.model.fight import Foe
from rules.model.record import without
from rules.model.world import Overcome
from rules.play import Play
from rules.question import Pick, Question

_FOR_THE_FIGHT = ("stunned", "disarmed", "retreating", "prone", "off balance", "burning")


@action
def end_fight(play: Play) -> str:
    fight = play.the_fight
    creatures = [play.creature(place.id) for place in fight.places]
    creatures += [c for c in play.party if c.id in fight.left]
    party = [c for c in creatures if isinstance(c, Character)]
    _see_to_the_fallen(play, [c for c in creatures if c.down])
    overcome = _overcome(play)
    play.change_adventure(overcome=(*play.campaign.adventure.overcome, *overcome))
    for character in party:
        status.lift(play, character.id, *_FOR_THE_FIGHT)
    play.change(fights=without(play.campaign.fights, fight.id))
    xp = sum(each.count * each.xp for each in overcome)
    sums = " + ".join(f"{each.count} × {each.xp:,} {each.name.lower()}" for each in overcome)
    play.log("heading", "The fight ends")
    play.log("combat", f"{xp:,} XP is banked for the adventure.", sums, party, "referee")
    if fight.round:
        _finish_the_turn(play, fight.round)
    return "ending the fight"


def _see_to_the_fallen(play: Play, fallen: list[Creature]) -> None:
    if not fallen:
        return
    picks = tuple(Pick(creature.name, ("rescued", "captured", "dead")) for creature in fallen)
    answer = play.ask(Question("What becomes of those who are down?", picks=picks))
    for creature, choice in zip(fallen, answer.picks, strict=True):
        if choice == 0:
            status.bring_to_safety(play, creature.id)
        elif choice == 1:
            cause = f"by {play.the_fight.title.lower()}"
            play.put(status.meet_fate(play, creature.id, "captured", cause).but(hp=0))
            play.log("wound", f"{creature.name} is captured.", who=[creature])
        else:
            status.kill(play, creature.id, f"left for dead: {play.the_fight.title.lower()}")


def _overcome(play: Play) -> list[Overcome]:
    fight = play.the_fight
    friends = {place.id for place in fight.places if place.side == "party"}
    unbeaten: list[Foe] = [
        foe
        for foe in fight.foes
        if conditions.able(foe) and not foe.has("charmed") and foe.id not in friends
    ]
    if unbeaten:
        title = f"{words.counted(len(unbeaten), 'monster')} can still fight."
        hint = "Monsters who were outwitted or driven off are worth their XP."
        if play.choose(title, "No XP for them", "Count as overcome", hint=hint):
            unbeaten = []
    spared = {foe.id for foe in unbeaten} | {
        f.id for f in fight.foes if not f.has("charmed")
    } & friends
    overcome = []
    for group in fight.groups:
        if beaten := [f for f in fight.foes if f.group == group.id and f.id not in spared]:
            monster, dice = group.monster, figures.hit_dice(play, beaten[0])
            overcome.append(Overcome(monster.everyday_name, len(beaten), monster.award, dice))
    return overcome


def _finish_the_turn(play: Play, rounds: int) -> None:
    """An encounter uses a whole turn. The clock stands at the start of the last round."""
    turns = -(-rounds // clock.TURN)
    left = turns * clock.TURN - (rounds - 1)
    passing.warn(play, left)
    passing.advance(play, left)
    delve = play.campaign.delve
    play.change_delve(
        turns=delve.turns + turns,
        since_rest=delve.since_rest + turns,
        since_check=delve.since_check + turns,
    )
