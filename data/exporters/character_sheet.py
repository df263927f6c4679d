"""All that a printed sheet may say: no true alignment, no morale, and none of the DM's notes."""

from rules import clock, words
from rules.characters import creation
from rules.combat import odds
from rules.creatures import inventory, levels, slots
from rules.engine import Game, figures
from rules.explore import skills
from rules.hit_dice import HitDice
from rules.magic import turning
from rules.model.character import Character
from rules.model.item import Item
from rules.model.money import money
from rules.model.record import Record
from rules.model.terms import ABILITIES, SAVES
from rules.views import veil

Pairs = tuple[tuple[str, str], ...]

_SAVES = ("Death, poison", "Wands", "Paralysis, stone", "Breath", "Spells")
_UNDEAD = (HitDice(1), HitDice(2), HitDice(2, stars=1), *map(HitDice, range(3, 8)))


class CharacterSheet(Record, frozen=True, kw_only=True):
    campaign: str
    name: str
    subtitle: str
    scores: tuple[tuple[str, str, str], ...]  # with the modifier
    figures: tuple[tuple[str, str, str], ...]  # with a note
    saves: Pairs
    to_hit: Pairs  # for each AC
    weapons: tuple[tuple[str, str, str], ...]  # with damage, and ranges or the like
    gear: tuple[str, ...]
    skills: Pairs
    turning: Pairs  # for each size of undead
    prepared: tuple[str, ...]
    spell_facts: Pairs
    money: Pairs
    facts: Pairs


def character_sheet(game: Game, who: Character) -> CharacterSheet:
    who = veil.character(who)
    calling, soul, thac0 = game.calling(who), who.soul, figures.thac0(game, who)
    needed, bonus = levels.needed_for(game, who, who.level + 1), levels.prime_bonus(game, who)
    progress = [
        f"next level {needed:,}" if needed else "",
        f"{words.signed(bonus)}%" if bonus else "",
    ]
    subtitle = [
        figures.title(game, who),
        soul.professed.capitalize() if soul else "",
        f"Retainer of {game.character(who.service.employer).name}" if who.service else "",
        f"Played by {who.player}" if who.player else "",
        who.fate.kind.capitalize() if who.fate else "",
    ]
    move, per_day = figures.movement(game, who), slots.per_level(game, who)
    return CharacterSheet(
        campaign=f"{game.campaign.name}, day {clock.day(game.clock):,}",
        name=who.name,
        subtitle=words.dotted(*subtitle),
        scores=tuple(
            (
                a,
                str(figures.score(who, a)),
                words.signed(figures.modifier(who, a)).replace("+0", "–"),
            )
            if who.scores
            else (a, "", "")
            for a in ABILITIES
        ),
        figures=(
            ("Hit points", str(figures.max_hp(game, who)), f"now {words.figure(who.hp)}"),
            (
                "Armour class",
                words.figure(figures.armour_class(game, who)),
                figures.armour_shown(game, who),
            ),
            ("Movement", f"{move}'", "a turn"),
            ("Experience", f"{who.xp:,}", words.dotted(*progress)),
        ),
        saves=tuple(
            (label, str(figures.save(game, who, column)))
            for label, column in zip(_SAVES, SAVES, strict=True)
        ),
        to_hit=tuple((words.figure(ac), str(odds.matrix(thac0, ac))) for ac in range(9, -4, -1)),
        weapons=tuple(_weapon(item) for item in who.items if item.kind == "weapon"),
        gear=tuple(
            inventory.shown(i) + (" (worn)" if i.in_use else "")
            for i in who.items
            if i.kind != "weapon"
        ),
        skills=tuple(
            (skill.name, str(skills.chance(game, who, key)))
            for key, skill in game.book.thief_skills.items()
            if calling.thief_skills
        ),
        turning=_turning(who.level) if calling.turns_undead else (),
        prepared=tuple(
            slots.spell(game, who, slot.name).reverse if slot.reversed else slot.name
            for slot in who.prepared
        ),
        spell_facts=_stated(
            ("A day", ", ".join(f"{n} of level {at}" for at, n in enumerate(per_day, 1) if n)),
            ("Spell book", ", ".join(who.spell_book)),
        ),
        money=_stated(
            ("Purse", str(who.purse)),
            ("Owes", "; ".join(f"{money(debt.amount)} ({debt.reason})" for debt in who.debts)),
        ),
        facts=_stated(
            ("Class", calling.abilities),
            ("Languages", ", ".join(creation.languages(game, who))),
            ("God", soul.god if soul else ""),
            ("Occupation", who.occupation),
            ("Wounds", "; ".join(wound.name for wound in who.wounds)),
            ("Retainers", ", ".join(retainer.name for retainer in game.retainers(who.id))),
        ),
    )


def _turning(level: int) -> Pairs:
    results = ((dice, turning.result(level, dice)) for dice in _UNDEAD)
    return tuple(
        (f"{dice}{'+' if dice == _UNDEAD[-1] else ''} HD", str(result or "–"))
        for dice, result in results
    )


def _stated(*pairs: tuple[str, str]) -> Pairs:
    return tuple(pair for pair in pairs if pair[1])


def _weapon(item: Item) -> tuple[str, str, str]:
    notes = ["two hands" if item.two_handed else "", "long" if item.long else ""]
    notes += ["/".join(map(str, item.ranges)) + "'"] if item.ranges else []
    damage = item.damage + (words.signed(item.plus) if item.plus else "")
    return inventory.shown(item), damage, ", ".join(filter(None, notes))
