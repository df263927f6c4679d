"""The rulebook: find an entry, read it, and change it."""

from collections.abc import Hashable
from functools import partial
from typing import Any

from PySide6.QtCore import QTimer

from data import contents
from data.contents import SECTIONS, Listing, Section
from rules.homebrew import entries, writing
from rules.model.homebrew import Shelf
from ui.desk import Desk, Page
from ui.kit import keys
from ui.kit.fields import Field
from ui.kit.grid import Cell, Grid, GridRow
from ui.kit.handling import commit_pending
from ui.kit.pen import Pen
from ui.rulebook.entry import EntryCard
from ui.shared.reflowing import Reflowing
from ui.shared.stat_field import StatField

_NOTES: dict[Section, int] = {
    "rules": 52, "spells": 70, "equipment": 64, "magic_items": 62, "monsters": 66, "hirelings": 76,
    "terrains": 56,
}  # fmt: skip


class RulebookTab(Reflowing):
    title = "Rulebook"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._section: Section = "rules"
        self._chosen: dict[Section, str] = {}
        self._wanted = ""
        self._card = EntryCard(desk, self._add)
        self._listed: tuple[object, dict[Section, list[Listing]]] = None, {}
        self._revealed: object = None

    @property
    def _key(self) -> str:
        return self._chosen.get(self._section, "")

    def subject(self) -> Hashable:
        return self._section, self._key

    def turn_to(self, subject: tuple[Section, str]) -> None:
        self._wanted = ""
        self._show(*subject)
        self.redraw()

    def _show(self, section: Section, key: str = "") -> None:
        commit_pending()
        if (section, key or self._chosen.get(section, "")) != self.subject():
            self._card.editing = False
        self._section = section
        self._chosen |= {section: key} if key else {}

    def _turn(self, section: Section) -> None:
        self._show(section)
        self._wanted = ""

    def _hidden(self, section: Section) -> bool:
        return section == "monsters" and self.desk.secrets_hidden

    def _found(self, section: Section) -> list[Listing]:
        """Kept, since there may be thousands of monsters."""
        campaign, veiled = self.game.campaign, self.desk.secrets_hidden
        basis = campaign.homebrew, campaign.monsters, campaign.house_rules, self._wanted, veiled
        if self._listed[0] != basis:
            self._listed = basis, {"monsters": []} if veiled else {}
        if section not in (known := self._listed[1]):
            known[section] = contents.search(self.game, section, self._wanted, not veiled)
        return known[section]

    def _shown(self) -> list[Listing]:
        return self._found(self._section)

    def _search(self, text: str) -> None:
        """It goes to another section if this one has nothing."""
        self._wanted = text
        if not text.strip():
            return
        if best := next(iter(self._shown() or (e for s in SECTIONS for e in self._found(s))), None):
            self._show(best.section, best.key)

    def _step(self, step: int) -> None:
        if keys := [each.key for each in self._shown()]:
            now = keys.index(self._key) if self._key in keys else -step
            self._show(self._section, keys[max(0, min(len(keys) - 1, now + step))])
            self.redraw()

    def draw(self, ui: Pen) -> None:
        with ui.row("sections", gap=6):
            self._sections(ui)
        found = self._shown()
        listing = next((each for each in found if each.key == self._key), None)
        if (
            listing is None and self._card.editing and not self._hidden(self._section)
        ):  # renamed, perhaps
            listing = next(
                (e for e in contents.listed(self.game, self._section) if e.key == self._key), None
            )
        if listing is None and found:
            listing, self._card.editing = found[0], False
            self._chosen[self._section] = listing.key
        with ui.row(stretch=1):
            if self.narrow and listing and self._card.editing:  # a form needs all of the room
                self.first_stop = None
            else:
                with ui.column("list", width=170 if self.narrow else 236):
                    self._finder(ui)
                    self._entries(ui, found)
            with ui.card(key="entry", stretch=1, gap=6):
                if listing:
                    self._card.draw(ui, listing)
                    return
                hidden = self._hidden(self._section)
                ui.text(
                    f"These are for the DM's eyes. {keys.secrets()} shows them."
                    if hidden
                    else "Nothing has those words."
                )
                ui.stretch()

    def _sections(self, ui: Pen) -> None:
        if self.narrow:
            ui.choice("Section", SECTIONS, self._section, self._turn)
        for section, title in () if self.narrow else SECTIONS.items():
            role = "small primary" if section == self._section else "small"
            ui.button(title, partial(self._turn, section), role)
        ui.stretch()

    def _finder(self, ui: Pen) -> None:
        find = ui.widget(StatField)
        if find is not self.first_stop:
            self.first_stop = find
            find.stepped.connect(self._step)
        hint = (
            "Find, or paste a stat line" if self._section == "monsters" else "Find a name or a word"
        )
        find.describe("Find in the rulebook", hint)
        find.on_text = self._search
        find.on_stats = self.import_monsters if self._section == "monsters" else self._search
        if find.text() != self._wanted:
            find.setText(self._wanted)

    def _entries(self, ui: Pen, found: list[Listing]) -> None:
        def row(number: int) -> GridRow:
            each = found[number]
            tone = "warn" if each.mark == "proposed" else "plain"
            name = Cell(each.title, chips=((each.mark, tone),) if each.mark else (), tip=each.title)
            return GridRow(
                (name, Cell(each.note, "secret" if each.note == "secret" else "dim"))[
                    : len(columns)
                ],
                faded=each.off,
            )

        def choose(keys: list[str]) -> None:
            for key in keys:
                self._show(section, key)

        section = self._section
        width = 0 if self.narrow else _NOTES.get(section, 0)
        columns = [("Name", 0), ("Note", width)][: 2 if width else 1]
        grid = ui.widget(Grid, section, stretch=1)
        grid.on_select = choose
        grid.show_rows(
            "Entries", columns, [e.key for e in found], row, [self._key], 26, headed=False
        )
        if self._revealed != (subject := self.subject()):
            self._revealed = subject
            QTimer.singleShot(0, grid, lambda: grid.reveal(self._key))
        self._elsewhere(ui)
        if section == "charts":
            ui.text("File > Print the house rules can print these.", "small")
            return
        with ui.flow("adding", gap=6):
            why_not = self.desk.why_not_edit
            new = partial(self._add, section, None)
            ui.button(f"New {entries.NOUNS[section].split(' of ')[-1]}", new, why_not=why_not)
            if section == "monsters":
                tip = "From stat lines, a spreadsheet or Foundry."
                ui.button("Import", self.import_monsters, name="Import monsters", tip=tip)

    def _elsewhere(self, ui: Pen) -> None:
        if len(self._wanted.strip()) < contents.LEAST_WORD:
            return
        with ui.flow("elsewhere", gap=4):
            for section, title in SECTIONS.items():
                if section != self._section and (found := self._found(section)):
                    show = partial(self._show, section, found[0].key)
                    ui.button(f"{title} {len(found):,}", show, "link", name=f"Also in {title}")

    def _add(self, shelf: Shelf, entry: Any) -> None:
        if self.perform(writing.keep(shelf, "", entry or entries.blank(self.game, shelf))):
            self.turn_to((shelf, list(self.game.shelf(shelf))[-1]))
            self._card.edit()
            self.redraw()
            for field in self.findChildren(Field):
                if field.accessibleName() in ("Name", "Title") and not field.isHidden():
                    field.setFocus()
                    field.selectAll()

    def import_monsters(self, text: str = "") -> None:
        self.desk.host.open("import monsters", text, lambda key: self.turn_to(("monsters", key)))


class RulebookPage(RulebookTab, Page):
    """The same, over another tab, for looking something up in the middle of play."""

    def __init__(self, desk: Desk, section: Section = "rules", key: str = "") -> None:
        super().__init__(desk)
        self._show(section, key)

    def _sections(self, ui: Pen) -> None:
        super()._sections(ui)
        ui.button("Done", self.leave, "small", tip="Esc")
