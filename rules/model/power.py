"""The vocabulary of all that monsters, spells, items, classes, conditions and tables do.

An effect happens once, a modifier is true while its carrier is, and a power says when and to whom.
Each can be held to `against` (any of these) and `unless` (none of these). Those name types of harm,
such as fire, tags of the other creature, such as undead, or facts of the scene, such as daylight.
"""

from collections.abc import Container, Iterable, Iterator
from typing import Annotated, Literal, get_args

from msgspec import Meta

from rules import dice as notation
from rules.clock import Unit
from rules.model.record import Record
from rules.model.terms import ABILITIES, Peril, Tags
from rules.refusal import Refusal

ModifierKind = Literal[
    # By `amount`. More is better for the carrier.
    "hit", "damage", "AC", "saves", "morale", "initiative",
    "to be hit",  # its foes' rolls
    "plus",  # in place of a weapon's own
    "score",  # of the ability `of`
    "levels",  # for attacks and saves
    "per die",  # of damage taken
    # To `amount`.
    "AC set",  # before the shield and Dexterity, or after them if it is `of` the "whole"
    "AC at worst", "THAC0 at worst", "morale set", "movement set", "score set",
    "surprise",  # on the die `of`, or a d6
    "surprised on",
    # Times `amount`, or in per cent.
    "attacks", "damage times", "movement", "rest", "healing",
    "score halved",
    "extra damage",  # the dice `of`
    "damage dice",  # the dice `of`, in place of the weapon's
    "regenerate",  # `amount` a round, `after` some rounds, but not damage of a type in `unless`
    "heads",  # an attack is lost for every `amount` of damage
    "counts as", "strikes as",  # the tag or type `of`
    # Defences.
    "immune", "half", "only harmed by", "open to harm", "always saves", "out of reach", "decoy",
    "absorbs", "reflects",  # for a charge
    # Hindrances.
    "helpless", "no actions", "no attacks", "no spells", "no items", "only harms",
    "loyal",  # it spares the side of whoever caused this
    "inside",  # whoever caused this, and can attack nobody else
    "turncoat",  # it attacks its own
    "first", "last",
]  # fmt: skip

EffectKind = Literal[
    "damage",  # `amount`, or "hp" for as much as the dealer has
    "double damage",
    "triple damage",
    "maximum damage",
    "free attack",  # on a critical hit, at the same foe
    "disarm",
    "condition",  # `what` names it. It lasts `amount` of `unit`, and then its `effects` happen
    "death",  # at once
    "death clock",  # in `amount` of `unit`, unless treated
    "drain",  # `amount` levels
    "lose score",  # `amount` from the ability `what`
    "gain score",  # likewise, for good
    "gain xp",
    "lose xp",  # `amount`
    "trait",  # called `what`, or after whatever gives it, with `modifiers` and `powers`
    "half movement",  # until properly healed
    "lose limb",  # `what` is "arm", "leg" or "two"
    "sicken",  # loses `amount` hit points for each hit die, but never the last
    "theft",  # of one `what`: "weapon", "ranged weapon", "armour", "equipment" or "magic item"
    "debt",  # `amount` gp, for the reason `what`
    "lose coin",  # `amount` gp, or all that there is
    "gain coin",  # `amount` gp
    "gain item",  # `amount` of `what`, from the price list if it is there
    "gaol",  # for `amount` days
    "note",  # `what` goes on the sheet: an enemy, a vow, a tattoo
    "deed",  # `what` is noted for the next judgement of alignment
    "monsters",  # `amount` of the monster `what` are met; "a|b" is one of them at random
    "table",  # roll on the table `what` as well
    "heal",
    "spare hp",  # `amount`, lost first, for as long as the condition `what` lasts
    "cure",  # conditions of the names or types `what`, as "a|b"; `otherwise` if there are none
    "dispel",  # likewise, but one from a caster of higher level may hold
    "raise",  # one who is dead up to `amount` of `unit`, and of the type `what` if that is given
    "rise",  # from the dead, in `amount` of `unit`
    "leave",  # the fight, with the fate `what`
    "waver",  # a morale check falls due
    "light",  # for `amount` of `unit`
    "put out",  # the magical light that the target bears
    "summon",  # `amount` of the monster `what` join the user's side
    "spells",  # `amount` at random from the list `what`, of the level `needs`
    "prepare",  # the spells `what`, as "a|b"
    "corrode",  # the `what`, "armour" or "weapon", if it is made of one of `types`
    "rust",  # likewise, but magic loses a plus instead, and may be spared
    "stick",  # the weapon that struck leaves the hand
    "sever",  # one grip of the attack `what`
    "yours",  # `what` is for the DM to run
    # These hold others.
    "save",  # against `what`. `effects` on a failure, `otherwise` on a success
    "chance",  # `needs` or less on `amount`. With no dice, on the roll of the chance around it
    "some",  # `amount` of the targets, or of their "hit dice" if `what` says so; weakest first
    "repeat",  # `amount` times, shared among the targets
    "choice",  # the DM picks one of `effects` for each target, by its `what`
    "if",  # `otherwise` for those whom `against`, `unless` and the hit dice leave out
]
COUNTED = (
    "damage", "death clock", "drain", "lose score", "sicken", "debt", "lose coin", "gain coin",
    "gaol", "monsters", "heal", "spare hp", "rise", "summon", "spells", "some", "repeat",
    "gain score", "gain xp", "lose xp",
)  # fmt: skip
_NAMED = (
    "condition", "gain item", "note", "deed", "monsters", "table", "cure", "dispel", "summon",
    "yours", "prepare",
)  # fmt: skip
# Each changes the blow that a critical hit is rolled for, and means nothing elsewhere.
OF_A_CRITICAL = ("double damage", "triple damage", "maximum damage")
THEFTS = ("weapon", "ranged weapon", "armour", "equipment", "magic item")
LEAVINGS = ("fled", "split")
OWN_HP = "hp"

