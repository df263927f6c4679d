"""The DM's calendar, which gives the clock's days their names, and what is to happen on them."""

from typing import Annotated

from msgspec import Meta, Struct

from rules import clock, words
from rules.model.record import Record
from rules.model.terms import Name

LONGEST_MONTH, MOST_MONTHS, LONGEST_WEEK, LAST_YEAR = 100, 40, 12, 99_999
PLAIN_PAGE = 28  # days that are shown together, where there are no months


class Month(Record, frozen=True):
    name: Name
    days: Annotated[int, Meta(ge=1, le=LONGEST_MONTH)]


class Date(Struct, frozen=True):
    year: int
    month: int  # the first is 0
    day: int  # the first is 1


class Calendar(Record, frozen=True):
    """A `day` is always the clock's, whose first is 1. With no months, that is also its name."""

    months: tuple[Month, ...] = ()
    weekdays: tuple[Name, ...] = ()
    era: str = ""  # follows the year
    began: int = 0  # days from the start of the year 0 to the clock's first
    began_on: int = 0  # which weekday that was

    @property
    def year_length(self) -> int:
        return sum(month.days for month in self.months)

    def date(self, day: int) -> Date:
        year, left = divmod(self.began + day - 1, self.year_length)
        month = 0
        while left >= self.months[month].days:
            left, month = left - self.months[month].days, month + 1
        return Date(year, month, left + 1)

    def day(self, date: Date) -> int:
        before = sum(month.days for month in self.months[: date.month])
        return date.year * self.year_length + before + date.day - self.began

    def column(self, day: int) -> int:
        """Its place in the week."""
        return (self.began_on + day - 1) % (len(self.weekdays) or 7)

    def weekday(self, day: int) -> str:
        return self.weekdays[self.column(day)] if self.weekdays else ""

    def name(self, day: int) -> str:
        """As within a sentence: "14 Harvestmoon 1183", or "day 14"."""
        if not self.months:
            return f"day {words.figure(day)}"
        date = self.date(day)
        month = self.months[date.month]
        number = date.day if month.days > 1 else ""  # a month of one day is a feast
        return words.tidy(f"{number} {month.name} {date.year} {self.era}")

    def title(self, day: int) -> str:
        return self.name(day) if self.months else self.name(day).capitalize()

    def span(self, first: int, last: int) -> str:
        """With what the two share said once: "6 to 8 Harvestmoon 1183"."""
        start, end = self.name(first), self.name(last)
        if first == last or not self.months:
            return start if first == last else f"{start} to {end}"
        if self.date(first).year == (year := self.date(last).year):
            same = self.page_title(last) if last in self.page(first) else f"{year} {self.era}"
            start = start.removesuffix(same.strip()).strip()
        return f"{start} to {end}"

    def on(self, time: int) -> str:
        return self.name(clock.day(time))

    def when(self, time: int) -> str:
        return f"{self.title(clock.day(time))}, {clock.hour(time)}"

    def page(self, day: int) -> range:
        """The days of its month."""
        if not self.months:
            first = day - (day - 1) % PLAIN_PAGE
            return range(first, first + PLAIN_PAGE)
        date = self.date(day)
        return range(first := day - date.day + 1, first + self.months[date.month].days)

    def page_title(self, day: int) -> str:
        if not self.months:
            return f"Days {words.figure(self.page(day)[0])} to {words.figure(self.page(day)[-1])}"
        date = self.date(day)
        return words.tidy(f"{self.months[date.month].name} {date.year} {self.era}")


class Event(Record, frozen=True):
    id: int
    day: int
    text: Annotated[str, Meta(min_length=1)]
    secret: bool = True
    yearly: bool = False
    due: bool = False  # its day has come, and the DM has yet to say that it is seen to

    def next_day(self, calendar: Calendar, first: int) -> int | None:
        """When it falls, on or after that day."""
        if self.day >= first:
            return self.day
        if self.yearly and calendar.months:
            return first + (self.day - first) % calendar.year_length
        return None
