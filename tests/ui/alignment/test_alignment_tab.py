import pytest
from PySide6.QtWidgets import QLineEdit

from tests.ui.party.steps import open_sheet, roll_scores, seat


@pytest.fixture
def table(dm):
    dm.new_campaign()
    seat(dm, "Sister Maud", "cleric", alignment="good")
    seat(dm, "Fenn", "thief", alignment="neutral")
    dm.tab("Alignment")
    return dm


def note(dm, text):
    dm.press("Ctrl+D")
    dm.type(text)
    dm.press("Return")


def deeds(dm, name):
    return [deed.text for deed in dm[name].soul.deeds]


def on_screen(dm):
    """With all that a tooltip or a screen reader would give away."""
    hidden = [f"{w.toolTip()} {w.accessibleName()}" for w in dm.all()]
    return "\n".join([dm.text, dm.journal, *hidden, *(w.text() for w in dm.all(QLineEdit))])


def test_a_good_cleric_judged_down_to_0_is_neutral_and_fails_half_the_time(dm):
    dm.new_campaign()
    roll_scores(dm, 9, 10, 15, 10, 12, 11)
    dm.click("Cleric")
    dm.click("Good")
    dm.fill("Name", "Mirela")
    dm.click("Best kit")
    dm.click("Add Mirela to the party")
    dm.tab("Alignment")
    assert "\n0% to fail" in dm.text

    for session, step, deed in ((1, "−3", "Mirela robbed a shrine"), (2, "−2", "Mirela lied")):
        note(dm, deed)
        dm.click("Judge and end the session")
        assert deed in dm.text
        dm.click(f"Judge Mirela {step}")
        dm.click(f"End session {session}")

    for _ in range(2):
        dm.tab("Alignment")
        assert "Mirela has turned neutral (0)." in dm.prompt
        assert "50% to fail" in dm.text
        assert dm.find("Mirela's score: 0")
        assert dm.rows("Judgements") == [
            ["2", "−2", "0 neutral", "Mirela lied"],
            ["1", "−3", "+2 good", "Mirela robbed a shrine"],
            ["start", "", "+5 good", ""],
        ]
        dm.restart()


def test_a_deed_is_noted_from_any_tab_for_whoever_starts_the_line(table):
    dm = table
    dm.tab("Explore")
    note(dm, "Maud healed Fenn")
    note(dm, "Everyone looted")
    note(dm, "A beggar was kicked")
    assert "Start with the character's name" in dm.prompt
    dm.choose("Who", "Fenn")
    dm.click("Note it")
    assert deeds(dm, "Sister Maud") == ["Maud healed Fenn", "Everyone looted"]
    assert deeds(dm, "Fenn") == ["Everyone looted", "A beggar was kicked"]
    dm.tab("Alignment")
    dm.click("Fenn's history")
    dm.click("Strike: Everyone looted")
    assert deeds(dm, "Fenn") == ["A beggar was kicked"]


def test_a_session_is_judged_from_the_keyboard_and_judging_again_replaces(table):
    dm = table
    dm.click("Judge and end the session")
    dm.type("-23")
    assert [c.soul.standing.score for c in dm.game.roster] == [3, 3]
    dm.enter("Reason for Sister Maud", "Pride")
    dm.click("Judge Sister Maud −1")
    assert "+5 good → +4 good" in dm.text
    dm.click("End session 1")
    assert dm.rows("Judgements")[0] == ["1", "−1", "+4 good", "Pride"]


def test_a_past_session_is_dated_and_judged_late(table):
    dm = table
    dm.click("Judge and end the session")
    dm.click("End session 1")
    dm.click("Judge and end the session")
    dm.enter("Session", 1)
    dm.enter("Date", "2020-05-17")
    dm.menu("Also played", "Fenn")
    dm.click("Judge Fenn +2")
    assert dm["Fenn"].soul.judgement(1).step == 2
    assert dm.game.campaign.sessions[0].date == "2020-05-17"


def test_a_change_is_kept_secret_and_revealed_later(table):
    dm = table
    dm.click("Set the score")
    dm.enter("Score", -1)
    dm.click("Keep it secret")
    open_sheet(dm, "Sister Maud")
    assert "Professes to be good." in dm.text
    dm.tab("Alignment")
    dm.click("Reveal Sister Maud")
    open_sheet(dm, "Sister Maud")
    assert "Professes to be neutral." in dm.text


def test_a_convert_is_measured_against_the_new_god(table):
    dm = table
    dm.click("Convert Sister Maud")
    dm.choose("The god's alignment", "Neutral")
    dm.enter("God", "The Grey Man")
    assert "50% to fail" in dm.text
    for face, outcome in ((50, "prayer goes unanswered."), (51, "prayer is answered.")):
        dm.dice(f"d100={face}")
        dm.click("Secret check for Sister Maud")
        assert dm.journal.strip().endswith(outcome)


def test_one_who_stops_being_a_cleric_has_no_god_to_fail(table):
    open_sheet(table, "Sister Maud")
    table.choose("Class", "Fighter")
    table.tab("Alignment")
    assert "to fail" not in table.text


def test_one_key_hides_every_secret_on_every_tab(table):
    dm, secrets = table, ("poisoned", "to fail", "turned neutral", "turns neutral", "d100 37")
    note(dm, "Maud poisoned the well")
    dm.click("Set the score")
    dm.enter("Score", 0)
    dm.dice("d100=37")
    dm.click("Secret check for Sister Maud")
    shown = on_screen(dm)
    dm.click("Judge and end the session")
    assert all(secret in shown + on_screen(dm) for secret in secrets)
    dm.press("Ctrl+D")
    dm.type("Fenn poisoned the ale")

    dm.press("F9")
    seen = on_screen(dm)
    for keys in (*(f"Ctrl+{n}" for n in range(1, 8)), "Ctrl+D", "Ctrl+K"):
        dm.press(keys)
        seen += on_screen(dm)
    open_sheet(dm, "Sister Maud")
    seen += on_screen(dm)
    assert [secret for secret in (*secrets, "Maud's score") if secret in seen] == []

    dm.tab("Alignment")
    dm.click("Show them")
    assert "50% to fail" in dm.text
    dm.click("Hide")
    assert "Secrets are hidden" in dm.text
