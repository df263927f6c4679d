"""Choosing who goes on the adventure."""

from functools import partial

from rules import words
from rules.adventure import setting_out
from rules.creatures import retinue
from rules.engine import figures
from rules.model.character import Character
from rules.model.money import in_gold
from ui.desk import Desk, Page
from ui.kit.pen import Pen
from ui.shared import chips, parts
from ui.shared.crowd import Crowd

_CHARGE = "From each PC who goes, in place of daily upkeep. One who cannot meet it sleeps rough."


class SettingOutPage(Page):
    title = "Set out"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._going = setting_out.likely(desk.game)
        self._in_town = not desk.controller.campaign.adventure.under_way
        self._charge = ""
        self._crowd = Crowd()

    def _toggle(self, character: Character, goes: bool) -> None:
        followers = [retainer.id for retainer in self.game.retainers(character.id)]
        if goes:
            self._going |= {character.id, *followers} - {*retinue.surplus(self.game, followers)}
        else:
            self._going -= {character.id, *followers}

    def draw(self, ui: Pen) -> None:
        game, out = self.game, self.desk.controller.campaign.adventure.under_way
        if out and self._in_town:
            self.desk.host.go("Explore")
            return
        self.first_stop = None
        going = tuple(character.id for character in game.roster if character.id in self._going)
        go = setting_out.set_out(going, self._charge)
        with ui.row():
            self.heading(ui, f"{retinue.LIMIT.capitalize()} at most go in with each PC.")
            if not out:
                text = f"Set out with {words.counted(len(going), 'character')}"
                self.first_stop = ui.button(
                    text, go, "primary", why_not="" if going else "Tick who goes."
                )
            self.done(ui, "Done" if out else "Cancel")
        if out:
            ui.text("The party is out already. End that adventure first.")
            ui.stretch()
            return
        forgotten = setting_out.reminders(game, going)
        with ui.column("reminders", role="card", pad=(10, 6)), ui.scroll(gap=1, height=36):
            text = " ".join(forgotten) or "Every spell slot is filled, and there is a light."
            ui.text(text, "warn" if forgotten else "dim")
        short = setting_out.falling_short(game, going, self._charge)
        shown = self._crowd.some(ui, game.roster, lambda character: character.id in self._going)
        with ui.scroll():
            with ui.card("Who goes"), parts.table(ui, 6, 3, 2, 3, 5):
                for character in shown:
                    ui.rule(5)
                    self._line(ui, character, character.id in short)
            with ui.card("Flat charge"), ui.row():
                keep = self.sets("_charge")
                ui.line("Flat charge", value=self._charge, on_text=keep, hint="nothing", width=100)
                ui.text(_CHARGE, stretch=1)

    def _line(self, ui: Pen, character: Character, short: bool) -> None:
        game, service, goes = self.game, character.service, character.id in self._going
        with ui.row(gap=0):
            ui.label("", width=16 if service else 1)
            parts.tick(ui, character.name, goes, partial(self._toggle, character))
        ui.label(figures.title(game, character), "dim")
        ui.label(f"{words.figure(character.hp)} / {figures.max_hp(game, character)} hp")
        ui.label(in_gold(character.purse.worth), "dim", tip=str(character.purse))
        notes = chips.state(game, character)
        if retinue.surplus(
            game, [r.id for r in game.retainers(character.id) if r.id in self._going]
        ):
            notes.append((f"over {retinue.LIMIT}", "bad"))
        if short:
            notes.append(("will sleep rough", "warn"))
        if service and game.character(service.employer).fate:
            notes.append(("no employer", "warn"))
        elif service and not goes and service.employer in self._going:
            notes.append(("waits outside", "plain"))
        with ui.row(gap=4):
            for text, tone in notes[:3]:
                ui.chip(text, tone)
            ui.stretch()
