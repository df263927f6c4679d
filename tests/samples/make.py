"""Write the sample of the present format, and its defaults: `python -m tests.samples.make`.

Once a format has been released its two files never change. Add a migration step first, which
raises the format's number, and then run this.
"""

import json
from datetime import datetime
from pathlib import Path

from data.store import layout, migrations
from data.store.lineage import Lineage
from rules.creatures import harm
from rules.dice import Roll
from rules.model.calendar import Calendar, Event, Month
from rules.model.campaign import Campaign
from rules.model.character import (
    Attendance,
    Character,
    Debt,
    Deposit,
    Draft,
    Estate,
    Payment,
    Prospect,
    Service,
    Terms,
)
from rules.model.character_class import Band, CharacterClass, Skill
from rules.model.creature import Condition, Fate, Prepared, Trait, Wound
from rules.model.dungeon import Contents, Dungeon, Dwellers, Level, Room, Trap
from rules.model.fight import Fight, Foe, Group, Outset, Place
from rules.model.homebrew import ConditionKind, HirelingKind, Homebrew, OwnRule
from rules.model.house_rules import HouseRules
from rules.model.item import Mind
from rules.model.journal import Entry, Report, Session
from rules.model.magic import MagicItem, Spell
from rules.model.money import Purse
from rules.model.monster import Attack, Member, Monster, Speed
from rules.model.power import Effect, Modifier, Power, Scale, Uses
from rules.model.road import Day, Journey, Leg, Route, Terrain
from rules.model.soul import Correction, Deed, Judgement, Soul
from rules.model.table import Row, Table
from rules.model.world import (
    Adventure,
    Bonus,
    Delve,
    Encounter,
    Light,
    Location,
    Overcome,
    Person,
    Plan,
    Rumour,
)
from rules.settings import SETTINGS
from tests.samples import shapes
from tests.table import BOOK, Referee, item

FOLDER = Path(__file__).parent
NOW = 200_000
SCORES = (13, 9, 14, 16, 8, 11)

