"""What a d20 must come to, in the terms of whoever throws it."""

from functools import cached_property

from msgspec import Struct

from rules import words
from rules.dice import Roll
from rules.words import Parts

D20 = 20


class Needed(Struct, frozen=True, dict=True):
    """The prompt and the journal both take their number from here."""

    base: int  # the matrix's number, or the saving throw's
    sheet: Parts  # what a player has written down, and adds to a total
    extra: Parts  # what only the app knows: the situation, conditions, a hidden plus
    totals: bool = False  # the thrower calls totals, and not the bare die
    naturals: bool = False  # a 1 always fails, and a 20 never does

    @property
    def parts(self) -> Parts:
        return [*self.sheet, *self.extra]

    @cached_property
    def on_the_die(self) -> int:
        """The least face that succeeds."""
        face = self.base - words.total(self.parts)
        return max(2, min(D20, face)) if self.naturals else face

    @property
    def in_total(self) -> int:
        """The least total that succeeds. None is high enough to stand for a natural 20."""
        least = self.base - words.total(self.extra)
        return max(least, 2 + words.total(self.sheet)) if self.naturals else least

    @property
    def chance(self) -> int:
        return 5 * max(0, min(D20, D20 + 1 - self.on_the_die))

    @property
    def number(self) -> int:
        return self.in_total if self.totals else self.on_the_die

    @property
    def wanted(self) -> str:
        """Such as "needs a total of 12 (55%)"."""
        total = "a total of " if self.totals else ""
        return f"needs {total}{words.figure(self.number)} ({self.chance}%)"

    def rolled(self, roll: Roll) -> str:
        """The journal's arithmetic for a die."""
        thrown = words.sum_shown(roll, roll.total, self.sheet if self.totals else [])
        return f"{thrown}, {self.needs()}"

    def called(self, total: int) -> str:
        """The journal's arithmetic for a total."""
        return f"called {words.figure(total)}, {self.needs(in_total=True)}"

    def needs(self, in_total: bool = False) -> str:
        totals = in_total or self.totals
        number = self.in_total if totals else self.on_the_die
        terms = words.terms(self.extra if totals else self.parts)
        why = f" (base {self.base}, {', '.join(terms)})" if terms else ""
        return f"needs {words.figure(number)}{why}"

    def heard(self, number: int, total: bool) -> str:
        """Such as "17, +1 blessed": a number that is called, with all that the app adds to it."""
        terms = words.terms(self.extra if total else self.parts)
        start = f"A total of {words.figure(number)}" if total else f"{number} on the die"
        return ", ".join([start, *terms])
