import pytest

from rules.alignment import ledger, subjects
from tests.table import Referee

NAMES = ("Sister Maud", "Sister Ann", "Fenn", "Fenn the Red")


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("maud healed Fenn", ["Sister Maud"]),
        ("Sister Ann's lie", ["Sister Ann"]),
        ("Fenn: theft", ["Fenn"]),
        ("Fenn the Red ran", ["Fenn the Red"]),
        ("Ann, Maud, and Fenn looted", ["Sister Ann", "Sister Maud", "Fenn"]),
        ("Ann robbed Maud and Fenn", ["Sister Ann"]),
        ("The party fled", list(NAMES)),
        ("Sister prayed", []),
        ("The goblin was spared by Fenn", []),
        ("", []),
    ],
)
def test_a_deed_belongs_to_those_whose_names_start_it(line, named):
    ref = Referee()
    for name in NAMES:
        ref.add(name, alignment="good")
    assert [ref.game.character(id).name for id in subjects.named(ref.game, line)] == named


def test_a_reason_follows_the_deeds_until_the_dm_writes_one():
    ref = Referee()
    ada = ref.add("Ada", alignment="good")
    ref.do(ledger.judge(ada, -1))
    ref.do(ledger.note_deed(ada, "Lied"))
    assert ref[ada].soul.judgement(1).reason == "Lied"
    ref.do(ledger.judge(ada, -1, "Pride"))
    ref.do(ledger.note_deed(ada, "Stole"))
    assert ref[ada].soul.judgement(1).reason == "Pride"
