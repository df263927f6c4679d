"""What the window shows while no campaign is open."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLabel

from ui import theme
from ui.frame.files import Files
from ui.frame.surroundings import Surroundings
from ui.kit.pen import Pen
from ui.kit.view import View


class Welcome(View):
    def __init__(self, files: Files, home: Surroundings, complain: Callable[[str], None]) -> None:
        super().__init__()
        self._files, self._home, self._complain = files, home, complain
        self.opening = False

    def complain(self, message: str) -> None:
        self._complain(message)

    def showEvent(self, event: QShowEvent) -> None:
        self.redraw()

    def draw(self, ui: Pen) -> None:
        if self.opening:
            ui.label("Opening…", "dim", stretch=1).setAlignment(Qt.AlignmentFlag.AlignCenter)
            return
        ui.blank(2)
        with ui.row():
            ui.blank(1)
            with ui.column(width=520, gap=14):
                with ui.row(gap=18):
                    picture = ui.widget(QLabel)
                    picture.setPixmap(theme.icon("icon").pixmap(ui.look.px(84)))
                    with ui.column(gap=2, stretch=1):
                        ui.label("Referee Screen", "banner")
                        ui.label("Basic/Expert play, with the house rules built in.", "dim")
                ui.rule()
                with ui.row():
                    ui.button("New campaign", self._files.ask_new, "primary")
                    ui.button("Open…", self._files.ask_open)
                    ui.button("Open the sample", self._files.open_sample)
                    ui.stretch()
                ui.text(
                    "The sample is a party in the middle of a fight. It opens as a copy, so "
                    "nothing can be spoiled. Every action is saved at once, and can be undone."
                )
                if recent := self._home.recent:
                    with ui.card("Recent", gap=2):
                        for path in recent[:5]:
                            ui.button(
                                path.stem, partial(self._files.open, path), "quiet", tip=str(path)
                            )
            ui.blank(1)
        ui.blank(3)
