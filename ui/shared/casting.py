"""The form for casting or declaring a spell."""

from collections.abc import Sequence

from rules.creatures import slots
from rules.engine import Game
from rules.magic import casting
from rules.model.character import Character
from rules.model.creature import Creature
from rules.refusal import Refusal
from ui.kit.pen import Pen
from ui.shared.aiming import PICKING, AimedForm


def can_cast(game: Game, who: Creature | None) -> bool:
    return bool(who and (who.prepared or (isinstance(who, Character) and slots.known(game, who))))


class CastForm(AimedForm):
    def __init__(
        self, game: Game, caster: Creature, chosen: Sequence[Creature] = (), spell: str = "",
        declaring: bool = False,
    ) -> None:  # fmt: skip
        verb = "declares a spell for the coming round" if declaring else "casts a spell"
        title, button = f"{caster.name} {verb}.", "Declare" if declaring else "Cast"
        super().__init__(title, button, game, caster, chosen)
        self._declaring, ready = declaring, slots.castable(game, caster)
        if isinstance(caster, Character):
            others = slots.known(game, caster)
        else:
            others = slots.spell_list(game, caster) if caster.prepared else []
        known = [*ready, *(each.name for each in others)]
        if not known:
            raise Refusal(f"{caster.name} has no spells.")
        self._options = {
            name: name if name in ready else f"{name} (not prepared)" for name in known
        }
        place = game.place(caster.id)
        declared = place.declared[1] if place and place.declared else ""
        self._choose(spell or (declared if declared in known else known[0]))

    def _choose(self, spell: str) -> None:
        self._spell = spell
        if not self._declaring:
            self.aim(casting.form(self.game, self.user, spell).works)

    def hint(self) -> str:
        summary = casting.summary(self.game, self.user, self._spell)
        if self._declaring:
            return f"{summary} It is lost if the caster is hurt first."
        return f"{PICKING} {summary}"

    def draw(self, ui: Pen) -> None:
        ui.choice("Spell", self._options, self._spell, self._choose)
        self.draw_targets(ui)

    def submit(self) -> object:
        if self._declaring:
            return casting.declare(self.user.id, self._spell)
        return casting.cast(self.user.id, self._spell, tuple(self.targets or ()))
