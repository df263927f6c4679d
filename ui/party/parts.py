"""Small pieces that the pages about characters share."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent

from ui.kit.boxes import set_role
from ui.kit.controls import Label, plain_tip
from ui.kit.handling import Handler, fire
from ui.kit.pen import Pen


class _Name(Label):
    handler: Handler = None

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            fire(self, self.handler)


def name(ui: Pen, text: str, handler: Handler) -> None:
    """A name that can be clicked. The keyboard needs a button beside it."""
    label = ui.widget(_Name, stretch=1)
    label.handler = handler
    set_role(label, "name")
    label.setText(text)
    label.setToolTip(plain_tip(text))
    label.setCursor(Qt.CursorShape.PointingHandCursor)


def over(ui: Pen, text: str, role: str = "small", tip: str = "") -> Label:
    """A label above an inline field, in line with the field's text."""
    label = ui.label(text, role, tip=tip)
    label.setIndent(ui.look.px(5))
    return label
