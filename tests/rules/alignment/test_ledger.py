"""A3: the score, and the alignment that follows from its history."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.alignment import ledger
from rules.chronicle import sessions
from rules.refusal import Refusal
from rules.views import due
from tests.chance import quick
from tests.table import TODAY, Referee


def judged(ref, who, *steps):
    """One session for each step. Returns where they lead."""
    for step in steps:
        ref.do(ledger.judge(who, step))
        ref.do(sessions.next_session())
    standing = ref[who].soul.standing
    return standing.score, standing.alignment


def alone(alignment="good"):
    ref = Referee()
    return ref, ref.add("Ada", alignment=alignment)


def test_a_fall_from_grace_and_the_way_back():
    ref, ada = alone()
    assert judged(ref, ada, -3, -1) == (1, "good")
    assert judged(ref, ada, -1) == (0, "neutral")
    assert judged(ref, ada, 3, 1) == (4, "neutral")
    assert judged(ref, ada, 2) == (5, "good")


def test_passing_zero_counts_as_reaching_it():
    assert judged(*alone(), -3, -1, -3) == (-2, "neutral")


def test_the_score_stops_at_five():
    assert judged(*alone("evil"), -2) == (-5, "evil")


def test_judging_a_session_again_replaces_its_judgement():
    ref, ada = alone()
    ref.do(ledger.judge(ada, -3))
    assert judged(ref, ada, -1) == (4, "good")
    assert judged(ref, ada, -2) == (2, "good")
    ref.do(ledger.judge(ada, -3, session=1))
    assert judged(ref, ada) == (0, "neutral")


@pytest.mark.parametrize(("step", "session"), [(4, 1), (-4, 1), (1, 2)])
def test_a_judgement_out_of_range_is_refused(step, session):
    ref, ada = alone()
    with pytest.raises(Refusal):
        ref.do(ledger.judge(ada, step, session=session))


def test_the_sessions_deeds_are_the_reason_and_all_is_secret():
    ref, ada = alone()
    ref.do(ledger.note_deed(ada, "Fed  the poor"))
    ref.do(ledger.note_deed(ada, "Kicked a dog"))
    ref.do(ledger.strike_deed(ada, ref[ada].soul.deeds[0].id))
    ref.do(ledger.judge(ada, -1))
    assert ref[ada].soul.ledger[0].reason == "Kicked a dog"
    assert {entry.audience for entry in ref.entries} == {"secret"}


@pytest.mark.parametrize(
    ("choice", "professed"), [("Reveal it", "neutral"), ("Keep it secret", "good")]
)
def test_a_change_is_put_to_the_dm_who_may_reveal_it(choice, professed):
    ref, ada = alone()
    judged(ref, ada, -3, -2)
    (change,) = due.listed(ref.game)
    assert (change.secret, ref[ada].soul.professed) == (True, "good")
    ref.do(dict(change.choices)[choice])
    assert (ref[ada].soul.professed, due.listed(ref.game)) == (professed, [])
    judged(ref, ada, -3, -2)
    assert "evil" in due.listed(ref.game)[0].text


def test_the_dms_own_figure_is_where_later_judgements_start():
    ref, ada = alone()
    ref.do(ledger.judge(ada, -3))
    ref.do(ledger.correct(ada, -2, "evil"))
    assert judged(ref, ada) == (-2, "evil")
    assert judged(ref, ada, 2) == (0, "neutral")


def test_how_far_the_next_change_is():
    ref, ada = alone()
    judged(ref, ada, -3)
    assert ledger.next_change(ref[ada].soul.standing) == "2 down to neutral"
    judged(ref, ada, -3)
    assert ledger.next_change(ref[ada].soul.standing) == "6 up to good, 4 down to evil"


def test_those_who_played_are_up_for_judgement():
    ref, ada = alone()
    ref.retainer("Hob", ada)
    ref.add("Away", present=False)
    ref.do(ledger.note_deed(ref.add("Left early", present=False), "Lied"))
    assert [c.name for c in ledger.played(ref.game, 1)] == ["Ada", "Left early"]
    with pytest.raises(Refusal):
        ref.do(ledger.judge(ref["Hob"].id, 1))


def test_sessions_are_numbered_and_dated_and_divide_the_journal():
    ref, ada = alone()
    judged(ref, ada, 1)
    first, second = ref.campaign.sessions
    assert (first.date, second.id, second.date, second.entries) == (TODAY, 2, "", ())
    ref.do(sessions.set_date(1, "1981-01-31"))
    assert ref.campaign.sessions[0].date == "1981-01-31"
    for session, text in [(1, "Tuesday"), (3, "1981-01-31"), (0, "1981-01-31")]:
        with pytest.raises(Refusal):
            ref.do(sessions.set_date(session, text))


@quick(60)
@given(st.sampled_from(["good", "neutral", "evil"]), st.lists(st.integers(-3, 3), max_size=20))
def test_any_run_of_judgements_keeps_to_the_rule(alignment, steps):
    ref, ada = alone(alignment)
    score, professed = {"good": 5, "neutral": 0, "evil": -5}[alignment], alignment
    for step in steps:
        score = max(-5, min(5, score + step))
        if alignment == "neutral":
            alignment = {5: "good", -5: "evil"}.get(score, "neutral")
        elif score <= 0 if alignment == "good" else score >= 0:
            alignment = "neutral"
        assert judged(ref, ada, step) == (score, alignment)
    assert ref[ada].soul.professed == professed
