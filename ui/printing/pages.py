"""Seeing what will be printed, and sending it to a printer or a PDF."""

import sys
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QDialog, QWidget

from data.exporters.character_sheet import character_sheet
from data.exporters.handout import SECTIONS, USUAL, handout
from rules import words
from rules.progress import steps
from rules.refusal import Refusal
from ui.desk import Desk, Page
from ui.kit.pen import Pen
from ui.kit.waiting import for_long_jobs
from ui.printing import documents
from ui.printing.paper import WIDTH, Pages
from ui.shared.dialogs import Save


class Leaf(QWidget):
    pages: Pages | None = None
    number = 0

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.pages:
            return
        scale = min(self.width() / WIDTH, self.height() / self.pages.height)
        paper = QRectF(0, 0, WIDTH * scale, self.pages.height * scale)
        paper.moveLeft((self.width() - paper.width()) / 2)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(paper, Qt.GlobalColor.white)
            self.pages.paint(painter, self.number, paper)


class PrintPage(Page):
    def __init__(self, desk: Desk, save: Save) -> None:
        super().__init__(desk)
        self._save = save
        self._made: tuple[object, object, Pages] | None = None
        self._number = 0

    def chosen(self) -> object:
        """What the pages depend on, besides the campaign."""
        raise NotImplementedError

    def make(self) -> Pages:
        raise NotImplementedError

    def choices(self, ui: Pen) -> None:
        raise NotImplementedError

    def _pages(self) -> Pages:
        campaign = self.game.campaign
        if not self._made or self._made[0] is not campaign or self._made[1] != self.chosen():
            try:
                with for_long_jobs(self):
                    pages = self.make()
            except Refusal:  # the DM has stopped it
                pages = Pages("", [])
            self._made = campaign, self.chosen(), pages
        return self._made[2]

    def draw(self, ui: Pen) -> None:
        pages = self._pages()
        number = self._number = max(0, min(self._number, len(pages) - 1))
        why_not = "" if pages else "There is nothing to print."
        with ui.row():
            self.heading(ui, f"{words.counted(len(pages), 'page')}, {pages.size.name()}")
            pdf = partial(self._save, f"{pages.title}.pdf", "PDF (*.pdf)", pages.pdf)
            ui.button("Save as PDF…", pdf, why_not=why_not)
            ui.button("Print…", partial(self._print, pages), "primary", why_not=why_not)
            self.done(ui)
        with ui.row(stretch=1):
            with ui.card(key="choices", width=240):
                with ui.scroll(gap=5):
                    self.choices(ui)
                with ui.row("turning"):
                    turn = self.sets("_number")
                    first, last = "" if number else "This is the first.", number + 1 >= len(pages)
                    ui.button("‹", partial(turn, number - 1), name="Page before", why_not=first)
                    where = ui.label(
                        f"Page {number + 1} of {len(pages)}" if pages else "", stretch=1
                    )
                    where.setAlignment(Qt.AlignmentFlag.AlignCenter)
                    why_not = "This is the last." if last else ""
                    ui.button("›", partial(turn, number + 1), name="Next page", why_not=why_not)
            leaf = ui.widget(Leaf, stretch=1)
            leaf.setAccessibleName("Preview of the page")
            leaf.pages, leaf.number = pages, number
            leaf.update()

    def _print(self, pages: Pages) -> None:
        from PySide6.QtPrintSupport import QPrintDialog, QPrinter  # noqa: PLC0415 (it is slow)

        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        # Only Qt's own dialog, on Linux, can do without a printer.
        if sys.platform != "linux" and printer.outputFormat() != QPrinter.OutputFormat.NativeFormat:
            raise Refusal("This computer has no printer. Save as PDF instead.")
        printer.setDocName(pages.title)
        printer.setFullPage(True)  # the pages have margins of their own

        def send() -> None:
            first, last = printer.fromPage() or 1, printer.toPage() or len(pages)
            self.handle(pages.print_on, printer, range(first - 1, min(last, len(pages))))

        dialog = QPrintDialog(printer, self.window())
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setMinMax(1, len(pages))
        dialog.accepted.connect(send)  # which also keeps the printer alive
        QDialog.open(dialog)


class SheetsPage(PrintPage):
    title = "Character sheets"

    def __init__(self, desk: Desk, save: Save) -> None:
        super().__init__(desk, save)
        self._wanted = frozenset(character.id for character in self.game.present)

    def chosen(self) -> object:
        return self._wanted

    def make(self) -> Pages:
        people = [character for character in self.game.roster if character.id in self._wanted]
        title = people[0].name if len(people) == 1 else f"{self.game.campaign.name} characters"
        return Pages(title, [documents.sheet(character_sheet(self.game, c)) for c in steps(people)])

    def choices(self, ui: Pen) -> None:
        def toggle(id: int, _: bool) -> None:
            self._wanted ^= {id}

        roster, choose = self.game.roster, self.sets("_wanted")
        with ui.row():
            ui.label("WHOSE", "caption", stretch=1)
            ui.button("All", partial(choose, frozenset(c.id for c in roster)), "link")
            ui.button("None", partial(choose, frozenset()), "link")
        for character in roster:
            ui.check(character.name, character.id in self._wanted, partial(toggle, character.id))
        fit = "Sheets leave out your notes, true alignments and morale."
        ui.text(fit if roster else "Add a character on the Party tab first.", "small")


class HandoutPage(PrintPage):
    title = "House rules handout"
    _wanted, _whole_book = USUAL, False

    def chosen(self) -> object:
        return self._wanted, self._whole_book

    def make(self) -> Pages:
        shown = handout(self.game, self._wanted, self._whole_book)
        return Pages(f"{shown.campaign} house rules", documents.handout(shown))

    def choices(self, ui: Pen) -> None:
        def toggle(section: str, _: bool) -> None:
            self._wanted ^= {section}

        captions = {"rules": "RULES", "classes": "WHAT YOU HAVE CHANGED", "Attacks": "CHARTS"}
        for section, title in SECTIONS.items():
            if section == "Attacks":
                ui.check("The book's entries too", self._whole_book, self.sets("_whole_book"))
            if section in captions:
                ui.label(captions[section], "caption")
            ui.check(title, section in self._wanted, partial(toggle, section))
        ui.text("Rules that players may not see, and your other tables, are left out.", "small")
