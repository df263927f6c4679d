"""All that a printed sheet may say: no true alignment, no morale, and none of the DM's notes."""

from collections.abc import Iterator

from rules import words
from rules.characters import creation
from rules.combat import odds, routines
from rules.creatures import inventory, levels, savings, slots
from rules.engine import Game, figures, traits
from rules.explore import skills
from rules.library import power_text
from rules.model.character import Character, Deposit
from rules.model.item import Item
from rules.model.money import money
from rules.model.power import Power
from rules.model.record import Record
from rules.model.terms import ABILITIES, SAVES
from rules.views import charts, veil
from rules.views.readings import Pairs, stated

_SAVES = ("Death, poison", "Wands", "Paralysis, stone", "Breath", "Spells")
_ON_A_ROLL = ("hit", "damage", "extra damage", "damage times", "saves")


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
    powers: Pairs
    traits: Pairs
    added: bool  # some of those bear on a roll, and are no part of a total that is called
    turning: Pairs  # for each size of undead
    prepared: tuple[str, ...]
    spell_facts: Pairs
    money: Pairs
    facts: Pairs


def character_sheet(game: Game, who: Character) -> CharacterSheet:
    who = veil.character(who)
    game = Game(game.campaign.but(homebrew=veil.homebrew(game.campaign.homebrew)), game.book)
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
        campaign=f"{game.campaign.name}, {game.calendar.on(game.clock)}",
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
        to_hit=tuple(
            (words.figure(ac), str(odds.matrix(thac0, ac))) for ac in charts.ARMOUR_CLASSES
        ),
        weapons=tuple(_weapon(game, who, item) for item in who.items if item.kind == "weapon"),
        gear=tuple(
            inventory.shown(i) + (" (worn)" if i.in_use else "")
            for i in who.items
            if i.kind != "weapon"
        ),
        skills=tuple((skill.name, str(odds)) for skill, odds in skills.of_class(game, who)),
        powers=tuple(_powers(game, who)),
        traits=tuple((trait.name, power_text.trait(game, trait)) for trait in who.traits),
        added=any(
            _tells_on_a_roll(held.power) for held in traits.held(game, who) if not held.condition
        ),
        turning=_turning(calling.turning_at(who.level)),
        prepared=tuple(
            slots.spell(game, who, slot.name).reverse if slot.reversed else slot.name
            for slot in who.prepared
        ),
        spell_facts=stated(
            ("A day", ", ".join(f"{n} of level {at}" for at, n in enumerate(per_day, 1) if n)),
            ("Spell book", ", ".join(who.spell_book)),
        ),
        money=stated(
            ("Purse", str(who.purse)),
            *((f"In {savings.town(game, each.place)}", _kept(each)) for each in who.savings),
            ("Owes", "; ".join(f"{money(debt.amount)} ({debt.reason})" for debt in who.debts)),
        ),
        facts=stated(
            ("Class", calling.abilities),
            ("Languages", ", ".join(creation.languages(game, who))),
            ("God", soul.god if soul else ""),
            ("Occupation", who.occupation),
            ("Now", ", ".join(dict.fromkeys(held.name for held in who.conditions))),
            ("Wounds", "; ".join(wound.name for wound in who.wounds)),
            ("Retainers", ", ".join(retainer.name for retainer in game.retainers(who.id))),
        ),
    )


def _tells_on_a_roll(power: Power) -> bool:
    return any(each.what in _ON_A_ROLL for each in power.modifiers)


def _powers(game: Game, who: Character) -> Iterator[tuple[str, str]]:
    """Of the class, of the house rules, and of what is carried and known."""
    held = traits.held(game, who)
    own = [h.power for h in held if h.rule or not (h.item or h.condition or h.origin)]
    yield from power_text.in_full(game, own)
    for item in who.items:
        ours = (item.magic or item.key).startswith("own-")
        named = [
            each.but(name=item.title if each.name == item.name else f"{item.title}, {each.name}")
            for each in item.powers
            if ours or (item.magic and _tells_on_a_roll(each))
        ]
        yield from power_text.in_full(game, named, item.plus)


def _turning(level: int) -> Pairs:
    return (
        tuple(zip(charts.undead_heads(), charts.turning_row(level), strict=True)) if level else ()
    )


def _weapon(game: Game, who: Character, item: Item) -> tuple[str, str, str]:
    """With all that a player adds for a total: Strength, or Dexterity for a missile, and magic."""
    strength = figures.modifier(who, "STR")
    aim = figures.modifier(who, "DEX") + game.calling(who).missile_bonus + item.plus
    heft = words.total(routines.heft(game, item, not item.melee))
    bonus = item.plus + heft + (strength if item.melee else 0)
    hit = strength + item.plus if item.melee else aim
    thrown = item.melee and item.ranges and (aim, item.plus) != (hit, bonus)
    notes = [f"{words.signed(hit)} to hit" if hit else "", charts.virtues(item)]
    notes += (
        [f"thrown {words.signed(aim)} to hit, {_with(item.damage, item.plus)}"] if thrown else []
    )
    return inventory.shown(item), _with(item.damage, bonus), ", ".join(filter(None, notes))


def _with(damage: str, bonus: int) -> str:
    return damage + (words.signed(bonus) if bonus else "")


def _kept(deposit: Deposit) -> str:
    return "; ".join([str(deposit.coins), *map(inventory.told, deposit.items)])
