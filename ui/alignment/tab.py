"""The secret ledger: each score, its history, and the clerics' favour."""

from functools import partial

from rules.alignment import favour, ledger
from rules.model.character import Character
from rules.model.soul import LIMIT, Judgement, Soul
from rules.model.terms import ALIGNMENTS
from ui.alignment.charts import Chart, Track, figure
from ui.alignment.deeds import ask_deed
from ui.alignment.judging import JudgingPage, cover
from ui.desk import Desk, Panel
from ui.forms import Ask, Form
from ui.kit.grid import Cell, Grid, GridRow
from ui.kit.pen import Pen

_ALIGNMENTS = {each: each.capitalize() for each in ALIGNMENTS}
_CHIPS = {"good": "good", "neutral": "plain", "evil": "bad"}
_HISTORY = (("Session", 60), ("Step", 44), ("Score", 100), ("Reason", 0))
_RULE = "Good or evil turns neutral at 0. Neutral turns good at +5, and evil at −5."


class AlignmentTab(Panel):
    title = "Alignment"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._chosen: int | None = None

    def draw(self, ui: Pen) -> None:
        if cover(ui, self.desk):
            return
        game = self.game
        souls = [
            (c, c.soul) for c in sorted(ledger.judged(game), key=lambda c: not c.present) if c.soul
        ]
        with ui.row():
            ui.label(f"Session {game.session.id}", "title")
            ui.label("For your eyes only. F9 hides it.", "secret", stretch=1)
            ui.button("Note a deed", lambda: ask_deed(self.desk), key="Ctrl+D")
            ui.button("Judge and end the session", lambda: JudgingPage(self.desk).open(), "primary")
        if not souls:
            ui.text("Each player character gets a secret score here. Add one on the Party tab.")
            ui.stretch()
            return
        chosen = next((pair for pair in souls if pair[0].id == self._chosen), souls[0])
        with ui.scroll():
            heads = ("Character", "Evil −5 to good +5", "Is", "Professes", "To the next change")
            with ui.card("Scores"), ui.cells(2, 4, 0, 1, 4, heads=heads, gap=10):
                for character, soul in souls:
                    self._line(ui, character, soul, character is chosen[0])
            if clerics := [(character, soul) for character, soul in souls if soul.faith]:
                with ui.card("Clerics"), ui.cells(2, 4, 3, 0, 0):
                    for character, soul in clerics:
                        self._cleric(ui, character, soul)
            self._history(ui, *chosen)

    def _line(self, ui: Pen, character: Character, soul: Soul, chosen: bool) -> None:
        standing, choose = soul.standing, partial(self.sets("_chosen"), character.id)
        role = "small primary" if chosen else "small"
        ui.button(character.name, choose, role, name=f"{character.name}'s history")
        ui.widget(Track).show_standing(character.name, standing)
        ui.chip(standing.alignment, _CHIPS[standing.alignment], _RULE)
        with ui.row(gap=2):
            ui.label(soul.professed, "dim" if soul.professed == standing.alignment else "warn")
            if soul.professed != standing.alignment:
                ui.button(
                    "Reveal", ledger.reveal(character.id), "link", name=f"Reveal {character.name}"
                )
            ui.stretch()
        ui.label(ledger.next_change(standing), "dim", tip=_RULE)

    def _cleric(self, ui: Pen, cleric: Character, soul: Soul) -> None:
        def ask_conversion() -> None:
            fields = (
                Ask("God", soul.god, width=220),
                Ask("The god's alignment", soul.faith, _ALIGNMENTS),
            )
            convert = partial(favour.convert, cleric.id)
            self.desk.ask(
                Form(f"{cleric.name} converts.", "Convert", convert, *fields, secret=True)
            )

        risk = favour.chance(self.game, cleric)
        rule = f"{self.game.rules.disfavour}% for each point between the score and the god's own."
        ui.label(cleric.name, "strong")
        ui.label(f"{soul.god} ({soul.faith})", "dim")
        ui.label(f"{risk}% to fail", "bad" if risk else "good", tip=rule)
        tip = "Casting and turning make this check by themselves."
        ui.button("Secret check", favour.check(cleric.id), "small", tip=tip)
        ui.button("Convert…", ask_conversion, "small")

    def _ask_correction(self, character: Character, soul: Soul) -> None:
        fields = (
            Ask("Score", soul.standing.score, limits=(-LIMIT, LIMIT)),
            Ask("Alignment", soul.standing.alignment, _ALIGNMENTS),
        )
        correct = partial(ledger.correct, character.id)
        self.desk.ask(
            Form(f"Set {character.name}'s score.", "Set it", correct, *fields, secret=True)
        )

    def _history(self, ui: Pen, character: Character, soul: Soul) -> None:
        rows = []
        for number, (step, standing) in enumerate(soul.history()):
            reason = step.reason if isinstance(step, Judgement) else "Set by the DM" if step else ""
            cells = (
                Cell(str(step.session) if step else "start", "dim"),
                Cell(figure(step.step) if isinstance(step, Judgement) else "", bold=True),
                Cell(f"{figure(standing.score)} {standing.alignment}"),
                Cell(reason, "dim"),
            )
            rows.append(GridRow(number, cells))
        with ui.card(key="history"):
            with ui.row():
                ui.label(f"{character.name.upper()} OVER THE SESSIONS", "caption", stretch=1)
                ui.button("Set the score", partial(self._ask_correction, character, soul), "link")
            with ui.row():
                ui.widget(Chart, stretch=2).show_soul(character.name, soul)
                grid = ui.widget(Grid, stretch=3)
                grid.show_rows("Judgements", _HISTORY, rows[::-1], height=25)
                grid.setFixedHeight(ui.look.px(175))
            for deed in soul.deeds:
                if deed.session == self.game.session.id:
                    with ui.row(deed.id):
                        ui.text(f"This session: {deed.text}", "secret", stretch=1)
                        ui.button("Strike", ledger.strike_deed(character.id, deed.id), "link")
