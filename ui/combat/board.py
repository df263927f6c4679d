"""The foes: a block for each group, in the order that they came."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from operator import is_

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from rules import words
from rules.combat import attack, tactics
from rules.engine import figures
from rules.model.fight import Foe, by_group
from ui.combat.commands import CombatCommands
from ui.combat.tokens import Banner, Tokens
from ui.kit import keys
from ui.kit.boxes import Scroll
from ui.kit.pen import Pen
from ui.kit.piece import Face, Marks, Piece
from ui.shared import faces

_ROW, _HEADING = 36, 23


class Board(Scroll):
    """It has the keyboard for the whole fight, the party's cards included."""

    on_key: Callable[[QKeyEvent], bool]

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAccessibleName("Combatants")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.pieces: dict[int, Piece] = {}
        self._marks = Marks()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self.on_key(event):
            super().keyPressEvent(event)

    def mark(self, marks: Marks) -> None:
        for id in self._marks.ids | marks.ids:
            if id in self.pieces:
                self.pieces[id].mark(marks)
        self._marks = marks

    def reveal(self, id: int | None) -> None:
        if id in self.pieces and self.isVisible():
            self.ensureWidgetVisible(self.pieces[id], 0, 0)


def draw(ui: Pen, tab: CombatCommands) -> Board:
    """With no fight, it lists the party, for damage, healing and saves."""
    game = tab.game
    with ui.scroll("board", gap=6, kind=Board) as board:
        assert isinstance(board, Board)
        board.pieces = {}
        for character in () if game.fight else game.party:
            _alone(ui, tab, board, character.id, faces.of_character(game, character), "text")
        for members in by_group(game.fight.foes if game.fight else ()):
            if len(members) > 1:
                _block(ui, tab, board, members)
            else:
                face = faces.of(game, members[0], tab.desk.secrets_hidden)
                _alone(ui, tab, board, members[0].id, _with_figures(tab, members[0], face), "foe")
    return board


def _wire(tab: CombatCommands, piece: Piece, id: int) -> None:
    piece.id, piece.on_click, piece.on_double, piece.entries = id, tab.click, tab.edit, tab.menu_for


def _with_figures(tab: CombatCommands, foe: Foe, face: Face) -> Face:
    if tab.desk.secrets_hidden or face.gone:
        return face
    armour = f"AC {words.figure(figures.armour_class(tab.game, foe))}"
    level = tab.game.monster(foe).level
    kind = words.dotted(face.kind, f"level {level}" if level else "")
    return face.but(kind=kind, armour=armour, attack=tactics.shown(tab.game, foe))


def _alone(ui: Pen, tab: CombatCommands, board: Board, id: int, face: Face, tone: str) -> None:
    board.pieces[id] = banner = ui.widget(Banner, id)
    _wire(tab, banner, id)
    banner.tone = tone
    banner.setFixedHeight(ui.look.px(_ROW))
    banner.show_face(face)


def _block(ui: Pen, tab: CombatCommands, board: Board, members: list[Foe]) -> None:
    game, group = tab.game, members[0].group
    acting = tab.selection.acting
    up = [foe for foe in members if foe.id in acting]
    with ui.column(group, role="lit card" if up else "card", pad=(8, 6), gap=4):
        with ui.row("heading"):
            banner = ui.widget(Banner, stretch=1)
            banner.setFixedHeight(ui.look.px(_HEADING))
            _attack_button(ui, tab, members, up)
        tokens = ui.widget(Tokens)
    tokens.hold([foe.id for foe in members], partial(_wire, tab))
    board.pieces |= tokens.tokens
    kind, veiled = game.monster(members[0]).everyday_name, tab.desk.secrets_hidden
    timed = game.clock, game.the_fight.system, veiled, ui.look
    for foe in members:
        # Records never change, so a token whose own are the same needs no new face.
        token, place = tokens.tokens[foe.id], game.place(foe.id)
        own = foe, place, foe.id in acting
        if token.made_from[3:] != timed or not all(map(is_, own, token.made_from)):
            token.kind, token.made_from = kind, (*own, *timed)
            token.show_face(faces.of(game, foe, veiled))
    standing = [foe for foe in members if not foe.fate]
    banner.alone, banner.id = False, (standing or members)[0].id
    ids = [foe.id for foe in standing]
    banner.on_click = lambda *_: tab.select_all(ids)
    banner.entries = lambda _: tab.menu_for(*ids) if ids else []
    banner.show_face(_heading(tab, members, [token.face for token in tokens.tokens.values()]))


def _attack_button(ui: Pen, tab: CombatCommands, members: list[Foe], up: list[Foe]) -> None:
    leader = min(up or members, key=lambda foe: foe.hidden)
    ready = len(attack.fellows(up, leader))
    text = {0: "All attack", 1: "One attacks", 2: "Both attack"}.get(ready, f"All {ready} attack")
    if any(foe.id in tab.selection.band for foe in up):
        text = f"These {len(tab.selection.band)} attack"
    ui.button(
        text,
        partial(tab.group_attack, leader.id),
        "small",
        name=f"{tab.game.called(members)} attack",
        tip="They spread over those in reach. To send some at one target, "
        f"{keys.name('Ctrl+click')} them first.",
        why_not="" if ready else "It is not their turn.",
        width=104,
    )


def _heading(tab: CombatCommands, members: list[Foe], shown: Sequence[Face]) -> Face:
    """What its members have in common, and how many of them anything ails."""
    here = [face for face in shown if not face.gone]
    ailing = Counter(chip for face in here for chip in face.chips)
    face = Face(
        tab.game.called(members),
        count=next((face.count for face in here if face.count), ""),
        kind=f"{len(here)} of {len(members)}",
        chips=tuple(
            (text if count == len(here) else f"{count} {text}", tone)
            for (text, tone), count in sorted(ailing.items(), key=lambda each: each[0][1] != "bad")
        ),
        acted=any(face.acted for face in here) and not any(face.lit for face in here),
        gone=not here,
    )
    typical = next((foe for foe in members if not (foe.fate or foe.conditions)), members[0])
    return _with_figures(tab, typical, face)
