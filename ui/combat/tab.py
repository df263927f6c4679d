"""Running a fight."""

from collections.abc import Hashable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent

from rules.characters import creation
from rules.combat import ending, initiative, meeting, muster, sighting
from rules.creatures import lights
from rules.engine import Action
from rules.model.creature import Creature
from rules.model.fight import Fight
from rules.model.record import find
from rules.typed_numbers import changed
from rules.views import order_of_play
from ui import theme
from ui.combat import board, card, deck, options
from ui.combat.board import Board
from ui.combat.commands import CombatCommands
from ui.combat.deck import Deck
from ui.desk import Desk, Pieces
from ui.kit import keys, speech
from ui.kit.boxes import set_role
from ui.kit.controls import Button
from ui.kit.fields import Line
from ui.kit.handling import ENTER
from ui.kit.pen import Pen
from ui.kit.piece import Marks
from ui.shared import parts
from ui.shared.order_line import OrderLine
from ui.shared.stat_field import StatField, suggestions

_ROOMY, _TALL = 790, 780
_CARD = 0.36, 200, 440  # its share of the width, and its least and most
_SYSTEMS = {"side": "By side", "individual": "Individual"}
_SYSTEM_TIP = (
    "By side: a d6 each, and the higher side acts first. Individual: a die by quickness, low "
    "acts first, and ties act at once. A change holds for this fight, from its next round."
)
_SHOW_TIP = (
    "The players see new monsters now, when one acts, or at the next initiative. "
    "To keep some out of sight, first select them and use More > Hide from the players."
)


