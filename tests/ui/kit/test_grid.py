"""The grid's model keeps Qt's contract, so that a screen reader can follow it."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QTableView

from rules.library import tables
from rules.model.table import Row, Table
from tests.ui.material import start
from ui.registry import TABS

TABLE, TEXT = "Rows", 1


def omens(dm, rows=3):
    start(dm)
    table = Table("Omens", f"1d{rows}", tuple(Row(n, n, f"Omen {n}") for n in range(1, rows + 1)))
    dm.window.desk.perform(tables.keep(table))
    dm.window.in_play.go("Tables", dm.game.campaign.tables[0].key)
    dm.settle()


def signalled(dm, name):
    """The cells that the model tells of from now on."""
    cells = set()

    def note(first, last):
        rows, columns = range(first.row(), last.row() + 1), range(first.column(), last.column() + 1)
        cells.update((row, column) for row in rows for column in columns)

    dm.find(name).model().dataChanged.connect(note)
    return cells


@pytest.mark.parametrize("rows", [3, 150])
def test_every_cell_that_changes_is_signalled(dm, qtmodeltester, rows):
    omens(dm, rows)
    qtmodeltester.check(dm.find(TABLE).model())
    before, told = dm.rows(TABLE), signalled(dm, TABLE)
    dm.click_row(TABLE, "Omen 3", double=True)
    dm.press("X", "Return")
    after = dm.rows(TABLE)
    cells = [(r, c) for r, row in enumerate(after) for c in range(len(row))]
    changed = {(r, c) for r, c in cells if after[r][c] != before[r][c]}
    assert (2, TEXT) in changed <= told


def test_a_drawing_that_changes_nothing_signals_nothing(dm):
    omens(dm)
    told = signalled(dm, TABLE)
    dm.enter("Dice line", "a note")
    assert told == set()


def test_a_change_to_a_cell_does_not_write_over_what_is_being_typed_in_it(dm):
    omens(dm)
    dm.click_row(TABLE, "Omen 3", double=True)
    dm.type("3")
    model = dm.find(TABLE).model()
    model.dataChanged.emit(model.index(2, TEXT), model.index(2, TEXT))
    assert QApplication.focusWidget().text() == "3"
    dm.press("Return")
    assert dm.game.campaign.tables[0].rows[2].text == "3"


def test_every_column_has_a_name(sample):
    found = {}

    def look():
        for grid in sample.all(QTableView):
            model, across = grid.model(), Qt.Orientation.Horizontal
            heads = [model.headerData(n, across) for n in range(model.columnCount())]
            found[grid.accessibleName()] = heads

    for tab in TABS:
        sample.tab(tab)
        look()
    for key in ("Ctrl+K", "Ctrl+B", "Ctrl+F"):
        sample.press(key)
        look()
    for entry, text in (
        ("Import monsters", "Eel: AC 6, HD 2\n\nToad: AC 7, HD 1"),
        ("Import characters", "Name,Class,HP\nHedda,Fighter,5"),
    ):
        sample.menu("File", entry)
        QApplication.clipboard().setText(text)
        sample.press("Ctrl+V")
        look()
    assert {TABLE, "Matches", "List of tables", "Monsters read", "Characters read"} <= found.keys()
    assert [name for name, heads in found.items() if not all(heads)] == []
