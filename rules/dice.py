"""Dice notation as people write it, and what a handful of faces comes to."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import prod

from msgspec import Struct

from rules.refusal import Refusal

MAX_DICE = 1_000
MAX_SIDES = 1_000_000
MAX_LENGTH = 200
MAX_RESULT = 10**15

_POLYHEDRALS = (4, 6, 8, 10, 12, 20, 100)
_SPELLINGS = str.maketrans("–—−‑×*✕", "----xxx")
_POOL = re.compile(r"(\d*)d(\d+|%)(?:(kh|kl|dh|dl|k)(\d*))?")
_NUMBER = re.compile(r"\d+")
_RANGE = re.compile(r"(\d+)-(\d+)(?![\dd])")
# After a "d" only round thousands close up, or "2d6 100" would be a die of 6,100 sides.
_THOUSANDS = re.compile(r"(?<![\dd])\d{1,3}(?:[,\s]\d{3})+(?![\dd])|d\d{1,3}(?:,000)+")
_NOTATION = re.compile(r"[\dd%khlx+\-()]+")


class DiceLimitError(Refusal):
    """The text is dice, but not dice that can be rolled."""


class Pool(Struct, frozen=True):
    """Like dice thrown together, perhaps keeping only the highest or the lowest."""

    count: int
    sides: int
    keep: int
    lowest: bool = False

    def __str__(self) -> str:
        # A bare 1d66 would be read back as tens and units.
        whole = self.keep == self.count and (self.count, self.sides) != (1, 66)
        kept = "" if whole else f"k{'l' if self.lowest else 'h'}{self.keep}"
        return f"{self.count}d{self.sides}{kept}"


class TensAndUnits(Struct, frozen=True):
    """The d66: two d6 read as digits."""

    def __str__(self) -> str:
        return "d66"


class Sum(Struct, frozen=True):
    terms: "tuple[tuple[int, Node], ...]"  # each with its sign

    def __str__(self) -> str:
        text = ""
        for sign, node in self.terms:
            term = _bracketed(node)
            # Before any dice, one number taken from another would be read back as a range.
            if sign < 0 and text and "d" not in text and not _POOL.match(term) and term[0] != "(":
                term = f"({term})"
            text += ("-" if sign < 0 else "+") + term
        return text.removeprefix("+")


class Product(Struct, frozen=True):
    factors: "tuple[Node, ...]"

    def __str__(self) -> str:
        return "x".join(_bracketed(node) for node in self.factors)


Node = int | Pool | TensAndUnits | Sum | Product


class Roll(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """Dice as they fell. `faces` is empty where the DM typed only their sum."""

    dice: str
    natural: int
    total: int
    faces: tuple[int, ...] = ()

    def __str__(self) -> str:
        dice = parse(self.dice)
        if not dice.sides:
            return str(self.total)
        name = short(self.dice)
        if len(self.faces) > 1 and len(self.faces) <= 20:
            joint = "+" if self.total == sum(self.faces) else ", "
            return f"{name} ({joint.join(map(str, self.faces))}) = {self.total}"
        if self.natural == self.total:
            return f"{name} {self.total}"
        return f"{name} ({self.natural}) = {self.total}"


class Dice(Struct, frozen=True):
    """A parsed expression. `sides` lists its dice in the order that their faces are given."""

    root: Node
    sides: tuple[int, ...]
    minimum: int
    maximum: int
    text: str  # its plain notation

    def __str__(self) -> str:
        return self.text

    @property
    def takes_sum(self) -> bool:
        """Whether the sum of the faces is enough to know the result."""
        pools = list(_pools(self.root))
        return len(pools) == 1 and isinstance(pools[0], Pool) and pools[0].keep == pools[0].count

    def read(self, faces: Sequence[int]) -> Roll:
        """Work out a throw from each face, or from their sum. Refuses what no die can show."""
        count = len(self.sides)
        if len(faces) == 1 and count > 1 and self.takes_sum:
            if not count <= faces[0] <= sum(self.sides):
                raise Refusal(
                    f"{count}d{self.sides[0]} comes to {count} to {sum(self.sides)}, "
                    f"never {faces[0]}."
                )
            padded = [faces[0], *[0] * (count - 1)]
            return Roll(str(self), faces[0], _value(self.root, iter(padded)))
        if len(faces) != count:
            wanted = "one number" if count == 1 else f"{count} numbers, one for each die"
            raise Refusal(f"{self} needs {wanted}.")
        for face, sides in zip(faces, self.sides, strict=True):
            if not 1 <= face <= sides:
                raise Refusal(f"A d{sides} shows 1 to {sides}, never {face}.")
        shown = iter(faces)
        natural = sum(_value(pool, shown) for pool in _pools(self.root))
        return Roll(str(self), natural, _value(self.root, iter(faces)), tuple(faces))

    @property
    def sums(self) -> range:
        """What the faces can add up to."""
        return range(len(self.sides), sum(self.sides) + 1)

    def sum_for(self, total: int) -> int:
        """What the faces of dice that take a sum came to, given the result with its modifiers."""
        first, second = (self.read([n]).total for n in (self.sums[0], self.sums[:2][-1]))
        steps, over = divmod(total - first, second - first or 1)
        if over or not 0 <= steps < len(self.sums) or not self.minimum <= total <= self.maximum:
            span = f"{self.minimum:,} to {self.maximum:,}"
            raise Refusal(f"{short(str(self))} comes to {span}, never {total:,}.")
        return self.sums[steps]

    def typed_faces(self, text: str) -> tuple[int, ...]:
        """Read real dice as the DM types them: "14", "3 4", "3+4", "7", "00"."""
        if not re.fullmatch(r"\s*\d{1,10}(?:[\s,+]+\d{1,10})*\s*", text):
            raise Refusal(
                f"“{text.strip()[:40]}” is not a roll. "
                "Type the number on the die, without modifiers."
            )
        numbers = _NUMBER.findall(text)
        if isinstance(self.root, TensAndUnits) and len(numbers) == 1:
            numbers = list(numbers[0])
        faces = [int(number) for number in numbers]
        if len(faces) == len(self.sides):
            # Real ten-sided dice print their highest face as zeros.
            zeros = {("0", 10): 10, ("00", 100): 100}
            pairs = zip(numbers, self.sides, strict=True)
            faces = [zeros.get(pair, int(pair[0])) for pair in pairs]
        self.read(faces)
        return tuple(faces)


@lru_cache(maxsize=2048)
def parse(text: str) -> Dice:
    """Read dice notation, or raise Refusal with a message fit for the DM."""
    spelt = text[: MAX_LENGTH + 1].lower().translate(_SPELLINGS)
    spaced = _THOUSANDS.sub(lambda match: re.sub(r"[,\s]", "", match[0]), spelt)
    plain = "".join(spaced.split())
    if len(text) > MAX_LENGTH:
        error = DiceLimitError if _NOTATION.fullmatch(plain) else Refusal
        raise error(f"Dice can be at most {MAX_LENGTH} characters long.")
    # "2d6 3" must not close up into 2d63.
    if not _NOTATION.fullmatch(plain) or re.search(r"\d\s+\d", spaced):
        raise _unreadable(text)
    reader = _Reader(plain, text)
    root = reader.sum()
    if reader.at < len(plain):
        raise _unreadable(text)
    if len(str(root)) > MAX_LENGTH:  # a roll is saved in the plain form, and read again
        raise DiceLimitError(f"Dice can be at most {MAX_LENGTH} characters long.")
    pools = list(_pools(root))
    if sum(pool.count if isinstance(pool, Pool) else 2 for pool in pools) > MAX_DICE:
        raise DiceLimitError(f"At most {MAX_DICE:,} dice can be rolled at once.")
    low, high = _bounds(root)
    if max(-low, high) > MAX_RESULT:
        raise DiceLimitError("That would come to more than can be counted.")
    sides = [s for p in pools for s in ([p.sides] * p.count if isinstance(p, Pool) else [6, 6])]
    return Dice(root, tuple(sides), low, high, str(root))


@lru_cache(maxsize=4096)
def fallen(notation: str, faces: tuple[int, ...]) -> Roll:
    return parse(notation).read(faces)


def short(notation: str) -> str:
    return notation.removeprefix("1") if notation.startswith("1d") else notation


def tidy(text: str) -> str:
    """The plain notation of what was typed."""
    return str(parse(text))


def as_dice(text: str) -> str | None:
    """The plain notation, or None for anything else."""
    try:
        return tidy(text)
    except Refusal:
        return None


def first_throw(notation: str, text: str) -> tuple[str, str] | None:
    """The part of `text` that is this throw's, and the rest. None while more may be meant.

    For 3d6, "13 " and "4 5 2 " are whole. So is the 5 of "5 16", since no d6 shows 16.
    """
    sides, numbers = parse(notation).sides, text.split()
    if not sides or not numbers:
        return None
    totals = any(each.isdecimal() and int(each[:10]) > max(sides) for each in numbers)
    count = 1 if totals else len(sides)
    if len(numbers) > count or (len(numbers) == count and text.endswith(" ")):
        return " ".join(numbers[:count]), " ".join(numbers[count:])
    return None


def _unreadable(text: str) -> Refusal:
    return Refusal(f"“{text.strip()}” is not dice. Try d20, 2d6+1, 2-8 or 3d6x10.")


class _Reader:
    def __init__(self, plain: str, original: str) -> None:
        self.text, self.original, self.at = plain, original, 0

    def take(self, marks: str) -> str:
        mark = self.text[self.at : self.at + 1]
        if not mark or mark not in marks:
            return ""
        self.at += 1
        return mark

    def sum(self) -> Node:
        terms: list[tuple[int, Node]] = []
        mark = self.take("+-") or "+"
        start = self.at
        while mark:
            sign = -1 if mark == "-" else 1
            # After real dice, "+1-4" is arithmetic; before any, "1-4" is a range.
            factors = [self.factor(ranges=sign > 0 and "d" not in self.text[start : self.at])]
            while self.take("x"):
                factors.append(self.factor(ranges="d" not in self.text[start : self.at]))
            if terms and len(factors) > 1 and all(isinstance(f, int) for f in factors):
                # Nobody multiplies two constants: 1d6+1 x 10 is (1d6+1) x 10.
                terms = [(1, _product([Sum((*terms, (sign, factors[0]))), *factors[1:]]))]
            elif len(factors) == 1 and isinstance(factors[0], Sum) and sign > 0:
                terms.extend(factors[0].terms)
            else:
                terms.append((sign, _product(factors)))
            mark = self.take("+-")
        return terms[0][1] if len(terms) == 1 and terms[0][0] > 0 else Sum(tuple(terms))

    def factor(self, ranges: bool) -> Node:
        if self.take("("):
            inner = self.sum()
            if not self.take(")"):
                raise _unreadable(self.original)
            return inner
        if match := _POOL.match(self.text, self.at):
            self.at = match.end()
            return _pool(*match.groups())
        if ranges and (match := _RANGE.match(self.text, self.at)):
            if int(match[1]) >= int(match[2]):
                raise Refusal(f"The range {match[0]} must run from low to high.")
            self.at = match.end()
            return _range(int(match[1]), int(match[2]))
        if match := _NUMBER.match(self.text, self.at):
            self.at = match.end()
            return int(match[0])
        raise _unreadable(self.original)


def _product(factors: Sequence[Node]) -> Node:
    flat = [f for node in factors for f in (node.factors if isinstance(node, Product) else [node])]
    numbers = [factor for factor in flat if isinstance(factor, int)]
    if len(numbers) == len(flat):
        return prod(numbers)
    return flat[0] if len(flat) == 1 else Product(tuple(flat))


def _pool(count_text: str, sides_text: str, mode: str | None, number: str | None) -> Node:
    count, sides = int(count_text or 1), 100 if sides_text == "%" else int(sides_text)
    if (count, sides, mode) == (1, 66, None):
        return TensAndUnits()
    if sides > MAX_SIDES:
        raise DiceLimitError(f"A die can have at most {MAX_SIDES:,} sides.")
    if count < 1 or sides < 1:
        raise DiceLimitError("Roll at least one die, with at least one side.")
    keep = count
    if mode:
        keep = int(number or 1) if mode[0] == "k" else count - int(number or 1)
        if not 1 <= keep <= count:
            raise DiceLimitError(f"Of {count} dice, keep from 1 to {count}.")
    return Pool(count, sides, keep, lowest=mode in ("kl", "dh") and keep < count)


def _range(low: int, high: int) -> Node:
    """The dice that the 1981 books mean by a range."""
    for scale in (1000, 100, 10):
        if low and low % scale == high % scale == 0 and high // scale - low // scale > 1:
            return Product((_range(low // scale, high // scale), scale))
    if low and high % low == 0 and high // low in _POLYHEDRALS:
        return Pool(low, high // low, low)
    spread = high - low
    fits = [(n, s) for s in _POLYHEDRALS for n in range(1, max(low, 1) + 1)[:20]]
    fallback = (low, 3) if high == 3 * low else (1, spread + 1)
    count, sides = min(((n, s) for n, s in fits if n * (s - 1) == spread), default=fallback)
    pool = _pool(str(count), str(sides), "kh", str(count))
    plus = low - count
    return Sum(((1, pool), (1 if plus > 0 else -1, abs(plus)))) if plus else pool


def _bracketed(node: Node) -> str:
    return f"({node})" if isinstance(node, Sum) else str(node)


def _pools(node: Node) -> Iterator[Pool | TensAndUnits]:
    match node:
        case Sum(terms):
            for _, term in terms:
                yield from _pools(term)
        case Product(factors):
            for factor in factors:
                yield from _pools(factor)
        case Pool() | TensAndUnits():
            yield node


def _value(node: Node, faces: Iterator[int]) -> int:
    match node:
        case Pool(count, _, keep, lowest):
            return sum(sorted([next(faces) for _ in range(count)], reverse=not lowest)[:keep])
        case TensAndUnits():
            return next(faces) * 10 + next(faces)
        case Sum(terms):
            return sum(sign * _value(term, faces) for sign, term in terms)
        case Product(factors):
            return prod(_value(factor, faces) for factor in factors)
    return node


def _bounds(node: Node) -> tuple[int, int]:
    match node:
        case Pool(_, sides, keep):
            return keep, keep * sides
        case TensAndUnits():
            return 11, 66
        case Sum(terms):
            ends = [sorted(sign * end for end in _bounds(term)) for sign, term in terms]
            return sum(low for low, _ in ends), sum(high for _, high in ends)
        case Product(factors):
            low = high = 1
            for factor in factors:
                corners = [a * b for a in (low, high) for b in _bounds(factor)]
                low, high = min(corners), max(corners)
            return low, high
    return node, node
