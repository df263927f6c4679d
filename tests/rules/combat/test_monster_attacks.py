"""Routines, group attacks, special powers, and what a hit does to a declared spell."""

import pytest

from rules.clock import TURN
from rules.combat import routines
from rules.combat.attack import attack, group_attack, likely_target, set_target
from rules.combat.initiative import next_turn
from rules.creatures import harm, status
from rules.magic.casting import cast
from rules.model.creature import Prepared
from rules.model.monster import Attack
from rules.model.power import Effect
from tests.table import MONSTERS_FIRST, Referee, dummy


def beset(kind, *hit_points, **sheet):
    ref = Referee()
    party = ref.add("Bruno", **{"hp": 20, **sheet}), ref.add("Mira", hp=20)
    foes = ref.monsters(kind, *hit_points)
    ref.next_round(MONSTERS_FIRST)
    return ref, party, foes


def test_a_whole_routine_is_one_action():
    ref, (bruno, _), (troll,) = beset("troll", 30)
    ref.do(attack(troll, (bruno,)), "d20=4,3,4 d6=2 d10=7")
    assert ref[bruno].hp == 11
    assert ref.up == ["Bruno", "Mira"]


def test_blows_meant_for_the_fallen_turn_on_another():
    ref, (bruno, mira), (troll,) = beset("troll", 30, hp=2)
    ref.do(attack(troll, (bruno,)), "d20=10,10,10 d6=2,3 d10=4")
    assert (ref[bruno].hp, ref[mira].hp) == (0, 13)


def test_a_group_spreads_its_attacks():
    ref, party, goblins = beset("goblin", 3, 3, 3, 3)
    ref.do(group_attack(goblins[0]), "d20=10,10,10,10 d6=1,1,1,1")
    assert [ref[id].hp for id in party] == [18, 18]
    assert ref.up == ["Bruno", "Mira"]


def test_a_group_keeps_to_the_targets_that_the_dm_set():
    ref, party, goblins = beset("goblin", 3, 3)
    ref.do(set_target(tuple(goblins), party[1]))
    ref.do(group_attack(goblins[0]), "d20=10,10 d6=1,1")
    assert [ref[id].hp for id in party] == [20, 18]


def test_a_group_does_not_waste_blows_on_a_statue():
    ref, (bruno, mira), goblins = beset("goblin", 3, 3)
    ref.do(set_target((goblins[0],), bruno))
    ref.do(status.add_condition((bruno,), "petrified"))
    ref.do(group_attack(goblins[0]), "d20=10,10 d6=1,1")
    assert (ref[bruno].hp, ref[mira].hp) == (20, 18)


def test_breath_does_the_dragons_hit_points_with_a_save_for_half():
    ref, (bruno, mira), (dragon,) = beset("red_dragon", 40)
    ref.do(harm.damage((dragon,), "19"))
    ref.do(routines.choose(dragon, 1))
    ref.do(attack(dragon, (bruno, mira)), "d20=15,14")
    assert ref[bruno].hp == 10
    assert ref[mira].dead


def test_a_breath_leaves_no_death_clock_on_those_it_kills():
    clock = Effect("death clock", amount="1d6")
    breath = Attack("Fumes", "30", automatic=True, save="breath", effects=(clock,))
    ref, (bruno, _), (foe,) = beset(dummy(routines=((breath,),)), 9)
    ref.do(attack(foe, (bruno,)), "d20=1")
    assert ref[bruno].dead
    assert not ref[bruno].wounds


@pytest.mark.parametrize(("save", "dies"), [(12, False), (11, True)])
def test_poison_kills_and_the_bite_hurts_regardless(save, dies):
    ref, (bruno, _), (viper,) = beset("pit_viper", 9)
    ref.do(attack(viper, (bruno,)), f"d20=15 d4=3 d20={save}")
    assert ref[bruno].dead == dies
    assert dies or ref[bruno].hp == 17


