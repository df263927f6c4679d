"""A character's sheet, edited in place."""

from collections.abc import Callable
from functools import partial

from rules import clock, edits, figures, harm, status, words
from rules.action import Action
from rules.characters import creation, levels, sheet
from rules.explore import skills
from rules.game import Game
from rules.model.character import Character
from rules.model.creature import FateKind, Wound
from rules.model.terms import ABILITIES, SAVES, Ability, Figure, Peril, Save
from rules.rulebook import NORMAL_MAN
from rules.town import promotion
from ui import chips
from ui.combat import forms, rows
from ui.desk import Desk, Panel
from ui.forms import Ask, Form
from ui.kit.controls import Entries
from ui.kit.pen import Pen
from ui.kit.view import whole
from ui.party import belongings, spells

_SAVES: dict[Save, tuple[str, Peril]] = {
    "death": ("Death", "poison"), "wands": ("Wands", "wands"),
    "paralysis": ("Paralysis", "paralysis"), "breath": ("Breath", "breath"),
    "spells": ("Spells", "spells"),
}  # fmt: skip
_OVERRIDE = "Type a figure to override it. Empty the field to go back to the rules."


def draw(ui: Pen, panel: Panel, character: Character, back: Callable[[], None]) -> None:
    game, id = panel.game, character.id
    calling = game.calling(character)
    with ui.row(gap=6):
        ui.button("‹ Roster", back, "quiet")
        ui.field("Name", character.name, partial(edits.rename, id), "inline title", stretch=1)
        classes = {key: each.name for key, each in game.book.classes.items()}
        ui.choice(
            "Class",
            classes,
            character.calling,
            lambda key: sheet.set_class(id, key, character.level),
        )
        ui.label("level", "dim")
        relevel = partial(sheet.set_class, id, character.calling)
        tip = "Corrects the level, and leaves the hit points. To gain one, use Gain a level."
        ui.field("Level", character.level, lambda text: relevel(whole(text)), width=42, tip=tip)
        ui.field(
            "Player",
            character.player,
            partial(sheet.set_text, id, "player"),
            hint="Player",
            width=130,
        )
        ui.menu("More", partial(_more, panel.desk, character))
    with ui.scroll():
        _state(ui, game, character)
        with ui.card(key="figures"):
            _scores(ui, character)
            ui.rule()
            _figures(ui, game, character)
        with ui.row():
            with ui.column("left", stretch=6):
                belongings.gear(ui, panel.desk, character)
                belongings.purse(ui, panel.desk, character)
                ui.stretch()
            with ui.column("right", stretch=5):
                _experience(ui, game, character)
                _wounds(ui, game, character)
                if calling.magic:
                    spells.draw(ui, panel.desk, character)
                if calling.thief_skills:
                    _skills(ui, game, character)
                _background(ui, game, character)
                ui.stretch()


def _more(desk: Desk, character: Character) -> Entries:
    def ask_fate(kind: FateKind) -> None:
        mark = partial(status.set_fate, (character.id,), kind)
        desk.ask(
            Form(f"{character.name} is {kind}.", f"Mark as {kind}", mark, Ask("Cause", width=320))
        )

    id, here = character.id, character.present
    if character.fate:
        return [("Bring back", status.bring_back(id)), ("Delete from the roster", sheet.erase(id))]
    return [
        (
            "Leave out tonight" if here else "Bring into tonight's party",
            sheet.set_present(id, not here),
        ),
        ("Damage…", lambda: desk.ask(forms.damage([character], None, "cutting"))),
        ("Heal…", lambda: desk.ask(forms.heal([character]))),
        ("Add a condition…", lambda: desk.ask(forms.condition([character]))),
        *(
            (f"No longer {c.name}", status.remove_condition(id, c.name))
            for c in character.conditions
        ),
        ("Ability check…", lambda: desk.ask(forms.manoeuvre(character, takes_turn=False))),
        ("Drain a level", levels.drain_level(id)),
        None,
        ("Retire…", partial(ask_fate, "retired")),
        ("Mark as captured…", partial(ask_fate, "captured")),
        ("Mark as dead…", partial(ask_fate, "dead")),
        ("Delete from the roster", sheet.erase(id)),
    ]


def _state(ui: Pen, game: Game, character: Character) -> None:
    if fate := character.fate:
        with ui.row("fate", role="due", pad=(10, 4)):
            cause = f": {fate.cause}" if fate.cause else ""
            ui.text(
                f"{fate.kind.capitalize()} on day {clock.day(fate.time):,}{cause}.", "", stretch=1
            )
            ui.button(
                "Raise" if character.dead else "Bring back",
                status.bring_back(character.id),
                "small",
            )
    elif shown := chips.state(game, character):
        with ui.flow("chips"):
            for text, tone in shown:
                ui.chip(text, tone)


def _overridable(
    ui: Pen, game: Game, who: Character, figure: Figure, name: str, tip: str = ""
) -> None:
    role = "inline set" if figure in who.overrides else "inline name"
    value = words.figure(figures.figure(game, who, figure))
    change = partial(rows.override, who.id, figure)
    ui.field(name, value, change, role, width=48, tip=f"{tip}\n{_OVERRIDE}".strip())


