"""The powers, modifiers and tags that someone has just now, whatever carries them."""

from collections.abc import Callable, Container, Hashable, Iterable, Iterator, Sequence
from functools import wraps
from typing import Any, TypeVar

from msgspec import Struct

from rules import clock
from rules.engine import conditions
from rules.engine.game import Game
from rules.model.character import Character
from rules.model.creature import Condition, Creature, Trait
from rules.model.homebrew import OwnRule
from rules.model.item import Item, Used
from rules.model.monster import Monster
from rules.model.power import Modifier, ModifierKind, Power, Trigger, Uses, fits
from rules.words import Parts

T = TypeVar("T")
UNKNOWN = "unknown"  # the reason given for a modifier that is hidden from the players
MOST_RINGS = 2
_HINDRANCES = {"no attacks", "loyal", "inside", "out of reach"}
_DAYLIGHT = range(6 * clock.HOUR, 18 * clock.HOUR)


def is_unknown(reason: str) -> bool:
    return reason.partition(":")[0] == UNKNOWN


class Held(Struct, frozen=True):
    """A power, with whatever carries it."""

    power: Power
    item: Item | None = None
    condition: Condition | None = None
    origin: OwnRule | Trait | None = None

    @property
    def label(self) -> str:
        if self.unannounced:  # there may be several, and only the DM reads the arithmetic
            return f"{UNKNOWN}: {self.power.name.lower()}"
        hidden = (self.item and self.item.known_as) or (self.condition and self.condition.secret)
        return UNKNOWN if hidden else self.power.name.lower()

    @property
    def rule(self) -> OwnRule | None:
        return self.origin if isinstance(self.origin, OwnRule) else None

    @property
    def unannounced(self) -> bool:
        """It comes of a rule or a trait that the players have not been told of."""
        if isinstance(self.origin, Trait):
            return self.origin.secret
        return self.origin is not None and not self.origin.public

    @property
    def mark(self) -> str:
        """What it is known by, and its uses are counted under. Two rules may have like powers."""
        whose = self.rule.key if self.rule else self.origin.name if self.origin else ""
        return f"{whose}: {self.power.name}" if whose else self.power.name


class Facts:
    """What `against` and `unless` are tested on. The costly part is worked out only if asked."""

    def __init__(
        self,
        game: Game,
        other: Creature | None = None,
        types: Iterable[str] = (),
        attack: str = "",
        weapons: Sequence[Item] = (),
    ) -> None:
        self.game, self.other, self.types = game, other, frozenset(types)
        self.attack, self.weapons = attack, weapons
        self._tags: set[str] | None = None

    def __contains__(self, tag: object) -> bool:
        if tag in self.types:
            return True
        if self._tags is None:
            self._tags = tags(self.game, self.other) if self.other else set()
        return tag in self._tags or tag in scene(self.game)

    def concern(self, held: Held) -> bool:
        """A weapon's powers go with its own blows, and some of a monster's with one attack."""
        power, item = held.power, held.item
        if item and item.damage and self.attack and all(w.id != item.id for w in self.weapons):
            return False
        return power.attack in ("", self.attack) and fits(power.against, power.unless, self)


def scene(game: Game) -> set[str]:
    fight = game.fight
    outdoors = fight.outdoors if fight else game.campaign.delve.outdoors
    facts = {"daylight"} if outdoors and game.clock % clock.DAY in _DAYLIGHT else set()
    if fight:
        facts.add(f"round {fight.round}")
        facts.update(["the melee"] if fight.in_melee else ())
        facts.update(["an ambush"] if fight.free_round else ())
    return facts


def setting(game: Game) -> Hashable:
    """All of the scene that can tell on anyone's figures."""
    light = game.clock % clock.DAY in _DAYLIGHT
    if (fight := game.fight) is None:
        return light, game.campaign.delve.outdoors
    known = (*fight.known.items(),) if fight.known else ()
    return light, fight.outdoors, fight.round, fight.ambush, fight.distance, fight.engaged, known


def tags(game: Game, creature: Creature) -> set[str]:
    place = game.places.get(creature.id)
    key = tags, build(game, creature), place and place.side, setting(game)
    return game.memory.recall(key, _tags, game, creature)


