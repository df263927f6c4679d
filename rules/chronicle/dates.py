"""Reading dates and months as the DM types them, and setting the calendar."""

import re

from rules import clock, words
from rules.engine import Game, Play, action
from rules.model.calendar import (
    LAST_YEAR,
    LONGEST_MONTH,
    LONGEST_WEEK,
    MOST_MONTHS,
    Calendar,
    Date,
    Event,
    Month,
)
from rules.refusal import Refusal

USUAL_MONTH = 30  # days, where none are given
STARTER = (
    "Deepwinter, Wolfmoon, Thaw, Seedtime, Blossom, Longday, Haymonth, Highsun, Harvestmoon, "
    "Leaffall, Mistmoon, Firstfrost",
    "Sunday, Moonday, Forgeday, Marketday, Thunderday, Fastday, Restday",
)
_LONGEST_TEXT = 5_000
_AHEAD = re.compile(r"\+ ?(\d{1,6})(?: days?)?|in (\d{1,6}) days?")
_NUMBER = re.compile(r"(?:day )?(\d{1,3}(?:,\d{3})+|\d{1,9})")
_DAYS = r"\d{1,9}(?: days?)?"
_MONTH = re.compile(rf"(?i)(?:\d\d?[.)] )?(?:({_DAYS}) (\D.*)|(.*?)[ :=(–—-]*({_DAYS})?\)?)")


