"""Small pieces that pages are made of."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import cast

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy

from rules.engine import Action, Game
from rules.model.character import Character
from rules.town import hiring, locations
from rules.views import veil
from ui.desk import Desk
from ui.forms import Ask
from ui.kit.boxes import set_role
from ui.kit.controls import Check, Entries, Label, plain_tip
from ui.kit.handling import Handler, fire
from ui.kit.pen import Pen

TRIAL_TIP = "Plays it many times in secret, and shows the odds. Nothing is changed."


@contextmanager
def captioned(ui: Pen, caption: str) -> Iterator[None]:
    """A card's first row, of one height with links in it or none."""
    with ui.row("caption") as row:
        row.setFixedHeight(ui.look.px(20))
        ui.label(caption.upper(), "caption", stretch=1)
        yield


def caption(ui: Pen, text: str) -> None:
    """Level with that of a card beside it which has links."""
    with captioned(ui, text):
        pass


@contextmanager
def table(ui: Pen, *stretches: int, heads: Sequence[str] = ()) -> Iterator[None]:
    """Close lines, with room between the columns."""
    with ui.cells(*stretches, heads=heads, gap=4) as cells:
        cast(QGridLayout, cells.arrangement).setHorizontalSpacing(ui.look.px(10))
        yield


def tick(ui: Pen, name: str, on: bool, handler: Handler, tip: str = "") -> Check:
    """A name at the head of a line. Left to itself, a check box keeps its column narrow."""
    check = ui.check(name, on, handler, "name", tip=f"{name}\n{tip}".strip())
    check.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
    check.setMinimumSize(ui.look.px(96), ui.look.px(25))
    return check


def options(ui: Pen, name: str, entries: Callable[[], Entries]) -> None:
    ui.menu("", entries, "small", name=f"Options of {name}").setFixedWidth(ui.look.px(26))


def try_the_fight(ui: Pen, desk: Desk, role: str, *subject: object) -> None:
    opens = partial(desk.host.open, "trial", *subject)
    ui.button("Try the fight", opens, role, tip=TRIAL_TIP, why_not=desk.why_not_edit)


def first_a_party(ui: Pen, desk: Desk, text: str) -> None:
    with ui.card(key="empty"):
        ui.text(text)
        ui.button("Go to the Party tab", lambda: desk.host.go("Party"), "primary")
    ui.stretch()


def settled(desk: Desk) -> Game:
    """For a preview. While real dice are awaited, the desk's own game is half paid already."""
    campaign = desk.controller.campaign
    return Game(veil.campaign(campaign) if desk.secrets_hidden else campaign, desk.game.book)


def classes(game: Game, now: str = "") -> dict[str, str]:
    """As the options of a choice. One that is switched off is there only if it is had `now`."""
    book = game.book
    return {
        key: c.name for key, c in book.classes.items() if key in book.open_classes or key == now
    }


def hirelings(game: Game, place: int | None = None) -> Entries:
    kinds = game.book.open_hirelings
    return [(kind.name, hiring.add_ready_made(key, place)) for key, kind in kinds.items()]


def one_of(game: Game, id: int | None) -> Character:
    """The one who was chosen, while on the roster, or else the first who is here tonight."""
    return min(game.roster, key=lambda c: (c.id != id, not c.present))


class _Name(Label):
    handler: Handler = None

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            fire(self, self.handler)


def name(ui: Pen, text: str, handler: Handler) -> None:
    """A name that can be clicked. The keyboard needs a button beside it."""
    label = ui.widget(_Name, stretch=1)
    label.handler = handler
    set_role(label, "name")
    label.setText(text)
    label.setToolTip(plain_tip(text))
    label.setCursor(Qt.CursorShape.PointingHandCursor)


def over(ui: Pen, text: str, role: str = "small", tip: str = "") -> Label:
    """A label above an inline field, in line with the field's text."""
    label = ui.label(text, role, tip=tip)
    label.setIndent(ui.look.px(5))
    return label


def place_choice(ui: Pen, desk: Desk) -> None:
    def choose(id: int | None) -> Action | None:
        if id is None:
            desk.host.go("Places", game.location.id)
        return None if id is None else locations.move_to(id)

    game = desk.game
    places = {place.id: f"{place.name} ({place.size})" for place in game.campaign.locations}
    ui.choice("Location", {**places, None: "Edit locations…"}, game.location.id, choose)


def date_width(game: Game, plain: int) -> int:
    """Of a column of days, given what their bare numbers would need."""
    longest = max((len(month.name) for month in game.calendar.months), default=0)
    return plain + min(140, 7 * (longest + len(game.calendar.era)) + 10) if longest else plain


def ask_day(game: Game, day: int) -> Ask:
    """Its text is for `dates.read`."""
    dated = bool(game.calendar.months)
    return Ask("Day", game.calendar.name(day) if dated else str(day), width=date_width(game, 90))


def terrains(game: Game, now: str) -> dict[str, str]:
    """As the options of a choice."""
    book = game.book
    return {
        key: t.name for key, t in book.terrains.items() if key in book.open_terrains or key == now
    }


def journey(ui: Pen, desk: Desk) -> None:
    tip = "Across country to a town or a dungeon, with its encounters and its rations."
    ui.button("Journey…", partial(desk.host.open, "journey"), tip=tip, why_not=desk.game.busy)
