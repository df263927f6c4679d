"""A part of the window that draws itself from state, and handles what its controls ask."""

from collections.abc import Callable, Hashable
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from rules.engine import Action
from rules.refusal import Refusal
from ui.kit.boxes import Box, set_role
from ui.kit.handling import Handler
from ui.kit.pen import Pad, Pen
from ui.kit.refused import Refused
from ui.kit.waiting import for_long_jobs


class View(Box):
    role = ""
    gap = 8
    pad: Pad = 0

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.refused = Refused()
        self._drawings = 0
        self._drawing = False
        set_role(self, self.role)

    def draw(self, ui: Pen) -> None:
        raise NotImplementedError

    def fill(self, ui: Pen) -> None:
        """Something other than its own drawing may take a view's place."""
        self.draw(ui)

    def subject(self) -> Hashable:
        """What it is showing, where the same fields serve for one thing after another."""
        return None

    def redraw(self) -> None:
        if self._drawing:
            return
        self._drawing, self._drawings = True, self._drawings + 1
        pen = Pen(self, self.refused, self.subject)
        try:
            pen.space(self, self.gap, self.pad)
            self.fill(pen)
        finally:
            pen.finish()
            self._drawing = False

    def redraw_resized(self) -> None:
        """Qt is in mid-layout, and would forget that rows which now wrap need more height."""
        if self._drawing:  # a widget that is shown has the whole window laid out
            QTimer.singleShot(0, self, self.redraw)
        self.redraw()
        QTimer.singleShot(0, self, self._measure_again)

    def _measure_again(self) -> None:
        for box in (*self.findChildren(Box), self):
            box.arrangement.invalidate()
            box.updateGeometry()

    def touched(self, widget: QWidget) -> None:
        """That control is about to be handled."""

    def handle(self, handler: Handler, *values: Any) -> bool:
        """False if it was refused, and the DM has been told why."""
        drawings, accepted = self._drawings, True
        try:
            with for_long_jobs(self):
                result = handler(*values) if callable(handler) else handler
                if isinstance(result, Action):
                    accepted = self.perform(result)
        except Refusal as refusal:
            self.complain(str(refusal))
            accepted = False
        if self._drawings == drawings:
            self.redraw()
        return accepted

    def sets(self, attribute: str) -> Callable[[Any], None]:
        """A handler that keeps a control's value in this view."""
        return lambda value: setattr(self, attribute, value)

    def perform(self, action: Action) -> bool:
        raise NotImplementedError

    def complain(self, message: str) -> None:
        raise NotImplementedError
