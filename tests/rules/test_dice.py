import itertools
from collections import Counter
from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from icepool import d

from rules.dice import DiceLimitError, parse
from rules.refusal import Refusal

QUICK = settings(derandomize=True, max_examples=200, deadline=None, database=None)


@pytest.mark.parametrize(
    ("text", "plain", "least", "most"),
    [
        ("D8", "1d8", 1, 8),
        (" 5 d 4 + 3 ", "5d4+3", 8, 23),
        ("2d10−4", "2d10-4", -2, 16),
        ("2d%", "2d100", 2, 200),
        ("D66", "d66", 11, 66),
        ("d37", "1d37", 1, 37),
        ("d1,000", "1d1000", 1, 1000),
        ("2d4×5 000", "2d4x5000", 10_000, 40_000),
        ("100*d3", "100x1d3", 100, 300),
        ("d8+2 x 100", "(1d8+2)x100", 300, 1000),
        ("d8+(2x100)", "1d8+200", 201, 208),
        ("3d4x5+7", "3d4x5+7", 22, 67),
        ("d4 x d6", "1d4x1d6", 1, 24),
        ("d8+1-4", "1d8+1-4", -2, 5),
        ("5d6kl2", "5d6kl2", 2, 12),
        ("5d8dl2", "5d8kh3", 3, 24),
        ("2d20dh", "2d20kl1", 1, 20),
        ("7", "7", 7, 7),
    ],
)
def test_notation(text, plain, least, most):
    dice = parse(text)
    assert (str(dice), dice.minimum, dice.maximum) == (plain, least, most)


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("1-2", "1d2"),
        ("2-4", "1d3+1"),
        ("2-6", "2d3"),
        ("2-12", "2d6"),
        ("3-6", "1d4+2"),
        ("3-9", "2d4+1"),
        ("3-12", "3d4"),
        ("4-12", "4d3"),
        ("4-14", "2d6+2"),
        ("0-5", "1d6-1"),
        ("10-40", "1d4x10"),
        ("10-100", "1d10x10"),
        ("2-16+1", "2d8+1"),
        ("1-6 x 100", "1d6x100"),
    ],
)
def test_a_range_is_the_dice_that_the_books_mean(text, plain):
    assert str(parse(text)) == plain


def test_every_range_keeps_its_ends():
    for low, high in itertools.combinations(range(71), 2):
        dice = parse(f"{low}-{high}")
        assert (dice.minimum, dice.maximum) == (low, high)
        assert parse(str(dice)) == dice


@pytest.mark.parametrize("text", ["", "d", "axe", "2d6+", "2d6 3", "2d6 100", "(d6", "8-2", "d6)"])
def test_what_is_not_dice_is_refused(text):
    with pytest.raises(Refusal, match=r"not dice|low to high"):
        parse(text)


@pytest.mark.parametrize(
    "text",
    ["1001d6", "600d6+600d4", "d1000001", "1-7777777", "0d6", "d0", "2d6kh3", "1+" * 10**6],
    ids=lambda text: text[:12],
)
def test_limits(text):
    with pytest.raises(DiceLimitError):
        parse(text)


def test_the_limits_themselves_are_allowed():
    assert parse("1000d1000000").maximum == 10**9


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2-12", 2 @ d(6)),
        ("3d4-2", 3 @ d(4) - 2),
        ("4d6kh3", d(6).highest(4, 3)),
        ("3d6dh", d(6).lowest(3, 2)),
        ("d4+1 x 10", (d(4) + 1) * 10),
        ("d4xd6-d3", d(4) * d(6) - d(3)),
        ("d66", d(6) * 10 + d(6)),
    ],
)
def test_odds_agree_with_icepool(text, expected):
    dice = parse(text)
    throws = list(itertools.product(*(range(1, sides + 1) for sides in dice.sides)))
    totals = Counter(dice.read(faces).total for faces in throws)
    assert {total: Fraction(n, len(throws)) for total, n in totals.items()} == {
        total: Fraction(n, expected.denominator()) for total, n in expected.items()
    }
    assert (dice.minimum, dice.maximum) == (min(totals), max(totals))


@pytest.mark.parametrize(
    ("text", "typed", "shown"),
    [
        ("d20", "14", "d20 14"),
        ("d8+1", "5", "d8+1 (5) = 6"),
        ("2d6", "3+4", "2d6 (3+4) = 7"),
        ("2d6+1", "9", "2d6+1 (9) = 10"),
        ("d10", "0", "d10 10"),
        ("d%", "00", "d100 100"),
        ("d66", "35", "d66 (3, 5) = 35"),
    ],
)
def test_real_dice(text, typed, shown):
    dice = parse(text)
    assert str(dice.read(dice.typed_faces(typed))) == shown


@pytest.mark.parametrize(
    ("text", "typed"), [("d6", "7"), ("2d6", "13"), ("4d6dl", "12"), ("d66", "17"), ("d6", "x")]
)
def test_what_no_die_shows_is_refused(text, typed):
    with pytest.raises(Refusal, match=r"never|needs|Type the number"):
        parse(text).typed_faces(typed)


@QUICK
@given(st.text() | st.text("0123456789dD%khlx+-() ,", max_size=14))
def test_any_text_gives_dice_or_a_refusal(text):
    with suppress(Refusal):
        dice = parse(text)
        assert dice.minimum <= dice.read(dice.sides).total <= dice.maximum


EXPRESSIONS = st.recursive(
    st.sampled_from(["2", "7", "d6", "2d4", "d66", "3d6dl", "2-5", "20-50", "1-66"]),
    lambda inner: st.builds(
        str.format, st.sampled_from(["{}+{}", "{}-{}", "{}x{}", "({})", "(-{})"]), inner, inner
    ),
    max_leaves=6,
)


@QUICK
@given(EXPRESSIONS)
def test_the_plain_form_reads_back_the_same(text):
    try:
        dice = parse(text)
    except Refusal:
        return
    assert parse(str(dice)) == dice
