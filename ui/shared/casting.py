"""The form for casting or declaring a spell."""

from collections.abc import Sequence
from functools import partial

from rules.creatures import slots
from rules.engine import Game
from rules.magic import casting, spell_effects
from rules.model.character import Character
from rules.model.creature import Creature
from rules.model.fight import Foe
from rules.refusal import Refusal
from ui.forms import Form
from ui.kit.pen import Pen

_NAMED = 16  # with more than this in a fight, a large group is counted rather than named


class CastForm(Form):
    """`chosen` are those whom the DM has selected, who are the targets if the spell suits them."""

    def __init__(
        self, game: Game, caster: Character, chosen: Sequence[Creature] = (), spell: str = "",
        declaring: bool = False,
    ) -> None:  # fmt: skip
        verb = "declares a spell for the coming round" if declaring else "casts a spell"
        super().__init__(f"{caster.name} {verb}.", "Declare" if declaring else "Cast", self.submit)
        self._game, self._caster, self._chosen, self._declaring = game, caster, chosen, declaring
        self._ready = slots.castable(game, caster)
        known = [*self._ready, *(each.name for each in slots.known(game, caster))]
        if not known:
            raise Refusal(f"{caster.name} has no spells.")
        self._options = {n: n if n in self._ready else f"{n} (not prepared)" for n in known}
        self._choose(spell or known[0])

    def _choose(self, spell: str) -> None:
        self._spell, game = spell, self._game
        targets = casting.likely_targets(game, self._caster, spell)
        aim = spell_effects.aim(spell)
        own = game.place(self._caster.id)
        hostile = [
            c for c in self._chosen if own and (p := game.place(c.id)) and p.side != own.side
        ]
        friendly = [c for c in self._chosen if c not in hostile and c.id != self._caster.id]
        if aim == "friend" and friendly:
            targets = friendly[:1]
        elif (aim == "foe" and hostile) or (aim == "foes" and len(hostile) > 1):
            targets = hostile
        self._single = aim == "friend" or (aim == "self" and spell in spell_effects.BY_NAME)
        self._targets = [target.id for target in targets]

    def _toggle(self, id: int, on: bool) -> None:
        others = [] if self._single else [each for each in self._targets if each != id]
        self._targets = [*others, id] if on else others

    def _count(self, crowd: list[int], count: int) -> None:
        selected = {creature.id for creature in self._chosen}
        crowd = sorted(crowd, key=lambda id: id not in selected)
        self._targets = [*(id for id in self._targets if id not in crowd), *crowd[:count]]

    def hint(self) -> str:
        summary = casting.summary(self._game, self._caster, self._spell)
        return summary + (" It is lost if the caster is hurt first." if self._declaring else "")

    def draw(self, ui: Pen) -> None:
        game = self._game
        ui.choice("Spell", self._options, self._spell, self._choose)
        if self._declaring:
            return
        here = (
            [game.creature(place.id) for place in game.fight.places] if game.fight else game.present
        )
        living = [creature for creature in here if not creature.fate]
        groups: dict[int, list[Creature]] = {}
        for creature in living:
            if isinstance(creature, Foe) and len(living) > _NAMED:
                groups.setdefault(creature.group, []).append(creature)
        crowds = [group for group in groups.values() if len(group) > 3]
        for crowd in () if self._single else crowds:
            ids, name = [creature.id for creature in crowd], game.called(crowd)
            aimed_at, keep = len(set(ids) & set(self._targets)), partial(self._count, ids)
            with ui.row(name, gap=6):
                ui.label(name)
                tip = "How many of them. Those selected in the table come first."
                ui.number(name, aimed_at, keep, 0, len(ids), suffix=f" of {len(ids)}", tip=tip)
        counted = {creature.id for crowd in crowds for creature in crowd}
        for creature in living:
            if creature.id not in counted:
                name, keep_one = creature.name, partial(self._toggle, creature.id)
                text = name if len(name) <= 20 else f"{name[:12]}…{name[-6:]}"
                tip = name if text != name else ""
                text += " (hidden)" if isinstance(creature, Foe) and creature.hidden else ""
                ui.check(text, creature.id in self._targets, keep_one, name=name, tip=tip)

    def submit(self) -> object:
        if self._declaring:
            return casting.declare(self._caster.id, self._spell)
        return casting.cast(self._caster.id, self._spell, tuple(self._targets))
