"""Doors, listening, searching and the thief's skills."""

from msgspec import Struct

from rules import words
from rules.creatures import timers
from rules.engine import Game, Play, action, conditions, figures
from rules.explore import turns
from rules.model.character import Character
from rules.refusal import Refusal


class Chance(Struct, frozen=True):
    sides: int
    most: int  # at or under

    def __str__(self) -> str:
        return f"{self.most} in 6" if self.sides == 6 else f"{self.most}%"

    @property
    def per_cent(self) -> int:
        return 100 * self.most // self.sides


# What anyone can try: its name, and the rule in a sentence.
COMMON = {
    "force door": ("Force a door", "2 in 6, shifted by Strength."),
    "listen": ("Listen", "1 in 6; 2 for dwarves, elves and halflings; a thief by level."),
    "secret doors": ("Search for secret doors", "1 in 6, or 2 for an elf. It takes a turn."),
    "room traps": ("Search for traps", "1 in 6, or 2 for a dwarf. It takes a turn."),
}
_TAKES_A_TURN = ("secret doors", "room traps", "find traps")
_UNSEEN = ("listen", "secret doors", "room traps", "find traps", "hear noise")


def title(game: Game, skill: str) -> str:
    return COMMON[skill][0] if skill in COMMON else game.book.thief_skills[skill].name


def chance(game: Game, character: Character, skill: str) -> Chance | None:
    calling = game.calling(character)
    match skill:
        case "force door":
            return Chance(6, max(1, min(5, 2 + figures.modifier(character, "STR"))))
        case "listen" if not calling.thief_skills:
            return Chance(6, 1 if calling.human else 2)
        case "secret doors" | "room traps":
            return Chance(*calling.skills.get(skill, (6, 1)))
    outdoors = calling.skills_outdoors if game.campaign.delve.outdoors else {}
    if own := (calling.skills | outdoors).get(skill):
        return Chance(*own)
    if not calling.thief_skills:
        return None
    if skill == "open locks" and game.rules.lockpicking:
        return Chance(6, 2)
    listed = game.book.thief_skills["hear noise" if skill == "listen" else skill]
    most = listed.chances[min(character.level, len(listed.chances)) - 1]
    return Chance(6, most) if listed.dice.endswith("d6") else Chance(100, min(most, 99))


def ranked(game: Game, skill: str) -> list[tuple[Character, Chance]]:
    """Those in the party who can try, the best first."""
    able = [(c, chance(game, c, skill)) for c in game.party if conditions.able(c)]
    return sorted(((c, odds) for c, odds in able if odds), key=lambda pair: -pair[1].per_cent)


@action("try skill")
def attempt(play: Play, who: tuple[int, ...], skill: str) -> str:
    """Several can search or listen in the same turn."""
    if not who:
        raise Refusal("Nobody in the party can try that.")
    for id in who:
        character = play.character(id)
        if (odds := chance(play, character, skill)) is None:
            raise Refusal(f"{character.name} has no thief's skills.")
        if skill == "open locks" and not character.carried("picks"):
            play.forbid("no tools", f"{character.name} has no thieves' tools.", character)
        if skill == "open locks" and play.rules.lockpicking:
            _pick_lock(play, character)
        else:
            _try(play, character, skill, odds)
    if skill in _TAKES_A_TURN and not play.fight:
        turns.pass_turn(play)
    return f"the attempt to {title(play, skill).lower()}"


def _try(play: Play, character: Character, skill: str, odds: Chance) -> None:
    secret = skill not in COMMON and play.book.thief_skills[skill].secret
    heading, dice = f"{character.name}: {title(play, skill).lower()}", f"d{odds.sides}"
    hint = f"{odds.most} or less succeeds."
    if secret:
        roll = play.roll_secretly("skill", dice, f"{heading}.")
    else:
        roll = play.roll(
            "skill", dice, f"{heading}.", None if skill in _UNSEEN else character, hint
        )
    news = "succeeds" if roll.total <= odds.most else "fails"
    if skill == "pick pockets" and roll.total > 2 * odds.most:
        news += ", and is noticed"
    # A player who learns that a search failed has learned that there was something to find.
    hidden = secret or skill in _UNSEEN
    detail = f"{roll}, needs {odds.most} or less"
    text = f"{character.name} tries to {title(play, skill).lower()}, and {news}."
    play.log("exploring", text, detail, [character], "referee" if hidden else "public")


def _pick_lock(play: Play, thief: Character) -> None:
    """P4."""
    throws = [play.throw("Time taken", "d6", thief), play.throw("Opens on 1-2", "d6", thief)]
    time, luck = play.roll_all("lock", f"{thief.name} picks the lock.", throws)
    unit = play.rules.lock_time
    news = "opens the lock" if luck.total <= 2 else "fails to open the lock"
    text = f"{thief.name} {news}, in {words.counted(time.total, unit.removesuffix('s'))}."
    play.log("exploring", text, f"time {time} · {luck}, 2 in 6", [thief], rolls=[time, luck])
    if play.fight:
        return
    if unit != "turns":
        timers.warn(play, time.total)
        timers.advance(play, time.total)
        return
    met = None
    for _ in range(time.total):
        turns.pass_turn(play)
        met = met or play.campaign.delve.encounter
    play.change_delve(encounter=met)
