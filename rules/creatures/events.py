"""Events on the calendar. Each comes with the midnight that begins its day."""

from rules import clock, words
from rules.engine import Game, Play, action
from rules.model.calendar import Event
from rules.model.journal import Audience
from rules.model.record import find, put, without
from rules.refusal import Refusal

LONGEST = 500  # characters


def on_days(game: Game, days: range) -> list[tuple[int, Event]]:
    """In order, each with its first day among them."""
    found = ((each.next_day(game.calendar, days.start), each) for each in game.campaign.events)
    return sorted(
        ((day, e) for day, e in found if day is not None and day in days), key=lambda pair: pair[0]
    )


def between(game: Game, start: int, end: int) -> list[tuple[int, Event]]:
    days = range(clock.day(start) + 1, clock.day(end) + 1)
    return on_days(game, days) if days else []


def days_before_a_stop(game: Game, days: int) -> int:
    """Of so many that are to pass. The last of them ends on the day of the first event."""
    coming = between(game, game.clock, game.clock + days * clock.DAY)
    return coming[0][0] - clock.day(game.clock) if coming else days


def come(play: Play, since: int) -> bool:
    """True if any has."""
    for day, event in (passed := between(play, since, play.clock)):
        play.change(events=put(play.campaign.events, event.but(due=True)))
        audience: Audience = "secret" if event.secret else "public"
        text = words.sentence(event.text)
        play.log("note", text, play.calendar.title(day), (), audience, tale="story")
    return bool(passed)


def _known(game: Game, id: int) -> Event:
    if (event := find(game.campaign.events, id)) is None:
        raise Refusal("That is no longer on the calendar.")
    return event


@action("keep event")
def keep(play: Play, event: Event) -> str:
    """One with no id is new."""
    if not 0 < len(text := words.tidy(event.text)) <= LONGEST:
        raise Refusal(f"Say what happens, in up to {LONGEST} characters.")
    new = event.but(id=_known(play, event.id).id if event.id else play.new_id(), text=text)
    play.change(events=put(play.campaign.events, new))
    return "the change to the event" if event.id else "adding the event"


@action("remove event")
def remove(play: Play, event: int) -> str:
    play.change(events=without(play.campaign.events, _known(play, event).id))
    return "removing the event"


@action("note event")
def note(play: Play, event: int) -> str:
    play.change(events=put(play.campaign.events, _known(play, event).but(due=False)))
    return "noting the event"
