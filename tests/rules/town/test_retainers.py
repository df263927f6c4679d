"""R9, R10 and R11: retainers in service, and coming into their own."""

import pytest

from rules.adventure import homecoming, setting_out
from rules.alignment import favour, ledger
from rules.creatures import edits, harm, status
from rules.engine import figures
from rules.model.character import Terms
from rules.model.creature import Condition, Wound
from rules.town import hiring, promotion, retainers
from rules.views import due
from tests.chance import loose
from tests.table import Referee

TENS = "d6=" + ",".join(["3,3,4"] * 6)
HARDY = "d6=" + ",".join(["3,3,4"] * 4 + ["4,4,5", "3,3,4"])  # Constitution 13


def served(ref=None, **fields):
    ref = ref or Referee()
    bruno = ref.add("Bruno", player="Ann")
    return ref, bruno, ref.retainer("Hob", bruno, **fields)


def bereaved(ref=None, **fields):
    ref, bruno, hob = served(ref, **fields)
    ref.do(status.set_fate((bruno,), "dead"))
    return ref, hob


def choose(ref, words):
    (action,) = [a for each in due.listed(ref.game) for text, a in each.choices if words in text]
    return action


def hit_points(ref, who):
    return ref[who].hp, figures.max_hp(ref.game, ref[who])


class TestTwoInTheDungeon:
    def test_a_third_needs_the_dms_word(self):
        ref, bruno, hob = served()
        everyone = (bruno, hob, ref.retainer("Nob", bruno), ref.retainer("Rob", bruno))
        ref.do(setting_out.set_out(everyone))
        ref.answer("Don't")
        ref.do(setting_out.set_out(everyone[:3]))
        assert [c.name for c in ref.game.party] == ["Bruno", "Hob", "Nob"]
        ref.do(retainers.set_waits(everyone[3], False))
        ref.answer("Allow anyway")
        assert len(ref.game.party) == 4


class TestMorale:
    @pytest.mark.parametrize(("faces", "news"), [("3,4", "obeys"), ("4,4", "refuses")])
    def test_an_order_into_danger(self, faces, news):
        ref, _, hob = served()
        ref.do(retainers.check_morale(hob, "danger"), f"d6={faces}")
        assert ref.entry(news)
        assert ref[hob] in ref.game.party

    def test_one_check_a_fight_at_half_hit_points(self):
        ref, _, hob = served(hp=6)
        ref.monsters("goblin", 3)
        ref.do(harm.damage((hob,), "2"))
        assert not due.listed(ref.game)
        ref.do(harm.damage((hob,), "1"))
        ref.do(choose(ref, "Check morale"), "d6=3,4")
        ref.do(harm.damage((hob,), "2"))
        assert (ref[hob].hp, due.listed(ref.game)) == (1, [])

    @pytest.mark.parametrize(("mark", "at_three"), [("left", False), ("maximum", True)])
    def test_the_mark_is_half_of_what_he_had(self, mark, at_three):
        ref, _, hob = served(Referee(morale_mark=mark), hp=4, max_hp=8)
        ref.monsters("goblin", 3)
        ref.do(harm.damage((hob,), "1"))
        assert bool(due.listed(ref.game)) is at_three
        ref.do(harm.damage((hob,), "1"))
        assert due.listed(ref.game)

    def test_one_who_fails_it_flees_the_fight(self):
        ref, _, hob = served(hp=6)
        ref.monsters("goblin", 3)
        ref.next_round()
        ref.do(harm.damage((hob,), "3"))
        ref.do(choose(ref, "Check morale"), "d6=4,4")
        assert (ref.game.place(hob), ref[hob].active, ref.up) == (None, True, ["Bruno"])
        assert not due.listed(ref.game)

    def test_it_can_be_waived(self):
        ref, _, hob = served(hp=6)
        ref.do(harm.damage((hob,), "3"))
        ref.do(choose(ref, "Waive"))
        assert not due.listed(ref.game)


