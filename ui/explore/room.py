"""One room at the table: its text, and what can be done with what is in it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from typing import get_args

from rules import words
from rules.adventure import haul
from rules.combat import order
from rules.dungeon import monsters, traps, visiting
from rules.engine import Action
from rules.library import rooms
from rules.model.dungeon import Dwellers, Room, TrapState
from rules.model.item import Item
from rules.model.monster import Monster
from rules.views import key
from ui.desk import Desk
from ui.explore import trial
from ui.explore.encounters import to_combat
from ui.forms import Ask, Form
from ui.kit.controls import Entries
from ui.kit.pen import Pen
from ui.shared import parts
from ui.shared import rooms as shared
from ui.shared.fields import ticked

_SHORT = 420  # characters of notes. Longer ones go below what there is to click
_ITEMS = 30


class RoomCard:
    def __init__(
        self, ui: Pen, desk: Desk, room: Room, look: Callable[[int], object], narrow: bool
    ) -> None:
        self.ui, self.desk, self.game, self.room, self.look = ui, desk, desk.game, room, look
        self._caption, self._narrow = "", narrow

    def draw(self, go: Callable[[int], object]) -> None:
        ui, room = self.ui, self.room
        short = not self._narrow and len(room.notes) <= _SHORT and room.notes.count("\n") < 6
        with ui.card(key="room", gap=6):
            self._heading(go)
            self._aloud()
            if room.notes and short:
                shared.notes(ui, self.game, room.level, room.notes, self.look)
        there = room.contents
        fled = rooms.routed(self.game, room.id)
        if (
            rooms.occupied(self.game, room)
            or fled
            or there.traps
            or there.has_treasure
            or there.special
        ):
            with ui.card(key="contents", gap=6):
                self._monsters()
                self._traps()
                self._treasure()
                if there.special:
                    with self._line("Special"):
                        ui.text(there.special, "", stretch=1)
        if rooms.occupied(self.game, room):
            trial.draw(ui, self.desk, room.id)
        if room.notes and not short:
            with ui.card(key="notes"):
                shared.notes(ui, self.game, room.level, room.notes, self.look)

    def _heading(self, go: Callable[[int], object]) -> None:
        ui, room = self.ui, self.room
        with ui.row("heading", gap=6) as row:
            row.setFixedHeight(ui.look.px(26))
            ui.label(words.sentence(room.name).removesuffix("."), "title", tip=room.name)
            if room.id == self.game.campaign.delve.room:
                ui.chip("the party is here", "warn")
            else:
                ui.button("Go there", partial(go, room.id), "small")
            for text, tone in key.marks(self.game, room)[-1 if self._narrow else 0 :]:
                if room.id != self.game.campaign.delve.room or not text.startswith("seen"):
                    ui.chip(text, tone)
            ui.stretch()
            edit = partial(self.desk.host.go, "Places", room.id)
            ui.button("Edit", edit, "link", name="Edit the room")

    def _aloud(self) -> None:
        ui, text = self.ui, self.room.aloud.strip()
        if not text:
            return
        with ui.column("aloud", role="aloud", pad=(10, 0), gap=0):
            ui.text(words.readable(text), "figure")
            if self.game.campaign.delve.told == text:
                ui.button("Take it down", visiting.read_aloud(None), "link")
            else:
                ui.button("Show the players", self._show, "link", tip="In the player window.")

    def _show(self) -> None:
        if self.desk.perform(visiting.read_aloud(self.room.id)):
            self.desk.host.open_players()

    @contextmanager
    def _line(self, caption: str) -> Iterator[None]:
        """Only the first of a kind has its caption."""
        shown, self._caption = "" if caption == self._caption else caption.upper(), caption
        if self._narrow and shown:
            self.ui.label(shown, "caption")
        with self.ui.row(caption, gap=6), self.ui.compact() if self._narrow else nullcontext():
            if not self._narrow:
                self.ui.label(shown, "caption", width=72)
            yield

    def _kind(self, name: str, hit_points: str, monster: Monster | None) -> None:
        with self.ui.column("kind", gap=0, stretch=1):
            with self.ui.row(gap=6):
                self.ui.label(name, "foe", tip=name)
                self.ui.label(hit_points, "dim", stretch=1, tip=hit_points)
            figures = key.figures(monster) if monster else "No figures yet. Edit the room."
            self.ui.text(figures, "small" if monster else "warn")

    def _meet(self) -> None:
        """On the first line of monsters."""
        game, room = self.game, self.room
        if (
            any(not fight.paused for fight in rooms.fights(game, room.id))
            and not room.contents.monsters
        ):
            self.ui.button("Back to the fight", partial(self.desk.host.go, "Combat"), "primary")
            return
        tip = "They join the fight." if game.fight else "Rolls surprise, distance and reaction."
        meet = partial(to_combat, self.desk, monsters.meet(room.id))
        self.ui.button("Meet them", meet, "primary", key="F", tip=tip)

    def _dweller_options(self, index: int, each: Dwellers) -> Entries:
        id, count = self.room.id, int(each.count) if each.count.isdecimal() else 0

        def move(to: int, some: int) -> Action:
            return monsters.move_unmet(id, index, to, some or None)

        look_up = partial(self.desk.host.open, "rulebook", "monsters", each.kind)
        return [
            ("Meet only these", partial(to_combat, self.desk, monsters.meet(id, index))),
            ("Straight to the fight", partial(to_combat, self.desk, monsters.meet(id, None, True))),
            (
                "Move to a room…",
                partial(shared.ask_move, self.desk, key.counted(each), count, move),
            ),
            ("Look it up", look_up if each.kind in self.game.bestiary else None),
        ]

    def _monsters(self) -> None:
        ui, game, room = self.ui, self.game, self.room
        for index, each in enumerate(room.contents.monsters):
            with self._line("Monsters"):
                self._kind(key.counted(each), key.hit_points(each), rooms.monster(game, each))
                if not index:
                    self._meet()
                parts.options(ui, key.counted(each), partial(self._dweller_options, index, each))
        for caption, fights in ("Monsters", rooms.fights), ("Ran off", rooms.routed):
            for fight, foes in shared.survivors(fights(game, room.id)):
                first, name = self._caption != caption, shared.called(game, foes)
                with self._line(caption):
                    self._kind(name, key.wounds(foes), game.monster(foes[0]))
                    if first and not fight.routed:
                        self._meet()
                    parts.options(
                        ui, name, partial(shared.survivor_options, self.desk, fight, foes)
                    )

    def _victims(self, index: int) -> Entries:
        desk, id, party = self.desk, self.room.id, [c for c in self.game.party if c.standing]
        ranks = order.marching_ranks(party)
        in_file = tuple(sorted((c.id for c in party), key=ranks.__getitem__))
        front = tuple(who for who in in_file if ranks[who] == ranks[in_file[0]] != 0)

        def on(who: tuple[int, ...], passing: bool = False) -> Callable[[], None] | None:
            return partial(self._spring, traps.spring(id, index, who, passing)) if who else None

        def ask_several() -> None:
            def make(*ticks: bool) -> None:
                who = tuple(c.id for c, tick in zip(party, ticks, strict=True) if tick)
                self._spring(traps.spring(id, index, who))

            ticks = (Ask(c.name, False) for c in party)
            desk.ask(Form("Whom does it catch?", "Spring it", make, *ticks, secret=True))

        state = self.room.contents.traps[index].state
        return [
            *((c.name, on((c.id,))) for c in party),
            None,
            ("The front rank", on(front)),
            ("Everyone", on(in_file)),
            ("Several…", ask_several if party else None),
            (f"Whoever sets it off: {traps.SPRINGS_ON} in 6 each, in turn", on(in_file, True)),
            None,
            *(
                (ticked(f"It is {each}", each == state), traps.set_state(id, index, each))
                for each in get_args(TrapState)
            ),
        ]

    def _spring(self, action: Action) -> None:
        fighting = self.game.fight
        if self.desk.perform(action) and self.desk.game.fight and not fighting:
            self.desk.host.go("Combat")

    def _traps(self) -> None:
        ui = self.ui
        for index, trap in enumerate(self.room.contents.traps):
            with self._line("Trap"):
                with ui.column("trap", gap=0, stretch=1):
                    live = trap.state in ("set", "found")
                    ui.text(key.trap(self.game, trap), "" if live else "dim")
                    if trap.text and trap.text[:40].rstrip(".") not in words.tidy(self.room.notes):
                        ui.text(trap.text[:400], "small")
                if trap.state != "set":
                    ui.chip(trap.state, "warn" if live else "plain")
                name = f"Spring {trap.name} on"
                ui.menu("Spring it on", partial(self._victims, index), "small", name=name)

    def _part(self) -> Entries:
        desk, id, there = self.desk, self.room.id, self.room.contents

        def ask_coins() -> None:
            field, take = (
                Ask("Coins", str(there.coins), width=260),
                partial(visiting.take_coins, id),
            )
            desk.ask(Form("Take some of the coins.", "Take them", take, field, secret=True))

        def ask_count(index: int, item: Item) -> None:
            field = Ask("How many", item.quantity, limits=(1, item.quantity))
            take = partial(visiting.take_item, id, index)
            desk.ask(Form(f"Take: {haul.shown(item)}.", "Take them", take, field, secret=True))

        coins: Entries = [
            (f"The coins: {key.coins(there)}", visiting.take_coins(id)),
            ("Some of the coins…", ask_coins if there.coins.worth else None),
        ]
        return [
            *(coins if key.coins(there) else []),
            *(
                (f"{haul.shown(item)}…", partial(ask_count, index, item))
                if item.quantity > 1
                else (haul.shown(item), visiting.take_item(id, index, 1))
                for index, item in enumerate(there.items[:_ITEMS])
            ),
        ]

    def _treasure(self) -> None:
        if self.room.contents.has_treasure:
            with self._line("Treasure"):
                self.ui.text(key.treasure(self.room.contents)[:1_500], "", stretch=1)
                tip = "Into the haul."
                self.ui.button("Take it all", visiting.take_all(self.room.id), "small", tip=tip)
                self.ui.menu("Take", self._part, "small", name="Take part of it")
