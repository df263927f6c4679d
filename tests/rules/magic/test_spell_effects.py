"""The spells that do their own arithmetic."""

import pytest

from rules.creatures import saves, status
from rules.engine import figures, traits
from rules.engine.traits import Facts
from rules.magic.casting import cast
from rules.model.creature import Prepared, Wound
from tests.table import Referee


class Caster(Referee):
    def __init__(self, spell, calling="magic-user", level=1):
        super().__init__(disfavour=0)
        self.spell, self.start = spell, self.game.clock
        self.id = self.add("Caster", calling, level, prepared=(Prepared(spell),))

    def at(self, targets, dice=""):
        self.do(cast(self.id, self.spell, tuple(targets)), dice)

    def turns(self, who, condition):
        """How long it lasts, or None if it is not there."""
        ends = [held.ends for held in self[who].conditions if held.name == condition]
        return (ends[0] - self.start) // 60 if ends else None


@pytest.mark.parametrize(
    ("spell", "hp", "dice", "healed"),
    [
        ("Cure Light Wounds", 2, "d6=3", 6),
        ("Cure Light Wounds", 18, "d6=6", 20),
        ("Cure Light Wounds", -5, "d6=1", 2),
        ("Cure Serious Wounds", 2, "d6=3,4", 11),
    ],
)
def test_a_cure_heals_and_stops_a_death_clock(spell, hp, dice, healed):
    ref = Caster(spell, "cleric", 6)
    bruno = ref.add("Bruno", hp=hp, max_hp=20, wounds=(Wound(99, "Artery", 0, dies_at=10**6),))
    ref.at([bruno], dice)
    assert (ref[bruno].hp, ref[bruno].dies_at) == (healed, None)


def test_cure_light_wounds_ends_paralysis_instead_of_healing():
    ref = Caster("Cure Light Wounds", "cleric", 2)
    bruno = ref.add("Bruno", hp=2, max_hp=8)
    ref.do(status.add_condition((bruno,), "paralysed"))
    ref.at([bruno])
    assert (ref[bruno].hp, ref[bruno].conditions) == (2, ())


@pytest.mark.parametrize(("level", "darts"), [(1, 1), (5, 1), (6, 3), (10, 3), (11, 5)])
def test_magic_missile_never_misses_even_what_needs_magic(level, darts):
    ref = Caster("Magic Missile", level=level)
    (wraith,) = ref.monsters("wraith", 30)
    ref.at([wraith], "d6=" + ",".join("3" * darts))
    assert ref[wraith].hp == 30 - 4 * darts


def test_darts_are_shared_out():
    ref = Caster("Magic Missile", level=6)
    ogres = ref.monsters("ogre", 20, 20)
    ref.at(ogres, "d6=1,2,3")
    assert [ref[id].hp for id in ogres] == [14, 17]


class TestSleep:
    def test_takes_2d8_hit_dice_weakest_first_for_4d4_turns(self):
        ref = Caster("Sleep")
        foes = [*ref.monsters("gnoll", 9, 9), *ref.monsters("kobold", 2), *ref.monsters("orc", 4)]
        ref.at(foes, "d8=2,3 d4=1,2,3,4")
        assert [ref.turns(id, "asleep") for id in foes] == [10, None, 10, 10]

    def test_takes_one_ogre(self):
        ref = Caster("Sleep")
        ogres = ref.monsters("ogre", 20, 20)
        ref.at(ogres, "d4=1,1,1,1")
        assert [ref.turns(id, "asleep") for id in ogres] == [4, None]

    @pytest.mark.parametrize("kind", ["skeleton", "troll"])
    def test_spares_the_undead_and_the_great(self, kind):
        ref = Caster("Sleep")
        ref.at(foes := ref.monsters(kind, 5))
        assert not ref[foes[0]].conditions


