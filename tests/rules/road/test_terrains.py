"""The book's figures for each terrain."""

import pytest

from rules.explore import turns, wandering
from rules.library import tables
from rules.model.road import Leg
from rules.road import days, pace
from tests.rules.road.scenes import MET, QUIET, miles, travellers
from tests.table import BOOK, Referee


@pytest.mark.parametrize(
    ("terrains", "way", "expected"),
    [
        (("clear", "forest", "swamp"), "road", (9, 18, 27, 36, 54, 72)),
        (("clear", "settled", "city"), "open", (6, 12, 18, 24, 36, 48)),
        (("barren", "desert", "forest", "hills"), "open", (4, 8, 12, 16, 24, 32)),
        (("jungle", "mountains", "swamp"), "trail", (3, 6, 9, 12, 18, 24)),
        (("air",), "open", (12, 24, 36, 48, 72, 96)),
    ],
)
def test_the_books_miles_a_day(terrains, way, expected):
    game = Referee().game
    for terrain in terrains:
        leg = Leg(terrain, 1, way)
        assert (
            tuple(pace.miles_a_day(game, leg, move) for move in (30, 60, 90, 120, 180, 240))
            == expected
        )


ODDS = {
    "city": (0, 1), "settled": (0, 1), "clear": (1, 1), "forest": (2, 2), "barren": (2, 2),
    "hills": (2, 2), "mountains": (2, 3), "desert": (3, 2), "jungle": (3, 3), "swamp": (3, 3),
    "river": (0, 2), "sea": (2, 2), "air": (0, 2),
}  # fmt: skip


def test_every_terrain_has_its_odds_here():
    assert ODDS.keys() == BOOK.terrains.keys()


@pytest.mark.parametrize("terrain", ODDS)
@pytest.mark.parametrize("face", range(1, 7))
def test_each_terrains_odds(terrain, face):
    lost, met = ODDS[terrain]
    ref = travellers((terrain, 200), **QUIET)
    ref.do(days.go_on(), f"d6={face}" if lost else "")
    assert (miles(ref) == 0) == (face <= lost)
    faces = iter([face])
    ref = Referee(ref.campaign, die=lambda sides: next(faces, 1))
    ref.do(wandering.check_now())
    assert bool(ref.campaign.delve.encounter) == (face <= met)


# "own" is the terrain's own table of that kind.
KINDS = {
    "city": ("settled", "city-humans " * 6 + "own-humanoids undead"),
    "settled": (
        "settled",
        "own-animals dragons flyers " + "own-humans " * 3 + "own-humanoids insects",
    ),
    "clear": (
        "clear",
        WOODS := "own-animals " * 2 + "dragons flyers own-humans own-humanoids insects oddities",
    ),
    "forest": ("forest", WOODS),
    "jungle": ("jungle", WOODS.replace("oddities", "insects")),
    "mountains": (
        "hill",
        "own-animals dragons dragons own-flyers own-humans " + "own-humanoids " * 2 + "oddities",
    ),
    "desert": (
        "desert",
        "own-animals " * 2 + "dragons own-flyers own-humans own-humans own-humanoids undead",
    ),
    "swamp": (
        "swamp",
        "dragons flyers own-humans own-humanoids insects own-swimmers undead undead",
    ),
    "river": (
        "river",
        "own-animals dragons flyers own-humans own-humanoids insects " + "own-swimmers " * 2,
    ),
    "sea": ("sea", "own-dragons flyers own-humans " + "own-swimmers " * 5),
}


@pytest.mark.parametrize("terrain", KINDS)
def test_each_terrains_d8(terrain):
    table = BOOK.table(BOOK.terrains[terrain].table)
    onward = [table.row(face).effects[0].what.removeprefix("wild-") for face in range(1, 9)]
    own, kinds = KINDS[terrain]
    assert (table.dice, onward) == ("1d8", kinds.replace("own", own).split())


def test_every_row_of_the_wilds_brings_a_known_monster():
    game = Referee().game
    for table in (BOOK.table(key) for key in BOOK.table_keys if key.startswith("wild-")):
        assert tables.faults(table.dice, table.rows) == []
        for (effect,) in (row.effects for row in table.rows):
            assert (
                game.table(effect.what)
                if effect.kind == "table"
                else all(map(game.kind, effect.what.split("|")))
            )


def test_out_of_doors_nothing_comes_from_a_dungeons_table_or_by_the_turn():
    ref = travellers()
    ref.do(wandering.set_ground(1, True, "", "forest"))
    ref.do(turns.next_turns(4))
    ref.do(wandering.meet_now(), f"d8=1 d12=11 d6=1,1,2 {MET}")
    met = ref.campaign.delve.encounter
    assert (met.monster, met.count, met.distance) == ("normal_wolf", 4, "100 yards")
