"""A character's sheet, edited in place."""

from collections.abc import Callable
from functools import partial

from rules import words
from rules.characters import creation, estates, sheet
from rules.creatures import edits, levels, status
from rules.engine import Game
from rules.explore import skills
from rules.model.character import Character
from rules.model.character_class import NORMAL_MAN
from rules.model.creature import FateKind
from rules.town import promotion
from rules.typed_numbers import changed
from ui.desk import Desk
from ui.forms import Ask, Form
from ui.kit import keys
from ui.kit.controls import Entries
from ui.kit.pen import Pen
from ui.party import belongings, sheet_figures, spells, traits, wounds
from ui.shared import chips, creature_forms, parts
from ui.shared.reflowing import Reflowing


def draw(ui: Pen, panel: Reflowing, character: Character, back: Callable[[], None]) -> None:
    game, desk = panel.game, panel.desk
    calling = game.calling(character)
    _heading(ui, panel, character, back)
    with ui.scroll():
        _state(ui, game, character)
        sheet_figures.draw(ui, game, character, panel.narrow)
        if calling.magic:
            spells.draw(ui, desk, character)
        with panel.side_by_side(ui):
            with ui.column("left", stretch=0 if panel.narrow else 6):
                belongings.gear(ui, desk, character)
            with ui.column("right", stretch=0 if panel.narrow else 5):
                if character.wounds:
                    wounds.draw(ui, game, character)
                _experience(ui, game, character)
                belongings.purse(ui, desk, character)
                _skills(ui, game, character)
                traits.draw(ui, desk, character)
                ui.stretch()
        _background(ui, game, character, desk.secrets_hidden)


def _heading(ui: Pen, panel: Reflowing, character: Character, back: Callable[[], None]) -> None:
    desk, id = panel.desk, character.id
    with panel.side_by_side(ui):
        with ui.row("name", gap=6, stretch=0 if panel.narrow else 1):
            ui.button("‹ Roster", back, "quiet", tip="Esc")
            rename = partial(edits.rename, id)
            ui.field("Name", character.name, rename, "inline title", stretch=1, tip=character.name)
        _calling(ui, desk, character, panel.narrow)


def _calling(ui: Pen, desk: Desk, character: Character, narrow: bool) -> None:
    id, level = character.id, character.level
    classes = parts.classes(desk.game, character.calling)
    with ui.row("calling", gap=6):
        tip = "Corrects the class, and leaves the hit points."
        ui.choice(
            "Class",
            classes,
            character.calling,
            lambda key: sheet.set_class(id, key, level),
            tip=tip,
        )
        ui.label("level", "dim", width=32)
        relevel = partial(sheet.set_class, id, character.calling)
        tip = "Corrects the level, and leaves the hit points. To gain one, use Gain a level."
        ui.field("Level", level, lambda text: relevel(changed(text, level)), width=42, tip=tip)
        play_as = partial(sheet.set_text, id, "player")
        ui.field("Player", character.player, play_as, hint="Player", width=110, tip="The player.")
        if narrow:
            ui.stretch()
        ui.menu("More", partial(_more, desk, character))


def _more(desk: Desk, character: Character) -> Entries:
    def ask_fate(kind: FateKind) -> None:
        mark, cause = partial(status.set_fate, (character.id,), kind), Ask("Cause", width=320)
        desk.ask(Form(f"{character.name} is {kind}.", f"Mark as {kind}", mark, cause))

    id, here = character.id, character.present
    if character.fate:
        back = "Raise" if character.dead else "Bring back"
        heirs = [(c.name, estates.inherit(id, c.id)) for c in desk.game.roster if c.is_pc]
        estate = [("Leave the estate to", heirs)] if estates.has_estate(character) else []
        return [(back, status.bring_back(id)), *estate, ("Delete from the roster", sheet.erase(id))]
    attendance = "Leave out tonight" if here else "Bring into tonight's party"
    return [
        (attendance, sheet.set_present(id, not here)),
        None,
        ("Damage…", lambda: desk.ask(creature_forms.damage([character], None, "cutting"))),
        ("Heal…", lambda: desk.ask(creature_forms.heal([character]))),
        ("Add a condition…", lambda: desk.ask(creature_forms.condition(desk.game, [character]))),
        *(
            (f"No longer {c.name}", status.remove_condition(id, c.name))
            for c in character.conditions
        ),
        ("Add a wound…", partial(wounds.ask, desk, character)),
        ("Ability check…", lambda: desk.ask(creature_forms.manoeuvre(character, takes_turn=False))),
        ("Drain a level", levels.drain_level(id)),
        None,
        ("Retire…", partial(ask_fate, "retired")),
        ("Mark as captured…", partial(ask_fate, "captured")),
        ("Mark as dead…", partial(ask_fate, "dead")),
        ("Delete from the roster", sheet.erase(id)),
    ]


