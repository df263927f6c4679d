"""The calendar, a month at a time."""

from functools import partial

from rules import clock, words
from rules.chronicle import dates
from rules.creatures import events
from rules.engine import Action
from rules.model.calendar import Event
from rules.views import month
from rules.views.month import Item
from ui.calendar.month import MonthGrid, shown, tone
from ui.calendar.numbering import ask_number
from ui.desk import Desk, Page
from ui.forms import Ask, Form
from ui.kit.pen import Pen
from ui.shared import parts

_ROLES = {"bad": "bad", "secret": "secret", "dim": "dim"}
_STOPS = "Time stops for it, and it comes up in the strip."


class CalendarPage(Page):
    title = "Calendar"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._day = clock.day(desk.game.clock)
        self._secret, self._yearly = True, False

    def _go_to(self, text: str) -> None:
        self._day = dates.read(self.game, text)

    def draw(self, ui: Pen) -> None:
        game, choose = self.game, self.sets("_day")
        calendar, today = game.calendar, clock.day(game.clock)
        days = calendar.page(self._day)
        with ui.row():
            ui.button("‹", partial(choose, calendar.page(days[0] - 1)[0]), name="Month before")
            ui.button("›", partial(choose, days.stop), name="Next month")
            ui.label(calendar.page_title(self._day), "title", stretch=1)
            ui.button("Today", partial(choose, today))
            tip = "A date, or +10 for ten days from today."
            ui.line("Go to a date", self._go_to, hint="Go to a date…", width=112, tip=tip)
            self.done(ui)
        items = month.of(game, days)
        with ui.scroll():
            self.first_stop = grid = ui.widget(MonthGrid, stretch=1)
            grid.on_choose = choose
            grid.show_month(calendar, today, self._day, items)
        with ui.card(key="day", gap=4):
            self._chosen(ui, self._day - today, items.get(self._day, []))
        with ui.row("setting"):
            text = (
                "Change the months" if calendar.months else "Name the months, and give today's date"
            )
            ui.button(
                text, partial(self.desk.host.open, "set calendar"), "link", name="Set the calendar"
            )
            ui.button("Number the sessions", partial(ask_number, self.desk), "link")
            ui.stretch()

    def _chosen(self, ui: Pen, ahead: int, items: list[Item]) -> None:
        calendar, span = self.game.calendar, words.counted(abs(ahead), "day")
        with ui.row("date"):
            ui.label(words.dotted(calendar.weekday(self._day), calendar.title(self._day)), "name")
            ui.label(
                f"in {span}" if ahead > 0 else f"{span} ago" if ahead else "today", "dim", stretch=1
            )
        low = self.height() < ui.look.px(480)  # as at a large zoom, where the month needs the room
        with ui.column("items"), ui.scroll(gap=2, height=26 if low else 58):
            for index, item in enumerate(items):
                with ui.row(index, gap=6):
                    self._item(ui, item)
            if not items:
                ui.text("Nothing falls on this day.", "small")
        with ui.row("adding", gap=8):
            ui.line(
                "Add an event", self._add, hint="Add an event on this day…", stretch=1, tip=_STOPS
            )
            tip = "Only you see it. Otherwise the players hear of it when it comes."
            ui.check("Secret", self._secret, self.sets("_secret"), tip=tip)
            if calendar.months:
                ui.check("Every year", self._yearly, self.sets("_yearly"))

    def _add(self, text: str) -> Action:
        """The ticks go back, or a plot that is typed after a feast would be public."""
        event = Event(0, self._day, text, self._secret, self._yearly)
        self._secret, self._yearly = True, False
        return events.keep(event)

    def _item(self, ui: Pen, item: Item) -> None:
        ui.label(shown(item), _ROLES.get(tone(item), ""), stretch=1, tip=item.text)
        if event := item.event:
            if not event.secret:
                ui.chip("public", "warn")
            if event.yearly:
                ui.chip("every year")
            ui.button("Edit", partial(self._ask_edit, event), "link", name=f"Edit: {event.text}")
            ui.button("Remove", events.remove(event.id), "link", name=f"Remove: {event.text}")

    def _ask_edit(self, event: Event) -> None:
        def change(text: str, day: str, secret: bool, yearly: bool = False) -> Action:
            return events.keep(
                event.but(text=text, day=dates.read(game, day), secret=secret, yearly=yearly)
            )

        game = self.game
        fields = [
            Ask("What happens", event.text, width=280),
            parts.ask_day(game, event.day),
            Ask("Secret", event.secret),
        ]
        fields += [Ask("Every year", event.yearly)] if game.calendar.months else []
        self.desk.ask(Form("Change the event.", "Change it", change, *fields, secret=event.secret))