def test_passing_a_retainer_on_starts_from_the_new_charisma():
    ref, _, hob = served(terms=Terms(50))
    ref.do(retainers.pass_to(hob, ada := ref.add("Ada", CHA=16)))
    service = ref[hob].service
    assert (service.employer, service.morale, service.terms) == (ada, 9, Terms(50))
    ref.do(retainers.dismiss(hob))
    assert not ref.game.retainers(ada)


class TestTakingOver:
    @pytest.mark.parametrize(("faces", "most"), [("3", 5), ("7", 8), ("2,1,7", 8)])
    def test_the_higher_hit_points_are_kept_and_so_is_the_damage(self, faces, most):
        ref, hob = bereaved(calling="fighter", hp=3, max_hp=5)
        ref.do(choose(ref, "Play Hob"), HARDY)
        ref.answer(picks="good", dice=f"d8={faces}")
        assert hit_points(ref, hob) == (most - 2, most)
        assert (ref[hob].is_pc, ref[hob].player, ref[hob].soul.standing.score) == (True, "Ann", 5)
        assert not due.listed(ref.game)

    def test_there_is_a_die_for_each_level(self):
        ref, hob = bereaved(calling="fighter", level=2, hp=6, CON=16)
        ref.do(promotion.take_over(hob))
        ref.answer(dice="d8=3,2")
        assert hit_points(ref, hob) == (9, 9)

    def test_rolled_scores_are_kept_but_raised_to_the_minimum(self):
        ref, hob = bereaved(calling="dwarf", STR=17, CON=5)
        ref.do(promotion.take_over(hob))
        ref.answer(dice="d8=3")
        assert ref[hob].scores == (17, 10, 10, 10, 9, 10)

    def test_a_wounds_penalty_is_kept_for_the_new_scores(self):
        ref, hob = bereaved(calling="fighter", wounds=(Wound(99, "Maimed", 0, (("CON", 1),)),))
        ref.do(promotion.take_over(hob), HARDY)
        ref.answer(dice="d8=7")
        assert (figures.score(ref[hob], "CON"), ref[hob].hp) == (12, 7)

    def test_a_normal_man_chooses_a_human_class_at_once(self):
        ref, hob = bereaved(hp=2)
        ref.do(promotion.take_over(hob), TENS)
        classes = {"Cleric", "Fighter", "Magic-user", "Thief", "Thief-dabbler"}
        assert set(ref.question.picks[0].options) == classes
        ref.answer(picks="Fighter")
        ref.answer(dice="d8=6")
        assert (ref[hob].calling, ref[hob].level, ref[hob].hp) == ("fighter", 1, 6)

    def test_one_who_fled_comes_back_in_mid_fight(self):
        ref, bruno, hob = served(calling="fighter", STR=10)
        ref.monsters("goblin", 3)
        ref.next_round()
        ref.do(retainers.check_morale(hob, "wounded"), "d6=6,6")
        ref.do(status.set_fate((bruno,), "dead"))
        ref.do(choose(ref, "Play Hob"))
        ref.answer(dice="d8=3")
        ref.next_round()
        assert (ref.up, ref[hob].conditions) == (["Hob"], ())

    def test_the_others_can_be_offered_service(self):
        ref, hob = bereaved()
        ref.do(choose(ref, "No"))
        assert (due.listed(ref.game), retainers.masterless(ref.game)) == ([], [ref[hob]])
        ref.do(hiring.offer(hob, ada := ref.add("Ada"), Terms()), "d6=4,5")
        assert ref.game.retainers(ada) == [ref[hob]]


