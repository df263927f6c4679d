"""The one game clock. Time is a count of ten-second rounds since midnight before day 1."""

from typing import Literal

Unit = Literal["rounds", "turns", "hours", "days"]

MINUTE = 6
TURN = 60
HOUR = 6 * TURN
DAY = 24 * HOUR
MORNING = 8 * HOUR
LAST_DAY = 1_000_000
UNITS: dict[Unit, int] = {"rounds": 1, "turns": TURN, "hours": HOUR, "days": DAY}


def day(time: int) -> int:
    return time // DAY + 1


def hour(time: int) -> str:
    return f"{time % DAY // HOUR:02}:{time % HOUR // MINUTE:02}"


def span(rounds: int) -> str:
    """A length of time in its handiest unit, counting a part as a whole."""
    unit: Unit = "days" if rounds >= DAY else "hours" if rounds > 4 * HOUR else "turns"
    if rounds < TURN:
        unit = "rounds"
    number = -(-rounds // UNITS[unit])
    return f"{number:,} {unit.removesuffix('s') if number == 1 else unit}"
