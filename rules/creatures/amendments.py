"""Putting the journal right. Only its words change, and nothing that they tell of."""

from rules import words
from rules.creatures.edits import LONGEST_NOTE
from rules.engine import Play, action
from rules.model.journal import TELLABLE, Entry, Session
from rules.model.record import put
from rules.refusal import Refusal


def _line(play: Play, session: int, index: int) -> tuple[Session, Entry]:
    found = play.campaign.session(session)
    if found is None or not 0 <= index < len(found.entries):
        raise Refusal("That line is no longer in the journal.")
    return found, found.entries[index]


@action("strike line")
def strike(play: Play, session: int, index: int, struck: bool = True) -> str:
    """The DM still sees it, struck through. A summary takes its parts with it."""
    book, _ = _line(play, session, index)
    for at in (index, *book.parts_of(index)):
        book = book.amended(at, book.entries[at].but(struck=struck))
    play.change(sessions=put(play.campaign.sessions, book))
    return "striking out a line" if struck else "restoring a line"


@action("report line")
def report(play: Play, session: int, index: int, wanted: bool) -> str:
    """In the report, or out of it. A note or a meeting is public only while it is in."""
    book, entry = _line(play, session, index)
    if entry.kind in TELLABLE:
        entry = entry.but(audience="public" if wanted else "referee")
    elif entry.audience != "public":
        raise Refusal(
            "The players have not been told that. Write it as a note, and make that public."
        )
    new = book.amended(index, entry.but(tale=(entry.tale or "story") if wanted else None))
    play.change(sessions=put(play.campaign.sessions, new))
    return "the change to the report"


@action("reword line")
def reword(play: Play, session: int, index: int, text: str) -> str:
    """What it said before is kept in its arithmetic, which players never see."""
    book, entry = _line(play, session, index)
    if not 0 < len(text := text.strip()) <= LONGEST_NOTE:
        raise Refusal(
            f"A line has up to {LONGEST_NOTE:,} characters. To be rid of it, strike it out."
        )
    if text != entry.as_told.text:
        detail = words.dotted(entry.detail, f"Was: {entry.text}")
        new = book.amended(index, entry.but(text=text, detail=detail, told=""))
        play.change(sessions=put(play.campaign.sessions, new))
    return "rewording a line"
