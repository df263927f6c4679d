"""What every import shares: text that is pasted or a file that is opened, and its remarks."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import QMimeData, QTimer
from PySide6.QtWidgets import QWidget

from data import importers
from rules.engine import Action
from rules.refusal import Refusal
from ui.desk import Desk, Page
from ui.kit.controls import Button
from ui.kit.fields import Notes
from ui.kit.handling import Handler, fire
from ui.kit.pen import Pen
from ui.shared import dialogs

SHOWN = 50_000  # characters; a text box that holds more is slow
SHEETS = "*.csv *.tsv *.xlsx *.ods *.json *.txt *.md"


class PasteBox(Notes):
    """Read at once after a paste, and after a pause in typing."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._pause = QTimer(self, singleShot=True, interval=400)
        self._pause.timeout.connect(self.commit)
        self.textChanged.connect(self._pause.start)

    def insertFromMimeData(self, source: QMimeData) -> None:
        if len(text := source.text()) > SHOWN:
            fire(self, self.on_commit, text)
        else:
            self.insertPlainText(text)
            self.commit()


class Preview(Page):
    """Nothing reaches the campaign until `bring_in`, which is one step to undo."""

    secret = True
    hint = ""  # what to paste; empty where only a file will do
    example = ""
    kinds = f"Spreadsheets, text and Foundry exports ({SHEETS})"

    def __init__(self, desk: Desk, text: str = "") -> None:
        super().__init__(desk)
        self._text = ""
        self._path: Path | None = None
        self._fault = self._encoding = ""
        self._ready = self._refused = False
        self._box: QWidget | None = None
        self.accept: Button | None = None
        self._load(text)

    def read(self, source: str | Path) -> None:
        raise NotImplementedError

    def body(self, ui: Pen) -> None:
        raise NotImplementedError

    def _load(self, source: str | Path) -> None:
        self._text, self._path = ("", source) if isinstance(source, Path) else (source, None)
        self._fault, self._encoding, self._ready = "", "", False
        if not (self._path or self._text.strip()):
            return
        try:
            self._encoding = importers.encoding_remark(self._path) if self._path else ""
            self.read(source)
            self._ready = True
        except Refusal as fault:
            self._fault = str(fault)

    def ask_file(self) -> None:
        def chosen(path: Path) -> None:
            self.handle(self._load, path)
            self.take_focus()

        dialogs.pick_file(self, self.title, dialogs.folder(self.desk), self.kinds, chosen)

    def take_focus(self) -> None:
        ((self.accept if self._ready else self._box) or self).setFocus()

    def draw(self, ui: Pen) -> None:
        self._box = self.accept = None
        boxed = bool(self.hint) and not self._path and len(self._text) <= SHOWN
        with ui.row():
            pasted = f"{len(self._text):,} characters pasted" if len(self._text) > SHOWN else ""
            self.heading(ui, self._path.name if self._path else pasted)
            if self.hint and not boxed:
                ui.button("Paste afresh", lambda: self._load(""))
            ui.button("Open a file…", self.ask_file)
            self.done(ui, "Cancel")
        if boxed:
            self._box = box = ui.widget(PasteBox)
            box.setAccessibleName("Pasted text")
            box.setPlaceholderText(self.hint)
            box.setFixedHeight(ui.look.px(64 if self._ready else 200))
            ui.bind(box, self._text, self._load)
        for text, role in ((self._fault, "complaint"), (self._encoding, "due")):
            if text:
                with ui.row(role, role=role, pad=(10, 6)):
                    ui.text(text, "", stretch=1)
        if self._ready:
            self.body(ui)
            return
        with ui.card("For example" if self.hint else ""):
            ui.text(self.example)
        ui.stretch()

    def remarks(self, ui: Pen, remarks: list[str]) -> None:
        if remarks:
            with ui.column("remarks", role="prompt", pad=(10, 6), gap=3):
                for remark in remarks[:12]:
                    ui.text(remark, "")
                if len(remarks) > 12:
                    ui.text(f"And {len(remarks) - 12:,} more remarks.")

    def handle(self, handler: Handler, *values: Any) -> bool:
        standing = self.desk.complaint
        if not (accepted := super().handle(handler, *values)):
            # The click that ends a refused correction must not go on to import the old value.
            self._refused = True
            QTimer.singleShot(0, self, lambda: setattr(self, "_refused", False))
        elif standing and standing == self.desk.complaint and not self._refused:
            self.desk.complain("")
        return accepted

    def bring_in(self, action: Action) -> bool:
        if self._refused:
            return False
        if self._path:
            self.desk.back_up("before importing")
        return self.perform(action)
