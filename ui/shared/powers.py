"""Powers as they are read: what the app runs, and what it leaves to the DM."""

from collections.abc import Sequence

from rules.engine import Game, traits
from rules.library import power_text
from rules.model.monster import Monster
from rules.model.power import Power
from ui.kit.pen import Pen


def draw(
    ui: Pen, game: Game, powers: Sequence[Power], prose: str = "", plus: int = 0,
    caption: str = "section",
) -> None:  # fmt: skip
    run, left = power_text.shares(game, powers, plus)
    for heading, lines in (
        ("THE APP RUNS", [f"{name}. {text}" for name, text in run]),
        ("YOURS TO RUN", [*(f"{name}. {text}" for name, text in left), *filter(None, [prose])]),
    ):
        if lines:
            ui.label(heading, caption)
        for line in lines:
            ui.text(line, "prose")


def of_monster(ui: Pen, game: Game, monster: Monster, caption: str = "section") -> None:
    draw(ui, game, traits.of_monster(game, monster), monster.powers, caption=caption)