def test_a_ghoul_paralyses_for_turns_but_not_an_elf():
    ref, (bruno, _), (ghoul,) = beset("ghoul", 9)
    ref.do(attack(ghoul, (bruno,)), "d20=2,2,15 d3=1 d20=13 d4=2,3")
    (held,) = ref[bruno].conditions
    assert (held.name, held.ends) == ("paralysed", ref.game.clock + 5 * TURN)
    assert ref.up == ["Mira"]

    ref, (elf, _), (ghoul,) = beset("ghoul", 9, calling="elf")
    ref.do(attack(ghoul, (elf,)), "d20=2,2,15 d3=1")
    assert not ref[elf].conditions


@pytest.mark.parametrize(("kind", "dice", "level"), [("wight", "", 2), ("spectre", "d8=1", 1)])
def test_energy_drain_has_no_save(kind, dice, level):
    ref, (bruno, _), (foe,) = beset(kind, 9, level=3)
    ref.do(attack(foe, (bruno,)), f"d20=15 {dice}")
    assert ref[bruno].level == level


class TestDeclaredSpells:
    def scene(self, kind, dice, **rules):
        ref = Referee(**rules)
        mage = ref.add("Osric", "magic-user", 3, hp=9, prepared=(Prepared("Sleep"),))
        (foe,) = ref.monsters(kind, 9)
        ref.arrange(lambda play: play.change_place(mage, declared=(1, "Sleep")))
        ref.do(next_turn(), dice)
        return ref, mage, foe

    @pytest.mark.parametrize(("count", "spoiled"), [(3, True), (4, False)])
    def test_a_hit_on_an_earlier_count_spoils_it(self, count, spoiled):
        ref, mage, orc = self.scene("orc", f"d6=4,{count}", initiative="individual")
        ref.do(attack(orc, (mage,)), "d20=15 d6=1")
        assert ref[mage].prepared[0].spent == spoiled
        assert ref.up == ([] if spoiled else ["Osric"])

    def test_a_miss_does_not(self):
        ref, mage, orc = self.scene("orc", MONSTERS_FIRST)
        ref.do(attack(orc, (mage,)), "d20=2")
        assert not ref[mage].prepared[0].spent

    def test_a_hit_need_not_do_damage(self):
        ref, mage, wight = self.scene("wight", MONSTERS_FIRST)
        ref.do(attack(wight, (mage,)), "d20=15")
        assert ref[mage].prepared[0].spent

    def test_a_failed_save_spoils_it(self):
        ref, mage, _ = self.scene("orc", MONSTERS_FIRST)
        ref.do(harm.save((mage,), "spells"), "d20=2")
        assert ref[mage].prepared[0].spent


class TestWhatAlreadyHolds:
    PARALYSES = "d3=1 d20=2 d4=1,1"  # the damage, a failed save, and two turns

    def ghoul(self, *names):
        ref = Referee()
        party = [ref.add(name, hp=20) for name in names]
        (ghoul,) = ref.monsters("ghoul", 9)
        ref.next_round(MONSTERS_FIRST)
        return ref, ghoul, party

    def test_a_ghoul_turns_from_the_paralysed_in_mid_routine_and_next_round(self):
        ref, ghoul, (bruno, mirela) = self.ghoul("Bruno", "Mirela")
        ref.do(attack(ghoul, (bruno,)), f"d20=19,2,2 {self.PARALYSES}")
        assert ref.journal.count("Ghoul misses Mirela") == 2
        ref.do(set_target((ghoul,), None))
        ref.next_round(MONSTERS_FIRST)
        assert likely_target(ref.game, ghoul).id == mirela

    def test_with_nobody_else_it_claws_on_and_there_is_no_second_save(self):
        ref, ghoul, (bruno,) = self.ghoul("Bruno")
        ref.do(attack(ghoul, (bruno,)), f"d20=19,2,2 {self.PARALYSES} d3=1,1")
        assert (ref[bruno].hp, ref.journal.count("against paralysis")) == (17, 1)

    def test_nor_against_a_spell(self):
        ref = Referee()
        ada = ref.add("Ada", "elf", 5, prepared=(Prepared("Hold Person"),))
        (orc,) = ref.monsters("orc", 4)
        ref.do(status.add_condition((orc,), "held"))
        ref.do(cast(ada, "Hold Person", (orc,)))
        assert ref.entry("Orc is already held.")
