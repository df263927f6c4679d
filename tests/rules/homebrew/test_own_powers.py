"""The DM's own rules, class powers and traits, in play."""

import pytest

from data.exporters.character_sheet import character_sheet
from data.exporters.handout import handout
from rules.adventure import homecoming
from rules.characters import creation
from rules.combat import ending, initiative
from rules.combat.attack import attack
from rules.creatures import harm, levels
from rules.engine import figures
from rules.explore import skills, turns
from rules.homebrew import writing
from rules.library import tables
from rules.magic import turning, using
from rules.model.character_class import Skill
from rules.model.creature import Trait
from rules.model.homebrew import OwnRule
from rules.model.item import Item
from rules.model.money import GP
from rules.model.power import Effect, Modifier, Power, Scale, Uses
from rules.model.table import Row, Table
from rules.refusal import Refusal
from rules.town import downtime
from rules.views import charts
from tests.chance import loose
from tests.rules.homebrew.test_following import add, edit
from tests.table import MONSTERS_FIRST, Referee, dummy, item

HURT, HEAL = (Effect("damage", amount="2"),), (Effect("heal", amount="1"),)
FUMBLE = Power("Fumble", "natural 1", "self", HURT)


def rule(ref, *powers, name="Ours", **fields):
    return add(ref, "rules", OwnRule(name, powers=powers, **fields))


def duel(ref, foe=None, dice="d6=6,1"):
    bruno = ref.add("Bruno", gear=["sword"])
    (other,) = ref.monsters(foe or dummy(), 20)
    ref.next_round(dice)
    return bruno, other


def press(ref, who, number=0, dice=""):
    ref.do(using.use(who, using.usable(ref.game, ref[who])[number].mark, None, (who,)), dice)


@pytest.mark.parametrize(
    ("fields", "hp"),
    [
        ({}, 6), ({"standing": "proposed"}, 8), ({"standing": "struck down"}, 8),
        ({"binds": "monsters"}, 8), ({"binds": "everyone"}, 6), ({"classes": ("thief",)}, 8),
        ({"classes": ("fighter",)}, 6),
    ],
)  # fmt: skip
def test_a_rule_works_in_force_and_on_those_whom_it_binds(fields, hp):
    rule(ref := Referee(), FUMBLE, **fields)
    bruno, foe = duel(ref)
    ref.do(attack(bruno, (foe,)), "d20=1")
    assert ref["Bruno"].hp == hp


@pytest.mark.parametrize(("called", "hp"), [("nat 1", 6), ("fumble", 6), ("1", 8), ("miss", 8)])
def test_only_the_die_itself_is_a_natural_1(called, hp):
    rule(ref := Referee(dice_mode="totals"), FUMBLE)
    bruno = ref.add("Bruno", gear=["sword"])
    (foe,) = ref.monsters(dummy(), 20)
    ref.do(initiative.next_turn())
    ref.answer(typed="6", dice="d6=1")
    ref.do(attack(bruno, (foe,)))
    assert "Natural 1" in [offer.label for offer in ref.question.throws[0].offers]
    ref.answer(typed=called)
    assert ref["Bruno"].hp == hp


@pytest.mark.parametrize("effect", [Effect("death"), Effect("condition", "unconscious")])
def test_a_monster_that_a_fumble_fells_strikes_no_more(effect):
    rule(ref := Referee(), FUMBLE.but(effects=(effect,)), binds="monsters")
    bruno, ghoul = duel(ref, "ghoul", MONSTERS_FIRST)
    ref.do(attack(ghoul, (bruno,)), "d20=1,2,2")
    assert ref.journal.count("misses") == 1


def test_each_night_in_town_or_on_the_road_counts():
    paid = (Effect("gain coin", amount="1"),)
    rule(
        ref := Referee(),
        Power("Alms", "night in town", "self", paid),
        Power("Finds", "night in camp", "self", paid),
    )
    bruno = ref.add("Bruno")
    ref.do(downtime.spend_days(5, ()))
    ref.do(turns.travel(3))
    ref.do(turns.camp())
    assert ref[bruno].purse.worth == (5 + 3 + 1) * GP