def _tags(game: Game, creature: Creature) -> set[str]:
    calling, fight, place = game.class_of(creature), game.fight, game.place(creature.id)
    found = {held.name for held in creature.conditions} | {*(calling.tags if calling else ())}
    found.update(modifier.of for modifier, _ in modifiers(game, creature, "counts as"))
    suit = next((i for i in creature.items if i.kind == "armour" and i.in_use), None)
    if isinstance(creature, Character):
        side = creature.soul.standing.alignment if creature.soul else "neutral"
        found.update(("man-sized", {"good": "Lawful", "evil": "Chaotic"}.get(side, "Neutral")))
    else:
        monster = game.monster(creature)
        found.update((*monster.tags, monster.bulk, monster.alignment, monster.key))
        found.update(speed.mode for speed in monster.speeds)
    states = (
        ("evil", is_evil(game, creature)),
        ("spell user", creature.prepared),
        ("unarmoured", calling and not suit),
        ("in magic armour", suit and suit.enchanted),
        ("surprised", fight and place and fight.free_round and place.side != fight.ambush),
    )
    return found | {tag for tag, is_so in states if is_so}


def is_evil(game: Game, creature: Creature) -> bool:
    """As far as spells can tell."""
    if isinstance(creature, Character):
        return creature.soul is not None and creature.soul.standing.alignment == "evil"
    group = game.group(creature)
    return group.monster.alignment == "Chaotic" if group.evil is None else group.evil


def working(creature: Creature) -> list[Item]:
    """What is worn or in hand. With too many rings on, only a cursed one works."""
    used = [item for item in creature.items if item.in_use]
    if len(used) > MOST_RINGS and sum("ring" in item.types for item in used) > MOST_RINGS:
        return [item for item in used if item.cursed or "ring" not in item.types]
    return used


def _borne(creature: Creature) -> list[Held]:
    found = []
    for condition in creature.conditions:
        means = conditions.meaning(condition)
        found.append(Held(Power(condition.name, modifiers=means.modifiers), None, condition))
        found += [Held(power, None, condition) for power in means.powers]
    if creature.items:
        found += [Held(power, item) for item in working(creature) for power in item.powers]
    for trait in creature.traits:
        found += [Held(power, origin=trait) for power in trait.powers]
    return found


def _by_rule(game: Game, creature: Creature) -> Iterator[Held]:
    own = creature if isinstance(creature, Character) else game.monster(creature)
    side = "characters" if own is creature else "monsters"
    for rule in game.book.rules_in_force:
        if rule.binds in (side, "everyone") and (
            rule.classes is None or own.calling in rule.classes
        ):
            yield from (Held(power, origin=rule) for power in rule.powers)


def borne(creature: Creature) -> list[Modifier]:
    """Of what is worn or suffered, which is enough for an ability score."""
    return [modifier for each in _borne(creature) for modifier in each.power.modifiers]


def of_monster(game: Game, monster: Monster) -> list[Power]:
    by_tag, calling = game.book.tag_powers, game.book.classes.get(monster.calling)
    shared = (power for tag in monster.tags for power in by_tag.get(tag, ()))
    return [*monster.all_traits, *shared, *(calling.powers if calling else ())]


class Build(Struct, frozen=True, eq=False):
    """Stands for all of a creature that its figures come of, which a plain wound leaves alone.

    Those who are alike share one, so that what is worked out for one of them serves for all.
    """

    powers: list[Held]
    modifiers: dict[ModifierKind, list[tuple[Modifier, Held]]]
    triggers: dict[Trigger, list[Held]]
    asks: bool  # whether any of its powers asks the DM something
    figures: dict[object, Any] = {}  # by what worked them out


def _make_up(game: Game, who: Creature) -> Hashable:
    if isinstance(who, Character):
        own: Hashable = who.calling, who.level, who.scores, who.hp_rolls, who.soul
    else:
        own = (group := game.group(who)).monster, group.evil, group.speed
    borne = who.conditions, who.wounds, who.items, who.traits, who.prepared
    return Build, own, borne, *who.overrides.items()


