"""Banners across the top of the window, for what concerns the file."""

from msgspec import Struct

from data.store.versions import Version
from ui.kit.handling import Handler
from ui.kit.pen import Pen
from ui.kit.view import View


class Candidate(Struct, frozen=True):
    """One of the versions of a campaign that the DM has to choose between."""

    place: str
    version: Version
    button: str
    handler: Handler


class Notice(Struct, frozen=True):
    text: str
    choices: tuple[tuple[str, Handler], ...] = ()
    alarm: bool = True
    stays: bool = False  # until it is mended, or one of its choices is made
    candidates: tuple[Candidate, ...] = ()


class Notices(View):
    gap = 0

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Notices")
        self.shown: dict[str, Notice] = {}
        self.secrets_hidden = False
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
            with ui.column(topic, role="alarm" if notice.alarm else "notice", pad=(14, 7), gap=6):
                with ui.row():
                    ui.text(notice.text, "", stretch=1)
                    for text, handler in notice.choices:
                        ui.button(text, handler)
                    if not notice.stays:
                        ui.button("Dismiss", lambda topic=topic: self.clear(topic), "quiet")
                if notice.candidates:
                    with ui.row("candidates"):
                        for candidate in notice.candidates:
                            self._candidate(ui, candidate)
        self.setVisible(bool(self.shown))

    def _candidate(self, ui: Pen, candidate: Candidate) -> None:
        with ui.row(role="card", pad=(10, 6), stretch=1):
            with ui.column(gap=1, stretch=1):
                ui.label(f"{candidate.place}: {candidate.version.heading}", "strong")
                for entry in candidate.version.last_entries(not self.secrets_hidden):
                    ui.label(entry, "small", tip=entry)
                ui.stretch()
            with ui.column("choice", gap=2):
                ui.button(candidate.button, candidate.handler)
                ui.label(candidate.version.lead, "warn")
                ui.stretch()
