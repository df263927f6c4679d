"""The forms of a rule, a spell, a condition and a kind of hireling."""

import re
from collections.abc import Callable
from fractions import Fraction
from functools import partial

from rules import words
from rules.engine import Game
from rules.homebrew import writing
from rules.library import power_text
from rules.model.character_class import SPELL_LEVELS
from rules.model.creature import Condition
from rules.model.homebrew import ConditionKind, HirelingKind, OwnRule
from rules.model.magic import Spell
from rules.model.road import Terrain
from rules.refusal import Refusal
from ui.kit import keys
from ui.kit.pen import Pen
from ui.rulebook import kits
from ui.shared.editor import Editor, tags
from ui.shared.editor.vocabulary import UNTIL
from ui.shared.fields import Fields, ticked, toggled

_STANDINGS = {"proposed": "Proposed", "in force": "In force", "struck down": "Struck down"}
_BOUND = {"characters": "Characters", "monsters": "Monsters", "everyone": "Everyone"}


def rule(ui: Pen, game: Game, entry: OwnRule, change: Callable[[OwnRule], object]) -> None:
    def only(key: str | None) -> object:
        return fields.set(classes=key and (toggled(entry.classes or (), key) or None))

    fields, classes = Fields(ui, entry, change), game.book.classes
    with ui.cells(3, 2, gap=6):
        fields.text("Title", "name", words.name)
        fields.text("Source", "source", hint="A blog, a player, you")
    fields.notes("Text", "text", "The rule, as you would tell it to the players.", 76)
    with ui.flow(gap=10):
        fields.choice("Standing", "standing", _STANDINGS, tip="Only a rule in force does anything.")
        fields.choice("Applies to", "binds", _BOUND)
        with fields.under("Classes"):
            chosen = [classes[key].name for key in entry.classes or () if key in classes]
            entries = [
                (ticked("Any class", entry.classes is None), partial(only, None)),
                *(
                    (ticked(c.name, key in (entry.classes or ())), partial(only, key))
                    for key, c in classes.items()
                ),
            ]
            text = "Any class" if entry.classes is None else words.some(chosen, 2) or "None"
            ui.menu(text, lambda: entries, name="Classes that it is for")
        with fields.under(""):
            fields.check(
                "Players may see it",
                "public",
                f"Or it is left out of the handout and hidden by {keys.secrets()}.",
            )
    Editor(ui, game, "rule").section(fields)


def spell(ui: Pen, game: Game, entry: Spell, change: Callable[[Spell], object]) -> None:
    fields, editor = Fields(ui, entry, change), Editor(ui, game, "spell")
    with ui.row(gap=6):
        fields.text("Name", "name", words.name, span=1)
        fields.choice("Magic", "magic", {"arcane": "Arcane", "divine": "Divine"})
        fields.number("Level", "level", 1, SPELL_LEVELS)
    with ui.cells(1, 1, gap=6):
        fields.text("Range", "range")
        fields.text("Duration", "duration", tip="In words. For a timer, give it a condition below.")
    fields.notes("Text", "text", "What it does, in words.")
    with ui.flow("lists", gap=12):
        ui.check(
            f"On the usual {entry.magic} list", not entry.rare, lambda on: fields.set(rare=not on)
        )
        for key, calling in game.book.classes.items():
            if calling.magic and calling.spells is not None:
                listing = writing.keep(
                    "classes", key, calling.but(spells=toggled(calling.spells, entry.key))
                )
                ui.check(f"On the list of: {calling.name}", entry.key in calling.spells, listing)
    ui.label("WHAT THE APP DOES", "section")
    editor.spell(entry.works, fields.put("works"), "Spell")
    fields.text("Reversed, it is called", "reverse", hint="It cannot be reversed")
    if entry.reverse_works:
        with ui.cells(1, 1, key="reverse", gap=6):
            fields.text("Range, reversed", "reverse_range")
            fields.text("Duration, reversed", "reverse_duration")
        fields.notes("Text, reversed", "reverse_text")
        editor.spell(entry.reverse_works, fields.put("reverse_works"), "Reverse")


