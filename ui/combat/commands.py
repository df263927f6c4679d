"""What the Combat tab's buttons and keys do."""

from collections.abc import Sequence

from PySide6.QtCore import Qt

from rules.combat import attack, ending, flight, initiative, muster, order, ranks, routines
from rules.combat.swing import ToHit
from rules.engine import Action
from rules.magic import turning
from rules.model.character import Character
from rules.model.creature import Creature
from rules.refusal import Refusal
from ui.combat import options
from ui.combat.selection import Selection
from ui.desk import Desk, Panel
from ui.forms import Ask, Form
from ui.kit import keys
from ui.kit.controls import Entries, MenuButton
from ui.kit.fields import Field
from ui.shared import creature_forms, using
from ui.shared.casting import CastForm, can_cast


class CombatCommands(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.selection = Selection()
        self.called = ""  # what has been typed of a result
        self.hit_points: Field | None = None  # on the card
        self.use_button: MenuButton | None = None
        self.calling = False  # a result that was typed has led to a question

    # Pieces

    def click(self, id: int, held: Qt.KeyboardModifier) -> None:
        game, selection = self.game, self.selection
        if self.desk.pick(id):
            return
        if id not in selection.here:
            raise Refusal(
                f"{game.creature(id).name} is not in this fight. A right click brings them in."
            )
        if self.desk.controller.question:
            selection.about = id
        elif held & Qt.KeyboardModifier.ShiftModifier:
            selection.extend(game, id)
        elif held & Qt.KeyboardModifier.ControlModifier:
            selection.toggle(game, id)
        else:
            selection.click(game, id)
        self.redraw()
        if not self.called:
            self.desk.host.focus_front()

    def select_all(self, ids: list[int]) -> None:
        if not [id for id in ids if self.desk.pick(id)]:
            self.selection.select_group(self.game, ids)

    def edit(self, id: int) -> None:
        if self.desk.pick(id) or id not in self.selection.here:
            return
        self.selection.about = id
        self.redraw()
        if self.hit_points:
            self.hit_points.setFocus()
            self.hit_points.selectAll()

    def menu_for(self, *ids: int) -> Entries:
        game, selection = self.game, self.selection
        if ids[0] not in selection.here:
            joins = [("Bring into the fight", muster.rejoin(ids[0]))]
            left_out = game.fight and ids[0] in game.fight.left
            return [
                *creature_forms.menu(self.desk, [game.creature(ids[0])]),
                *(joins if left_out else ()),
            ]
        if len(ids) > 1 or ids[0] not in selection.selected:
            selection.select(game, ids)
            self.redraw()
        return options.for_selected(self.desk, selection.chosen(game))

    # Buttons and keys

    def _actor(self) -> Creature:
        if (actor := self.game.find(self.selection.actor)) is None:
            raise Refusal("Nobody is up. Press N for the next round.")
        return actor

    def next(self) -> Action:
        whole = self.desk.controller.game
        if order.won(whole):
            return ending.end_fight()
        if order.won(self.game) or (order.acting(whole) and not order.acting(self.game)):
            raise Refusal(f"Secrets are hidden. Press {keys.secrets()} to go on.")
        return initiative.next_turn(self.selection.actor)

    def attack(self, called: str = "") -> Action:
        targets = tuple(target.id for target in self.selection.targets(self.game))
        return attack.attack(self._actor().id, targets, self.selection.aim, called)

    def roll_it(self) -> None:
        self.called = ""
        self.desk.perform(self.attack(), app_rolls=True)

    def call(self, chances: ToHit, text: str) -> None:
        """Whatever is refused stays in the field."""
        chances.reading(text)
        typed, self.called = self.called, ""
        if not self.desk.perform(self.attack(text)):
            self.called = typed
            raise Refusal(self.desk.complaint)
        self.calling = bool(typed and self.desk.controller.question)

    def group_attack(self, leader: int | None = None) -> Action:
        game, selection = self.game, self.selection
        picked: Sequence[int | None] = selection.band or (selection.actor,)
        if leader and not any(foe.id in picked for foe in attack.ready_group(game, leader)):
            return attack.group_attack(leader)
        targets = tuple(target.id for target in selection.aimed_at(game))
        return attack.group_attack(self._actor().id, selection.aim, tuple(selection.band), targets)

    def flee(self) -> Action:
        return flight.flee()

    def split(self) -> None:
        party, fighting = self.game.party, {c.id for c in self.game.fighting}

        def choose(*ticks: bool) -> Action:
            return muster.split(tuple(c.id for c, tick in zip(party, ticks, strict=True) if tick))

        hint = "The rest take no part, and nothing in this fight can reach them."
        ticks = (Ask(character.name, character.id in fighting) for character in party)
        self.desk.ask(Form("Who is in this fight?", "These fight", choose, *ticks, hint=hint))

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
        self.desk.ask(creature_forms.condition(self.game, self.selection.chosen(self.game)))

    def manoeuvre(self) -> None:
        self.desk.ask(creature_forms.manoeuvre(self._actor(), takes_turn=True))

    def cast(self) -> None:
        """Between rounds, it is a declaration by the selected caster."""
        game, chosen = self.game, self.selection.chosen(self.game)
        if self.selection.actor is None and chosen and can_cast(game, chosen[0]):
            self.declare(chosen[0])
        else:
            self.desk.ask(CastForm(game, self._actor(), self.selection.picked(game)))

    def usable(self) -> Entries:
        """Between rounds, what the selected one has."""
        chosen = self.selection.chosen(self.game)
        user = self.game.find(self.selection.actor) or next(iter(chosen), None)
        picked = self.selection.picked(self.game)
        return using.entries(self.desk, user, picked) if user else [("Click someone first", None)]

    def use(self) -> None:
        if not (self.use_button and self.use_button.isEnabled()):
            raise Refusal("There is nothing to use.")
        self.use_button.menu().popup(self.use_button.mapToGlobal(self.use_button.rect().topLeft()))

    def declare(self, caster: Creature) -> None:
        self.desk.ask(CastForm(self.game, caster, declaring=True))

    def turn_undead(self) -> Action:
        return turning.turn(self._actor().id)

    def morale(self) -> None:
        chosen = self.selection.chosen(self.game)
        if len(chosen) == 1 and isinstance(one := chosen[0], Character) and one.service:
            self.desk.ask(creature_forms.retainers_morale(one))
        else:
            self.desk.ask(creature_forms.monsters_morale(self.game))
