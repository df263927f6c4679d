"""Giving the present session its number."""

from rules.chronicle import sessions
from ui.desk import Desk
from ui.forms import Ask, Form


def ask_number(desk: Desk) -> None:
    field = Ask("This is session", desk.game.session.id, limits=(1, sessions.LAST))
    hint = "Any earlier sessions count back from it, with their judgements."
    desk.ask(Form("Number the sessions.", "Number them", sessions.renumber, field, hint=hint))
