"""What each combatant does with a turn, and what the casters declare before it."""

from collections.abc import Iterator

from rules.combat import attack, initiative, routines
from rules.creatures import status
from rules.engine import Action, Game, conditions, figures, traits
from rules.magic import casting, turning
from rules.model.character import Character
from rules.model.creature import Creature
from rules.model.fight import Foe, Place
from rules.trials import blows, magic, powers
from rules.trials.magic import Choice
from rules.trials.plan import Plan
from rules.trials.powers import Means

_TURNING = "turning"


@traits.by_build
def _has_a_choice(game: Game, who: Creature) -> bool:
    """Of more than whom to strike, and with which weapon."""
    calling = game.class_of(who)
    own = calling.turning_at(figures.level(game, who)) if calling else routines.of(game, who)[1:]
    return bool(own or who.conditions or powers.means(game, who))


class Turns:
    def __init__(self, game: Game, plan: Plan) -> None:
        self.game, self.plan = game, plan
        self.rounds = 0  # that have begun in the trial
        self.idle: bool | None = None  # whether the party did nothing with this round's turns
        self._tried: set[tuple[int, str]] = set()  # what nobody does twice
        self._freely: set[tuple[int, str]] = set()  # what takes no turn, done in this round
        self._focus: int | None = None  # whom the party struck last

    def new_round(self, party_casts: bool) -> Iterator[Action]:
        yield from self._declarations(party_casts)
        self.rounds, self.idle = self.rounds + 1, None
        self._freely.clear()
        yield initiative.next_turn()

    def take(self, place: Place) -> Iterator[Action]:
        game, who = self.game, self.game.at_outset(place.id)
        if isinstance(who, Foe) and not game.class_of(who):
            yield from self._monsters(who)
            return
        focus = game.find(self._focus) if place.side == "party" else None
        choosy = _has_a_choice(game, who)
        deeds = self._special(who, place) if choosy else []
        deeds = deeds or blows.strike(game, self.plan, who, focus)
        if choosy and not deeds and (choice := self._magic(who, place, idle=True)):
            deeds = [choice[0].on(who, choice[1])]
        if isinstance(who, Character):
            self.idle = not deeds and self.idle is not False
        undead = turning.undead(game) if choosy and deeds == [turning.turn(who.id)] else None
        yield from deeds
        if place.side == "party" and (now := game.place(who.id)):
            self._focus = now.target
        if undead and all(game.creature(each.id).standing for each in undead):
            self._tried.add((who.id, _TURNING))

    def _monsters(self, leader: Foe) -> Iterator[Action]:
        """Those of a kind attack together, once any who have something better to do have."""
        game = self.game
        kin = (foe for foe in game.the_fight.foes if foe.group == leader.group and not foe.fate)
        choosy = any(_has_a_choice(game, foe) for foe in kin)
        for who in attack.ready_group(game, leader.id) if choosy else ():
            before = game.campaign
            yield from self._special(who, game.places[who.id])
            if game.campaign is not before:
                return
            index = blows.routine(game, who, max(0, self.rounds - 1))
            if index is not None and index != game.places[who.id].routine:
                yield routines.choose(who.id, index)
        yield attack.group_attack(leader.id)

    def _special(self, who: Creature, place: Place) -> list[Action]:
        for held in who.conditions:
            if (means := conditions.meaning(held)).remedy and not means.boon:
                return [status.remove_condition(who.id, held.name), initiative.next_turn(who.id)]
        choice = None if place.attacks else self._magic(who, place)
        if not (choice and (choice[0].use == "heal" or place.declared)) and self._turns(who):
            return [turning.turn(who.id)]
        if choice and choice[0].use == "summon":
            self._tried.add((who.id, choice[0].name))
        elif choice and choice[0].power.free:
            self._freely.add((who.id, choice[0].name))
        return [choice[0].on(who, choice[1])] if choice else []

    def _turns(self, who: Creature) -> bool:
        game = self.game
        level = game.calling(who).turning_at(who.level) if isinstance(who, Character) else 0
        if not level or (who.id, _TURNING) in self._tried:
            return False
        return any(turning.result(level, game.monster(foe).hd) for foe in turning.undead(game))

    def _magic(self, who: Creature, place: Place, idle: bool = False) -> Choice | None:
        """No spell but the one that was declared, unless the trial began in this round."""
        ready, said = magic.to_hand(self.game, self.plan, who), place.declared
        if said and said[0] == self.game.the_fight.round:
            spell = [each for each in ready if not each.usable and each.name == said[1]]
            if choice := self._best(who, spell, idle=True):
                return choice
        if self.rounds:
            ready = [each for each in ready if each.usable]
        ready = [each for each in ready if (who.id, each.name) not in self._freely]
        if isinstance(who, Foe) and self.rounds and not self.rounds % 2:
            ready = [each for each in ready if each.costs_an_item or each.use != "harm"]
        return self._best(who, ready, idle or self.rounds <= 1)

    def _best(self, who: Creature, ready: list[Means], idle: bool) -> Choice | None:
        game = self.game
        summons = (m for m in ready if m.use == "summon" and (who.id, m.name) not in self._tried)
        return (
            magic.healing(game, who, ready)
            or magic.harming(game, self.plan, who, ready)
            or next(((each, [who]) for each in summons), None)
            or (magic.blessing(game, who, ready) if idle else None)
        )

    def _declarations(self, party_too: bool) -> Iterator[Action]:
        game, fight = self.game, self.game.the_fight
        for place in fight.places:
            if not ((who := game.creature(place.id)).prepared and conditions.able(who)):
                continue
            surprised = not fight.round and fight.ambush not in (None, place.side)
            if (
                not surprised
                and (party_too or place.side != "party")
                and (spell := self._spell(who))
            ):
                yield casting.declare(who.id, spell.name)

    def _spell(self, who: Creature) -> Means | None:
        game = self.game
        idle = not self.rounds or (game.class_of(who) and not blows.strike(game, self.plan, who))
        choice = self._best(who, magic.to_hand(game, self.plan, who), bool(idle))
        if choice is None or (best := choice[0]).usable:
            return None
        return best if best.use == "heal" or not self._turns(who) else None
