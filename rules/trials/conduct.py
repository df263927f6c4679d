"""The run of one trial: the rounds, when the party runs, and when it is over."""

from collections.abc import Iterator
from typing import Literal

from rules.combat import ending, flight, initiative, morale, order, ranks
from rules.creatures import status
from rules.engine import Action, Game, conditions
from rules.model.fight import Place
from rules.model.terms import SIDES, Side
from rules.town import retainers
from rules.trials import blows, magic, standing
from rules.trials.plan import LONGEST, Plan
from rules.trials.turns import Turns

End = Literal["won", "fled", "lost", "cut off"]


class Conduct:
    """Each action that it yields is to be performed on `game` before the next is asked for."""

    def __init__(self, game: Game, plan: Plan) -> None:
        self.game, self.plan, self.turns = game, plan, Turns(game, plan)
        self.end: End | None = None
        self.routed = False  # the party won because the monsters, or some of them, lost heart
        self._party = [c.id for c in game.fighting if standing.fights_on(game, c)]
        self._undecided: tuple[object, object] = None, None  # everyone, when it last was
        self._may_flee, self._running = plan.flees != "never", False
        self._wide: dict[Side, int] = {}  # how many abreast each side began

    def actions(self) -> Iterator[Action]:
        game = self.game
        yield from self._take_the_ground()
        while game.fight and not self.end:
            up = order.first_up(game)
            if end := self._decided(up):
                self.end = end
            elif due := self._due():
                yield due
            elif up and self._running and up.side == "party":
                self._running = self._may_flee = False
                yield flight.flee()
                self.end = None if game.fight else "fled"
            elif up:
                before = game.campaign
                yield from self.turns.take(up)
                if game.campaign is before:
                    yield initiative.next_turn(up.id)
            elif self.turns.rounds >= LONGEST:
                self.end = "cut off"
            else:
                self._running = self._may_flee and self._loses_heart()
                for side, many in self._wide.items():
                    yield from blows.step_up(game, side, many)
                yield from self.turns.new_round(party_casts=not self._running)
        yield from self._aftermath()

    def _take_the_ground(self) -> Iterator[Action]:
        game, ground = self.game, self.plan.ground
        if (ground != "open") != game.the_fight.formation:
            yield ranks.set_formation(ground != "open")
        if ground == "corridor":
            yield ranks.line_up(blows.abreast(blows.line_of(game, "party")))
        if ground != "open":
            self._wide = {side: blows.abreast(blows.line_of(game, side)) for side in SIDES}

    def _holds(self, side: Side) -> bool:
        """The party's own, since a summoned beast has no cause to fight on alone."""
        game = self.game
        ids = self._party if side == "party" else [f.id for f in game.the_fight.foes if not f.fate]
        for id in ids:
            place = game.places.get(id)
            if place and place.side == side and standing.fights_on(game, game.creature(id)):
                return True
        return False

    def _decided(self, up: Place | None) -> End | None:
        game, fight = self.game, self.game.the_fight
        everyone = game.campaign.characters, fight.foes
        if self._undecided[0] is everyone[0] and self._undecided[1] is everyone[1]:
            return None
        ours, theirs = self._holds("party"), self._holds("monsters")
        if ours and theirs:
            self._undecided = everyone
            return None
        if up and any(fight.simultaneous(p) and game.outset(p.id) for p in order.acting(game)):
            return None  # A2: one who falls on a shared count has a last blow
        if not theirs and any(order.worth_a_blow(each) for each in game.fighting):
            return "won"
        if any(standing.fights_on(game, each) for each in game.fighting):
            self._party = [each.id for each in game.fighting]  # one who was down is up again
            return None
        return "fled" if any(map(standing.ran, game.fighting)) else "lost"

    def _due(self) -> Action | None:
        if self.game.the_fight.morale_due:
            return morale.check()
        for each in self.game.campaign.characters:
            if each.service and each.service.morale_due and each.standing:
                return retainers.check_morale(each.id, "wounded")
        return None

    def _loses_heart(self) -> bool:
        game = self.game
        party = [game.creature(id) for id in self._party]
        out = sum(not (standing.fights_on(game, c) and c.id in game.places) for c in party)
        beaten = out * 2 >= len(party) if self.plan.flees == "half" else out > 0
        return beaten or bool(self.turns.idle)

    def _aftermath(self) -> Iterator[Action]:
        game = self.game
        if self.end == "won":
            gone = (foe.fate for foe in game.the_fight.foes if foe.fate and foe.hp > 0)
            self.routed = any(fate.cause == morale.CAUSE for fate in gone)
            yield from self._first_aid()
            yield ending.end_fight()
        elif game.fight and self.end != "cut off":
            left = tuple(c.id for c in game.fighting if not standing.ran(c))
            yield from [status.set_fate(left, "dead", "left behind")] if left else ()

    def _first_aid(self) -> Iterator[Action]:
        """For poison and stone, which would otherwise count as deaths."""
        game = self.game
        for patient in [c for c in game.fighting if c.statue or "poison" in c.ailments]:
            for healer in filter(conditions.able, game.fighting):
                ready = magic.to_hand(game, self.plan, healer)
                if choice := magic.cure(game, healer, ready, game.creature(patient.id)):
                    yield choice.on(healer, [patient])
