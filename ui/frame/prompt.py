"""An open question or form. It lies over the tab, beside whatever raised it."""

import re
from functools import partial

from PySide6.QtCore import QEvent, QRect, Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QScrollArea, QSpinBox, QWidget

from rules import dice
from rules.question import Question, Throw
from rules.refusal import Refusal
from ui import theme
from ui.desk import Desk, Panel
from ui.forms import Form
from ui.kit import keys
from ui.kit.fields import Line
from ui.kit.floating import Floating
from ui.kit.handling import ENTER, commit_pending, is_typing
from ui.kit.pen import Pen
from ui.shared import offers

FIELDS_UNSCROLLED = 14
_OFFERS_IN_LINE = 14
_NARROW = 690
_STRAY = re.compile(r"^[nN]+(?=\d)")


class Prompt(Panel, Floating):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.setAccessibleName("Prompt")
        self._subject: object = None
        self.serial = 0  # counts the questions
        self.anchor: QRect | None = None  # the control that raised the first of them, on the screen
        self._at = 0  # the throw that the row of answers is for
        self._dice: dict[int, Line] = {}
        self._typed: dict[int, str] = {}
        self._picks: list[int] = []
        self._box: QWidget | None = None
        self._strayed = self._unseen = self._drawn_small = False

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
            self.serial, self._typed, self._strayed = self.serial + 1, {}, False
            self._picks = list(controller.question.defaults) if controller.question else []
            self._at = 0
            if was is None or self._subject is self.desk.form:
                picks_targets = self.desk.form and self.desk.form.targets is not None
                self.anchor = None if picks_targets else self.desk.spot  # clear of the tokens
        was_unseen, self._unseen = self._unseen, self._waits_unseen
        self.redraw()
        if (fresh or was_unseen != self._unseen) and self.asking:
            self.take_focus()
        return fresh and not self.asking

    def redraw(self) -> None:
        reshaped = self._small != self._drawn_small and self.isAncestorOf(self.focusWidget())
        super().redraw()
        self.desk.host.show_marks()
        if reshaped:  # its buttons are new, and Qt would hand the keyboard to Cancel
            self.take_focus()

    @property
    def _small(self) -> bool:
        return self.width() < theme.current().px(_NARROW)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.asking and self._small != self._drawn_small:
            self.redraw()

    def take_focus(self) -> None:
        stops = self._box.findChildren(QWidget) if self._box else []
        for stop in stops:
            if stop.property("first") and not stop.isHidden():
                stop.setFocus()
                if isinstance(stop, QLineEdit | QSpinBox):
                    stop.selectAll()
                return

    def draw(self, ui: Pen) -> None:
        self._box, self._dice = None, {}
        if not self.asking:
            return
        question, form = self.desk.controller.question, self.desk.form
        ui.small = self._drawn_small = self._small
        key = self.serial, self._waits_unseen
        with ui.column(key, role="prompt", pad=(9, 7), gap=6, stretch=1) as self._box:
            if self._waits_unseen:
                self._title(ui, "A question is waiting until secrets are shown.")
                show = partial(self.desk.host.hide_secrets, False)
                # A roll that is typed blind, with Enter, must not lay the screen bare.
                button = ui.button("Show it", show, "primary", key="F9")
                button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
                self._note(ui, "", "small")
            elif question:
                self._question(ui, question)
            elif form:
                self._form(ui, form)
            ui.stretch()

    def _title(self, ui: Pen, title: str, hint: str = "") -> None:
        with ui.row("title"):
            with ui.column("words", gap=1, stretch=1):
                ui.text(title, "strong")
                if hint:
                    ui.text(hint, "small")
            ui.button("Cancel", self.cancel, "quiet", key="Esc")

    def _note(self, ui: Pen, text: str, role: str) -> None:
        """Last, and with room kept, so that a refusal moves nothing."""
        complaint = self.desk.complaint
        with ui.row("note"):
            note = ui.text(complaint or text, "refusal" if complaint else role, stretch=1)
        note.setAccessibleName("Refusal" if complaint else "")
        note.setAlignment(Qt.AlignmentFlag.AlignTop)
        note.setMinimumHeight(
            ui.look.px(31 if (self._dice or self.desk.form) and not ui.small else 16)
        )

    def _question(self, ui: Pen, question: Question) -> None:
        real = {n: throw for n, throw in enumerate(question.throws) if throw.real}
        self._at = self._at if self._at in real else next(iter(real), 0)
        throw, labelled = real.get(self._at), any(pick.label for pick in question.picks)
        inline = len(real) + len(question.picks) <= 1 and not labelled
        self._title(ui, question.title, question.hint)
        if not inline:
            many = len(real) + len(question.picks) > FIELDS_UNSCROLLED
            with (
                ui.scroll(height=110 if ui.small else 170) if many else ui.column(),
                ui.flow(gap=8),
            ):
                self._fields(ui, question, inline)
        answers = throw.offers if throw else []
        apart = len(answers) > (_OFFERS_IN_LINE // 2 if ui.small else _OFFERS_IN_LINE)
        if apart:
            with ui.row("offers", gap=6):
                offers.draw(ui, answers, self._offered)
        with ui.row("answer", gap=6) if real else ui.flow("answer"):
            if inline:
                self._fields(ui, question, inline)
            if real:
                offers.draw(ui, [] if apart else answers, self._offered)
            self._buttons(ui, question, list(real))
        self._note(ui, *self._reading(real))

    def _buttons(self, ui: Pen, question: Question, real: list[int]) -> None:
        rolls = "Roll it" if len(real) == 1 else "Roll the rest" if real else "OK"
        if real and all(self._typed.get(n, "").strip() for n in real):
            rolls = "Use it" if len(real) == 1 else "Use them"
        tip = (
            f"{keys.name('Shift+Enter')} has the app roll the rest of this action too."
            if real
            else ""
        )
        width = (100 if len(real) == 1 else 140) - (40 if ui.small else 0) if real else 0
        for index, text in enumerate(question.buttons or [rolls]):
            key, role = (str(index + 1), "") if index else ("Enter", "primary")
            answer = partial(self._answer, index)
            button = ui.button(text, answer, role, key=key, tip=tip, width=width)
            # A list with the keyboard would take the digit that a button shows as its key.
            listing = question.picks and len(question.buttons) < 2
            button.setProperty("first", not (index or real or listing))

    def _reading(self, real: dict[int, Throw]) -> tuple[str, str]:
        """What will come of the text so far, or else how to type it. With its role."""
        if (throw := real.get(self._at)) is None:
            return "", "small"
        if throw.listener and (typed := self._typed.get(self._at, "").strip()):
            try:
                return throw.reading(typed), "reading"
            except Refusal as half_typed:
                return str(half_typed), "small"
        modified = any(sign in throw.dice for sign in "+-x")
        how = "Type only what the dice show." if modified else ""
        how = f"Type the total of {dice.short(throw.dice)}." if throw.total else how
        hints = (
            f"Type {throw.listener.example}." if throw.listener else how,
            "Space moves to the next die." if len(real) > 2 else "",
            "The extra N is left out." if self._strayed else "",
        )
        return " ".join(filter(None, hints)), "small"

    def _fields(self, ui: Pen, question: Question, inline: bool) -> None:
        for index, throw in enumerate(question.throws):
            if throw.real:
                name = throw.label or (f"Roll {index + 1}" if len(question.throws) > 1 else "Dice")
                name = "Die" if inline and not throw.label else name
                die, keep = dice.short(throw.dice), partial(self._type, index)
                hint = f"{throw.label} {die}".strip() if inline else die
                with ui.column(index, gap=2):
                    if not inline:
                        ui.label(name, "small", most=190)
                    line = ui.line(name, hint=hint, on_text=keep, value=self._typed.get(index, ""))
                    wanted = line.fontMetrics().horizontalAdvance(name)
                    least = ui.look.px(124 if inline else 84)
                    line.setFixedWidth(
                        least if inline else max(least, min(wanted, ui.look.px(190)))
                    )
                line.setAccessibleDescription(f"{question.title} {question.hint}")
                line.setProperty("first", not self._dice)
                line.on_focus = partial(self._entered, index)
                self._dice[index] = line
        for index, pick in enumerate(question.picks):
            with ui.column(("pick", index), gap=2):
                if pick.label:
                    ui.label(pick.label, "small")
                options, take = dict(enumerate(pick.options)), partial(self._pick, index)
                choice = ui.choice(pick.label or "Choice", options, self._picks[index], take)
            choice.setProperty("first", not (index or self._dice or question.buttons[1:]))

    def _entered(self, index: int) -> None:
        if index != self._at:
            self._at = index
            self.redraw()

    def _offered(self, text: str) -> None:
        """As if it were typed. The last of a grid's answers sends them all."""
        self._typed[self._at], self.desk.complaint = text, ""
        self._dice[self._at].setText(text)
        empty = sorted(
            (n for n, line in self._dice.items() if not line.text()), key=lambda n: n < self._at
        )
        if empty:
            self._at = empty[0]
            self._go_to(self._dice[empty[0]])
            self.redraw()
        else:
            self._answer(0)

    def _type(self, index: int, text: str) -> None:
        line, question = self._dice[index], self.desk.controller.question
        assert question
        # One N too many, for the next turn, lands in the field that the last one opened.
        kept = (text if question.throws[index].listener else _STRAY.sub("", text)).lstrip()
        self._strayed = self._strayed or kept != text.lstrip()
        later = [n for n in self._dice if n > index]
        run = len(self._dice) > 1 and not any(map(str.isalpha, kept))
        whole = dice.first_throw(question.throws[index].dice, kept) if run else None
        kept, rest = whole if whole and (later or not whole[1]) else (kept, "")
        if kept != text:
            line.setText(kept)
        self._typed[index], self.desk.complaint = kept, ""
        if whole:
            self._check(question, index)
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
            question.throws[index].reading(self._dice[index].text())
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
        self._title(ui, form.title)
        with ui.row():
            with ui.flow(gap=8, stretch=1) as fields:
                form.draw(ui)
            with ui.column(gap=0):
                ui.stretch()
                button = ui.button(form.button, self._submit, "primary", key="Enter")
        self._note(ui, form.hint(), "small")
        stops = [w for w in fields.findChildren(QWidget) if w.accessibleName()]
        (stops[0] if stops else button).setProperty("first", True)

    def _submit(self) -> object:
        commit_pending()
        if (form := self.desk.form) is None:
            return None
        if (result := form.submit()) is None and self.desk.form is form:
            self.cancel()
        return result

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
