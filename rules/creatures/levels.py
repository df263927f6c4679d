"""Experience, hit dice, and levels gained and drained."""

from itertools import zip_longest

from rules import words
from rules.creatures import slots, status, triggers
from rules.engine import Game, Play, action, figures
from rules.model.character import Character
from rules.model.creature import Condition
from rules.model.fight import Foe
from rules.model.power import Effect, Modifier
from rules.refusal import Refusal

_PRIME_BONUS = (-20, -20, -10, 0, 5, 10, 10)


def prime_bonus(game: Game, character: Character) -> int:
    """Per cent."""
    calling = game.calling(character)
    scores = [max(3, figures.own_score(character, prime)) for prime in calling.primes]
    if len(scores) == 1:
        return _PRIME_BONUS[figures.band(scores[0]) + 3]
    for bonus, pairs in ((10, calling.ten_per_cent), (5, calling.five_per_cent)) if scores else ():
        if any(scores[0] >= first and scores[1] >= second for first, second in pairs):
            return bonus
    return 0


def needed_for(game: Game, character: Character, level: int) -> int | None:
    """None past the class's last level."""
    table = game.calling(character).xp
    return table[level - 1] if 1 <= level <= len(table) else None


def to_go(game: Game, character: Character) -> int | None:
    """XP to the next level, if there is one."""
    needed = needed_for(game, character, character.level + 1)
    return None if needed is None else max(0, needed - character.xp)


def can_rise(game: Game, character: Character) -> bool:
    needed = needed_for(game, character, character.level + 1)
    return needed is not None and character.xp >= needed


def ceiling(game: Game, character: Character) -> int | None:
    """The one-level cap: 1 XP short of the second level above what the XP has earned."""
    earned = sum(character.xp >= needed for needed in game.calling(character).xp)
    second = needed_for(game, character, max(earned, character.level) + 2)
    return None if second is None else second - 1


def hit_die(play: Play, character: Character, first: bool) -> tuple[int, str]:
    """R1 rerolls a first die of 1 or 2, and R2 a later one of 1."""
    die, too_low = f"d{play.calling(character).hit_die}", 2 if first else 1
    too_low = too_low if play.applies("R1" if first else "R2") else 0
    hint = "The die alone: the app adds Constitution."
    faces = [play.roll("hit die", die, f"{character.name}'s hit die.", character, hint).total]
    while faces[-1] <= too_low and (play.rules.rerolls == "repeat" or len(faces) == 1):
        title = f"{character.name}'s hit die shows {faces[-1]}: roll it again."
        faces.append(play.roll("reroll", die, title, character, hint).total)
    return faces[-1], f"{die} {', then '.join(map(str, faces))}"


def roll_hit_dice(play: Play, character: Character) -> tuple[tuple[int, ...], str]:
    """A die for each level."""
    if not character.level:
        die = f"d{play.calling(character).hit_die}"
        roll = play.roll("hit die", die, f"{character.name}'s hit points.", character)
        return (roll.total,), str(roll)
    count = min(character.level, figures.LAST_HIT_DIE)
    rolled = [hit_die(play, character, index == 0) for index in range(count)]
    return tuple(face for face, _ in rolled), " · ".join(shown for _, shown in rolled)


@action("gain level")
def gain_level(play: Play, who: int) -> str:
    before = play.character(who)
    needed = needed_for(play, before, before.level + 1)
    if needed is None:
        raise Refusal(f"{before.name} can rise no higher as a {play.calling(before).name.lower()}.")
    if before.xp < needed:
        play.forbid(
            "XP short",
            f"{before.name} is {needed - before.xp:,} XP short of the next level.",
            before,
        )
    after, detail = before.but(level=before.level + 1, xp=max(before.xp, needed)), ""
    if after.xp > (after.xp_ceiling or after.xp):  # the DM has overruled the cap
        after = after.but(xp_ceiling=None)
    if after.level <= figures.LAST_HIT_DIE:
        face, detail = hit_die(play, before, first=False)
        after = after.but(hp_rolls=(*after.hp_rolls, face))
        detail = words.sum_shown(detail, face, [(figures.modifier(before, "CON"), "CON")])
    gained = figures.max_hp(play, after) - figures.max_hp(play, before)
    play.put(after.but(hp=after.hp + gained if after.hp > 0 else after.hp))
    text = f"{after.name} reaches level {after.level}, and gains {gained} hp."
    play.log("character", text, detail, [after], tale="spoils")
    _learn(play, before, play.character(who))
    if new := slots.fill(play, who):
        text = f"{after.name} has {words.listed(new)} prepared, until you choose on the sheet."
        play.log("magic", text, who=[after], audience="referee")
    triggers.befall(play, [after], "level gained")
    return f"{after.name}'s level"


def _learn(play: Play, before: Character, after: Character) -> None:
    """R3: an arcane caster adds a spell to the book for each new slot."""
    if play.calling(after).magic != "arcane":
        return
    pairs = zip_longest(slots.per_level(play, before), slots.per_level(play, after), fillvalue=0)
    for level, (had, has) in enumerate(pairs, 1):
        for _ in range(has - had):
            new = [s.name for s in slots.spell_list(play, after, level)]
            if new := [name for name in new if name not in after.spell_book]:
                name = new[
                    play.pick("new spell", f"{after.name} learns a spell of level {level}.", new)
                ]
                after = play.put(after.but(spell_book=(*after.spell_book, name)))
                play.log("magic", f"{after.name} learns {name}.", who=[after])


def drain(play: Play, id: int, lost: int, cause: str) -> None:
    """Each level takes its own hit die with it, and XP falls to half-way through the level."""
    victim = play.creature(id)
    if isinstance(victim, Foe):
        dice = play.monster(victim).hd.dice + figures.levels_lent(play, victim)
        each = -(-victim.max_hp // max(1, dice))
        if victim.hp <= each * lost:
            status.kill(play, id, f"drained by {cause}")
            return
        play.put(victim.but(hp=victim.hp - each * lost, max_hp=victim.max_hp - each * lost))
        loss = Effect("condition", "drained", modifiers=(Modifier("levels", -lost),), stacks=True)
        status.give(play, id, Condition(loss.what, made=loss))
        play.log("wound", f"{victim.name} is drained.", f"−{each * lost} hp", [victim])
        return
    assert isinstance(victim, Character)
    level = victim.level - lost
    if level < 1:
        status.kill(play, id, f"drained by {cause}")
        return
    table = play.calling(victim).xp
    xp = min(victim.xp, (table[level - 1] + table[min(level, len(table) - 1)]) // 2)
    after = victim.but(level=level, xp=xp, hp_rolls=victim.hp_rolls[:level])
    fall = figures.max_hp(play, victim) - figures.max_hp(play, after)
    play.put(after.but(hp=max(after.hp - fall, min(after.hp, 1))))
    gone = slots.trim(play, id)
    text = f"{victim.name} is drained to level {level}"
    text += f", and loses {words.listed(gone)}." if gone else "."
    play.log("wound", text, f"−{fall} hp · {xp:,} XP left", [victim], tale="story")


@action("drain level")
def drain_level(play: Play, who: int) -> str:
    drain(play, who, 1, "the undead")
    return f"draining {play.creature(who).name}"
