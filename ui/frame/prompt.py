"""The strip above the tab: a question, a form, a refusal, what is due, or the latest result."""

import re
from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QScrollArea, QSpinBox, QWidget

from rules import dice
from rules.question import Question
from rules.refusal import Refusal
from rules.views import due
from ui.desk import Desk, Panel
from ui.forms import Form
from ui.kit.fields import Line
from ui.kit.handling import ENTER, commit_pending, is_typing
from ui.kit.pen import Pen

DUE_SHOWN = 2
FIELDS_UNSCROLLED = 14
_STRAY = re.compile(r"^[nN]+(?=\d)")


class PromptStrip(Panel):
    gap = 6
    keeps_room = False  # for a notice, so that one which falls due does not move the rows

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.setAccessibleName("Prompt")
        self._subject: object = None
        self._serial = 0
        self._dice: dict[int, Line] = {}
        self._typed: dict[int, str] = {}
        self._picks: list[int] = []
        self._box: QWidget | None = None
        self._all_due = self._strayed = self._unseen = False

    @property
    def asking(self) -> bool:
        return self._subject is not None

    @property
    def _waits_unseen(self) -> bool:
        """Any question may name or give away something that the players have not been told."""
        desk = self.desk
        return desk.secrets_hidden and bool(
            desk.controller.question or (desk.form and desk.form.secret)
        )

    def refresh(self) -> bool:
        """True if a question or form has just closed."""
        controller, was = self.desk.controller, self._subject
        self._subject = controller.open_action or self.desk.form
        if fresh := self._subject is not was:
            self._serial, self._typed, self._strayed = self._serial + 1, {}, False
            self._picks = list(controller.question.defaults) if controller.question else []
        was_unseen, self._unseen = self._unseen, self._waits_unseen
        self.redraw()
        self.setVisible(bool(self.placed))
        if (fresh or was_unseen != self._unseen) and self.asking:
            self.take_focus()
        return fresh and not self.asking

    def take_focus(self) -> None:
        stops = self._box.findChildren(QWidget) if self._box else []
        for stop in stops:
            if stop.property("first"):
                stop.setFocus()
                if isinstance(stop, QLineEdit | QSpinBox):
                    stop.selectAll()
                return

    def draw(self, ui: Pen) -> None:
        self._box, self._dice = None, {}
        if self._waits_unseen:
            with ui.row("unseen", role="prompt", pad=(12, 8)) as self._box:
                ui.text("A question is waiting until secrets are shown.", "strong", stretch=1)
                show = partial(self.desk.host.hide_secrets, False)
                ui.button("Show it", show, "primary", key="F9").setProperty("first", True)
                ui.button("Cancel", self.cancel, "quiet", key="Esc")
        elif question := self.desk.controller.question:
            with ui.column(self._serial, role="prompt", pad=(12, 8), gap=6) as self._box:
                self._question(ui, question)
        elif self.desk.form:
            with ui.column(self._serial, role="prompt", pad=(12, 8), gap=6) as self._box:
                self._form(ui, self.desk.form)
        elif self.shows_due:
            self._due(ui)
        if self.desk.complaint:
            with ui.row("complaint", role="complaint", pad=(12, 6)):
                ui.text(self.desk.complaint, "", stretch=1).setAccessibleName("Refusal")
                ui.button("Dismiss", partial(self.complain, ""), "link")
        if self.keeps_room and not self.placed:
            self._latest(ui)

    def _latest(self, ui: Pen) -> None:
        recent = reversed(self.game.session.entries[-200:])
        label = ui.label(next((e.text for e in recent if e.audience == "public"), ""), "latest")
        label.setAccessibleName("Latest result")
        label.setFixedHeight(ui.look.px(23) + 2 + 2 * ui.look.px(4))  # that of a notice

    def _words(self, ui: Pen, title: str, hint: str) -> None:
        with ui.column("words", gap=1, stretch=1):
            ui.text(title, "strong")
            if hint:
                ui.text(hint, "small")

    def _question(self, ui: Pen, question: Question) -> None:
        real = [(n, throw) for n, throw in enumerate(question.throws) if throw.real]
        inline = len(real) + len(question.picks) <= 1
        with ui.row():
            sums = any(sign in throw.dice for _, throw in real for sign in "+-x")
            hints = (
                question.hint,
                "Type only what the dice show." if sums else "",
                "Space moves to the next die." if len(real) > 2 else "",
                "The extra N is left out." if self._strayed else "",
            )
            self._words(ui, question.title, " ".join(filter(None, hints)))
            if inline:
                self._fields(ui, question, inline)
            rolls = "Roll it" if len(real) == 1 else "Roll the rest" if real else "OK"
            if real and all(self._typed.get(n, "").strip() for n, _ in real):
                rolls = "Use it" if len(real) == 1 else "Use them"
            for index, text in enumerate(question.buttons or [rolls]):
                key, role = (str(index + 1), "") if index else ("Enter", "primary")
                tip = "Shift+Enter has the app roll the rest of this action too." if real else ""
                button = ui.button(text, partial(self._answer, index), role, key=key, tip=tip)
                button.setProperty("first", not (index or real or question.picks))
            ui.button("Cancel", self.cancel, "quiet", key="Esc")
        if inline:
            return
        many = len(real) + len(question.picks) > FIELDS_UNSCROLLED
        with ui.scroll(height=170) if many else ui.column(), ui.flow(gap=8):
            self._fields(ui, question, inline)

    def _fields(self, ui: Pen, question: Question, inline: bool) -> None:
        for index, throw in enumerate(question.throws):
            if throw.real:
                name = throw.label or (f"Roll {index + 1}" if len(question.throws) > 1 else "Dice")
                name = "Die" if inline and not throw.label else name
                die = dice.short(throw.dice)
                with ui.column(index, gap=2):
                    if throw.label or not inline:
                        ui.label(name, "small", most=190)
                    hint, keep = f"type the {die}" if inline else die, partial(self._type, index)
                    line = ui.line(name, hint=hint, on_text=keep, value=self._typed.get(index, ""))
                    wanted = line.fontMetrics().horizontalAdvance(name)
                    least = ui.look.px(130 if inline else 84)
                    line.setFixedWidth(max(least, min(wanted, ui.look.px(190))))
                line.setProperty("first", not self._dice)
                self._dice[index] = line
        for index, pick in enumerate(question.picks):
            with ui.column(("pick", index), gap=2):
                if pick.label:
                    ui.label(pick.label, "small")
                options, take = dict(enumerate(pick.options)), partial(self._pick, index)
                choice = ui.choice(pick.label or "Choice", options, self._picks[index], take)
            choice.setProperty("first", not (index or self._dice))

    def _type(self, index: int, text: str) -> None:
        line, question = self._dice[index], self.desk.controller.question
        assert question
        # One N too many, for the next turn, lands in the field that the last one opened.
        kept = _STRAY.sub("", text).lstrip()
        self._strayed = self._strayed or kept != text.lstrip()
        later = [n for n in self._dice if n > index]
        run = len(self._dice) > 1 and not any(map(str.isalpha, kept))
        whole = dice.first_throw(question.throws[index].dice, kept) if run else None
        kept, rest = whole if whole and (later or not whole[1]) else (kept, "")
        if kept != text:
            line.setText(kept)
        self._typed[index] = kept
        if whole:
            self._check(question, index)
            self.desk.complaint = ""
            if later:
                self._go_to(self._dice[later[0]])
            if rest:
                self._dice[later[0]].setText(rest)
                self._type(later[0], rest)

    def _go_to(self, line: Line) -> None:
        line.setFocus()
        line.selectAll()
        for area in self.findChildren(QScrollArea):
            if area.isAncestorOf(line):
                area.ensureWidgetVisible(line)

    def _check(self, question: Question, index: int) -> None:
        """An impossible face is refused with the cursor on it."""
        try:
            question.throws[index].typed_faces(self._dice[index].text())
        except Refusal:
            self._go_to(self._dice[index])
            raise

    def _pick(self, index: int, chosen: int) -> None:
        self._picks[index] = chosen
        # Other dice may be called for now, so the question is put again.
        if (question := self.desk.controller.question) and question.throws:
            self._answer(0)

    def _answer(self, button: int, app_rolls_on: bool = False) -> None:
        typed = {index: line.text() for index, line in self._dice.items()}
        question = self.desk.controller.question
        if question and tuple(self._picks) == question.defaults:
            for index in typed:
                self._check(question, index)
        self.desk.complaint = ""
        self.desk.controller.answer(typed, button, self._picks, app_rolls_on)

    def _enter(self, question: Question, app_rolls_on: bool) -> None:
        """In a grid of dice, Enter goes on to the next empty field until none is typed."""
        focus = QApplication.focusWidget()
        for index, line in self._dice.items():
            if line is focus and line.text().strip():
                self._check(question, index)
                empty = [each for n, each in self._dice.items() if n > index and not each.text()]
                if empty and not app_rolls_on:
                    self.complain("")
                    self._go_to(empty[0])
                    return
        self._answer(0, app_rolls_on)

    def _form(self, ui: Pen, form: Form) -> None:
        self._words(ui, form.title, form.hint())
        with ui.row():
            with ui.flow(gap=8, stretch=1) as fields:
                form.draw(ui)
            with ui.column(gap=0):
                ui.stretch()
                with ui.row():
                    button = ui.button(form.button, self._submit, "primary", key="Enter")
                    ui.button("Cancel", self.cancel, "quiet", key="Esc")
        stops = [w for w in fields.findChildren(QWidget) if w.accessibleName()]
        (stops[0] if stops else button).setProperty("first", True)

    def _submit(self) -> object:
        commit_pending()
        if (form := self.desk.form) is None:
            return None
        if (result := form.submit()) is None and self.desk.form is form:
            self.cancel()
        return result

    def _listed(self) -> list[due.Due]:
        return [d for d in due.listed(self.game) if not (d.secret and self.desk.secrets_hidden)]

    def _due(self, ui: Pen) -> None:
        listed = self._listed()
        shown = listed[: 8 if self._all_due else DUE_SHOWN]
        for each in shown:
            with ui.row(role="due", pad=(10, 4)):
                ui.label(each.text, "secret" if each.secret else "", stretch=1, tip=each.text)
                if each is shown[-1] and len(listed) > DUE_SHOWN:
                    text = "Fewer" if self._all_due else f"{len(listed) - DUE_SHOWN} more"
                    ui.button(text, partial(self.sets("_all_due"), not self._all_due), "link")
                for index, (text, action) in enumerate(each.choices[:4]):
                    first = each is shown[0] and not index
                    role = "small primary" if first else "small"
                    ui.button(text, action, role, key="F8" if first else "")
                if len(each.choices) > 4:
                    ui.menu("Other", partial(list, each.choices[4:]), "small")

    def first_due(self) -> object:
        listed = self._listed()
        if not listed:
            raise Refusal("Nothing is due.")
        return listed[0].choices[0][1]

    def cancel(self) -> None:
        self.desk.form, self.desk.complaint = None, ""
        self.desk.controller.cancel()
        self.desk.host.refresh_prompt()

    def event(self, event: QEvent) -> bool:
        # A letter that a tick or a button of a form has no use for is no command either.
        if is_typing(event) and self.desk.form:
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        question, text = self.desk.controller.question, event.text()
        if self._waits_unseen:
            event.ignore()
        elif event.key() in ENTER and question:
            shift = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            self.handle(self._enter, question, shift)
        elif event.key() in ENTER and self.desk.form:
            self.handle(self._submit)
        elif question and text and text in "123456789"[: len(question.buttons)]:
            self.handle(self._answer, int(text) - 1)
        else:
            event.ignore()
