"""The field that monsters are named in."""

from rules.combat import muster
from rules.engine.game import Game
from rules.library import bestiary
from ui import late
from ui.desk import Desk
from ui.kit.fields import Line
from ui.kit.pen import Pen
from ui.stat_field import StatField


def suggestions(game: Game, text: str) -> list[str]:
    """Completes the last name typed, and keeps what comes before it."""
    last = text.replace(" and ", ",").rpartition(",")[2].strip()
    name = bestiary.split_count(last)[1]
    if len(name) < 2 or len(text) > 100 or not text.endswith(name):
        return []
    start = text.removesuffix(name)
    return [start + monster.everyday_name for monster in bestiary.matches(game, name)]


def draw(ui: Pen, desk: Desk) -> Line:
    field = ui.widget(StatField, stretch=3)
    tip = "Counts, dice and plurals work: “2d4 wolves and an ogre”. The key I comes here."
    field.describe("Add monsters", "Add: “4 goblins”, or paste a stat line", tip)
    field.on_enter = muster.add_monsters
    field.on_stats = lambda text: late.monster_import(desk, text).open()
    field.suggest = lambda text: suggestions(desk.game, text)
    return field
