import pytest

from rules.adventure import haul
from rules.model.money import Purse
from rules.refusal import Refusal
from rules.typed_numbers import changed, hit_points, whole
from tests.table import Referee


@pytest.mark.parametrize(
    ("text", "figure"),
    [
        ("180", 180), ("+180", 515), ("- 5", 330), ("−5", 330), ("=-2", -2), ("1,200", 1_200),
        ("335+180", 515), ("1,335 - 35", 1_300), ("+1,000", 1_335),
    ],
)  # fmt: skip
def test_a_sign_is_a_change(text, figure):
    assert changed(text, 335) == figure


@pytest.mark.parametrize("text", ["335 180", "1,20", "12 5", "1.5", "", "+", "5 hp", "1_000"])
def test_what_could_be_misread_is_refused(text):
    for read in (whole, lambda text: changed(text, 335)):
        with pytest.raises(Refusal):
            read(text)


@pytest.mark.parametrize("text", ["335 180", "12 5", "1,20", "12, 5 sp"])
def test_two_numbers_are_not_one_sum(text):
    with pytest.raises(Refusal, match="one sum or two"):
        Purse.parse(text)


def test_a_sign_is_part_of_an_ac_or_a_modifier():
    assert [whole(text) for text in ("-2", "+1", "−3", "=-2")] == [-2, 1, -3, -2]


@pytest.mark.parametrize(
    ("text", "now", "read"),
    [
        ("-2", 5, (3, None)), ("=-2", 5, (-2, None)), ("4 / 9", 5, (4, 9)), ("+1 / 8", 5, (6, 8)),
        ("5 / +2", 5, (5, 10)), ("−3 / 9", -3, (-3, 9)), ("-3", -3, (-6, None)),
    ],
)  # fmt: skip
def test_hit_points(text, now, read):
    assert hit_points(text, now, 8) == read


def test_a_change_typed_after_the_maximum_could_be_for_either():
    with pytest.raises(Refusal, match="hit points or their maximum"):
        hit_points("5 / 8-2", 5, 8)


@pytest.mark.parametrize(
    ("text", "left"), [("+20", "110 gp"), ("-5", "85 gp"), ("90 gp + 5 sp", "90 gp 5 sp")]
)
def test_the_hauls_coins_take_a_change(text, left):
    ref = Referee()
    ref.do(haul.add_coins("90"))
    ref.do(haul.set_coins(text))
    assert str(ref.campaign.adventure.coins) == left
