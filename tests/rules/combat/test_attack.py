"""Hitting and damage: R12 to R15, and P2."""

import pytest

from rules.combat import routines
from rules.combat.attack import attack, manoeuvre
from rules.combat.odds import Aim
from rules.creatures import status
from rules.refusal import Refusal
from tests.table import MONSTERS_FIRST, Referee, dummy, item


class Duel(Referee):
    """Bruno is up, against a monster of 50 hp."""

    def __init__(self, *gear, foe=None, rules=None, **sheet):
        super().__init__(**rules or {})
        self.bruno = self.add("Bruno", hp=50, gear=gear, **sheet)
        (self.foe,) = self.monsters(foe or dummy(), 50)
        self.next_round()

    def wield(self, title):
        titles = [routine.title for routine in routines.of(self.game, self[self.bruno])]
        self.do(routines.choose(self.bruno, titles.index(title)))

    def deals(self, dice, **aim):
        before = self[self.foe].hp
        self.do(attack(self.bruno, (self.foe,), Aim(**aim)), dice)
        assert not self.asking, self.question
        return before - self[self.foe].hp

    def suffers(self, dice, **aim):
        self.next_round(MONSTERS_FIRST)
        before = self[self.bruno].hp
        self.do(attack(self.foe, (self.bruno,), Aim(**aim)), dice)
        assert not self.asking, self.question
        return before - self[self.bruno].hp


WEAPONS = {
    4: ["club", "dagger", "silver dagger", "javelin", "sling", "staff"],
    6: ["crossbow", "hand axe", "long bow", "mace", "short bow", "short sword", "spear"],
    8: ["battle axe", "sword"],
    10: ["pole arm", "two-handed sword"],
}


@pytest.mark.parametrize(("weapon", "die"), [(w, die) for die in WEAPONS for w in WEAPONS[die]])
def test_each_weapon_has_its_own_die(weapon, die):
    duel = Duel(weapon, rules={"count_ammunition": False})
    assert duel.deals(f"d20=10 d{die}={die}") == die


def test_bare_hands():
    assert Duel(STR=13).deals("d20=10 d2=2") == 3


def test_bonuses_count_once_and_the_journal_shows_them():
    gear = item("sword", plus=1)
    assert Duel(gear, STR=13).deals("d20=7") == 0
    duel = Duel(gear, STR=13)
    assert duel.deals("d20=8 d8=5") == 7
    assert "d20 8, needs 8 (base 10, +1 STR, +1 magic)" in duel.entry("Bruno hits").detail


def test_a_hit_does_at_least_one():
    assert Duel("dagger", STR=3).deals("d20=13 d4=1") == 1


def test_missiles_take_dexterity_to_hit_and_nothing_to_damage():
    assert Duel("short bow", "arrows", STR=18, DEX=16).deals("d20=7") == 0
    assert Duel("short bow", "arrows", STR=18, DEX=16).deals("d20=8 d6=3") == 3
    duel = Duel("spear", STR=18)
    duel.wield("Spear d6, thrown")
    assert duel.deals("d20=10 d6=3") == 3


@pytest.mark.parametrize(("band", "least"), [("short", 9), ("medium", 10), ("long", 11)])
def test_range(band, least):
    assert Duel("javelin").deals(f"d20={least - 1}", range=band) == 0
    assert Duel("javelin").deals(f"d20={least} d4=1", range=band) == 1


def test_a_halfling_shoots_well_and_is_hard_for_big_foes_to_hit():
    duel = Duel("javelin", calling="halfling", foe="ogre")
    assert duel.deals("d20=13 d4=1") == 1
    assert duel.suffers("d20=7") == 0
    assert duel.suffers("d20=8 d10=1") == 1


def test_only_the_die_itself_is_a_natural_20_or_1():
    assert Duel("sword").deals("d20=18 d8=3", modifier=2) == 3
    assert Duel("sword").deals("d20=1", modifier=15) == 0
    assert Duel("sword").deals("d20=20 d20=1 d8=3", modifier=-19) == 4


@pytest.mark.parametrize(
    ("dice", "news"),
    [("d20=14 d8=3", "hits AC 4"), ("d20=19 d8=3", "hits any AC"), ("d20=8", "misses")],
)
def test_with_no_target_the_armour_class_hit_is_reported(dice, news):
    duel = Duel("sword", STR=13)
    duel.do(attack(duel.bruno), dice)
    assert news in duel.entries[-1].text


