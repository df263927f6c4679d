"""What the Combat tab's buttons and keys do."""

from rules.combat import attack, ending, initiative, order, ranks, routines
from rules.engine import Action
from rules.magic import turning
from rules.model.character import Character
from rules.model.creature import Creature
from rules.refusal import Refusal
from ui.combat.selection import Selection
from ui.desk import Desk, Panel
from ui.shared import creature_forms
from ui.shared.casting import CastForm


class CombatCommands(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.selection = Selection()

    def _actor(self) -> Creature:
        if (actor := self.game.find(self.selection.actor)) is None:
            raise Refusal("Nobody is up. Press N for the next round.")
        return actor

    def next(self) -> Action:
        whole = self.desk.controller.game
        if order.won(whole):
            return ending.end_fight()
        if order.won(self.game) or (order.acting(whole) and not order.acting(self.game)):
            raise Refusal("Secrets are hidden. Press F9 to go on.")
        return initiative.next_turn(self.selection.actor)

    def attack(self) -> Action:
        targets = tuple(target.id for target in self.selection.targets(self.game))
        return attack.attack(self._actor().id, targets, self.selection.aim)

    def group_attack(self) -> Action:
        return attack.group_attack(self._actor().id, self.selection.aim)

    def next_weapon(self) -> Action:
        actor = self._actor()
        titles = [routine.title for routine in routines.of(self.game, actor)]
        held = routines.current(self.game, actor).title
        return routines.choose(
            actor.id, (titles.index(held) + 1) % len(titles) if held in titles else 0
        )

    def switch_system(self) -> Action:
        fight = self.game.the_fight
        by_side = (fight.next_system or fight.system) == "side"
        return initiative.switch_system("individual" if by_side else "side")

    def toggle_ranks(self) -> Action:
        return ranks.set_formation(not self.game.the_fight.formation)

    def toggle_behind(self) -> None:
        self.selection.aim = self.selection.aim.but(behind=not self.selection.aim.behind)
        self.redraw()

    def damage(self) -> None:
        game, victims = self.game, self.selection.chosen(self.game)
        dealer = game.find(self.selection.actor)
        if dealer and any(victim not in self.selection.targets(game) for victim in victims):
            dealer = None
        kind = routines.current(game, dealer).harm if dealer else "cutting"
        self.desk.ask(creature_forms.damage(victims, dealer, kind))

    def heal(self) -> None:
        self.desk.ask(creature_forms.heal(self.selection.chosen(self.game)))

    def save(self) -> None:
        self.desk.ask(creature_forms.save(self.game, self.selection.chosen(self.game)))

    def condition(self) -> None:
        self.desk.ask(creature_forms.condition(self.selection.chosen(self.game)))

    def manoeuvre(self) -> None:
        self.desk.ask(creature_forms.manoeuvre(self._actor(), takes_turn=True))

    def cast(self) -> None:
        """Between rounds, it is a declaration by the selected caster."""
        game, chosen = self.game, self.selection.chosen(self.game)
        if self.selection.actor is None and chosen and isinstance(chosen[0], Character):
            self.declare(chosen[0])
        else:
            self.desk.ask(CastForm(game, game.character(self._actor().id), chosen))

    def declare(self, caster: Character) -> None:
        self.desk.ask(CastForm(self.game, caster, declaring=True))

    def turn_undead(self) -> Action:
        return turning.turn(self._actor().id)

    def morale(self) -> None:
        chosen = self.selection.chosen(self.game)
        if len(chosen) == 1 and isinstance(one := chosen[0], Character) and one.service:
            self.desk.ask(creature_forms.retainers_morale(one))
        else:
            self.desk.ask(creature_forms.monsters_morale(self.game))
