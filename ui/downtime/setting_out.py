"""Choosing who goes on the adventure."""

from functools import partial

from rules import figures, words
from rules.adventure import setting_out
from rules.model.character import Character
from rules.model.money import money
from rules.town.retainers import IN_THE_DUNGEON
from ui import chips
from ui.desk import Desk, Page
from ui.kit.pen import Pen


class SettingOutPage(Page):
    title = "Set out"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._going = {c.id for c in desk.game.party if c.standing and not c.has("in gaol")}
        self._charge = ""

    def _toggle(self, character: Character, goes: bool) -> None:
        followers = [retainer.id for retainer in self.game.retainers(character.id)]
        if goes:
            self._going |= {character.id, *followers[:IN_THE_DUNGEON]}
        else:
            self._going -= {character.id, *followers}

    def draw(self, ui: Pen) -> None:
        game = self.game
        going = tuple(character.id for character in game.roster if character.id in self._going)
        with ui.row():
            self.heading(ui, "Two retainers at most go in with each PC. The rest wait outside.")
            self.done(ui, "Done" if game.campaign.adventure.under_way else "Cancel")
        if self.desk.controller.campaign.adventure.under_way:
            ui.text("The party is out on its adventure.")
            ui.stretch()
            return
        with ui.scroll(), ui.card("Who goes"):
            with ui.cells(3, 2, 1, 2, 4):
                for character in game.roster:
                    self._line(ui, character)
            ui.rule()
            with ui.row():
                text = f"Set out with {words.counted(len(going), 'character')}"
                ui.button(
                    text,
                    partial(self._go, going),
                    "primary",
                    why_not="" if going else "Tick who goes.",
                )
                ui.stretch()
                ui.label("First charge each PC", "dim")
                tip = "A flat charge in place of daily upkeep. One who cannot meet it sleeps rough."
                ui.line(
                    "Flat charge",
                    value=self._charge,
                    on_text=self.sets("_charge"),
                    hint="nothing",
                    width=100,
                    tip=tip,
                )

    def _go(self, going: tuple[int, ...]) -> None:
        if (
            self.perform(setting_out.set_out(going, self._charge))
            and not self.desk.controller.question
        ):
            self.leave()

    def _line(self, ui: Pen, character: Character) -> None:
        game = self.game
        with ui.row(gap=0):
            ui.label("", width=16 if character.service else 1)
            ui.check(
                character.name,
                character.id in self._going,
                partial(self._toggle, character),
                "name",
            )
            ui.stretch()
        ui.label(figures.title(game, character), "dim")
        ui.label(f"{words.figure(character.hp)} / {figures.max_hp(game, character)} hp")
        ui.label(money(character.purse.worth), "dim")
        with ui.flow():
            for text, tone in chips.state(game, character):
                ui.chip(text, tone)
            if sum(r.id in self._going for r in game.retainers(character.id)) > IN_THE_DUNGEON:
                ui.chip("over two retainers", "bad")