def _state(ui: Pen, game: Game, character: Character) -> None:
    id = character.id
    if fate := character.fate:
        with ui.row("fate", role="due", pad=(10, 4)):
            ui.label(f"{fate.kind.capitalize()} on {game.calendar.on(fate.time)}", "strong")
            explain = partial(sheet.set_cause, id)
            ui.field("Cause", fate.cause, explain, "inline", hint="The cause", stretch=1)
            if estates.has_belongings(character):
                tip = "All the gear and coin on the body goes to one of the party."
                takers = partial(creature_forms.takers, game, character)
                ui.menu("Take everything", takers, "small", tip=tip)
            ui.button("Raise" if character.dead else "Bring back", status.bring_back(id), "small")
    elif shown := chips.state(game, character):
        with ui.flow("chips"):
            for text, tone in shown:
                ui.chip(text, tone)


def _experience(ui: Pen, game: Game, character: Character) -> None:
    id, bonus, left = (
        character.id,
        levels.prime_bonus(game, character),
        levels.to_go(game, character),
    )
    with ui.card("Experience", gap=2):
        with ui.row(gap=4):
            xp = f"{character.xp:,}"
            ui.field(
                "XP", xp, lambda text: sheet.set_xp(id, changed(text, character.xp)),
                "inline name", width=96, tip="A new figure, or a change such as +180.",
            )  # fmt: skip
            if character.calling == NORMAL_MAN:
                ui.label("", stretch=1)
                ui.button("Take a class", promotion.take_class(id), "small")
            elif left is None:
                ui.label("The last level", "small", stretch=1)
            else:
                ui.label(
                    f"{left:,} to level {character.level + 1}" if left else "", "small", stretch=1
                )
                ui.button(
                    "Gain a level",
                    levels.gain_level(id),
                    "small" if left else "small primary",
                    tip="A hit die of 1 is rolled again.",
                    why_not=f"{character.name} is out of play." if character.fate else "",
                )
        facts = [f"{words.signed(bonus)}% XP"] if bonus else []
        if rolls := ", ".join(map(str, character.hp_rolls)):
            facts.append(f"Hit dice rolled: {rolls}")
        parts.over(ui, " · ".join(facts), tip="A drained level takes its own die with it.")


def _skills(ui: Pen, game: Game, character: Character) -> None:
    if not (known := skills.of_class(game, character)):
        return
    with ui.card("Skills"), ui.flow(gap=4):
        for skill, odds in known:
            attempt = skills.attempt((character.id,), skill.key)
            ui.button(f"{skill.name} {odds}", attempt, "small", tip=skill.text)


def _background(ui: Pen, game: Game, character: Character, veiled: bool) -> None:
    id, soul = character.id, character.soul
    facts = [f"Professes to be {soul.professed}."] if soul else []
    facts += [f"Serves {soul.god}."] if soul and soul.god else []
    if character.service:
        facts.append(f"Retainer of {game.character(character.service.employer).name}.")
    texts: dict[sheet.Text, str] = {
        "languages": ", ".join(creation.languages(game, character)),
        "occupation": character.occupation,
        "quirk": character.quirk,
    }
    with ui.card("Background", gap=4):
        if text := " ".join(filter(None, [*facts, game.calling(character).abilities])):
            ui.text(text)
        with ui.cells(0, 1, gap=2):
            for field, value in texts.items():
                label, change = field.capitalize(), partial(sheet.set_text, id, field)
                ui.label(label, "small")
                ui.field(label, value, change, "inline", hint="None", tip=value)
        if veiled:
            ui.text(f"Your notes are hidden. {keys.secrets()} shows them.", "small")
            return
        notes = ui.notes("Notes", character.notes, partial(sheet.set_text, id, "notes"))
        notes.setPlaceholderText("Notes")
