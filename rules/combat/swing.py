"""A blow that is about to be struck, and what any result that is called for it would mean."""

from collections.abc import Hashable

from msgspec import Struct
from msgspec.structs import replace

from rules import words
from rules.combat import damage, odds
from rules.combat.damage import Damage
from rules.combat.odds import Aim, Odds
from rules.combat.routines import Blow
from rules.dice import Roll
from rules.engine import Game, calls, figures, traits
from rules.engine.calls import Call
from rules.engine.needed import D20
from rules.model.creature import Creature
from rules.model.power import OWN_HP
from rules.question import Offer


class Swing(Struct, frozen=True):
    attacker: Creature
    blow: Blow
    target: Creature | None
    aim: Aim = Aim()


class ToHit(Struct, frozen=True):
    odds: Odds
    thac0: int
    damage: Damage
    harmless: str  # why a hit would do no harm
    fumbles: bool = False  # a natural 1 would be more than a miss

    def call(self, heard: Roll | str) -> Call:
        if isinstance(heard, Roll):
            return Call(die=heard)
        if self.odds.certain and heard.strip().isdecimal():  # nobody rolls to hit a sleeper
            heard = f"hit {heard}"
        return calls.read(heard, self.odds.totals, self.example)

    def total(self, call: Call) -> int:
        """With what is on the sheet."""
        if call.die:
            return call.die.total + words.total(self.odds.sheet)
        if call.armour is not None:
            return max(self.thac0 - call.armour, 2)
        return call.total or 0

    def hits(self, call: Call) -> bool:
        if call.made is not None or self.odds.certain:
            return call.made is not False
        if call.die:
            return call.die.total >= self.odds.on_the_die
        if call.armour is not None:  # the player has read the matrix, so the die was no 1
            return self.total(call) + words.total(self.odds.extra) >= self.odds.base
        return self.total(call) >= self.odds.in_total

    def detail(self, call: Call) -> str:
        """The journal's arithmetic."""
        if self.odds.certain and call.made is not False:
            return "No roll needed"
        if call.made is not None:
            return f"called as a {'hit' if call.made else 'miss'}, {self.odds.needs()}"
        armour = "" if call.armour is None else f"AC {words.figure(call.armour)}: "
        return (
            self.odds.rolled(call.die) if call.die else armour + self.odds.called(self.total(call))
        )

    def armour_hit(self, call: Call) -> str:
        """For a blow with no target."""
        if call.made:
            return "the mark"
        total = self.total(call) + words.total(self.odds.extra)
        if is_critical(call) or total >= D20:
            return "any AC"
        return f"AC {words.figure(self.thac0 - total)}"

    @property
    def example(self) -> str:
        return "17 6, ac4 6, hit 6, miss or nat 20"

    @property
    def offers(self) -> list[Offer]:
        said = "Hit for" if self.damage.totals else "Hit, and the dice show"
        numbers = [] if self.harmless else self.damage.numbers
        hits = [Offer(str(n), f"hit {n}", f"{said} {n}") for n in numbers] or [Offer("Hit", "hit")]
        fumble = [Offer("Natural 1", "nat 1")] if self.fumbles else []
        return [Offer("Miss", "miss"), *fumble, *hits, Offer("Natural 20", "nat 20")]

    def reading(self, text: str) -> str:
        call = self.call(text)
        hit = self.hits(call)
        dealt = self.damage.says(call) if call.damage and self.damage.edges else ""
        said = "a critical hit" if hit and is_critical(call) else "a hit" if hit else "a miss"
        if call.made is None:
            number = call.die.total if call.die else self.total(call)
            armour = "" if call.armour is None else f"AC {words.figure(call.armour)}. "
            said = f"{armour}{self.odds.heard(number, call.die is None)}: {said}"
        more = [self.harmless or dealt] if hit else []
        if call.total == D20 + words.total(self.odds.sheet):
            more.append("If the die showed 20, type “nat 20”")
        if self.fumbles and call.total == 1 + words.total(self.odds.sheet):
            more.append("If the die showed 1, type “nat 1”")
        return " ".join(words.sentence(each) for each in (said, *more) if each)


def is_critical(call: Call) -> bool:
    """R14: the die itself must show 20, so no total ever is."""
    return call.die is not None and call.die.natural == D20


def to_hit(game: Game, swing: Swing) -> ToHit:
    """Most blows are just like earlier ones."""
    known = game.memory.recall(_likeness(game, swing), _reckoned, game, swing)
    if known.harmless:  # which names its target
        return replace(
            known, harmless=odds.harmless(game, swing.attacker, swing.blow, swing.target)
        )
    return known


def _likeness(game: Game, swing: Swing) -> Hashable:
    """All that `_reckoned` reads."""
    attacker, target, blow, places = swing.attacker, swing.target, swing.blow, game.places
    own, theirs = places.get(attacker.id), target and places.get(target.id)
    builds = traits.build(game, attacker), target and traits.build(game, target)
    hp = attacker.hp if blow.attack.damage == OWN_HP else 0
    again = own and own.faced and (True, target and target.id in own.faced)
    sides = own and own.side, theirs and theirs.side
    shared = (own and own.outset) or (theirs and theirs.outset)
    then = shared and (*(traits.build(game, game.as_it_was(c)) for c in (attacker, target) if c),)
    return builds, then, sides, blow, swing.aim, hp, again, traits.setting(game)


def _reckoned(game: Game, swing: Swing) -> ToHit:
    blow = game, swing.attacker, swing.blow, swing.target
    return ToHit(
        odds.reckon(*blow, swing.aim),
        figures.thac0(game, game.as_it_was(swing.attacker)),
        damage.reckon(*blow, swing.aim),
        odds.harmless(*blow),
        "natural 1" in traits.build(game, swing.attacker).triggers,
    )