def _built(game: Game, creature: Creature) -> Build:
    if isinstance(creature, Character):
        own, level = [*game.calling(creature).powers], creature.level
    else:
        monster = game.monster(creature)
        own, level = of_monster(game, monster), monster.level or monster.hd.dice
    powers = [*map(Held, own), *_borne(creature), *_by_rule(game, creature)]
    powers = [each for each in powers if each.power.from_level <= level]
    found = Build(powers, {}, {}, any(each.power.asks for each in powers))
    for each in found.powers:
        if each.power.trigger != "always":
            found.triggers.setdefault(each.power.trigger, []).append(each)
        for modifier in each.power.modifiers:
            scaled = (
                modifier.but(amount=each.item.plus)
                if each.item and modifier.of == "plus"
                else modifier
            )
            found.modifiers.setdefault(modifier.what, []).append((scaled, each))
    return found


def build(game: Game, creature: Creature) -> Build:
    if known := game.builds.get(id(creature)):
        return known[0]  # type: ignore[no-any-return]
    found = game.memory.recall(_make_up(game, creature), _built, game, creature)
    game.builds[id(creature)] = found, creature  # which is kept alive, as it is known by identity
    return found


def by_build(work: Callable[[Game, Creature], T]) -> Callable[[Game, Creature], T]:
    """For what follows from a build alone, and from nothing in the scene."""

    @wraps(work)
    def remembered(game: Game, creature: Creature) -> T:
        if work not in (figures := build(game, creature).figures):
            figures[work] = work(game, creature)
        return figures[work]  # type: ignore[no-any-return]

    return remembered


def held(game: Game, creature: Creature) -> list[Held]:
    return build(game, creature).powers


def modifiers(
    game: Game, creature: Creature, what: ModifierKind, facts: Facts | None = None
) -> list[tuple[Modifier, Held]]:
    """Those that hold. With no facts, whatever they are held to."""
    if (found := build(game, creature).modifiers.get(what)) is None:
        return []
    return [
        (modifier, each)
        for modifier, each in found
        if _in_force(game, creature, modifier, each.power)
        if facts is None or (facts.concern(each) and _fits(modifier, facts))
    ]


def any_of(game: Game, creature: Creature, *kinds: ModifierKind) -> bool:
    """Whether they have such a modifier at all, in force or not."""
    return not build(game, creature).modifiers.keys().isdisjoint(kinds)


def modified(game: Game, creatures: Iterable[Creature]) -> set[ModifierKind]:
    """The kinds that any of them has, in force or not."""
    return {kind for each in creatures for kind in build(game, each).modifiers}


def hindered(game: Game, creature: Creature) -> bool:
    """Whether anything at all might keep them from attacking, or from being attacked."""
    return not _HINDRANCES.isdisjoint(build(game, creature).modifiers)


def _fits(modifier: Modifier, facts: Container[str]) -> bool:
    return fits(modifier.against, modifier.unless, facts)


def _in_force(game: Game, creature: Creature, modifier: Modifier, power: Power) -> bool:
    if power.asks and not (game.fight and game.fight.known.get(power.asks)):
        return False
    return not modifier.when or any(map(creature.has, modifier.when))


def parts(game: Game, creature: Creature, what: ModifierKind, facts: Facts | None = None) -> Parts:
    if what not in build(game, creature).modifiers:
        return []
    found = modifiers(game, creature, what, facts or Facts(game))
    return [(modifier.amount, each.label) for modifier, each in found]


def amounts(
    game: Game, creature: Creature, what: ModifierKind, facts: Facts | None = None
) -> list[int]:
    if what not in build(game, creature).modifiers:
        return []
    return [amount for amount, _ in parts(game, creature, what, facts)]


def because(game: Game, creature: Creature, what: ModifierKind, facts: Facts | None = None) -> str:
    """The name of what gives them this modifier, if anything does."""
    if what in build(game, creature).modifiers:
        for _, each in modifiers(game, creature, what, facts or Facts(game)):
            return (each.condition or each.item or each.power).name
    return ""


def uses_left(game: Game, used: Used, name: str, uses: Uses) -> int:
    """A day's uses come back at midnight. Others come back as each grows old."""
    span = uses.every * clock.UNITS[uses.unit]
    since = game.clock - game.clock % span if span == clock.DAY else game.clock - span + 1
    return uses.times - sum(each == name and time >= since for each, time in used)


def using(game: Game, used: Used, name: str, uses: Uses) -> Used:
    """With one more, and without those that no longer count."""
    own = [(each, time) for each, time in (*used, (name, game.clock)) if each == name]
    return (*(each for each in used if each[0] != name), *own[-uses.times :])
