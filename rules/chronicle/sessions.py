"""Game sessions, which number the judgements and divide the journal."""

from datetime import date
from typing import Any

from rules.combat import outcome
from rules.engine import Game, Play, action
from rules.model.character import Attendance, Character
from rules.model.journal import Session
from rules.model.record import put
from rules.refusal import Refusal

LAST = 99_999


def known(game: Game, number: int) -> Session:
    if (session := game.campaign.session(number)) is None:
        raise Refusal(f"There is no session {number}.")
    return session


def attendance(game: Game, number: int) -> list[tuple[Character, Attendance]]:
    """Who came. For the session under way, it is as they stand now."""
    everyone = game.campaign.characters
    if number != game.session.id:
        return [(c, each) for c in everyone for each in c.attended if each.session == number]
    came = game.session.players | {c.id for c in game.present if not c.statue}
    came |= {c.id for c in everyone if c.fate and c.fate.session == number}
    return [
        (c, Attendance(number, c.level, c.xp)) for c in everyone if c.id in came and c.on_roster
    ]


def _ends(number: int) -> str:
    return f"Session {number} ends"


@action("next session")
def next_session(play: Play) -> str:
    """The new one takes its date from its first entry, which may be next week."""
    number = play.session.id
    for character, stands in attendance(play, number):
        play.put(character.but(attended=(*character.attended, stands)))
    if text := outcome.so_far(play):
        play.log("combat", text, tale="story")
    play.log("heading", _ends(number))
    play.change(sessions=(*play.result().sessions, Session(number + 1)))
    return f"ending session {number}"


@action("set date")
def set_date(play: Play, session: int, text: str) -> str:
    try:
        day = date.fromisoformat(text.strip())
    except ValueError:
        raise Refusal("Write the date as year-month-day, such as 2027-01-31.") from None
    dated = known(play, session).but(date=day.isoformat())
    play.change(sessions=put(play.campaign.sessions, dated))
    return f"the date of session {session}"


def _renumbered(who: Character, step: int) -> Character:
    def each(records: tuple[Any, ...]) -> tuple[Any, ...]:
        """Session 0 is whatever came before the first."""
        return tuple(r.but(session=r.session + step) if r.session else r for r in records)

    if soul := who.soul:
        soul = soul.but(
            ledger=each(soul.ledger), corrections=each(soul.corrections), deeds=each(soul.deeds)
        )
    return who.but(soul=soul, attended=each(who.attended), fate=who.fate and each((who.fate,))[0])


def _moved(session: Session, step: int) -> Session:
    for last in session.entries[-1:]:
        if last.text == _ends(session.id):
            renamed = last.but(text=_ends(session.id + step))
            session = session.amended(len(session.entries) - 1, renamed)
    return session.but(id=session.id + step)


@action("number sessions")
def renumber(play: Play, number: int) -> str:
    """The present session takes that number, and the earlier ones count back from it."""
    campaign, step = play.campaign, number - play.session.id
    if not (least := len(campaign.sessions)) <= number <= LAST:
        raise Refusal(f"This session can have a number from {least:,} to {LAST:,}.")
    if step:
        play.change(
            first_session=campaign.first_session + step,
            sessions=tuple(_moved(session, step) for session in campaign.sessions),
            characters=tuple(_renumbered(each, step) for each in campaign.characters),
            reports=tuple(report.but(id=report.id + step) for report in campaign.reports),
        )
    return "numbering the sessions"
