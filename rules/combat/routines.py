"""What a combatant can attack with."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import combinations

from msgspec import Struct

from rules import dice, words
from rules.creatures import inventory, status
from rules.engine import Game, Play, action, conditions, figures, traits
from rules.engine.traits import Facts
from rules.model.creature import Creature
from rules.model.fight import onlookers
from rules.model.item import Item
from rules.model.monster import Attack
from rules.model.power import OWN_HP, within
from rules.model.terms import Harm, Tags
from rules.refusal import Refusal
from rules.words import Parts

FISTS = Item("Unarmed", damage="1d2", harm="blunt", types=("unarmed",))


class Blow(Struct, frozen=True, cache_hash=True):
    """One roll to hit: a character's weapon or two, or one attack of a monster."""

    attack: Attack
    weapons: tuple[Item, ...] = ()
    facts: Tags = ()  # of how it comes to be struck

    @property
    def long(self) -> bool:
        return all(weapon.long for weapon in self.weapons) if self.weapons else self.attack.long


class Routine(Struct, frozen=True, dict=True):
    """A round's attacks."""

    title: str
    blows: tuple[Blow, ...] = ()

    @property
    def weapons(self) -> tuple[Item, ...]:
        return self.blows[0].weapons if self.blows else ()

    @cached_property
    def steady(self) -> bool:
        """All its blows come together, every round."""
        attacks = (blow.attack for blow in self.blows)
        return not any(each.late or each.prey or each.holds_on for each in attacks)

    @cached_property
    def missile(self) -> bool:
        return any(blow.attack.missile for blow in self.blows)

    @property
    def harm(self) -> Harm:
        if self.weapons:
            return self.weapons[0].harm
        return self.blows[0].attack.harm if self.blows else "cutting"

    @cached_property
    def _afflicts(self) -> bool:
        return any(blow.attack.effects for blow in self.blows)

    def disables(self, game: Game) -> bool:
        """Its point is to leave a victim helpless, as a ghoul's is."""
        if not self._afflicts:
            return False
        effects = within(effect for blow in self.blows for effect in blow.attack.effects)
        own = game.book.meanings
        given = (conditions.of_effect(own, each) for each in effects if each.kind == "condition")
        return any(m.what == "helpless" and not m.when for each in given for m in each.modifiers)

    @cached_property
    def sweeps(self) -> bool:
        """A breath or a gaze, which reaches whoever the DM picks."""
        return bool(self.blows) and all(blow.attack.automatic for blow in self.blows)

    @property
    def area(self) -> str:
        return self.blows[0].attack.area if self.sweeps else ""

    @property
    def slow(self) -> bool:
        return any(weapon.slow for weapon in self.weapons)


def wielding(*weapons: Item, thrown: bool = False) -> Routine:
    first = weapons[0]
    titles = [f"{weapon.title} {dice.short(weapon.damage)}" for weapon in weapons]
    title = " and ".join([titles[0], *map(str.lower, titles[1:])]) + (", thrown" if thrown else "")
    attack = Attack(first.name, weapon=first is not FISTS, missile=thrown or not first.melee)
    return Routine(title, (Blow(attack, weapons),))


@lru_cache(maxsize=256)
def _natural(attacks: tuple[Attack, ...]) -> Routine:
    titles = [
        f"{f'{a.count} × ' if a.count > 1 else ''}{a.name} "
        f"{'(its hit points)' if a.damage == OWN_HP else dice.short(a.damage)}".strip()
        for a in attacks
    ]
    return Routine(", ".join(titles), tuple(Blow(a) for a in attacks for _ in range(a.count)))


def of_blows(blows: Sequence[Blow]) -> Routine:
    counts = Counter(blow.attack for blow in blows)
    return _natural(tuple(attack.but(count=count) for attack, count in counts.items()))


@traits.by_build
def of(game: Game, creature: Creature) -> list[Routine]:
    if not game.class_of(creature):
        return [_natural(each) for each in game.monster(creature).routines] or [Routine("None")]
    held_first = sorted(creature.items, key=lambda item: not item.in_use)
    weapons = sorted((i for i in held_first if i.damage), key=lambda item: item.kind != "weapon")
    choices = [wielding(weapon) for weapon in weapons]
    choices += [
        wielding(weapon, thrown=True) for weapon in weapons if weapon.melee and weapon.ranges
    ]
    light = [w for w in weapons if w.kind == "weapon" and w.melee and not w.two_handed]
    pairs = (sorted(pair, key=lambda weapon: weapon.id) for pair in combinations(light[:6], 2))
    choices += [wielding(*pair) for pair in pairs if game.applies("R13")]
    distinct: dict[object, Routine] = {}
    for choice in choices:
        # Two that the players cannot tell apart are still two, in their list as in the DM's.
        unknown = tuple(weapon.id for weapon in choice.weapons if weapon.known_as)
        distinct.setdefault((choice.title, unknown), choice)
    return [*sorted(distinct.values(), key=_in_pack_order), wielding(FISTS)]


