"""What players call out. Bruno has THAC0 19, +2 from Strength and a d6 mace; the dummy has AC 5."""

import pytest

from rules.combat.attack import attack
from rules.combat.odds import Aim
from rules.combat.routines import choose
from rules.creatures import harm, status
from rules.magic.casting import cast
from rules.model.creature import Prepared
from rules.refusal import Refusal
from rules.views import players_view
from tests.table import Referee, dummy, item


def duel(mode="totals", gear=("mace",), calling="fighter", monster=None, **fields):
    ref = Referee()
    ref.bruno = ref.add("Bruno", calling, gear=gear, **{"STR": 16, **fields})
    (ref.foe,) = ref.monsters(monster or dummy(armour_class=5), 50)
    ref.next_round()
    ref.change(dice_mode=mode)
    return ref


def call(ref, text, dice="", aim=None):
    """Returns the damage."""
    ref.do(attack(ref.bruno, (ref.foe,), aim or Aim(), text), dice)
    return 50 - ref[ref.foe].hp


@pytest.mark.parametrize(
    "text",
    [
        "17 6", "14 6", " 17,6 ", "17/6", "17 - 6", "17 to hit, 6 damage", "17 to hit and 6 dmg.",
        "17 for 6", "hit 17 for 6", "17 hit 6", "15+2 4+2", "ac4 6", "AC 5, 6", "AC-1 6",
        "I hit AC 4 for 6 points of damage", "hit 6", "Hit for 6!", "h6", "6 damage", "dmg 6",
        "nat 12 6", "6 damage, 17 to hit",
    ],
)  # fmt: skip
def test_ways_of_calling_a_hit_for_six(text):
    ref = duel()
    assert (call(ref, text), ref.asking, ref.up) == (6, False, ["Dummy"])
    assert ref.entry("Bruno hits Dummy for 6.").who == (ref.foe, ref.bruno)


@pytest.mark.parametrize(
    "text", ["13", "13 6", "miss", "MISSED", "m", "ac6 6", "nat 1", "fumble", "17 miss", "nat 11 6"]
)
def test_ways_of_calling_a_miss(text):
    ref = duel()
    assert (call(ref, text), ref.asking, ref.up) == (0, False, ["Dummy"])
    assert ref.entry("Bruno misses Dummy.")


@pytest.mark.parametrize(
    "text", ["176", "17 6 3", "ac46", "17 d6", "17 6.5", "nat 21", "17-6", "?"]
)
def test_what_could_be_anything_is_refused_and_costs_no_turn(text):
    ref = duel()
    with pytest.raises(Refusal):
        call(ref, text)
    assert ref.up == ["Bruno"]


def test_the_highest_total_of_d6_plus_2_is_8_and_damage_is_asked_for_if_it_was_not_called():
    ref = duel()
    call(ref, "14")
    assert [offer.text for offer in ref.question.throws[0].offers] == list("345678")
    ref.answer(typed="8")
    assert ref[ref.foe].hp == 42


@pytest.mark.parametrize("mode", ["players", "real"])
@pytest.mark.parametrize(
    ("text", "damage"),
    [("12 6", 8), ("11 6", 0), ("hit 6", 8), ("ac5 1", 3), ("ac6 1", 0), ("total 14 total 8", 8)],
)
def test_with_bare_dice_the_app_adds_the_sheet(mode, text, damage):
    assert call(duel(mode), text) == damage


def test_a_total_where_a_bare_die_is_wanted_is_refused_with_the_way_to_give_it():
    with pytest.raises(Refusal, match=r"never 8\. With its bonus, type “total 8”"):
        call(duel("players"), "12 8")


@pytest.mark.parametrize("text", ["20 6", "22 6", "25 6", "ac-3 6"])
def test_no_total_is_a_natural_20(text):
    ref = duel()
    assert (call(ref, text), ref.asking) == (6, False)
    assert "Critical" not in ref.journal


@pytest.mark.parametrize(
    ("mode", "text"),
    [
        ("totals", "nat 20"),
        ("totals", "n20"),
        ("totals", "natural twenty"),
        ("totals", "crit"),
        ("players", "20"),
    ],
)
def test_a_natural_20_is_a_critical_hit(mode, text):
    ref = duel(mode)
    call(ref, text)
    assert "A natural 20!" in ref.question.title


def test_where_only_a_natural_20_hits_no_total_does():
    ref = duel(monster=dummy(armour_class=-3))  # needs 20, and 24 with the penalty
    assert call(ref, "22 6", aim=Aim(-4)) == 0


