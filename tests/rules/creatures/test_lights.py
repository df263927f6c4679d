"""A light is wherever its bearer is."""

import pytest

from rules.characters import gear, sheet
from rules.creatures import lights, status
from rules.views import players_view
from tests.table import Referee


def lit(flame):
    ref = Referee()
    bruno, ada = ref.add("Bruno", gear=["lantern", "oil", "torch"]), ref.add("Ada")
    ref.do(lights.light(bruno, flame))
    return ref, bruno, ada


def whose(ref):
    return [line.partition(":")[0] for line in players_view.of(ref.game).lights]


def test_a_lantern_that_is_given_away_takes_its_flame_along():
    ref, bruno, ada = lit("lantern")
    ref.do(gear.give(bruno, ref[bruno].carried("lantern").id, ada))
    assert whose(ref) == ["Ada's lantern"]
    ref.do(gear.drop(ada, ref[ada].carried("lantern").id))
    assert whose(ref) == []


@pytest.mark.parametrize("flame", ["torch", "lantern"])
def test_a_light_can_be_handed_over(flame):
    ref, _, ada = lit(flame)
    ref.do(lights.hand_over(ref.campaign.delve.lights[0].id, ada))
    assert whose(ref) == [f"Ada's {flame}"]
    assert bool(ref[ada].carried("lantern")) == (flame == "lantern")


@pytest.mark.parametrize(
    ("fate", "left"), [("captured", []), ("retired", []), ("dead", ["Ada's torch"])]
)
def test_it_goes_with_one_who_is_taken_and_is_picked_up_from_the_dead(fate, left):
    ref, bruno, _ = lit("torch")
    ref.do(status.set_fate((bruno,), fate))
    assert whose(ref) == left
    assert len(ref.campaign.delve.lights) == len(left)


def test_it_leaves_and_comes_back_with_its_bearer():
    ref, bruno, _ = lit("torch")
    ref.do(sheet.set_present(bruno, False))
    assert whose(ref) == []
    ref.do(sheet.set_present(bruno, True))
    assert whose(ref) == ["Bruno's torch"]


def test_a_torch_goes_to_a_free_hand_and_turns_to_stone_with_it():
    ref = Referee()
    ref.add("Bruno", gear=["sword", "shield", "torch", "torch"])
    pip = ref.add("Pip", "thief", gear=["dagger", "torch"])
    assert [who.name for who in lights.bearers(ref.game, "torch")] == ["Pip", "Bruno"]
    ref.do(lights.light(pip, "torch"))
    ref.do(status.add_condition((pip,), "petrified"))
    assert lights.burning(ref.game) == []
