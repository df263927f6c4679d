"""Help > Manual."""

from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QKeySequence, QShortcut

from rules import words
from ui.help import search
from ui.help.reader import FIRST_PAGE, Reader
from ui.help.window import HelpWindow
from ui.kit import keys
from ui.kit.grid import Cell, Grid, GridRow
from ui.kit.pen import Pen

PAUSE = 300  # ms


def manual_folder() -> Path:
    """A wheel and a frozen app carry a copy of docs/."""
    package = Path(__file__).parents[1]
    return package / "manual" if (package / "manual").is_dir() else package.parent / "docs"


class ManualWindow(HelpWindow):
    title = "Referee Screen manual"
    first_size = (1_020, 720)

    def __init__(self, folder: Path | None = None) -> None:
        super().__init__()
        self._folder = folder or manual_folder()
        self._sought, self._chosen = "", 0
        self._found: list[search.Section] = []
        self.redraw()
        self.reader.turned.connect(self.redraw)
        self.reader.setFocus()
        # To lay a page out takes longer than to type a letter, so it waits for a pause.
        self._typing = QTimer(self, singleShot=True, interval=PAUSE)
        self._typing.timeout.connect(lambda: self._turn_to(0))
        self._line.returnPressed.connect(lambda: self._step(int(not self._typing.isActive())))
        self._line.stepped.connect(self._step)
        QShortcut(QKeySequence("Ctrl+F"), self, self._to_the_search)
        for key in ("Alt+Left", "Backspace"):
            QShortcut(QKeySequence(key), self, self.reader.back)

    def draw(self, ui: Pen) -> None:
        with ui.row():
            back = ui.button("Back", lambda: self.reader.back(), key="Alt+Left")
            ui.button("Contents", self._to_contents)
            hint = f"Search the manual ({keys.name('Ctrl+F')})"
            self._line = ui.line(
                "Search the manual", hint=hint, on_text=self._search, value=self._sought, stretch=1
            )
            ui.button("Close", self.close, key="Esc")
        ui.rule()
        with ui.row(stretch=1):
            if self._sought.strip():
                self._results(ui)
            self.reader = ui.widget(Reader, stretch=1)
        self.reader.show_folder(self._folder)
        back.setEnabled(bool(self.reader.trail))
        back.setToolTip("" if self.reader.trail else "No page was read before this one.")

    def _results(self, ui: Pen) -> None:
        with ui.column("results", width=330):
            ui.label(
                words.counted(len(self._found), "place") if self._found else "Not found.", "dim"
            )
            rows = [
                GridRow(
                    (Cell(each.heading, tip=each.heading), Cell(each.title, "dim", tip=each.title))
                )
                for each in self._found
            ]
            grid = ui.widget(Grid, stretch=1)
            grid.on_select = lambda chosen: self._turn_to(next(iter(chosen), self._chosen))
            columns = ("Part", 0), ("Page", 140)
            grid.show_list("Places found", columns, rows, [self._chosen], 28, headed=False)

    def _to_the_search(self) -> None:
        self._line.setFocus()
        self._line.selectAll()

    def _search(self, typed: str) -> None:
        self._sought, self._chosen = typed, 0
        self._found = search.find(self.reader.folder, typed)
        self._typing.start()

    def _step(self, step: int) -> None:
        self._turn_to((self._chosen + step) % max(1, len(self._found)))

    def _turn_to(self, index: int) -> None:
        self._typing.stop()
        self._chosen = index
        if self._found:
            self.reader.go(self._found[index].page, self._found[index].anchor)
        self.reader.mark(search.stems(self._sought) if self._found else [])

    def _to_contents(self) -> None:
        self.reader.setFocus()
        self.reader.go(self.reader.folder / FIRST_PAGE)
