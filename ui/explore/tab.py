"""The delve, turn by turn."""

from functools import partial

from PySide6.QtGui import QKeyEvent

from rules.creatures import slots
from rules.creatures.lights import Flame
from rules.dungeon import monsters
from rules.engine import Action
from rules.explore import treasure, turns, wandering
from rules.library import rooms as library
from rules.model.character import Character
from rules.refusal import Refusal
from rules.road import days
from rules.town.forecast import LONGEST
from ui.desk import Desk
from ui.explore import encounters, lights, marching, road, skills
from ui.explore.key import KeyList, level_choice
from ui.explore.room import RoomCard
from ui.explore.strip import HEIGHT, TURNS, TurnStrip
from ui.forms import Ask, Form
from ui.kit import keys
from ui.kit.boxes import Scroll
from ui.kit.controls import Entries
from ui.kit.pen import Pen
from ui.shared import haul, parts, rooms, trying, using
from ui.shared.casting import CastForm
from ui.shared.reflowing import Reflowing

_WRAPPED = 34  # more pixels for an encounter, where its lines wrap


class ExploreTab(Reflowing):
    title = "Explore"
    shows_trials = True
    _area: Scroll

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._key = KeyList(desk)
        self._last: int | None = None

    def redraw(self) -> None:
        listing = self._key.grid is not None and self._key.grid.hasFocus()
        super().redraw()
        if listing:  # which a zoom or F9 may have done away with
            self.take_focus()

    def draw(self, ui: Pen) -> None:
        game, delve = self.game, self.game.campaign.delve
        with self.side_by_side(ui, "top"):
            with ui.row("heading", gap=6, stretch=int(not self.narrow)):
                self._heading(ui)
            with (ui.flow if self.narrow else ui.row)("time", gap=6):
                self._time(ui)
        cramped = self.narrow and delve.place is not None  # so the turns to come go under the room
        if not cramped or delve.encounter:
            self._ahead(ui)
        if delve.place is None:
            self._key.put_away()
            with ui.scroll():
                if journey := game.campaign.journey:
                    with ui.card(key="journey", gap=6):
                        road.card(ui, self.desk, journey)
                self._cards(ui, abreast=not self.narrow)
            return
        with ui.row("keyed", stretch=1):
            width = rooms.width(self.narrow)
            with ui.column("key", role="card", pad=8, gap=6, width=width):
                self._key.draw(ui, delve.place, width - 16)
            with ui.column("room", gap=6, stretch=1):
                with ui.flow("at hand", gap=4):
                    skills.at_hand(ui, game)
                    ui.button(
                        "The haul", self._to_the_haul, "link", tip="It is at the foot of the page."
                    )
                with ui.scroll() as self._area:
                    self._room(ui, delve.place, self._area)
                    if cramped and not delve.encounter:
                        self._ahead(ui)
                    self._cards(ui, abreast=self.lanes > 3)

    def _ahead(self, ui: Pen) -> None:
        delve = self.game.campaign.delve
        with ui.column("ahead") as ahead:  # monsters take the place of the turns to come
            ahead.setFixedHeight(
                ui.look.px(HEIGHT + (_WRAPPED if self.narrow and delve.encounter else 0))
            )
            if delve.encounter:
                encounters.met(ui, self.desk, delve.encounter)
            elif self.game.campaign.journey:
                road.coming(ui, self.desk)
            else:
                ui.widget(TurnStrip).show_turns(delve.turns + 1, turns.outlook(self.game, TURNS))

    def _to_the_haul(self) -> None:
        bar = self._area.verticalScrollBar()
        bar.setValue(bar.maximum())

    def _room(self, ui: Pen, level: int, area: Scroll) -> None:
        room = self._key.shown
        if (id := room.id if room else None) != self._last:
            area.verticalScrollBar().setValue(0)
        self._last = id
        with ui.column("shown"):
            if room:
                RoomCard(ui, self.desk, room, self._key.look, self.narrow).draw(self._key.go)
                return
            dungeon, ground = library.level(self.game, level)
            with ui.card(key="level", gap=6):
                with ui.row():
                    ui.label(library.level_name(dungeon, ground), "title", stretch=1)
                    edit = partial(self.desk.host.go, "Places", level)
                    ui.button("Edit", edit, "link", name="Edit the level")
                ui.text("Click a room to go there, or type its number.", "small")
                for notes in filter(None, (dungeon.notes, ground.notes)):
                    rooms.notes(ui, self.game, level, notes, self._key.look)

    def _cards(self, ui: Pen, abreast: bool) -> None:
        game = self.game
        with (ui.row if abreast else ui.column)("cards"):
            with ui.column("left", stretch=1):
                with ui.card("Light", gap=4):
                    lights.draw(ui, game)
                with ui.card("Doors and searching", gap=4):
                    skills.draw(ui, game)
                using.buttons(ui, self.desk, "exploring", game.party)
                if game.campaign.delve.place is None and not game.campaign.journey:
                    with ui.card("The key", gap=4):
                        self._no_key(ui)
                encounters.at_large(ui, self.desk)
                ui.stretch()
            with ui.column("right", stretch=1):
                with ui.card("Wandering monsters", gap=4):
                    encounters.checks(ui, self.desk)
                with ui.card(key="marching", gap=4):
                    marching.draw(ui, game)
                with ui.card(key="haul", gap=4):
                    self._haul(ui)
                ui.stretch()

    def _no_key(self, ui: Pen) -> None:
        if self.desk.secrets_hidden:
            ui.text(f"Hidden. {keys.secrets()} shows it.", "small")
            return
        with ui.flow():
            if self.game.campaign.dungeons:
                level_choice(ui, self.game)
            tip = "A module's numbered rooms, to be played from here."
            ui.button("Paste a key", partial(self.desk.host.open, "import key"), tip=tip)
        encounters.prepare_line(ui, self.desk, self._key.look)

    def take_focus(self) -> None:
        (self._key.grid or self).setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text().isdecimal() and self._key.grid:
            self.handle(self._key.ask, event.text())
        else:
            event.ignore()

    def _heading(self, ui: Pen) -> None:
        game, delve = self.game, self.game.campaign.delve
        journey, adventure = game.campaign.journey, game.campaign.adventure
        outset = (
            "Outdoors" if delve.outdoors else "At the door" if delve.room is None else "First turn"
        )
        title = f"Turn {delve.turns:,}" if delve.turns else outset
        if journey:
            title = f"Day {journey.day:,} on the road"
        ui.label("In town" if adventure.in_town and not delve.turns else title, "title")
        if game.fight:
            ui.button("Back to the fight", lambda: self.desk.host.go("Combat"), "link")
        elif journey:
            if days.rest_due(game):
                ui.chip(
                    "rest is due",
                    "warn",
                    "Marching on is −1 to hit and damage until a day of rest.",
                )
        elif adventure.in_town and adventure.begun:
            ui.button("End adventure", partial(self.desk.host.open, "homecoming"), "primary")
        elif turns.rest_due(game):
            weary = any(character.has("weary") for character in game.party)
            tip = "Pressing on is −1 to hit and damage until rested."
            ui.chip("weary: −1" if weary else "rest is due", "bad" if weary else "warn", tip)
        elif game.roster and not game.campaign.adventure.under_way:
            tip = "Choose who goes. Without it, tonight's party does."
            ui.button("Set out", partial(self.desk.host.open, "setting out"), "link", tip=tip)
        ui.stretch()

    def _time(self, ui: Pen) -> None:
        if journey := self.game.campaign.journey:
            road.buttons(ui, self.desk, journey)
        else:
            self._turns(ui)
        ui.menu("Cast", self._spells, name="Cast a prepared spell", tip="A prepared spell.")

    def _turns(self, ui: Pen) -> None:
        game, delve, busy = self.game, self.game.campaign.delve, self.game.busy
        adventure = game.campaign.adventure
        tip = "Ten minutes: lights burn, effects run out, and wandering monsters are checked for."
        role = "" if delve.encounter or (adventure.in_town and adventure.begun) else "primary"
        ui.button("Next turn", turns.next_turns(), role, key="N", tip=tip, why_not=busy, width=104)
        tip = f"The party rests one turn after every {game.rules.rest_after}."
        ui.button("Rest", turns.rest(), key="R", tip=tip, why_not=busy)
        tip = "Several turns, stopping at the first event."
        ui.button("Several…", self.ask_turns, key="P", tip=tip, why_not=busy)
        tip = "Until morning: rations, wages, and spells regained."
        ui.button("Camp", turns.camp(), tip=tip, why_not=busy)
        ui.button("Travel…", self.ask_days, tip="A plain number of days on the road.", why_not=busy)
        parts.journey(ui, self.desk)

    def _spells(self) -> Entries:
        def ask(caster: Character, spell: str) -> None:
            self.desk.ask(CastForm(self.game, caster, spell=spell))

        ready = [
            (f"{caster.name}: {spell}", partial(ask, caster, spell))
            for caster in self.game.party
            if caster.standing
            for spell in dict.fromkeys(slots.castable(self.game, caster))
        ]
        return ready or [("Nobody has a spell prepared", None)]

    def _haul(self, ui: Pen) -> None:
        with parts.captioned(ui, "The haul"):
            ui.button("Roll treasure", self.ask_treasure, "link")
            ui.button("End adventure", partial(self.desk.host.open, "homecoming"), "link")
        haul.draw(ui, self.desk)

    # Commands

    def fight(self) -> None:
        if self.game.campaign.delve.encounter:
            encounters.to_combat(self.desk, wandering.fight())
        elif room := self._key.shown:
            encounters.to_combat(self.desk, monsters.meet(room.id))
        else:
            raise Refusal("No wandering monster has been met.")

    def try_fight(self) -> None:
        if self.game.campaign.delve.encounter:
            self.desk.host.open("trial", "encounter")
        elif room := self._key.shown:
            trying.of(self.desk).begin(("room", room.id))
            self.redraw()
        else:
            raise Refusal("Look at a room with monsters in it, or meet some wanderers, first.")

    def ask_room(self) -> None:
        self._key.ask()

    def light(self, flame: Flame) -> Action:
        return lights.light(self.game, flame)

    def attempt(self, skill: str) -> Action:
        return skills.attempt(self.game, skill)

    def next_turn(self) -> Action:
        return days.go_on() if self.game.campaign.journey else turns.next_turns()

    def rest(self) -> Action:
        return days.go_on(1, "rest") if self.game.campaign.journey else turns.rest()

    def camp(self) -> Action:
        return turns.camp()

    def check(self) -> Action:
        return wandering.check_now()

    def ask_turns(self) -> Action | None:
        if self.game.campaign.journey:
            return days.go_on(LONGEST)
        field = Ask("Turns", 6, limits=(1, turns.MOST_TURNS))
        hint = "It stops at the first event."
        self.desk.ask(Form("Pass several turns.", "Pass them", turns.next_turns, field, hint=hint))
        return None

    def ask_days(self) -> None:
        if self.game.campaign.journey:
            road.ask_days(self.desk)
            return
        field = Ask("Days", 1, limits=(1, LONGEST))
        hint = "Rations are eaten and wages paid. Death clocks run, and nobody heals."
        self.desk.ask(Form("Days on the road.", "Travel", turns.travel, field, hint=hint))

    def ask_treasure(self) -> None:
        overcome, known = self.game.campaign.adventure.overcome, self.game.bestiary.values()
        last = next((m for m in known if overcome and m.everyday_name == overcome[-1].name), None)
        hint = f"{last.everyday_name}: type {last.treasure}. " if last and last.treasure else ""
        kind = last.treasure.partition("(")[0].strip() if last else ""
        count, limits = min(overcome[-1].count, 200) if last else 1, (1, treasure.MOST_CREATURES)
        fields = Ask("Type", kind, hint="A to V, or R+S"), Ask("Creatures", count, limits=limits)
        hint += "Types P to T are rolled for each creature. It all goes into the haul."
        self.desk.ask(Form("Roll treasure.", "Roll it", treasure.roll, *fields, hint=hint))
