"""What a Mac, Windows, another keyboard or another country needs."""

import pytest
from PySide6.QtCore import QEvent, QLocale, Qt
from PySide6.QtGui import QAction, QGuiApplication, QKeyEvent, QPageSize
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from tests.dm import PLAIN
from tests.ui.combat.scenes import skirmish, target
from ui import theme
from ui.kit import keyboards, keys
from ui.printing.paper import page_size

CTRL, SHIFT = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier


def strike(dm, place, written, held=PLAIN):
    """The key in that place on an American keyboard, as the system hands it to the window."""
    code = next(code for code, key in keyboards.PLACES.items() if key == place)
    for kind in (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress):
        event = QKeyEvent(kind, ord(written.upper()), held, code, code, 0, written)
        QApplication.sendEvent(dm.window.windowHandle(), event)
    dm.settle()


def actions(dm):
    menus = dm.window.menuBar().findChildren(QMenu)
    return [
        action
        for menu in menus
        for action in menu.actions()
        if action.text() and action not in dm.window.menuBar().actions()
    ]


class TestAnotherKeyboard:
    def test_azertys_top_row_is_digits_outside_a_field(self, dm):
        skirmish(dm, rats=(5,) * 6)
        aim = dm.window.in_play.front.selection
        strike(dm, "6", "-")
        assert (target(dm), aim.aim.modifier) == ("Rat 6", 0)
        strike(dm, "2", "é")
        strike(dm, "-", ")")
        assert (target(dm), aim.aim.modifier) == ("Rat 2", -1)
        dm.fill("Dice line", "d8")
        strike(dm, "6", "-")
        strike(dm, "1", "1", SHIFT)
        assert dm.find("Dice line").text() == "d8-1"
        strike(dm, "5", "(", CTRL)
        assert dm.window.in_play.front.title == "Party"

    @pytest.mark.parametrize(("a", "z"), ["фя", "αζ", "שז"])
    def test_letters_of_another_script_work_by_their_places(self, dm, a, z):
        skirmish(dm)
        dm.dice("d20=10 d8=1")
        strike(dm, "A", a)
        assert dm["Rat 1"].hp == 4
        strike(dm, "Z", z, CTRL)
        assert dm["Rat 1"].hp == 5
        dm.fill("Dice line", "")
        strike(dm, "A", a)
        assert (dm.find("Dice line").text(), dm["Rat 1"].hp) == (a, 5)

    @pytest.mark.parametrize(("place", "written"), [("Q", "a"), ("S", "ş"), ("-", "=")])
    def test_a_latin_key_means_what_it_writes(self, place, written):
        code = next(code for code, key in keyboards.PLACES.items() if key == place)
        event = QKeyEvent(QEvent.Type.KeyPress, ord(written.upper()), PLAIN, code, code, 0, written)
        assert keyboards.meant(event) == ""


class TestAMac:
    def test_tab_reaches_every_control(self, dm):
        hints = QGuiApplication.styleHints()
        hints.setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusTextControls)
        dm.restart()
        assert hints.tabFocusBehavior() == Qt.TabFocusBehavior.TabFocusAllControls

    def test_only_about_and_quit_go_to_the_apps_menu(self, sample):
        role = QAction.MenuRole
        roles = {a.text(): a.menuRole() for a in actions(sample) if a.menuRole() != role.NoRole}
        guessed = dict.fromkeys(
            ["Open Recent", "Cut", "Copy", "Paste", "Select All"], role.TextHeuristicRole
        )
        assert roles == {"About": role.AboutRole, "Quit": role.QuitRole, **guessed}

    def test_the_menus_keep_no_key_of_the_campaigns_while_the_manual_is_in_front(self, sample):
        def live():
            return {key.toString() for action in actions(sample) for key in action.shortcuts()}

        sample.press("Shift+F1")
        manual = sample.window.beside["manual"]
        assert QTest.qWaitForWindowActive(manual)
        assert (manual.parent(), manual.windowHandle().transientParent()) == (None, None)
        assert live() == {"Ctrl+X", "Ctrl+C", "Ctrl+V", "Ctrl+A", "Ctrl+Q"}
        sample.press("Ctrl+W")
        assert (manual.isVisible(), bool(sample.window.files.opened)) == (False, True)
        sample.activate()
        assert {"Ctrl+W", "A"} <= live()

    def test_cut_copy_and_paste_are_in_the_menu(self, sample):
        sample.fill("Dice line", "3d6")
        for entry in ("Select All", "Cut", "Paste", "Paste"):
            sample.menu("Edit", entry)
        assert sample.find("Dice line").text() == "3d63d6"
        sample.press("Ctrl+A", "Ctrl+C")
        assert QApplication.clipboard().text() == "3d63d6"

    def test_the_function_keys_have_spares(self, sample):
        sample.press("Ctrl+Shift+H")
        assert sample.window.desk.secrets_hidden
        sample.press("Ctrl+Shift+H", "Ctrl+/")
        assert "F8 or Ctrl+Shift+D" in sample.text
        sample.press("Escape", "Ctrl+Shift+P")
        assert QTest.qWaitForWindowActive(players := sample.window.in_play.players)
        sample.press("Ctrl+Shift+F")
        assert players.isFullScreen()

    def test_keys_go_by_its_names(self, dm, monkeypatch):
        monkeypatch.setattr(keys, "ON_A_MAC", True)
        dm.click("Open the sample")
        dm.press("F9")
        assert "⇧⌘H shows" in dm.text
        dm.tab("Alignment")
        assert dm.find("Show them").key == "⇧⌘H"
        dm.press("F1")
        assert {"⌘K", "⇧⌘Z", "⇧Return", "⇧⌘P or F10"} <= set(dm.text.splitlines())
        assert "Ctrl" not in dm.text


@pytest.mark.parametrize(
    ("locale", "paper"),
    [("en_US", "Letter"), ("fr_CA", "Letter"), ("es_MX", "Letter"), ("en_GB", "A4"), ("C", "A4")],
)
def test_paper_is_the_countrys(qapp, locale, paper):
    before = QLocale()
    QLocale.setDefault(QLocale(locale))
    try:
        assert page_size().id() == QPageSize.PageSizeId[paper]
    finally:
        QLocale.setDefault(before)


def test_a_saved_zoom_shrinks_to_a_smaller_screen_and_comes_back(dm):
    dm.window.home.settings.setValue("zoom", 200)
    dm.restart()
    assert theme.current().zoom == 150
    dm.menu("View", "Light theme")
    dm.restart()
    dm.window.resize(1920, 1080)
    dm.settle()
    assert theme.current().zoom == 200
    dm.window.resize(1024, 600)
    dm.settle()
    assert theme.current().zoom == 110