class TestANormalManWithExperience:
    def test_takes_a_class_with_its_spells_and_limits_and_stays_in_service(self):
        ref, bruno, hob = served(xp=10, gear=["leather", "spear"])
        ref.do(choose(ref, "Choose a class"), TENS)
        ref.answer(picks="Magic-user", dice="d4=3 d6=4,4,4")
        assert ref[hob].spell_book == ("Sleep", "Shield", "Read Magic")
        assert (hit_points(ref, hob), ref[hob].soul, ref[hob].xp) == ((4, 4), None, 10)
        assert [item.in_use for item in ref[hob].items] == [False, False]
        assert (ref.game.retainers(bruno), due.listed(ref.game)) == ([ref[hob]], [])

    def test_is_held_to_the_new_classs_cap(self):
        ref, _, hob = served(xp=9_000)
        ref.do(promotion.take_class(hob), TENS)
        ref.answer(picks="Thief", dice="d4=3")
        assert ref[hob].xp == 2_399

    def test_gets_a_score_and_a_god_as_a_cleric(self):
        ref, _, hob = served(loose(), xp=10)
        ref.do(promotion.take_class(hob))
        ref.answer(picks="Cleric")
        ref.answer(picks="evil")
        assert (ref[hob].soul.faith, ref[hob].soul.standing.score) == ("evil", -5)


class TestTheMarkForMorale:
    @pytest.fixture
    def fighting(self):
        ref = Referee()
        ref.retainer("Hob", ref.add("Bruno"), hp=2, max_hp=8)
        ref.monsters("orc", 4)
        return ref, ref["Hob"].id

    def test_rises_when_he_is_healed_in_the_fight(self, fighting):
        ref, hob = fighting
        ref.do(harm.heal((hob,), "6"))
        ref.do(harm.damage((hob,), "3"))
        assert not ref[hob].service.morale_due
        ref.do(harm.damage((hob,), "1"))
        assert ref[hob].service.morale_due

    def test_a_check_that_his_fall_forestalled_is_still_to_come(self, fighting):
        ref, hob = fighting
        for action in (harm.damage((hob,), "1"),) * 2 + (harm.heal((hob,), "6"),):
            ref.do(action)
        ref.do(harm.damage((hob,), "3"))
        assert ref[hob].service.morale_due


@pytest.mark.parametrize("way", ["freed", "raised", "corrected", "back from flight"])
def test_a_third_retainer_waits_outside_however_he_comes_back(way):
    ref = loose()
    bruno = ref.add("Bruno")
    hob = ref.retainer("Hob", bruno, morale=12)
    if way == "back from flight":
        ref.edit(hob, service=ref[hob].service.but(waits=True), conditions=(Condition("fled"),))
    else:
        ref.do(status.set_fate((hob,), "captured" if way == "freed" else "dead"))
    for name in ("Nob", "Rob"):
        ref.retainer(name, bruno, morale=12)
    back = {"corrected": edits.set_hp(hob, 2), "back from flight": homecoming.end_adventure()}
    ref.do(back.get(way, status.bring_back(hob)))
    assert ref[hob].active
    assert [c.name for c in ref.game.retainers(bruno) if not c.service.waits] == ["Nob", "Rob"]


def test_a_normal_man_chooses_among_the_classes_that_his_scores_allow():
    ref = Referee()
    hob = ref.retainer("Hob", ref.add("Bruno"), xp=1)
    ref.do(promotion.take_class(hob), f"d6={','.join('1' * 18)}")
    assert set(ref.question.picks[0].options) == {"Cleric", "Fighter", "Magic-user", "Thief"}
    ref.answer(picks="Fighter", dice="d8=5")
    assert ref[hob].scores == (3,) * 6


def test_a_normal_man_with_an_alignment_who_turns_cleric_can_fall_out_of_favour():
    ref = loose()
    hob = ref.retainer("Hob", ref.add("Bruno"), xp=1, alignment="good")
    ref.do(promotion.take_class(hob))
    ref.answer(picks="Cleric")
    ref.do(ledger.judge(hob, -3))
    assert ref[hob].soul.god
    assert favour.chance(ref.game, ref[hob]) == 30
