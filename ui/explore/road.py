"""The journey that is under way."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from rules import words
from rules.characters import gear
from rules.creatures import edits
from rules.engine import Game, figures
from rules.explore import provisions
from rules.model.road import FASTEST, MILE, Journey
from rules.refusal import Refusal
from rules.road import days, journeys, pace, preview, routes
from rules.road.preview import Preview
from rules.settings import SETTINGS
from rules.town.forecast import LONGEST
from ui import theme
from ui.desk import Desk, by_id
from ui.explore.strip import TURNS, Box, TurnStrip
from ui.forms import Ask, Form
from ui.kit import keys, painting
from ui.kit.controls import Entries
from ui.kit.pen import Pen
from ui.shared import parts
from ui.shared.fields import within

_TONES = {"warn": "accent_text"}
_WARNINGS = 8


class Way(QWidget):
    """The legs from end to end, and how far along them the party is."""

    def show_way(self, legs: list[tuple[str, int]], done: float) -> None:
        self._legs, self._done = legs, done
        self.setAccessibleName("The way")
        self.setAccessibleDescription(", ".join(f"{name} {miles} miles" for name, miles in legs))
        self.setFixedHeight(theme.current().px(42))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        look = theme.current()
        px, start = look.px, 0
        scale = (self.width() - px(16)) / sum(miles for _, miles in self._legs)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(look.font(11))
            for name, miles in self._legs:
                bar = QRectF(px(8) + start * scale, px(8), max(1, miles * scale - px(3)), px(8))
                painter.fillRect(bar, look.colour("edge"))
                behind = max(0.0, min(bar.width(), (self._done - start) * scale))
                painter.fillRect(
                    QRectF(bar.x(), bar.y(), behind, bar.height()), look.colour("accent")
                )
                painter.setPen(look.colour("dim"))
                under = QRect(round(bar.x()), px(22), round(bar.width()), px(16))
                painting.write(painter, under, f"{name} · {miles:,}")
                start += miles
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(look.colour("text"))
            painter.drawEllipse(QPointF(px(8) + self._done * scale, px(12)), px(7), px(7))


def how(
    ui: Pen,
    game: Game,
    move: int | None,
    foraging: bool,
    change: Callable[[int | None, bool], object],
) -> None:
    """Within a row."""

    def set_move(text: str) -> object:
        text = text.strip(" '’′")
        return change(within("A movement rate", 1, FASTEST, text) if text else None, foraging)

    who = pace.slowest(game)
    with ui.row("move", gap=6):
        ui.label("Move", "dim")
        tip = "Feet a turn, of mounts or a boat. Left empty, the party walks at its slowest pace."
        afoot = f"{figures.movement(game, who)}′, as {who.name} walks" if who else "Of a mount"
        ui.field("Movement", move or "", set_move, hint=afoot, tip=tip, width=210)
    tip = "It does not slow the march. What is found is eaten that night, in place of rations."
    ui.check("Forage on the way", foraging, partial(change, move), tip=tip)
    share = partial(edits.set_house_rule, "share_food")
    ui.check("Share the food", game.rules.share_food, share, tip=SETTINGS["share_food"].text)


def forecast(ui: Pen, game: Game, found: Preview, distance: str) -> None:
    rests = f", {found.rests:,} of them at rest" if found.rests else ""
    ui.text(f"{distance}: {words.counted(len(found.stages), 'day')}{rests}", "name")
    camps = f", after {words.counted(found.nights, 'night')} in camp" if found.nights else ""
    late = " Part of today is gone, so the first day is short." if found.late else ""
    ui.text(f"Arrives {game.calendar.when(found.arrival)}{camps}, if nothing holds them up.{late}")
    for text, tone in found.warnings[:_WARNINGS]:
        ui.text(f"Secret · {text}" if tone == "secret" else text, tone)
    if found.nights and not any(tone in ("bad", "warn") for _, tone in found.warnings):
        ui.text("There is food for everyone, and nobody's wound kills them on the way.", "good")


def buttons(ui: Pen, desk: Desk, journey: Journey) -> None:
    game = desk.game
    busy = game.busy or (days.UNSETTLED if game.campaign.delve.encounter else "")
    begun = busy or ("This day has begun. Finish it first." if journey.today else "")
    resting = days.rest_due(game) and not journey.today
    text = "Finish the day" if journey.today else "Day of rest" if resting else "Next day"
    tip = "The march, the checks, and a night in camp with its rations and wages."
    ui.button(text, days.go_on(), "primary", key="N", tip=tip, why_not=busy, width=138)
    tip = "Day after day, with rests when they are due, until something happens."
    ui.button("Go on", days.go_on(LONGEST), key="P", tip=tip, why_not=busy)
    others: Entries = [
        ("Rest for a day", days.go_on(1, "rest")),
        ("March on without rest", days.go_on(1, "march") if resting else None),
        (
            f"A forced march: ×{pace.figure(pace.FORCED)}, and then a day's rest",
            days.go_on(1, "forced march"),
        ),
        ("Hunt for a day", days.go_on(1, "hunt")),
    ]
    entries: Entries = [
        *([(begun, None)] if begun else others),
        None,
        ("Several days…", partial(ask_days, desk)),
    ]
    ui.menu(
        "Instead",
        lambda: entries,
        name="Another kind of day",
        tip="Rest, a forced march, or hunting.",
    )


def ask_days(desk: Desk) -> None:
    field, hint = Ask("Days", 3, limits=(1, LONGEST)), "It stops at the first thing that happens."
    desk.ask(Form("Days of the journey.", "Travel", days.go_on, field, hint=hint))


def _previewed(game: Game, _: None) -> Preview | str:
    try:
        return preview.of(game, journeys.under_way(game))
    except Refusal as fault:
        return str(fault)


def coming(ui: Pen, desk: Desk) -> None:
    game, boxes = desk.game, list[Box]()
    found = "" if desk.secrets_hidden else game.just_now(_previewed, None)
    for stage in [] if isinstance(found, str) else found.stages[:TURNS]:
        ground = ", ".join(game.book.terrain(key).name.lower() for key in stage.ground)
        lines = [(ground or (stage.doing if stage.doing not in days.MOVING else "camp"), "dim")]
        lines += [(text, _TONES.get(tone, tone)) for text, tone in stage.news]
        boxes.append(Box(f"{words.ordinal(stage.number)} day", lines, [text for text, _ in lines]))
    ui.widget(TurnStrip).show_boxes("The coming days", boxes)


def card(ui: Pen, desk: Desk, journey: Journey) -> None:
    game = desk.game
    if desk.secrets_hidden:
        ui.text(
            f"The way, and how far along it they are, is hidden. {keys.secrets()} shows it.",
            "small",
        )
        return
    with ui.row("heading", gap=8) as row:
        row.setFixedHeight(ui.look.px(26))
        ui.label(routes.title(game, journey.route), "name", stretch=1)
        if journey.astray:
            ui.chip(
                f"lost{'' if journey.today else ' yesterday'}: they do not know",
                "secret",
                "They get no nearer until a morning's roll puts them right.",
            )
        ui.button("Turn back", journeys.turn_back(), "link", why_not=game.busy)
        parts.options(ui, "the journey", partial(_options, desk, journey))
    legs = [(game.book.terrain(leg.terrain).name, leg.miles) for leg in journey.route.legs]
    ui.widget(Way).show_way(legs, journey.done / MILE)
    with ui.column("forecast", gap=2):
        if isinstance(found := game.just_now(_previewed, None), str):
            ui.text(found, "warn")
        else:
            forecast(ui, game, found, f"{pace.miles(journey.left)} to go")
    packs = [f"{who.name} {provisions.rations(who)}" for who in provisions.mouths(game)]
    ui.text(f"Rations: {words.some(packs, 20)}.", "small")
    with ui.flow("how", gap=12):
        how(ui, game, journey.move, journey.foraging, journeys.set_travel)


def _options(desk: Desk, journey: Journey) -> Entries:
    def ask_miles() -> None:
        field = Ask("Miles", journey.done // MILE, limits=(0, journey.route.miles))
        hint = "No time passes, and they are no longer lost."
        desk.ask(
            Form(
                "How far has the party come?",
                "Set it",
                journeys.set_progress,
                field,
                hint=hint,
                secret=True,
            )
        )

    def ask_food() -> None:
        people = by_id(provisions.mouths(desk.game))
        fields = (
            Ask("Rations", 7, limits=(1, 999)),
            Ask("Carried by", next(iter(people), None), people),
        )
        add = lambda count, who: gear.add(who, f"{count} standard rations")  # noqa: E731
        desk.ask(Form("Food is got.", "Add it", add, *fields, hint="A ration feeds one for a day."))

    return [
        ("Set how far they have come…", ask_miles),
        ("Add food, from a hunt or a farm…", ask_food if desk.game.party else None),
        ("Make for somewhere else…", partial(desk.host.open, "journey")),
        ("Break off the journey here", journeys.leave_the_road()),
    ]
