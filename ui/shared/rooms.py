"""The list of a level's rooms, and their text, as the Explore and Places tabs both show them."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent, QResizeEvent

from rules import words
from rules.combat import muster
from rules.dungeon import monsters, numbers
from rules.engine import Action, Game
from rules.library import rooms
from rules.model.dungeon import Room
from rules.model.fight import Fight, Foe, by_group
from rules.refusal import Refusal
from rules.typed_numbers import wholes
from rules.views import key
from ui.desk import Desk
from ui.forms import Ask, Form
from ui.kit.boxes import set_role
from ui.kit.controls import Entries
from ui.kit.grid import Cell, Grid, GridRow
from ui.kit.handling import Handler, fire
from ui.kit.pen import Pen
from ui.kit.prose import Link, Prose, marked_up

_SHOWN = 12_000  # characters of notes; a label that holds more is slow


class RoomList(Grid):
    on_click: Handler = None  # given the room, where a click does more than choose it
    on_digit: Handler = None
    _revealed: int | None = None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        if self.on_click and index.isValid() and event.button() == Qt.MouseButton.LeftButton:
            fire(self, self.on_click, self.table.keys[index.row()])
        else:
            super().mousePressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.reveal(self._revealed)

    def keyboardSearch(self, search: str) -> None:
        if search.isdecimal():
            fire(self, self.on_digit, search)

    def show_rooms(self, game: Game, level: int, found: Sequence[Room], chosen: int | None) -> None:
        def row(number: int) -> GridRow:
            room = found[number]
            here, chips = room.id == game.campaign.delve.room, key.state(game, room)
            if room.level != level:
                chips = [(rooms.level(game, room.level)[1].name, "plain")]
            tone = "accent_text" if here else "text" if room.title else "dim"
            tip = words.dotted(room.name, *(text for text, _ in (*chips, *key.marks(game, room))))
            cells = (
                Cell(room.number, "accent_text" if here else "dim", bold=here, tip=tip),
                Cell(key.gist(room), tone, bold=here, chips=tuple(chips), chips_last=True, tip=tip),
            )
            return GridRow(cells)

        widest = max((len(room.number) for room in (*found[:9], *found[-9:])), default=1)
        columns, ids = [("Number", 16 + 9 * max(2, widest)), ("Room", 0)], [r.id for r in found]
        self.show_rows("Rooms", columns, ids, row, [chosen], 27, headed=False)
        if chosen != self._revealed:
            self._revealed = chosen
            self.reveal(chosen)


def width(narrow: bool) -> int:
    return 150 if narrow else 232


def levels(game: Game) -> dict[int, str]:
    """As the options of a choice."""
    dungeons = game.campaign.dungeons
    return {level.id: rooms.level_name(each, level) for each in dungeons for level in each.levels}


def places(game: Game) -> dict[int, str]:
    return {town.id: town.name for town in game.campaign.locations} | levels(game)


def links(game: Game, level: int, text: str) -> list[Link]:
    if not (spans := list(numbers.mentions(text))):
        return []
    depths = {each.depth: each.id for each in rooms.level(game, level)[0].levels}
    found, near = [], {level: rooms.near(game, level)}
    for start, end in spans:
        named = re.search(r"(?i)level (\d\d?)\W+(?:\w+ )?\Z", text[max(0, start - 24) : start])
        first = depths.get(int(named[1]), level) if named else level
        near[first] = near.get(first) or rooms.near(game, first)
        if room := numbers.find(near[first], text[start:end]):
            found.append((start, end, room.id))
    return found


def notes(ui: Pen, game: Game, level: int, text: str, look: Callable[[int], object]) -> None:
    """Each room that they refer to is a link."""
    shown = words.readable(text[:_SHOWN]) + ("…" if text[_SHOWN:] else "")
    prose = ui.widget(Prose)
    set_role(prose, "notes")
    prose.setAccessibleName("Notes")
    prose.on_link = look
    prose.setText(marked_up(shown, links(game, level, shown)))


def ask_move(desk: Desk, who: str, most: int, move: Callable[[int, int], Action]) -> None:
    """`move` is given the room and how many. `most` is 0 where their number is yet to be rolled."""
    game = desk.game
    place = game.campaign.delve.place
    near = game.campaign.rooms if place is None else rooms.near(game, place)

    def make(text: str, count: int = 0) -> Action:
        wanted = text.strip().casefold()
        found = numbers.find(near, wanted) or next(
            (r for r in near if wanted in (r.name.casefold(), r.title.casefold()) and wanted), None
        )
        if found is None:
            raise Refusal(f"No room has the number or the title “{text.strip()[:40]}”.")
        return move(found.id, count or most)

    to = Ask("To room", hint="Its number", width=220, suggestions=tuple(r.name for r in near))
    many = [Ask("How many", most, limits=(1, most))] if most > 1 else []
    desk.ask(Form(f"Move {who}.", "Move them", make, to, *many, secret=True))


def called(game: Game, foes: Sequence[Foe]) -> str:
    kind = game.monster(foes[0]).everyday_name
    return foes[0].name if len(foes) == 1 else words.counted(len(foes), kind.lower())


def survivor_options(desk: Desk, fight: Fight, foes: Sequence[Foe]) -> Entries:
    ids, name = tuple(foe.id for foe in foes), called(desk.game, foes)

    def set_hit_points(text: str) -> Action:
        figures = wholes(text)
        if len(figures) != len(ids):
            raise Refusal(f"Give {words.counted(len(ids), 'figure')}, with 0 for one that is gone.")
        return monsters.set_survivors(fight.id, dict(zip(ids, figures, strict=True)))

    def ask_hit_points() -> None:
        field = Ask("Hit points", ", ".join(str(foe.hp) for foe in foes), width=260)
        hint = "0 is for one that is gone."
        desk.ask(
            Form(f"Hit points: {name}.", "Set them", set_hit_points, field, hint=hint, secret=True)
        )

    if fight.started:
        return [("Break off the fight", muster.discard(fight.id))]
    move = partial(ask_move, desk, name, len(ids), lambda to, n: monsters.move(ids[-n:], to))
    return [
        ("Move to a room…", move if desk.game.campaign.rooms else None),
        ("Set their hit points…", ask_hit_points),
        ("They are gone for good", monsters.set_survivors(fight.id, dict.fromkeys(ids, 0))),
    ]


def survivors(fights: Sequence[Fight]) -> list[tuple[Fight, list[Foe]]]:
    alive = ((fight, [foe for foe in fight.foes if foe.fate is None]) for fight in fights)
    return [(fight, foes) for fight, each in alive for foes in by_group(each)]
