"""Real dice that are typed in a run, for several throws."""

from rules import dice


def first_throw(notation: str, text: str) -> tuple[str, str] | None:
    """The part of `text` that is this throw's, and the rest. None while more may be meant.

    For 3d6, "13 " and "4 5 2 " are whole. So is the 5 of "5 16", since no d6 shows 16.
    """
    sides, numbers = dice.parse(notation).sides, text.split()
    if not sides or not numbers:
        return None
    totals = any(each.isdecimal() and int(each[:10]) > max(sides) for each in numbers)
    count = 1 if totals else len(sides)
    if len(numbers) > count or (len(numbers) == count and text.endswith(" ")):
        return " ".join(numbers[:count]), " ".join(numbers[count:])
    return None