def _scores(ui: Pen, character: Character) -> None:
    def change(ability: Ability, text: str) -> Action:
        return sheet.set_score(character.id, ability, whole(text))

    with ui.row():
        for ability in ABILITIES:
            now, born = (
                figures.score(character, ability),
                figures.original_score(character, ability),
            )
            with ui.column(ability, gap=0, stretch=1):
                note = "" if character.scores else "  unrolled"
                ui.label(
                    ability + (f"  wounded: {now}" if now != born else note),
                    "bad" if now != born else "small",
                )
                with ui.row(gap=0):
                    tip = "The score before any wound."
                    ui.field(
                        ability, born, partial(change, ability), "inline title", width=36, tip=tip
                    )
                    modifier = words.signed(figures.modifier(character, ability)).replace("+0", "0")
                    role = "inline set" if ability in character.overrides else "inline"
                    override = partial(rows.override, character.id, ability)
                    ui.field(
                        f"{ability} modifier", modifier, override, role, width=34, tip=_OVERRIDE
                    )
                    ui.stretch()


def _figures(ui: Pen, game: Game, character: Character) -> None:
    id = character.id
    with ui.row(gap=4):
        with ui.column("hp", gap=0, stretch=1):
            ui.label("Hit points", "small").setMinimumHeight(ui.look.px(22))
            hp = f"{words.figure(character.hp)} / {figures.max_hp(game, character)}"
            tip = f"The dice of each level: {', '.join(map(str, character.hp_rolls))}."
            ui.field("Hit points", hp, partial(rows.set_hp, id), "inline name", width=88, tip=tip)
        labels: dict[Figure, str] = {"AC": "AC", "THAC0": "THAC0", "movement": "Move"}
        for figure, label in labels.items():
            with ui.column(label, gap=0, stretch=1):
                ui.label(label, "small").setMinimumHeight(ui.look.px(22))
                _overridable(ui, game, character, figure, label)
        for column in SAVES:
            label, peril = _SAVES[column]
            with ui.column(label, gap=0, stretch=1):
                ui.button(
                    label,
                    harm.save((id,), peril),
                    "link",
                    name=f"Save against {peril}",
                    tip="Roll this save.",
                )
                _overridable(ui, game, character, column, f"{label} save")
    ui.label(f"AC: {figures.armour_shown(game, character)}", "small")


def _experience(ui: Pen, game: Game, character: Character) -> None:
    id, bonus = character.id, levels.prime_bonus(game, character)
    needed = levels.needed_for(game, character, character.level + 1)
    with ui.card("Experience", gap=4), ui.row(gap=4):
        ui.field(
            "XP",
            f"{character.xp:,}",
            lambda text: sheet.set_xp(id, whole(text)),
            "inline name",
            width=86,
        )
        if character.calling == NORMAL_MAN:
            ui.label("", stretch=1)
            ui.button("Take a class", promotion.take_class(id), "small")
            return
        left = "the last level" if needed is None else f"{max(0, needed - character.xp):,} to go"
        ui.label(left + f" · {words.signed(bonus)}%" * bool(bonus), "small", stretch=1)
        if needed is not None:
            role = "small primary" if levels.can_rise(game, character) else "small"
            ui.button(
                "Gain a level", levels.gain_level(id), role, tip="A hit die of 1 is rolled again."
            )


def _wound_shown(game: Game, wound: Wound) -> str:
    effects = [f"{ability} −{lost}" for ability, lost in wound.losses]
    effects += ["half movement"] * wound.half_movement
    if wound.dies_at is not None:
        effects.append(f"fatal in {clock.span(max(0, wound.dies_at - game.clock))}")
    return " · ".join([f"{wound.name}, day {clock.day(wound.time):,}", *effects])


def _wounds(ui: Pen, game: Game, character: Character) -> None:
    if not character.wounds:
        return
    with ui.card("Wounds", gap=4):
        for wound in character.wounds:
            with ui.row(wound.id):
                ui.text(_wound_shown(game, wound), "", stretch=1)
                ui.button(
                    "Remove",
                    sheet.remove_wound(character.id, wound.id),
                    "link",
                    name=f"Remove {wound.name}",
                )
        if character.needs_treatment:
            tip = "Stops a death clock, and ends half movement."
            ui.button("Treated", status.treat(character.id), "small primary", tip=tip)


def _skills(ui: Pen, game: Game, character: Character) -> None:
    with ui.card("Thief skills"), ui.flow(gap=4):
        for key, skill in game.book.thief_skills.items():
            text = f"{skill.name} {skills.chance(game, character, key)}"
            ui.button(text, skills.attempt((character.id,), key), "small", tip=skill.text)


def _background(ui: Pen, game: Game, character: Character) -> None:
    id, soul = character.id, character.soul
    with ui.card("Background", gap=4):
        facts = [
            f"Professes to be {soul.professed}." if soul else "",
            f"Serves {soul.god}." if soul and soul.god else "",
        ]
        if character.service:
            facts.append(f"Retainer of {game.character(character.service.employer).name}.")
        if text := " ".join(filter(None, [*facts, game.calling(character).abilities])):
            ui.text(text, "small")
        with ui.cells(0, 1, gap=2):
            tongues = ", ".join(creation.languages(game, character))
            texts: dict[sheet.Text, str] = {
                "languages": tongues, "occupation": character.occupation, "quirk": character.quirk,
            }  # fmt: skip
            for field, value in texts.items():
                ui.label(field.capitalize(), "small")
                ui.field(
                    field.capitalize(),
                    value,
                    partial(sheet.set_text, id, field),
                    "inline",
                    tip=value,
                )
        ui.notes("Notes", character.notes, partial(sheet.set_text, id, "notes")).setPlaceholderText(
            "Notes"
        )
