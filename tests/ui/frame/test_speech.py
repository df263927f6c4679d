"""What is only painted also reaches a screen reader."""

import pytest
from PySide6.QtGui import QAccessible

from tests.ui.combat.scenes import TABLE, skirmish


@pytest.fixture
def heard(monkeypatch):
    """Whatever is handed to the platform's screen reader."""
    said = []
    monkeypatch.setattr(
        QAccessible, "updateAccessibility", lambda event: said.append(event.message())
    )
    return said


def test_each_result_and_then_whose_turn_it_is(dm, heard):
    skirmish(dm, dice="totals")
    heard.clear()
    dm.click("Hit for 5")
    assert heard == ["Bruno hits Rat 1 for 5. Rat 1 dies.", "Mirela is up, facing Rat 2."]
    dm.press("3")
    assert heard[-1] == "Mirela is up, facing Rat 3."
    dm.enter("Result", "what")
    assert "not a result" in heard[-1]


def test_it_can_also_be_read_off_the_board(dm):
    skirmish(dm)

    def told(widget, kind=QAccessible.Text.Description):
        return QAccessible.queryAccessibleInterface(widget).text(kind)

    assert told(dm.find(TABLE)) == "Bruno is up, facing Rat 1."
    assert (told(dm.piece("Bruno")), told(dm.piece("Rat 1"))) == ("up", "target, selected")
    assert told(dm.piece("Rat 1"), QAccessible.Text.Name) == "Rat 1: 5 / 5"


def test_no_secret_is_spoken_while_they_are_hidden(dm, heard):
    skirmish(dm).press("F9")
    heard.clear()
    dm.enter("Dice line", "The rats are wererats")
    assert heard == []
