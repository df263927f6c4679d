"""A dungeon's key on paper, as it was written."""

from collections.abc import Iterator

from rules import words
from rules.engine import Game
from rules.explore import wandering
from rules.library import rooms
from rules.model.dungeon import Level, Room
from rules.model.record import find
from rules.progress import steps
from rules.views import charts, key
from ui.desk import Desk
from ui.kit.pen import Pen
from ui.kit.prose import marked_up
from ui.printing.markup import TINT, chart, keyed, masthead, named, table, text
from ui.printing.pages import PrintPage
from ui.printing.paper import Pages, Part
from ui.shared.dialogs import Save

_ROWS = 100  # of a wandering table


def _prose(notes: str) -> str:
    return f'<p class="body">{marked_up(words.readable(notes))}</p>' if notes.strip() else ""


def _room(game: Game, room: Room) -> str:
    block, there = keyed(room.number, room.title), room.written
    if room.aloud:
        block += table([f'<tr><td bgcolor="{TINT}">{_prose(room.aloud)}</td></tr>'], 5, 3)
    block += _prose(room.notes)
    for each in there.monsters:
        monster = rooms.monster(game, each)
        figures = words.dotted(key.hit_points(each), key.figures(monster) if monster else "")
        block += named(key.counted(each), figures or "no figures")
    block += "".join(named("Trap", f"{key.trap(game, trap)}. {trap.text}") for trap in there.traps)
    block += named("Treasure", key.treasure(there)) if there.has_treasure else ""
    return block + (named("Special", there.special) if there.special else "")


def _level(game: Game, level: Level) -> Iterator[str]:
    yield _prose(level.notes)
    yield from (_room(game, room) for room in steps(rooms.on(game, level.id)))
    met = wandering.table_at(game, level.depth, level.table)
    yield text("Wandering monsters", "group") + chart(charts.of_table(game, met)[:_ROWS])


class KeyPage(PrintPage):
    title = "Print the key"
    secret = True

    def __init__(self, desk: Desk, save: Save, dungeon: int) -> None:
        super().__init__(desk, save)
        self._dungeon, self._left_out = dungeon, frozenset[int]()

    def chosen(self) -> object:
        return self._left_out

    def make(self) -> Pages:
        if (dungeon := find(self.game.campaign.dungeons, self._dungeon)) is None:
            return Pages("Key", [])
        parts: list[Part] = []
        for level in (each for each in dungeon.levels if each.id not in self._left_out):
            blocks = [*([] if parts else [_prose(dungeon.notes)]), *_level(self.game, level)]
            head = masthead(dungeon.name, level.name)
            parts.append(Part([*filter(None, blocks)], head, 2, rooms.level_name(dungeon, level)))
        return Pages(dungeon.name, parts)

    def choices(self, ui: Pen) -> None:
        dungeon = find(self.game.campaign.dungeons, self._dungeon)
        ui.label("LEVELS", "caption")
        for level in dungeon.levels if dungeon else ():
            toggle = lambda _, id=level.id: setattr(self, "_left_out", self._left_out ^ {id})  # noqa: E731
            ui.check(level.name, level.id not in self._left_out, toggle)
        ui.text("It is printed as it was written, with all of its secrets.", "small")
