"""A panel that suits its layout to its width."""

from contextlib import AbstractContextManager

from PySide6.QtGui import QResizeEvent, QShowEvent

from ui import theme
from ui.desk import Panel
from ui.kit.boxes import Box
from ui.kit.pen import Pen


class Reflowing(Panel):
    """Laid out anew when its room changes, so that zoom brings no sideways scrolling."""

    _drawn_for = 0

    @property
    def lanes(self) -> int:
        """How many small cards fit abreast: three on a laptop at 100%."""
        return max(1, self.width() // theme.current().px(245))

    @property
    def narrow(self) -> bool:
        return self.lanes < 3

    def redraw(self) -> None:
        self._drawn_for = self.lanes
        super().redraw()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.isVisible() and self.lanes != self._drawn_for:
            self.redraw_resized()

    def showEvent(self, event: QShowEvent) -> None:
        if self.lanes != self._drawn_for:
            self.redraw()
        super().showEvent(event)

    def side_by_side(self, ui: Pen, key: str = "") -> AbstractContextManager[Box]:
        return ui.column(key) if self.narrow else ui.row(key)
