"""Editing a sheet, and who is on the roster."""

from typing import Literal

from rules import limits, typed_numbers, words
from rules.characters import entry, names, scores
from rules.creatures import accounts, levels, slots, status
from rules.creatures.edits import LONGEST_NOTE
from rules.engine import Play, action, figures
from rules.model.character import Character
from rules.model.creature import Wound
from rules.model.money import MOST_COIN, Coin, Purse
from rules.model.record import without
from rules.model.terms import Ability
from rules.refusal import Refusal

Text = Literal["player", "occupation", "quirk", "notes", "languages"]


def _ruled(play: Play, character: Character, what: str, old: object, new: object) -> str:
    if old != new and character.on_roster:
        text = f"{character.name}'s {what}: {old} to {new}."
        play.log("ruling", text, "Set by the DM", [character], "referee")
    return f"the change to {character.name}'s {what}"


def _check_length(text: str) -> None:
    if (over := len(text) - LONGEST_NOTE) > 0:
        limit = f"The most that can be kept is {LONGEST_NOTE:,} characters"
        raise Refusal(f"{limit}, and that is {over:,} over.")


@action("set text", aside=True)
def set_text(play: Play, who: int, field: Text, text: str) -> str:
    character = play.character(who)
    _check_length(text)
    if field == "languages":
        native = ["Common", *play.calling(character).languages]
        named = dict.fromkeys(words.tidy(each) for each in text.split(","))
        play.put(character.but(languages=tuple(n for n in named if n and n not in native)))
    else:
        play.put(character.but(**{field: text.strip()}))
    return f"the change to {character.name}'s {field}"


@action("set score")
def set_score(play: Play, who: int, ability: Ability, value: int) -> str:
    """The score before any wound."""
    character = play.character(who)
    scores.check(value)
    old = character.scores or (10, 10, 10, 10, 10, 10)
    after = character.but(scores=scores.changed(old, ability, value))
    gained = max(0, figures.max_hp(play, after) - figures.max_hp(play, character))
    play.put(after.but(hp=after.hp + gained) if after.hp > 0 else after)
    return _ruled(play, character, ability, scores.of(old, ability), value)


@action("set xp")
def set_xp(play: Play, who: int, xp: int) -> str:
    character = play.character(who)
    limits.experience(xp)
    play.put(character.but(xp=xp, xp_ceiling=None))
    return _ruled(play, character, "XP", f"{character.xp:,}", f"{xp:,}")


@action("set class")
def set_class(play: Play, who: int, calling: str, level: int) -> str:
    """A correction: the hit points stay as they are."""
    before, chosen = play.character(who), play.book.classes[calling]
    if calling != before.calling:
        level = chosen.nearest(level)
    chosen.check(level)
    after = before.but(calling=calling, level=level, xp_ceiling=None)
    least, most = levels.needed_for(play, after, level), levels.needed_for(play, after, level + 1)
    if after.xp < (least or 0) or (most and after.xp >= most):
        after = after.but(xp=least or 0)
    if chosen.magic != play.calling(before).magic:
        after = after.but(prepared=(), spell_book=())
    if chosen.magic == "divine":
        after = names.with_soul(play, after)
    elif after.soul:
        after = after.but(soul=after.soul.but(god="", faith=None))
    play.put(entry.with_hit_points(play, after, figures.max_hp(play, before)).but(hp=before.hp))
    slots.trim(play, who)
    slots.fill(play, who)
    return _ruled(play, before, "class", figures.title(play, before), figures.title(play, after))


@action("set purse")
def set_purse(play: Play, who: int, purse: Purse) -> str:
    return _set_purse(play, who, purse)


@action("set coins")
def set_coins(play: Play, who: int, coin: Coin, text: str) -> str:
    """A new count, or a change such as "+20"."""
    purse = play.character(who).purse
    count = typed_numbers.changed(text.strip() or "0", purse.count(coin))
    return _set_purse(play, who, purse.but(**{coin: count}))


def _set_purse(play: Play, who: int, purse: Purse) -> str:
    character = play.character(who)
    if purse.worth > MOST_COIN or min(purse.pp, purse.gp, purse.ep, purse.sp, purse.cp) < 0:
        raise Refusal("A purse holds from no coins up to a million million gp.")
    accounts.set_purse(play, who, purse, "Set by the DM")
    return _ruled(play, character, "purse", character.purse, purse)


