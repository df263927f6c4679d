"""A session's report: reading it, editing it, and sending it on."""

from collections.abc import Callable, Hashable
from functools import partial

from PySide6.QtGui import QGuiApplication, QSyntaxHighlighter, QTextCharFormat

from data.exporters import report
from rules import words
from rules.chronicle import reports, sessions
from rules.creatures import amendments, edits
from rules.dungeon import writing
from rules.engine import Action
from rules.model.journal import TELLABLE, Session
from rules.model.record import find
from rules.views import chronicle
from ui import theme
from ui.desk import Desk, Page
from ui.kit.fields import Notes
from ui.kit.handling import commit_pending
from ui.kit.pen import Pen
from ui.shared.dialogs import Save

_VERSIONS = {"report": "The report", "log": "The full log", "dm": "The full log, with secrets"}
_FORMATS: dict[str, tuple[Callable[[str], str], str]] = {
    "Markdown": (report.markdown, "md"),
    "BBCode": (report.bbcode, "txt"),
}
_SIZES = {chronicle.TITLE: 19, chronicle.HEADING: 15, chronicle.DATE: 13}
_NOTES = 40
_HOW = "Type in it as you like. A line that starts with # or ## is a heading, and with - an item. "
_HOW += "All else goes out just as it is typed."


def _how_full(session: Session) -> tuple[bool, bool]:
    public = [entry for entry in session.entries if entry.public]
    return any(entry.tale for entry in public), bool(public)


class _Headings(QSyntaxHighlighter):
    def highlightBlock(self, text: str) -> None:
        for mark in filter(text.startswith, _SIZES):
            look, letters = theme.current(), QTextCharFormat()
            letters.setFont(look.font(_SIZES[mark], bold=True))
            letters.setForeground(
                look.colour("accent_text" if mark == chronicle.HEADING else "text")
            )
            self.setFormat(0, 2 * len(text), letters)  # Qt counts some characters as two


class ReportPage(Page):
    title = "Session report"

    def __init__(self, desk: Desk, save: Save) -> None:
        super().__init__(desk)
        self._save, self._version, self._format, self._said = save, "report", "Markdown", ""
        # Just after a session has ended, the one to report is not the new and empty one.
        recent = desk.game.campaign.sessions[:-3:-1]
        self._number = max(recent, key=_how_full).id

    def subject(self) -> Hashable:
        return self._number, self._version

    def _draft(self) -> str:
        """Of the whole campaign, since each version keeps back what it must."""
        game = self.desk.controller.game
        session = sessions.known(game, self._number)
        if self._version != "report":
            return chronicle.full_log(game, session, self._version == "dm")
        edited, draft = find(game.campaign.reports, self._number), chronicle.report(game, session)
        return reports.brought_up(edited, draft) if edited else draft

    def _keep(self, number: int, text: str) -> Action:
        game = self.desk.controller.game
        return reports.keep(number, text, chronicle.report(game, sessions.known(game, number)))

    def _written(self) -> str:
        commit_pending()
        return _FORMATS[self._format][0](self._draft())

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self._written())
        self._said = f"Copied as {self._format}."

    def _save_as(self) -> None:
        suffix, text = _FORMATS[self._format][1], self._written()
        mark = " (DM)" if self._version == "dm" else ""
        name = f"{self.game.campaign.name} session {self._number}{mark}.{suffix}"
        self._save(name, f"{self._format} (*.{suffix})", text.encode)

    def _choose(self, field: str, value: object) -> None:
        commit_pending()
        setattr(self, field, value)

    def draw(self, ui: Pen) -> None:
        campaign, veiled = self.game.campaign, self.desk.secrets_hidden
        session = campaign.session(self._number) or self.game.session
        versions = {key: text for key, text in _VERSIONS.items() if not (veiled and key == "dm")}
        self._number = session.id
        self._version = self._version if self._version in versions else "report"
        with ui.row():
            self.heading(ui, self._said)
            self._said = ""
            ui.choice(
                "Format", {name: name for name in _FORMATS}, self._format, self.sets("_format")
            )
            ui.button("Save the report…", self._save_as)
            ui.button("Copy", self._copy, "primary", name="Copy the report")
            self.done(ui)
        with ui.row(stretch=1):
            with ui.card(key="choices", width=240), ui.scroll(gap=6):
                titles = {each.id: each.title for each in reversed(campaign.sessions)}
                ui.choice(
                    "Session", titles, self._number, partial(self._choose, "_number"), width=208
                )
                ui.choice(
                    "Version", versions, self._version, partial(self._choose, "_version"), width=208
                )
                if self._version == "report":
                    self._choices(ui, session)
            box = ui.widget(Notes, "draft", stretch=1)
            if not box.findChild(_Headings):
                _Headings(box).setDocument(box.document())
                box.setAccessibleName("The report")
            box.setReadOnly(self._version != "report")
            ui.bind(box, self._draft(), partial(self._keep, self._number))

    def _choices(self, ui: Pen, session: Session) -> None:
        ui.text(_HOW, "small")
        if not self.desk.secrets_hidden:
            self._withheld(ui, session)
        if find(self.game.campaign.reports, session.id):
            ui.text("Your edits are saved. Whatever else happens is added around them.", "small")
            tip = "From the journal, without your edits."
            ui.button("Write it afresh", reports.keep(session.id, ""), tip=tip)

    def _withheld(self, ui: Pen, session: Session) -> None:
        if dungeons := chronicle.dungeons(self.game, session):
            ui.label("NAMES THAT PLAYERS KNOW", "caption")
        for each in dungeons:
            ui.check(
                each.name[:26],
                each.known,
                partial(writing.make_known, each.id),
                name=f"Name {each.name}",
                tip=each.name,
            )
        ui.label("NOTES AND ENCOUNTERS", "caption")
        entries = enumerate(session.entries)
        notes = [
            (n, e)
            for n, e in entries
            if e.kind in TELLABLE and e.audience != "secret" and not e.struck
        ]
        for index, note in notes[-_NOTES:]:
            text = words.tidy(note.as_told.text.removeprefix("The party meets "))
            publish = partial(amendments.report, session.id, index)
            short = f"{text[:25]}…" if text[26:] else text
            ui.check(
                short, note.public, publish, name=f"Make public: {text[:60]}", tip=text[:1_000]
            )
        ticked = "Those that are ticked are public, and go in. " if notes else ""
        ui.text(
            f"{ticked}A note that starts with {edits.PUBLIC} is public at once.",
            "small",
        )
