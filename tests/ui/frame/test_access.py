"""Every control has a name, and a place in the tab order."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QSpinBox,
    QTabBar,
    QTableView,
)

from ui.registry import TABS

CONTROLS = (QAbstractButton, QComboBox, QLineEdit, QPlainTextEdit, QSpinBox, QTabBar, QTableView)


def controls(dm):
    """Without Qt's own parts of them."""
    return [w for w in dm.all() if isinstance(w, CONTROLS) and not isinstance(w.parent(), CONTROLS)]


def check(dm, where):
    for control in controls(dm):
        assert control.accessibleName().strip(), (where, control)
        assert control.focusPolicy() & Qt.FocusPolicy.TabFocus, (where, control.accessibleName())


def test_on_every_tab(sample):
    for tab in TABS:
        sample.tab(tab)
        check(sample, tab)


@pytest.mark.parametrize("keys", ["D H S K V M", "Ctrl+E Ctrl+, Ctrl+K F1"])
def test_in_forms_and_pages(sample, keys):
    for key in keys.split():
        sample.press(key)
        check(sample, key)
        sample.press("Escape")


def test_tab_goes_round_the_combat_tab_in_reading_order(sample):
    start, stops = QApplication.focusWidget(), []
    while not stops or stops[-1] is not start:
        sample.press("Tab")
        stops.append(QApplication.focusWidget())
        assert len(stops) < 100
    assert {w for w in controls(sample) if w.isEnabled()} <= set(stops)
    names = [stop.accessibleName() for stop in stops]
    order = ["Who acts", "Target", "Weapon", "Attack", "Damage", "Pass", "Initiative", "End fight"]
    assert [name for name in names if name in order] == order
