"""A monster's hit dice, and what the book derives from them."""

import re
from bisect import bisect_right
from functools import lru_cache

from msgspec import Struct

from rules.refusal import Refusal

_SPELLINGS = str.maketrans({"½": "1/2", "⁄": "/", "–": "-", "—": "-", "−": "-"})
_FORM = re.compile(r"(?:(1/2)|(\d{1,2})hp|(\d{1,3})([+-]\d{1,2})?)(\*{0,6})")

# From each figure up (a plus counts as a half): base XP, and XP for each special power.
_XP = (
    (0, 5, 1), (1, 10, 3), (1.5, 15, 4), (2, 20, 5), (2.5, 25, 10), (3, 35, 15), (3.5, 50, 25),
    (4, 75, 50), (4.5, 125, 75), (5, 175, 125), (5.5, 225, 175), (6, 275, 225), (6.5, 350, 300),
    (7, 450, 400), (8, 650, 550), (9, 900, 700), (11, 1100, 800), (13, 1350, 950),
    (17, 2000, 1150), (21, 2500, 2000),
)  # fmt: skip


class HitDice(Struct, frozen=True):
    dice: int  # 0 for half a die or a fixed few hit points
    plus: int = 0
    stars: int = 0

    def __str__(self) -> str:
        if not self.dice:
            return (f"{self.plus}hp" if self.plus else "1/2") + "*" * self.stars
        return f"{self.dice}{f'{self.plus:+}' if self.plus else ''}{'*' * self.stars}"

    @property
    def hit_points(self) -> str:
        if not self.dice:
            return str(self.plus or "1d4")
        return f"{self.dice}d8{f'{self.plus:+}' if self.plus else ''}"

    @property
    def thac0(self) -> int:
        row = max(1, self.dice + (self.dice > 0 and self.plus > 0))
        return 20 - row if row <= 7 else max(5, 13 - (row - 6) // 2)

    @property
    def xp(self) -> int:
        rank = self.dice + ((self.plus > 0) - (self.plus < 0)) / 2 if self.dice else 0
        _, base, each = _XP[bisect_right(_XP, rank, key=lambda row: row[0]) - 1]
        beyond = 250 * max(0, self.dice - 21)
        return base + beyond + self.stars * (each + beyond)


@lru_cache(maxsize=512)
def parse(text: str) -> HitDice:
    plain = "".join(text.lower().split()).translate(_SPELLINGS)
    match = _FORM.fullmatch(plain)
    if not match or not (match[1] or int(match[2] or match[3])):
        raise Refusal(f"“{text[:40]}” is not hit dice. Try 2, 1-1, 3+1*, 1/2 or 1hp.")
    return HitDice(int(match[3] or 0), int(match[2] or match[4] or 0), len(match[5]))