Until = Literal[
    "it attacks", "it strikes in melee", "it casts", "it is hurt", "the fight ends",
    "its source dies", "its source attacks", "all of its source's kind die",
    "it is let go",  # its source can do nothing else with the attack that holds it
]  # fmt: skip
Trigger = Literal[
    "always", "action", "arrival", "round", "put on",
    "hit",
    "both hit",  # the same victim, with two blows of one attack
    "high roll",  # of `least` on the die, or `margin` over what is needed
    "mauls",  # a victim has lost over half of their hit points to these blows
    "kills",
    "melee",  # it strikes, or is struck at, hand to hand
    "attacks", "attacked",
    "struck",  # for `least` damage or more
    "at 0 hp",
    "natural 1", "natural 20",  # on a roll to hit
    "fight ends", "level gained", "night in town", "night in camp", "adventure ends",
]  # fmt: skip
Scene = Literal["fight", "town", "exploring", "sheet"]
USUAL_SCENES: tuple[Scene, ...] = ("fight", "sheet")
Reach = Literal["self", "friend", "friends", "foe", "foes", "body"]


def fits(against: Tags, unless: Tags, facts: Container[str]) -> bool:
    if against and not any(tag in facts for tag in against):
        return False
    return not (unless and any(tag in facts for tag in unless))


class Modifier(Record, frozen=True):
    what: ModifierKind
    amount: int = 0
    of: str = ""  # "plus" makes the amount that of the item which carries it
    against: Tags = ()
    unless: Tags = ()
    when: Tags = ()  # the carrier has one of these conditions
    after: int = 0

    def __post_init__(self) -> None:
        if self.what in ("extra damage", "damage dice") or (self.what == "surprise" and self.of):
            notation.parse(self.of)
        if self.what == "heads" and self.amount < 1:
            raise Refusal("A head has at least 1 hit point")


class Scale(Record, frozen=True):
    """What is added to an amount for `every` level that the user has `above` some."""

    amount: str
    every: int = 1
    above: int = 0

    def __post_init__(self) -> None:
        notation.parse(self.amount)
        if self.every < 1:
            raise Refusal("An amount grows every level, or less often")


class Uses(Record, frozen=True):
    times: int
    unit: Unit = "days"
    every: int = 1

    def __post_init__(self) -> None:
        if min(self.times, self.every) < 1:
            raise Refusal("A limit is at least once, in at least one round")


class Effect(Record, frozen=True, cache_hash=True):
    kind: EffectKind
    what: str = ""
    amount: str = ""
    unit: Unit = "rounds"
    effects: "tuple[Effect, ...]" = ()
    otherwise: "tuple[Effect, ...]" = ()
    scale: Scale | None = None
    types: Tags = ()  # what immunity stops it, and all within it
    against: Tags = ()
    unless: Tags = ()
    hit_dice: tuple[float, float] | None = None  # the least and the most; a plus is a half
    on_self: bool = False
    modifier: int = 0  # to a save
    half: bool = False  # a save halves the damage that comes first in `effects`
    needs: int = 0
    # Of a condition.
    modifiers: tuple[Modifier, ...] = ()
    powers: "tuple[Power, ...]" = ()
    until: tuple[Until, ...] = ()
    remedy: str = ""  # what the button that ends it says
    stacks: bool = False
    boon: bool = False
    secret: bool = False

    def __post_init__(self) -> None:
        counted = self.amount or (self.kind in COUNTED and not self.scale)
        if counted and (self.kind, self.amount) != ("damage", OWN_HP):
            notation.parse(self.amount)
        if self.kind in ("lose score", "gain score") and self.what not in ABILITIES:
            raise Refusal(f"“{self.what}” is not an ability")
        for kind, options in (("theft", THEFTS), ("save", get_args(Peril)), ("leave", LEAVINGS)):
            if self.kind == kind and self.what not in options:
                raise Refusal(f"The effect “{kind}” is of one of: {', '.join(options)}")
        if self.kind == "choice" and not self.effects:
            raise Refusal("A choice needs something to choose")
        if self.kind in _NAMED and not self.what:
            raise Refusal(f"The effect “{self.kind}” needs a name")


class Power(Record, frozen=True, cache_hash=True):
    name: str
    trigger: Trigger = "always"
    reach: Reach = "foe"
    effects: tuple[Effect, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    text: str = ""  # what is left to the DM, who is reminded of it when the trigger comes
    attack: str = ""  # only with the attack of this name
    against: Tags = ()
    unless: Tags = ()
    asks: str = ""  # what the app cannot know. The answer holds for the fight
    uses: Uses | None = None
    charges: int = 0  # that it costs
    least: int = 0
    margin: int = 0
    level: int = 0  # that it is cast at, where that is not its user's
    touch: bool = False  # needs a roll to hit
    free: bool = False  # is not the user's action for the round
    scenes: tuple[Scene, ...] = ()  # where its button is, if not in the usual ones
    price: Annotated[int, Meta(ge=0)] = 0  # in copper
    spends: str = ""  # the key of a thing on the price list, of which it uses one up
    from_level: int = 0  # of its bearer


def within(effects: Iterable[Effect]) -> Iterator[Effect]:
    """They, and all that they hold."""
    for effect in effects:
        yield effect
        yield from within((*effect.effects, *effect.otherwise))
        yield from within(each for power in effect.powers for each in power.effects)