def test_a_level_a_fight_and_an_adventure_set_theirs_off():
    rule(
        ref := loose(),
        Power("Growth", "level gained", "self", (Effect("gain score", "STR", "1"),)),
        Power("Breather", "fight ends", "self", HEAL),
        Power("Tales", "adventure ends", "self", (Effect("gain xp", amount="50"),)),
    )
    bruno, foe = duel(ref, dummy(xp=0))
    ref.edit(bruno, hp=3)
    ref.do(harm.damage((foe,), "20"))
    ref.do(ending.end_fight())
    assert ref[bruno].hp == 4
    ref.do(homecoming.end_adventure())
    assert ref[bruno].xp == 50
    ref.edit(bruno, xp=2_000)
    ref.do(levels.gain_level(bruno))
    assert figures.score(ref[bruno], "STR") == 11


def test_a_button_takes_its_coin_and_its_item_and_objects_without_them():
    rule(ref := Referee(), Power("Swig", "action", "self", HEAL, price=2 * GP, spends="wine"))
    bruno = ref.add("Bruno", hp=1, max_hp=9, gear=["wine"], purse="5")
    press(ref, bruno)
    assert (ref[bruno].hp, ref[bruno].purse.worth, ref[bruno].items) == (2, 3 * GP, ())
    press(ref, bruno)
    assert ref.question.title == "Bruno has no wine (quart)."


def test_like_powers_of_two_rules_have_their_own_effects_and_uses():
    ref = Referee()
    for name, effects in (("One", HEAL), ("Two", HURT)):
        rule(ref, Power("Luck", "action", "self", effects, uses=Uses(1)), name=name)
    bruno = ref.add("Bruno", hp=5, max_hp=9)
    press(ref, bruno, 1)
    press(ref, bruno, 0)
    assert (ref[bruno].hp, ref.asking) == (4, False)


def test_a_class_power_grows_with_level_and_waits_for_its_own():
    hands = Power("Hands", "action", "self", (Effect("heal", scale=Scale("2")),), from_level=3)
    edit(ref := Referee(), "classes", "fighter", powers=(hands,), turns_from=3)
    novice, knight = ref.add("Novice", level=2), ref.add("Knight", level=4, hp=1, max_hp=30)
    press(ref, knight)
    assert (ref[knight].hp, using.usable(ref.game, ref[novice])) == (9, [])
    ref.monsters("zombie", 5)
    assert turning.outlook(ref.game, ref[knight]) == "Zombie: 7 or more"  # as a cleric of level 2
    with pytest.raises(Refusal, match="cannot turn"):
        ref.do(turning.turn(novice))


def test_a_skill_goes_by_level():
    edit(ref := Referee(), "classes", "fighter", skills=(Skill("Track", (0, 30, 45), 100),))
    odds = [skills.chance(ref.game, ref[ref.add(f"L{n}", level=n)], "track") for n in (1, 2, 9)]
    assert list(map(str, odds)) == ["None", "30%", "45%"]


def test_a_wary_or_quick_character_helps_the_side():
    ref = Referee()
    bruno = ref.add("Bruno")
    knack = Power("Wary", modifiers=(Modifier("surprised on", 1), Modifier("initiative", 1)))
    ref.do(writing.set_trait(bruno, 0, Trait("Wary", powers=(knack,))))
    ref.monsters(dummy(), 5)
    ref.do(initiative.roll_surprise(), "d6=2,3")
    assert "neither side" in ref.journal
    ref.next_round("d6=3,3")
    assert ref.up == ["Bruno"]


def test_a_sign_is_a_trait_that_counts_prints_and_follows_its_row():
    def signs(amount):
        strong = Effect("trait", modifiers=(Modifier("score", amount, "STR"),))
        return Table("Signs", "1", (Row(1, 1, "Stubborn.", "The Ox", (strong,)),), key=key)

    ref, key = loose(), ""
    ref.do(tables.keep(signs(1)))
    ref.do(tables.attach(key := ref.campaign.tables[0].key, True))
    for step in (
        creation.start(),
        creation.set_rolled((12,) * 6),
        creation.choose_class("fighter"),
    ):
        ref.do(step)
    ref.do(creation.finish())
    (hero,) = ref.campaign.characters
    assert figures.modifier(hero, "STR") == 1
    assert character_sheet(ref.game, hero).traits == (("The Ox", "Stubborn. In play: STR +1."),)
    ref.do(tables.keep(signs(4)))
    assert figures.score(ref[hero.id], "STR") == 16


def test_powers_that_set_each_other_off_without_end_are_refused():
    ref = Referee()
    again = Power("More", "arrival", "self", (Effect("summon", "orc", "1"),))
    ref.do(
        writing.keep(
            "monsters", "orc", ref.game.bestiary["orc"].but(traits=(again,), hit_points="1")
        )
    )
    ref.add("Bruno")
    with pytest.raises(Refusal):
        ref.monsters("orc", 1)
    assert ref.game.fight is None


