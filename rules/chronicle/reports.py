"""Keeping a session's report as the DM has edited it."""

from rules.chronicle import sessions
from rules.engine import Play, action
from rules.model.journal import Report
from rules.model.record import put, without
from rules.refusal import Refusal

LONGEST = 200_000  # characters


@action("edit report", aside=True)
def keep(play: Play, session: int, text: str) -> str:
    """With no text it is written from the journal again."""
    if (over := len(text) - LONGEST) > 0:
        raise Refusal(f"A report is at most {LONGEST:,} characters, and that is {over:,} over.")
    report = Report(session, text, len(sessions.known(play, session).entries))
    kept = play.campaign.reports
    play.change(reports=put(kept, report) if text.strip() else without(kept, session))
    return "the edit of the report" if text.strip() else "writing the report afresh"
