"""A night on the town, with its risks shown first."""

from functools import partial

from rules.creatures import levels
from rules.engine import Game
from rules.model.character import Character
from rules.model.money import GP, in_gold
from rules.town import carousing
from ui.desk import Desk, by_id
from ui.kit.pen import Pen
from ui.shared import parts

_R22 = "Each gp is experience. Save against poison, or roll a mishap. Once a stay."
_MISHAPS_NAMED = 20


def _mishaps(game: Game) -> str:
    rows = game.table_for("mishaps").rows[:_MISHAPS_NAMED]
    return "A failed save against poison rolls one of: " + "; ".join(
        r.name or r.text[:40] for r in rows
    )


def _means(game: Game, reveller: Character) -> str:
    needed = levels.needed_for(game, reveller, reveller.level + 1)
    has = f"Has {in_gold(reveller.purse.worth)}"
    if needed and needed > reveller.xp:
        return f"{has} · {needed - reveller.xp:,} XP short of level {reveller.level + 1}"
    return has


class Carousing:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._who: int | None = None
        self._gold: int | None = None

    def _choose(self, id: int) -> None:
        self._who, self._gold = id, None

    def draw(self, ui: Pen) -> None:
        game = self._desk.game
        reveller, size = parts.one_of(game, self._who), game.location.size
        rolled, gold = game.rules.carousing == "rolled", self._gold or carousing.usual_sum(reveller)
        parts.caption(ui, "Carousing")
        with ui.row():
            ui.choice("Who carouses", by_id(game.roster), reveller.id, self._choose)
            if rolled:
                ui.label(
                    f"The bill is {carousing.BILL[size].replace('x', ' × ')} gp", "dim", stretch=1
                )
            else:
                tip = f"A {size} can swallow up to {carousing.MOST[size]:,} gp."
                keep = partial(setattr, self, "_gold")
                ui.number("Sum to spend", gold, keep, 1, 99_999, suffix=" gp", tip=tip)
                xp = carousing.experience(game, reveller, gold * GP)
                ui.label(f"for {xp:,} XP", "dim", stretch=1)
        ui.text(_means(game, reveller))
        risk = f"{carousing.mishap_chance(game, reveller)}% chance of a mishap"
        ui.label(risk + (", and the unpaid is a debt" if rolled else ""), "dim", tip=_mishaps(game))
        warnings = [carousing.objection(game, reveller)]
        if not rolled:
            warnings += carousing.excess(game, reveller, gold * GP)
            if carousing.capped(game, reveller, gold * GP):
                warnings.append("The one-level cap holds the XP down.")
        if warning := next(filter(None, warnings), ""):
            ui.text(warning, "warn")
        text = "Carouse" if rolled else f"Carouse for {gold:,} gp"
        ui.button(text, carousing.carouse(reveller.id, str(gold)), tip=_R22)
