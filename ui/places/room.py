"""Writing one room."""

from collections.abc import Callable
from functools import partial

from rules import clock, words
from rules.chronicle import dates
from rules.dungeon import stocking, visiting, writing
from rules.engine import Action
from rules.library import rooms
from rules.model.dungeon import MARKS, Mark, Room
from rules.model.record import find
from rules.views import key
from ui.desk import Desk
from ui.forms import Form
from ui.kit.controls import Entries
from ui.kit.pen import Pen
from ui.places.contents import ContentsForm
from ui.shared import parts
from ui.shared import rooms as shared

_LINE, _ACROSS = 17, 84  # pixels, and letters


def _height(text: str, least: int, most: int) -> int:
    lines = sum(1 + len(line) // _ACROSS for line in text[:3_000].split("\n"))
    return 16 + _LINE * max(least, min(most, lines))


class RoomForm:
    def __init__(self, desk: Desk, turn_to: Callable[[int], None]) -> None:
        self._desk, self._turn_to = desk, turn_to
        self.as_written = False
        self._opened: set[tuple[int, str, int]] = set()  # monsters and traps whose forms show

    def draw(self, ui: Pen, room: Room) -> None:
        def word(field: str, text: str) -> Action:
            now = rooms.known(game, room.id).but(**{field: text.strip()})
            return writing.word(room.id, now.title, now.aloud, now.notes)

        game = self._desk.game
        with ui.card(key="text", gap=5):
            with ui.row(gap=4):
                number = partial(writing.renumber, room.id)
                ui.field("Number", room.number, number, "inline title", width=68)
                title = partial(word, "title")
                ui.field("Title", room.title, title, "inline title", hint="Title", stretch=1)
                ui.button("↑", writing.shift(room.id, -1), "small", name="Move up the list")
                ui.button("↓", writing.shift(room.id, 1), "small", name="Move down the list")
                ui.menu("More", partial(self._more, room), "small", name="Options of the room")
            self._standing(ui, room)
            for label, field, hint, most in (
                ("Read aloud", "aloud", "What the players are told. It can go to their window.", 7),
                ("Your notes", "notes", "For you alone. “Room 4” or “leads to 7a” is a link.", 14),
            ):
                text = getattr(room, field)
                with ui.labelled(label):
                    box = ui.notes(label, text, partial(word, field), _height(text, 2, most))
                    box.setPlaceholderText(hint)
            self._links(ui, room)
        ContentsForm(ui, self._desk, room, self.as_written, self._opened).draw()

    def _standing(self, ui: Pen, room: Room) -> None:
        with ui.row("standing", gap=6) as row:
            row.setFixedHeight(ui.look.px(25))
            for text, tone in key.marks(self._desk.game, room) or [("not yet seen", "plain")]:
                ui.chip(text, tone)
            ui.stretch()
            if rooms.occupied(self._desk.game, room):
                parts.try_the_fight(ui, self._desk, "link", "room", room.id)
            if room.now is not None:
                views = {False: "As it stands", True: "As it was written"}
                tip = "Play changes how it stands. It is printed and exported as it was written."
                with ui.compact():
                    show = partial(setattr, self, "as_written")
                    ui.choice("Version of the room", views, self.as_written, show, tip=tip)

    def _links(self, ui: Pen, room: Room) -> None:
        game = self._desk.game
        if ids := dict.fromkeys(
            id for *_, id in shared.links(game, room.level, room.notes[:9_000])
        ):
            with ui.flow("links", gap=4):
                ui.label("Refers to", "small")
                for other in filter(None, (find(game.campaign.rooms, id) for id in [*ids][:12])):
                    ui.button(other.name, partial(self._turn_to, other.id), "link")

    def _ask_mark(self, room: Room, mark: Mark) -> None:
        def make(text: str) -> Action:
            return visiting.mark(room.id, mark, dates.read(game, text, past=True))

        game, was = self._desk.game, getattr(room, mark)
        field = parts.ask_day(game, clock.day(game.clock if was is None else was))
        title = words.sentence(f"{room.name} was {mark}")
        self._desk.ask(Form(title, "Mark it", make, field, secret=True))

    def _more(self, room: Room) -> Entries:
        desk, game = self._desk, self._desk.game

        def go() -> None:
            if desk.perform(visiting.enter(room.id)):
                desk.host.go("Explore")

        others = (each for each in shared.levels(game).items() if each[0] != room.level)
        played = room != room.as_written or rooms.fights(game, room.id)
        marks: Entries = [
            (f"As {mark}…", partial(self._ask_mark, room, mark))
            if getattr(room, mark) is None
            else (f"As not {mark}", visiting.mark(room.id, mark, None))
            for mark in MARKS
        ]
        return [
            ("The party goes there", go),
            (f"{'Restock' if played else 'Stock'} it by the dice", stocking.stock_room(room.id)),
            ("Mark it", marks),
            ("Move it to", [(name, writing.move(room.id, id)) for id, name in others]),
            None,
            ("Put it back as written", writing.reset((room.id,)) if played else None),
            ("Delete the room", writing.delete(room.id)),
        ]
