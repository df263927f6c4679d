"""Who is acting, on whom and how: what the DM has chosen on the tab but not yet done."""

from collections.abc import Sequence

from rules.combat import attack, order
from rules.combat.odds import Aim
from rules.engine import Game
from rules.model.creature import Creature


class Selection:
    def __init__(self) -> None:
        self.actor: int | None = None
        self.selected: list[int] = []
        self.aim = Aim()
        self._any_target = False  # the selection is the target, even a friend or nobody
        self._numbered: object = None  # the last digit pressed, and what came of it
        self._moment: object = None
        self._waiting: set[int] = set()
        self._campaign: object = None

    def follow(self, game: Game) -> None:
        """When the turn moves on, the next to act is up, facing their likely target."""
        fight, acting = game.fight, [place.id for place in order.acting(game)]
        here = [place.id for place in fight.places] if fight else [c.id for c in game.party]
        self.selected = [id for id in self.selected if id in here]
        moment, waiting = fight and (fight.id, fight.round), set(acting)
        moved_on = (moment, waiting) != (self._moment, self._waiting)
        # One whom the DM put up stays up while others on the count drop out.
        stays = self.actor in acting and moment == self._moment and waiting <= self._waiting
        if (moved_on and not stays) or self.actor not in here:
            self.take_up(game, next(iter(acting or ([] if fight else here)), None))
        fallen = self.selected and all(game.creature(id).dead for id in self.selected)
        if fallen and self._campaign is not game.campaign:
            self.take_up(game, self.actor)
        self._moment, self._waiting, self._campaign = moment, waiting, game.campaign

    def take_up(self, game: Game, actor: int | None) -> None:
        self.actor, self.aim, self._any_target = actor, Aim(), False
        if actor is not None:
            target = attack.likely_target(game, actor, self._turn(game))
            self.selected = [target.id] if target else [] if game.fight else [actor]

    def _turn(self, game: Game) -> int:
        """Monsters who have no target yet spread out."""
        place = game.place(self.actor)
        if place is None or place.side == "party":
            return 0
        return [p.id for p in game.the_fight.places if p.side == place.side].index(place.id)

    def select(self, game: Game, ids: Sequence[int], clicked: bool) -> None:
        """A click on a friend who may act now makes them the actor. Anyone else is a target.

        The arrow keys pass over friends on the way to a target, so they never change the actor.
        """
        self.selected, self._any_target = list(ids), False
        if len(ids) != 1 or ids[0] == self.actor:
            return
        mine, theirs = game.place(self.actor), game.place(ids[0])
        ready = theirs in order.acting(game) and mine and theirs and mine.side == theirs.side
        if (ready and clicked) or game.fight is None:
            self.actor, self.aim = ids[0], Aim()

    def number(self, game: Game, digit: int) -> None:
        """3 is Goblin 3, then at each further press Orc 3 or Goblin 13; or else the third foe."""
        if (place := game.place(self.actor)) is None:
            return
        foes = order.opponents(game, place)
        named = [foe for foe in foes if foe.name.endswith(f" {digit}")]
        teens = [foe for foe in foes if foe.name.endswith(str(digit)) and foe not in named]
        ids = [foe.id for foe in (*(named or foes[digit - 1 : digit]), *teens)]
        again = self._numbered == (digit, self.actor, game.the_fight.round, self.selected)
        if ids:
            at = ids.index(self.selected[0]) + 1 if again and self.selected[0] in ids else 0
            self.selected, self._any_target = [ids[at % len(ids)]], False
            self._numbered = digit, self.actor, game.the_fight.round, list(self.selected)

    def aim_at(self, target: int | None) -> None:
        self.selected, self._any_target = [] if target is None else [target], True

    def chosen(self, game: Game) -> list[Creature]:
        return [game.creature(id) for id in self.selected]

    def targets(self, game: Game) -> list[Creature]:
        mine, chosen = game.place(self.actor), self.chosen(game)
        if self._any_target:
            return chosen
        if mine is None:
            return []
        hostile = [c for c in chosen if (p := game.place(c.id)) and p.side != mine.side]
        likely = attack.likely_target(game, mine.id, self._turn(game))
        return [c for c in hostile if not game.as_it_was(c).fate] or ([likely] if likely else [])

    def step(self, game: Game, step: int) -> None:
        if acting := [place.id for place in order.acting(game)]:
            at = acting.index(self.actor) if self.actor in acting else -step
            self.take_up(game, acting[(at + step) % len(acting)])