def read(game: Game, text: str, past: bool = False) -> int:
    """A date, the number of a day where there are no months, or "+3" for three days on.

    With no year it is the next such day, or one of late. If it must be `past`, it is the last.
    """
    calendar, today, plain = game.calendar, clock.day(game.clock), words.tidy(text[:200]).lower()
    if ahead := _AHEAD.fullmatch(plain):
        return today + int(ahead[1] or ahead[2])
    if calendar.months:
        year, length = calendar.date(today).year, calendar.year_length
        day, again = (calendar.day(read_date(calendar, text, each)) for each in (year, year + 1))
        first = today - length + 1 if past else today - min(USUAL_MONTH, length // 4)
        return day if day == again else first + (day - first) % length
    if not (number := _NUMBER.fullmatch(plain)):
        raise Refusal(f"“{text.strip()[:40]}” is not a day. Give its number, such as {today}.")
    return int(number[1].replace(",", ""))


def _folded(text: str) -> str:
    return re.sub("['’]", "", words.tidy(text).casefold())


def _month_in(calendar: Calendar, text: str) -> tuple[int, str] | None:
    """With the rest of the text. The start of a name will do, if no other starts so."""
    names = [_folded(month.name) for month in calendar.months]
    for name in sorted(names, key=len, reverse=True):
        if found := re.search(rf"(?<![^\W\d]){re.escape(name)}(?![^\W\d])", text):
            return names.index(name), f"{text[: found.start()]} {text[found.end() :]}"
    for word in re.findall(r"(?<!\w)[^\W\d]{3,}", text):
        meant = [n for n, name in enumerate(names) if name.startswith(word)]
        if len(meant) > 1:
            both = words.listed((calendar.months[n].name for n in meant), "or")
            raise Refusal(f"“{word}” could be {both}.")
        if meant:
            return meant[0], text.replace(word, " ", 1)
    return None


def read_date(calendar: Calendar, text: str, year: int | None) -> Date:
    """Such as "14 Harvestmoon 1183" or "Harv 14th". `year` stands in for one that is not given."""
    plain = re.sub(r"(?<=\b\d),(?=\d{3}\b)", "", _folded(text[:200]))
    example = f"such as 1 {calendar.months[0].name} {year or 1183}"
    if (found := _month_in(calendar, plain)) is None:
        raise Refusal(f"“{text.strip()[:40]}” names none of the months. Give a date {example}.")
    month = calendar.months[found[0]]
    rest = found[1].replace(_folded(calendar.era), " ") if calendar.era else found[1]
    numbers = [int(each[:9]) for each in re.findall(r"\d+", rest)]
    if month.days == 1 and len(numbers) < 2 and (numbers != [1] or year is None):
        numbers.insert(0, 1)
    if len(numbers) == 1 and year is not None:
        numbers.append(year)
    if len(numbers) != 2:
        raise Refusal(f"Give the day, the month and the year, {example}.")
    if not 1 <= numbers[0] <= month.days:
        raise Refusal(f"{month.name} has {words.counted(month.days, 'day')}.")
    if numbers[1] > LAST_YEAR:
        raise Refusal(f"A year is from 0 to {LAST_YEAR:,}.")
    return Date(numbers[1], found[0], numbers[0])


def _listed(text: str) -> list[str]:
    if len(text) > _LONGEST_TEXT:
        raise Refusal(f"That is too long for a calendar: the most is {_LONGEST_TEXT:,} characters.")
    # "Thaw, 30" and a spreadsheet's two cells are one month.
    text = re.sub(rf"[,\t] *({_DAYS}) *(?=$|[,;\t\r\n])", r" \1", text)
    parts = (words.tidy(part).lstrip("-*• ") for part in re.split(r"[,;\t\n]", text))
    return list(filter(None, parts))


def _unlike(names: list[str], what: str, most: int) -> None:
    if len(names) > most:
        raise Refusal(f"A calendar has at most {most} {what}.")
    folded = list(map(_folded, names))
    if twice := next((name for name in names if folded.count(_folded(name)) > 1), None):
        raise Refusal(f"Two {what} are called “{twice}”. Give each a name of its own.")


def read_months(text: str) -> tuple[Month, ...]:
    """Such as "Thaw 30", a line each or with commas between."""
    months = []
    for part in _listed(text):
        found = _MONTH.fullmatch(part)
        assert found
        name, given = found[2] or found[3], found[1] or found[4]
        days = int(given.split()[0]) if given else USUAL_MONTH
        if not name:
            raise Refusal(f"“{part}” needs the month's name before it.")
        if not 1 <= days <= LONGEST_MONTH:
            raise Refusal(f"A month has from 1 to {LONGEST_MONTH} days, and “{part[:40]}” has not.")
        months.append(Month(words.name(name), days))
    _unlike([month.name for month in months], "months", MOST_MONTHS)
    return tuple(months)


def read_weekdays(text: str) -> tuple[str, ...]:
    names = list(map(words.name, _listed(text)))
    _unlike(names, "weekdays", LONGEST_WEEK)
    return tuple(names)


def drafted(game: Game, months: str, weekdays: str, today: str, weekday: int, era: str) -> Calendar:
    """The calendar in which the present day has that date, and that place in the week."""
    now, week = clock.day(game.clock), read_weekdays(weekdays)
    calendar = Calendar(read_months(months), week, words.name(era) if era.strip() else "")
    if calendar.months:
        calendar = calendar.but(began=calendar.day(read_date(calendar, today, None)) - now)
    return calendar.but(began_on=(weekday - now + 1) % len(week) if week else 0)


def _redated(event: Event, old: Calendar, new: Calendar) -> Event:
    """It keeps its date, where both have months. A month is known by its name, or its place."""
    if not (old.months and new.months):
        return event
    date, names = old.date(event.day), [month.name for month in new.months]
    name = old.months[date.month].name
    month = names.index(name) if name in names else min(date.month, len(names) - 1)
    return event.but(day=new.day(Date(date.year, month, min(date.day, new.months[month].days))))


@action("set calendar")
def set_calendar(play: Play, calendar: Calendar) -> str:
    """No time passes: the days only get other names."""
    if calendar != (old := play.calendar):
        events = tuple(_redated(event, old, calendar) for event in play.campaign.events)
        play.change(calendar=calendar, events=events)
        play.log("ruling", f"The calendar is set. Today is {calendar.on(play.clock)}.")
    return "setting the calendar"