def _in_pack_order(routine: Routine) -> tuple[bool, int, bool, list[int]]:
    first = routine.weapons[0]
    thrown = routine.missile and first.melee
    return first.kind != "weapon", len(routine.weapons), thrown, [w.id for w in routine.weapons]


@traits.by_build
def _to_hand(game: Game, creature: Creature) -> list[Routine]:
    """A monster has all of its own, and one with a class just what is held."""
    if not game.class_of(creature):
        return of(game, creature)
    held = sorted(figures.in_hand(creature), key=lambda weapon: weapon.id)
    # R13 is for two one-handed weapons in melee. Anything else is used by itself.
    if alone := [w for w in held if w.thrown or w.two_handed or not w.melee]:
        return [wielding(alone[0], thrown=alone[0].thrown)]
    return [wielding(*held[: 2 if game.applies("R13") else 1] or [FISTS])]


def current(game: Game, creature: Creature) -> Routine:
    place = game.places.get(creature.id)
    choices = _to_hand(game, game.as_it_was(creature) if place and place.outset else creature)
    return choices[(place.routine if place else 0) % len(choices)]


def heft(game: Game, weapon: Item, missile: bool) -> Parts:
    """P2."""
    heavy = weapon.two_handed and game.rules.heavy_blows and not missile
    return [(game.rules.heavy_bonus if heavy else 0, "two-handed")]


def shown(game: Game, creature: Creature) -> str:
    """The present attack, with what is added to a single weapon's die: "Sword d8+1"."""
    routine = current(game, creature)
    if len(routine.weapons) != 1:
        return routine.title
    weapon = routine.weapons[0]
    facts = Facts(game, None, weapon.types, weapon.name, [weapon])
    for modifier, _ in traits.modifiers(game, creature, "damage dice", facts):
        routine = wielding(weapon.but(damage=modifier.of))
    parts = [*heft(game, weapon, routine.missile), *traits.parts(game, creature, "damage", facts)]
    strength = 0 if routine.missile else figures.modifier(creature, "STR")
    bonus = weapon.plus + strength + words.total(parts)
    title = routine.title.removesuffix(", thrown")
    return title + (words.signed(bonus) if bonus else "") + routine.title.removeprefix(title)


@action("choose weapon")
def choose(play: Play, who: int, index: int) -> str:
    """A monster changes its attack; a character takes up other weapons."""
    creature = play.creature(who)
    choices = of(play, creature)
    if not 0 <= index < len(choices):
        raise Refusal(f"{creature.name} has no such attack.")
    routine = choices[index]
    if not play.class_of(creature):
        play.change_place(who, routine=index)
        return f"{creature.name}'s change of attack"
    for weapon in routine.weapons:
        if reason := inventory.objection(play, creature, weapon):
            play.forbid("barred item", reason, creature)
    if (lost := creature.lost("arm")) and len(routine.weapons) + lost > 2:
        play.forbid(
            "lost arm",
            f"{creature.name} has lost {'both arms' if lost > 1 else 'an arm'}.",
            creature,
        )
    held = {weapon.id for weapon in routine.weapons}
    inventory.let_go(play, creature, (i for i in figures.in_hand(creature) if i.id not in held))
    creature = play.creature(who)
    items = [
        i.but(in_use=i.id in held, thrown=i.id in held and i.melee and routine.missile)
        if i.damage
        else i
        for i in creature.items
    ]
    after = play.put(creature.but(items=tuple(items)))
    status.remove(play, who, "disarmed")
    play.correct_outset(who, gear=())
    slung = (
        " The shield is slung." if figures.shield(creature) and not figures.shield(after) else ""
    )
    names = words.listed(weapon.seen.title.lower() for weapon in routine.weapons)
    play.log(
        "combat",
        f"{creature.name} changes to: {names}.{slung}",
        "",
        [creature],
        onlookers(creature),
    )
    return f"{creature.name}'s change of weapon"
