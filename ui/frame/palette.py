"""The command palette: anything, by a few letters."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from data import contents
from data.contents import Listing, Section
from rules import words
from rules.engine import figures
from rules.settings import SETTINGS
from ui.desk import Desk, Page
from ui.frame import commands
from ui.frame.window import MainWindow
from ui.kit import keys
from ui.kit.fields import Line
from ui.kit.grid import Cell, Grid, GridRow
from ui.kit.pen import Pen
from ui.shared import rooms

SHOWN = 60
_COLUMNS = (("Name", 0), ("Note", 190), ("Kind", 110))
_KINDS: dict[Section, str] = {
    "rules": "House rule", "classes": "Class", "monsters": "Monster", "spells": "Spell",
    "equipment": "Equipment", "magic_items": "Magic item", "conditions": "Condition",
    "hirelings": "Hireling", "terrains": "Terrain", "charts": "Chart",
}  # fmt: skip
_IN_THE_TEXT = 2.5  # closer than letters that are scattered through a name


@dataclass(frozen=True)
class Found:
    title: str
    kind: str
    run: Callable[[], object]
    note: str = ""
    listing: Listing | None = None  # whose text is searched too


def closeness(title: str, typed: str) -> int | None:
    """Lower is better: the whole, the start, the starts of words, anywhere, then scattered."""
    title, typed = title.casefold(), words.tidy(typed.casefold())
    if title.startswith(typed):
        return -1 if title == typed else 0
    if all(any(word.startswith(part) for word in title.split()) for part in typed.split()):
        return 1
    if typed in title:
        return 2
    letters = iter(title)
    return 3 if all(letter in letters for letter in typed.replace(" ", "")) else None


class Palette(Page):
    title = "Command palette"

    def __init__(self, desk: Desk, window: MainWindow) -> None:
        super().__init__(desk)
        self._window, self._veiled = window, desk.secrets_hidden
        self._all = _everything(window)
        self._found = self._all[:SHOWN]
        self._chosen = 0
        self._line: Line | None = None

    def draw(self, ui: Pen) -> None:
        if self._veiled != self.desk.secrets_hidden:
            self._veiled, self._all = self.desk.secrets_hidden, _everything(self._window)
            self._find(self._line.text() if self._line else "")
        with ui.row():
            hint = "An action, a character, a table, or a word from the rulebook…"
            run = (lambda _: self._run(self._chosen)) if self._found else None
            line = ui.line("Find", run, hint=hint, on_text=self._find, stretch=1)
            self.done(ui, "Close")
        if line is not self._line:
            self._line = line
            line.stepped.connect(self._step)
        if not self._found:
            ui.text("Nothing has those words.")
        grid = ui.widget(Grid, stretch=1)
        grid.on_select = self._clicked
        rows = [
            GridRow((Cell(f.title), Cell(f.note, "dim"), Cell(f.kind, "dim"))) for f in self._found
        ]
        grid.show_list("Matches", _COLUMNS, rows, [self._chosen], 32, headed=False)
        grid.on_open = self._run

    def take_focus(self) -> None:
        if self._line:
            self._line.setFocus()

    def _find(self, typed: str) -> None:
        def score(found: Found) -> float | None:
            close = closeness(found.title, typed)
            if close in (None, 3) and found.listing and len(typed.strip()) >= contents.LEAST_WORD:
                text = contents.text_of(self.game, found.listing, not self._veiled)
                return _IN_THE_TEXT if contents.says(text, typed) else close
            return close

        scored = [(score(found), n) for n, found in enumerate(self._all)]
        # A dozen treasure maps must not bury "Roll treasure".
        late = [found.kind == "Magic item" for found in self._all]
        best = sorted(
            (1 if near == 0 and late[n] else near, n) for near, n in scored if near is not None
        )
        self._found, self._chosen = [self._all[n] for _, n in best[:SHOWN]], 0

    def _step(self, step: int) -> None:
        self._chosen = (self._chosen + step) % max(1, len(self._found))
        self.redraw()

    def _clicked(self, rows: list[int]) -> None:
        self._chosen = next(iter(rows), self._chosen)

    def _run(self, index: int) -> object:
        if not self._found:
            return None
        self.leave()
        return self._found[index].run()


def _everything(window: MainWindow) -> list[Found]:
    screen, desk, game = window.in_play, window.desk, window.desk.game
    tables = game.book if desk.secrets_hidden else game
    look_up = partial(screen.open, "rulebook")
    return [
        *(
            Found(each.title, menu, partial(window.run, each), keys.name(each.key))
            for menu, each in commands.every(window.menus)
        ),
        *(
            Found(c.name, "Character", partial(screen.go, "Party", c.id), figures.title(game, c))
            for c in game.campaign.characters
            if c.on_roster
        ),
        *(
            Found(name, "Place", partial(screen.go, "Places", id))
            for id, name in rooms.places(game).items()
        ),
        *(
            Found(f"{s.title} ({s.rule})", "House rule", partial(look_up, "rules", s.rule))
            for s in SETTINGS.values()
        ),
        *(
            Found(tables.table(key).name, "Table", partial(screen.go, "Tables", key))
            for key in tables.table_keys
        ),
        *(
            Found(name, kind, partial(look_up, section, each.key), each.note, each)
            for section, kind in _KINDS.items()
            for each in contents.listed(game, section)
            for name in (each.entry.names if section == "spells" else [each.title])
        ),
    ]
