"""A view that lies over its parent, so that nothing moves when it comes or goes."""

from collections.abc import Callable

from PySide6.QtCore import QEvent

from ui.kit.view import View


class Floating(View):
    place: Callable[[], None] = staticmethod(lambda: None)  # the parent's, which knows the room

    def height_at(self, width: int) -> int:
        return max(self.heightForWidth(width), self.minimumSizeHint().height())

    def redraw(self) -> None:
        super().redraw()
        self.setVisible(bool(self.placed))
        self.place()

    def event(self, event: QEvent) -> bool:
        handled = super().event(event)
        if event.type() == QEvent.Type.LayoutRequest:
            self.place()
        return handled
