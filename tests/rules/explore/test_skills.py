"""Doors, searches and thieves' skills, with P4 on and off."""

import pytest

from rules.explore import skills, wandering
from rules.explore.skills import attempt
from rules.refusal import Refusal
from tests.table import Referee


def thief(level=1, gear=("thieves' tools",), **house_rules):
    ref = Referee(**{"wander_every": 0, **house_rules})
    return ref, ref.add("Tam", "thief", level, gear=gear)


def odds(skill, calling="fighter", level=1, **scores):
    ref = Referee()
    hero = ref.add("Hero", calling, level, **scores)
    return str(skills.chance(ref.game, ref[hero], skill))


def test_strength_forces_doors():
    chances = [odds("force door", STR=score)[0] for score in (3, 5, 8, 9, 13, 16, 18)]
    assert "".join(chances) == "1112345"


@pytest.mark.parametrize(
    ("skill", "better"),
    [
        ("listen", {"dwarf", "elf", "halfling", "thief", "thief-dabbler"}),
        ("secret doors", {"elf"}),
        ("room traps", {"dwarf"}),
    ],
)
def test_who_is_better_at_it(skill, better):
    ref = Referee()
    for calling in ref.game.book.classes:
        ref.add(calling, calling)
    ranked = [(c.name, str(chance)) for c, chance in skills.ranked(ref.game, skill)]
    assert set(ranked[: len(better)]) == {(name, "2 in 6") for name in better}
    assert {chance for _, chance in ranked[len(better) :]} == {"1 in 6"}


def test_a_thief_goes_by_level_and_can_always_fail():
    assert (odds("listen", "thief", 3), odds("hide", "thief", 6)) == ("3 in 6", "36%")
    assert odds("pick pockets", "thief", 14) == "99%"


def test_a_halfling_hides_best_out_of_doors():
    ref = Referee()
    pip = ref.add("Pip", "halfling")
    ref.do(attempt((pip,), "hide"), "d6=2")
    ref.do(wandering.set_ground(1, True, ""))
    ref.do(attempt((pip,), "hide"), "d100=90")
    assert ref.journal.count("succeeds") == 2
    with pytest.raises(Refusal):
        ref.do(attempt((pip,), "open locks"))


def test_everyone_searches_in_the_same_turn_and_behind_the_screen():
    ref, tam = thief()
    ref.do(attempt((tam, ref.add("Lia", "elf")), "secret doors"), "d6=2,2")
    assert ref.campaign.delve.turns == 1
    assert (ref.entry("fails").who, ref.entry("succeeds").audience) == ((tam,), "referee")


@pytest.mark.parametrize("skill", ["hide", "move silently"])
def test_stealth_is_rolled_in_secret_even_with_real_dice(skill):
    ref, tam = thief(dice_mode="real")
    ref.do(attempt((tam,), skill), "d100=10")
    assert ref.entry("succeeds").audience == "referee"


@pytest.mark.parametrize(("face", "news"), [(20, "succeeds."), (40, "fails."), (41, "noticed.")])
def test_picking_pockets(face, news):
    ref, tam = thief()
    ref.do(attempt((tam,), "pick pockets"), f"d100={face}")
    assert ref.entries[-1].text.endswith(news)


class TestLocks:
    @pytest.mark.parametrize(("face", "news"), [(15, "succeeds"), (16, "fails")])
    def test_by_the_book(self, face, news):
        ref, tam = thief()
        ref.do(attempt((tam,), "open locks"), f"d100={face}")
        assert (bool(ref.entry(news)), ref.campaign.delve.turns) == (True, 0)

    def test_they_need_tools(self):
        ref, tam = thief(gear=())
        ref.do(attempt((tam,), "open locks"))
        assert "tools" in ref.question.title

    @pytest.mark.parametrize(("unit", "rounds"), [("turns", 60), ("rounds", 1)])
    def test_by_two_dice_with_the_time_on_the_clock(self, unit, rounds):
        ref, tam = thief(lockpicking=True, lock_time=unit)
        start = ref.game.clock
        ref.do(attempt((tam,), "open locks"), "d6=1,3")
        assert ref.entry("fails to open")
        ref.do(attempt((tam,), "open locks"), "d6=3,2")
        assert ref.entry("opens the lock")
        assert ref.game.clock - start == 4 * rounds

    def test_what_wanders_by_meanwhile_is_still_there(self):
        ref, tam = thief(lockpicking=True, wander_every=2)
        ref.do(attempt((tam,), "open locks"), "d6=3,1,1 d20=6 d4=1,1 d6=3,3,3,3,3,3")
        assert (ref.campaign.delve.turns, ref.campaign.delve.encounter.monster) == (3, "goblin")
