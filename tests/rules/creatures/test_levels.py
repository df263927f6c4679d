"""Experience and levels: R2, R3's new spells, R5's class, and energy drain."""

import pytest

from rules.characters import sheet
from rules.creatures import levels, slots
from rules.engine import figures
from rules.model.creature import Prepared
from rules.refusal import Refusal
from rules.views import due
from tests.table import Referee


@pytest.mark.parametrize(
    ("calling", "scores", "bonus"),
    [
        *(
            ("fighter", {"STR": score}, bonus)
            for score, bonus in {3: -20, 5: -20, 6: -10, 8: -10, 9: 0, 12: 0, 13: 5, 16: 10}.items()
        ),
        ("elf", {"STR": 3, "INT": 18}, 0),
        ("elf", {"STR": 18, "INT": 13}, 5),
        ("elf", {"STR": 13, "INT": 16}, 10),
        ("halfling", {"STR": 3, "DEX": 13}, 5),
        ("halfling", {"STR": 13, "DEX": 13}, 10),
        ("thief-dabbler", {"INT": 12, "DEX": 12}, 0),
        ("thief-dabbler", {"INT": 13}, 5),
        ("thief-dabbler", {"DEX": 18}, 5),
        ("thief-dabbler", {"INT": 13, "DEX": 13}, 10),
    ],
)
def test_the_prime_requisite_bonus(calling, scores, bonus):
    ref = Referee()
    hero = ref.add("Hero", calling, **scores)
    assert levels.prime_bonus(ref.game, ref[hero]) == bonus


@pytest.mark.parametrize(
    ("rerolls", "faces", "kept"), [("repeat", "2", 2), ("repeat", "1,1,6", 6), ("once", "1,1", 1)]
)
def test_a_later_hit_die_is_rolled_again_only_on_a_1(rerolls, faces, kept):
    ref = Referee(rerolls=rerolls)
    bruno = ref.add("Bruno", hp=5, max_hp=8, CON=13, xp=2_000)
    (level,) = due.listed(ref.game)
    ref.do(level.choices[0][1], f"d8={faces}")
    assert (ref[bruno].level, ref[bruno].hp, ref[bruno].hp_rolls[-1]) == (2, 6 + kept, kept)
    assert figures.max_hp(ref.game, ref[bruno]) == 9 + kept
    assert not due.listed(ref.game)


@pytest.mark.parametrize(("calling", "gain"), [("fighter", 2), ("dwarf", 3), ("cleric", 1)])
def test_after_ninth_level_the_gain_is_fixed(calling, gain):
    ref = Referee()
    hero = ref.add("Hero", calling, 9, hp=40, CON=18, xp=400_000)
    ref.do(levels.gain_level(hero))
    assert ref[hero].hp == 40 + gain


def test_a_level_without_the_xp_needs_the_dms_word_and_lifts_the_old_cap():
    ref = Referee()
    bruno = ref.add("Bruno", level=2, xp=3_999, xp_ceiling=3_999)
    ref.do(levels.gain_level(bruno))
    ref.answer("Allow anyway", "d8=4")
    assert (ref[bruno].level, ref[bruno].xp, ref[bruno].xp_ceiling) == (3, 4_000, None)


def test_there_is_a_last_level():
    ref = Referee()
    with pytest.raises(Refusal):
        ref.do(levels.gain_level(ref.add("Pip", "halfling", 8, xp=999_999)))


@pytest.mark.parametrize(
    ("calling", "level", "die", "spell"),
    [
        ("magic-user", 1, "d4", "Shield"),
        ("magic-user", 2, "d4", "Web"),
        ("elf", 1, "d6", "Shield"),
        ("thief-dabbler", 1, "d4", None),
        ("thief-dabbler", 2, "d4", "Shield"),
        ("cleric", 1, "d6", None),
    ],
)
def test_an_arcane_caster_learns_a_spell_for_each_new_slot(calling, level, die, spell):
    ref = Referee()
    caster = ref.add("Caster", calling, level, xp=9_000, spell_book=("Sleep",))
    ref.do(levels.gain_level(caster), f"{die}=3")
    if spell:
        assert "Sleep" not in ref.question.picks[0].options
        ref.answer(picks=spell)
    assert not ref.asking
    assert ref[caster].spell_book == (("Sleep", spell) if spell else ("Sleep",))


@pytest.mark.parametrize("level", range(1, 15))
def test_the_thief_dabbler_is_a_thief_with_half_a_magic_users_spells(level):
    ref = Referee()
    callings = ("thief-dabbler", "thief", "magic-user")
    dabbler, thief, mage = (ref[ref.add(calling, calling, level)] for calling in callings)
    half, game = ref[ref.add("Half", "magic-user", -(-level // 2))], ref.game
    assert dabbler.xp == mage.xp
    for figure in ("THAC0", "death", "wands", "paralysis", "breath", "spells"):
        assert figures.figure(game, dabbler, figure) == figures.figure(game, thief, figure)
    assert slots.per_level(game, dabbler) == slots.per_level(game, half)[:4]
    assert slots.caster_level(ref.game, dabbler) == half.level


def test_a_drain_takes_back_that_levels_roll_and_its_slot():
    ref = Referee()
    cleric = ref.add("Ada", "cleric", hp=5, xp=1_600)
    ref.do(levels.gain_level(cleric), "d6=6")
    assert (ref[cleric].hp, len(ref[cleric].prepared)) == (11, 1)
    ref.do(levels.drain_level(cleric))
    assert (ref[cleric].level, ref[cleric].hp, ref[cleric].prepared) == (1, 5, ())
    assert not due.listed(ref.game)
    ref.do(levels.drain_level(cleric))
    assert ref[cleric].dead


def test_correcting_the_class_keeps_the_hit_points():
    ref = Referee()
    hero = ref.add("Hero", level=10, hp=30, max_hp=44)
    ref.do(sheet.set_class(hero, "halfling", 10))
    assert (ref[hero].level, ref[hero].hp, figures.max_hp(ref.game, ref[hero])) == (8, 30, 44)


def test_a_drain_says_which_spell_goes_with_the_level():
    ref = Referee()
    book = {"spell_book": ("Sleep", "Web"), "prepared": (Prepared("Sleep"), Prepared("Web"))}
    mage = ref.add("Mirela", "magic-user", level=3, hp=9, **book)
    ref.do(levels.drain_level(mage))
    assert ref.entry("drained").text == "Mirela is drained to level 2, and loses Web."
