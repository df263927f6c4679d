"""The delve, turn by turn."""

from functools import partial

from rules import clock, words
from rules.action import Action
from rules.combat import muster
from rules.explore import lights, skills, treasure, turns, wandering
from rules.explore.lights import Flame
from rules.model.world import Encounter
from ui.combat import add_field
from ui.combat.tab import CombatTab
from ui.desk import Panel
from ui.downtime import haul
from ui.downtime.homecoming import HomecomingPage
from ui.explore import marching
from ui.explore.strip import TURNS, TurnStrip
from ui.forms import Ask, Form
from ui.kit.controls import Entries
from ui.kit.pen import Pen

_KEYS = {"force door": "D", "listen": "L", "secret doors": "S", "room traps": ""}
_NEEDS = {"torch": "a torch", "lantern": "a lantern and oil"}
_SHORT = {"secret doors": "Secret doors", "room traps": "Find traps"}


class ExploreTab(Panel):
    title = "Explore"

    def draw(self, ui: Pen) -> None:
        game, delve = self.game, self.game.campaign.delve
        busy = "A fight is under way. End or pause it first." if game.fight else ""
        with ui.row(gap=6):
            ui.label(f"Turn {delve.turns}" if delve.turns else "At the door", "title")
            if turns.rest_due(game):
                ui.chip("rest is due", "warn", "Pressing on is −1 to hit and damage until rested.")
            ui.stretch()
            tip = (
                "Ten minutes: lights burn, effects run out, and wandering monsters are checked for."
            )
            ui.button("Next turn", turns.next_turns(), "primary", key="N", tip=tip, why_not=busy)
            tip = f"The party rests one turn after every {game.rules.rest_after}."
            ui.button("Rest", turns.rest(), key="R", tip=tip, why_not=busy)
            ui.button("Several…", self.ask_turns, key="P", why_not=busy)
            ui.button(
                "Camp",
                turns.camp(),
                tip="Until morning: rations, wages, and spells regained.",
                why_not=busy,
            )
            ui.button("Travel…", self.ask_days, why_not=busy)
        ui.widget(TurnStrip).show_turns(delve.turns + 1, turns.outlook(game, TURNS))
        if delve.encounter:
            self._encounter(ui, delve.encounter)
        with ui.scroll(), ui.row():
            with ui.column("left", stretch=1):
                with ui.card("Light", gap=4):
                    self._lights(ui)
                with ui.card("Doors and searching", gap=4):
                    self._skills(ui)
                with ui.card(key="marching", gap=4):
                    marching.draw(ui, game)
                ui.stretch()
            with ui.column("right", stretch=1):
                with ui.card("Wandering monsters", gap=6):
                    self._wandering(ui)
                with ui.card(key="haul", gap=4):
                    with ui.row():
                        ui.label("THE HAUL", "caption", stretch=1)
                        ui.button("Roll treasure", self.ask_treasure, "link")
                        ui.button("End adventure", lambda: HomecomingPage(self.desk).open(), "link")
                    haul.draw(ui, self.desk)
                with ui.card("Prepared encounters", gap=4):
                    self._prepared(ui)
                ui.stretch()

    def _encounter(self, ui: Pen, encounter: Encounter) -> None:
        game = self.game
        with ui.row("encounter", role="due", pad=(10, 8)):
            with ui.column(gap=1, stretch=1):
                what = words.sentence(wandering.shown(game, encounter))[:-1]
                ui.text(f"{what}, {encounter.distance} away", "foe")
                ui.text(f"{wandering.surprise_shown(encounter)}. {encounter.reaction}", "small")
            if encounter.monster in game.bestiary:
                ui.button("Fight", self.fight, "primary", key="F")
            ui.button("No fight", wandering.let_pass())

    def _lights(self, ui: Pen) -> None:
        game = self.game
        for light in game.campaign.delve.lights:
            with ui.row(light.id):
                ui.label(f"{game.creature(light.bearer).name}'s {light.name}", stretch=1)
                low = light.ends is not None and light.ends - game.clock <= clock.TURN
                ui.chip(lights.left(game, light), "warn" if low else "plain")
                ui.button("Put out", lights.douse(light.id), "link")
        if not game.campaign.delve.lights:
            ui.label("No light is burning.", "warn")
        with ui.row("kindling", gap=4):
            for flame in lights.FUEL:
                bearer = next(iter(lights.bearers(game, flame)), None)
                why_not = "" if bearer else f"Nobody in the party has {_NEEDS[flame]}."
                tip = f"From {bearer.name}'s pack." if bearer else ""
                key = "T" * (flame == "torch")
                ui.button(
                    f"Light a {flame}",
                    partial(self.light, flame),
                    "small",
                    key=key,
                    tip=tip,
                    why_not=why_not,
                )
            ui.menu("Whose", self._bearers, "small", name="Whose light")
            ui.stretch()

    def _bearers(self) -> Entries:
        return [
            (
                flame.capitalize(),
                [
                    (f"{c.name} ({lights.supply(c, flame)})", lights.light(c.id, flame))
                    for c in self.game.party
                ],
            )
            for flame in lights.FUEL
        ]

    def _tryers(self, skill: str) -> Entries:
        ranked = skills.ranked(self.game, skill)
        each = [(f"{c.name}, {odds}", skills.attempt((c.id,), skill)) for c, odds in ranked]
        everyone = ("Everyone", skills.attempt(tuple(c.id for c, _ in ranked), skill))
        return [*each, None, everyone] if len(each) > 1 else each

    def _skills(self, ui: Pen) -> None:
        game = self.game
        if not game.party:
            ui.text("Add a character on the Party tab.")
        for skill, (name, rule) in skills.COMMON.items():
            if ranked := skills.ranked(game, skill):
                with ui.row(skill, gap=6):
                    button = ui.button(
                        _SHORT.get(skill, name),
                        partial(self.attempt, skill),
                        "small",
                        key=_KEYS[skill],
                        tip=rule,
                        name=name,
                    )
                    button.setFixedWidth(ui.look.px(116))
                    ui.label(f"{ranked[0][0].name}, {ranked[0][1]}", "dim", stretch=1)
                    ui.menu(
                        "Who",
                        partial(self._tryers, skill),
                        "small",
                        name=f"Who is to {name.lower()}",
                    )
        with ui.flow("thief", gap=4):
            for key, listed in game.book.thief_skills.items():
                if key != "hear noise" and (ranked := skills.ranked(game, key)):
                    text, tip = (
                        f"{listed.name} {ranked[0][1]}",
                        f"{ranked[0][0].name}. {listed.text}",
                    )
                    if len(ranked) > 1:
                        ui.menu(text, partial(self._tryers, key), "small", tip=listed.text)
                    else:
                        ui.button(text, partial(self.attempt, key), "small", tip=tip)

    def _wandering(self, ui: Pen) -> None:
        game, delve = self.game, self.game.campaign.delve
        ground = partial(
            wandering.set_ground, level=delve.level, outdoors=delve.outdoors, table=delve.table
        )
        own = {
            table.key: table.name
            for table in game.campaign.tables
            if table.key not in game.book.table_keys
        }
        with ui.row(gap=6):
            ui.number(
                "Dungeon level",
                delve.level,
                lambda n: ground(level=n),
                1,
                99,
                prefix="Level ",
                live=False,
            )
            ui.choice(
                "Wandering table",
                {"": "The level's table", **own},
                delve.table,
                lambda key: ground(table=key),
            )
            tip = "Distances are in yards, and missiles pass any number of ranks."
            ui.check("Outdoors", delve.outdoors, lambda on: ground(outdoors=on), tip=tip)
            ui.stretch()
        with ui.row(gap=4):
            every, chance = game.rules.wander_every, game.rules.wander_chance
            often = f"{chance} in 6, every {words.counted(every, 'turn').removeprefix('1 ')}"
            ui.label(
                often if every and chance else "No checks",
                "small",
                stretch=1,
                tip="Set under House Rules.",
            )
            ui.button("Check now", wandering.check_now(), "small", key="W")
            ui.button(
                "Send one", wandering.meet_now(), "small", tip="Rolls on the table, with no check."
            )

    def _prepared(self, ui: Pen) -> None:
        def prepare(text: str) -> Action:
            name, _, monsters = text.rpartition(":")
            return muster.prepare(monsters, name)

        for fight in self.game.campaign.fights:
            if fight.paused:
                with ui.row(fight.id, gap=4):
                    ui.label(
                        f"{fight.title} ({len(fight.foes)})",
                        stretch=1,
                        tip=", ".join(f.name for f in fight.foes),
                    )
                    start = partial(self._to_combat, muster.resume(fight.id))
                    ui.button(
                        "Resume" if fight.round else "Start",
                        start,
                        "small",
                        name=f"Start {fight.title}",
                    )
                    ui.button(
                        "Discard", muster.discard(fight.id), "link", name=f"Discard {fight.title}"
                    )
        suggest = partial(add_field.suggestions, self.game)
        ui.line(
            "Prepare an encounter", prepare, hint="Guard room: 4 orcs and a wolf", suggest=suggest
        )

    # Commands

    def _to_combat(self, action: Action) -> None:
        if self.perform(action):
            self.desk.host.go(CombatTab)

    def fight(self) -> None:
        if self.game.campaign.delve.encounter is None:
            raise ValueError("No wandering monster has been met.")
        self._to_combat(wandering.fight())

    def light(self, flame: Flame) -> Action:
        if not (bearers := lights.bearers(self.game, flame) or self.game.party):
            raise ValueError("There is nobody in the party.")
        return lights.light(bearers[0].id, flame)

    def attempt(self, skill: str) -> Action:
        return skills.attempt(tuple(c.id for c, _ in skills.ranked(self.game, skill)[:1]), skill)

    def ask_turns(self) -> None:
        field = Ask("Turns", 6, limits=(1, turns.MOST_TURNS))
        self.desk.ask(
            Form(
                "Pass several turns.",
                "Pass them",
                turns.next_turns,
                field,
                hint="It stops at the first event.",
            )
        )

    def ask_days(self) -> None:
        hint = "Rations are eaten and wages paid. Death clocks run, and nobody heals."
        self.desk.ask(
            Form(
                "Days on the road.",
                "Travel",
                turns.travel,
                Ask("Days", 1, limits=(1, 3_650)),
                hint=hint,
            )
        )

    def ask_treasure(self) -> None:
        overcome, known = self.game.campaign.adventure.overcome, self.game.bestiary.values()
        last = next((m for m in known if overcome and m.everyday_name == overcome[-1].name), None)
        hint = f"{last.everyday_name}: type {last.treasure}. " if last and last.treasure else ""
        fields = (
            Ask(
                "Type",
                last.treasure.partition("(")[0].strip() if last else "",
                hint="A to V, or R+S",
            ),
            Ask(
                "Creatures",
                min(overcome[-1].count, 200) if last else 1,
                limits=(1, treasure.MOST_CREATURES),
            ),
        )
        hint += "Types P to T are rolled for each creature. It all goes into the haul."
        self.desk.ask(Form("Roll treasure.", "Roll it", treasure.roll, *fields, hint=hint))
