"""The form for casting or declaring a spell."""

from collections.abc import Sequence
from functools import partial

from rules.creatures import slots
from rules.engine import Game
from rules.magic import casting, spell_effects
from rules.model.character import Character
from rules.model.creature import Creature
from rules.model.fight import by_group
from rules.refusal import Refusal
from ui.forms import Form
from ui.kit.pen import Pen
from ui.shared.targets import whole_sides

_CROWD = 4  # from this many, a group's targets can be given as a number
_CROWDS_SHOWN = 2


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
        place = game.place(caster.id)
        declared = place.declared[1] if place and place.declared else ""
        self._choose(spell or (declared if declared in known else known[0]))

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
        self.targets = None if self._declaring else [target.id for target in targets]
        self._guessed = True

    def _take(self, ids: list[int]) -> None:
        self.targets, self._guessed = ids, False

    def pick(self, id: int) -> None:
        """The first click takes the place of the app's guess. Later ones add and drop."""
        kept = [] if self._single or self._guessed else self.targets or []
        self._take([each for each in kept if each != id] if id in kept else [*kept, id])

    def _count(self, crowd: list[int], count: int) -> None:
        targets = self.targets or []
        first = {creature.id for creature in self._chosen} if self._guessed else {*targets}
        crowd = sorted(crowd, key=lambda id: id not in first)
        self._take([*(id for id in targets if id not in crowd), *crowd[:count]])

    def hint(self) -> str:
        summary = casting.summary(self._game, self._caster, self._spell)
        if self._declaring:
            return f"{summary} It is lost if the caster is hurt first."
        return f"Click tokens or party cards to pick the targets. {summary}"

    def draw(self, ui: Pen) -> None:
        game = self._game
        ui.choice("Spell", self._options, self._spell, self._choose)
        if self.targets is None:
            return
        foes = game.fight.foes if game.fight else ()
        living = [c for c in (*game.present, *foes) if not game.as_it_was(c).fate]
        aimed_at = game.named([c for c in living if c.id in self.targets]) or "nobody"
        names = {c.id: f"{c.name}{' ✓' if c.id in self.targets else ''}" for c in living}
        ui.choice(
            "Targets", {None: f"On {aimed_at}", **names}, None,
            lambda id: self.pick(id) if id else None, tip=aimed_at, width=190,
        )  # fmt: skip
        if self._single:
            return
        whole_sides(ui, game, self._take)
        for crowd in [group for group in by_group(living) if len(group) >= _CROWD][:_CROWDS_SHOWN]:
            ids, name = [creature.id for creature in crowd], game.called(crowd)
            count, suffix = len({*ids} & {*self.targets}), f" of {len(ids)} {name.lower()}"
            tip = "How many of them. Those that you have clicked come first."
            ui.number(name, count, partial(self._count, ids), 0, len(ids), suffix=suffix, tip=tip)

    def submit(self) -> object:
        if self._declaring:
            return casting.declare(self._caster.id, self._spell)
        return casting.cast(self._caster.id, self._spell, tuple(self.targets or ()))
