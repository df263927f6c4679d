"""Saving throws."""

from collections.abc import Sequence

from msgspec import Struct

from rules import words
from rules.dice import Roll
from rules.engine import Game, Play, calls, figures, traits
from rules.engine.calls import Call
from rules.engine.needed import Needed
from rules.engine.traits import Facts
from rules.model.creature import Creature
from rules.model.terms import Peril, Save, Tags
from rules.question import Offer

COLUMNS: dict[Peril, Save] = {
    "poison": "death", "death": "death", "death ray": "death", "wands": "wands",
    "paralysis": "paralysis", "stone": "paralysis", "breath": "breath", "spells": "spells",
}  # fmt: skip
MAGICAL: tuple[Peril, ...] = ("death ray", "wands", "stone", "spells")


class Outcome(Struct, frozen=True):
    who: Creature
    made: bool
    detail: str
    rolls: tuple[Roll, ...]


class Saving(Needed, frozen=True):
    """A saving throw, which has no automatic result."""

    @property
    def example(self) -> str:
        return f"{'the total' if self.totals else 'the die'}, “made” or “failed”"

    @property
    def offers(self) -> list[Offer]:
        return [Offer("Made it", "made"), Offer("Failed", "failed")]

    def _call(self, heard: Roll | str) -> Call:
        if isinstance(heard, Roll):
            return Call(die=heard)
        return calls.read(heard, self.totals, self.example, save=True)

    def _made(self, call: Call) -> bool:
        if call.made is not None:
            return call.made
        return call.die.total >= self.on_the_die if call.die else (call.total or 0) >= self.in_total

    def reading(self, text: str) -> str:
        call = self._call(text)
        news = "made" if self._made(call) else "failed"
        if call.made is not None:
            return f"The save is {news}."
        number = call.die.total if call.die else call.total or 0
        return f"{self.heard(number, call.die is None)}: {news}."

    def judge(self, who: Creature, heard: Roll | str) -> Outcome:
        call = self._call(heard)
        if call.made is not None:
            detail = f"called as {'made' if call.made else 'failed'}, {self.needs()}"
        else:
            detail = self.rolled(call.die) if call.die else self.called(call.total or 0)
        return Outcome(who, self._made(call), detail, (call.die,) if call.die else ())


def needed(
    game: Game,
    creature: Creature,
    peril: Peril,
    modifier: int = 0,
    by: Creature | None = None,
    types: Tags = (),
) -> Saving:
    facts = Facts(game, by, (peril, *types))
    extra = [(modifier, ""), *traits.parts(game, creature, "saves", facts)]
    sheet = [(figures.modifier(creature, "WIS"), "WIS")] if peril in MAGICAL else []
    base = figures.save(game, creature, COLUMNS[peril])
    return Saving(base, sheet, extra, game.calls_totals(creature))


def roll(
    play: Play,
    creatures: Sequence[Creature],
    peril: Peril,
    modifier: int = 0,
    by: Creature | None = None,
    cause: str = "",
    types: Tags = (),
) -> list[Outcome]:
    """Everyone's save, asked for together. The caller writes the journal."""
    facts, everyone = Facts(play, by, (peril, *types)), list(map(play.as_it_was, creatures))
    outcomes = {
        who.id: Outcome(who, True, f"{why}: no roll", ())
        for who in everyone
        if (why := traits.because(play, who, "always saves", facts))
    }
    savers = [
        (who, needed(play, who, peril, modifier, by, types))
        for who in everyone
        if who.id not in outcomes
    ]
    if len(savers) == 1:
        ((who, saving),) = savers
        title, hint = f"{who.name} saves against {peril}.", words.sentence(saving.wanted)
        throws = [play.throw("", "d20", who, saving)]
    else:
        title, hint = f"Saves against {peril}.", ""
        throws = [play.throw(f"{c.name}, needs {s.number}", "d20", c, s) for c, s in savers]
    heard = play.hear("save", title, throws, f"{hint} {cause}".strip())
    for (who, saving), each in zip(savers, heard, strict=True):
        outcomes[who.id] = saving.judge(who, each)
    return [outcomes[who.id] for who in everyone]


def report(play: Play, outcome: Outcome, peril: Peril) -> None:
    verb = "saves" if outcome.made else "fails to save"
    text = f"{outcome.who.name} {verb} against {peril}."
    play.log("combat", text, outcome.detail, [outcome.who], rolls=outcome.rolls)
