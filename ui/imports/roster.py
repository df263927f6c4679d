"""The preview of a roster of characters."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from data.importers.reading.columns import Layout
from data.importers.reading.remarks import Remarks
from data.importers.reading.sheet import Content
from data.importers.roster.belongings import IN_USE
from data.importers.roster.source import COLUMNS, read_characters, roster_layouts
from rules import words
from rules.characters import admission
from rules.characters.admission import Entrant
from rules.creatures import inventory
from rules.engine import figures
from rules.homebrew import newcomers
from rules.library import plausibility
from rules.limits import MOST_XP
from rules.model.character import Character
from rules.model.money import money
from rules.model.terms import ABILITIES, ALIGNMENTS
from rules.progress import steps
from rules.town import hiring
from rules.typed_numbers import changed
from ui.desk import Desk
from ui.imports import column_strip
from ui.imports.several import Several
from ui.kit.grid import Cell, Grid, GridRow
from ui.kit.pen import Pen
from ui.shared import captions, parts
from ui.shared.captions import WRONG, Mark

_COLUMNS = (
    ("Name", 0), ("Class", 128), ("XP", 72), ("HP", 64), ("AC", 40), ("Alignment", 80),
    ("Retainer of", 110), ("Remarks", 92),
)  # fmt: skip
_NEW_CLASSES = 8  # more than these is a column that was misread


class RosterImport(Several):
    title = "Import characters"
    hint = "Paste a spreadsheet's cells here, or a paragraph for each character."
    fields = column_strip.field_names(COLUMNS.fields)
    lay_out, under = staticmethod(roster_layouts), staticmethod(COLUMNS.under)
    example = (
        "For example:\nName, Class, Level, XP, HP, STR, DEX, Alignment, Items\n"
        "Hedda, Fighter, 2, 2150, 11, 15, 9, Lawful, sword; chain mail"
    )

    def __init__(self, desk: Desk) -> None:
        self._entrants: list[Entrant] = []
        self._remarks: list[Remarks] = []
        self._employers: dict[str, Character] = {}
        self._names: set[str] = set()
        self._declined: set[str] = set()  # the new classes that are not to be made
        super().__init__(desk)

    def read(self, content: Content, layouts: list[Layout]) -> None:
        game = self.game
        found = read_characters(content, layouts, game.book)
        self._entrants = [
            Entrant(e.character, e.employer, e.slots_stated, e.new_class) for e in found
        ]
        self._declined = set()
        self._remarks = [each.remarks for each in found]
        self.start([plausibility.of_character(game, each.character) for each in steps(found)])

    def used(self) -> Iterator[list[str]]:
        return (remarks.used for remarks in self._remarks)

    def _wanted(self) -> tuple[Entrant, ...]:
        kept = (each for n, each in enumerate(self._entrants) if n not in self.left_out)
        return tuple(e.but(new_class="") if e.new_class in self._declined else e for e in kept)

    def _new_classes(self, ui: Pen) -> None:
        def toggle(name: str, _: bool) -> None:
            self._declined ^= {name}

        kept = (each for n, each in enumerate(self._entrants) if n not in self.left_out)
        new = {
            each.new_class: self.game.calling(each.character).name
            for each in kept
            if each.new_class
        }
        self._declined |= {*list(new)[_NEW_CLASSES:]}
        with ui.flow("new classes", gap=14):
            for name, like in list(new.items())[:_NEW_CLASSES]:
                text = f"Make the class {name}, from a copy of {like}"
                tip = (
                    f"Change it afterwards on the Rulebook tab. Unticked, they come in as: {like}."
                )
                ui.check(text, name not in self._declined, partial(toggle, name), tip=tip)

    def _doubts(self, number: int) -> list[str]:
        entrant, doubts = self._entrants[number], []
        if entrant.employer and entrant.employer.casefold() not in self._employers:
            doubts.append(f"No PC is called “{entrant.employer}”, so this one comes in as a PC.")
        if entrant.character.name.casefold() in self._names:
            doubts.append("The campaign already has a character of this name.")
        return doubts + self._remarks[number]

    def _row(self, number: int) -> GridRow:
        game, entrant = self.game, self._entrants[number]
        who = entrant.character
        own = entrant.new_class and entrant.new_class not in self._declined
        texts = (
            f"{entrant.new_class} {who.level}" if own else figures.title(game, who),
            f"{who.xp:,}", f"{who.hp} / {figures.max_hp(game, who)}",
            words.figure(figures.armour_class(game, who)), who.soul.professed if who.soul else "",
            entrant.employer,
        )  # fmt: skip
        name = Cell(who.name, bold=True, chips=((who.fate.kind, "bad"),) if who.fate else ())
        cells = name, *map(Cell, texts), self.mark(number, len(self._doubts(number)))
        return GridRow(cells, faded=number in self.left_out)

    def body(self, ui: Pen) -> None:
        wanted = self._wanted()
        self._employers = admission.employers(self.game, wanted)
        self._names = {c.name.casefold() for c in self.game.campaign.characters if c.on_roster}
        grid = ui.widget(Grid, stretch=2)
        grid.on_select, numbers = self.choose, range(len(self._entrants))
        grid.show_rows("Characters read", _COLUMNS, numbers, self._row, [self.chosen])
        with ui.card(key="character", stretch=3), ui.scroll(gap=6) as form:
            self.keep_in_view(grid, form)
            self.remarks(ui, self._doubts(self.chosen), self.wrong[self.chosen].values())
            self._form(ui, self._entrants[self.chosen])
        self._new_classes(ui)
        with ui.row("choices"):
            self.leave_out_check(ui)
            text = f"Add {words.counted(len(wanted), 'character')}{self.last_word(ui, '')}"
            why_not = "" if wanted else "Every one is left out."
            self.accept = ui.button(text, self._add, "primary", why_not=why_not)

    def _form(self, ui: Pen, entrant: Entrant) -> None:
        game, who, number = self.game, entrant.character, self.chosen
        most = figures.max_hp(game, who)

        guessed = self._remarks[number].guessed

        def put(character: Character, field: str) -> None:
            own = "" if field == "class" else entrant.new_class
            self._entrants[number] = entrant.but(character=character, new_class=own)
            self.wrong[number] = plausibility.of_character(game, character)
            guessed.pop(field, None)

        @contextmanager
        def labelled(label: str, wide: int = 0, field: str = "") -> Iterator[None]:
            field, wrong = field or label.lower(), self.wrong[number]
            mark = None
            if field in guessed:
                mark = Mark("guessed" if guessed[field] else "derived", guessed[field])
            with ui.column(label, gap=2, stretch=wide):
                captions.caption(ui, label, Mark(WRONG, wrong[field]) if field in wrong else mark)
                yield

        def rename(text: str) -> Character:
            name = words.name(text)
            for n, each in enumerate(self._entrants):
                if each.employer.casefold() == who.name.casefold():
                    self._entrants[n] = each.but(employer=name)
            return who.but(name=name)

        def employ(name: str) -> None:
            self._entrants[number] = entrant.but(employer=name)

        def field(
            label: str, value: object, read: Callable[[str], Character], wide: int = 1
        ) -> None:
            with labelled(label, wide):
                ui.field(label, value, lambda text: put(read(text), label.lower()))

        def figure(label: str, value: int, change: Callable[[int], Character]) -> None:
            field(label, value, lambda text: change(changed(text, value)))

        with ui.row("who", gap=6):
            field("Name", who.name, rename, 3)
            field("Player", who.player, lambda text: who.but(player=words.tidy(text)), 2)
            with labelled("Class"):
                classes = parts.classes(game, who.calling)
                reclass = partial(admission.with_class, game, who, level=who.level)
                ui.choice("Class", classes, who.calling, lambda key: put(reclass(key), "class"))
            with labelled("Alignment", 2):
                ui.choice(
                    "Alignment", {each: each for each in ALIGNMENTS},
                    who.soul.professed if who.soul else None,
                    lambda alignment: put(admission.with_alignment(who, alignment), "alignment"),
                )  # fmt: skip
            with labelled("Retainer of", field="employer"):
                others = {key: c.name for key, c in self._employers.items() if c is not who}
                serves = others.get(entrant.employer.casefold(), "")
                options = {"": "Nobody"} | {name: name for name in others.values()}
                ui.choice("Retainer of", options, serves, employ)
        with ui.row("figures", gap=6):
            figure("Level", who.level, partial(admission.with_class, game, who, who.calling))
            field(
                "XP",
                who.xp,
                lambda text: who.but(xp=max(0, min(changed(text, who.xp), MOST_XP))),
            )
            figure(
                "HP", who.hp, lambda now: admission.with_hit_points(game, who, now, max(now, most))
            )
            figure("Max HP", most, partial(admission.with_hit_points, game, who, who.hp))
            figure("AC", figures.armour_class(game, who), partial(admission.with_ac, game, who))
        with ui.row("scores", gap=6):
            for ability in ABILITIES:
                score = figures.original_score(who, ability)
                figure(ability, score, partial(admission.with_score, game, who, ability))
        with labelled("Has", field="items"):
            held = (inventory.shown(i) + (f" {IN_USE}" if i.in_use else "") for i in who.items)
            saved = [f"{money(who.saved)} saved in {self.game.location.name}"] if who.saved else []
            ui.text(", ".join([str(who.purse), *saved, *held]), "")
        if who.spell_book or who.prepared:
            with labelled("Spells", field="spell book"):
                book, ready = ", ".join(who.spell_book), ", ".join(s.name for s in who.prepared)
                filled = "none" if entrant.slots_stated else "the first that fit"
                ui.text(
                    words.dotted(book and f"In the book: {book}", f"Prepared: {ready or filled}"),
                    "",
                )
        if who.service:
            with labelled("Terms", field="wage"):
                ui.text(f"{hiring.shown(who.service.terms)} · morale {who.service.morale}", "")
        ui.text("The rest can be changed on the sheet.", "small")

    def _add(self) -> None:
        if self.bring_in(newcomers.admit(self._wanted())):
            self.desk.host.go("Party")
