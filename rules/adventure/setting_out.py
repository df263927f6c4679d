"""Leaving town."""

from collections.abc import Sequence

from rules import words
from rules.creatures import lights, retinue, savings, slots
from rules.engine import Game, Play, action
from rules.model.money import Purse
from rules.refusal import Refusal
from rules.town import downtime, hiring


def likely(game: Game) -> set[int]:
    """Tonight's party, less those who cannot walk out, and retainers whose employer cannot."""
    fit = [c for c in game.party if c.standing and not c.statue and not c.has("in gaol")]
    ids = {character.id for character in fit}
    return {c.id for c in fit if not c.service or c.service.employer in ids}


def falling_short(game: Game, who: Sequence[int], charge: str) -> set[int]:
    """Of the flat charge, as far as it has been typed."""
    try:
        copper = Purse.parse(charge).worth
    except Refusal:
        return set()
    poor = [c.id for c in map(game.character, who) if c.is_pc and savings.means(game, c) < copper]
    return {*poor[savings.fund_here(game) // max(1, copper) :]}


def reminders(game: Game, who: Sequence[int]) -> list[str]:
    """What the party would be sorry to find out in the dungeon."""
    going, found = [game.character(id) for id in who], []
    for caster in going:
        levels = range(1, len(slots.per_level(game, caster)) + 1)
        empty = sum(max(0, slots.free(game, caster, level)) for level in levels)
        if empty and not slots.known(game, caster):
            found.append(f"{caster.name}'s spell book is empty.")
        elif empty:
            found.append(f"{caster.name} has {words.counted(empty, 'empty spell slot')}.")
    lit = any(light.bearer in who for light in game.campaign.delve.lights)
    torch, oil = (any(lights.supply(c, flame) for c in going) for flame in lights.FUEL)
    if going and not (lit or torch or (oil and any(c.carried("lantern") for c in going))):
        found.append("Nobody has a light: no torch, and no lantern with oil.")
    return found


@action("set out")
def set_out(play: Play, who: tuple[int, ...], charge: str = "") -> str:
    """Retainers who are not named wait outside, if their employer goes."""
    going = [play.character(id) for id in who]
    if play.campaign.adventure.under_way:
        raise Refusal("The party is out already. End that adventure first.")
    if not any(character.is_pc for character in going):
        raise Refusal("Tick at least one player character.")
    for character in going:
        if not character.active:
            raise Refusal(f"{character.name} is not on the roster.")
        if character.has("in gaol"):
            play.forbid("in gaol", f"{character.name} is in gaol.", character)
        if character.statue:
            play.forbid("statue", f"{character.name} is turned to stone.", character)
        if character.service and character.service.employer not in who:
            play.forbid("no employer", f"{character.name}'s employer is not going.", character)
    for id in dict.fromkeys(c.service.employer for c in going if c.service):
        retinue.insist(play, play.character(id), [c.id for c in play.retainers(id) if c.id in who])
    if charge.strip() and (copper := Purse.parse(charge).worth):
        downtime.charge(play, [c.id for c in going if c.is_pc], copper, {})
    for character in play.roster:
        goes, service = character.id in who, character.service
        play.put(
            character.but(
                present=goes or (service is not None and service.employer in who),
                service=service.but(waits=not goes) if service else None,
                days_rested=0 if goes else character.days_rested,  # R20's week is unbroken
            )
        )
    hiring.disperse(play)
    play.change_adventure(under_way=True, members=who, in_town=False)
    play.change_delve(turns=0, since_rest=0, since_check=0, encounter=None)
    play.log("heading", f"The party sets out from {play.location.name}", tale="story")
    play.log("adventure", f"Setting out: {words.listed(c.name for c in going)}.", who=going)
    if forgotten := reminders(play, who):
        play.log("adventure", " ".join(forgotten), audience="referee")
    return "setting out"
