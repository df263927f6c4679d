"""R16 and R17."""

import pytest

from rules.combat import ranks
from rules.combat.attack import attack, group_attack
from rules.creatures import harm, status
from tests.table import MONSTERS_FIRST, Referee, dummy


def column(weapon, rank, **house_rules):
    """Four ranks, two abreast in the first, with Bruno standing in one of them."""
    ref = Referee(count_ammunition=False, **house_rules)
    for name, place in {"Ada": 1, "Abe": 1, "Bea": 2, "Cy": 3, "Dot": 4}.items():
        ref.add(name, rank=place)
    ref.add("Bruno", gear=[weapon], rank=rank)
    ref.monsters(dummy(), 50)
    ref.next_round()
    return ref


def allowed(ref):
    ref.change(dice_mode="real")
    ref.do(attack(ref["Bruno"].id, (ref["Dummy"].id,)))
    rolls = bool(ref.question.throws)
    ref.controller.cancel()
    return rolls


@pytest.mark.parametrize(
    ("weapon", "rules", "deepest"),
    [
        ("sword", {}, 1),
        ("two-handed sword", {"long_reach": 3}, 1),
        ("spear", {}, 2),
        ("pole arm", {}, 2),
        ("pole arm", {"long_reach": 3}, 3),
        ("short bow", {}, 3),
    ],
)
def test_how_far_back_each_weapon_works(weapon, rules, deepest):
    assert allowed(column(weapon, deepest, **rules))
    assert not allowed(column(weapon, deepest + 1, **rules))


def test_ranks_bind_only_in_a_formation():
    ref = column("sword", 4)
    ref.do(ranks.set_formation(False))
    assert allowed(ref)


@pytest.mark.parametrize(("weapon", "rank"), [("sword", 2), ("short bow", 4)])
def test_a_rank_counts_until_all_of_it_has_fallen(weapon, rank):
    ref = column(weapon, rank)
    ref.do(harm.damage((ref["Ada"].id,), "8"))
    assert not allowed(ref)
    ref.do(harm.damage((ref["Abe"].id,), "8"))
    assert allowed(ref)


@pytest.mark.parametrize(("condition", "clear"), [("asleep", True), ("paralysed", False)])
def test_sleepers_are_not_on_their_feet(condition, clear):
    ref = column("short bow", 4)
    ref.do(status.add_condition((ref["Bea"].id,), condition))
    assert allowed(ref) == clear


def test_about_face_reverses_the_ranks():
    rear, front = column("sword", 4), column("sword", 1)
    for ref in rear, front:
        ref.do(ranks.about_face())
    assert allowed(rear)
    assert not allowed(front)


def test_outdoors_frees_missiles_but_not_swords():
    archer, swordsman = column("short bow", 4), column("sword", 2)
    for ref in archer, swordsman:
        ref.do(ranks.set_outdoors(True))
    assert allowed(archer)
    assert not allowed(swordsman)


def test_the_refusal_says_why_and_can_be_overruled():
    ref = column("sword", 2)
    ref.do(attack(ref["Bruno"].id, (ref["Dummy"].id,)))
    ref.answer("Allow anyway", "d20=15 d8=3")
    assert "cannot reach from rank 2" in ref.entry("Allowed anyway").text
    assert ref["Dummy"].hp == 47


def test_monsters_reach_only_the_front_rank():
    ref = column("sword", 2)
    goblins = ref.monsters("goblin", 3, 3, 3, 3)
    ref.next_round(MONSTERS_FIRST)
    ref.do(group_attack(goblins[0]), "d20=10,10,10,10 d6=1,1,1,1")
    assert {c.name for c in ref.game.party if c.hp < 8} == {"Ada", "Abe"}


def test_a_statue_holds_no_rank():
    ref = column("sword", 2)
    ref.do(status.add_condition((ref["Ada"].id, ref["Abe"].id), "petrified"))
    assert allowed(ref)
    reach = ranks.in_reach(ref.game, ref.game.place(ref["Dummy"].id), missile=False)
    assert [each.name for each in reach] == ["Bea", "Bruno"]


def test_monsters_line_up_so_many_abreast():
    ref = Referee()
    ref.add("Bruno")
    ids = ref.monsters(dummy(), *[3] * 10)
    ref.do(ranks.line_up(2))
    assert [ref.game.place(id).rank for id in ids] == [1, 1, 2, 2, 3, 3, 4, 4, 4, 4]
    assert ref.game.fight.formation
