"""Where the strip and the prompt lie. They take no room from the tab, and so move nothing."""

from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QWidget

from ui import theme
from ui.frame.prompt import Prompt
from ui.frame.strip import Strip

_TALLEST_CONTROL = 120  # anything taller is a list or a page, with no one spot to be beside


def area_of(widget: QWidget, within: QWidget) -> QRect:
    return QRect(widget.mapTo(within, QPoint()), widget.size())


def place_strip(strip: Strip, kept: QRect) -> None:
    """It grows upwards from the line that is kept for it."""
    height = max(kept.height(), strip.height_at(kept.width()))
    strip.setGeometry(kept.x(), kept.bottom() + 1 - height, kept.width(), height)


class PromptPlace:
    """Under the control that raised it, or else over the tab's own place for questions."""

    def __init__(self, prompt: Prompt) -> None:
        self._prompt = prompt
        self._was: tuple[object, int] = None, 0

    def place(self, room: QRect, home: QRect | None) -> None:
        prompt, px = self._prompt, theme.current().px
        screen, spot = prompt.parentWidget(), prompt.anchor
        assert screen
        spot = spot and QRect(screen.mapFromGlobal(spot.topLeft()), spot.size())
        home = home or QRect(room.x(), room.bottom(), room.width(), 1)
        height = min(prompt.height_at(room.width()), room.height())
        if spot is None or spot.height() > px(_TALLEST_CONTROL) or spot.bottom() >= home.top():
            height = max(height, home.height())
            top = home.bottom() + 1 - height
        elif (top := max(room.top(), spot.bottom() + px(5))) + height > room.bottom():
            top = spot.top() - px(5) - height
        # Once it is open, it only ever moves to stay within the window.
        if self._was[0] == (key := (prompt.serial, spot, room, home)):
            top = self._was[1]
        top = max(room.top(), min(top, screen.height() - height))
        self._was = key, top
        prompt.setGeometry(room.x(), top, room.width(), height)
