"""What each spell, item and power is good for in a fight, as far as its effects tell."""

from collections.abc import Callable, Iterator, Sequence
from typing import Literal

from msgspec import Struct

from rules import dice
from rules.combat import routines
from rules.creatures import defences, effects, slots
from rules.creatures.source import Source
from rules.engine import Action, Game, conditions, traits
from rules.magic import casting, using
from rules.magic.using import Usable
from rules.model.character import Character
from rules.model.creature import Creature
from rules.model.fight import Foe
from rules.model.power import OWN_HP, Effect, Power, within

Use = Literal["heal", "harm", "summon", "boon"]
Wanted = Callable[[Effect], object]

_DISABLING = {"helpless", "no actions", "no attacks", "loyal", "turncoat"}
_HELPING = {
    "hit", "damage", "AC", "AC at worst", "to be hit", "attacks", "levels", "damage times",
    "extra damage", "decoy", "THAC0 at worst",
}  # fmt: skip
_ITEM_LEVEL = 3  # the level of spell that a wand or a monster's own power is taken to be worth
_OUT_OF_A_FIGHT = ("level gained", "night in town", "night in camp", "adventure ends")


class Means(Struct, frozen=True):
    """A prepared spell, or else something usable."""

    name: str
    power: Power
    use: Use | None
    level: int
    usable: Usable | None = None

    @property
    def costs_an_item(self) -> bool:
        return bool(self.usable and (self.usable.item or self.power.price or self.power.spends))

    @property
    def is_a_potion(self) -> bool:
        item = self.usable and self.usable.held.item
        return bool(item and "potion" in item.types)

    def source(self, user: Creature, alone: bool = False) -> Source:
        item = self.usable and self.usable.held.item
        spell = not self.usable or self.usable.spell
        types = ("magic", "spell") if spell else ("magic",) if item and item.magic else ()
        return Source(types=types, by=user, alone=alone)

    def on(self, user: Creature, targets: Sequence[Creature]) -> Action:
        ids = tuple(target.id for target in targets)
        if self.usable:
            return using.use(user.id, self.usable.mark, self.usable.item, ids)
        return casting.cast(user.id, self.name, ids)


def harms(game: Game, effect: Effect) -> bool:
    if effect.kind == "condition":
        means = conditions.of_effect(game.book.meanings, effect)
        stops = any(each.what in _DISABLING and not each.against for each in means.modifiers)
        return stops and not means.boon
    if effect.kind == "damage" and effect.amount not in ("", OWN_HP):
        return bool(effect.scale) or dice.parse(effect.amount).maximum > 0
    return effect.kind in ("damage", "death", "drain")


def helps(game: Game, effect: Effect) -> bool:
    if effect.kind != "condition":
        return False
    means = conditions.of_effect(game.book.meanings, effect)
    kinds = {each.what for each in means.modifiers}
    return means.boon and bool(kinds & _HELPING) and not kinds & _DISABLING


def _use(game: Game, who: Creature, power: Power) -> Use | None:
    """A harm that costs nothing befalls at the DM's word, and a player's summons needs a ruling."""
    each = list(within(power.effects))
    kinds = {effect.kind for effect in each}
    if "yours" in kinds or power.reach == "body":
        return None
    if power.reach in ("foe", "foes") or any("a foe" in effect.against for effect in each):
        costs = power.uses or power.charges or not power.free
        return "harm" if costs and any(harms(game, effect) for effect in each) else None
    if "heal" in kinds or ("cure" in kinds and power.reach != "self"):
        return "heal"
    if any(effect.kind == "summon" and not effect.on_self for effect in each):
        return "summon" if isinstance(who, Foe) else None
    return "boon" if any(helps(game, effect) for effect in each) else None


@traits.by_build
def _all_means(game: Game, who: Creature) -> list[Means]:
    """A cleric's spells are cast as they were prepared, and never reversed."""
    names = dict.fromkeys(slots.form(game, who, slot) for slot in who.prepared if not slot.spent)
    spells = (casting.form(game, who, name) for name in names)
    found = [
        Means(each.name, each.works, _use(game, who, each.works), each.level) for each in spells
    ]
    for each in using.usable(game, who, "fight"):
        item, level = each.held.item, each.spell.level if each.spell else _ITEM_LEVEL
        unknown = item and item.known_as and isinstance(who, Character)
        use = None if unknown else _use(game, who, each.held.power)
        name = item.title if item and len(using.of_item(game, item)) == 1 else each.name
        name = f"{name}, which is not identified" if unknown else name
        found.append(Means(name, each.held.power, use, level, each))
    return found


@traits.by_build
def means(game: Game, who: Creature) -> list[Means]:
    """Those that are of use, the strongest first, and spells before items."""
    useful = (each for each in _all_means(game, who) if each.use)
    return sorted(useful, key=lambda m: (-m.level, m.power.reach != "foes", m.costs_an_item))


def tells(game: Game, what: Sequence[Effect], who: Creature, by: Source, wanted: Wanted) -> bool:
    """Whether any effect that is wanted could take hold on them."""
    for effect in what:
        reached = effects.within_reach(game, effect, who, by)
        if reached and not effects.futile(game, effect, who, by):
            typed = Source(types=effects.types_of(game, effect, by), by=by.by, alone=by.alone)
            proof = effect.kind == "damage" and defences.proof(game, who, typed)
            idle = proof or (effect.kind == "condition" and who.has(effect.what))
            if (wanted(effect) and not idle) or tells(game, effect.effects, who, typed, wanted):
                return True
        if not (reached and effect.kind == "if") and tells(game, effect.otherwise, who, by, wanted):
            return True
    return False


def _the_dms(power: Power) -> bool:
    """Whether some of it is left to the DM."""
    return bool(power.text) or any(effect.kind == "yours" for effect in within(power.effects))


def _left_out(game: Game, who: Creature) -> Iterator[str]:
    for each in _all_means(game, who):
        if not each.use:
            yield each.name
    for held in traits.held(game, who):
        power = held.power
        everyday = isinstance(who, Character) and power.trigger == "always" and not held.origin
        idle = everyday or held.condition or power.trigger in ("action", *_OUT_OF_A_FIGHT)
        if _the_dms(power) and not idle:
            yield f"part of {power.name}" if power.effects or power.modifiers else power.name
    if (calling := game.class_of(who)) and calling.backstab:
        yield "Backstab"
    if isinstance(who, Foe) and not calling:
        for index, routine in enumerate(routines.of(game, who)):
            attacks = dict.fromkeys(blow.attack for blow in routine.blows)
            if index and not (routine.sweeps or routine.missile or any(a.chance for a in attacks)):
                yield f"the other attack, {routine.title}"
            for attack in attacks:
                if attack.note or any(each.kind == "yours" for each in within(attack.effects)):
                    yield f"part of {attack.name}"
        if prose := game.monster(who).powers:
            yield f"“{prose}”"


@traits.by_build
def left_out(game: Game, who: Creature) -> list[str]:
    """What no trial uses: it is of no use in a fight, or it is the DM's to run."""
    return list(dict.fromkeys(_left_out(game, who)))
