"""The preview of a roster of characters."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from data.importers import read_roster, read_roster_file
from rules import words
from rules.characters import admission
from rules.characters.admission import Entrant
from rules.creatures import inventory
from rules.engine import figures
from rules.limits import MOST_XP
from rules.model.character import Character
from rules.model.terms import ABILITIES, ALIGNMENTS
from rules.typed_numbers import changed
from ui.desk import Desk
from ui.imports.several import Several
from ui.kit.grid import Cell, Grid, GridRow
from ui.kit.pen import Pen

_COLUMNS = (
    ("Name", 0), ("Class", 128), ("XP", 72), ("HP", 64), ("AC", 40), ("Alignment", 80),
    ("Retainer of", 110), ("Remarks", 92),
)  # fmt: skip


class RosterImport(Several):
    title = "Import characters"
    hint = "Paste a spreadsheet's cells here, with their row of headings."
    example = (
        "Name, Class, Level, XP, HP, STR, DEX, Alignment, Items\n"
        "Hedda, Fighter, 2, 2150, 11, 15, 9, Lawful, sword; chain mail"
    )

    def __init__(self, desk: Desk) -> None:
        self._entrants: list[Entrant] = []
        self._remarks: list[list[str]] = []
        self._employers: dict[str, Character] = {}
        self._names: set[str] = set()
        super().__init__(desk)

    def read(self, source: str | Path) -> None:
        book = self.game.book
        found = (
            read_roster_file(source, book)
            if isinstance(source, Path)
            else read_roster(source, book)
        )
        self._entrants = [Entrant(each.character, each.employer) for each in found]
        self._remarks = [each.remarks for each in found]
        self.start()

    def _wanted(self) -> tuple[Entrant, ...]:
        return tuple(each for n, each in enumerate(self._entrants) if n not in self.left_out)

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
        texts = (
            figures.title(game, who), f"{who.xp:,}", f"{who.hp} / {figures.max_hp(game, who)}",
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
        with ui.card(key="character", stretch=3), ui.scroll(gap=6):
            self.remarks(ui, self._doubts(self.chosen))
            self._form(ui, self._entrants[self.chosen])
        with ui.row("choices"):
            self.leave_out_check(ui)
            ui.stretch()
            text = f"Add {words.counted(len(wanted), 'character')}"
            why_not = "" if wanted else "Every one is left out."
            self.accept = ui.button(text, self._add, "primary", why_not=why_not)

    def _form(self, ui: Pen, entrant: Entrant) -> None:
        game, who, number = self.game, entrant.character, self.chosen
        most = figures.max_hp(game, who)

        def put(character: Character) -> None:
            self._entrants[number] = entrant.but(character=character)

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
            with ui.labelled(label, wide):
                ui.field(label, value, lambda text: put(read(text)))

        def figure(label: str, value: int, change: Callable[[int], Character]) -> None:
            field(label, value, lambda text: change(changed(text, value)))

        with ui.row("who", gap=6):
            field("Name", who.name, rename, 3)
            field("Player", who.player, lambda text: who.but(player=words.tidy(text)), 2)
            with ui.labelled("Class"):
                classes = {key: each.name for key, each in game.book.classes.items()}
                reclass = partial(admission.with_class, game, who, level=who.level)
                ui.choice("Class", classes, who.calling, lambda key: put(reclass(key)))
            with ui.labelled("Alignment"):
                ui.choice(
                    "Alignment", {each: each for each in ALIGNMENTS},
                    who.soul.professed if who.soul else None,
                    lambda alignment: put(admission.with_alignment(who, alignment)),
                )  # fmt: skip
            with ui.labelled("Retainer of"):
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
                2,
            )
            figure(
                "HP", who.hp, lambda now: admission.with_hit_points(game, who, now, max(now, most))
            )
            figure("Max HP", most, partial(admission.with_hit_points, game, who, who.hp))
            for ability in ABILITIES:
                score = figures.original_score(who, ability)
                figure(ability, score, partial(admission.with_score, game, who, ability))
        carried = ", ".join([str(who.purse), *map(inventory.shown, who.items)])
        ui.text(f"Has {carried}. The rest can be changed on the sheet.", "small")

    def _add(self) -> None:
        if self.bring_in(admission.admit(self._wanted())):
            self.desk.host.go("Party")
