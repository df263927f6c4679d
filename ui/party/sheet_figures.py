"""The top of a sheet: scores, hit points, AC and saves."""

from functools import partial

from rules import words
from rules.characters import sheet
from rules.creatures import harm
from rules.engine import Action, Game, figures, traits
from rules.engine.traits import Facts
from rules.model.character import Character
from rules.model.terms import ABILITIES, SAVES, Ability, Figure, Peril, Save
from rules.typed_numbers import changed
from ui.kit.pen import Pen
from ui.shared import corrections, parts

_SAVES: dict[Save, tuple[str, Peril]] = {
    "death": ("Death", "poison"), "wands": ("Wands", "wands"),
    "paralysis": ("Paralysis", "paralysis"), "breath": ("Breath", "breath"),
    "spells": ("Spells", "spells"),
}  # fmt: skip
_FIGURES: dict[Figure, tuple[str, str]] = {
    "AC": ("AC", "Lower is better."),
    "THAC0": ("THAC0", "The roll that hits AC 0."),
    "movement": ("Move", "Feet a turn. Only armour slows: none 120, leather 90, metal 60."),
}
_OVERRIDE = "Type a figure to override it. Empty the field to go back to the rules."


def draw(ui: Pen, game: Game, character: Character, narrow: bool) -> None:
    with ui.card(key="figures", gap=6):
        with ui.cells(*[1] * (3 if narrow else 6), gap=4):
            for ability in ABILITIES:
                _score(ui, game, character, ability)
        ui.rule()
        with ui.cells(*[1] * (5 if narrow else 9), gap=4):
            _figures(ui, game, character, narrow)
        added = words.listed(words.terms(traits.parts(game, character, "saves", Facts(game))))
        saving = f"To saves, the app adds {added}" if added else ""
        parts.over(ui, words.dotted(f"AC: {figures.armour_shown(game, character)}", saving))


def _score(ui: Pen, game: Game, character: Character, ability: Ability) -> None:
    def change(text: str) -> Action:
        return sheet.set_score(character.id, ability, changed(text, born))

    now, born = figures.score(character, ability), figures.original_score(character, ability)
    modifier, overridden = figures.modifier(character, ability), ability in character.overrides
    with ui.column(ability, gap=0, stretch=1):
        wounded = figures.own_score(character, ability) != born
        note = ", wounded" if wounded else "" if character.scores else ", unrolled"
        parts.over(ui, ability + note)
        with ui.row(gap=0):
            ui.field(
                ability, born, change, "inline title", width=36, tip="The score before wounds."
            )
            if now != born:
                tip = "The score with its wounds, and with any magic."
                ui.label(f"→ {now}", "bad" if now < born else "good", tip=tip)
            ui.field(
                f"{ability} modifier",
                words.signed(modifier) if modifier or overridden else "",
                partial(corrections.override, game, character, ability),
                "inline set" if overridden else "inline",
                hint="+0",
                width=36,
                tip=f"The modifier.\n{_OVERRIDE}",
            )
            ui.stretch()


def _overridable(ui: Pen, game: Game, who: Character, figure: Figure, name: str, tip: str) -> None:
    overridden = figure in who.overrides
    value = words.figure(figures.figure(game, who, figure))
    role, change = (
        "inline set" if overridden else "inline name",
        partial(corrections.override, game, who, figure),
    )
    tip = f"{'Set by you.' if overridden else tip}\n{_OVERRIDE}"
    ui.field(name, value, change, role, width=48, tip=tip)


def _figures(ui: Pen, game: Game, character: Character, narrow: bool) -> None:
    id, tall = character.id, ui.look.px(22)
    with ui.column("hp", gap=0, stretch=1):
        parts.over(ui, "Hit points").setMinimumHeight(tall)
        hp = f"{words.figure(character.hp)} / {figures.max_hp(game, character)}"
        tip = (
            "Type 5, a change such as −2, “5 / 9” with the maximum, or =−2 for a figure below "
            "zero. No save follows: for that, More > Damage."
        )
        change = partial(corrections.set_hp, game, character)
        ui.field("Hit points", hp, change, "inline name", width=88, tip=tip)
    for figure, (label, tip) in _FIGURES.items():
        with ui.column(label, gap=0, stretch=1):
            parts.over(ui, label).setMinimumHeight(tall)
            _overridable(ui, game, character, figure, label, tip)
    if narrow:
        ui.blank()  # so that the saves have a line to themselves
    for column in SAVES:
        label, peril = _SAVES[column]
        with ui.column(label, gap=0, stretch=1):
            with ui.row(pad=(2, 0)):
                name = f"Save against {peril}"
                ui.button(label, harm.save((id,), peril), "link", name=name, tip="Roll this save.")
                ui.stretch()
            _overridable(ui, game, character, column, f"{label} save", "This or more on a d20.")
