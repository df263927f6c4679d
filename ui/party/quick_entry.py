"""Typing in a character from a paper sheet."""

from functools import partial
from typing import Any

from PySide6.QtGui import QKeyEvent

from rules import words
from rules.characters import entry
from rules.characters.entry import Paper
from rules.creatures import slots
from rules.model.character import Character, Scores
from rules.model.item import Item
from rules.model.terms import ABILITIES, ALIGNMENTS
from rules.refusal import Refusal
from rules.typed_numbers import whole
from ui.desk import Desk, Page, by_id
from ui.kit.fields import Line
from ui.kit.handling import ENTER, commit_pending
from ui.kit.pen import Pen
from ui.shared import parts

_BLANK: dict[str, Any] = {
    "Name": "", "Class": "fighter", "Level": 1, "Player": "", "Alignment": "neutral",
    "Hit points": "", "Armour": "", "Shield": False, "Weapon": "", "Second weapon": "",
    "Third weapon": "", "Retainer of": None, "XP": "", "Coin": "", "Other gear": "", "God": "",
    **dict.fromkeys(ABILITIES, ""),
}  # fmt: skip
_WEAPONS = ("Weapon", "Second weapon", "Third weapon")


class QuickEntry(Page):
    title = "Enter a character"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._values = dict(_BLANK)
        self._spells: list[str] = []
        self._sent: int | None = None  # how many characters there were before the last Add

    def _text(self, ui: Pen, label: str, width: int = 0, hint: str = "") -> Line:
        with ui.labelled(label, stretch=not width):
            keep = partial(self._values.__setitem__, label)
            return ui.line(label, on_text=keep, value=self._values[label], width=width, hint=hint)

    def _choice(self, ui: Pen, label: str, options: dict[Any, str]) -> None:
        with ui.labelled(label):
            ui.choice(label, options, self._values[label], partial(self._values.__setitem__, label))

    def draw(self, ui: Pen) -> None:
        game, values = self.game, self._values
        # Not before it is accepted: a question on the way may yet be cancelled.
        if self._sent is not None and len(self.desk.controller.campaign.characters) > self._sent:
            values.update(_BLANK)
            self._spells, self._sent = [], None
            self.take_focus()
        with ui.row():
            self.heading(ui, "Only the name is needed. AC, THAC0, saves and movement follow.")
            self.done(ui)
        if values["Class"] not in game.book.open_classes:
            values["Class"] = game.usual_class
        calling, stock = game.book.classes[values["Class"]], game.book.stock
        values.update({label: "" for label in ("Armour", *_WEAPONS) if values[label] not in stock})
        values["Level"] = calling.nearest(values["Level"])
        with ui.scroll(), ui.card(gap=12):
            with ui.row():
                self.first_stop = self._text(ui, "Name")
                self._choice(ui, "Class", parts.classes(game))
                with ui.labelled("Level"):
                    keep = partial(values.__setitem__, "Level")
                    ui.number("Level", values["Level"], keep, calling.levels[0], calling.levels[-1])
                self._text(ui, "Player")
            with ui.flow(gap=8):
                for ability in ABILITIES:
                    self._text(ui, ability, 58, "10")
                self._text(ui, "Hit points", 116, "empty: rolled")
            with ui.flow(gap=8):
                armours = {key: item.name for key, item in stock.items() if item.kind == "armour"}
                self._choice(ui, "Armour", {"": "None", **armours})
                with ui.labelled(""):
                    shield = ui.check(
                        "Shield", values["Shield"], partial(values.__setitem__, "Shield")
                    )
                    shield.setMinimumHeight(ui.look.px(31))
                weapons = {key: item.name for key, item in stock.items() if item.kind == "weapon"}
                for label in _WEAPONS:
                    self._choice(ui, label, {"": "None", **weapons})
            self._text(
                ui,
                "Other gear",
                hint="rope, 6 torches, ring of protection, wand of cold (7 charges)",
            )
            ui.label(self._doubts(), "warn")
            with ui.flow(gap=8):
                self._choice(ui, "Alignment", {each: each.capitalize() for each in ALIGNMENTS})
                employers = by_id(character for character in game.roster if character.is_pc)
                self._choice(ui, "Retainer of", {None: "Nobody: a player character", **employers})
                self._text(ui, "XP", 116, "by level")
                self._text(ui, "Coin", 116, "none")
                if calling.magic == "divine":
                    self._text(ui, "God", 170, "empty: drawn by lot")
            if calling.magic == "arcane":
                self._spell_book(ui)
            with ui.row("add"):
                name = words.tidy(values["Name"])
                why_not = "" if name else "Type a name first."
                ui.button(
                    f"Add {name or 'the character'}",
                    self._add,
                    "primary",
                    key="Enter",
                    why_not=why_not,
                )
                ui.label("The page stays open for the next one.", "small", stretch=1)

    def _pack(self) -> list[Item]:
        if not (written := self._values["Other gear"].strip()):
            return []
        from data.importers.roster import belongings  # noqa: PLC0415 (it is slow to load)

        return belongings.typed(self.game, written)

    def _doubts(self) -> str:
        try:
            odd = [i.name for i in self._pack() if not (i.key or i.magic or i.kind == "valuable")]
        except Refusal as fault:
            return str(fault)
        return f"Not in the rulebook, so only carried: {words.some(odd)}." if odd else ""

    def _spell_book(self, ui: Pen) -> None:
        values = self._values
        caster = Character(id=0, name="?", hp=1, calling=values["Class"], level=values["Level"])
        deepest = sum(map(bool, slots.per_level(self.game, caster)))
        for level in range(1, deepest + 1):
            with ui.labelled(f"Spell book: level {level}"), ui.flow(gap=10):
                for spell in slots.spell_list(self.game, caster, level):
                    known = spell.name in self._spells
                    ui.check(spell.name, known, partial(self._know, spell.name))

    def _know(self, name: str, known: bool) -> None:
        others = [each for each in self._spells if each != name]
        self._spells = [*others, name] if known else others

    def _scores(self) -> Scores | None:
        typed = [self._values[ability].strip() for ability in ABILITIES]
        if not any(typed) and self._values["Retainer of"] is not None:
            return None
        a, b, c, d, e, f = (whole(text or "10") for text in typed)
        return a, b, c, d, e, f

    def _add(self) -> object:
        commit_pending()
        values = self._values
        gear = [
            values["Armour"],
            "shield" if values["Shield"] else "",
            *(values[label] for label in _WEAPONS),
        ]
        paper = Paper(
            values["Name"],
            values["Class"],
            values["Level"],
            self._scores(),
            whole(values["Hit points"]) if values["Hit points"].strip() else None,
            tuple(filter(None, gear)),
            values["Player"],
            values["Alignment"],
            values["Retainer of"],
            tuple(self._spells),
            whole(values["XP"]) if values["XP"].strip() else None,
            values["Coin"],
            tuple(self._pack()),
            values["God"],
        )
        self._sent = len(self.desk.controller.campaign.characters)
        return entry.enter(paper)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self.handle(self._add)
        else:
            event.ignore()
