"""Help > About: the version, the credits and the licences."""

from PySide6.QtCore import qVersion
from PySide6.QtWidgets import QLabel, QPlainTextEdit

from ui import theme
from ui.help import licences
from ui.help.licences import OURS
from ui.help.window import HelpWindow
from ui.kit.pen import Pen

CREDITS = {
    "House rules": (
        "Initiative and alignment follow a referee's blog on the Aldeboran setting. Most other "
        "house rules come from the Red Box club wiki, which credits cr0m, johnstone, thickets and "
        "New York Red Box. The thief-dabbler is from the blog The Mule Abides, and the figures "
        "for carousing are Jeff Rients'. The rulings, and the tables of criticals, wounds and "
        "mishaps, are ours and not these authors'."
    ),
    "The book's figures": (
        "Classes, equipment, monsters, spells and treasure are those of the 1981 Basic/Expert "
        "game. They are Open Game Content, written up by Gavin Norman and set down as data by "
        "Marsh Macy: the Open Game License below names their works. No publisher of the game has "
        "made or endorsed this app."
    ),
    "Software": (
        "Built on Python, Qt and PySide6, TinyDB, msgspec, rtoml, PyYAML, python-calamine "
        "and charset-normalizer. The typeface is Inter, by Rasmus Andersson."
    ),
}


class AboutWindow(HelpWindow):
    title = "About Referee Screen"
    first_size = (760, 690)

    def __init__(self, version: str) -> None:
        super().__init__()
        self._version = version
        self.chosen, self._licences = OURS, licences.every()
        self._shown = ""

    def draw(self, ui: Pen) -> None:
        with ui.row(gap=12):
            ui.widget(QLabel).setPixmap(theme.icon("icon").pixmap(ui.look.px(48)))
            with ui.column(gap=2, stretch=1):
                ui.label(f"{OURS} {self._version}", "title")
                ui.label(f"Free software under the MIT licence. Runs on Qt {qVersion()}.", "dim")
            ui.button("Close", self.close, key="Esc")
        for caption, text in CREDITS.items():
            with ui.card(caption, gap=4):
                ui.text(text, "")
        with ui.row():
            ui.label("Licence of")
            names = {name: name for name in self._licences}
            ui.choice("Licence of", names, self.chosen, self.sets("chosen"))
            ui.stretch()
        page = ui.widget(QPlainTextEdit, stretch=1)
        if self._shown != self.chosen:
            self._shown = self.chosen
            page.setAccessibleName("Licence")
            page.setReadOnly(True)
            page.setPlainText(self._licences[self.chosen])