def test_the_app_adds_the_situation_conditions_and_a_hidden_plus_but_not_a_known_one():
    hidden, known = item("mace", plus=1, known_as="Mace"), item("mace", plus=1)
    assert (call(duel(gear=[hidden]), "13 6"), call(duel(gear=[known]), "13 6")) == (7, 0)
    ref = duel()
    ref.do(status.add_condition((ref.bruno,), "blessed"))
    assert call(ref, "11 6", aim=Aim(2)) == 7
    assert call(duel(calling="thief"), "10 5", aim=Aim(behind=True)) == 10


def test_the_reading_says_what_enter_will_do():
    ref = duel(gear=[item("mace", plus=1, known_as="Mace")])
    call(ref, "")
    reading = ref.question.throws[0].reading
    assert (
        reading("13 6") == "A total of 13, +1 unknown: a hit. 7 damage (called 6 +1 unknown = 7)."
    )
    assert reading("12") == "A total of 12, +1 unknown: a miss."
    assert "nat 20" in reading("22")
    assert "not within 3 to 8" in reading("13 9")


def test_the_players_are_told_the_damage_that_they_called():
    ref = duel(gear=[item("mace", plus=2, known_as="Mace")])
    assert call(ref, "17 6") == 8
    assert players_view.of(ref.game).results[-1] == "Bruno hits Dummy for 6."


def test_a_called_shot_spends_the_arrow_and_an_unknown_arrows_plus_is_added():
    arrows = item("arrows", plus=1, known_as="Arrows", quantity=2)
    ref = duel(gear=["short bow", arrows], DEX=16)
    assert call(ref, "13 4") == 5
    assert ref["Bruno"].carried("arrows").quantity == 1


@pytest.mark.parametrize(
    ("mode", "text", "damage"),
    [("totals", "14 7", 7), ("players", "12 2 3", 5), ("players", "12 8", 10)],
)
def test_two_weapons(mode, text, damage):
    ref = duel(mode, gear=["sword", "dagger"])
    ref.do(choose(ref.bruno, 3))
    assert call(ref, text) == damage


@pytest.mark.parametrize(("mode", "needs"), [("totals", 13), ("players", 11), ("real", 11)])
@pytest.mark.parametrize(("typed", "dice"), [("2", ""), ("miss", ""), ("", "d20=2")])
def test_the_prompt_and_the_journal_give_one_number(mode, needs, typed, dice):
    ref = duel(mode)
    call(ref, "", aim=Aim(1))
    assert f" {needs} (50%)" in ref.question.hint
    ref.answer(typed=typed, dice=dice)
    assert f"needs {needs} (base 14, " in ref.entry("misses").detail


class TestSaves:
    """A first-level fighter saves against spells on 16, and Wisdom 16 is +2."""

    @pytest.mark.parametrize(
        ("mode", "typed", "made"),
        [
            ("totals", "16", True), ("totals", "15", False), ("totals", "22", True),
            ("players", "14", True), ("players", "13", False), ("players", "total 15", False),
            ("totals", "made", True), ("real", "Made it!", True), ("totals", "saved", True),
            ("totals", "failed", False), ("real", "f", False),
        ],
    )  # fmt: skip
    def test_a_total_made_or_failed(self, mode, typed, made):
        ref = duel(mode, WIS=16)
        ref.do(harm.save((ref.bruno,), "spells"))
        number = 16 if mode == "totals" else 14
        assert f" {number} (35%)" in ref.question.hint
        ref.answer(typed=typed)
        entry = ref.entry("against spells")
        assert ("fails" not in entry.text) == made
        assert f"needs {16 if 'total' in typed else number}" in entry.detail

    def test_a_condition_is_added_to_the_total(self):
        ref = duel(WIS=16)
        ref.do(status.add_condition((ref.bruno,), "hung over"))
        ref.do(harm.save((ref.bruno,), "spells"))
        ref.answer(typed="16")
        assert ref.entry("fails to save")

    def test_against_death(self):
        ref = duel()
        ref.do(harm.damage((ref.bruno,), "9"))
        ref.answer(typed="made")
        assert (ref["Bruno"].down, ref["Bruno"].wounds) == (True, ())


@pytest.mark.parametrize(("mode", "typed", "healed"), [("totals", "7", 7), ("players", "6", 7)])
def test_any_other_throw_with_a_plus_is_a_total_too(mode, typed, healed):
    ref = duel(
        mode, calling="cleric", level=2, hp=1, max_hp=20, prepared=(Prepared("Cure Light Wounds"),)
    )
    ref.do(cast(ref.bruno, "Cure Light Wounds", (ref.bruno,)), "d100=99")
    with pytest.raises(Refusal):
        ref.answer(typed="8")
    ref.answer(typed=typed)
    assert ref["Bruno"].hp == 1 + healed
