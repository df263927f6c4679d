"""Ways in which Qt loses an edit or takes a key, unless the kit prevents it."""

from enum import StrEnum

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.ui.combat.scenes import TABLE, skirmish
from ui.kit.boxes import Box
from ui.kit.fields import Line, Notes, Number
from ui.kit.view import View

HP = 2


class Colour(StrEnum):
    RED = "red"
    BLUE = "blue"


class Sheet(View):
    """Draws what it is given, and keeps what its controls send."""

    def __init__(self, qtbot, draw):
        super().__init__()
        self.heard, self._draw = [], draw
        qtbot.addWidget(self)
        self.redraw()
        self.show()

    def draw(self, ui):
        self.control = self._draw(ui, self.heard.append)


def test_a_button_does_not_pass_on_whether_it_is_checked(qtbot):
    sheet = Sheet(qtbot, lambda ui, hear: ui.button("Go", lambda n=7: hear(n)))
    QTest.mouseClick(sheet.control, Qt.MouseButton.LeftButton)
    assert sheet.heard == [7]


def test_a_choice_gives_back_the_very_value(qtbot):
    options = {colour: colour.name for colour in Colour}
    sheet = Sheet(qtbot, lambda ui, hear: ui.choice("Colour", options, Colour.RED, hear))
    QTest.keyClick(sheet.control, Qt.Key.Key_Down)
    assert sheet.heard[0] is Colour.BLUE


def test_half_typed_text_survives_a_redraw(qtbot):
    sheet = Sheet(qtbot, lambda ui, hear: ui.line("Note", hear))
    line = sheet.control
    QTest.keyClicks(line, "half")
    sheet.redraw()
    assert (sheet.control, line.text()) == (line, "half")


@pytest.mark.parametrize("kind", [Line, Notes, Number])
def test_a_field_claims_only_the_keys_of_editing(qtbot, kind):
    qtbot.addWidget(field := kind())

    def claims(key):
        event = QKeyEvent(QEvent.Type.ShortcutOverride, key, Qt.KeyboardModifier.ControlModifier)
        event.ignore()
        QApplication.sendEvent(field, event)
        return event.isAccepted()

    assert claims(Qt.Key.Key_V)
    assert not any(map(claims, (Qt.Key.Key_K, Qt.Key.Key_E, Qt.Key.Key_D, Qt.Key.Key_Z)))


def test_an_open_edit_is_kept_by_a_shortcut_and_by_quitting(dm):
    skirmish(dm)
    dm.click_on("Rat 1", double=True)
    dm.press("2", "Ctrl+2")
    assert dm["Rat 1"].hp == 2
    dm.press("Ctrl+1")
    dm.click_on("Rat 2", double=True)
    dm.press("3")
    dm.restart()
    assert dm["Rat 2"].hp == 3


def test_after_a_roll_ctrl_z_undoes_the_roll_and_before_it_the_typing(dm):
    skirmish(dm)
    dm.dice("d6=3,4")
    dm.press("/")
    dm.type("2d6+1")
    dm.press("Return")
    dm.type("and")
    assert dm.game.place(dm["Bruno"].id).acted is False
    dm.press("Ctrl+Z")
    assert (dm.find("Dice line").text(), "= 8" in dm.journal) == ("", True)
    dm.press("Ctrl+Z")
    assert "= 8" not in dm.journal
    dm.press("Escape")
    assert dm.focus == TABLE


def test_rows_that_wrap_keep_their_height_from_one_sheet_to_the_next(sample):
    sample.tab("Party")
    for name in ("Aldith", "Wat", "Aldith", "Ysolde", "Quillon", "Aldith", "Fenn"):
        sample.click_on(name)
        assert all(box.height() >= box.heightForWidth(box.width()) for box in sample.all(Box)), name
