"""B13 at the table: from the death to the heir's purse."""

import pytest

from tests.ui.party.steps import open_sheet, seat


@pytest.fixture
def bereaved(dm):
    dm.new_campaign()
    seat(dm, "Ada", "thief", hp=4, coin="10 gp")
    seat(dm, "Bruno", "fighter", hp=8, coin="1000 gp", player="Sam")
    open_sheet(dm, "Bruno")
    dm.menu("More", "Mark as dead…")
    dm.press("Return")
    return dm


def test_the_estate_is_offered_when_the_player_has_a_new_character(bereaved):
    bereaved.click("Keep it for an heir")
    assert "estate" not in bereaved.prompt
    seat(bereaved, "Carl", "fighter", hp=8, coin="50 gp", player="Sam")
    bereaved.click("Carl inherits")
    assert str(bereaved["Carl"].purse) == "950 gp"


def test_the_dm_may_pick_another_heir(bereaved):
    bereaved.menu("More", "Leave the estate to", "Ada")
    assert str(bereaved["Ada"].purse) == "910 gp"
