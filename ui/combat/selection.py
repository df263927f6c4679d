"""Who is acting, on whom and how: what the DM has chosen on the tab but not yet done."""

from collections.abc import Sequence

from rules.combat import attack, order, routines
from rules.combat.odds import Aim
from rules.engine import Game
from rules.model.creature import Creature
from rules.model.fight import Foe
from ui.kit.piece import Marks


class Selection:
    def __init__(self) -> None:
        self.actor: int | None = None
        self.selected: list[int] = []
        self.about: int | None = None  # whose card is shown
        self.aim = Aim()
        self.here: list[int] = []  # as they are shown: the party, and then group by group
        self.acting: dict[int, None] = {}  # those who may act now, in the suggested order
        self.band: list[int] = []  # monsters who may act, picked to attack together
        self._aimed: list[int] | None = None  # the DM's own choice of targets
        self._numbered: object = None  # the last digit pressed, and what came of it
        self._moment: object = None
        self._waiting: set[int] = set()
        self._game: Game | None = None

    def follow(self, game: Game, asking: bool) -> None:
        """When the turn moves on, the next to act is up, facing their likely target."""
        changed, self._game, fight = game is not self._game, game, game.fight
        if changed:
            foes = sorted(fight.foes, key=lambda foe: foe.group) if fight else []
            party = [c for c in game.at_table if game.place(c.id)] if fight else game.party
            self.here = [creature.id for creature in (*party, *foes)]
            self.acting = dict.fromkeys(place.id for place in order.acting(game))
        here = set(self.here)
        self.selected = [id for id in self.selected if id in here]
        self.band = [id for id in self.band if id in self.acting]
        if self._aimed:
            self._aimed = [id for id in self._aimed if id in here] or None
        self.about = self.about if self.about in here else next(iter(self.selected), None)
        if asking:
            return
        moment, waiting = fight and (fight.id, fight.round), set(self.acting)
        if fight and self._moment is None:  # it has just begun, so a monster's card is wanted
            self.selected, self.about = [], None
        moved_on = (moment, waiting) != (self._moment, self._waiting)
        # One whom the DM put up stays up while others on the count drop out.
        stays = self.actor in waiting and moment == self._moment and waiting <= self._waiting
        if (moved_on and not stays) or self.actor not in here:
            self.take_up(game, next(iter(self.acting or ([] if fight else self.here)), None))
        if changed and self.selected and all(game.creature(id).dead for id in self.selected):
            self.take_up(game, self.actor)
        if self.about is None and fight:
            self.about = next((foe.id for foe in fight.foes if foe.standing), None)
        self._moment, self._waiting = moment, waiting

    def take_up(self, game: Game, actor: int | None) -> None:
        self.actor, self.aim, self._aimed, self.band = actor, Aim(), None, []
        if actor is not None:
            self.selected = [c.id for c in self.targets(game)] if game.fight else [actor]
            foe = isinstance(game.creature(actor), Foe)
            self.about = actor if foe else next(iter(self.selected), actor)

    def _turn(self, game: Game) -> int:
        """Monsters who have no target yet spread out."""
        place = game.place(self.actor)
        if place is None or place.side == "party":
            return 0
        return [p.id for p in game.the_fight.places if p.side == place.side].index(place.id)

    def _opposed(self, game: Game, id: int) -> bool:
        mine, theirs = game.place(self.actor), game.place(id)
        return bool(mine and theirs and mine.side != theirs.side)

    def sweeps(self, game: Game) -> bool:
        actor = game.find(self.actor)
        return actor is not None and routines.current(game, actor).sweeps

    def select(self, game: Game, ids: Sequence[int]) -> None:
        """Any of them who are on the other side, or in the way of a breath, are the targets."""
        self.selected, self.about = list(ids), ids[-1] if ids else self.about
        sweeps = self.sweeps(game)
        aimed = [id for id in ids if self._opposed(game, id) or (sweeps and len(ids) > 1)]
        if aimed := [id for id in aimed if id != self.actor and not game.at_outset(id).fate]:
            self._aimed = aimed
            if not isinstance(game.find(self.about), Foe):  # the monster's card is the one wanted
                self.about = self.actor
        if self.actor and (own := [id for id in ids if not self._opposed(game, id)]):
            self.band = own if own[1:] and len(attack.ready_band(game, own)) == len(own) else []
        if game.fight is None and len(ids) == 1:
            self.actor = ids[0]

    def select_group(self, game: Game, ids: Sequence[int]) -> None:
        """If any of them may act now, one of them is put up."""
        ready = [id for id in ids if id in self.acting and not self._opposed(game, id)]
        if ready and self.actor not in ready:
            self.take_up(game, ready[0])
        self.select(game, ids)
        self.band = ready if len(ready) > 1 else []

    def click(self, game: Game, id: int) -> None:
        """A friend who may act now is put up. For a breath, each click adds or drops a victim."""
        if self._aimed and self.sweeps(game) and self._opposed(game, id):
            self.toggle(game, id)
            return
        if id in self.acting and id != self.actor and not self._opposed(game, id):
            aimed = self._aimed
            self.take_up(game, id)
            self._aimed, about = aimed, self.about
            self.selected, self.about = [id], aimed[0] if aimed else about
        else:
            self.select(game, [id])

    def toggle(self, game: Game, id: int) -> None:
        kept = [each for each in self.selected if each != id]
        self.select(game, kept if id in self.selected else [*kept, id])
        if not self.selected:
            self._aimed = None

    def extend(self, game: Game, id: int) -> None:
        """From the first that is selected, to that one."""
        start, end = (self.here.index(each) for each in (next(iter(self.selected), id), id))
        between = self.here[min(start, end) : max(start, end) + 1]
        self.select(game, between if start <= end else between[::-1])

    def move(self, game: Game, step: int, extend: bool) -> None:
        """The arrow keys pass over friends on the way to a target, and never change the actor."""
        at = self.here.index(self.selected[-1]) + step if self.selected else 0
        if 0 <= at < len(self.here):
            if extend:
                self.extend(game, self.here[at])
            else:
                self.select(game, [self.here[at]])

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
            self.select(game, [ids[at % len(ids)]])
            self._numbered = digit, self.actor, game.the_fight.round, list(self.selected)

    def aim_at(self, game: Game, ids: Sequence[int]) -> None:
        """Even at a friend, or at nobody."""
        self.select(game, others := [id for id in ids if id != self.actor])
        self._aimed = others

    def chosen(self, game: Game) -> list[Creature]:
        return [game.creature(id) for id in self.selected]

    def picked(self, game: Game) -> list[Creature]:
        """Those who are selected, less a target that is only the app's guess."""
        return [c for c in self.chosen(game) if self._aimed or not self._opposed(game, c.id)]

    def aimed_at(self, game: Game) -> list[Creature]:
        """By the DM's own choice."""
        return [game.creature(id) for id in self._aimed or () if not game.at_outset(id).fate]

    def targets(self, game: Game) -> list[Creature]:
        aimed = self.aimed_at(game)
        if aimed or self._aimed == [] or self.actor is None:
            return aimed
        if (place := game.place(self.actor)) and routines.current(
            game, game.creature(place.id)
        ).area:
            return order.opponents(game, place)
        likely = attack.likely_target(game, self.actor, self._turn(game))
        return [likely] if likely else []

    def marks(self, targets: Sequence[Creature]) -> Marks:
        selected = frozenset((*self.selected, *self.band))
        return Marks(self.actor, frozenset(c.id for c in targets), selected)

    def step(self, game: Game, step: int) -> None:
        if acting := list(self.acting):
            at = acting.index(self.actor) if self.actor in acting else -step
            self.take_up(game, acting[(at + step) % len(acting)])
