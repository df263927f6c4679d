from random import Random

import pytest

from rules.trials import tally
from rules.trials.tally import Share
from rules.trials.trial import Outcome

WINS = tally.MEASURES["The party wins"]


def ends(chance, times, wins):
    return [Outcome("won" if chance.random() < wins else "lost", 3) for _ in range(times)]


@pytest.mark.parametrize(
    ("count", "of", "low", "high"),
    [
        (81, 263, 0.2553, 0.3662),
        (15, 148, 0.0624, 0.1605),
        (0, 20, 0, 0.1611),
        (1, 29, 0.0061, 0.1718),
    ],
)
def test_the_margin_is_wilsons(count, of, low, high):
    """The examples are Newcombe's (1998)."""
    assert Share(count, of).bounds == pytest.approx((low, high), abs=0.0001)


@pytest.mark.parametrize(
    ("count", "shown"), [(0, "0%"), (1, "<1%"), (500, "50%"), (999, ">99%"), (1_000, "100%")]
)
def test_what_has_happened_is_never_rounded_away(count, shown):
    assert str(Share(count, 1_000)) == shown


def test_chance_alone_is_seldom_taken_for_a_difference():
    chance = Random(1)
    pairs = [(ends(chance, 300, 0.7), ends(chance, 300, 0.7)) for _ in range(300)]
    alarms = sum("within the noise:" not in tally.verdict(*pair) for pair in pairs)
    assert alarms <= 9


def test_a_true_difference_is_found_and_said():
    first, second = [Outcome("won", 1)] * 100, [Outcome("won", 1)] * 70 + [Outcome("fled", 1)] * 30
    assert tally.verdict(first, second) == (
        "“The party wins” goes from 100% to 70%. The rest is within the noise."
    )


def test_the_usual_length_is_of_four_fights_in_five():
    assert tally.usual_length([Outcome("won", n) for n in range(1, 101)]) == "11 to 90 rounds"
    assert tally.usual_length([Outcome("won", 1)]) == "1 round"


def test_nobody_is_singled_out_by_chance():
    found = [Outcome("won", 1, dead=(1,))] * 30 + [Outcome("won", 1, dead=(2,))] * 27
    assert tally.most_at_risk(found + [Outcome("won", 1)] * 500, [1, 2, 3]) == [1, 2]
