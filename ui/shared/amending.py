"""What can be done to a line of the journal."""

from functools import partial

from rules.creatures import amendments
from rules.model.journal import TELLABLE, Entry
from ui.desk import Desk
from ui.forms import Ask, Form
from ui.kit.handling import Handler


def choices(desk: Desk, session: int, index: int, entry: Entry) -> list[tuple[str, Handler]]:
    def ask() -> None:
        hint = "Only the words change. Correct any hit points on the card or the sheet."
        text = Ask("The line", entry.as_told.text, width=560)
        reword = partial(amendments.reword, session, index)
        desk.ask(Form("Reword a line of the journal.", "Reword it", reword, text, hint=hint))

    strike = amendments.strike(session, index, not entry.struck)
    texts = (
        ("Make it public", "Make it private")
        if entry.kind in TELLABLE
        else ("Put it in the report", "Leave it out of the report")
    )
    reported = bool(entry.tale) and entry.audience == "public"
    report = texts[reported], amendments.report(session, index, not reported)
    offered = entry.kind in TELLABLE or entry.audience == "public"
    return [
        ("Restore" if entry.struck else "Strike out", strike),
        ("Reword…", ask),
        *([report] if offered else []),
    ]
