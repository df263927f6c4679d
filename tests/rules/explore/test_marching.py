from rules.explore import marching
from tests.table import Referee


def test_newcomers_bring_up_the_rear_no_more_abreast_than_the_rest():
    ref = Referee()
    for name, rank in zip("ABCDEFG", (1, 1, 2, 0, 0, 0, 0), strict=True):
        ref.add(name, rank=rank)
    ranks = ["".join(c.name for c in rank) for rank in marching.ranks(ref.game)]
    assert ranks == ["AB", "CD", "EF", "G"]
    ref.monsters("goblin", 3)
    assert ref.game.place(ref["G"].id).rank == 4