def test_the_dead_are_no_target():
    duel = Duel("sword")
    duel.do(status.set_fate((duel.foe,), "dead"))
    with pytest.raises(Refusal, match="dead already"):
        duel.deals("")


def test_a_thief_strikes_from_behind():
    assert Duel("sword", calling="thief").deals("d20=6 d8=3", behind=True) == 6
    assert Duel("sword").deals("d20=6", behind=True) == 0


def test_the_shield_is_ignored_from_behind_and_in_retreat():
    duel = Duel("sword", "shield")
    assert duel.suffers("d20=10") == 0
    assert duel.suffers("d20=10 d6=1", behind=True) == 1
    duel.do(status.add_condition((duel.bruno,), "retreating"))
    assert duel.suffers("d20=7") == 0
    assert duel.suffers("d20=8 d6=1") == 1


def test_the_paralysed_are_hit_without_a_roll():
    duel = Duel("sword")
    duel.do(status.add_condition((duel.foe,), "paralysed"))
    assert duel.deals("d8=4") == 4


@pytest.mark.parametrize(
    ("foe", "weapon", "harms"),
    [
        ("wight", item("dagger"), False),
        ("wight", item("silver dagger"), True),
        ("wight", item("dagger", plus=1), True),
        ("gargoyle", item("silver dagger"), False),
        ("gargoyle", item("dagger", plus=1), True),
    ],
)
def test_foes_that_need_silver_or_magic(foe, weapon, harms):
    assert bool(Duel(weapon, foe=foe).deals("d20=19 d4=2" if harms else "d20=20")) == harms


class TestAmmunition:
    @pytest.mark.parametrize(("counted", "left"), [(True, 4), (False, 5)])
    def test_it_is_counted_or_not(self, counted, left):
        duel = Duel("long bow", item("arrows", quantity=5), rules={"count_ammunition": counted})
        duel.deals("d20=2")
        assert duel["Bruno"].carried("arrows").quantity == left

    def test_an_empty_quiver_is_for_the_dm_to_overrule(self):
        duel = Duel("long bow")
        duel.do(attack(duel.bruno, (duel.foe,)))
        assert "no arrows left" in duel.question.title

    @pytest.mark.parametrize(("foe", "kept"), [("orc", "silver arrow"), ("wight", "arrows")])
    def test_silver_is_saved_for_what_needs_it(self, foe, kept):
        duel = Duel("long bow", "silver arrow", item("arrows", quantity=1), foe=foe)
        assert duel.deals("d20=19 d6=2") == 2
        assert [each.key for each in duel["Bruno"].items] == ["long bow", kept]


class TestTwoWeapons:
    @pytest.mark.parametrize(("dice", "dealt"), [("d8=2 d4=3", 4), ("d8=7 d4=3", 8)])
    def test_the_better_die_counts_with_strength_once(self, dice, dealt):
        duel = Duel("sword", "dagger", STR=13)
        duel.wield("Sword d8 and dagger d4")
        assert duel.deals(f"d20=10 {dice}") == dealt

    @pytest.mark.parametrize(
        ("dice", "kind"), [("d8=2 d4=3", "piercing"), ("d8=4 d4=3", "cutting")]
    )
    def test_the_higher_roll_sets_the_kind_of_wound(self, dice, kind):
        duel = Duel("sword", "dagger", STR=13)
        duel.wield("Sword d8 and dagger d4")
        duel.edit(duel.foe, hp=1, marked=True)
        duel.do(attack(duel.bruno, (duel.foe,)), f"d20=10 {dice} d20=1")
        damage = duel.question.picks[1]
        assert damage.options[damage.chosen] == kind

    def test_there_is_no_hand_for_a_shield(self):
        duel = Duel("sword", "dagger", "shield")
        duel.wield("Sword d8 and dagger d4")
        assert duel.suffers("d20=10 d6=1") == 1

    def test_two_handed_weapons_do_not_pair(self):
        duel = Duel("battle axe", "dagger", "short bow")
        assert all(len(each.weapons) == 1 for each in routines.of(duel.game, duel["Bruno"]))


