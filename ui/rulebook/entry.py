"""The chosen entry: its heading, what can be done with it, and its page or its form."""

from collections.abc import Callable
from functools import partial
from typing import Any

from data.contents import Listing
from data.rule_text import Rule
from rules import dice
from rules.combat import muster
from rules.homebrew import entries, writing
from rules.model.character_class import CharacterClass
from rules.model.homebrew import ConditionKind, HirelingKind, OwnRule, Shelf
from rules.model.item import Item
from rules.model.magic import MagicItem, Spell
from rules.model.monster import Monster
from rules.model.road import Terrain
from rules.views import charts
from ui.desk import Desk
from ui.kit.controls import Entries
from ui.kit.pen import Pen
from ui.rulebook import bundled_rule, class_form, class_levels, forms, item_forms, reading
from ui.shared import chart, monster_form, parts
from ui.shared.fields import Fields

_PARTS: dict[str, class_form.Part] = {
    "Basics": class_form.basics, "Levels": class_levels.table, "Arms and kit": class_form.arms,
    "Magic": class_form.magic, "Skills": class_levels.skills, "Powers": class_form.powers,
}  # fmt: skip


class EntryCard:
    """`add` is given a shelf and a new entry for it."""

    def __init__(self, desk: Desk, add: Callable[[Shelf, Any], None]) -> None:
        self._desk, self._add = desk, add
        self.editing = False
        self._part, self._count = "Basics", "1"

    def edit(self, editing: bool = True) -> None:
        self.editing, self._part = editing, "Basics"

    def draw(self, ui: Pen, listing: Listing) -> None:
        game, entry, section = self._desk.game, listing.entry, listing.section
        # What is in view while secrets are hidden may not be the whole entry.
        editing = self.editing and not self._desk.secrets_hidden
        with ui.row("heading", gap=6):
            self._heading(ui, listing, editing)
        if editing and isinstance(entry, CharacterClass):
            self._parts(ui, listing)
        with ui.scroll((section, listing.key if editing else "", editing and self._part)):
            if section == "charts":
                for each in charts.CHARTS[listing.key](game):
                    chart.draw(ui, each)
            elif isinstance(entry, Rule):
                bundled_rule.draw(ui, self._desk, entry)
            elif editing:
                self._form(ui, listing, partial(writing.keep, section, listing.key))
            else:
                reading.draw(ui, game, entry)
        if isinstance(entry, Monster):
            self._send(ui, entry)

    def _heading(self, ui: Pen, listing: Listing, editing: bool) -> None:
        section, bundled = listing.section, isinstance(listing.entry, Rule)
        code = f"{listing.key} " if bundled and listing.key != "Book" else ""
        ui.label(code + listing.title, "title", stretch=1, tip=listing.title)
        if listing.off:
            ui.chip("not in use" if listing.mark == "off" else listing.mark, "warn")
        if isinstance(listing.entry, OwnRule) and not listing.entry.public:
            ui.chip("secret", "secret")
        if section == "charts":
            return
        veiled = self._desk.why_not_edit
        if not bundled:
            text = "Finish editing" if editing else "Edit"
            ui.button(text, partial(self.edit, not editing), why_not=veiled)
        options = partial(self._of_a_rule if bundled else self._options, section, listing)
        ui.menu("More", options, name="Options of the entry").setEnabled(not veiled)

    def _copy(self, shelf: Shelf, entry: Any) -> tuple[str, Callable[[], None]]:
        return "Make a copy", lambda: self._add(
            shelf, entries.copy_of(self._desk.game, shelf, entry)
        )

    def _options(self, shelf: Shelf, listing: Listing) -> Entries:
        game, key = self._desk.game, listing.key
        bundled = game.book.bundled(shelf).get(key)
        remove = writing.remove(shelf, key) if listing.entry != bundled else None
        switch = (
            "Switch on" if listing.off else "Switch off",
            writing.switch(shelf, key, listing.off),
        )
        fixed = writing.fixed(shelf, key)
        return [
            self._copy(shelf, listing.entry),
            (f"Cannot be switched off. {fixed}", None) if fixed else switch,
            ("Reset to the book's" if bundled else f"Delete the {entries.NOUNS[shelf]}", remove),
        ]

    def _of_a_rule(self, shelf: Shelf, listing: Listing) -> Entries:
        game, rule = self._desk.game, listing.entry
        on = game.applies(rule.key)
        switch = "Switch off" if on else "Switch on", writing.switch_rule(rule.key, not on)
        why = "Its setting turns it on and off" if rule.when else "It cannot be switched off"
        return [
            self._copy(shelf, bundled_rule.as_own(game, rule)),
            switch if rule.without else (why, None),
            ("Reset to the defaults", writing.reset_rule(rule.key)),
        ]

    def _parts(self, ui: Pen, listing: Listing) -> None:
        with ui.flow("parts", gap=4):
            for part in _PARTS:
                role = "small primary" if part == self._part else "small"
                ui.button(part, partial(setattr, self, "_part", part), role, name=f"Edit: {part}")
            if listing.entry.xp:
                paste = partial(self._desk.host.open, "import levels", listing.key)
                ui.button("Paste its level table…", paste, "link")

    def _form(self, ui: Pen, listing: Listing, change: Callable[[Any], object]) -> None:
        game, entry = self._desk.game, listing.entry
        match entry:
            case CharacterClass():
                _PARTS[self._part](ui, game, entry, Fields(ui, entry, change))
            case OwnRule():
                forms.rule(ui, game, entry, change)
            case Spell():
                forms.spell(ui, game, entry, change)
            case ConditionKind():
                forms.condition(ui, game, entry, change)
            case HirelingKind():
                forms.hireling(ui, game, entry, change)
            case Terrain():
                forms.terrain(ui, game, entry, change)
            case Item():
                item_forms.equipment(ui, game, entry, change)
            case MagicItem():
                own = listing.key not in game.book.bundled("magic_items")
                item_forms.magic_item(ui, game, entry, change, own)
            case Monster():
                monster_form.draw(ui, game, entry, change)

    def _send(self, ui: Pen, monster: Monster) -> None:
        def send(*_: str) -> None:
            arrival = muster.Arrival(monster, dice.tidy(self._count))
            if self._desk.perform(muster.add_arrivals((arrival,))):
                self._desk.host.go("Combat")

        with ui.row("send", gap=6):
            ui.label("How many", "dim")
            ui.line(
                "How many", send, value=self._count, on_text=partial(setattr, self, "_count"),
                width=70, tip="A number, or dice such as 2d4.",
            )  # fmt: skip
            ui.button("Add to the fight", send, "primary")
            parts.try_the_fight(ui, self._desk, "", "monster", monster, self._count)
            ui.stretch()
