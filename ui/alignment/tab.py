"""The secret ledger: each score, its history, and the clerics' favour."""

from functools import partial

from PySide6.QtWidgets import QWidget

from rules import words
from rules.alignment import favour, ledger
from rules.model.character import Character
from rules.model.soul import Soul
from ui.alignment import history
from ui.alignment.charts import CHIPS, Track
from ui.alignment.deeds import ask_deed
from ui.desk import Desk
from ui.forms import Ask, Form
from ui.kit.boxes import Scroll
from ui.kit.pen import Pen
from ui.shared.crowd import Crowd
from ui.shared.reflowing import Reflowing

_HEADS = ("Character", "Evil −5 to good +5", "Is", "Professes", "To the next change", "")


class AlignmentTab(Reflowing):
    title = "Alignment"
    secret = True

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._chosen: int | None = None
        self._crowd = Crowd()
        self._history: QWidget | None = None

    def draw(self, ui: Pen) -> None:
        game, desk = self.game, self.desk
        here_first = sorted(ledger.judged(game), key=lambda c: not c.present)
        souls = [(c, c.soul) for c in here_first if c.soul]
        with ui.flow() if self.narrow else ui.row():
            ui.label(f"Session {game.session.id}", "title")
            ui.label("For your eyes only", "secret", stretch=1)
            tip = "Hides all that is secret, on every tab."
            ui.button("Hide", lambda: desk.host.hide_secrets(True), key="F9", tip=tip)
            why_not = "" if souls else "There is nobody to judge yet."
            ui.button("Note a deed", lambda: ask_deed(desk), key="Ctrl+D", why_not=why_not)
            ui.button("Judge and end the session", partial(desk.host.open, "judging"), "primary")
        if not souls:
            with ui.card("Scores"):
                ui.text("Each player character gets a secret score here. Add one on the Party tab.")
            ui.stretch()
            return
        chosen = next((pair for pair in souls if pair[0].id == self._chosen), souls[0])
        souls = [(c, c.soul) for c in self._crowd.some(ui, here_first) if c.soul]
        heads = _HEADS[:4] if self.narrow else _HEADS
        stretches = (0, 1, 0, 0, 0, 0)[: len(heads)]
        with ui.scroll():
            with ui.card("Scores", gap=4), ui.cells(*stretches, heads=heads, gap=10):
                for character, soul in souls:
                    self._line(ui, character, soul, character is chosen[0])
            if clerics := [(character, soul) for character, soul in souls if soul.faith]:
                with ui.card("Clerics", gap=4), ui.cells(3, 4, 0, 0, 0, gap=6):
                    for character, soul in clerics:
                        self._cleric(ui, character, soul)
            self._history = history.draw(ui, desk, *chosen, self.sets("_chosen"), self.narrow)

    def _show_history(self, id: int) -> None:
        """Under a long roster the chart would change out of sight."""
        self._chosen = id
        self.redraw()
        for area in self.findChildren(Scroll):
            if self._history and area.isAncestorOf(self._history):
                area.ensureWidgetVisible(self._history, 0, 0)

    def _line(self, ui: Pen, character: Character, soul: Soul, chosen: bool) -> None:
        name, standing = character.name, soul.standing
        choose, role = (
            partial(self._show_history, character.id),
            "small primary" if chosen else "small",
        )
        tip = f"Show the history of {name}."
        button = ui.button(name, choose, role, name=f"{name}'s history", tip=tip)
        button.setMaximumWidth(ui.look.px(100 if self.narrow else 150))
        ui.widget(Track).show_standing(name, standing, ledger.next_change(standing))
        ui.chip(standing.alignment, CHIPS[standing.alignment], history.RULE)
        with ui.row(gap=2):
            ui.label(soul.professed, "dim" if soul.professed == standing.alignment else "warn")
            if soul.professed != standing.alignment:
                tip = f"Let the players know: {name} is {standing.alignment}."
                ui.button(
                    "Reveal", ledger.reveal(character.id), "link", name=f"Reveal {name}", tip=tip
                )
            ui.stretch()
        if self.narrow:
            return
        ui.label(ledger.next_change(standing), "dim", tip=history.RULE)
        deeds = [deed.text for deed in soul.deeds if deed.session == self.game.session.id]
        ui.label(words.counted(len(deeds), "deed") if deeds else "", "secret", tip="\n".join(deeds))

    def _cleric(self, ui: Pen, cleric: Character, soul: Soul) -> None:
        def ask_conversion() -> None:
            fields = (
                Ask("God", soul.god, width=220),
                Ask("The god's alignment", soul.faith, history.ALIGNMENT_NAMES),
            )
            convert = partial(favour.convert, cleric.id)
            hint = "The players learn a new god's name. The cleric's score stays as it is."
            title = f"{cleric.name} converts."
            self.desk.ask(Form(title, "Convert", convert, *fields, hint=hint, secret=True))

        name, risk, each = cleric.name, favour.chance(self.game, cleric), self.game.rules.disfavour
        god = f"{soul.god} ({soul.faith})"
        ui.label(name, "strong", tip=name)
        ui.label(god, "dim", tip=god)
        rule = f"{each}% for each point between the score and the god's own."
        ui.label(f"{risk}% to fail", "bad" if risk else "good", tip=rule, width=84)
        tip = "Casting and turning check by themselves. Players learn only the outcome."
        ui.button(
            "Secret check",
            favour.check(cleric.id),
            "small",
            tip=tip,
            name=f"Secret check for {name}",
        )
        ui.button("Convert…", ask_conversion, "small", name=f"Convert {name}")
