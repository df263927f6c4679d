"""Looking up a spell or a magic item."""

from msgspec import Struct

from rules import words
from rules.library import power_text
from rules.model.power import Power
from rules.rulebook import MagicItem, Rulebook, Spell
from ui.desk import Desk, Page
from ui.kit.grid import Cell, Grid, GridRow
from ui.kit.pen import Pen
from ui.shared import powers


class Entry(Struct, frozen=True):
    title: str
    kind: str
    facts: str
    text: str
    powers: tuple[Power, ...]
    rest: str = ""  # said where the app runs none of it
    plus: int = 0


def _spell(spell: Spell) -> Entry:
    run = power_text.runs(spell)
    facts = words.dotted(f"Range: {spell.range}", f"Lasts: {spell.duration}")
    works, rest = (spell.works,) if run else (), "" if run else power_text.share(spell)
    return Entry(spell.name, power_text.school(spell), facts, spell.text, works, rest)


def _item(item: MagicItem) -> Entry:
    facts = words.dotted(
        item.charges and f"{item.charges} charges",
        f"For: {' or '.join(item.users)}" if item.users else "",
        "Cursed" if item.cursed else "",
    )
    return Entry(
        item.title,
        item.kind.replace("misc", "item").capitalize(),
        facts,
        item.text,
        item.powers,
        plus=item.plus,
    )


def _entries(book: Rulebook) -> list[Entry]:
    forms = (spell.form(name) for spell in book.spells for name in spell.names)
    everything = dict.fromkeys([*map(_spell, forms), *map(_item, book.magic_items.values())])
    return sorted(everything, key=lambda entry: entry.title.casefold())


class MagicPage(Page):
    title = "Spells and magic items"

    def __init__(self, desk: Desk, title: str = "", kind: str = "") -> None:
        super().__init__(desk)
        self._all, self._typed = _entries(desk.game.book), ""
        wanted = (n for n, e in enumerate(self._all) if e.title == title and kind in ("", e.kind))
        self._found, self._chosen = self._all, next(wanted, 0)

    def _find(self, typed: str) -> None:
        parts = typed.casefold().split()
        self._found = [
            entry
            for entry in self._all
            if all(part in f"{entry.title} {entry.kind}".casefold() for part in parts)
        ]
        self._chosen = 0

    def _clicked(self, keys: list[int]) -> None:
        self._chosen = next(iter(keys), self._chosen)

    def draw(self, ui: Pen) -> None:
        with ui.row():
            self.heading(ui, f"{len(self._found)} of {len(self._all)}")
            self.done(ui)
        with ui.row("body", gap=10, stretch=1):
            with ui.column("list", stretch=2):
                hint = "A name, or “wand”, or “divine 3”"
                self.first_stop = ui.line("Find a spell or an item", hint=hint, on_text=self._find)
                grid = ui.widget(Grid, stretch=1)
                grid.on_select = self._clicked
                rows = [GridRow((Cell(e.title), Cell(e.kind, "dim"))) for e in self._found]
                columns = (("Name", 0), ("Kind", 84))
                grid.show_list("Spells and items", columns, rows, [self._chosen], 30, headed=False)
            with ui.column("entry", role="card", pad=14, stretch=2), ui.scroll(gap=6):
                if self._found:
                    self._entry(ui, self._found[self._chosen])
                else:
                    ui.text("Nothing goes by that name.")

    def _entry(self, ui: Pen, entry: Entry) -> None:
        ui.text(entry.title, "title")
        ui.text(words.dotted(entry.kind, entry.facts), "small")
        ui.text(entry.text, "")
        own = [each.but(text="") if each.text == entry.text else each for each in entry.powers]
        said = (
            "All of it." if own and not any(p.effects or p.modifiers or p.text for p in own) else ""
        )
        powers.draw(ui, self.game, own, entry.rest or said, entry.plus, "caption")