def condition(
    ui: Pen, game: Game, entry: ConditionKind, change: Callable[[ConditionKind], object]
) -> None:
    fields, editor = Fields(ui, entry, change), Editor(ui, game, "condition")
    means = Fields(ui, entry.means, fields.put("means"), "Condition")
    fields.text("Name", "name", words.name)
    fields.notes(
        "Text", "text", "Anything that is left for you to run. It shows on the condition's tip."
    )
    with ui.column("means", role="tile", pad=8, gap=6), ui.compact():
        editor.modifiers(means)
        with ui.flow(gap=8):
            editor.add_modifier(means, editor.carrier)
            ui.menu("Ends when", partial(means.ticks, "until", UNTIL), "small")
            kinds = {each: each for each in (*tags.HARMS, "curse")}
            text = (
                f"Counts as {words.listed(entry.means.types)}" if entry.means.types else "Counts as"
            )
            tip = "Immunity to that stops it, and a cure for that ends it."
            ui.menu(text, partial(means.ticks, "types", kinds), "small", name="Counts as", tip=tip)
            means.check("A boon", "boon")
            means.check("Stacks", "stacks", "A second dose counts as well.")
        held = Condition(entry.name, means=entry.means)
        editor.read_back(power_text.condition(game, held, False) or "Nothing more.", "Condition")
    editor.section(Fields(ui, entry.means, fields.put("means")), always=False)


def _shares(text: str) -> tuple[int, ...]:
    shares = re.findall(r"[^\s,%]+", text)
    if not all(each.isdecimal() and len(each) < 4 and int(each) <= 100 for each in shares):
        raise Refusal("Give each share in per cent, from 0 to 100: 0, 10, 20.")
    return tuple(map(int, shares))


def hireling(
    ui: Pen, game: Game, entry: HirelingKind, change: Callable[[HirelingKind], object]
) -> None:
    fields = Fields(ui, entry, change)
    with ui.row(gap=6):
        fields.text("Name", "name", words.name, span=1)
        fields.coin("Wage", "wage", width=96, tip="The going rate. A place can have its own.")
        fields.choice("Paid", "per", {"day": "by the day", "adventure": "by the adventure"})
    with ui.row(gap=6):
        tip, shown = "Each one who comes asks for one of these.", ", ".join(map(str, entry.shares))
        fields.text(
            "Per cent of a share", "shares", _shares, shown=shown, hint="None", tip=tip, span=1
        )
        fields.number(
            "How often", "often", 0, 20, tip="A porter is 3. With 0, only when you add one."
        )
    fields.check("Has a class", "classed", "At level 1, with the gear that the class hires with.")
    if not entry.classed:
        kits.draw(ui, game, fields, "kits", "Comes with one of these", "Kit")


def _pace(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"[x×]? ?(\d{1,3}(?:\.\d{1,4}|/[1-9]\d?)?) ?(%?)", text.strip())
    part = (
        (Fraction(found[1]) / (100 if found[2] else 1)).limit_denominator(20)
        if found
        else Fraction(0)
    )
    if not 0 < part <= 5:
        raise Refusal(
            "Give the pace as a part of the usual miles, up to 5: such as 2/3, 1.5 or 50%."
        )
    return part.numerator, part.denominator


def terrain(ui: Pen, game: Game, entry: Terrain, change: Callable[[Terrain], object]) -> None:
    fields = Fields(ui, entry, change)
    names = sorted((game.table(key).name, key) for key in game.table_keys)
    tables = {"": "None"} | {key: name for name, key in names}
    fields.text("Name", "name", words.name)
    with ui.flow(gap=10):
        tip = "Of the usual miles a day: 2/3, 1.5 or 50%."
        fields.text("Pace", "pace", _pace, shown=str(entry.factor), tip=tip, width=70)
        fields.number("Lost, in 6", "lost", 0, 6)
        fields.number("Encounters, in 6", "encounters", 0, 6)
        fields.number("Food, in 6", "food", 0, 6)
    with ui.flow("tables", gap=10):
        tip = "Tables are edited, and your own added, on the Tables tab."
        fields.choice("Table of encounters", "table", tables, tip=tip, width=250)
        fields.choice("Table of game", "game", tables, tip=tip, width=250)
    fields.check("It is crossed by boat", "afloat", "Pursuers are then escaped by speed alone.")
    fields.notes("Text", "text", "Anything that is left for you to run.")
