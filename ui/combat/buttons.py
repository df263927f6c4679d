"""The buttons under the combat table, and what stands above them between rounds."""

from functools import partial

from rules.combat import attack, initiative, order
from rules.creatures import slots
from rules.magic import turning
from rules.model.character import Character
from rules.model.creature import Creature
from rules.model.fight import Fight
from ui.combat import options
from ui.combat.commands import CombatCommands
from ui.kit.controls import MenuButton
from ui.kit.pen import Pen


def between_rounds(ui: Pen, tab: CombatCommands, fight: Fight) -> None:
    game, won = tab.game, order.won(tab.game)
    with ui.row("between"):
        if tab.desk.controller.question:
            ui.label("Waiting for the answer above.", "dim", stretch=1)
        elif tab.desk.secrets_hidden:  # whether or not it is the turn of something unseen
            ui.label("Secrets are hidden. F9 shows who is to act.", "dim", stretch=1)
        elif won:
            ui.label("No foe is left standing.", "strong", stretch=1)
        elif fight.round:
            ui.label(f"All have acted in round {fight.round}.", "strong", stretch=1)
        elif fight.ambush:
            ui.label(f"Surprised: the {order.other(fight.ambush)}.", "strong", stretch=1)
        else:
            ui.label("Roll for surprise if there may be any, then initiative.", "dim", stretch=1)
        if not fight.round:
            tip = "A d6 a side; 1 or 2 is surprised, and gives the other side a free round."
            ui.button("Roll surprise", initiative.roll_surprise(), key="U", tip=tip)
        casters = [c for c in game.party if c.standing and slots.castable(game, c)]
        entries = [(c.name, partial(tab.declare, c)) for c in casters]
        if entries and not won:
            tip = "A spell declared before initiative is lost if the caster is hurt first."
            ui.menu("Declare a spell", lambda: entries, tip=tip)


def draw(ui: Pen, tab: CombatCommands, actor: Creature | None, narrow: bool) -> MenuButton:
    """Returns the More button."""
    game, chosen = tab.game, tab.selection.chosen(tab.game)
    nobody = "" if chosen else "Select someone in the table first."
    with ui.flow("buttons") if narrow else ui.row("buttons", gap=6):
        if actor:
            tip = "Rolls to hit, and deals the damage. A natural 20 is a critical hit."
            ui.button("Attack", tab.attack, "primary", key="A", tip=tip)
            if len(group := attack.ready_group(game, actor.id)) > 1:
                tip = "Each attacks its set target, and the rest spread over those in reach."
                ui.button(f"All {len(group)} attack", tab.group_attack, key="G", tip=tip)
        tip = "To the selected. A character who falls below 0 hp saves against death."
        ui.button("Damage", tab.damage, key="D", why_not=nobody, tip=tip)
        tip = "The selected. Healing counts up from 0, and at 1 hp they stand."
        ui.button("Heal", tab.heal, key="H", why_not=nobody, tip=tip)
        tip = "A saving throw for the selected: d20, at or over the figure."
        ui.button("Save", tab.save, key="S", why_not=nobody, name="Saving throw", tip=tip)
        _powers(ui, tab, actor)
        manoeuvre = ("Manoeuvre…", tab.manoeuvre if actor else None)
        more = ui.menu("More", lambda: [manoeuvre, None, *options.for_selected(tab.desk, chosen)])
        if not narrow:
            ui.stretch()
        if game.fight:
            _next(ui, tab, game.fight)
    return more


def _powers(ui: Pen, tab: CombatCommands, actor: Creature | None) -> None:
    game, character = tab.game, actor if isinstance(actor, Character) else None
    if character and slots.known(game, character):
        tip = "Spends a prepared spell, and puts its duration on the clock."
        ui.button("Cast", tab.cast, key="C", tip=tip)
    if character and game.calling(character).turns_undead and turning.undead(game):
        ui.button("Turn", tab.turn_undead, key="T", tip=turning.outlook(game, character))
    elif game.fight:
        tip = "2d6 at or under morale holds: for the monsters, or the selected retainer."
        ui.button("Morale", tab.morale, key="M", tip=tip)


def _next(ui: Pen, tab: CombatCommands, fight: Fight) -> None:
    if order.won(tab.game) and not tab.desk.controller.question:
        ui.button("End the fight", tab.next, "primary", key="N")
    elif order.acting(tab.game) or tab.desk.controller.question:
        ui.button("Next", tab.next, key="N", tip="Shift+N passes over all who may act now.")
    else:
        ui.button("Next round" if fight.round else "Roll initiative", tab.next, "primary", key="N")