# Each field is away from its default at least once, since defaults are not written.
WOUND = Wound(
    30,
    "Leg",
    900,
    (("DEX", 2),),
    NOW + 500,
    half_movement=True,
    limbs=("leg",),
    cause="An axe",
    unseen=True,
)
SOUL = Soul(
    "good", "neutral", (Judgement(1, -2, "Sold the relic"),), (Correction(1, 3, "good"),),
    (Deed(31, 2, "Spared the sentry"),), "The Lamplighter", "good", "evil",
)  # fmt: skip
CHILL = Effect(
    "condition", "chilled", "1", "turns", (Effect("death"),), (Effect("disarm"),), Scale("1", 2, 3),
    ("cold",), ("person",), ("undead",), (0, 4.5), True, -1, True, 2,
    (Modifier("score", -1, "STR", ("dragon",), ("silver",), ("prone",), 3),),
    (Power("Shivers", text="Teeth chatter."),), ("it is hurt",), "Warmed", True, True, True,
)  # fmt: skip
POWER = Power(
    "Bane", "action", "foes", (CHILL,), CHILL.modifiers, "It hums.", "Gaze", ("undead",), ("fire",),
    "Is it dark?", Uses(3, "turns", 2), 1, 18, 4, 6, True, True, ("town",), 150, "wine", 2,
)  # fmt: skip
CHILLED = Condition(
    "chilled", NOW + 60, CHILL, 12, 6, ("spell",), "Gaze", True, 4, Effect("if", boon=True)
)
ITEMS = (
    item("plate", id=20, in_use=True, plus=1),
    item("spear", id=21, in_use=True, thrown=True),
    item("crossbow", id=22, slow=True, two_handed=True),
    item("arrows", id=23),
    item("shield", id=26, in_use=True),
    item(
        "dagger", id=24, known_as="Knife", protects=True, magic="dagger_plus_1", powers=(POWER,),
        users=("warrior",), charges=3, spells=("Sleep",), used=(("Bane", 900),), cursed=True,
        stuck=True, mind=Mind(12, 12, "Lawful", 2, 25, "clerics"), text="Keen.",
    ),
)  # fmt: skip
CHARACTERS = (
    Character(
        id=2, name="Æthel “the Bold” 🐉", calling="elf", level=2, xp=4_100, hp=5, scores=SCORES,
        hp_rolls=(4, 5), hp_adjustment=1, player="Zoë", rank=1, items=ITEMS,
        purse=Purse(1, 2, 3, 4, 5), debts=(Debt(32, 150, "Wages", 800, 3),),
        account=(Payment(700, -100, "Upkeep"),), spell_book=("Sleep", "Light"),
        prepared=(Prepared("Sleep", spent=True), Prepared("Light", reversed=True)),
        languages=("Gnoll",), occupation="Chandler", quirk="Hums", notes="Two\nlines", soul=SOUL,
        used=(("Bane", 900),), hurt_at=NOW, seared=1,
        conditions=(Condition("blessed", NOW + 60), CHILLED), wounds=(WOUND,), overrides={"AC": 0},
        xp_ceiling=7_999, slept_rough=1, caroused=1, days_rested=2, heir=True,
        traits=(Trait("The Moth", "Curious.", (POWER,), "zodiac", True),),
        savings=(Deposit(6, Purse(gp=800), (item("rope", id=47),)),),
        attended=(Attendance(61, 1, 3_900),),
    ),
    Character(
        id=3, name="Wat", calling="normal man", level=0, hp=2, hp_rolls=(4,),
        service=Service(2, 8, Terms(50, "adventure", 25), True, "wounded", offered=True),
    ),
    Character(
        id=4, name="Odo", calling="cleric", hp=-2, hp_rolls=(4,), present=False,
        soul=Soul("good", "good", faith="good"),
        fate=Fate("dead", 600, "a needle", ("poison",), session=61, unseen=True),
        estate=Estate(5, held=True), felled_by="A needle",
    ),
    Character(
        id=5, name="Nob", calling="normal man", level=0, hp=3, hp_rolls=(3,),
        prospect=Prospect(6, "porter", Terms(50), ready_made=True, refused=(2,)),
    ),
    Character(
        id=7, name="Gil", calling="thief", hp=4, hp_rolls=(4,), scores=SCORES,
        soul=Soul("neutral", "neutral"), draft=Draft(SCORES, True, 110, named=True),
    ),
)  # fmt: skip
STUN = Effect("condition", "stunned", "1d4", "turns")
BLOW = Attack(
    "Gaze", "1d6", 2, "other", True, True, True, "stone", -1, (STUN,), "And it laughs", ("cold",),
    True, "a cone", Uses(3), (1, 2), True, (1, 10), True, True,
)  # fmt: skip
MONSTER = Monster(
    "Barrow Lord", "4+1*", 2, True, (Speed(90), Speed(180, "flying")), ((BLOW,),), "C4", 11,
    "Chaotic", "large", "4d8+4", 14, 300, 3, ("undead",), ("silver",), "1", "1d2", "B",
    "Drinks light.", "Ours.", ("Wight King",), "own-8", 8, (POWER,), "cleric", 4,
    (Member("1d4", (("thief", "1d3"),)),), True,
)  # fmt: skip
ROWS = (Row(1, 2, "Dazed", "Blow", (STUN,), "blunt"), Row(1, 2, "Cut", only="edged"))
TABLE = Table("Luck", "1d2", ROWS, True, "For the barrow.", "own-9", 9)
FOES = (
    Foe(id=12, name="Barrow Lord", hp=9, group=11, max_hp=20, marked=True, hidden=True),
    Foe(
        id=14, name="Barrow Lady", hp=1, group=11, max_hp=18, conditions=(Condition("blinded"),),
        wounds=(Wound(34, "Scar", 950, ailment="poison"),), fate=Fate("fled", 990, rises=NOW + 9),
        overrides={"THAC0": 0}, arriving=True, felled_by="A sling", hurt_at=NOW, seared=2,
        used=(("Gaze", 900),), items=(item("sword", id=27),), prepared=(Prepared("Web"),),
        traits=(Trait("Old"),),
    ),
)  # fmt: skip
OUTSET = Outset(NOW - 1, 9, (Condition("prone"),), (WOUND,), Fate("fled", 5), 1, ITEMS[1:2])
FIGHTS = (
    Fight(
        10, "individual", "side", "The inner tomb", (Group(11, MONSTER, 1, False, 1),),
        FOES,
        (
            Place(2, "party", 4, 2, True, False, 12, True, 0, 1, 5, True, True, (2, "Light")),
            Place(12, "monsters", 8, 1, False, True, routine=1, outset=OUTSET, attacks=1),
            Place(14, "monsters", faced=(2,)),
        ),
        (3,), 2, 2, "party", False, True, True, True, ("first death",), "the first has died",
        40, True, "Hostile", 1, {"Is it dark?": 1}, ("It hums.",),
    ),
    Fight(13, "side", paused=True, room=42, routed=True, resting=900),
)  # fmt: skip
HIT = Entry(
    NOW,
    "combat",
    "Æthel hits.",
    "d20 14 −1 = 13",
    (2, 12),
    "secret",
    (Roll("1d20", 14, 14, (14,)),),
    "Æthel strikes.",
    "summary",
    True,
    "story",
    40,
)
LOOT = item("sword", id=25, plus=2)
PLAN = Plan((4,), {3: 50}, 2, {25: 2}, {3: Bonus(100, 1)}, 40, 500)

