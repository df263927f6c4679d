import pytest

from rules.adventure.setting_out import reminders, set_out
from rules.model.creature import Prepared
from tests.table import Referee


def test_empty_slots_and_an_empty_book_are_pointed_out():
    ref = Referee()
    going = (
        ref.add("Osric", "magic-user", gear=["torch"]),
        ref.add("Lia", "elf", 2, spell_book=("Sleep",), prepared=(Prepared("Sleep"),)),
        ref.add("Ada", "cleric", 2),
        ref.add("Odo", "cleric", 1),  # has no slot yet
    )
    assert reminders(ref.game, going) == [
        "Osric's spell book is empty.",
        "Lia has 1 empty spell slot.",
        "Ada has 1 empty spell slot.",
    ]
    ref.do(set_out(going))
    assert ref.entry("spell book is empty")


@pytest.mark.parametrize(
    ("gear", "dark"),
    [
        ([], True),
        (["lantern"], True),
        (["oil"], True),
        (["lantern", "oil"], False),
        (["torch"], False),
    ],
)
def test_so_is_a_party_with_no_light(gear, dark):
    ref = Referee()
    ref.add("At home", gear=["torch"])
    bruno = ref.add("Bruno", gear=gear)
    assert bool(reminders(ref.game, [bruno])) == dark
