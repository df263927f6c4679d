"""The rows under the board. Each keeps its height, and each button its place, all fight long."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from msgspec import Struct

from rules.combat import initiative, meeting, order
from rules.creatures import slots
from rules.magic import turning, using
from rules.model.character import Character
from rules.model.creature import Creature
from rules.model.fight import Fight
from ui.combat import options
from ui.combat.blow import BlowRows, Note
from ui.combat.commands import CombatCommands
from ui.desk import by_id
from ui.kit import keys
from ui.kit.boxes import Box
from ui.kit.controls import MenuButton
from ui.kit.fields import Line
from ui.kit.pen import Pen
from ui.shared.casting import can_cast


class Deck(Struct, frozen=True):
    box: Box
    more: MenuButton
    result: Line | None


def draw(ui: Pen, tab: CombatCommands, targets: list[Creature], card_width: int) -> Deck:
    fight, actor = tab.game.fight, tab.game.find(tab.selection.actor)
    blow = BlowRows(tab, actor, targets) if actor else None

    @contextmanager
    def row(key: str, low: bool = ui.small) -> Iterator[None]:
        with ui.row(key, gap=3 if ui.small else 6, kept=True) as box:
            box.setFixedHeight(ui.look.px(23 if low else 29) + 2)
            yield

    key = "deck", tab.desk.secrets_hidden  # so that no row is kept with a secret in it
    pad, gap = ((6, 5), 2) if ui.small else ((10, 8), 4)
    with ui.column(key, role="card", pad=pad, gap=gap) as box:
        box.setEnabled(not tab.desk.controller.question)
        if blow:
            with row("who"):
                blow.who_and_whom(ui, spare=max(0, card_width - 245))
            with row("called" if blow.called else "rolled"):
                blow.outcome(ui)
        elif fight:
            with row("standing"):
                ui.label(*_standing(tab, fight), stretch=1)
            with row("between"):
                _between_rounds(ui, tab, fight)
        reaction = fight.reaction if fight and not fight.round else ""
        text, role = blow.note(ui.small) if blow else (reaction, "reading")
        with row("note", low=True):
            ui.label(text, role, stretch=1, tip=text).setAccessibleName("Reading")
            _turn_undead(ui, tab, actor)
        with row("others"):
            more = _others(ui, tab, actor)
            ui.stretch()
            if fight:
                _next(ui, tab, fight)
    return Deck(box, more, blow.result if blow else None)


def _standing(tab: CombatCommands, fight: Fight) -> Note:
    if tab.desk.controller.question:
        return "Waiting for an answer.", "dim"
    if tab.desk.secrets_hidden:  # whether or not it is the turn of something unseen
        return f"Secrets are hidden. {keys.secrets()} shows who is to act.", "dim"
    if order.won(tab.game):
        return "No foe is left standing.", "strong"
    if fight.round:
        return f"All have acted in round {fight.round}.", "strong"
    if fight.ambush:
        return f"Surprised: the {order.other(fight.ambush)}.", "strong"
    if fight.reaction:
        return "Neither side has the surprise. Talk, flee, or roll initiative.", "strong"
    return "Meet them for distance, surprise and reaction, or go straight to initiative.", "dim"


def _between_rounds(ui: Pen, tab: CombatCommands, fight: Fight) -> None:
    game = tab.game
    if not fight.round:
        tip = "Rolls the distance, the surprise and the monsters' reaction."
        ui.button("Meet them", meeting.meet(), tip=tip)
        if speaker := meeting.speaker(game):
            names = {id: f"{name} speaks" for id, name in by_id(meeting.speakers(game)).items()}
            tip = "The speaker's Charisma counts for the reaction."
            ui.choice("Speaker", names, speaker.id, meeting.set_speaker, tip=tip, most=170)
        tip = "Surprise alone: a d6 a side. The side that is not surprised has a free round."
        ui.button("Roll surprise", initiative.roll_surprise(), key="U", tip=tip)
        ui.button("Who fights…", tab.split, tip="For a party that has split up.")
    casters = [c for c in (*game.fighting, *fight.foes) if c.standing and slots.castable(game, c)]
    entries = [(c.name, partial(tab.declare, c)) for c in casters]
    if entries and not order.won(game):
        tip = "A spell declared before initiative is lost if the caster is hurt first."
        ui.menu("Declare a spell", lambda: entries, tip=tip)
    ui.stretch()


def _others(ui: Pen, tab: CombatCommands, actor: Creature | None) -> MenuButton:
    """Returns the More button."""
    game, chosen = tab.game, tab.selection.chosen(tab.game)
    nobody = "" if chosen else "Click someone first."
    caster = actor or next(iter(chosen), None)  # between rounds, it is a declaration
    casts = can_cast(game, caster)
    tip = "Spends a prepared spell, and puts its duration on the clock."
    ui.button("Cast", tab.cast, key="C", tip=tip, why_not="" if casts else "No caster is up.")
    tip = "Drinks, reads or points a magic item, or uses a power or a house rule. Its key is E."
    use = ui.menu("Use", tab.usable, tip=tip)
    use.setEnabled(bool(caster and using.usable(game, caster, "fight")))
    tab.use_button = use
    tip = "To the selected. A character who falls below 0 hp saves against death."
    ui.button("Damage", tab.damage, key="D", why_not=nobody, tip=tip)
    tip = "The selected. Healing counts up from 0, and at 1 hp they stand."
    ui.button("Heal", tab.heal, key="H", why_not=nobody, tip=tip)
    tip = "A saving throw for the selected: d20, at or over the figure."
    ui.button("Save", tab.save, key="S", why_not=nobody, name="Saving throw", tip=tip)
    entries = [("Manoeuvre…", tab.manoeuvre if actor else None)]
    return ui.menu("More", lambda: [*entries, None, *options.for_selected(tab.desk, chosen)])


def _turn_undead(ui: Pen, tab: CombatCommands, actor: Creature | None) -> None:
    game = tab.game
    able = isinstance(actor, Character) and game.calling(actor).turning_at(actor.level)
    if isinstance(actor, Character) and able and turning.undead(game):
        tip = turning.outlook(game, actor)
        ui.button("Turn undead", tab.turn_undead, "small", key="T", name="Turn", tip=tip)


def _next(ui: Pen, tab: CombatCommands, fight: Fight) -> None:
    waiting, asking = tab.selection.acting, tab.desk.controller.question
    text, role = "Next round" if fight.round else "Roll initiative", "primary"
    if waiting or asking:
        text, role = "Pass", ""
    if not asking and order.won(tab.game):
        text, role = "End the fight", "primary"
    ends = "End the turn" if fight.system == "side" else "End the count"
    tip = f"Passes over all who may act now. Its key is {keys.name('Shift+N')}."
    ui.button(
        ends.replace(" the", "") if ui.small else ends,
        initiative.end_count(),
        "key",
        name=ends,
        tip=tip,
        why_not="" if waiting else "Nobody is waiting to act.",
        width=70 if ui.small else 112,
    )
    ui.button(text, tab.next, role, key="N", width=90 if ui.small else 130)
