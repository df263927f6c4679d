"""The DM's own months, weekdays and year."""

from functools import partial

from rules import clock, words
from rules.chronicle import dates
from rules.model.calendar import Calendar
from rules.refusal import Refusal
from ui.desk import Desk, Page
from ui.kit.controls import Entries
from ui.kit.fields import Notes
from ui.kit.handling import commit_pending
from ui.kit.pen import Pen

# Each has its months, and its weekdays.
_STARTS = {
    "Twelve months of 30 days": dates.STARTER,
    "January to December": (
        "January 31, February 28, March 31, April 30, May 31, June 30, July 31, August 31, "
        "September 30, October 31, November 30, December 31",
        "Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday",
    ),
    "Plain day numbers": ("", ""),
}
_MONTHS = "One to a line, each with its days: Thaw 30. A month of one day is a feast."


class SettingPage(Page):
    title = "Set the calendar"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        calendar, today = desk.game.calendar, clock.day(desk.game.clock)
        self._hold(calendar)
        self._today = calendar.but(era="").name(today) if calendar.months else ""
        self._era, self._weekday = calendar.era, calendar.column(today)

    def _hold(self, calendar: Calendar) -> None:
        self._months = "\n".join(f"{month.name} {month.days}" for month in calendar.months)
        self._weekdays = "\n".join(calendar.weekdays)

    def _start_from(self, months: str, weekdays: str) -> None:
        self._hold(calendar := Calendar(dates.read_months(months), dates.read_weekdays(weekdays)))
        self._today = f"1 {calendar.months[0].name} 1000" if months else ""

    def _starts(self) -> Entries:
        return [(name, partial(self._start_from, *parts)) for name, parts in _STARTS.items()]

    def _drafted(self) -> Calendar:
        return dates.drafted(
            self.game, self._months, self._weekdays, self._today, self._weekday, self._era
        )

    def _use(self) -> None:
        commit_pending()
        if self.perform(dates.set_calendar(self._drafted())):
            self.leave()

    def _reading(self) -> tuple[str, str]:
        try:
            calendar = self._drafted()
        except Refusal as fault:
            return str(fault), "warn"
        today = clock.day(self.game.clock)
        said = f"Today is {words.tidy(f'{calendar.weekday(today)} {calendar.name(today)}')}."
        months = words.counted(len(calendar.months), "month")
        year = f"{words.counted(calendar.year_length, 'day')}, in {months}"
        return f"{said} A year has {year}." if calendar.months else said, "strong"

    def draw(self, ui: Pen) -> None:
        with ui.row():
            self.heading(ui, "No time passes: the days only get their names.")
            ui.button("Use this calendar", self._use, "primary")
            self.done(ui, "Cancel")
        with ui.scroll(), ui.card(key="calendar"):
            with ui.row("start"):
                ui.menu("Start from", self._starts)
                ui.text(
                    "or type your own, or paste them. With no months, days go by their numbers.",
                    stretch=1,
                )
            with ui.row("lists"):
                with ui.labelled("Months, in order", stretch=1):
                    self.first_stop = self._list(ui, "Months", "_months", _MONTHS)
                with ui.labelled("Weekdays, if they have names", stretch=1):
                    self._list(ui, "Weekdays", "_weekdays", "One to a line.")
            with ui.flow("today", gap=8):
                self._present(ui)
            ui.text(*self._reading())

    def _list(self, ui: Pen, name: str, field: str, hint: str) -> Notes:
        """It is read as it is typed."""
        box = ui.notes(name, getattr(self, field), self.sets(field), 270)
        if box.placeholderText() != hint:
            box.setPlaceholderText(hint)
            box.textChanged.connect(lambda: self.handle(self.sets(field), box.toPlainText()))
        return box

    def _present(self, ui: Pen) -> None:
        with ui.labelled("Today's date in the game"):
            keep, hint = self.sets("_today"), "14 Harvestmoon 1183"
            ui.line("Today's date", value=self._today, on_text=keep, hint=hint, width=240)
        with ui.labelled("After the year"):
            ui.line(
                "After the year",
                value=self._era,
                on_text=self.sets("_era"),
                hint="Such as AR",
                width=110,
            )
        try:
            week = dict(enumerate(dates.read_weekdays(self._weekdays)))
        except Refusal:
            week = {}
        if week:
            self._weekday %= len(week)
            with ui.labelled("Today's weekday"):
                ui.choice("Today's weekday", week, self._weekday, self.sets("_weekday"), most=200)
