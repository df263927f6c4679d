"""The form for casting or declaring a spell."""

from collections.abc import Sequence
from functools import partial

from rules.game import Game
from rules.magic import casting, slots, workings
from rules.model.character import Character
from rules.model.creature import Creature
from ui.forms import Form
from ui.kit.pen import Pen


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
            raise ValueError(f"{caster.name} has no spells.")
        self._options = {n: n if n in self._ready else f"{n} (not prepared)" for n in known}
        self._choose(spell or known[0])

    def _choose(self, spell: str) -> None:
        self._spell, game = spell, self._game
        targets = casting.likely_targets(game, self._caster, spell)
        aim = workings.WORKINGS[spell][0] if spell in workings.WORKINGS else "self"
        own = game.place(self._caster.id)
        hostile = [
            c for c in self._chosen if own and (p := game.place(c.id)) and p.side != own.side
        ]
        friendly = [c for c in self._chosen if c not in hostile and c.id != self._caster.id]
        if aim == "friend" and friendly:
            targets = friendly[:1]
        elif (aim == "foe" and hostile) or (aim == "foes" and len(hostile) > 1):
            targets = hostile
        self._single = aim == "friend" or (aim == "self" and spell in workings.WORKINGS)
        self._targets = [target.id for target in targets]

    def _toggle(self, id: int, on: bool) -> None:
        others = [] if self._single else [each for each in self._targets if each != id]
        self._targets = [*others, id] if on else others

    def hint(self) -> str:
        summary = casting.summary(self._game, self._caster, self._spell)
        return summary + " It is lost if the caster is hurt first." * self._declaring

    def draw(self, ui: Pen) -> None:
        game = self._game
        ui.choice("Spell", self._options, self._spell, self._choose)
        if self._declaring:
            return
        here = (
            [game.creature(place.id) for place in game.fight.places] if game.fight else game.present
        )
        living = [creature for creature in here if not creature.fate]
        if len(living) > 24:
            living = [creature for creature in living if creature.id in self._targets][:24]
            ui.label(f"On {len(self._targets)}. Select rows first to aim at others.", "dim")
        for creature in living:
            ui.check(
                creature.name, creature.id in self._targets, partial(self._toggle, creature.id)
            )

    def submit(self) -> object:
        if self._declaring:
            return casting.declare(self._caster.id, self._spell)
        return casting.cast(self._caster.id, self._spell, tuple(self._targets))
