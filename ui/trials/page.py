"""The page: the monsters and the choices at one side, and what comes of them at the other."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from rules import dice, words
from rules.trials import plan as plans
from rules.trials import scene, tally
from rules.trials.tally import Share
from ui.desk import Desk, Page
from ui.kit.pen import Pen
from ui.shared import odds, parts, stat_field, trying
from ui.shared.reflowing import Reflowing
from ui.trials import comparing
from ui.trials.reading import Reading

_VIEWS = {
    "odds": "The odds", "compare": "Compare a house rule", "read": "Read one",
    "assumes": "What it assumes",
}  # fmt: skip
_RISKS = {"Falls": "accent", "Lasting wound": "accent", "Dies": "danger"}
_BRIEFLY = 6  # of the things that one combatant has left out
_LARGEST_SEED = 999_999


def _listed(names: set[str], most: int) -> str:
    more = [f"{len(names) - most} more, under “{_VIEWS['assumes']}”"] if len(names) > most else []
    return words.sentence("; ".join([*sorted(names)[:most], *more]))


class TrialPage(Page, Reflowing):
    title = "Try the fight"
    secret = shows_trials = True

    def __init__(self, desk: Desk, *subject: object) -> None:
        """With no subject, the one that is being tried already."""
        self._trying = tried = trying.of(desk)
        if subject:
            tried.begin(subject)
        super().__init__(desk)
        self._view, self._reading, self._about = "odds", Reading(tried), tried.subject

    def dismissed(self) -> None:
        # A room's card goes on showing its trials.
        if self._trying.subject is self._about and self._about[0] != "room":
            self._trying.cancel()

    def turn_to(self, view: str) -> None:
        self._view = view
        self.redraw()

    def draw(self, ui: Pen) -> None:
        tried = self._trying
        with ui.row("heading"):
            self.heading(ui, f"{tried.scene.title}: {tried.scene.foes}")
            self.done(ui)
        if self.narrow:
            self._status(ui)
            with ui.scroll():
                if not tried.found_bands:  # so they are the first thing to be typed
                    self._monsters(ui)
                self._results(ui)
                if tried.found_bands:
                    self._monsters(ui)
                self._choices(ui)
            return
        with ui.row("table", stretch=1):
            with ui.column("side", width=236), ui.scroll():
                self._monsters(ui)
                self._choices(ui)
            with ui.column("main", stretch=1):
                self._status(ui)
                if self._view == "read":
                    self._results(ui)
                else:
                    with ui.scroll(self._view):
                        self._results(ui)

    def _status(self, ui: Pen) -> None:
        tried = self._trying
        with ui.flow("views", gap=4):
            for view, text in _VIEWS.items():
                role = "small primary" if view == self._view else "small"
                ui.button(text, partial(self.turn_to, view), role)
        with ui.row("progress"):
            ui.label(odds.progress(tried), "dim", width=190)
            done = Share(len(tried.outcomes), tried.trials)
            if tried.workers.busy:
                odds.bar(ui, "Progress", done, "target", margin=False)
            else:
                ui.blank(1)
            odds.start_or_stop(ui, tried, "small")
        odds.warnings(ui, tried)

    def _results(self, ui: Pen) -> None:
        match self._view:
            case "compare":
                comparing.draw(ui, self._trying)
            case "read":
                self._reading.draw(ui, tall=not self.narrow)
            case "assumes":
                self._assumed(ui)
            case _:
                self._odds(ui)

    def _odds(self, ui: Pen) -> None:
        tried, outcomes = self._trying, self._trying.results()
        with ui.card("If they fight", gap=6):
            odds.bars(ui, outcomes, tried.stale)
            ui.text(odds.gist(tried, outcomes) or " ")
        risks = tally.risks(outcomes)
        with ui.card("Each character's risk", gap=4), parts.table(ui, 0, *(1, 0, 0) * len(_RISKS)):
            ui.blank()
            for name in _RISKS:
                ui.label(name, "small", stretch=3)
            for who in tried.scene.party:
                ui.label(who.name, tip=who.name, width=104)
                for name, tone in _RISKS.items():
                    share = Share(risks[name][who.id], len(outcomes)) if outcomes else None
                    odds.figure(ui, f"{who.name}: {name}", share, "faint" if tried.stale else tone)
        self._left_out(ui, _BRIEFLY)

    def _left_out(self, ui: Pen, most: int = 1_000) -> None:
        if left := sorted(self._trying.left_out.items()):
            with ui.card("Left out of the trials", gap=4):
                ui.text("These are for you to run, or the trials have no use for them.", "small")
                ui.glossary([(f"{whose}:", _listed(of, most)) for whose, of in left], "prose")

    def _assumed(self, ui: Pen) -> None:
        with ui.card(key="assumed"):
            ui.text("Every roll goes by your rules, as at the table. These choices are fixed.")
            for each in plans.ASSUMED:
                ui.glossary([each], "prose")
        self._left_out(ui)

    def _choices(self, ui: Pen) -> None:
        tried, plan = self._trying, self._trying.plan

        def choice(label: str, field: str, options: Mapping[Any, str], tip: str) -> None:
            with ui.labelled(label):
                value, choose = getattr(plan, field), partial(tried.choose, field)
                ui.choice(label, options, value, choose, tip=tip)

        with ui.card("The choices", gap=5), ui.compact():
            if not tried.scene.fight.round:
                tip = "At full hit points and with every spell, and not as it stands."
                ui.check(
                    "The party is rested", plan.rested, partial(tried.choose, "rested"), tip=tip
                )
            ui.check("The party spends spells", plan.spells, partial(tried.choose, "spells"))
            tip = "Potions, scrolls, charges and flasks, if they are identified."
            ui.check("The party spends items", plan.items, partial(tried.choose, "items"), tip=tip)
            tip = "Out is down, dead, helpless or gone, of those who are now on their feet."
            choice("The party flees", "flees", plans.FLIGHTS, tip)
            ui.check("The monsters give chase", plan.chased, partial(tried.choose, "chased"))
            if not tried.scene.fight.round:
                choice("Surprised", "surprised", plans.SURPRISES, "They lose the first round.")
            tip = "Ranks are the marching order. With both sides in ranks, as in a corridor, "
            tip += "the monsters' front is no wider than the party's."
            choice("The ground", "ground", plans.GROUNDS, tip)
            choice("A breath or a blast catches", "whole_party", plans.CAUGHT, "The monsters'.")
            tip = "The same seed gives the same figures. The campaign's own dice are not touched."
            with ui.row("seed"):
                ui.label("Seed", "small", stretch=1)
                ui.number("Seed", tried.seed, tried.sow, 0, _LARGEST_SEED, tip=tip, live=False)

    def _monsters(self, ui: Pen) -> None:
        tried = self._trying
        with ui.card(key="monsters", gap=4), ui.compact():
            with parts.captioned(ui, "The monsters"):
                if tried.scene.bands != tried.found_bands:
                    back = partial(tried.number, tried.found_bands)
                    ui.button("Reset", back, "link", name="Reset the monsters")
            self._bands(ui)

    def _bands(self, ui: Pen) -> None:
        tried, bands = self._trying, self._trying.scene.bands

        def number(index: int, text: str) -> None:
            tried.number((*bands[:index], bands[index].numbering(text), *bands[index + 1 :]))

        def add(text: str) -> None:
            tried.number((*bands, *scene.named(self.game, text)))

        for index, band in enumerate(bands):
            name = band.monster.everyday_name
            with ui.row(index, gap=6):
                tip = "0 leaves them out." if band.there else "A number, or dice. 0 is none."
                count, change = dice.short(band.count), partial(number, index)
                ui.field(f"How many: {name}", count, change, "small", width=58, tip=tip)
                ui.label(name, "foe", stretch=1, tip=name)
        suggest = partial(stat_field.suggestions, self.game)
        line = ui.line("Add monsters to the trial", add, hint="Add: “2 ogres”", suggest=suggest)
        self.first_stop = None if bands else line
