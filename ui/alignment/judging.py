"""The end of a session: one judgement for each who played."""

from functools import partial

from rules import sessions
from rules.alignment import ledger
from rules.model.character import Character
from rules.model.soul import Soul
from ui.alignment.charts import figure
from ui.desk import Desk, Page
from ui.kit.pen import Pen


def cover(ui: Pen, desk: Desk) -> bool:
    """Drawn in place of a secret page while secrets are hidden."""
    if desk.secrets_hidden:
        with ui.card(key="cover"):
            ui.label("Secrets are hidden", "title")
            ui.text("Press F9 to show them again.")
        ui.stretch()
    return desk.secrets_hidden


class JudgingPage(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._number = desk.game.session.id

    def draw(self, ui: Pen) -> None:
        if cover(ui, self.desk):
            return
        game = self.game
        self._number = number = min(self._number, game.session.id)
        with ui.row():
            ui.label("Judging session", "title")
            ui.number("Session", number, self.sets("_number"), 1, game.session.id)
            date = game.campaign.sessions[number - 1].date
            ui.field(
                "Date", date, partial(sessions.set_date, number), hint="year-month-day", width=120
            )
            ui.stretch()
            if number == game.session.id:
                tip = "Anyone not judged keeps their score. What follows is in the next session."
                ui.button(f"End session {number}", self._end, "primary", tip=tip)
            self.done(ui, "Close")
        ui.text("Up for good deeds and down for bad, by at most 3. Judging again replaces it.")
        played = ledger.played(game, number)
        with ui.scroll():
            for character in played:
                assert character.soul
                self._judge(ui, character, character.soul)
            if not played:
                ui.text("No player character took part in this session.")

    def _end(self) -> None:
        if self.perform(sessions.next_session()):
            self.leave()

    def _judge(self, ui: Pen, character: Character, soul: Soul) -> None:
        id, number, standing = character.id, self._number, soul.standing
        judgement = soul.judgement(number)
        with ui.card(key=id, gap=4):
            with ui.row(gap=4):
                ui.label(character.name, "name")
                now = f"  {figure(standing.score)} {standing.alignment}"
                ui.label(f"{now} · {ledger.next_change(standing)}", "dim", stretch=1)
                for step in ledger.STEPS:
                    role = "primary" if judgement and judgement.step == step else ""
                    judge = ledger.judge(id, step, judgement.reason if judgement else "", number)
                    button = ui.button(
                        figure(step), judge, role, name=f"Judge {character.name} {figure(step)}"
                    )
                    button.setFixedWidth(ui.look.px(44))
            for deed in soul.deeds:
                if deed.session == number:
                    ui.text(deed.text, "secret")
            if judgement:
                explain = partial(ledger.judge, id, judgement.step, session=number)
                ui.field(
                    "Reason", judgement.reason, explain, "small", hint="The reason, for the chart"
                )
