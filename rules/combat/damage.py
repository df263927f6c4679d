"""A blow's damage, as it is rolled or called (R12, R13)."""

from collections.abc import Sequence

from msgspec import Struct

from rules import dice, words
from rules.combat import odds, routines
from rules.combat.odds import Aim, Arm
from rules.combat.routines import Blow
from rules.dice import Roll
from rules.engine import Game, calls, conditions
from rules.engine.calls import Call
from rules.model.creature import Creature
from rules.model.item import Item
from rules.question import Offer
from rules.refusal import Refusal
from rules.words import Parts

MOST_OFFERS = 12


class Edge(Struct, frozen=True):
    """One weapon, with what is added to its die."""

    weapon: Item
    sheet: Parts  # in a player's total already
    extra: Parts

    @property
    def totals(self) -> range:
        """What a player may call for it."""
        die, bonus = dice.parse(self.weapon.damage), words.total(self.sheet)
        return range(max(1, die.minimum + bonus), max(1, die.maximum + bonus) + 1)


class Dealt(Struct, frozen=True):
    weapon: Item
    shown: str
    value: int
    parts: Parts
    rolls: Sequence[Roll] = ()


class Damage(Struct, frozen=True):
    edges: list[Edge]  # none for a touch that does no damage
    totals: bool
    doubled: bool

    def best(self, values: Sequence[int], shown: Sequence[str], rolls: Sequence[Roll]) -> Dealt:
        """R13: of two weapons, the better is used."""
        pairs = list(zip(self.edges, values, strict=False))
        edge, value = max(pairs, key=lambda pair: pair[1] + pair[0].weapon.plus)
        each = (
            f"{e.weapon.name.lower()} {text}" for e, text in zip(self.edges, shown, strict=False)
        )
        return Dealt(edge.weapon, " or ".join(each), value, [*edge.sheet, *edge.extra], rolls)

    def rolled(self, rolls: Sequence[Roll]) -> Dealt:
        return self.best([roll.total for roll in rolls], [str(roll) for roll in rolls], rolls)

    def called(self, call: Call) -> Dealt:
        """One number for two weapons is the better of their dice."""
        number = call.damage[0]
        if call.damage_total:
            edge = next((edge for edge in self.edges if number in edge.totals), self.edges[0])
            odd = "" if max(1, number) in edge.totals else f" (not within {self._span})"
            return Dealt(edge.weapon, f"called {number}{odd}", number, edge.extra)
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

    def amount(self, dealt: Dealt, critical: bool = False) -> tuple[int, str]:
        """With the arithmetic. A `critical` hit doubles it too."""
        amount = max(1, dealt.value + words.total(dealt.parts))
        sums = words.sum_shown(dealt.shown, dealt.value, dealt.parts)
        for _ in range(self.doubled + critical):
            amount, sums = amount * 2, f"{sums}, doubled"
        return amount, sums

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
        amount, sums = self.amount(self.called(call))
        return f"{amount} damage" + ("" if sums == f"called {amount}" else f" ({sums})")

    def reading(self, text: str) -> str:
        return f"{self.says(calls.read_damage(text, self.totals, self.example))}."


def reckon(game: Game, attacker: Creature, blow: Blow, target: Creature | None, aim: Aim) -> Damage:
    """With whichever weapons can harm the target, or else with all."""
    attack, held = blow.attack, odds.arms(game, attacker, blow, target)
    held = [arm for arm in held if odds.can_harm(game, arm.weapon, target)] or held
    if not held and attack.damage:
        notation = str(attacker.hp) if attack.damage == "hp" else attack.damage
        held = [Arm(Item(attack.name, damage=notation, harm=attack.harm), 0)]
    edges = [
        Edge(
            arm.weapon,
            [
                *routines.muscle(game, attacker, arm.weapon, attack.missile),
                (arm.known_plus, "magic"),
            ],
            [
                (arm.weapon.plus - arm.known_plus, odds.UNKNOWN),
                *conditions.parts(attacker, "damage"),
            ],
        )
        for arm in held
    ]
    return Damage(edges, game.calls_totals(attacker), odds.backstab(game, attacker, blow, aim))
