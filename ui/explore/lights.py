"""What is burning, and lighting more."""

from functools import partial

from rules import clock
from rules.creatures import lights
from rules.creatures.lights import Flame
from rules.engine import Action, Game
from rules.refusal import Refusal
from ui.kit.controls import Entries
from ui.kit.pen import Pen

_NEEDS = {"torch": "a torch", "lantern": "a lantern and oil"}


def light(game: Game, flame: Flame) -> Action:
    if not (bearers := lights.bearers(game, flame) or game.party):
        raise Refusal("There is nobody in the party.")
    return lights.light(bearers[0].id, flame)


def _bearers(game: Game) -> Entries:
    def each(flame: Flame) -> Entries:
        return [
            (f"{c.name} ({lights.supply(c, flame)})", lights.light(c.id, flame)) for c in game.party
        ]

    return [(flame.capitalize(), each(flame)) for flame in lights.FUEL]


def _button(ui: Pen, game: Game, flame: Flame) -> None:
    bearer = next(iter(lights.bearers(game, flame)), None)
    ui.button(
        f"Light a {flame}",
        partial(light, game, flame),
        "small",
        key="T" if flame == "torch" else "",
        tip=f"From {bearer.name}'s pack, which has {lights.supply(bearer, flame)}."
        if bearer
        else "",
        why_not="" if bearer else f"Nobody in the party has {_NEEDS[flame]}.",
    )


def draw(ui: Pen, game: Game) -> None:
    burning = lights.burning(game)
    for each in burning:
        with ui.row(each.id):
            whose = f"{game.creature(each.bearer).name}'s {each.name}"
            ui.label(whose, stretch=1, tip=whose)
            low = each.ends is not None and each.ends - game.clock <= clock.TURN
            ui.chip(lights.left(game, each), "warn" if low else "plain")
            others = (c for c in game.party if c.id != each.bearer)
            takers = [(c.name, lights.hand_over(each.id, c.id)) for c in others]
            ui.menu("Hand to", partial(list, takers), "small", name=f"Hand over {whose}")
            ui.button("Put out", lights.douse(each.id), "link", name=f"Put out {whose}")
    if not burning:
        ui.label("No light is burning.", "warn")
    with ui.flow("kindling", gap=4):
        for flame in lights.FUEL:
            _button(ui, game, flame)
        tip = "Choose the bearer. Beside each name is what the pack holds."
        ui.menu("Whose", partial(_bearers, game), "small", name="Whose light", tip=tip)
