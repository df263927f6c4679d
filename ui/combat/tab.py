"""Running a fight."""

from collections.abc import Hashable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from rules.action import Action
from rules.characters import creation
from rules.combat import attack, ending, initiative, muster, order, routines
from rules.magic import slots, turning
from rules.model.character import Character
from rules.model.creature import Creature
from rules.model.fight import Fight
from rules.model.terms import Harm
from ui.casting import CastForm
from ui.combat import add_field, card, forms, options, rows
from ui.combat.bout import Bout
from ui.desk import Desk, Panel
from ui.kit.controls import Line, MenuButton
from ui.kit.grid import Grid
from ui.kit.pen import Pen
from ui.pages.bestiary import BestiaryPage
from ui.party.quick_entry import QuickEntry

_SYSTEMS = {"side": "By side", "individual": "Individual"}
_SYSTEM_TIP = (
    "By side: a d6 each, and the higher side acts first. Individual: a die by quickness, low "
    "acts first, and ties act at once. A change holds for this fight, from its next round."
)


class CombatTab(Panel):
    title = "Combat"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.bout = Bout()
        self._grid: Grid | None = None
        self._add: Line | None = None
        self._more: MenuButton | None = None
        self._foes = 0
        self._shown_actor: int | None = None

    def draw(self, ui: Pen) -> None:
        game, fight = self.game, self.game.fight
        if not self.desk.controller.question:
            self.bout.follow(game)
        self.bout.selected = [id for id in self.bout.selected if game.find(id)]
        with ui.row("heading"):
            self._heading(ui, fight)
        if fight is None:
            self._waiting(ui)
        self._table(ui, fight)
        if fight or game.party:
            with ui.column("card", role="card", pad=10) as box:
                box.setEnabled(not self.desk.controller.question)
                if actor := game.find(self.bout.actor):
                    card.draw(ui, game, self.bout, actor)
                elif fight:
                    self._between_rounds(ui, fight)
                self._buttons(ui, fight, actor)
        # Once the monsters are in, the keys are wanted for the fight.
        if (
            (foes := len(fight.foes) if fight else 0) > self._foes
            and self._add
            and self._add.hasFocus()
        ):
            self.take_focus()
        self._foes = foes

    def _heading(self, ui: Pen, fight: Fight | None) -> None:
        if fight is None:
            ui.label("No fight", "title")
        else:
            acting = order.acting(self.game)
            ui.label(f"Round {fight.round}" if fight.round else "Ready", "title")
            if acting and fight.system == "individual" and not fight.free_round:
                ui.label(f"Count {fight.count}", "dim")
            elif acting:
                ui.label("The party acts" if acting[0].side == "party" else "Monsters act", "dim")
            system = fight.next_system or fight.system
            ui.choice("Initiative", _SYSTEMS, system, initiative.switch_system, tip=_SYSTEM_TIP)
            ui.menu(
                "Fight", partial(options.for_fight, self.game, fight), name="Options of the fight"
            )
        ui.blank(1)
        self._add = add_field.draw(ui, self.desk)
        self._add.setMinimumWidth(ui.look.px(170))
        if fight:
            tip = "Banks the XP for the monsters overcome, and keeps the party's wounds."
            ui.button("End fight", ending.end_fight(), tip=tip)
        else:
            ui.button("Bestiary", lambda: BestiaryPage(self.desk).open())

    def _waiting(self, ui: Pen) -> None:
        if not self.game.party:
            with ui.card("First, the party"):
                ui.text("Type the characters in from their sheets, or have the app make some.")
                with ui.row():
                    ui.button("Enter a character", lambda: QuickEntry(self.desk).open(), "primary")
                    ui.button("Random character", creation.random_character())
                    ui.stretch()
        else:
            ui.text(
                "Name some monsters above to start a fight. Traps and potions work without one."
            )
        for fight in [fight for fight in self.game.campaign.fights if fight.round][:3]:
            with ui.row(fight.id, role="due", pad=(10, 4)):
                ui.label(f"Paused in round {fight.round}: {fight.title}", stretch=1)
                ui.button("Resume", muster.resume(fight.id), "small primary")

    def _table(self, ui: Pen, fight: Fight | None) -> None:
        game, bout = self.game, self.bout
        self._grid = grid = ui.widget(Grid, stretch=1)
        grid.text_size, grid.on_select, grid.on_key = 15, self._select, self._key
        grid.entries = lambda: options.for_selected(self.desk, bout.chosen(self.game))
        grid.setSelectionMode(Grid.SelectionMode.ExtendedSelection)
        targets = [target.id for target in bout.targets(game)] if bout.actor else []
        shown = (
            rows.of_fight(game, fight, bout.actor, targets)
            if fight
            else rows.of_party(game, bout.actor)
        )
        height = 36 if len(shown) <= 10 else 33 if len(shown) <= 12 else 28
        grid.show_rows("Combatants", rows.columns(fight), shown, bout.selected, height)
        grid.horizontalHeader().setVisible(bool(shown))
        if bout.actor != self._shown_actor:
            self._shown_actor = bout.actor
            grid.reveal(bout.actor)

    def _between_rounds(self, ui: Pen, fight: Fight) -> None:
        with ui.row("between"):
            if self._won(fight):
                ui.label("No foe is left standing.", "strong", stretch=1)
            elif fight.round:
                ui.label(f"All have acted in round {fight.round}.", "strong", stretch=1)
            elif fight.ambush:
                ui.label(f"Surprised: the {order.other(fight.ambush)}.", "strong", stretch=1)
            else:
                ui.label(
                    "Roll for surprise if there may be any, then initiative.", "dim", stretch=1
                )
            if not fight.round:
                tip = "A d6 a side; 1 or 2 is surprised, and gives the other side a free round."
                ui.button("Roll surprise", initiative.roll_surprise(), key="U", tip=tip)
            casters = [c for c in self.game.party if c.standing and slots.castable(self.game, c)]
            entries = [(c.name, partial(self._declare, c)) for c in casters]
            if entries and not self._won(fight):
                tip = "A spell declared before initiative is lost if the caster is hurt first."
                ui.menu("Declare a spell", lambda: entries, tip=tip)

    def _won(self, fight: Fight) -> bool:
        hostile = [self.game.creature(p.id) for p in fight.places if p.side == "monsters"]
        return bool(hostile) and not any(creature.standing for creature in hostile)

    def _buttons(self, ui: Pen, fight: Fight | None, actor: Creature | None) -> None:
        game, chosen = self.game, self.bout.chosen(self.game)
        nobody = "" if chosen else "Select someone in the table first."
        with ui.row("buttons", gap=6):
            if actor:
                ui.button("Attack", self.attack, "primary", key="A")
                if len(group := attack.ready_group(game, actor.id)) > 1:
                    tip = "Each attacks its set target, and the rest spread over those in reach."
                    ui.button(f"All {len(group)} attack", self.group_attack, key="G", tip=tip)
            ui.button("Damage", self.damage, key="D", why_not=nobody)
            ui.button("Heal", self.heal, key="H", why_not=nobody)
            ui.button("Save", self.save, key="S", why_not=nobody, name="Saving throw")
            if isinstance(actor, Character) and slots.known(game, actor):
                ui.button("Cast", self.cast, key="C")
            if (
                isinstance(actor, Character)
                and game.calling(actor).turns_undead
                and turning.undead(game)
            ):
                ui.button("Turn", self.turn_undead, key="T", tip=turning.outlook(game, actor))
            elif fight:
                ui.button(
                    "Morale", self.morale, key="M", tip="The monsters, or the selected retainer."
                )
            manoeuvre = ("Manoeuvre…", self.manoeuvre if actor else None)
            self._more = ui.menu(
                "More", lambda: [manoeuvre, None, *options.for_selected(self.desk, chosen)]
            )
            ui.stretch()
            if fight and (order.acting(game) or self.desk.controller.question):
                ui.button(
                    "Next", self.next, key="N", tip="Shift+N passes over all who may act now."
                )
            elif fight and self._won(fight):
                ui.button("End the fight", self.next, "primary", key="N")
            elif fight:
                ui.button(
                    "Next round" if fight.round else "Roll initiative",
                    self.next,
                    "primary",
                    key="N",
                )
        about = actor or next(iter(chosen), None)
        text = f"{about.name}: {card.facts(game, about)}" if about else " "
        ui.label(text, "small", tip=text.strip())

    # The keyboard

    def take_focus(self) -> None:
        widget = self._grid if self._grid and self._grid.rows else self._add
        (widget or self).setFocus()

    def to_add_field(self) -> None:
        if self._add:
            self._add.setFocus()

    def _select(self, keys: list[Hashable]) -> None:
        self.bout.select(self.game, [key for key in keys if isinstance(key, int)])

    def _key(self, event: QKeyEvent) -> bool:
        game, bout, text = self.game, self.bout, event.text()
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            bout.step(game, 1 if event.key() == Qt.Key.Key_Right else -1)
        elif text in ("+", "=", "-"):
            modifier = bout.aim.modifier + (-1 if text == "-" else 1)
            bout.aim = bout.aim.but(modifier=max(-20, min(20, modifier)))
        elif text and text in "123456789" and (place := game.place(bout.actor)):
            foes = order.opponents(game, place)
            # "3" is Goblin 3 while it stands, and otherwise the third of those who do.
            named = [foe for foe in foes if foe.name.endswith(f" {text}")]
            bout.selected = [foe.id for foe in named[:1] or foes[int(text) - 1 : int(text)]]
        else:
            return False
        self.redraw()
        return True

    # Commands

    def _actor(self) -> Creature:
        if (actor := self.game.find(self.bout.actor)) is None:
            raise ValueError("Nobody is up. Press N for the next round.")
        return actor

    def next(self) -> Action:
        if self._won(self.game.the_fight) and not any(
            p.side == "monsters" for p in order.acting(self.game)
        ):
            return ending.end_fight()
        return initiative.next_turn(self.bout.actor)

    def attack(self) -> Action:
        targets = tuple(target.id for target in self.bout.targets(self.game))
        return attack.attack(self._actor().id, targets, self.bout.aim)

    def group_attack(self) -> Action:
        return attack.group_attack(self._actor().id, self.bout.aim)

    def next_weapon(self) -> Action:
        actor = self._actor()
        titles = [routine.title for routine in routines.of(self.game, actor)]
        held = routines.current(self.game, actor).title
        return routines.choose(
            actor.id, (titles.index(held) + 1) % len(titles) if held in titles else 0
        )

    def toggle_behind(self) -> None:
        self.bout.aim = self.bout.aim.but(behind=not self.bout.aim.behind)
        self.redraw()

    def damage(self) -> None:
        game, victims = self.game, self.bout.chosen(self.game)
        dealer = game.find(self.bout.actor)
        if dealer and any(victim not in self.bout.targets(game) for victim in victims):
            dealer = None
        kind = _harm(routines.current(game, dealer)) if dealer else "cutting"
        self.desk.ask(forms.damage(victims, dealer, kind))

    def heal(self) -> None:
        self.desk.ask(forms.heal(self.bout.chosen(self.game)))

    def save(self) -> None:
        self.desk.ask(forms.save(self.game, self.bout.chosen(self.game)))

    def condition(self) -> None:
        self.desk.ask(forms.condition(self.bout.chosen(self.game)))

    def manoeuvre(self) -> None:
        self.desk.ask(forms.manoeuvre(self._actor(), takes_turn=True))

    def cast(self) -> None:
        """Between rounds, it is a declaration by the selected caster."""
        game, chosen = self.game, self.bout.chosen(self.game)
        if self.bout.actor is None and chosen and isinstance(chosen[0], Character):
            self._declare(chosen[0])
        else:
            self.desk.ask(CastForm(game, game.character(self._actor().id), chosen))

    def _declare(self, caster: Character) -> None:
        self.desk.ask(CastForm(self.game, caster, declaring=True))

    def turn_undead(self) -> Action:
        return turning.turn(self._actor().id)

    def morale(self) -> None:
        chosen = self.bout.chosen(self.game)
        if len(chosen) == 1 and isinstance(one := chosen[0], Character) and one.service:
            self.desk.ask(forms.retainers_morale(one))
        else:
            self.desk.ask(forms.monsters_morale(self.game))

    def more(self) -> None:
        if self._more:
            self._more.menu().popup(self._more.mapToGlobal(self._more.rect().topLeft()))


def _harm(routine: routines.Routine) -> Harm:
    if routine.weapons:
        return routine.weapons[0].harm
    return routine.blows[0].attack.harm if routine.blows else "cutting"
