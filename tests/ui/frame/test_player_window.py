import re
from types import SimpleNamespace

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from rules.combat import muster
from tests.ui.combat.scenes import skirmish


def test_it_follows_the_fight_and_keeps_the_monsters_numbers(dm):
    skirmish(dm, rats=(37, 3, 37))
    dm.click("Player window")
    dm.activate()
    players = dm.find("Player window", type(dm.window.in_play.players))
    dm.dice("d20=10 d8=2 d20=10 d6=3")
    dm.press("A", "2", "A")
    shown = players.accessibleDescription().splitlines()
    assert shown[:2] == ["Round 1", "To act: Rat 1 and Rat 3"]
    assert {"Bruno 8/8", "Rat 1 hurt", "Rat 2 down", "Rat 3 unhurt"} <= set(shown)
    assert "Bruno hits Rat 1 for 2." in shown
    assert not re.search("3[57]|needs|morale|waver", "\n".join(shown))

    dm.click_on("Rat 1")
    dm.menu("More", "Hide from the players")
    assert "Rat 1" not in players.accessibleDescription()
    assert not players.grab().isNull()


def test_its_own_keys(sample):
    sample.press("F10")
    players = sample.window.in_play.players
    players.activateWindow()
    assert QTest.qWaitForWindowActive(players)
    QTest.keyClick(players, Qt.Key.Key_F11)
    assert players.isFullScreen()
    QTest.keyClick(players, Qt.Key.Key_Escape)
    assert not players.isFullScreen()
    QTest.keyClick(players, Qt.Key.Key_F10)
    assert not players.isVisible()


def test_the_order_of_play_is_apart_from_the_combatants_and_leaves_out_the_hidden(dm):
    skirmish(dm, "d6=5,2,3", initiative="individual")
    dm.dice("d8=3 d6=4")
    dm.window.desk.perform(muster.add_monsters("orc", hidden=True))
    dm.click("Player window")
    view = dm.window.in_play.players.view
    assert [(str(step), step.state) for step in view.order] == [
        ("2 Mirela", "now"), ("3 Rats", "to come"), ("5 Bruno", "to come"),
    ]  # fmt: skip
    assert [seen.name for seen in view.party] == ["Bruno", "Mirela"]


def test_it_stays_up_when_the_dm_minimises_and_goes_with_the_campaign(sample):
    sample.press("F10")
    players = sample.window.in_play.players
    assert (players.parent(), players.windowHandle().transientParent()) == (None, None)
    players.showFullScreen()
    sample.window.files.reopen()
    assert sample.window.in_play.players is players
    assert players.isFullScreen()
    sample.window.files.close()
    assert not players.isVisible()


def test_its_screen_is_chosen_at_each_showing(sample, monkeypatch):
    def show(*rooms):
        screens = [SimpleNamespace(geometry=lambda room=room: room) for room in rooms]
        monkeypatch.setattr(QGuiApplication, "screens", lambda: screens)
        sample.click("Player window")
        centre = sample.window.in_play.players.geometry().center()
        return next(room for room in rooms if room.contains(centre))

    laptop, projector = QRect(0, 0, 1366, 768), QRect(1366, 0, 1024, 768)
    assert show(laptop) == laptop
    assert show(laptop, projector) == projector
    sample.window.in_play.players.close()
    assert show(laptop) == laptop