RANGER = CharacterClass(
    "Ranger", 10, (0, 2_250), (Band(1, 19, (12, 13, 14, 15, 16), (13, 14, 15, 16, 17)),), False, 2,
    (("CON", 9),), ("STR", "WIS"), ((13, 13),), ((16, 16),), ("INT",), ("leather",), ("own-36",),
    ("club",), "arcane", ("own-37",), ((0,), (1,)), "three lists", {"wild": ("own-37",)}, 2, 2, 2,
    True, 1, (Skill("Track", (40, 50), 100, (6, 5), "DM", True, "By daylight."),), ("Elvish",),
    "Roams.", ("person",), (POWER,), "R", ((3, (2, 2, 2, 2, 2)),), True, "elf", (("own-36",),),
    (("club",),), 2, ("own-36",),
)  # fmt: skip
FROST = Spell(
    "Frost", "arcane", 1, "instant", "Cold.", "60'", POWER, "Thaw", "Warm.", "1 turn", "touch",
    POWER, True, "own-37",
)  # fmt: skip
ICICLE = MagicItem(
    "Icicle", "wand", "It drips.", "Glass rod", "dagger", 1, ("cold",), ("warrior",), "2d6", "1d6",
    "1", 25, True, True, (10, 20, 30), (POWER,), ("Ice wand",), True,
)  # fmt: skip
RULE = OwnRule("Swig", "Drink.", "Us", False, "proposed", "everyone", ("elf",), (POWER,), "own-38")
HOMEBREW = Homebrew(
    {RULE.key: RULE}, {"own-35": RANGER}, {FROST.key: FROST},
    {"own-36": item("sword", name="Katana").but(key="own-36")}, {"own-39": ICICLE},
    {"own-28": ConditionKind("chilled", Effect("if", boon=True), "Brr.")},
    {"own-29": HirelingKind("Guide", 900, "adventure", (10,), 1, True, (("rope",),))},
    {"R6": "Sacks count."}, {"classes": ("halfling",)},
    {"own-43": Terrain("Fen", (1, 3), 4, 2, 3, "own-9", "wild-swamp", True, "Wet.")},
)  # fmt: skip
STOW = Location(
    6, "Stow", "city", 250, True, {"porter": 70}, {2: -1}, "Walled.", (Person("Marn", "Talks."),),
    (Rumour("The barrow is empty.", True, 700),),
)  # fmt: skip
BARROW = Dungeon(40, "The Barrow", (Level(41, "Crypts", 2, "own-9", "Wet."),), "Old.", True)
ROUTE = Route(44, 6, 41, (Leg("own-43", 9, "trail"), Leg("forest", 12)), "By the fen")
JOURNEY = Journey(
    ROUTE, 240, True, 7_200, 2, Day("forced march", 900, 1, 2, {"forest": 3_600}, 3, True),
    True, {3: 2},
)  # fmt: skip
CALENDAR = Calendar((Month("Thaw", 30), Month("Yule", 1)), ("Sunday", "Moonday"), "AR", 36_680, 1)
HELD = Contents(
    (Dwellers("Troll", "1d2", "troll", None, (34, 32)), Dwellers("Lord", figures=MONSTER)),
    (Trap("Lid", (STUN,), "It is loud.", 2, "sprung"),), Purse(gp=1_200), {"sp": "2d6"},
    (item("sword", plus=1),), "A voice.",
)  # fmt: skip
CRYPT = Room(42, 41, "5a", "Crypt", "Six biers.", "See 7.", HELD, Contents(), 600, 700, 800)

