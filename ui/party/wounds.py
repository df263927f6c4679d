"""The lasting wounds on a sheet."""

from functools import partial

from rules import clock
from rules.characters import sheet
from rules.creatures import status
from rules.engine import Game
from rules.model.character import Character
from rules.model.creature import Wound
from rules.model.terms import ABILITIES
from ui.desk import Desk
from ui.forms import Ask, Form
from ui.kit.pen import Pen


def ask(desk: Desk, character: Character) -> None:
    fields = (
        Ask("Wound", hint="A crushed hand", width=200),
        Ask("Lowers", None, {None: "No score", **{each: each for each in ABILITIES}}),
        Ask("By", 1, limits=(1, 15)),
        Ask("Half movement", False),
    )
    add = partial(sheet.add_wound, character.id)
    desk.ask(Form(f"A lasting wound for {character.name}.", "Add the wound", add, *fields))


def _shown(game: Game, wound: Wound) -> str:
    effects = [f"{ability} −{lost}" for ability, lost in wound.losses]
    effects += ["half movement"] if wound.half_movement else []
    if wound.dies_at is not None:
        effects.append(f"fatal in {clock.span(max(0, wound.dies_at - game.clock))}")
    return " · ".join([f"{wound.name}, {game.calendar.on(wound.time)}", *effects])


def draw(ui: Pen, game: Game, character: Character) -> None:
    with ui.card("Wounds", gap=4):
        for wound in character.wounds:
            with ui.row(wound.id):
                ui.text(_shown(game, wound), "" if wound.dies_at is None else "bad", stretch=1)
                remove = sheet.remove_wound(character.id, wound.id)
                ui.button("Remove", remove, "link", name=f"Remove {wound.name}")
        if character.needs_treatment:
            tip = "Stops a wound's death clock, and ends half movement."
            ui.button("Treated", status.treat(character.id), "small primary", tip=tip)
        for ailment in character.ailments:
            cure = status.cure_ailment(character.id, ailment)
            ui.button(f"{ailment.capitalize()} cured", cure, "small primary")
