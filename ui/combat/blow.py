"""The deck's upper rows in a round: who attacks whom with what, and how it came out."""

from functools import partial
from typing import Any

from rules import words
from rules.combat import attack, odds, order, ranks, routines, tactics
from rules.combat.routines import Blow, Routine
from rules.combat.swing import Swing, ToHit, to_hit
from rules.model.character import Character
from rules.model.creature import Creature
from rules.model.fight import Foe
from rules.refusal import Refusal
from ui.combat.commands import CombatCommands
from ui.kit.fields import Line
from ui.kit.pen import Pen
from ui.shared import offers
from ui.shared.targets import whole_sides

Note = tuple[str, str]  # text and role


class BlowRows:
    def __init__(self, tab: CombatCommands, actor: Creature, targets: list[Creature]) -> None:
        self.tab, self.actor, self.targets = tab, actor, targets
        self.game, self.selection = game, selection = tab.game, tab.selection
        self.routine: Routine = routines.current(game, actor)
        self.blow: Blow | None = next(iter(ranks.blows(game, actor)), None)
        self.target = next(iter(targets), None)
        self.chances: ToHit | None = None
        if self.blow and not self.routine.sweeps:
            self.chances = to_hit(game, Swing(actor, self.blow, self.target, selection.aim))
        real = game.rolls_real_dice(isinstance(actor, Character))
        self.called = bool(self.chances and real and len(ranks.blows(game, actor)) == 1)
        self.result: Line | None = None

    def _objection(self) -> Note:
        """In a word, and in full."""
        game, blow = self.game, self.blow
        if blow is None:
            return "is holding on" if tactics.held_by(game, self.actor) else "has no attack", ""
        whom = None if self.routine.area else self.target
        if reason := odds.barred(game, self.actor, blow, whom) or tactics.spent(
            game, self.actor, [blow]
        ):
            return "may not", reason
        if reason := ranks.objection(game, self.actor, blow):
            return "out of reach", reason
        if self.selection.aim.range is None and odds.band(game, blow) is None:
            return "out of range", f"They are {game.the_fight.distance} {game.the_fight.unit} away."
        if self.chances and self.chances.harmless:
            return "cannot harm it", self.chances.harmless
        return "", ""

    def _needs(self) -> Note:
        if self.tab.desk.secrets_hidden:
            return "", "dim"
        if objection := self._objection()[0]:
            return objection, "bad"
        if self.chances is None:
            return "needs no roll", "dim"
        if self.target is None:
            return "reports the AC hit", "dim"
        chances = self.chances.odds
        return ("cannot miss", "good") if chances.certain else (chances.wanted, "strong")

    def _aim(self, field: str, value: Any) -> None:
        self.selection.aim = self.selection.aim.but(**{field: value})

    def who_and_whom(self, ui: Pen, spare: int) -> None:
        """The weapon has the `spare` width."""
        game, selection, actor = self.game, self.selection, self.actor
        width = 104 if ui.small else 118
        here = [game.creature(id) for id in selection.here]
        names = {c.id: c.name for c in here if not (c.fate and game.as_it_was(c).fate)}
        put_up, tip = partial(selection.take_up, game), "Or click a card. ← and → change it."
        ui.choice(
            "Who acts",
            {actor.id: actor.name} | names if actor.id not in names else names,
            actor.id,
            put_up,
            tip=tip,
            width=width,
        )
        ui.label("→" if ui.small else "attacks", "dim")
        options: dict[int | None, str] = {None: "no target"}
        options.update(names.items())
        if self.target and len(self.targets) > 1:
            options[self.target.id] = f"{len(self.targets)} targets"
        ui.choice(
            "Target", options, self.target and self.target.id,
            lambda id: selection.aim_at(game, [id] if id else []), width=width,
        )  # fmt: skip
        titles = [each.title for each in routines.of(game, actor)]
        held = titles.index(self.routine.title) if self.routine.title in titles else None
        if self.tab.desk.secrets_hidden and isinstance(actor, Foe):
            titles = [f"attack {number}" for number, _ in enumerate(titles, 1)]
        elif held is not None:
            titles[held] = tactics.shown(game, actor)
        choose, tip = partial(routines.choose, actor.id), "W takes up the next."
        tip = tip if held is None else f"{titles[held]}. {tip}"
        ui.choice(
            "Weapon",
            dict(enumerate(titles)),
            held,
            choose,
            tip=tip,
            width=width + spare,
        )
        text, role = ("", "dim") if ui.small else self._needs()
        ui.label(text, role, stretch=1, tip=text).setMinimumWidth(1)
        if self.blow and self.routine.missile:
            self._range(ui, self.blow)
        else:
            tip = odds.from_behind(game, actor)
            ui.check("Behind", selection.aim.behind, partial(self._aim, "behind"), tip=tip)
        ui.number(
            "Modifier to hit", selection.aim.modifier, partial(self._aim, "modifier"), -20, 20,
            signed=True, tip="For this attack. + and − change it.",
        ).setFixedWidth(ui.look.px(56))  # fmt: skip

    def _range(self, ui: Pen, blow: Blow) -> None:
        reaches = blow.weapons[0].ranges if blow.weapons else None
        limits = ", ".join(
            f"{band} to {far}" for band, far in zip(odds.RANGES, reaches or (), strict=False)
        )
        tip = words.dotted(limits, "Short range is +1 to hit, and long −1.")
        band = self.selection.aim.range or odds.band(self.game, blow)
        bands = {name: name for name in odds.RANGES}
        ui.choice("Range", bands, band, partial(self._aim, "range"), tip=tip, width=84)

    def outcome(self, ui: Pen) -> None:
        game, tab, chances = self.game, self.tab, self.chances
        if chances and self.called:
            call, hint = partial(tab.call, chances), "17 6" if ui.small else "17 6, miss…"
            self.result = ui.line(
                "Result", call, hint=hint, on_text=tab.sets("called"), value=tab.called,
                width=84 if ui.small else 124, tip=f"Type {chances.example}, and press Enter.",
            )  # fmt: skip
            caption = "Hit for" if chances.damage.totals else "Damage die"
            offers.draw(ui, chances.offers, call, "" if ui.small else caption)
            with ui.row("roll"):
                ui.button("Roll it", tab.roll_it, tip="The app rolls this whole attack.")
            return
        tip = "Rolls to hit, and deals the damage. A natural 20 is a critical hit."
        ui.button("Attack", tab.attack, "primary", key="A", tip=tip)
        if self.routine.sweeps:
            whole_sides(ui, game, partial(self.selection.aim_at, game))
        elif isinstance(self.actor, Foe):
            acting = map(game.creature, self.selection.acting)
            ready, band = len(attack.fellows(acting, self.actor)), len(self.selection.band)
            if band or ready > 1:
                text = (
                    f"These {band} attack"
                    if band
                    else f"All {ready} attack".replace("All 2 ", "Both ")
                )
                ui.button(text, tab.group_attack, key="G")
        ui.stretch()

    def note(self, small: bool) -> Note:
        """What Enter would do, or else whatever the DM should know first."""
        game, tab, selected = self.game, self.tab, self.selection.selected
        if tab.desk.secrets_hidden or tab.desk.controller.question:
            return "", "small"
        if self.chances and self.result and tab.called.strip():
            try:
                return f"{self.chances.reading(tab.called)} Enter to take it.", "reading"
            except Refusal as half_typed:
                return str(half_typed), "small"
        if reason := self._objection()[1]:
            return reason, "refusal"
        if band := [game.creature(id) for id in self.selection.band]:
            whom = game.named(self.selection.aimed_at(game)) or "whoever is in reach"
            return f"Together, {game.named(band)} would attack {whom}.", "reading"
        friend = len(selected) == 1 and game.find(selected[0]) not in (self.actor, *self.targets)
        waiting = selected[0] if friend and isinstance(game.find(selected[0]), Character) else None
        if reason := order.out_of_turn(game, waiting or self.actor.id):
            return f"{reason} {f'{self.actor.name} is still up.' if waiting else ''}", "reading"
        if self.routine.sweeps:
            area = f"It fills {self.routine.area}. " if self.routine.area else ""
            return f"{area}Click each one whom it reaches.", "small"
        lead = words.sentence(self._needs()[0]) if small else ""
        if self.chances is None or self.chances.odds.certain:
            return lead, "small"
        chances = self.chances.odds
        added = words.terms(chances.extra if chances.totals else chances.parts)
        if (times := self.chances.damage.times) > 1:
            does = "doubles it" if times == 2 else f"multiplies it by {times}"
            lead += f" Give the plain damage: the app {does}."
        if self.blow and self.blow.weapons != self.routine.weapons:
            lead += f" Only the {self.blow.weapons[0].name.lower()} reaches."
        return f"{lead} {f'The app adds {words.listed(added)}.' if added else ''}".strip(), "small"
