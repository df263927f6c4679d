"""The line that is kept under every tab: a refusal, what is due, or the latest result."""

from functools import partial
from itertools import islice

from rules import words
from rules.model.journal import Entry
from rules.refusal import Refusal
from rules.views import due
from ui.desk import Panel
from ui.kit.floating import Floating
from ui.kit.pen import Pen

HEIGHT = 33
_MOST_DUE, _MOST_BUTTONS, _MOST_NEWS = 8, 3, 12


class Strip(Panel, Floating):
    _all_due = False

    def draw(self, ui: Pen) -> None:
        # Keyed so that no row is kept with a secret in it.
        with ui.column(self.desk.secrets_hidden, gap=2):
            self._line(ui)

    def _line(self, ui: Pen) -> None:
        desk = self.desk
        if desk.controller.question or desk.form:
            self._latest(ui)
        elif desk.complaint:
            with ui.row("complaint", role="complaint", pad=(12, 5)):
                ui.text(desk.complaint, "", stretch=1).setAccessibleName("Refusal")
                ui.button("Dismiss", partial(self.complain, ""), "link")
        elif self.shows_due and (listed := self._listed()):
            self._due(ui, listed)
        else:
            self._all_due = False
            self._latest(ui)

    def _results(self) -> list[Entry]:
        veiled, news = self.desk.secrets_hidden, self.desk.controller.news
        # The turn that a search takes comes after its result, and must not bury it.
        several = not (veiled or self.game.fight) and 1 < len(news) <= _MOST_NEWS
        if several and all(e.kind in ("exploring", "roll") and not e.struck for e in news):
            return list(news)
        recent = reversed(self.game.session.entries[-300:])
        told = (e for e in recent if e.public or not (veiled or e.struck or e.audience == "secret"))
        return list(islice((e for e in told if e.kind != "heading" and e.fold != "part"), 1))

    def _latest(self, ui: Pen) -> None:
        veiled, results = self.desk.secrets_hidden, self._results()
        text = " ".join(words.tidy(e.as_told.text if veiled else e.text) for e in results)
        with ui.row("latest", kept=True):
            label = ui.label(text, "latest", stretch=1, tip=text if results[1:] else "")
            label.setAccessibleName("Latest result")
            if self.desk.controller.was_answered and not (veiled or self.desk.form):
                tip = "Asks it again, and keeps the dice that were rolled before it."
                ui.button("Change the last answer", self.desk.controller.ask_again, "link", tip=tip)

    def _listed(self) -> list[due.Due]:
        return [d for d in due.listed(self.game) if not (d.secret and self.desk.secrets_hidden)]

    def _due(self, ui: Pen, listed: list[due.Due]) -> None:
        """The first stays where it is, and any others unfold above it."""
        for each in reversed(listed[: _MOST_DUE if self._all_due else 1]):
            first = each is listed[0]
            with ui.row(first, role="due", pad=(10, 4), gap=6, kept=True):
                ui.label(each.text, "secret" if each.secret else "", stretch=1, tip=each.text)
                if first and len(listed) > 1:
                    text = "Fewer" if self._all_due else f"{len(listed) - 1} more"
                    ui.button(text, partial(self.sets("_all_due"), not self._all_due), "link")
                for index, (text, action) in enumerate(each.choices[:_MOST_BUTTONS]):
                    role, key = ("small primary", "F8") if first and not index else ("small", "")
                    ui.button(text, action, role, key=key)
                if others := each.choices[_MOST_BUTTONS:]:
                    ui.menu("Other", partial(list, others), "small")

    def first_due(self) -> object:
        if not (listed := self._listed()):
            raise Refusal("Nothing is due.")
        return listed[0].choices[0][1]
