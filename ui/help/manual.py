"""Help > Manual."""

from pathlib import Path

from PySide6.QtGui import QKeySequence, QShortcut

from ui.help.reader import FIRST_PAGE, Reader
from ui.help.window import HelpWindow
from ui.kit.pen import Pen


def manual_folder() -> Path:
    """A wheel and a frozen app carry a copy of docs/."""
    package = Path(__file__).parents[1]
    return package / "manual" if (package / "manual").is_dir() else package.parent / "docs"


class ManualWindow(HelpWindow):
    title = "Referee Screen manual"

    def __init__(self, folder: Path | None = None) -> None:
        super().__init__()
        self._folder = folder or manual_folder()
        self.redraw()
        self.reader.turned.connect(self.redraw)
        self.reader.turned.connect(self.reader.setFocus)
        self.reader.setFocus()
        for key in ("Alt+Left", "Backspace"):
            QShortcut(QKeySequence(key), self, self.reader.back)

    def draw(self, ui: Pen) -> None:
        with ui.row():
            back = ui.button("Back", lambda: self.reader.back(), key="Alt+Left")
            ui.button("Contents", self._to_contents)
            ui.stretch()
            ui.button("Close", self.close, key="Esc")
        ui.rule()
        self.reader = ui.widget(Reader, stretch=1)
        self.reader.show_folder(self._folder)
        back.setEnabled(bool(self.reader.trail))
        back.setToolTip("" if self.reader.trail else "No page was read before this one.")

    def _to_contents(self) -> None:
        self.reader.go(self.reader.folder / FIRST_PAGE)
