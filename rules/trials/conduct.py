"""The run of one trial: whose turn it is, what they do with it, and when it is over."""

from collections.abc import Iterator
from typing import Literal

from rules.combat import attack, ending, flight, initiative, morale, order, ranks, routines
from rules.creatures import status
from rules.engine import Action, Game, conditions, figures, traits
from rules.magic import casting, turning
from rules.model.character import Character
from rules.model.creature import Creature
from rules.model.fight import Foe, Place
from rules.model.terms import SIDES, Side
from rules.town import retainers
from rules.trials import blows, magic, powers, standing
from rules.trials.magic import Choice
from rules.trials.plan import LONGEST, Plan

End = Literal["won", "fled", "lost", "cut off"]


@traits.by_build
def _has_a_choice(game: Game, who: Creature) -> bool:
    """Of more than whom to strike, and with which weapon."""
    calling = game.class_of(who)
    own = calling.turning_at(figures.level(game, who)) if calling else routines.of(game, who)[1:]
    return bool(own or who.conditions or powers.means(game, who))


class Conduct:
    """Each action that it yields is to be performed on `game` before the next is asked for."""

    def __init__(self, game: Game, plan: Plan) -> None:
        self.game, self.plan = game, plan
        self.end: End | None = None
        self.rounds = 0  # that have begun in the trial
        self._party = [c.id for c in game.fighting if standing.fights_on(game, c)]
        self._tried: set[tuple[int, str]] = set()  # what nobody does twice
        self._focus: int | None = None  # whom the party struck last
        self._undecided: tuple[object, object] = None, None  # everyone, when it last was
        self._may_flee = plan.flees != "never"
        self._idle: bool | None = None  # whether the party did nothing with this round's turns

    def actions(self) -> Iterator[Action]:
        game = self.game
        if (in_ranks := self.plan.ground != "open") != game.the_fight.formation:
            yield ranks.set_formation(in_ranks)
        if self.plan.ground == "corridor":
            yield ranks.line_up(blows.abreast(blows.line_of(game, "party")))
        wide = (
            {side: blows.abreast(blows.line_of(game, side)) for side in SIDES} if in_ranks else {}
        )
        while game.fight and not self.end:
            up = order.first_up(game)
            if end := self._decided(up):
                self.end = end
            elif due := self._due():
                yield due
            elif up:
                before = game.campaign
                yield from self._turn(up)
                if game.campaign is before:
                    yield initiative.next_turn(up.id)
            elif self.rounds >= LONGEST:
                self.end = "cut off"
            elif self._may_flee and self._loses_heart():
                self._may_flee = False
                yield flight.flee()
                self.end = None if game.fight else "fled"
            else:
                for side, many in wide.items():
                    yield from blows.step_up(game, side, many)
                yield from self._declarations()
                self.rounds, self._idle = self.rounds + 1, None
                yield initiative.next_turn()
        yield from self._aftermath()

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
        return beaten or bool(self._idle)

    # One turn

    def _turn(self, place: Place) -> Iterator[Action]:
        game, who = self.game, self.game.at_outset(place.id)
        if isinstance(who, Foe) and not game.class_of(who):
            yield from self._monsters(who)
            return
        focus = game.find(self._focus) if place.side == "party" else None
        deeds = (_has_a_choice(game, who) and self._special(who, place)) or blows.strike(
            game, self.plan, who, focus
        )
        if not deeds and (choice := self._magic(who, place, idle=True)):
            deeds = [choice[0].on(who, choice[1])]
        if isinstance(who, Character):
            self._idle = not deeds and self._idle is not False
        undead = turning.undead(game) if deeds and deeds[0].name == "turn undead" else None
        yield from deeds
        if place.side == "party" and (now := game.place(who.id)):
            self._focus = now.target
        if undead and all(game.creature(each.id).standing for each in undead):
            self._tried.add((who.id, "turning"))

    def _monsters(self, leader: Foe) -> Iterator[Action]:
        """Those of a kind attack together, once any who have something better to do have."""
        game = self.game
        thinking = any(
            _has_a_choice(game, f)
            for f in game.the_fight.foes
            if f.group == leader.group and not f.fate
        )
        for who in attack.ready_group(game, leader.id) if thinking else ():
            if deeds := self._special(who, game.places[who.id]):
                before = game.campaign
                yield from deeds
                if game.campaign is not before:
                    return
            index = blows.routine(game, who, max(0, self.rounds - 1))
            if index is not None and index != game.places[who.id].routine:
                yield routines.choose(who.id, index)
        yield attack.group_attack(leader.id)

    def _special(self, who: Creature, place: Place) -> list[Action]:
        game = self.game
        for held in who.conditions:
            if (means := conditions.meaning(held)).remedy and not means.boon:
                return [status.remove_condition(who.id, held.name), initiative.next_turn(who.id)]
        choice = self._magic(who, place) if not place.attacks else None
        if not (choice and (choice[0].use == "heal" or place.declared)) and self._turns(who):
            return [turning.turn(who.id)]
        if choice and choice[0].use == "summon":
            self._tried.add((who.id, choice[0].name))
        return [choice[0].on(who, choice[1])] if choice and game.fight else []

    def _turns(self, who: Creature) -> bool:
        game = self.game
        level = game.calling(who).turning_at(who.level) if isinstance(who, Character) else 0
        if not level or (who.id, "turning") in self._tried:
            return False
        return any(turning.result(level, game.monster(foe).hd) for foe in turning.undead(game))

    def _magic(self, who: Creature, place: Place, idle: bool = False) -> Choice | None:
        """Only the spell that was declared, unless the trial began in this round."""
        if not powers.means(self.game, who):
            return None
        ready, said = magic.to_hand(self.game, self.plan, who), place.declared
        if said and said[0] == self.game.the_fight.round:
            spell = [each for each in ready if not each.usable and each.name == said[1]]
            if choice := self._best(who, spell, idle=True):
                return choice
        if self.rounds:
            ready = [each for each in ready if each.usable]
        if isinstance(who, Foe) and self.rounds and not self.rounds % 2:
            ready = [each for each in ready if each.costs_an_item or each.use != "harm"]
        return self._best(who, ready, idle or self.rounds <= 1)

    def _best(self, who: Creature, ready: list[powers.Means], idle: bool) -> Choice | None:
        game = self.game
        summons = (m for m in ready if m.use == "summon" and (who.id, m.name) not in self._tried)
        return (
            magic.healing(game, who, ready)
            or magic.harming(game, self.plan, who, ready)
            or next(((each, [who]) for each in summons), None)
            or (magic.blessing(game, who, ready) if idle else None)
        )

    def _declarations(self) -> Iterator[Action]:
        game = self.game
        for place in game.the_fight.places:
            if (who := game.creature(place.id)).prepared and conditions.able(who):
                idle = not self.rounds or (
                    game.class_of(who) and not blows.strike(game, self.plan, who)
                )
                choice = self._best(who, magic.to_hand(game, self.plan, who), bool(idle))
                if (
                    choice
                    and not choice[0].usable
                    and (choice[0].use == "heal" or not self._turns(who))
                ):
                    yield casting.declare(who.id, choice[0].name)

    # Once it is decided

    def _aftermath(self) -> Iterator[Action]:
        game = self.game
        if self.end == "won":
            yield from self._first_aid()
        elif game.fight and self.end != "cut off":
            left = tuple(c.id for c in game.fighting if not standing.ran(c))
            yield from [status.set_fate(left, "dead", "left behind")] if left else ()
        if game.fight and self.end == "won":
            yield ending.end_fight()

    def _first_aid(self) -> Iterator[Action]:
        """For poison and stone, which would otherwise count as deaths."""
        game = self.game
        for patient in [c for c in game.fighting if c.statue or "poison" in c.ailments]:
            for healer in filter(conditions.able, game.fighting):
                ready = magic.to_hand(game, self.plan, healer)
                if choice := magic.cure(game, healer, ready, game.creature(patient.id)):
                    yield choice.on(healer, [patient])
