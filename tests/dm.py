"""A DM at the real window, who knows it only by what it shows, and uses clicks and keys."""

from pathlib import Path
from random import Random

from msgspec.structs import replace
from PySide6.QtCore import QCoreApplication, QEvent, QPoint, Qt, QTimer
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QCheckBox,
    QComboBox,
    QFileDialog,
    QLabel,
    QLineEdit,
    QMenu,
    QMessageBox,
    QPlainTextEdit,
    QScrollArea,
    QSpinBox,
    QTabBar,
    QTableView,
    QTextEdit,
    QWidget,
)

from referee_screen.application import surroundings
from tests.table import TODAY, ScriptedDice
from ui.frame import menus
from ui.frame.window import MainWindow

LEFT = Qt.MouseButton.LeftButton
PLAIN = Qt.KeyboardModifier.NoModifier


def _plain(text):
    return text.replace("&&", "\0").replace("&", "").replace("\0", "&")


class DM:
    """Dice are seeded, except while a script from `dice` lasts."""

    def __init__(self, folder: Path, seed: int = 1):
        self.folder = folder
        self._script, self._chance = ScriptedDice(), Random(seed)
        self.window = None
        self.start()

    def start(self):
        home = surroundings(self.folder / "data", self.folder / "documents")
        self.window = MainWindow(replace(home, die=self._die, today=lambda: TODAY), menus.build)
        self.window.setWindowState(Qt.WindowState.WindowNoState)
        self.window.resize(1366, 768)
        self.window.open_first(None)
        self.activate()

    def activate(self):
        self.window.activateWindow()
        assert QTest.qWaitForWindowActive(self.window)
        self.settle()

    def quit(self):
        assert self.window.close()
        self.window.deleteLater()
        self.window = None
        self.settle()

    def restart(self):
        self.quit()
        self.start()

    def settle(self):
        for _ in range(3):
            QCoreApplication.processEvents()
            QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def _die(self, sides):
        return self._script(sides) if self._script.faces else self._chance.randint(1, sides)

    def dice(self, script):
        """Such as "d20=14 d6=3,3"."""
        self._script.assert_used_up()
        self._script.load(script)

    # Looking

    def all(self, kind=QWidget):
        """In the main window, and in those that it has opened."""
        screen = self.window.campaign_screen
        others = [*self.window.beside.values(), *filter(None, [screen and screen.players])]
        inside = (w for window in (self.window, *others) for w in window.findChildren(kind))
        return [w for w in (*others, *inside) if isinstance(w, kind) and w.isVisible()]

    def find(self, name, kind=QWidget):
        """By its text or its accessible name. One in the prompt strip comes first."""
        found = [
            w
            for w in self.all(kind)
            if w.accessibleName() == name
            or (isinstance(w, QAbstractButton) and _plain(w.text()) == name)
        ]
        assert found, f"no “{name}” among {sorted({w.accessibleName() for w in self.all(kind)})}"
        screen = self.window.campaign_screen
        widget = max(found, key=lambda w: bool(screen and screen.prompt.isAncestorOf(w)))
        for area in self.all(QScrollArea):
            if area.isAncestorOf(widget):
                area.ensureWidgetVisible(widget)
        return widget

    @property
    def text(self):
        """Every label and button in view."""
        return "\n".join(w.text() for w in (*self.all(QLabel), *self.all(QAbstractButton)))

    @property
    def prompt(self):
        screen = self.window.in_play
        labels = (w for w in self.all(QLabel) if w.accessibleName() != "Latest result")
        return "\n".join(
            w.text()
            for w in labels
            if w.text() and any(p.isAncestorOf(w) for p in (screen.prompt, screen.strip))
        )

    @property
    def journal(self):
        return self.find("Journal", QTextEdit).toPlainText()

    def rows(self, table):
        model = self.find(table, QTableView).model()
        return [
            [model.index(row, column).data() for column in range(model.columnCount())]
            for row in range(model.rowCount())
        ]

    @property
    def game(self):
        return self.window.desk.game

    @property
    def path(self):
        return self.window.files.opened.file.path

    def __getitem__(self, name):
        foes = [foe for fight in self.game.campaign.fights for foe in fight.foes]
        return next(c for c in (*self.game.campaign.characters, *foes) if c.name == name)

    # Acting

    def click(self, name):
        button = self.find(name, QAbstractButton)
        assert button.isEnabled(), f"“{name}” is disabled: {button.toolTip()}"
        spot = QPoint(8, button.height() // 2) if isinstance(button, QCheckBox) else QPoint()
        QTest.mouseClick(button, LEFT, PLAIN, spot)
        self.settle()

    def tab(self, title):
        bar = self.find("Tabs", QTabBar)
        index = [bar.tabText(n) for n in range(bar.count())].index(title)
        QTest.mouseClick(bar, LEFT, PLAIN, bar.tabRect(index).center())
        self.settle()

    def press(self, *keys):
        """Such as "N", "Ctrl+Z" or "Return"."""
        for key in keys:
            chord = QKeySequence(key)[0]
            stroke = chord.key(), chord.keyboardModifiers()
            if chord.key() == Qt.Key.Key_Return:
                # Sent directly, whatever a field's handler raised would be swallowed.
                QApplication.postEvent(
                    self._focus(), QKeyEvent(QEvent.Type.KeyPress, *stroke, "\r")
                )
            else:
                QTest.keyClick(self._focus(), *stroke)
            self.settle()

    def _focus(self):
        return QApplication.focusWidget() or self.window

    def type(self, text):
        for letter in text:
            if letter.isascii():
                QTest.keyClicks(self._focus(), letter)
            else:
                QTest.sendKeyEvent(
                    QTest.KeyAction.Click, self._focus(), Qt.Key.Key_A, letter, PLAIN
                )
        self.settle()

    def fill(self, name, text, then=""):
        """Click in a field and type over what is there."""
        field = self.find(name)
        assert isinstance(field, QLineEdit | QSpinBox | QPlainTextEdit)
        QTest.mouseClick(field.viewport() if isinstance(field, QPlainTextEdit) else field, LEFT)
        field.setFocus()
        self.press("Ctrl+A", "Backspace")
        self.type(str(text))
        self.press(*then.split())

    def enter(self, name, text):
        self.fill(name, text, "Return")

    def choose(self, name, option):
        box = self.find(name, QComboBox)
        options = [box.itemText(n) for n in range(box.count())]
        assert option in options, options
        QTest.mouseClick(box, LEFT)
        QTest.keyClick(box.view(), Qt.Key.Key_Home)
        for _ in range(options.index(option)):
            QTest.keyClick(box.view(), Qt.Key.Key_Down)
        QTest.keyClick(box.view(), Qt.Key.Key_Return)
        self.activate()

    def click_row(self, table, text, column=None, modifier=PLAIN, double=False):
        view = self.find(table, QTableView)
        row, cells = next((n, cells) for n, cells in enumerate(self.rows(table)) if text in cells)
        index = view.model().index(row, cells.index(text) if column is None else column)
        view.scrollTo(index)
        QTest.mouseClick(view.viewport(), LEFT, modifier, view.visualRect(index).center())
        if double:
            QTest.mouseDClick(view.viewport(), LEFT, modifier, view.visualRect(index).center())
        self.settle()

    def piece(self, name):
        """Someone's token, or their card."""
        found = [w for w in self.all(QAbstractButton) if w.accessibleName().startswith(f"{name}: ")]
        assert found, f"{name} is not in view"
        front = self.window.in_play.front
        return max(found, key=front.isAncestorOf)

    def shows(self, name):
        """What a token or a card says."""
        return self.piece(name).accessibleName()

    def click_on(self, name, modifier=PLAIN, double=False):
        QTest.mouseClick(self.piece(name), LEFT, modifier)
        if double:
            QTest.mouseDClick(self.piece(name), LEFT, modifier)
        self.settle()

    def right_click(self, widget, *entries, at=None):
        at = at or widget.rect().center()
        event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, widget.mapToGlobal(at))
        QApplication.sendEvent(widget, event)
        self._choose_from(QApplication.activePopupWidget(), entries)

    def menu(self, first, *entries):
        """`first` is a menu of the bar, or a button that has one."""
        bar = {_plain(a.text()): a for a in self.window.menuBar().actions()}
        buttons = [b for b in self.all(QAbstractButton) if b.accessibleName() == first]
        owner = self.find(first, QAbstractButton) if buttons else None
        menu = (
            owner.menu()
            if owner
            else next(m for m in self.window.findChildren(QMenu) if m.menuAction() is bar[first])
        )
        self._choose_from(menu, entries)

    def _choose_from(self, menu, entries):
        # A click on a menu's button would wait in an event loop of its own.
        for entry in entries:
            menu.popup(self.window.mapToGlobal(QPoint(300, 100)))
            actions = {_plain(action.text()): action for action in menu.actions()}
            assert entry in actions, list(actions)
            assert actions[entry].isEnabled(), f"“{entry}” is disabled"
            inner = [m for m in menu.findChildren(QMenu) if m.menuAction() is actions[entry]]
            if inner:
                menu.hide()
                menu = inner[0]
            else:
                QTest.mouseClick(menu, LEFT, PLAIN, menu.actionGeometry(actions[entry]).center())
        self.settle()
        if not self.all(QFileDialog):
            self.activate()

    def give_file(self, path, replace=None):
        """Answer the open file dialog. `replace` is the answer to its question, if one is due."""
        (dialog,) = self.all(QFileDialog)
        asked = []

        def answer():
            for box in self.all(QMessageBox):
                asked.append(box.text())
                buttons = QMessageBox.StandardButton
                QTest.mouseClick(box.button(buttons.Yes if replace else buttons.No), LEFT)

        # The dialog's own question waits in an event loop of its own.
        watch = QTimer(interval=0, timeout=answer)
        watch.start()
        name = dialog.findChild(QLineEdit, "fileNameEdit")
        name.setText(str(path))
        QTest.keyClick(name, Qt.Key.Key_Return)
        self.settle()
        watch.stop()
        if dialog in self.all(QFileDialog):
            dialog.reject()
        assert len(asked) == (replace is not None), asked
        self.activate()

    def new_campaign(self, name="Test"):
        self.click("New campaign")
        self.give_file(self.folder / f"{name}.campaign")

    def enter_character(self, name, calling="Fighter", hp=8, armour="", weapon="", **fields):
        self.press("Ctrl+E")
        self.fill("Name", name)
        self.choose("Class", calling)
        self.fill("Hit points", hp)
        for label, value in {"Armour": armour, "Weapon": weapon, **fields}.items():
            if value and isinstance(self.find(label.replace("_", " ")), QComboBox):
                self.choose(label.replace("_", " "), value)
            elif value:
                self.fill(label, value)
        self.click(f"Add {name}")
        self.click("Done")

    def take_over(self, referee):
        """Start a campaign at a scene that a `tests.table.Referee` has set."""
        self.new_campaign()
        self.window.desk.controller.replace("the scene", referee.campaign)
        self.window.in_play.bring_forward()
        self.settle()

    @property
    def focus(self):
        """The name of the control that has the keyboard."""
        return self._focus().accessibleName()

    def row(self, table, text):
        return next(cells for cells in self.rows(table) if text in cells)