class CombatTab(CombatCommands):
    title = "Combat"
    gap = 5

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._board: Board | None = None
        self._deck: Deck | None = None
        self._add: Line | None = None
        self._first_step: Button | None = None
        self._drawn_for = False, 0, False
        self._foes = 0
        self._said: str | None = None

    @property
    def pieces(self) -> Pieces | None:
        return self if self.game.fight else None

    def subject(self) -> Hashable:
        return self.selection.about

    def draw(self, ui: Pen) -> None:
        game, fight, selection = self.game, self.game.fight, self.selection
        ui.small, card_width, tall = self._drawn_for = self._room()
        selection.follow(game, asking=bool(self.desk.controller.question))
        typing = self._deck and self._deck.result and self._deck.result.hasFocus()
        self._first_step = self._deck = self.question_place = self.use_button = None
        with ui.row("heading", gap=6):
            self._heading(ui, fight)
        if fight:
            self._order(ui, fight)
        else:
            self._waiting(ui)
        with ui.row("table", gap=2, stretch=1):
            self._board = board.draw(ui, self)
            self._board.on_key = self._key
            if selection.here:
                card.draw(ui, self, card_width, tall)
        targets = selection.targets(game)
        if selection.here:
            self._deck = deck.draw(ui, self, targets, card_width)
            self.question_place = self._deck.box
        self.marks = (
            selection.marks(targets) if fight else Marks(selected=frozenset(selection.selected))
        )
        self.desk.host.show_marks()
        self._say(targets)
        # Once the monsters are in, or no result is to be called, the keys are the fight's.
        foes, self._foes = self._foes, len(fight.foes) if fight else 0
        added = self._foes > foes and self._add and self._add.hasFocus()
        if added or (typing and not (self._deck and self._deck.result)):
            self.take_focus()

    def show_marks(self, marks: Marks) -> None:
        if self._board:
            self._board.mark(marks)

    def _say(self, targets: list[Creature]) -> None:
        """Whose turn it is, and whom they face, is otherwise only painted."""
        game, chosen = self.game, self.selection.chosen(self.game)
        actor = game.find(self.selection.actor) if game.fight else None
        said = f"{actor.name} is up, facing {game.named(targets) or 'nobody'}." if actor else ""
        if chosen and chosen != targets:
            said += f" Selected: {game.named(chosen)}."
        if self._board and (said := said.strip()) != self._said:
            self._board.setAccessibleDescription(said)
            if self._said is not None:
                speech.announce(self._board, said)
            self._said = said

    def _room(self) -> tuple[bool, int, bool]:
        """Whether the controls must be small, the card's width, and whether it has height over."""
        size, (share, least, most) = self.size() * (100 / theme.current().zoom), _CARD
        card_width = max(least, min(most, round(size.width() * share / 20) * 20))
        return size.width() < _ROOMY, card_width, size.height() > _TALL

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._room() != self._drawn_for:
            self.redraw_resized()

    def _heading(self, ui: Pen, fight: Fight | None) -> None:
        if fight is None:
            ui.label("No fight", "title")
        else:
            ui.label(f"Round {fight.round}" if fight.round else "Ready", "title", width=88)
            system = fight.next_system or fight.system
            ui.choice("Initiative", _SYSTEMS, system, initiative.switch_system, tip=_SYSTEM_TIP)
            entries = partial(options.for_fight, self.desk, fight, self.split)
            ui.menu("Fight", entries, name="Options of the fight")
            if not ui.small:
                parts.try_the_fight(ui, self.desk, "link", "fight")
            if lights.in_the_dark(self.game) and not fight.outdoors:
                tip = "Nobody has a light burning. What the dark does is yours to say."
                ui.chip("no light", "warn", tip)
        if not (ui.small or fight):
            ui.blank(1)
        self._add = self._add_field(ui)
        self._add.setMinimumWidth(ui.look.px(60))
        if fight:
            tip = "Withdraw, retreat or evade. Those who survive are kept as they are."
            ui.button("Flee…", self.flee, name="Flee", tip=tip)
            tip = "Banks the XP for the monsters overcome, and keeps the party's wounds."
            # A page's Done lies over it.
            ui.button("End fight", ending.end_fight(), tip=tip).once = True
        else:
            if room := find(self.game.campaign.rooms, self.game.campaign.delve.room):
                back, text = partial(self.desk.host.go, "Explore"), f"Back to {room.name[:30]}"
                ui.button(text, back, "primary", name="Back to the room")
            if self.game.party and not ui.small:
                parts.try_the_fight(ui, self.desk, "link", "fight")
            ui.button("Bestiary", partial(self.desk.host.open, "rulebook", "monsters"))

    def _order(self, ui: Pen, fight: Fight) -> None:
        def set_distance(text: str) -> Action:
            number = text.lower().removesuffix(fight.unit).removesuffix("ft").strip()
            return meeting.set_distance(changed(number, fight.distance or 0) if number else None)

        with ui.row("order", gap=6) as row:
            row.setFixedHeight(ui.look.px(23))
            ui.widget(OrderLine, stretch=1).show_steps(order_of_play.steps(self.game))
            if fight.next_system:
                ui.label(f"{_SYSTEMS[fight.next_system].lower()} from next round", "small")
            for other in [f for f in self.game.campaign.fights if f.paused and f.round][:1]:
                tip = f"{other.title}, paused in round {other.round}."
                ui.button("The other fight", muster.resume(other.id), "link", tip=tip)
            if any(foe.arriving for foe in fight.foes):
                ui.button(
                    "Show them",
                    sighting.show_arrivals(),
                    "link",
                    name="Show the monsters",
                    tip=_SHOW_TIP,
                )
            tip = (
                "2d6 at or under morale holds: for the monsters, or the selected retainer. Key: M."
            )
            ui.button("Morale", self.morale, "link", tip=tip)
            apart = "" if fight.distance is None else f"{fight.distance} {fight.unit}"
            tip = "How far apart the sides are. It sets a missile's range."
            ui.field(
                "Distance",
                apart,
                set_distance,
                "inline small",
                hint="distance",
                width=72,
                tip=tip,
                right=True,
            )

    def _add_field(self, ui: Pen) -> Line:
        field = ui.widget(StatField, stretch=3)
        tip = "Counts, dice and classes work: “2d4 wolves and an ogre”, "
        tip += "“a level 7 magic-user”, “NPC party”. The key I comes here."
        field.describe("Add monsters", "Add: “4 goblins”, or paste a stat line", tip)
        set_role(field, "small" if ui.small else "")
        field.on_enter = muster.add_monsters
        field.on_stats = partial(self.desk.host.open, "import monsters")
        field.suggest = lambda text: suggestions(self.game, text)
        return field

    def _waiting(self, ui: Pen) -> None:
        if not self.game.party:
            with ui.card("First, the party"):
                ui.text("Type the characters in from their sheets, or have the app make some.")
                with ui.row():
                    self._first_step = ui.button(
                        "Enter a character", partial(self.desk.host.open, "quick entry"), "primary"
                    )
                    ui.button("Random character", creation.random_character())
                    ui.button("Import a roster", partial(self.desk.host.open, "import roster"))
                    ui.stretch()
        elif self.desk.secrets_hidden:
            ui.text(
                f"Monsters that the players have not seen are left out. {keys.secrets()} shows any."
            )
        else:
            ui.text("Name some monsters above to start a fight. Damage and saves work without one.")
        for fight in [fight for fight in self.game.campaign.fights if fight.round][:3]:
            with ui.row(fight.id, role="due", pad=(10, 4)):
                ui.label(f"Paused in round {fight.round}: {fight.title}", stretch=1)
                ui.button("Resume", muster.resume(fight.id), "small primary")

    # The keyboard

    def take_focus(self) -> None:
        """After a question, back to wherever the result was typed."""
        result, self.calling = self._deck.result if self._deck and self.calling else None, False
        widget = self._board if self.selection.here else self._first_step
        (result or widget or self._add or self).setFocus()

    def to_add_field(self) -> None:
        if self._add:
            self._add.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter has come up from a figure that was typed over."""
        if event.key() in ENTER and not self.desk.complaint:
            self.desk.host.focus_front()
        else:
            event.ignore()

    def _key(self, event: QKeyEvent) -> bool:
        game, selection, text = self.game, self.selection, event.text()
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            selection.step(game, 1 if event.key() == Qt.Key.Key_Right else -1)
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            extend = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            selection.move(game, 1 if event.key() == Qt.Key.Key_Down else -1, extend)
        elif event.key() == Qt.Key.Key_F2 and selection.selected:
            self.edit(selection.selected[-1])
        elif text in ("+", "=", "-"):
            modifier = selection.aim.modifier + (-1 if text == "-" else 1)
            selection.aim = selection.aim.but(modifier=max(-20, min(20, modifier)))
        elif text and text in "123456789" and not game.fight and self._add:
            # With no foe to target, it is the start of "4 goblins".
            self._add.setFocus()
            self._add.setText(text)
        elif text and text in "123456789":
            selection.number(game, int(text))
        else:
            return False
        self.redraw()
        if self._board and selection.selected:
            self._board.reveal(selection.selected[-1])
        return True

    def more(self) -> None:
        if self._deck:
            more = self._deck.more
            more.menu().popup(more.mapToGlobal(more.rect().topLeft()))
