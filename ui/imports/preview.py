"""What every import shares: its remarks, and the one step that takes it in."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

from PySide6.QtCore import QTimer

from data import importers
from rules.engine import Action
from rules.refusal import Refusal
from ui.desk import Desk, Page
from ui.kit.controls import Button
from ui.kit.handling import Handler
from ui.kit.pen import Pen
from ui.kit.waiting import for_long_jobs
from ui.shared import dialogs

_LISTED = 12


class Preview(Page):
    """Nothing reaches the campaign until `bring_in`, which is one step to undo."""

    secret = True
    example = ""
    kinds = ""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.path: Path | None = None
        self.fault = self._encoding = ""
        self.ready = self._refused = False
        self.accept: Button | None = None

    def open(self, path: Path) -> None:
        raise NotImplementedError

    def body(self, ui: Pen) -> None:
        raise NotImplementedError

    def attempt(self, reading: Callable[[], bool]) -> None:
        """`reading` says whether there is anything to show. A refusal takes the preview's place."""
        self.fault, self._encoding, self.ready = "", "", False
        try:
            with for_long_jobs(self):
                self._encoding = importers.encoding_remark(self.path) if self.path else ""
                self.ready = reading()
        except Refusal as fault:
            self.fault = str(fault)

    def ask_file(self) -> None:
        def chosen(path: Path) -> None:
            self.path = path
            self.handle(self.open, path)
            self.take_focus()

        dialogs.pick_file(self, self.title, dialogs.folder(self.desk), self.kinds, chosen)

    def take_focus(self) -> None:
        (self.accept or self.first_stop or self).setFocus()

    def source(self, ui: Pen) -> None:
        with ui.row():
            self.heading(ui, self.path.name if self.path else "")
            self.ways_in(ui)

    def ways_in(self, ui: Pen) -> None:
        ui.button("Open a file…", self.ask_file)
        self.done(ui, "Cancel")

    def draw(self, ui: Pen) -> None:
        self.accept = None
        self.source(ui)
        for text, role in ((self.fault, "complaint"), (self._encoding, "due")):
            if text:
                with ui.row(role, role=role, pad=(10, 6)):
                    ui.text(text, "", stretch=1)
        if self.ready:
            self.body(ui)
            return
        with ui.card():
            ui.text(self.example)
        ui.stretch()

    def remarks(self, ui: Pen, remarks: Sequence[str], wrong: Iterable[str] = ()) -> None:
        """`wrong` are of figures that can't be right."""
        for role, said in (("complaint", list(wrong)), ("prompt", remarks)):
            if said:
                with ui.column(("remarks", role), role=role, pad=(10, 6), gap=3):
                    for remark in said[:_LISTED]:
                        ui.text(remark, "")
                    if len(said) > _LISTED:
                        ui.text(f"And {len(said) - _LISTED:,} more remarks.")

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
        if self.path:
            self.desk.back_up("before importing")
        return self.perform(action)