class TestCriticals:
    @pytest.mark.parametrize(
        ("dice", "dealt"),
        [("d20=2 d8=3", 6), ("d20=11 d8=3 d6=5", 9), ("d20=10", 9), ("d20=16 d8=3", 8)],
        ids=["more", "rolled", "maximum", "double"],
    )
    def test_damage(self, dice, dealt):
        assert Duel("sword", STR=13).deals(f"d20=20 {dice}") == dealt

    def test_a_stunned_foe_loses_one_action(self):
        duel = Duel("sword")
        duel.deals("d20=20,5 d8=1")
        assert duel.up == []
        assert duel.suffers("d20=19 d6=1") == 1

    def test_a_disarmed_foe_spends_an_action_on_the_weapon(self):
        duel = Duel("sword", foe="orc")
        duel.deals("d20=20,7 d8=1")
        duel.do(attack(duel.foe, (duel.bruno,)))
        duel.answer("Pick it up")
        assert duel.up == []
        assert duel.suffers("d20=19 d6=1") == 1

    def test_claws_cannot_be_dropped(self):
        duel = Duel("sword", foe="troll")
        duel.deals("d20=20,7 d8=1")
        assert not duel[duel.foe].has("disarmed")

    def test_a_free_attack(self):
        assert Duel("sword").deals("d20=20,9 d8=1 d20=10 d8=4") == 5

    def test_a_rounds_effect_lasts_through_the_victims_next_action(self):
        duel = Duel("sword")
        duel.deals("d20=2")
        duel.do(attack(duel.foe, (duel.bruno,)), "d20=20,6 d6=1")
        duel.next_round()
        assert duel["Bruno"].has("dazzled")
        duel.next_round()
        assert not duel["Bruno"].has("dazzled")

    def test_for_everyone_or_the_party_only(self):
        assert Duel().suffers("d20=20,2 d6=1") == 3
        duel = Duel("sword", rules={"criticals": "party"})
        assert duel.deals("d20=20,2 d8=1") == 3
        assert duel.suffers("d20=20 d6=1") == 1


@pytest.mark.parametrize(
    ("weapon", "rules", "dice", "dealt"),
    [
        ("pole arm", {}, "d10=4", 4),
        ("pole arm", {"heavy_blows": True}, "d10=4", 5),
        ("pole arm", {"heavy_blows": True, "heavy_bonus": 3}, "d10=4", 7),
        ("sword", {"heavy_blows": True}, "d8=4", 4),
        ("long bow", {"heavy_blows": True}, "d6=4", 4),
    ],
)
def test_two_handed_weapons_hit_harder(weapon, rules, dice, dealt):
    assert Duel(weapon, "arrows", rules=rules).deals(f"d20=10 {dice}") == dealt


@pytest.mark.parametrize(
    ("score", "terms", "dice", "works"),
    [
        (12, {}, "d20=12", True),
        (12, {}, "d20=13", False),
        (12, {"difficulty": 4}, "d20=9", False),
        (12, {"difficulty": -4}, "d20=16", True),
        (3, {"difficulty": 4}, "d20=1", True),
        (18, {"difficulty": -4}, "d20=20", False),
        (12, {"chance": 35}, "d100=35", True),
        (12, {"chance": 35}, "d100=36", False),
    ],
)
def test_there_is_always_a_chance(score, terms, dice, works):
    duel = Duel(STR=score)
    duel.do(manoeuvre(duel.bruno, "a shove", "STR", **terms), dice)
    assert ("It works" in duel.entry("a shove").text) == works
    assert duel.up == ["Dummy"]


class TestThingsThrown:
    def test_the_last_weapon_of_its_kind_must_be_picked_up(self):
        duel = Duel("spear")
        duel.wield("Spear d6, thrown")
        duel.deals("d20=2")
        duel.next_round()
        duel.do(attack(duel.bruno, (duel.foe,)))
        duel.answer("Pick it up")
        assert not duel[duel.bruno].has("disarmed")

    @pytest.mark.parametrize("gear", [("javelin", "javelin"), ("short bow", "arrows")])
    def test_a_spare_or_a_bow_stays_in_hand(self, gear):
        duel = Duel(*gear)
        duel.deals("d20=2")
        assert not duel[duel.bruno].conditions

    def test_oil_burns_for_two_rounds(self):
        duel = Duel("oil")
        duel.wield("Flask of oil d8")
        assert duel.deals("d20=10 d8=5") == 5
        duel.next_round("d8=7 d6=6,1")
        duel.next_round()
        assert (duel[duel.foe].hp, duel[duel.foe].conditions) == (38, ())


def test_a_round_of_a_condition_reaches_the_next_action_of_one_who_has_acted():
    duel = Duel("sword")
    duel.deals("d20=2")
    duel.do(status.add_condition((duel.bruno,), "prone", "1"))
    duel.next_round()
    assert duel.deals("d20=11") == 0
    duel.next_round()
    assert not duel[duel.bruno].conditions
