"""The end of a session: one judgement for each who played."""

from collections.abc import Hashable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from rules.alignment import favour, ledger
from rules.chronicle import sessions
from rules.engine import Action
from rules.model.character import Character
from rules.model.soul import Soul
from ui import registry
from ui.alignment.charts import CHIPS, figure, told
from ui.desk import Desk, Page
from ui.kit.boxes import Scroll
from ui.kit.controls import Entries
from ui.kit.pen import Pen
from ui.shared.reflowing import Reflowing

_ARROWS: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


class JudgingPage(Reflowing, Page):
    shows_due = False
    secret = True

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._number = desk.game.session.id
        self._at = 0  # whom a typed figure judges
        self._sign = ""
        self._cards: list[QWidget] = []

    def subject(self) -> Hashable:
        return self._number

    def draw(self, ui: Pen) -> None:
        self._cards = []
        game = self.game
        first = game.campaign.sessions[0].id
        self._number = number = max(first, min(self._number, game.session.id))
        played = ledger.played(game, number)
        self._at = max(0, min(self._at, len(played) - 1))
        with ui.flow() if self.narrow else ui.row():
            ui.label("Judging session", "title")
            ui.number("Session", number, self.sets("_number"), first, game.session.id)
            date, redate = (
                sessions.known(game, number).date,
                partial(sessions.set_date, number),
            )
            ui.field("Date", date, redate, hint="year-month-day", width=120)
            ui.stretch()
            tip = "What the players may be told of a session, to edit and post."
            ui.button("Report", lambda: registry.find("transfers")(self.window()).report(), tip=tip)
            if number == game.session.id:
                tip = "Anyone not judged keeps their score. What follows is in the next session."
                ui.button(f"End session {number}", self._end, "primary", tip=tip)
            self.done(ui, "Close")
        with ui.row():
            ui.text(
                "Up for good deeds, down for bad. Click, or type 2 or −1 for the one with the bar.",
                stretch=1,
            )
            if others := [c for c in ledger.judged(game) if c not in played]:
                entries: Entries = [(c.name, ledger.judge(c.id, 0, "", number)) for c in others]
                ui.menu("Also played", lambda: entries, "small")
        with ui.scroll():
            for index, character in enumerate(played):
                assert character.soul
                role = "due" if index == self._at else "card"
                with ui.column(character.id, role=role, pad=(8, 7), gap=0) as card:
                    self._cards.append(card)
                    self._draw_one(ui, index, character, character.soul)
            if not played:
                ui.text("No player character took part in this session.")

    def _end(self) -> None:
        if self.perform(sessions.next_session()):
            self.leave()

    def _judge(self, index: int, step: int) -> Action:
        """The reason stays, and the mark moves on."""
        character = ledger.played(self.game, self._number)[index]
        old = character.soul.judgement(self._number) if character.soul else None
        self._at, self._sign = index + 1, ""
        return ledger.judge(character.id, step, old.reason if old else "", self._number)

    def _draw_one(self, ui: Pen, index: int, character: Character, soul: Soul) -> None:
        name, number = character.name, self._number
        judgement, start = soul.judgement(number), ledger.before(soul, number)
        end = start.moved(judgement.step) if judgement else start
        with ui.flow(gap=4) if self.narrow else ui.row(gap=4):
            ui.label(name, "name", tip=name).setIndent(ui.look.px(5))
            ui.label(f"  {told(start)}" + (f" → {told(end)}" if end != start else ""), "dim")
            if end.alignment != start.alignment:
                ui.chip(f"turns {end.alignment}", CHIPS[end.alignment])
            if number == self.game.session.id and (risk := favour.chance(self.game, character)):
                ui.chip(f"{risk}% to fail", "secret")
            ui.label("", stretch=1)
            with ui.row("steps", gap=4):
                for step in ledger.STEPS:
                    ui.button(
                        figure(step),
                        partial(self._judge, index, step),
                        "primary" if judgement and judgement.step == step else "",
                        name=f"Judge {name} {figure(step)}",
                        tip=f"To {told(start.moved(step))}. Judging again replaces it.",
                        width=44,
                    )
        # Always there, so that a click does not move the next character's buttons.
        with ui.column(gap=2):
            for deed in soul.deeds:
                if deed.session == number:
                    ui.text(deed.text, "secret").setIndent(ui.look.px(5))
            reason = judgement.reason if judgement else ""
            deeds = ledger.deeds_told(soul, number)
            step = judgement.step if judgement else 0
            ui.field(
                f"Reason for {name}",
                "" if reason == deeds else reason,
                partial(ledger.judge, character.id, step, session=number),
                "inline",
                hint="Another reason, for the chart…" if deeds else "A reason, for the chart…",
            )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        text = event.text().replace("−", "-")
        if self.covered or not self._cards or self.desk.controller.question:
            event.ignore()
            return
        if event.key() in _ARROWS:
            self._at, self._sign = self._at + _ARROWS[event.key()], ""
            self.redraw()
        elif text in ("-", "+"):
            self._sign = text
        elif text in ("0", "1", "2", "3"):
            self.handle(self._judge, self._at, int(self._sign + text))
        else:
            event.ignore()
            return
        for area in self.findChildren(Scroll):
            area.ensureWidgetVisible(self._cards[self._at], 0, 0)
