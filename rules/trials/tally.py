"""What many trials come to, and how far the figures can be trusted."""

from collections import Counter
from collections.abc import Callable, Sequence
from math import ceil, sqrt

from msgspec import Struct

from rules import words
from rules.trials.trial import Outcome

TRIALS = 1_000
_SURE = 1.96  # standard errors: right 19 times in 20
# A comparison tests five things at once, so each must be surer for the whole to be as sure.
_SURER = 2.576

Test = Callable[[Outcome], object]
MEASURES: dict[str, Test] = {
    "The party wins": lambda each: each.end == "won",
    "Someone falls": lambda each: each.fell,
    "A lasting wound": lambda each: each.wounded,
    "Someone dies": lambda each: each.dead,
    "Nobody gets out": lambda each: each.end == "lost",
}


def risks(outcomes: Sequence[Outcome]) -> dict[str, Counter[int]]:
    """How often each befell each character, by id."""
    return {
        "Falls": Counter([id for each in outcomes for id in each.fell]),
        "Lasting wound": Counter([id for each in outcomes for id in each.wounded]),
        "Dies": Counter([id for each in outcomes for id in each.dead]),
    }


class Share(Struct, frozen=True):
    count: int
    of: int

    @property
    def value(self) -> float:
        return self.count / self.of

    @property
    def bounds(self) -> tuple[float, float]:
        """Wilson's interval, which is still honest about what has never been seen."""
        z, n = _SURE, self.of
        middle = (self.count + z * z / 2) / (n + z * z)
        half = z * sqrt(self.count * (n - self.count) / n + z * z / 4) / (n + z * z)
        return max(0, middle - half), min(1, middle + half)

    @property
    def margin(self) -> str:
        low, high = self.bounds
        return f"±{_points(max(self.value - low, high - self.value))}"

    def __str__(self) -> str:
        """What can happen never shows as 0%, nor what can fail as 100%."""
        whole = round(100 * self.value)
        if whole in (0, 100) and 0 < self.count < self.of:
            return ">99%" if whole else "<1%"
        return f"{whole}%"


def _points(part: float) -> int:
    return ceil(round(100 * part, 1))


def share(outcomes: Sequence[Outcome], test: Test) -> Share:
    return Share(sum(1 for each in outcomes if test(each)), len(outcomes))


def usual_length(outcomes: Sequence[Outcome]) -> str:
    """Of four fights in five."""
    rounds = sorted(each.rounds for each in outcomes)
    least, most = rounds[len(rounds) // 10], rounds[-1 - len(rounds) // 10]
    return words.counted(most, "round") if least == most else f"{least} to {most} rounds"


def other_ends(outcomes: Sequence[Outcome]) -> list[str]:
    """Those that no bar shows."""
    fled = share(outcomes, lambda each: each.end == "fled")
    cut = share(outcomes, lambda each: each.end == "cut off")
    routed = share(outcomes, lambda each: each.routed)
    said = (
        (routed, f"In {routed}, the win comes as monsters lose heart and run."),
        (fled, f"In {fled}, the party runs and gets away."),
        (cut, f"In {cut}, it never ends and is cut off."),
    )
    return [text for part, text in said if part.count]


def most_at_risk(outcomes: Sequence[Outcome], party: Sequence[int]) -> list[int]:
    """Those who cannot be told apart from the likeliest to die or, failing that, to fall."""
    counts = risks(outcomes)
    for risk in ("Dies", "Falls"):
        shares = {id: Share(counts[risk][id], len(outcomes)) for id in party}
        worst = max(shares.values(), key=lambda each: each.count)
        if worst.count:
            return [id for id, each in shares.items() if each.bounds[1] >= worst.value]
    return []


def badness(outcome: Outcome) -> tuple[int, int, int, int]:
    return len(outcome.dead), len(outcome.wounded), len(outcome.fell), outcome.rounds


class Difference(Struct, frozen=True):
    change: float
    error: float

    @property
    def real(self) -> bool:
        return abs(self.change) > self.error

    @property
    def margin(self) -> str:
        return f"±{_points(self.error)}"


def difference(first: Sequence[Outcome], second: Sequence[Outcome], test: Test) -> Difference:
    """Each pair began with the same dice, so only those that ended differently count.

    Half a pair is added each way (Agresti and Min), so that a handful is never taken for proof.
    """
    changes = [bool(test(b)) - bool(test(a)) for a, b in zip(first, second, strict=True)]
    up, down, n = changes.count(1) + 0.5, changes.count(-1) + 0.5, len(changes) + 2
    return Difference(
        (up - down) / len(changes), _SURER * sqrt(up + down - (up - down) ** 2 / n) / n
    )


def verdict(first: Sequence[Outcome], second: Sequence[Outcome]) -> str:
    if first == second:
        return (
            "It made no difference at all: every pair of fights ended the same. It may never have "
            "come into play, as when nobody has the gear that it is about."
        )
    real = [
        f"“{name}” goes from {share(first, test)} to {share(second, test)}."
        for name, test in MEASURES.items()
        if difference(first, second, test).real
    ]
    if not real:
        return "The difference is within the noise: these trials cannot tell the two apart."
    return " ".join(
        [*real, *(["The rest is within the noise."] if len(real) < len(MEASURES) else ())]
    )
