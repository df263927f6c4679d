"""B13: the estate goes to the player's new first-level character, less 10%, once."""

import pytest

from rules.adventure.haul import valuable
from rules.characters import estates
from rules.creatures import status
from rules.model.money import GP
from rules.refusal import Refusal
from rules.views import due
from tests.table import Referee


@pytest.fixture
def ref():
    ref = Referee()
    bruno = ref.add("Bruno", purse="1000", gear=["sword"], player="Sam")
    ref.add("Old hand", player="Sam")
    ref.do(status.set_fate((bruno,), "dead"))
    return ref


def offers(ref):
    return {text: action for each in due.listed(ref.game) for text, action in each.choices}


def test_it_is_offered_at_the_death_and_again_when_the_player_has_an_heir(ref):
    ref.do(offers(ref)["Keep it for an heir"])
    ref.add("Someone else's", player="Jo")
    ref.add("Veteran", level=2, player="Sam")
    assert offers(ref) == {}
    heir = ref.add("Carl", purse="50", player="sam")
    ref.do(offers(ref)["Carl inherits"])
    assert (ref[heir].purse.worth, ref[heir].xp) == (950 * GP, 0)
    assert [item.name for item in ref[heir].items] == ["Sword"]
    assert (ref["Bruno"].purse.worth, ref["Bruno"].items, offers(ref)) == (0, (), {})


def test_a_player_inherits_once(ref):
    ref.do(estates.inherit(ref["Bruno"].id, carl := ref.add("Carl")))
    ref.do(status.set_fate((carl,), "dead"))
    dora = ref.add("Dora", player="Sam")
    assert offers(ref) == {}
    ref.do(estates.inherit(carl, dora))
    assert ref.question.title == "Sam has already had an inheritance."


def test_treasure_is_taxed_too_and_what_the_coin_cannot_meet_is_owed():
    ref = Referee()
    bruno = ref.add("Bruno", purse="20", gear=[valuable("Ruby", 980 * GP)])
    ref.do(status.set_fate((bruno,), "dead"))
    ref.do(estates.inherit(bruno, carl := ref.add("Carl")))
    assert (ref[carl].purse.worth, ref[carl].owes) == (0, 80 * GP)


@pytest.mark.parametrize("end", [estates.decline, status.bring_back])
def test_the_offer_ends_if_it_is_declined_or_the_dead_are_raised(ref, end):
    ref.do(end(ref["Bruno"].id))
    assert offers(ref) == {}


def test_everything_is_taken_from_a_body_with_no_tax_and_no_estate_is_left():
    ref = Referee()
    dead, pip = ref.add("Odo", gear=["sword", "rope"], purse="50"), ref.add("Pip", purse="1")
    with pytest.raises(Refusal):
        ref.do(estates.take_everything(dead, pip))
    ref.do(status.set_fate((dead,), "dead"))
    ref.do(estates.take_everything(dead, pip))
    assert ([i.key for i in ref[pip].items], str(ref[pip].purse)) == (["sword", "rope"], "51 gp")
    assert (ref[dead].items, ref[dead].purse.worth, estates.open_estates(ref.game)) == ((), 0, [])