class TestBundledRulesSwitchedOff:
    def off(self, code):
        (ref := Referee()).do(writing.switch_rule(code, False))
        return ref

    def test_a_natural_20_is_a_plain_hit_and_the_handout_says_so(self):
        bruno, foe = duel(ref := self.off("R14"))
        ref.do(attack(bruno, (foe,)), "d20=20 d8=3")
        shown = handout(ref.game)
        assert ref[foe].hp == 17
        assert [c.says for c in shown.clauses if c.key == "R14"] == [
            ("Not used. A natural 20 is a plain hit.",)
        ]
        assert not any("R14" in table.use for table in shown.tables)

    @pytest.mark.parametrize(("code", "dice"), [("R19", ""), ("R20", "d20=2")])
    def test_death_comes_sooner(self, code, dice):
        bruno = (ref := self.off(code)).add("Bruno")
        ref.do(harm.damage((bruno,), "9"), dice)
        assert ref[bruno].dead

    def test_a_hit_die_stands(self):
        bruno = (ref := self.off("R2")).add("Bruno", xp=2_000)
        ref.do(levels.gain_level(bruno), "d8=1")
        assert ref[bruno].hp_rolls[-1] == 1

    def test_two_weapons_are_one(self):
        ref = self.off("R13")
        bruno = ref.add("Bruno")
        ref.edit(
            bruno, items=(item("sword", id=90, in_use=True), item("dagger", id=91, in_use=True))
        )
        (foe,) = ref.monsters(dummy(), 20)
        ref.next_round()
        ref.do(attack(bruno, (foe,)), "d20=15 d8=3")
        assert ref[foe].hp == 17


def test_the_charts_are_the_books_as_the_campaign_has_them():
    def rows(title):
        return {row[0]: row[1:] for chart in charts.CHARTS[title](ref.game) for row in chart.rows}

    ref = Referee(saves="basic")
    assert rows("Saving throws")["Dwarf 1–3"] == ("10", "11", "12", "13", "14")
    assert rows("Attacks")["Fighter 4–6"][:2] == ("8", "9")
    assert [rows("Attacks")[f"Up to {dice}"][9] for dice in (1, 2, 9, 11)] == [
        "19",
        "18",
        "12",
        "11",
    ]
    assert rows("Turning undead")["2"] == ("T", "7", "9", "11", "–", "–", "–", "–")
    assert rows("Movement")["Leather armour"] == ("7", "90'", "30'", "18 miles")
    edit(ref, "equipment", "sword", price=12 * GP)
    ref.do(writing.switch("equipment", "lance", False))
    assert (rows("Prices")["Sword"][0], "Lance" in rows("Prices")) == ("12 gp", False)


def test_printed_weapon_lines_have_what_a_player_adds():
    ref = Referee()
    who = ref.add(
        "Pip", "halfling", STR=16, DEX=13, gear=[item("sword", plus=1), "sling", "dagger"]
    )
    assert character_sheet(ref.game, ref[who]).weapons == (
        ("Sword +1", "1d8+3", "+3 to hit"),
        ("Sling", "1d4", "+2 to hit, 40/80/160'"),
        ("Dagger", "1d4+2", "+2 to hit, 10/20/30', thrown +2 to hit, 1d4"),
    )


def test_two_secret_rules_give_two_traits_and_the_players_hear_of_neither():
    ref = Referee()
    for name, amount in (("Boon", 1), ("Hex", -4)):
        gift = Effect("trait", modifiers=(Modifier("saves", amount),))
        effects = (gift, Effect("lose coin", amount="1"))
        rule(ref, Power(name, "night in town", "self", effects), name=name, public=False)
    bruno = ref.add("Bruno")
    ref.do(downtime.spend_days(2, ()))
    assert [(each.name, each.secret) for each in ref[bruno].traits] == [
        ("Boon", True),
        ("Hex", True),
    ]
    assert [entry.text for entry in ref.entries if entry.public] == ["2 days in Home town"]
    ref.do(harm.save((bruno,), "spells"), "d20=10")
    assert "+1 unknown: boon, −4 unknown: hex" in ref.journal


