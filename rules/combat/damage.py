"""A blow's damage, as it is rolled or called (R12, R13)."""

from collections.abc import Sequence

from msgspec import Struct

from rules import dice, words
from rules.combat import odds, routines
from rules.combat.odds import Aim, Arm
from rules.combat.routines import Blow
from rules.dice import Roll
from rules.engine import Game, calls, traits
from rules.engine.calls import Call
from rules.model.creature import Creature
from rules.model.item import Item
from rules.model.power import OWN_HP
from rules.model.terms import Tags
from rules.question import Offer
from rules.refusal import Refusal
from rules.words import Parts

MOST_OFFERS = 12


class Edge(Struct, frozen=True):
    """One weapon, with what is added to its die."""

    weapon: Item
    sheet: Parts  # in a player's total already
    extra: Parts
    times: tuple[int, str] = (1, "")
    more: Sequence[tuple[str, str]] = ()  # dice, each with its reason
    types: Tags = ()

    @property
    def totals(self) -> range:
        """What a player may call for it."""
        die, bonus = dice.parse(self.weapon.damage), words.total(self.sheet)
        return range(max(1, die.minimum + bonus), max(1, die.maximum + bonus) + 1)


class Dealt(Struct, frozen=True):
    edge: Edge
    shown: str | Sequence[tuple[Edge, object]]  # what was called, or what each weapon showed
    value: int
    parts: Parts
    rolls: Sequence[Roll] = ()


class Damage(Struct, frozen=True):
    edges: list[Edge]  # none for a touch that does no damage
    totals: bool
    doubled: bool

    def best(self, values: Sequence[int], shown: Sequence[object], rolls: Sequence[Roll]) -> Dealt:
        """R13: of two weapons, the better is used."""
        pairs = zip(self.edges, values, strict=False)
        edge, value = max(pairs, key=lambda pair: pair[1] + pair[0].weapon.plus)
        each = [*zip(self.edges, shown, strict=False)]
        return Dealt(edge, each, value, [*edge.sheet, *edge.extra], rolls)

    def rolled(self, rolls: Sequence[Roll]) -> Dealt:
        return self.best([roll.total for roll in rolls], rolls, rolls)

    def called(self, call: Call) -> Dealt:
        """One number for two weapons is the better of their dice."""
        number = call.damage[0]
        if call.damage_total:
            edge = next((edge for edge in self.edges if number in edge.totals), self.edges[0])
            odd = "" if max(1, number) in edge.totals else f" (not within {self._span})"
            return Dealt(edge, f"called {number}{odd}", number, edge.extra)
        thrown = [dice.parse(edge.weapon.damage) for edge in self.edges]
        if len(call.damage) == len(thrown) > 1:
            return self.rolled([d.read([n]) for d, n in zip(thrown, call.damage, strict=True)])
        at = next((n for n, die in enumerate(thrown) if number in die.sums), 0)
        try:
            faces = thrown[at].typed_faces(" ".join(map(str, call.damage)))
        except Refusal as error:
            total = len(call.damage) == 1 and number in self.edges[at].totals
            raise Refusal(
                f"{error} With its bonus, type “total {number}”." if total else error
            ) from None
        return Damage([self.edges[at]], self.totals, self.doubled).rolled([thrown[at].read(faces)])

    @property
    def times(self) -> int:
        """What any blow will be multiplied by."""
        return max([1, *(edge.times[0] for edge in self.edges)]) * (1 + self.doubled)

    def amount(self, dealt: Dealt, critical: int = 1) -> int:
        """A `critical` hit multiplies it too."""
        times = max(1, dealt.edge.times[0]) * (1 + self.doubled) * critical
        return max(1, dealt.value + words.total(dealt.parts)) * times

    def sums(self, dealt: Dealt, critical: int = 1) -> str:
        if not isinstance(shown := dealt.shown, str):
            shown = " or ".join(f"{edge.weapon.name.lower()} {text}" for edge, text in shown)
        sums = words.sum_shown(shown, dealt.value, dealt.parts)
        if (times := dealt.edge.times[0]) > 1:
            sums = f"{sums}, ×{times} {dealt.edge.times[1]}"
        for times in (1 + self.doubled, critical):
            if times > 1:
                sums = f"{sums}, {'doubled' if times == 2 else 'tripled'}"
        return sums

    @property
    def _span(self) -> str:
        numbers = [number for edge in self.edges for number in (edge.totals[0], edge.totals[-1])]
        return f"{min(numbers)} to {max(numbers)}"

    @property
    def numbers(self) -> list[int]:
        """All that can be called, unless there are too many for a row of buttons."""
        spans = [e.totals if self.totals else dice.parse(e.weapon.damage).sums for e in self.edges]
        if any(len(span) > MOST_OFFERS for span in spans):
            return []
        return sorted({number for span in spans for number in span if number})[:MOST_OFFERS]

    @property
    def example(self) -> str:
        return "the total" if self.totals else "what the dice show"

    @property
    def offers(self) -> list[Offer]:
        return [Offer(str(number), str(number)) for number in self.numbers]

    def says(self, call: Call) -> str:
        amount, sums = self.amount(dealt := self.called(call)), self.sums(dealt)
        return f"{amount} damage" + ("" if sums == f"called {amount}" else f" ({sums})")

    def reading(self, text: str) -> str:
        return f"{self.says(calls.read_damage(text, self.totals, self.example))}."


def _edge(game: Game, attacker: Creature, blow: Blow, target: Creature | None, arm: Arm) -> Edge:
    weapon = arm.weapon
    own = odds.facts(game, attacker, blow, target, weapon if blow.weapons else None)
    sheet, extra = ([], []) if blow.attack.missile else odds.ability_parts(attacker, "STR")
    sheet += [*routines.heft(game, weapon, blow.attack.missile), (arm.known_plus, "magic")]
    extra += [
        *odds.plus_parts(game, attacker, arm, own),
        *traits.parts(game, attacker, "damage", own),
    ]
    for modifier, _ in traits.modifiers(game, attacker, "damage dice", own):
        weapon = weapon.but(damage=modifier.of)
    more = traits.modifiers(game, attacker, "extra damage", own)
    # Two things that multiply a blow are no better than the better.
    times = max(traits.parts(game, attacker, "damage times", own), default=(1, ""))
    types = odds.types(game, attacker, blow, weapon if blow.weapons else None)
    return Edge(weapon, sheet, extra, times, [(each.of, held.label) for each, held in more], types)


def reckon(game: Game, attacker: Creature, blow: Blow, target: Creature | None, aim: Aim) -> Damage:
    attack, held = blow.attack, odds.arms(game, attacker, blow, target)
    if not held and attack.damage:
        notation = str(attacker.hp) if attack.damage == OWN_HP else attack.damage
        held = [Arm(Item(attack.name, damage=notation, harm=attack.harm), 0)]
    edges = [_edge(game, attacker, blow, target, arm) for arm in held]
    return Damage(edges, game.calls_totals(attacker), odds.backstab(game, attacker, blow, aim))
