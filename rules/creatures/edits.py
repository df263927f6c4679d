"""The DM's own figures, settings and notes. Each goes in the journal."""

from typing import Any

import msgspec

from rules import dice, limits, words
from rules.creatures import regeneration, status
from rules.engine import Play, action, figures
from rules.model.character import Character
from rules.model.fight import Foe
from rules.model.house_rules import HouseRules
from rules.model.terms import DiceMode, Figure
from rules.refusal import Refusal
from rules.settings import SETTINGS

LONGEST_NOTE = 10_000
PUBLIC = "!"


def _ruled(play: Play, id: int, what: str, old: object, new: object) -> str:
    creature = play.creature(id)
    if old != new:
        text = f"{creature.name}'s {what}: {old} to {new}.".replace(" -", " −")
        play.log("ruling", text, "Set by the DM", [creature], "referee")
    return f"the change to {creature.name}'s {what}"


def _with_maximum(play: Play, id: int, most: int) -> None:
    creature = play.creature(id)
    if isinstance(creature, Foe):
        play.put(creature.but(max_hp=most, hp=min(creature.hp, most)))
    elif isinstance(creature, Character):
        play.put(figures.with_max_hp(play, creature, most))


@action("set hp")
def set_hp(play: Play, who: int, hp: int, maximum: int | None = None) -> str:
    """No save follows: this corrects the figure, where damage would play it out."""
    before = play.creature(who)
    old = figures.max_hp(play, before)
    limits.hit_points(old if maximum is None else maximum, hp)
    most = max(hp, maximum or old)
    if most > (maximum or old) and isinstance(before, Character):
        play.forbid(
            "over maximum",
            f"{before.name} has at most {maximum or old} hp. This raises the maximum.",
            before,
        )
    _with_maximum(play, who, most)
    after = play.put(play.creature(who).but(hp=hp))
    if isinstance(after, Foe) and not after.marked and after.down:
        status.meet_fate(play, who, "dead")
    elif after.dead and hp > 0:
        status.return_to_play(play, who, hp)
    play.correct_outset(who, hp=hp)
    regeneration.notice(play, who)
    return _ruled(play, who, "hp", f"{before.hp}/{old}", f"{hp}/{most}")


@action("set figure")
def override(play: Play, who: int, figure: Figure, value: int | None) -> str:
    """None goes back to what the rules derive."""
    creature = play.creature(who)
    if value is not None and not (0 if figure == "movement" else -99) <= value <= 9_999:
        raise Refusal(f"{value:,} is out of range for {figure}.")
    overrides = {name: set_to for name, set_to in creature.overrides.items() if name != figure}
    if value is not None:
        overrides[figure] = value
    old = figures.figure(play, creature, figure)
    new = figures.figure(play, play.put(creature.but(overrides=overrides)), figure)
    return _ruled(play, who, figure, old, new)


@action("rename")
def rename(play: Play, who: int, name: str) -> str:
    before = play.creature(who)
    after = before.but(name=words.name(name))
    if isinstance(after, Character) and after.draft:
        play.put(after.but(draft=after.draft.but(named=True)))
    elif play.put(after).name != before.name:
        play.log("character", f"{before.name} is now called {after.name}.", "", [after], "referee")
    return f"renaming {before.name}"


@action("rename campaign")
def rename_campaign(play: Play, name: str) -> str:
    play.change(name=words.name(name))
    return "renaming the campaign"


@action("set dice mode")
def set_dice_mode(play: Play, mode: DiceMode) -> str:
    play.change(dice_mode=mode)
    return "the change of who rolls"


@action("set house rule")
def set_house_rule(play: Play, name: str, value: Any) -> str:
    setting = SETTINGS[name]
    try:
        plain = {**msgspec.to_builtins(play.rules), name: value}
        rules = msgspec.convert(plain, HouseRules)
    except msgspec.ValidationError:
        raise Refusal(f"“{value}” is not a setting of “{setting.title}”.") from None
    if rules != play.rules:
        play.change(house_rules=rules)
        text = f"House rule: {setting.title}: {setting.shown(value)}."
        play.log("ruling", text, audience="referee" if setting.secret else "public")
    if name == "initiative" and (fight := play.fight):
        field = "next_system" if fight.round else "system"
        play.change_fight(**{field: None if fight.round and value == fight.system else value})
    return f"the setting “{setting.title}”"


@action("dice line")
def jot(play: Play, text: str) -> str:
    """The dice line: dice are rolled, and anything else is a note. "!" makes one public."""
    text = text.strip()
    if not 0 < len(text) <= LONGEST_NOTE:
        raise Refusal(f"Type dice, or a note of up to {LONGEST_NOTE:,} characters.")
    try:
        thrown = dice.parse(text)
    except dice.DiceLimitError:
        raise
    except Refusal:
        thrown = None
    # "!!" is a DM's own alarm, and stays private.
    if text.startswith(PUBLIC) and (story := text[1:].strip()) and not story.startswith(PUBLIC):
        play.log("note", story, tale="story")
        return "the note"
    if thrown is None or not thrown.sides:
        play.log("note", text, audience="referee")
        return "the note"
    roll = play.roll("dice line", str(thrown), f"Roll {thrown}.")
    play.log("roll", f"{thrown}: {words.figure(roll.total)}", str(roll), audience="referee")
    return f"the roll of {thrown}"
