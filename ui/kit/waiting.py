"""Shows how far a long job has come. It lies over the window, and only while one is running."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from time import monotonic

from PySide6.QtCore import QCoreApplication, QEvent, QEventLoop, QObject, Qt
from PySide6.QtGui import QInputEvent, QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QProgressBar, QPushButton, QWidget

from rules import progress
from rules.refusal import Refusal
from ui import theme
from ui.kit.boxes import set_role
from ui.kit.controls import Label

PATIENCE = 0.025  # seconds before it is shown, and between paintings
# Until then the DM's clicks and keys wait their turn. From then on, only Stop is heard.
STOPPABLE = 1.0


class Waiting(QWidget):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.hide()
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        set_role(self, "prompt")
        self._count, self._bar = Label(), QProgressBar(textVisible=False)
        self._bar.setAccessibleName("Progress")
        self._stop = QPushButton("Stop")
        self._stop.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._stop.clicked.connect(lambda: setattr(self, "_stopped", True))
        row = QHBoxLayout(self)
        for widget, stretch in (self._count, 3), (self._bar, 2), (self._stop, 0):
            row.addWidget(widget, stretch)
        self._began = self._due = 0.0
        self._stopped = False

    @contextmanager
    def watching(self) -> Iterator[None]:
        self._began, self._stopped = monotonic(), False
        self._due = self._began + PATIENCE
        token = progress.listener.set(self._tell)
        try:
            yield
        finally:
            progress.listener.reset(token)
            if not self.isHidden():
                theme.app().removeEventFilter(self)
                self.hide()

    def _tell(self, done: int, total: int) -> None:
        if (now := monotonic()) < self._due:
            return
        self._count.setText(f"Working: {done:,} of {total:,}")
        self._bar.setMaximum(total)
        self._bar.setValue(done)
        self._stop.setEnabled(stoppable := now >= self._began + STOPPABLE)
        self.resize(theme.current().px(460), self.sizeHint().height())
        room = self.window().rect()  # at its foot, where a short showing is no flash in the eyes
        self.move(room.center().x() - self.width() // 2, room.bottom() - self.height())
        self.show()
        self.raise_()
        self._due = float("inf")  # whatever is drawn meanwhile is no part of the job
        if stoppable:
            theme.app().installEventFilter(self)
            QCoreApplication.processEvents()
        else:
            QCoreApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
        self._due = monotonic() + PATIENCE
        if self._stopped:
            self._stopped = False
            raise Refusal("It was stopped, and nothing has changed.")

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape:
            self._stopped = True
        if event.type() in (QEvent.Type.Close, QEvent.Type.Shortcut, QEvent.Type.Drop):
            event.ignore()
            return True
        # The system's window has to hand a click on to the button.
        return isinstance(event, QInputEvent) and watched.isWidgetType() and watched != self._stop


@contextmanager
def for_long_jobs(widget: QWidget) -> Iterator[None]:
    """In the widget's window, unless a job is being watched already."""
    waiting = None if progress.listener.get() else getattr(widget.window(), "waiting", None)
    with waiting.watching() if waiting else nullcontext():
        yield
