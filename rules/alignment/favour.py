"""A4: whether a cleric's god is listening."""

from rules import words
from rules.alignment.ledger import soul_of
from rules.engine import Game, Play, action
from rules.model.character import Character
from rules.model.soul import POLES
from rules.model.terms import Alignment


def chance(game: Game, cleric: Character) -> int:
    """Per cent, that a spell or a turning fails."""
    soul = cleric.soul
    if soul is None or soul.faith is None:
        return 0
    return min(100, abs(POLES[soul.faith] - soul.standing.score) * game.rules.disfavour)


def answered(play: Play, cleric: Character, what: str) -> bool:
    """The die is rolled even at no risk, so that its rattle gives nothing away."""
    if not play.rules.disfavour:
        return True
    risk, roll = chance(play, cleric), play.roll_secretly("favour", "d100", "The god's favour.")
    heard = roll.total > risk
    text = f"{cleric.name}'s {what} is {'heard' if heard else 'not heard'}."
    play.log("alignment", text, f"{roll}, {risk}% to fail", [cleric], "secret")
    return heard


def pray(play: Play, cleric: Character, what: str) -> bool:
    """As `answered`, and the table sees a failure."""
    if not (heard := answered(play, cleric, what)):
        play.log("magic", f"{cleric.name}'s prayer goes unanswered.", who=[cleric])
    return heard


@action("check favour")
def check(play: Play, who: int) -> str:
    cleric, _ = soul_of(play, who)
    if pray(play, cleric, "prayer"):
        play.log("magic", f"{cleric.name}'s prayer is answered.", who=[cleric])
    return f"{cleric.name}'s prayer"


@action("convert")
def convert(play: Play, who: int, god: str, faith: Alignment) -> str:
    cleric, soul = soul_of(play, who)
    after = play.put(cleric.but(soul=soul.but(god=words.name(god), faith=faith)))
    if cleric.on_roster and after != cleric:
        if words.name(god) != soul.god:
            play.log("character", f"{cleric.name} now serves {words.name(god)}.", who=[cleric])
        text = f"{cleric.name}'s god is {faith}: {chance(play, after)}% to fail."
        play.log("alignment", text, "", [cleric], "secret")
    # The Undo button is in plain view, and only a new god's name is public.
    if words.name(god) == soul.god:
        return "the secret correction"
    return f"{cleric.name}'s conversion"