LINEAGE = Lineage("Every-field-0123456789ab", {"0badf00d": 7}, datetime(2001, 2, 3, 19))


def house_rules() -> HouseRules:
    def other(setting):
        if isinstance(setting.default, bool):
            return not setting.default
        choices = setting.choices or range(setting.default + 1, setting.most + 1)
        return next(value for value in choices if value != setting.default)

    settings = {name: other(setting) for name, setting in SETTINGS.items()}
    return HouseRules(**settings, stand_ins={"mishaps": "own-9"}, creation_tables=("zodiac",))


def campaign() -> Campaign:
    return Campaign(
        "Every field", 50, NOW, "real", 6, 2, 3, house_rules(),
        Adventure(True, (2, 3), (Overcome("Ogre", 2, 125, 4),), Purse(gp=90), (LOOT,), PLAN, True),
        Delve(
            2, True, "wandering-3", 7, 3, 1, (Light(33, "torch", 2, NOW + 300),),
            Encounter("own-8", 2, "40 feet", True, False, "Hostile", True), 2, 3, 41, 42,
            "Six biers.", "forest", 2, True, 6_480,
        ),
        ("Wat",), CHARACTERS,
        (Location(1, "Kellmouth"), STOW),
        FIGHTS, (MONSTER,), (TABLE,),
        (
            Session(61, "1981-01-31", (Entry(480, "note", "It begins."),), 480),
            Session(62, "", (HIT,)),
        ),
        HOMEBREW, (BARROW,), (CRYPT,), CALENDAR, (Event(45, 9, "The tithe", False, True, True),),
        (ROUTE,), JOURNEY, Deposit(1, Purse(sp=70), (item("rope", id=46),)),
        (Report(61, "# It began", "# Session 61"),), 61,
    )  # fmt: skip


def sample() -> bytes:
    """It is saved at a question, after answers of every kind."""
    ref = Referee(campaign(), die=lambda sides: 1)
    ref.do(harm.damage((2, 12, 3), "2d6+15", by=12))
    while "Wat" not in ref.question.title:
        typed = {0: "failed"} if ref.question.name == "death save" else {}
        ref.controller.answer(typed, button=1 if ref.question.buttons else 0)
    waiting = ref.controller.open_action.but(app_rolls_from=9)
    return layout.encode(ref.controller.campaign, waiting, BOOK, LINEAGE)


def main() -> None:
    stem = FOLDER / f"format-{migrations.current()}"
    stem.with_suffix(".campaign").write_bytes(sample())
    for kind, table in ("defaults", shapes.defaults()), ("actions", shapes.actions()):
        lines = ",\n".join(f"{json.dumps(name)}: {json.dumps(v)}" for name, v in table.items())
        stem.with_suffix(f".{kind}.json").write_bytes(f"{{\n{lines}\n}}\n".encode())


if __name__ == "__main__":
    main()
