"""Entries of the rulebook, written and changed at random, from the whole of the vocabulary."""

from contextlib import suppress
from random import Random
from typing import get_args

from rules.clock import UNITS
from rules.engine import Game
from rules.homebrew import entries, levels, writing
from rules.library import tables
from rules.model.character_class import Skill
from rules.model.creature import Trait
from rules.model.homebrew import SHELVES, Standing
from rules.model.magic import MagicKind
from rules.model.power import (
    COUNTED,
    THEFTS,
    Effect,
    EffectKind,
    Modifier,
    ModifierKind,
    Power,
    Reach,
    Scale,
    Scene,
    Trigger,
    Until,
    Uses,
)
from rules.model.table import Row, Table
from rules.model.terms import ABILITIES, Peril
from rules.refusal import Refusal

TAGS = ("undead", "person", "fire", "poison", "missile", "large", "asleep", "daylight")
_HOLDERS = ("save", "chance", "some", "repeat", "if", "condition", "cure", "choice")


class Brewer:
    def __init__(self, game: Game, chance: Random):
        self.game, self.chance, self.any = game, chance, chance.choice

    def some(self, things, most=2):
        things = list(things)
        return tuple(self.chance.sample(things, min(len(things), self.chance.randint(0, most))))

    def maybe(self, value, otherwise=None, odds=0.25):
        return value if self.chance.random() < odds else otherwise

    def key(self, shelf):
        own = list(self.game.campaign.homebrew.on(shelf))
        return self.any(own if own and self.chance.random() < 0.5 else list(self.game.shelf(shelf)))

    def modifier(self):
        what = self.any(get_args(ModifierKind))
        of = "1d6" if what in ("extra damage", "damage dice") else ""
        of = self.any(ABILITIES) if what.startswith("score") else of
        amount = self.chance.randint(1, 4) if what == "heads" else self.chance.randint(-3, 5)
        return Modifier(what, amount, of, self.maybe(self.some(TAGS), ()))

    def effect(self, depth=0):
        kind, book = self.any(get_args(EffectKind)), self.game.book
        kind = self.any(_HOLDERS) if self.chance.random() < 0.3 and depth < 2 else kind
        names = [each.name for each in book.conditions.values()]
        what = {
            "lose score": ABILITIES, "gain score": ABILITIES, "theft": THEFTS, "leave": ["fled"],
            "save": get_args(Peril), "table": self.game.table_keys, "condition": names,
            "monsters": [self.key("monsters")], "summon": ["normal_wolf"], "cure": names,
            "spells": ["arcane"], "prepare": [self.any(book.spells).name], "some": ["", "hit dice"],
        }.get(kind, ["Thing"])  # fmt: skip
        held = self.effects(depth + 1) if kind in _HOLDERS and depth < 2 else ()
        if kind == "choice":
            held = (Effect("if", "This", effects=held), Effect("if", "That"))
        amounts = ["1", "1d4", "2d6"] if kind in (*COUNTED, "chance") else ["", "1d4"]
        lasting = kind in ("condition", "trait") and depth < 2
        return Effect(
            kind, self.any(what), self.any(amounts), self.any(list(UNITS)), held,
            self.maybe(held, ()), self.maybe(Scale("1", 2)), self.maybe(self.some(TAGS), ()),
            self.maybe(self.some(TAGS), (), 0.1), on_self=self.maybe(True, False, 0.1),
            half=self.maybe(True, False), needs=self.chance.randint(0, 4),
            modifiers=(self.modifier(),) if lasting else (),
            powers=self.maybe((self.power(2),), ()) if lasting else (),
            until=self.maybe(self.some(get_args(Until)), ()),
        )  # fmt: skip

    def effects(self, depth=0):
        return tuple(self.effect(depth) for _ in range(self.chance.randint(0, 2)))

    def power(self, depth=0):
        trigger = self.any(["always", "action", self.any(get_args(Trigger))])
        always = trigger == "always"
        return Power(
            self.any(["Knack", "Trick", "Gift"]), trigger, self.any(get_args(Reach)),
            () if always else self.effects(depth), (self.modifier(),) if always else (),
            self.maybe("Yours.", ""), uses=self.maybe(Uses(1)), least=self.maybe(18, 0),
            touch=self.maybe(True, False), scenes=self.some(get_args(Scene)),
            price=self.maybe(150, 0), spends=self.maybe(self.key("equipment"), ""),
            from_level=self.maybe(3, 0), asks=self.maybe("Is it so?", "", 0.1),
        )  # fmt: skip

    def powers(self):
        return tuple(self.power() for _ in range(self.chance.randint(0, 3)))

    def gear(self):
        return tuple(self.key("equipment") for _ in range(self.chance.randint(0, 3)))

    def changes(self, shelf):
        """One of which is made."""
        number, either = self.chance.randint, self.maybe(True, False, 0.5)
        name = {"name": f"{self.any(['Grey', 'Odd', 'Sleep', 'Light'])}{self.any(['', ' one'])}"}
        options = {
            "rules": lambda: [
                {"powers": self.powers()}, {"powers": self.powers(), "binds": "everyone"},
                {"standing": self.any(get_args(Standing))}, {"classes": (self.key("classes"),)},
            ],
            "classes": lambda: [
                {"powers": self.powers()}, {"magic": self.any([None, "arcane", "divine"])},
                {"spells": tuple(self.key("spells") for _ in range(number(0, 6)))},
                {"primes": self.some(ABILITIES)}, {"minimums": (("CHA", 18),)}, {"human": either},
                {"armour": self.gear(), "weapons": self.gear()}, {"turns_from": number(0, 3)},
                {"kit": (self.gear(),), "hired_with": (), "foe_kit": self.gear()},
                {"skills": (Skill("Track", (0, 4)), Skill("Listen", (30,), 100))},
                {"first_spells": self.any([None, "chosen", "random", "three lists"])},
                {"hit_die": 12, "among_hirelings": number(0, 20)},
            ],
            "spells": lambda: [
                {"level": number(1, 9)}, {"magic": self.any(["arcane", "divine"])},
                {"works": self.power().but(trigger="action")}, {"reverse": self.any(["", "Undo"])},
                {"rare": either},
            ],
            "equipment": lambda: [
                {"powers": self.powers()}, {"price": number(0, 9_000)},
                {"kind": "weapon", "damage": "1d10", "two_handed": either},
                {"kind": "armour", "armour_class": 1, "damage": ""},
                {"ammunition": self.key("equipment"), "melee": False},
            ],
            "magic_items": lambda: [
                {"powers": self.powers()}, {"kind": self.any(get_args(MagicKind))},
                {"base": self.key("equipment"), "plus": 2}, {"charges": "1d4", "in_hoards": True},
                {"cursed": either, "spells": ""},
            ],
            "conditions": lambda: [
                {"means": Effect("if", modifiers=(self.modifier(),), powers=self.powers())}
            ],
            "monsters": lambda: [{"traits": self.powers()}],
            "hirelings": lambda: [
                {"per": "adventure", "wage": 900}, {"classed": either, "kits": (), "shares": ()},
                {"often": 0},
            ],
            "terrains": lambda: [
                {"pace": (number(1, 9), number(1, 9))}, {"lost": 6, "encounters": number(0, 6)},
                {"table": self.any(["", *self.game.table_keys]), "game": ""}, {"afloat": either},
            ],
        }  # fmt: skip
        return [*options[shelf](), name]

    def changed(self, shelf, entry):
        with suppress(Refusal):
            entry = entry.but(**self.any(self.changes(shelf)))
            if shelf == "classes" and entry.xp and self.chance.random() < 0.4:
                entry = levels.resized(entry, self.chance.randint(1, 16))
                row = levels.rows(entry)[-1].but(slots=self.any([(), (2, 0, 1)]))
                entry = levels.changed(entry, len(entry.xp) - 1, row)
        return entry

    def in_use(self, shelf):
        """The key of one that somebody has, for choice."""
        people, book = self.game.campaign.characters, self.game.book
        names = {slot.name for who in people for slot in who.prepared}
        items = [item for who in people for item in who.items]
        keys = {
            "classes": [who.calling for who in people],
            "spells": [spell.key for spell in book.spells if spell.name in names],
            "equipment": [item.key for item in items if item.key],
            "magic_items": [item.magic for item in items if item.magic],
        }.get(shelf)
        return self.any(keys) if keys and self.chance.random() < 0.6 else self.key(shelf)

    def moves(self):
        """In the form of `tests.moves.moves`."""
        game, shelf = self.game, self.any(SHELVES)

        def edit():
            key = self.in_use(shelf)
            return writing.keep(shelf, key, self.changed(shelf, game.shelf(shelf)[key]))

        def copy():
            old = game.shelf(shelf)[self.key(shelf)]
            return writing.keep(shelf, "", self.changed(shelf, entries.copy_of(game, shelf, old)))

        def new(shelf=shelf):
            return writing.keep(shelf, "", self.changed(shelf, entries.blank(game, shelf)))

        def trait():
            new = self.maybe(Trait("Odd", "", self.powers()), odds=0.8)
            return writing.set_trait(self.any(game.roster).id, 0, new)

        code = self.any(["R1", "R2", "R9", "R13", "R14", "R17", "R19", "R20"])
        return [
            edit, edit, edit, copy, new, lambda: new("rules"), trait,
            lambda: writing.remove(shelf, self.in_use(shelf)),
            lambda: writing.discard("classes", self.in_use("classes")),
            lambda: writing.switch(shelf, self.in_use(shelf), self.maybe(True, False)),
            lambda: writing.switch_rule(code, self.maybe(True, False, 0.5)),
            lambda: writing.rule_on(code, "As I say."), lambda: writing.reset_rule(code),
            lambda: tables.keep(Table("Odds", "1", (Row(1, 1, "Odd", effects=self.effects()),))),
        ]  # fmt: skip
