import pytest

from rules.combat.attack import group_attack
from rules.creatures import edits, harm
from rules.creatures.amendments import reword, strike
from rules.model.journal import PAGE
from rules.refusal import Refusal
from rules.views import chronicle, players_view
from tests.table import MONSTERS_FIRST, Referee


@pytest.fixture(params=[10, 2 * PAGE + 5])
def ref(request):
    """The first line is wrong, and many have followed it."""
    ref = Referee()
    ref.do(harm.damage((ref.add("Bruno"),), "3"))
    for number in range(request.param):
        ref.do(edits.jot(f"note {number}"))
    return ref


def told(ref):
    return f"{players_view.of(ref.game).results} {chronicle.full_log(ref.game, ref.game.session)}"


def test_a_struck_line_stays_for_the_dm_alone_and_nothing_else_changes(ref):
    before = ref.entries
    ref.do(strike(1, 0))
    assert ref.entries == [before[0].but(struck=True), *before[1:]]
    assert ("takes 3" in told(ref), ref["Bruno"].hp) == (False, 5)
    ref.do(strike(1, 0, False))
    assert ref.entries == before


def test_a_reworded_line_keeps_what_it_said_among_its_arithmetic(ref):
    ref.do(reword(1, 0, " Bruno trips. "))
    assert (ref.entries[0].text, ref.entries[0].detail) == ("Bruno trips.", "Was: Bruno takes 3.")
    assert ("Bruno trips." in told(ref), "takes 3" in told(ref)) == (True, False)


@pytest.mark.parametrize(
    "action", [strike(2, 0), strike(1, -1), strike(1, 9_999), reword(1, 0, " ")]
)
def test_refusals(ref, action):
    with pytest.raises(Refusal):
        ref.do(action)


def test_a_summary_is_struck_with_its_parts_and_no_others():
    ref = Referee()
    ref.add("Bruno")
    orcs = ref.monsters("orc", 4, 4)
    for _ in range(2):
        ref.next_round(MONSTERS_FIRST)
        ref.do(group_attack(orcs[0]), "d20=2,2")
    ref.do(strike(1, next(n for n, entry in enumerate(ref.entries) if entry.fold)))
    assert [entry.struck for entry in ref.entries if entry.fold] == [True] * 3 + [False] * 3
