"""A4: clerics out of favour."""

import pytest

from rules.alignment import favour, ledger
from rules.magic import casting, turning
from rules.model.creature import Prepared
from rules.views import players_view
from tests.table import Referee

CURE = "Cure Light Wounds"


def cleric(god="good", score=0, **house_rules):
    ref = Referee(**house_rules)
    ada = ref.add("Ada", "cleric", 2, hp=1, max_hp=9, alignment=god, prepared=(Prepared(CURE),))
    ref.do(ledger.correct(ada, score, "neutral"))
    return ref, ada


@pytest.mark.parametrize(
    ("god", "score", "chance"),
    [("good", 0, 50), ("good", -5, 100), ("neutral", -3, 30), ("neutral", 3, 30), ("evil", -5, 0)],
)
def test_the_chance_is_measured_to_the_god(god, score, chance):
    ref, ada = cleric(god, score)
    assert favour.chance(ref.game, ref[ada]) == chance


@pytest.mark.parametrize(("per_point", "chance"), [(5, 25), (30, 100), (0, 0)])
def test_the_per_cent_is_a_setting(per_point, chance):
    ref, ada = cleric(disfavour=per_point)
    assert favour.chance(ref.game, ref[ada]) == chance


def test_at_the_chance_a_spell_fails_and_is_spent():
    ref, ada = cleric()
    ref.do(casting.cast(ada, CURE, (ada,)), "d100=50")
    assert (ref[ada].hp, ref[ada].prepared[0].spent) == (1, True)
    assert players_view.of(ref.game).results[-1] == "Ada's prayer goes unanswered."
    (rolled,) = [e for e in ref.entries if any(roll.dice == "1d100" for roll in e.rolls)]
    assert rolled.audience == "secret"


def test_above_the_chance_it_works():
    ref, ada = cleric()
    ref.do(casting.cast(ada, CURE, (ada,)), "d100=51 d6=3")
    assert ref[ada].hp == 5


def test_the_app_always_rolls_even_at_no_risk_with_real_dice():
    ref, ada = cleric(score=5, dice_mode="real")
    ref.do(favour.check(ada), "d100=1")
    assert not ref.asking
    assert ref.entry("is answered")


def test_no_die_is_rolled_with_the_rule_off():
    ref, ada = cleric(score=-5, disfavour=0)
    ref.do(casting.cast(ada, CURE, (ada,)), "d6=3")


def test_an_automatic_turning_can_fail():
    ref, ada = cleric()
    (skeleton,) = ref.monsters("skeleton", 4)
    ref.next_round()
    ref.do(turning.turn(ada), "d100=50")
    assert (ref[skeleton].standing, ref.up) == (True, ["Skeleton"])


def test_only_a_conversion_moves_the_god():
    ref, ada = cleric(score=-5)
    ref.do(ledger.reveal(ada))
    assert favour.chance(ref.game, ref[ada]) == 100
    ref.do(favour.convert(ada, "Old Night", "evil"))
    assert favour.chance(ref.game, ref[ada]) == 0
    seen = players_view.of(ref.game)
    ref.do(favour.convert(ada, "Old Night", "neutral"))
    assert players_view.of(ref.game) == seen