def _carrying(ref, carrier, modifier):
    """Bruno, who has it by that means."""
    powers = (Power("Knack", modifiers=(modifier,)),)
    charm = Item("Charm", types=("worn",), powers=powers, in_use=True, id=90)
    bruno = ref.add("Bruno", gear=["sword"])
    match carrier:
        case "rule":
            rule(ref, *powers)
        case "class":
            edit(ref, "classes", "fighter", powers=powers)
        case "trait":
            ref.do(writing.set_trait(bruno, 0, Trait("Knack", powers=powers)))
        case "item":
            ref.edit(bruno, items=(*ref[bruno].items, charm))
    return bruno


@pytest.mark.parametrize("carrier", ["rule", "class", "trait", "item"])
class TestAModifierWorksWhateverCarriesIt:
    def test_two_attacks(self, carrier):
        bruno = _carrying(ref := Referee(), carrier, Modifier("attacks", 2))
        (foe,) = ref.monsters(dummy(), 20)
        ref.next_round()
        for _ in range(2):
            assert ref.up == ["Bruno"]
            ref.do(attack(bruno, (foe,)), "d20=2")
        assert ref.up == ["Dummy"]

    @pytest.mark.parametrize(
        ("what", "dice", "up"), [("first", MONSTERS_FIRST, "Bruno"), ("last", "d6=6,1", "Dummy")]
    )
    def test_acting_first_or_last(self, carrier, what, dice, up):
        _carrying(ref := Referee(), carrier, Modifier(what))
        ref.monsters(dummy(), 20)
        ref.next_round(dice)
        assert ref.up == [up]

    def test_fighting_as_if_higher(self, carrier):
        bruno = _carrying(ref := Referee(), carrier, Modifier("levels", 3))
        assert figures.thac0(ref.game, ref[bruno]) == 17

    def test_regeneration(self, carrier):
        bruno = _carrying(ref := Referee(), carrier, Modifier("regenerate", 1))
        ref.do(harm.damage((bruno,), "5"))
        ref.do(turns.next_turns())
        assert ref[bruno].hp == 8


@pytest.mark.parametrize(
    ("trigger", "first", "dice", "coins"),
    [
        ("hit", "party", "d20=15 d8=1", 1), ("hit", "party", "d20=2", 0),
        ("high roll", "party", "d20=18 d8=1", 1), ("high roll", "party", "d20=17 d8=1", 0),
        ("kills", "party", "d20=15 d8=8", 1), ("kills", "party", "d20=15 d8=1", 0),
        ("attacked", "monsters", "d20=2", 1), ("struck", "monsters", "d20=2", 0),
        ("struck", "monsters", "d20=15 d6=1", 1), ("at 0 hp", "monsters", "d20=15 d6=4", 1),
        ("round", "party", "d20=2", 1),
    ],
)  # fmt: skip
def test_a_fights_triggers_come_for_characters(trigger, first, dice, coins):
    paid, least = (Effect("gain coin", amount="1"),), 18 if trigger == "high roll" else 0
    rule(ref := Referee(), Power("Pay", trigger, "self", paid, least=least))
    bruno = ref.add("Bruno", hp=4, gear=["sword"])
    (foe,) = ref.monsters(dummy(), 5)
    ref.next_round("d6=6,1" if first == "party" else MONSTERS_FIRST)
    ref.do(attack(bruno, (foe,)) if first == "party" else attack(foe, (bruno,)), dice)
    assert ref[bruno].purse.worth == coins * GP


class TestAFreeAttack:
    def test_on_a_kill_brings_the_killer_up_again(self):
        ref = Referee()
        cleave = (Effect("free attack"), Effect("heal", amount="1d3"))
        rule(ref, Power("Cleave", "kills", "self", cleave))
        bruno = ref.add("Bruno", gear=["sword"])
        first, second = ref.monsters(dummy(), 1, 9)
        ref.next_round("d6=6,1")
        ref.do(attack(bruno, (first,)), "d20=19 d8=4")  # unhurt, so no d3
        assert not ref.game.place(bruno).acted
        ref.do(attack(bruno, (second,)), "d20=19 d8=4")
        assert (ref[second].hp, ref.game.place(bruno).acted) == (5, True)

    def test_that_would_have_no_end_has_one(self):
        ref = Referee()
        rule(ref, Power("Flurry", "attacks", "self", (Effect("free attack"),)))
        bruno, foe = duel(ref)
        for _ in range(21):
            ref.do(attack(bruno, (foe,)), "d20=2")
        assert ref.game.place(bruno).acted
