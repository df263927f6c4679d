"""One character's score over the sessions, and the deeds still to be judged."""

from functools import partial

from PySide6.QtWidgets import QWidget

from rules.alignment import ledger
from rules.model.character import Character
from rules.model.soul import LIMIT, Judgement, Soul
from rules.model.terms import ALIGNMENTS
from ui.alignment.charts import Chart, figure, told
from ui.desk import Desk, by_id
from ui.forms import Ask, Form
from ui.kit.grid import Cell, Grid, GridRow
from ui.kit.handling import Handler
from ui.kit.pen import Pen

ALIGNMENT_NAMES = {each: each.capitalize() for each in ALIGNMENTS}
RULE = "Good or evil turns neutral at 0. Neutral turns good at +5, and evil at −5."
_COLUMNS = (("Session", 60), ("Step", 44), ("Score", 90), ("Reason", 0))


def _ask_correction(desk: Desk, character: Character, soul: Soul) -> None:
    fields = (
        Ask("Score", soul.standing.score, limits=(-LIMIT, LIMIT)),
        Ask("Alignment", soul.standing.alignment, ALIGNMENT_NAMES),
    )
    title, correct = f"Set {character.name}'s score.", partial(ledger.correct, character.id)
    hint = f"It replaces this session's judgement. {RULE}"
    desk.ask(Form(title, "Set it", correct, *fields, hint=hint, secret=True))


def _rows(soul: Soul, now: int) -> list[GridRow]:
    """The latest first. Past deeds that were never judged have a row too."""
    lines: list[tuple[int, str, str, str]] = []
    for step, standing in soul.history():
        if isinstance(step, Judgement):
            lines.append((step.session, figure(step.step), told(standing), step.reason))
        else:
            lines.append(
                (step.session if step else 0, "", told(standing), "Set by the DM" if step else "")
            )
    for session in {deed.session for deed in soul.deeds} - {now}:
        if not soul.judgement(session):
            lines.append((session, "", "not judged", ledger.deeds_told(soul, session)))
    lines.sort(key=lambda line: line[0])
    return [
        GridRow(
            (
                Cell(str(n or "start"), "dim"),
                Cell(move, bold=True),
                Cell(score),
                Cell(why, "dim", tip=why),
            )
        )
        for n, move, score, why in reversed(lines)
    ]


def draw(
    ui: Pen, desk: Desk, character: Character, soul: Soul, choose: Handler, narrow: bool
) -> QWidget:
    now = desk.game.session.id
    with ui.card(key="history", gap=4) as card:
        with ui.row():
            ui.label("OVER THE SESSIONS", "caption")
            ui.choice("Whose history", by_id(ledger.judged(desk.game)), character.id, choose)
            ui.stretch()
            ui.button("Set the score", partial(_ask_correction, desk, character, soul), "link")
        with ui.column() if narrow else ui.row():
            ui.widget(Chart, stretch=2).show_soul(character.name, soul)
            grid = ui.widget(Grid, stretch=3)
            grid.show_list("Judgements", _COLUMNS, _rows(soul, now), height=25)
            grid.setFixedHeight(ui.look.px(150))
        for deed in soul.deeds:
            if deed.session == now:
                with ui.row(deed.id):
                    ui.text(f"This session: {deed.text}", "secret", stretch=1)
                    strike = ledger.strike_deed(character.id, deed.id)
                    ui.button("Strike", strike, "link", name=f"Strike: {deed.text}")
    return card
