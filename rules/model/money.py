"""Coins. Sums are whole copper pieces."""

import re
from typing import Annotated, Literal

from msgspec import Meta

from rules.model.record import Record
from rules.refusal import Refusal

Coin = Literal["pp", "gp", "ep", "sp", "cp"]
WORTH: dict[Coin, int] = {"pp": 500, "gp": 100, "ep": 50, "sp": 10, "cp": 1}
GP = WORTH["gp"]

MOST_COIN = 10**12 * GP
Count = Annotated[int, Meta(ge=0)]

_PART = re.compile(r"\s*(\d{1,12})(?:\.(\d{1,2}))?\s*([pgesc])?p?\b[\s,+]*(?:and\b)?")


class Purse(Record, frozen=True):
    pp: Count = 0
    gp: Count = 0
    ep: Count = 0
    sp: Count = 0
    cp: Count = 0

    @classmethod
    def of(cls, copper: int) -> "Purse":
        return cls(gp=copper // GP, sp=copper % GP // 10, cp=copper % 10)

    @classmethod
    def parse(cls, text: str) -> "Purse":
        """Read "12 gp 5 sp", "1,200" or "2.5". A bare number is gold."""
        plain = re.sub(r"(?<=\d)[,\u00a0\u202f](?=\d{3}(?!\d))", "", text.lower().strip())
        if re.search(r"\d[\s,]+\d", plain):
            raise Refusal(f"“{text.strip()}” could be one sum or two. Try 1,200 or 3 gp 5 sp.")
        purse, at = cls(), 0
        while at < len(plain) or not plain:
            part = _PART.match(plain, at)
            if not part:
                raise Refusal(f"“{text.strip()}” is not a sum. Try 12, or 3 gp 5 sp.")
            coin = next(coin for coin in WORTH if coin[0] == (part[3] or "g"))
            fraction, odd = divmod(int((part[2] or "").ljust(2, "0")) * WORTH[coin], 100)
            if odd:
                raise Refusal("There is no coin smaller than a copper piece.")
            purse += cls(**{coin: int(part[1])}) + cls.of(fraction)
            at = part.end()
        return purse

    def count(self, coin: Coin) -> int:
        return int(getattr(self, coin))

    @property
    def worth(self) -> int:
        return sum(self.count(coin) * worth for coin, worth in WORTH.items())

    def __add__(self, other: "Purse") -> "Purse":
        return Purse(*(self.count(coin) + other.count(coin) for coin in WORTH))

    def less(self, copper: int) -> "Purse":
        """What is left after paying, with change from the smallest coin that has to be broken."""
        if not 0 <= copper <= self.worth:
            raise Refusal(f"{money(self.worth)} will not pay {money(copper)}.")
        left: dict[str, int] = {}
        for coin, worth in WORTH.items():
            spent = min(self.count(coin), copper // worth)
            left[coin] = self.count(coin) - spent
            copper -= spent * worth
        if not copper:
            return Purse(**left)
        broken = next(coin for coin in reversed(WORTH) if left[coin])
        left[broken] -= 1
        return Purse(**left) + Purse.of(WORTH[broken] - copper)

    def holds(self, coins: "Purse") -> bool:
        return all(self.count(coin) >= coins.count(coin) for coin in WORTH)

    def without(self, coins: "Purse") -> "Purse":
        """The very coins that are named, where there are enough; otherwise their worth."""
        if not self.holds(coins):
            return self.less(coins.worth)
        return Purse(*(self.count(coin) - coins.count(coin) for coin in WORTH))

    def changed(self, text: str) -> "Purse":
        """A new sum, or a change such as "+20 sp" or "90 gp - 5"."""
        start, minus, less = text.strip().replace("−", "-").partition("-")
        if start.startswith("+"):
            new = self + Purse.parse(start[1:])
        else:
            new = self if minus and not start else Purse.parse(start or "0")
        return new.without(Purse.parse(less)) if minus else new

    def __str__(self) -> str:
        return " ".join(f"{self.count(c):,} {c}" for c in WORTH if self.count(c)) or "0 gp"


def money(copper: int) -> str:
    return f"{'−' if copper < 0 else ''}{Purse.of(abs(copper))}"


def in_gold(copper: int) -> str:
    """Short enough for a column: "297.7 gp"."""
    gold, odd = divmod(copper, GP)
    return f"{gold:,}{f'.{odd:02}'.rstrip('0') if odd else ''} gp" if gold else money(copper)