@action("give coin")
def give_coin(play: Play, who: int, to: int, amount: str) -> str:
    giver, taker, coins = play.character(who), play.character(to), Purse.parse(amount)
    if who == to or not coins.worth:
        raise Refusal("Give a sum, and someone else to take it.")
    # The very coins that are named, where the purse has them; otherwise their worth.
    if giver.purse.holds(coins):
        accounts.set_purse(play, who, giver.purse.without(coins), f"Given to {taker.name}")
    else:
        accounts.pay(play, who, coins.worth, f"Given to {taker.name}")
        coins = Purse.of(coins.worth)
    accounts.earn(play, to, coins, f"From {giver.name}")
    text = f"{giver.name} gives {taker.name} {coins}."
    play.log("character", text, who=[giver, taker])
    return f"the gift to {taker.name}"


@action("add wound")
def add_wound(
    play: Play, who: int, name: str, ability: Ability | None = None, lost: int = 0,
    half_movement: bool = False,
) -> str:  # fmt: skip
    """One that the DM decides on, or that a paper sheet brings with it."""
    character = play.character(who)
    if not 0 <= lost <= 15:
        raise Refusal("A wound takes from 0 to 15 points off a score.")
    losses = ((ability, lost),) if ability and lost else ()
    wound = Wound(play.new_id(), words.name(name), play.clock, losses, None, half_movement)
    play.put(character.but(wounds=(*character.wounds, wound)))
    effects = [f"{which} −{n}" for which, n in losses]
    effects += ["half movement"] if half_movement else []
    play.log(
        "wound", f"{character.name} is wounded: {wound.name}.", " · ".join(effects), [character]
    )
    return f"{character.name}'s wound"


@action("set cause")
def set_cause(play: Play, who: int, cause: str) -> str:
    """Of a death or a departure. Its day stays."""
    character = play.character(who)
    if character.fate is None:
        raise Refusal(f"{character.name} is still in play.")
    _check_length(cause := words.tidy(cause))
    play.put(character.but(fate=character.fate.but(cause=cause, unseen=False)))
    return _ruled(play, character, "fate", f"“{character.fate.cause}”", f"“{cause}”")


@action("remove wound")
def remove_wound(play: Play, who: int, wound: int) -> str:
    character = play.character(who)
    name = words.listed(each.name for each in character.wounds if each.id == wound)
    play.put(character.but(wounds=without(character.wounds, wound)))
    play.log("ruling", f"{character.name}'s wound is made whole: {name.lower()}.", who=[character])
    return f"removing {character.name}'s wound"


@action("set present")
def set_present(play: Play, who: int, present: bool) -> str:
    """Retainers come and go with their employer."""
    character = play.character(who)
    status.note_members(play)
    for each in (character, *play.retainers(who)):
        play.put(each.but(present=present))
    news = "is in tonight's party" if present else "sits this one out"
    play.log("character", f"{character.name} {news}.", who=[character])
    return f"the change to {character.name}'s place in the party"


@action("delete character")
def erase(play: Play, who: int) -> str:
    """For someone entered by mistake. The journal keeps what it says of them."""
    character = play.character(who)
    everyone = play.campaign.characters
    if served := [c.name for c in everyone if c.service and c.service.employer == who and c.active]:
        raise Refusal(
            f"First dismiss or pass on {character.name}'s retainers: {words.listed(served)}."
        )
    former = [c for c in everyone if c.service and c.service.employer == who]
    if former:
        raise Refusal(f"{former[0].name} served {character.name}. Retire {character.name} instead.")
    forget(play, who)
    play.log("ruling", f"{character.name} is struck from the roster.", audience="referee")
    return f"deleting {character.name}"


def forget(play: Play, id: int) -> None:
    """Remove a character, and whatever refers to them."""
    campaign = play.campaign
    play.change(characters=without(campaign.characters, id))
    for other in play.campaign.characters:
        if any(debt.creditor == id for debt in other.debts):
            play.put(other.but(debts=tuple(d for d in other.debts if d.creditor != id)))
    for fight in campaign.fights:
        places = [p.but(target=None, pinned=False) if p.target == id else p for p in fight.places]
        play.put_fight(fight.but(places=without(tuple(places), id)))
    play.change_adventure(members=tuple(m for m in campaign.adventure.members if m != id))
    play.change_delve(lights=tuple(each for each in campaign.delve.lights if each.bearer != id))
