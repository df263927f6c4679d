"""What the editor offers, and what each new thing starts as."""

from typing import Literal, NamedTuple

from rules.clock import Unit
from rules.library.power_text import REACHES
from rules.model.power import Effect, Modifier, ModifierKind, Reach, Scene, Trigger, Until

Carrier = Literal[
    "rule",
    "class",
    "trait",
    "item",
    "spell",
    "monster",
    "condition",
    "attack",
    "table",
    "trap",
]

_DAMAGE = Effect("damage", amount="1d6")
# By the menu that each is on, with "" for the first.
EFFECTS: dict[str, dict[str, Effect]] = {
    "": {
        "Damage": _DAMAGE,
        "Damage, with a save for half": Effect("save", "spells", effects=(_DAMAGE,), half=True),
        "Healing": Effect("heal", amount="1d6"),
        "A condition": Effect("condition", "stunned"),
        "A bonus or penalty, for a while": Effect(
            "condition", "heartened", "1", "turns", modifiers=(Modifier("hit", 1),)
        ),
        "A lasting trait": Effect("trait", modifiers=(Modifier("saves", 1),)),
        "A reminder for you": Effect("yours", "Something happens."),
    },
    "Only if…": {
        "A saving throw": Effect("save", "spells"),
        "A chance": Effect("chance", amount="1d6", needs=2),
        "Only for some creatures": Effect("if", against=("undead",)),
        "Only so many of them": Effect("some", "hit dice", "2d8"),
        "Several times over": Effect("repeat", amount="2"),
    },
    "Body and mind": {
        "A cure": Effect("cure", "poison"),
        "Magic dispelled": Effect("dispel", "spell"),
        "Raised from the dead": Effect("raise"),
        "Disarmed": Effect("disarm"),
        "A free attack": Effect("free attack"),
        "Death": Effect("death"),
        "Death unless treated": Effect("death clock", amount="1d6"),
        "Levels drained": Effect("drain", amount="1"),
        "Ability loss": Effect("lose score", "STR", "1"),
        "Ability gain": Effect("gain score", "STR", "1"),
        "Half movement": Effect("half movement"),
        "A limb lost": Effect("lose limb", "arm"),
        "Hp lost a hit die": Effect("sicken", amount="1"),
        "A morale check": Effect("waver"),
    },
    "Purse and record": {
        "Gold gained": Effect("gain coin", amount="1d6x10"),
        "Gold lost": Effect("lose coin", amount="1d6x10"),
        "A debt, in gp": Effect("debt", "A fine", "1d6x10"),
        "XP gained": Effect("gain xp", amount="100"),
        "XP lost": Effect("lose xp", amount="100"),
        "An item gained": Effect("gain item", "Torch", "1"),
        "Theft": Effect("theft", "equipment"),
        "Light": Effect("light", amount="6", unit="turns"),
        "Days in gaol": Effect("gaol", amount="1d6"),
        "A note on the sheet": Effect("note", "Has made an enemy."),
        "A deed is noted": Effect("deed", "Broke a promise"),
    },
    "Monsters": {
        "Monsters come": Effect("monsters", "goblin", "1d6"),
        "Allies are summoned": Effect("summon", "wolf", "1d4"),
    },
    "On a critical hit": {
        "Double damage": Effect("double damage"),
        "Triple damage": Effect("triple damage"),
        "Maximum damage": Effect("maximum damage"),
    },
}
_ALL = [(label, effect) for menu in EFFECTS.values() for label, effect in menu.items()]
# Of each kind that can be edited: its label, and one that shows which fields it has.
KINDS = {effect.kind: (label, effect) for label, effect in reversed(_ALL)}
KINDS |= {"save": ("Save against", Effect("save", "spells")), "table": ("Roll on", Effect("if"))}
TIMED = ("condition", "death clock", "light", "raise")
SCALED = (
    "damage", "heal", "condition", "light", "some", "repeat", "gain coin", "lose coin", "debt",
    "gain xp", "lose xp", "summon",
)  # fmt: skip
SPANS: dict[tuple[int, Unit], str] = {
    (1, "rounds"): "a round", (1, "turns"): "a turn", (6, "turns"): "an hour", (1, "days"): "a day",
    (7, "days"): "a week", (30, "days"): "in 30 days",
}  # fmt: skip
# What the effects that one holds are headed with: those for a yes, and those for a no.
BRANCHES = {
    "save": ("If it fails", "If it is made"), "chance": ("If so", "If not"),
    "if": ("For them", "For anyone else"), "some": ("For them", ""), "repeat": ("Each time", ""),
    "condition": ("When it ends", ""), "cure": ("And then", "If there is nothing to cure"),
    "raise": ("And then", ""),
}  # fmt: skip
UNTIL: dict[Until, str] = {
    "the fight ends": "the fight ends", "it is hurt": "it is hurt", "it attacks": "it attacks",
    "it casts": "it casts", "its source dies": "its maker dies",
}  # fmt: skip


class Kind(NamedTuple):
    label: str
    new: Modifier
    aimed: bool = False  # it can be held to some creatures or kinds of harm
    carriers: tuple[Carrier, ...] = ()  # the only ones on which it works


def _kind(
    label: str, what: ModifierKind, amount: int = 0, of: str = "", aimed: bool = False
) -> Kind:
    return Kind(label, Modifier(what, amount, of), aimed)