def test_shield():
    ref = Caster("Shield")
    ref.at([ref.id])
    classes = [
        figures.armour_class(ref.game, ref[ref.id], Facts(ref.game, None, [how]))
        for how in ("melee", "missile")
    ]
    assert (classes, ref.turns(ref.id, "shielded")) == ([4, 2], 2)


def test_bless():
    ref = Caster("Bless", "cleric", 4)
    ref.at([bruno := ref.add("Bruno")])
    bonuses = [
        traits.parts(ref.game, ref[bruno], each)[0][0] for each in ("hit", "damage", "morale")
    ]
    assert (bonuses, ref.turns(bruno, "blessed")) == ([1, 1, 1], 6)


@pytest.mark.parametrize(
    ("spell", "calling", "turns"),
    [
        ("Protection from Evil", "cleric", 12),
        ("Protection from Evil", "magic-user", 6),
        ("Protection from Evil 10' Radius", "magic-user", 12),
    ],
)
def test_protection_from_evil_helps_against_the_chaotic(spell, calling, turns):
    ref = Caster(spell, calling, 5)
    foes = [*ref.monsters("goblin", 3), *ref.monsters("normal_wolf", 9)]
    ref.at([ref.id])
    parts = [saves.needed(ref.game, ref[ref.id], "poison", by=ref[id]).parts for id in foes]
    assert [sum(amount for amount, _ in each) for each in parts] == [1, 0]
    assert ref.turns(ref.id, "warded") == turns


@pytest.mark.parametrize(
    ("calling", "level", "turns"), [("cleric", 2, 12), ("elf", 2, 8), ("thief-dabbler", 5, 9)]
)
def test_light_burns_on_the_clock(calling, level, turns):
    ref = Caster("Light", calling, level)
    ref.at([ref.id])
    assert [light.ends - ref.start for light in ref.campaign.delve.lights] == [turns * 60]


@pytest.mark.parametrize(("face", "turns"), [(15, 7), (16, None)])
def test_light_in_the_eyes_blinds_unless_saved_against(face, turns):
    ref = Caster("Light")
    ref.at(orcs := ref.monsters("orc", 5), f"d20={face}")
    assert (ref.turns(orcs[0], "blinded"), ref.campaign.delve.lights) == (turns, ())


class TestHoldPerson:
    @pytest.mark.parametrize(
        ("calling", "face", "turns"), [("cleric", 17, 9), ("cleric", 18, None), ("elf", 17, 5)]
    )
    def test_one_alone_saves_at_minus_two(self, calling, face, turns):
        ref = Caster("Hold Person", calling, 5)
        ref.at(orcs := ref.monsters("orc", 5), f"d20={face}")
        assert ref.turns(orcs[0], "held") == turns

    def test_a_group_loses_d4_persons(self):
        ref = Caster("Hold Person", "cleric", 4)
        foes = [*ref.monsters("ghoul", 9), *ref.monsters("orc", 5, 5, 5)]
        ref.at(foes, "d4=2 d20=15,16")
        assert [ref.turns(id, "held") for id in foes] == [None, 9, None, None]


@pytest.mark.parametrize(
    ("kind", "dice", "charmed"),
    [("orc", "d20=15", True), ("orc", "d20=16", False), ("ghoul", "", False)],
)
def test_charm_person(kind, dice, charmed):
    ref = Caster("Charm Person")
    ref.at(foes := ref.monsters(kind, 5), dice)
    assert ref[foes[0]].has("charmed") is charmed


@pytest.mark.parametrize("spell", ["Fire Ball", "Lightning Bolt"])
def test_a_blast_does_d6_a_level_with_a_save_for_half(spell):
    ref = Caster(spell, level=5)
    orcs, bruno = ref.monsters("orc", 30, 30), ref.add("Bruno")
    ref.at([*orcs, bruno], "d6=3,3,3,3,3 d20=15,16,15")
    assert ([ref[id].hp for id in orcs], ref[bruno].dead) == ([15, 23], True)
