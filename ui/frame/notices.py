"""Notices about the file. They lie over the journal's older lines, where they hide no control."""

from msgspec import Struct

from data.store.versions import Version
from ui.kit import speech
from ui.kit.floating import Floating
from ui.kit.handling import Handler
from ui.kit.pen import Pen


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


class Notices(Floating):
    gap = 4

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
            speech.announce(self, notice.text)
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
            with ui.column(topic, role="alarm" if notice.alarm else "notice", pad=(10, 8), gap=6):
                ui.text(notice.text, "")
                for candidate in notice.candidates:
                    self._candidate(ui, candidate)
                with ui.flow():
                    for text, handler in notice.choices:
                        ui.button(text, handler)
                    if not notice.stays:
                        ui.button("Dismiss", lambda topic=topic: self.clear(topic), "quiet")

    def _candidate(self, ui: Pen, candidate: Candidate) -> None:
        with ui.column(role="card", pad=(8, 6), gap=2):
            ui.text(f"{candidate.place}: {candidate.version.heading}", "strong")
            with ui.column("entries", gap=1):
                for entry in candidate.version.last_entries(not self.secrets_hidden):
                    ui.label(entry, "small", tip=entry)
            if lead := candidate.version.lead:
                ui.text(lead, "warn")
            ui.button(candidate.button, candidate.handler)
