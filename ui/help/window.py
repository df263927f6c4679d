"""A window beside the main one, which follows its theme and zoom.

It has no parent, or Windows would give it no taskbar button, and hide it with the main one.
"""

from PySide6.QtCore import QEvent, QSize, Qt, QTimer
from PySide6.QtGui import QKeySequence, QShortcut

from ui import theme
from ui.kit.keyboards import AnyKeyboard
from ui.kit.view import View


class HelpWindow(View):
    role = "window"
    pad = 12
    title = ""
    first_size = (900, 720)

    def __init__(self) -> None:
        super().__init__()
        self.setWindowIcon(theme.icon("icon"))
        self.setWindowTitle(self.title)
        self.setAccessibleName(self.title)
        wanted = QSize(*map(theme.current().px, self.first_size))
        self.resize(wanted.boundedTo(self.screen().availableSize() * 0.9))
        for key in ("Esc", "Ctrl+W"):
            QShortcut(QKeySequence(key), self, self.close)
        AnyKeyboard(self)

    def open(self) -> None:
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.redraw()
        self.show()
        self.raise_()
        self.activateWindow()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange and self.isVisible():
            # Not at once: Qt is still going through the widgets with the new style sheet.
            QTimer.singleShot(0, self, self.redraw)
        super().changeEvent(event)
