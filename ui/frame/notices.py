"""Banners across the top of the window, for what concerns the file."""

from msgspec import Struct

from ui.kit.handling import Handler
from ui.kit.pen import Pen
from ui.kit.view import View


class Notice(Struct, frozen=True):
    text: str
    choices: tuple[tuple[str, Handler], ...] = ()
    alarm: bool = True
    stays: bool = False  # until it is mended, or one of its choices is made


class Notices(View):
    gap = 0

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Notices")
        self.shown: dict[str, Notice] = {}
        self.hide()

    def post(self, topic: str, notice: Notice) -> None:
        # A fault in painting is told again at each repaint, and must not cause the next.
        if self.shown.get(topic) != notice:
            self.shown[topic] = notice
            self.redraw()

    def clear(self, *topics: str) -> None:
        if [self.shown.pop(topic) for topic in topics if topic in self.shown]:
            self.redraw()

    def complain(self, message: str) -> None:
        self.post("message", Notice(message))

    def tell(self, message: str) -> None:
        self.post("message", Notice(message, alarm=False))

    def draw(self, ui: Pen) -> None:
        for topic, notice in self.shown.items():
            with ui.row(topic, role="alarm" if notice.alarm else "notice", pad=(14, 7)):
                ui.text(notice.text, "", stretch=1)
                for text, handler in notice.choices:
                    ui.button(text, handler)
                if not notice.stays:
                    ui.button("Dismiss", lambda topic=topic: self.clear(topic), "quiet")
        self.setVisible(bool(self.shown))