_BORNE: tuple[Carrier, ...] = ("trait", "item", "condition")
_FIRE = ("fire",)
MODIFIERS: dict[str, list[Kind]] = {
    "": [
        _kind("To hit", "hit", 1, aimed=True),
        _kind("Damage", "damage", 1, aimed=True),
        _kind("Extra damage dice", "extra damage", of="1d6", aimed=True),
        _kind("AC, better by", "AC", 1, aimed=True),
        _kind("Saves", "saves", 1, aimed=True),
        Kind("An ability score", Modifier("score", 1, "STR"), carriers=_BORNE),
    ],
    "In a fight": [
        _kind("Initiative", "initiative", 1),
        _kind("Morale", "morale", 1),
        _kind("Attacks a round", "attacks", 2),
        _kind("Damage, times", "damage times", 2, aimed=True),
        _kind("Damage dice, in place of the weapon's", "damage dice", of="1d6", aimed=True),
        _kind("Fights as if higher by", "levels", 1),
        _kind("Blows count as", "strikes as", of="magic"),
        _kind("Surprises, in 6", "surprise", 3),
        _kind("Is surprised, in 6", "surprised on", 1),
        _kind("Acts first", "first"),
        _kind("Acts last", "last"),
    ],
    "Defences": [
        Kind("Immune", Modifier("immune", against=_FIRE), True),
        Kind("Half damage", Modifier("half", against=_FIRE), True),
        Kind("Harmed only by", Modifier("only harmed by", against=("magic",)), True),
        Kind("Always saves", Modifier("always saves", against=("poison",)), True),
        _kind("Foes' rolls to hit", "to be hit", -1, aimed=True),
        _kind("AC at worst", "AC at worst", 5, aimed=True),
        _kind("Regenerates, a round", "regenerate", 1),
    ],
    "Hindrances": [
        _kind("Cannot attack", "no attacks"),
        _kind("Cannot cast", "no spells"),
        Kind("Cannot act", Modifier("no actions"), carriers=("condition",)),
        Kind("Helpless", Modifier("helpless"), carriers=("condition",)),
        Kind("Attacks its own side", Modifier("turncoat"), carriers=("condition",)),
    ],
    "Other": [
        _kind("Movement, per cent", "movement", 150),
        _kind("Healing by rest, per cent", "rest", 200),
        _kind("Healing by magic, per cent", "healing", 50),
        Kind("An ability score, set to", Modifier("score set", 18, "STR"), carriers=_BORNE),
        _kind("Counts as", "counts as", of="undead"),
    ],
}
MODIFIER_KINDS = {kind.new.what: kind for menu in MODIFIERS.values() for kind in menu}
RANGES: dict[ModifierKind, tuple[int, int]] = {
    "attacks": (1, 9), "damage times": (1, 9), "surprise": (0, 6), "surprised on": (0, 6),
    "regenerate": (1, 99), "score set": (3, 18), "AC at worst": (-9, 9),
    **dict.fromkeys(("movement", "rest", "healing"), (0, 999)),
}  # fmt: skip

_SELF: dict[Reach, str] = {"self": "to its bearer"}
_THE_TARGET: dict[Reach, str] = {"foe": "to the target", "self": "to the attacker"}
_THE_ATTACKER: dict[Reach, str] = {"foe": "to the attacker", **_SELF}
# Each with its label, and whom it can reach, the usual one first.
TRIGGERS: dict[Trigger, tuple[str, dict[Reach, str]]] = {
    "action": ("A button", REACHES),
    "natural 1": ("On a natural 1", {"self": "to the attacker", "foe": "to the target"}),
    "natural 20": ("On a natural 20", _THE_TARGET),
    "hit": ("On a hit", _THE_TARGET),
    "high roll": ("On a high roll to hit", _THE_TARGET),
    "both hit": ("When two blows hit one foe", _THE_TARGET),
    "kills": ("On a kill", {"self": "to the attacker"}),
    "attacked": ("When attacked", _THE_ATTACKER),
    "struck": ("When struck", _THE_ATTACKER),
    "at 0 hp": ("At 0 hp", _SELF),
    "round": ("Each round", {**_SELF, "foes": "to all foes"}),
    "arrival": ("When met", _SELF),
    "put on": ("When put on", _SELF),
    "fight ends": ("When a fight ends", _SELF),
    "level gained": ("On gaining a level", _SELF),
    "night in town": ("Each night in town", _SELF),
    "night in camp": ("Each night in camp", _SELF),
    "adventure ends": ("When an adventure ends", _SELF),
}  # fmt: skip
_OF_CHARACTERS = ("fight ends", "level gained", "night in town", "night in camp", "adventure ends")
SCENES: dict[Scene, str] = {
    "fight": "in a fight", "town": "in town", "exploring": "exploring", "sheet": "on the sheet",
}  # fmt: skip


def triggers(carrier: Carrier) -> dict[Trigger, str]:
    """Those that can come for it."""

    def comes(trigger: Trigger) -> bool:
        if trigger in ("arrival", "both hit"):
            return carrier == "monster"
        if trigger == "put on":
            return carrier == "item"
        return carrier != "monster" or trigger not in _OF_CHARACTERS

    return {trigger: label for trigger, (label, _) in TRIGGERS.items() if comes(trigger)}
