"""R19 and R20: the save against death, and the wound that follows a failure."""

from msgspec.structs import replace

from rules import dice, words
from rules.creatures import effects, inventory, saves, status
from rules.creatures.source import Source
from rules.engine import Play
from rules.model.character import Character
from rules.model.creature import AILMENTS, Creature
from rules.model.table import Row
from rules.model.terms import HARMS, SIZES, Size
from rules.question import Pick, Question

WOUND_DICE: dict[Size, str] = {
    "tiny": "2d4", "man-sized": "2d6", "large": "2d8", "huge": "2d10", "gigantic": "2d12",
}  # fmt: skip
HEAD_ROWS = (3, 4, 5, 8)


def severity(hp: int) -> int:
    return max(0, -hp) // 3


def wound_dice(size: Size, hp: int) -> str:
    return WOUND_DICE[size] + (f"+{severity(hp)}" if severity(hp) else "")


def save_against_death(play: Play, id: int, source: Source) -> None:
    victim = play.creature(id)
    saving = saves.needed(play, victim, "poison")
    if play.rules.death_penalty:
        saving = replace(saving, extra=[*saving.extra, (victim.hp, "below zero")])
    wound = "a wound" if source.harm == "other" else f"a {source.harm} wound"
    failure = f"rolls {wound_dice(source.size, victim.hp)} for {wound}"
    (heard,) = play.hear(
        "death save",
        f"{source.name or 'The damage'} takes {victim.name} to {words.figure(victim.hp)}. "
        "Save against death.",
        [play.throw("", "d20", victim, saving)],
        f"{words.sentence(saving.wanted)} "
        f"A failure {failure if play.applies('R20') else 'is fatal'}.",
    )
    outcome = saving.judge(victim, heard)
    news = (
        "saves against death, and is incapacitated"
        if outcome.made
        else "fails to save against death"
    )
    play.log("wound", f"{victim.name} {news}.", outcome.detail, [victim], rolls=outcome.rolls)
    if not outcome.made and play.applies("R20"):
        _wound(play, victim, source)
    elif not outcome.made:
        status.kill(play, id, source.name, source.types)


def _wound(play: Play, victim: Creature, source: Source) -> None:
    row, detail = _find_row(play, victim, source)
    helmet = victim.carried("headgear")
    if play.rules.helmets and helmet and row.low in HEAD_ROWS:
        inventory.remove(play, victim.id, helmet, 1)
        play.log(
            "wound", f"{victim.name}'s helmet takes the worst, and is ruined.", detail, [victim]
        )
        row, detail = play.table_for("wounds").row(2), f"In place of: {row.name.lower()}"
    name = row.name or row.text or "A wound"
    play.log("wound", f"{victim.name}: {name.lower()}. {row.text}", detail, [victim], tale="story")
    cause = f"{name}, by {source.name}" if source.name else name
    effects.scar(play, victim.id, row.effects, name, cause)
    after = play.creature(victim.id)
    maimed = len(after.wounds[-1].limbs) and after.lost("arm") + after.lost("leg") >= 2
    if maimed and isinstance(after, Character) and not after.dead:
        title = f"{after.name} is short of two limbs."
        if play.choose("retire", title, "Play on", "Retire") == 1:
            status.mend(play, after.id)
            status.purge(play, after.id, *AILMENTS)
            play.put(status.meet_fate(play, after.id, "retired", cause).but(hp=0))
            play.log("character", f"{after.name} retires.", who=[after])


def _find_row(play: Play, victim: Creature, source: Source) -> tuple[Row, str]:
    table = play.table_for("wounds")
    size, harm = source.size, source.harm
    while True:
        notation = wound_dice(size, victim.hp)
        sizes = tuple(f"{each} ({WOUND_DICE[each]})" for each in SIZES)
        picks = (
            Pick("Attacker", sizes, SIZES.index(size)),
            Pick("Damage", HARMS, HARMS.index(harm)),
        )
        hint = f"{notation} at {words.figure(victim.hp)} hp. 12 or more kills."
        # No player's total has the depth below zero in it.
        label = f"{WOUND_DICE[size]} alone" if severity(victim.hp) else ""
        throws = (play.throw(label, notation, victim).but(total=False),)
        answer = play.ask(
            Question("wound", f"{victim.name}'s critical wound.", hint, throws, picks)
        )
        if answer.faces:
            break
        size, harm = SIZES[answer.picks[0]], HARMS[answer.picks[1]]
    roll = dice.parse(notation).read(answer.faces[0])
    play.keep(roll)
    row = table.row(roll.total, "blunt" if harm == "blunt" else "edged")
    if harm != "other":
        return row, f"{roll}, {harm}"
    names = [f"{r.low} {r.name or r.text}{f' ({r.only})' if r.only else ''}" for r in table.rows]
    hint = "The table is for blades, points and blunt blows. Keep this row, or choose another."
    pick = Pick("Wound", tuple(names), table.rows.index(row))
    title = f"{victim.name}'s critical wound: the roll is {roll.total}."
    chosen = table.rows[play.ask(Question("wound row", title, hint, picks=(pick,))).picks[0]]
    return chosen, f"{roll}, other damage{'' if chosen == row else ', changed by the DM'}"
