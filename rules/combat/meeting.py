"""Meeting monsters: how far off they are, who is surprised, and how they take to the party."""

from collections.abc import Sequence

from msgspec import Struct

from rules.combat import initiative, order
from rules.creatures import rolling
from rules.engine import Game, Play, action, conditions
from rules.model.character import Character
from rules.model.monster import Monster
from rules.refusal import Refusal

FARTHEST = 9_999
ACROSS_A_ROOM = 30  # feet, as far as a torch shows, where the key gives no size
MINDLESS = "Mindless: they do not parley."


class Meeting(Struct, frozen=True):
    party_surprised: bool
    monsters_surprised: bool
    distance: int
    reaction: str
    sums: str

    @property
    def surprise(self) -> str:
        return surprise_shown(self.party_surprised, self.monsters_surprised)


def surprise_shown(party: bool, monsters: bool) -> str:
    if party:
        return "Both sides are surprised" if monsters else "The party is surprised"
    return "They are surprised" if monsters else "Nobody is surprised"


def speakers(game: Game) -> list[Character]:
    return [character for character in game.fighting if conditions.able(character)]


def speaker(game: Game) -> Character | None:
    """The one who was chosen, or else the first who can speak."""
    return min(speakers(game), key=lambda c: c.id != game.campaign.delve.speaker, default=None)


def _react(play: Play, monsters: Sequence[Monster]) -> tuple[str, str]:
    """With the arithmetic. The mindless leave the talking to any who are with them."""
    if monsters and all("mindless" in monster.tags for monster in monsters):
        return MINDLESS, ""
    moods, who = play.table_for("reaction"), speaker(play)
    mood, sums = rolling.roll_on(play, moods, None, rolling.charisma(play, moods, who))
    return rolling.told(mood), f"reaction{f' to {who.name}' if who else ''} {sums}"


def roll(
    play: Play,
    monsters: Sequence[Monster],
    outdoors: bool,
    distance: int | None = None,
    in_a_room: bool = False,
) -> Meeting:
    """`distance` is for where the scene fixes it."""
    party, foes = initiative.roll_for_surprise(play, monsters)
    sums = []
    if distance is None:
        dice = "2d6x10" if not outdoors else "1d4x10" if party or foes else "4d6x10"
        thrown = play.roll("distance", dice, f"How many {'yards' if outdoors else 'feet'} away?")
        distance, sums = thrown.total, [f"distance {thrown}"]
        if in_a_room and not outdoors and distance > ACROSS_A_ROOM:
            distance, sums = ACROSS_A_ROOM, [f"distance {thrown}, but within the room"]
    reaction, shown = _react(play, monsters)
    return Meeting(party, foes, distance, reaction, " · ".join(filter(None, [*sums, shown])))


@action("meet them")
def meet(play: Play) -> str:
    """Once the rounds have begun, only the reaction is left to roll."""
    fight, foes = play.the_fight, order.facing_the_party(play)
    if not (monsters := [play.monster(foe) for foe in {f.group: f for f in foes}.values()]):
        raise Refusal("There is nobody here to meet.")
    if fight.round:
        reaction, sums = _react(play, monsters)
        play.change_fight(reaction=reaction)
        play.log("combat", f"A parley. {reaction}", sums, audience="referee")
        return "the parley"
    fixed = None if fight.reaction else fight.distance
    met = roll(play, monsters, fight.outdoors, fixed, fight.room is not None)
    ambush = initiative.ambusher(met.party_surprised, met.monsters_surprised)
    play.change_fight(ambush=ambush, distance=met.distance, reaction=met.reaction)
    text = f"{play.named(foes)}, {met.distance} {fight.unit} away. {met.surprise}. {met.reaction}"
    play.log("combat", text, met.sums, audience="referee")
    return "the meeting"


@action("set speaker")
def set_speaker(play: Play, who: int) -> str:
    play.change_delve(speaker=play.character(who).id)
    return "the choice of speaker"


@action("set distance")
def set_distance(play: Play, distance: int | None) -> str:
    if distance is not None and not 0 <= distance <= FARTHEST:
        raise Refusal(f"A distance is from 0 to {FARTHEST:,}.")
    fight = play.change_fight(distance=distance, engaged=False)
    apart = "no set distance" if distance is None else f"{distance:,} {fight.unit}"
    play.log("ruling", f"The sides are {apart} apart.", audience="referee")
    return "the change of distance"
