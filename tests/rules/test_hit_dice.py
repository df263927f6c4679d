from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.hit_dice import parse
from rules.refusal import Refusal
from tests.table import dummy


@pytest.mark.parametrize(
    ("text", "plain", "hit_points"),
    [
        ("½", "1/2", "1d4"),
        ("1⁄2*", "1/2*", "1d4"),
        ("1 HP", "1hp", "1"),
        ("1 – 1", "1-1", "1d8-1"),
        ("6+3**", "6+3**", "6d8+3"),
    ],
)
def test_forms(text, plain, hit_points):
    assert (str(parse(text)), parse(text).hit_points) == (plain, hit_points)


@pytest.mark.parametrize("text", ["", "0", "0hp", "2d8", "1/3", "*", "3+"])
def test_what_is_not_hit_dice_is_refused(text):
    with pytest.raises(Refusal, match="not hit dice"):
        parse(text)


ATTACK_ROWS = {
    19: "1hp 1/2 1-1 1", 18: "1+1 2", 17: "2+2 3", 16: "3+1 4", 15: "4+1 5", 14: "5+1 6",
    13: "6+3 7", 12: "7+1 8 9", 11: "9+1 11", 10: "11+1 13", 9: "13+1 15", 8: "15+1 17",
    7: "17+1 19", 6: "19+1 21", 5: "21+1 36",
}  # fmt: skip
AWARDS = {
    5: "1hp 1/2 1-1", 6: "1/2*", 10: "1", 13: "1*", 15: "1+1", 20: "2", 25: "2+2 2*", 35: "3",
    50: "3+1 3+2", 75: "4", 125: "4+1", 175: "5 4**", 225: "5+1", 275: "6", 350: "6+3",
    450: "7 7+2", 650: "8 8+1", 900: "9 10+1", 1100: "11 12+1", 1350: "13 16+1", 2000: "17 20+1",
    2300: "10** 16*", 2500: "21 21+1", 2750: "22", 5500: "23*",
}  # fmt: skip


def test_every_row_of_the_attack_matrix():
    for thac0, texts in ATTACK_ROWS.items():
        assert {parse(text).thac0 for text in texts.split()} == {thac0}, texts


def test_every_row_of_the_experience_table():
    for xp, texts in AWARDS.items():
        assert {parse(text).xp for text in texts.split()} == {xp}, texts


def test_size_grows_with_hit_dice():
    sizes = [dummy(hit_dice=text).bulk for text in ("1/2", "1-1", "4+1", "8", "12")]
    assert sizes == ["tiny", "man-sized", "large", "huge", "gigantic"]


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.text() | st.text("0129+-/*hp½ ", max_size=6))
def test_any_text_gives_hit_dice_or_a_refusal(text):
    with suppress(Refusal):
        hit_dice = parse(text)
        assert parse(str(hit_dice)) == hit_dice
        assert 5 <= hit_dice.thac0 <= 19
