"""Wandering monsters: the check, the meeting, and the fight that may follow."""

from rules import words
from rules.combat import initiative, meeting, muster
from rules.creatures import effects, rolling
from rules.dice import as_dice
from rules.engine import Game, Play, action
from rules.library import bestiary, npcs, table_uses
from rules.model.monster import Monster
from rules.model.road import Terrain
from rules.model.table import Table
from rules.model.world import Encounter
from rules.refusal import Refusal

_LEVELS = (8, 6, 4, 3, 2, 1)  # the first level of each table


def table_at(game: Game, depth: int, own: str) -> Table:
    if own:
        return game.table(own)
    return table_uses.filled(game, f"wandering-{next(n for n in _LEVELS if n <= depth)}")


def terrain(game: Game) -> Terrain | None:
    """Out of doors it gives the odds, and the checks are by the day. A ruin with a table of its
    own is explored by turns, as a dungeon is.
    """
    delve = game.campaign.delve
    wild = game.campaign.journey or (delve.outdoors and not delve.table)
    return game.book.terrain(delve.terrain) if wild else None


def every(game: Game) -> int:
    """Turns between checks, or 0 if turns bring none."""
    return 0 if terrain(game) else game.rules.wander_every


def odds(game: Game) -> int:
    """In 6."""
    if ground := terrain(game):
        return ground.encounters if ground.table or game.campaign.delve.table else 0
    return game.rules.wander_chance


def table(game: Game) -> Table:
    if (ground := terrain(game)) and not game.campaign.delve.table:
        if not ground.table:
            raise Refusal(f"{ground.name} has no table of encounters. Give it one in the Rulebook.")
        return game.table(ground.table)
    return table_at(game, game.campaign.delve.level, game.campaign.delve.table)


def kind_met(game: Game, encounter: Encounter) -> Monster | None:
    """One with a class is kept by its name."""
    return game.kind(encounter.monster) or npcs.named(game, encounter.monster)


def shown(game: Game, encounter: Encounter) -> str:
    monster = kind_met(game, encounter)
    if monster is None or monster.members:
        return monster.name.lower() if monster else encounter.monster
    return words.counted(encounter.count, monster.everyday_name.lower())


def check(play: Play) -> bool:
    play.change_delve(since_check=0)
    if not (chance := odds(play)):
        return False
    roll = play.roll(
        "wandering", "d6", "Wandering monster check.", hint=f"{chance} or less: something comes."
    )
    comes = roll.total <= chance
    text = f"Wandering check: {'something comes' if comes else 'nothing'}."
    play.log("exploring", text, f"{roll}, on {chance} or less", audience="referee")
    if comes:
        meet(play, table(play))
    return comes


def who_comes(play: Play, source: Table, depth: int = 0) -> tuple[Monster | str, int]:
    """A row of the DM's own may name its monsters in its text, or be no monster at all."""
    row = source.row(play.roll("table", source.dice, f"Roll on “{source.name}”.").total)
    for effect in row.effects:
        if effect.kind == "table" and depth < effects.DEEPEST:
            return who_comes(play, play.table(effect.what), depth + 1)
        if effect.kind == "monsters":
            key = play.at_random("kind", effect.what.split("|"), "Which kind?")
            if play.campaign.homebrew.is_off("monsters", key):
                if depth < effects.DEEPEST:
                    return who_comes(play, source, depth + 1)
                return "Nothing: the table's monsters are switched off", 1
            found = [kind] if (kind := play.kind(key)) else bestiary.matches(play, key)
            title = f"{found[0].everyday_name if found else key}: how many?"
            number = max(1, play.roll("number", effect.amount, title).total)
            return bestiary.which(play, key, found) if found else f"{number} {key}", number
    text = table_uses.label(row)
    count, name = bestiary.split_count(text)
    if not (found := bestiary.matches(play, name)) or not as_dice(count):
        # A table of this row alone, to have the dice in its text rolled.
        row, _ = rolling.roll_on(play, source.but(dice="1", rows=(row,)))
        return rolling.told(row) or "Something", 1
    monster = bestiary.which(play, name, found)
    if name == text and as_dice(monster.appearing):
        count = monster.appearing
    return monster, max(1, play.roll("number", count, f"{monster.everyday_name}: how many?").total)


def meet(play: Play, source: Table) -> None:
    monster, count = who_comes(play, source)
    who, outdoors = play.rolled(), play.campaign.delve.outdoors
    known = [monster] if isinstance(monster, Monster) else []
    met = meeting.roll(play, known, outdoors)
    encounter = Encounter(
        (monster.key or monster.name) if isinstance(monster, Monster) else monster,
        min(count, muster.MOST_IN_A_GROUP) if known else 1,
        f"{met.distance} {'yards' if outdoors else 'feet'}",
        met.party_surprised,
        met.monsters_surprised,
        met.reaction,
    )
    play.change_delve(encounter=encounter)
    text = f"{words.sentence(shown(play, encounter))[:-1]}, {encounter.distance} away."
    text += f" {met.surprise}. {met.reaction}"
    told = f"The party meets {shown(play, encounter)}" if known else encounter.monster
    play.log("meeting", text, words.dotted(who, met.sums), (), "referee", told=words.sentence(told))


@action("wandering check")
def check_now(play: Play) -> str:
    check(play)
    return "the wandering check"


@action("send wanderer")
def meet_now(play: Play) -> str:
    meet(play, table(play))
    return "the wandering monster"


@action("fight wanderer")
def fight(play: Play) -> str:
    encounter = play.campaign.delve.encounter
    if encounter is None or (monster := kind_met(play, encounter)) is None:
        raise Refusal("This is not in the bestiary. Add its monsters on the Combat tab.")
    started = play.fight or muster.new_fight(play)
    arrival = muster.Arrival(monster, str(encounter.count))
    came = muster.bring(play, started.id, arrival)
    if not started.round:
        ambush = initiative.ambusher(encounter.party_surprised, encounter.monsters_surprised)
        number = encounter.distance.partition(" ")[0]
        apart = int(number) if number.isdecimal() else None
        play.change_fight(ambush=ambush, distance=apart, reaction=encounter.reaction)
    play.change_delve(encounter=None)
    return f"the fight with {came}"


@action("let pass")
def let_pass(play: Play) -> str:
    play.change_delve(encounter=None)
    play.log("exploring", "The encounter passes without a fight.", audience="referee")
    return "letting the encounter pass"


@action("set ground")
def set_ground(
    play: Play, level: int, outdoors: bool, table: str, terrain: str | None = None
) -> str:
    """`table` is the key of the DM's own choice, or empty for the level's or the terrain's."""
    if not 1 <= level <= 99:
        raise Refusal("A dungeon level is from 1 to 99.")
    if table:
        play.table(table)
    play.change_delve(level=level, outdoors=outdoors, table=table)
    if terrain is not None:
        play.change_delve(terrain=terrain)
    return "the change of ground"
