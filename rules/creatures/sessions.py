"""Game sessions, which number the judgements and divide the journal."""

from datetime import date

from rules.engine import Play, action
from rules.model.journal import Session
from rules.model.record import put
from rules.refusal import Refusal


@action("next session")
def next_session(play: Play) -> str:
    """The new one takes its date from its first entry, which may be next week."""
    number = play.session.id
    play.log("heading", f"Session {number} ends")
    play.change(sessions=(*play.result().sessions, Session(number + 1)))
    return f"ending session {number}"


@action("set date")
def set_date(play: Play, session: int, text: str) -> str:
    try:
        day = date.fromisoformat(text.strip())
    except ValueError:
        raise Refusal("Write the date as year-month-day, such as 2027-01-31.") from None
    sessions = play.campaign.sessions
    if not 1 <= session <= len(sessions):
        raise Refusal(f"There is no session {session}.")
    play.change(sessions=put(sessions, sessions[session - 1].but(date=day.isoformat())))
    return f"the date of session {session}"
