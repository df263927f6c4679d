"""R19 and R20, without leaving the tab."""

import pytest

from rules import clock
from tests.ui.combat.scenes import TABLE, skirmish


@pytest.fixture
def felled(dm):
    """Bruno is at −7, and asked for his save."""
    skirmish(dm, dice="real")
    dm.click_on("Bruno")
    dm.press("D", "1", "5", "Return")
    return dm


def test_the_chain_runs_from_the_save_to_the_treatment(felled):
    dm = felled
    assert "Needs 12 (45%)" in dm.prompt
    assert "−7 / 8" in dm.shows("Bruno")
    dm.press("1", "1", "Return")
    assert "2d6+2" in dm.prompt
    dm.choose("Attacker", "large (2d8)")
    dm.choose("Damage", "blunt")
    assert "2d8+2" in dm.prompt
    dm.type("2 3")
    dm.press("Return", "4", "Return")
    assert dm["Bruno"].dies_at == dm.game.clock + 4 * clock.DAY
    assert "dies in 4 days" in dm.shows("Bruno")
    assert dm.focus == TABLE

    dm.click_on("Bruno")
    dm.menu("More", "Rescue")
    assert "unless treated" in dm.prompt
    dm.press("Return")
    assert (dm["Bruno"].hp, dm["Bruno"].dies_at) == (0, None)
    dm.press("H", "1", "Return")
    assert dm["Bruno"].standing


def test_cancelling_takes_back_the_whole_blow(felled):
    felled.press("1", "Return", "Escape")
    assert (felled["Bruno"].hp, felled["Bruno"].wounds) == (8, ())


@pytest.mark.parametrize("taken_out", [False, True])
def test_the_end_of_the_fight_asks_after_the_fallen(felled, taken_out):
    dm = felled
    dm.press("1", "2", "Return")
    if taken_out:
        dm.click_on("Bruno")
        dm.menu("More", "Take out of the fight")
    dm.press("Shift+E")
    assert "What becomes of those who are down?" in dm.prompt
    dm.press("Down", "Return", "Return")
    assert (dm["Bruno"].fate.kind, dm.game.fight) == ("captured", None)


def test_a_failed_save_kills_outright(dm):
    skirmish(dm)
    dm.click_on("Bruno")
    dm.press("D", "8")
    dm.choose("Saving throw", "Already failed")
    dm.click("Deal it")
    assert dm["Bruno"].dead
