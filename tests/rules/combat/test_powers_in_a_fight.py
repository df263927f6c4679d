"""Powers that shape a fight, and how powers meet one another."""

import pytest

from rules.combat import ending, initiative, meeting, morale, ranks
from rules.combat.attack import attack, group_attack
from rules.creatures import edits, harm, levels, status
from rules.engine import figures
from rules.magic import casting
from rules.model.creature import Prepared
from rules.views import due
from tests.chance import loose
from tests.rules.combat.bout import HIT, MISS, Bout
from tests.table import MONSTERS_FIRST, PARTY_FIRST, Referee


class TestTheRest:
    def test_a_dragon_may_have_spells_and_casts_as_anyone_does(self):
        ref = Referee()
        bruno = ref.add("Bruno", hp=50)
        (dragon,) = ref.monsters("white_dragon", 20, dice="d100=51,10 d12=6,6,6")
        ref.do(casting.cast(dragon, "Magic Missile", (bruno,)), "d6=1,1,1")
        assert (ref[bruno].hp, [slot.spent for slot in ref[dragon].prepared]) == (
            44,
            [True, False, False],
        )
        assert ref.entry("casts").as_told.text == "White Dragon casts a spell."

    def test_or_be_asleep_for_a_round_at_two_to_hit(self):
        ref = Referee()
        bruno = ref.add("Bruno", gear=["sword"])
        (dragon,) = ref.monsters("white_dragon", 20, dice="d100=50,11")
        ref.next_round(MONSTERS_FIRST)
        ref.do(attack(bruno, (dragon,)), "d20=14 d8=1")  # AC 3 needs 16
        assert (ref[dragon].hp, ref.up) == (19, [])
        ref.next_round(MONSTERS_FIRST)
        assert ref.up == ["White Dragon"]

    def test_a_werewolfs_call_is_answered_in_1d4_rounds(self):
        bout = Bout("werewolf")
        bout.use("Calls its beasts", "d4=1")
        bout.next_round(f"d2=1 {PARTY_FIRST} d8=1,1")
        assert [foe.name for foe in bout.game.fight.foes] == ["Werewolf", "Wolf"]

    @pytest.mark.parametrize(
        ("key", "dice", "ambush"),
        [
            ("bugbear", "d6=3,6", "monsters"), ("bugbear", "d6=4,6", None),
            ("giant_rockfish", "d100=70 d6=6", "monsters"), ("cloud_giant", "d6=6,2", None),
        ],
    )  # fmt: skip
    def test_surprise(self, key, dice, ambush):
        bout = Bout(key, first="")
        bout.do(initiative.roll_surprise(), dice)
        assert bout.game.fight.ambush == ambush

    def test_a_tiger_needs_trees_for_it(self):
        bout = Bout("tiger", first="")
        bout.do(initiative.roll_surprise())
        bout.answer("Yes", "d6=4,6")
        assert bout.game.fight.ambush == "monsters"

    def test_initiative(self):
        assert Bout("pit_viper", first=PARTY_FIRST).up == ["Pit Viper"]
        assert Bout("zombie", first=MONSTERS_FIRST).up == ["Bruno"]
        assert Bout("wood_golem", first="d6=3,4,2,2").up == ["Bruno"]

    def test_a_rattlers_second_bite_comes_last(self):
        bout = Bout("giant_rattler")
        bout.bites(f"d20={MISS}")
        bout.strikes(f"d20={MISS}")
        bout.bites(f"d20={MISS}")
        assert bout.up == []

    def test_blood_ends_a_sharks_morale_checks(self):
        bout = Bout("mako_shark")
        assert morale.wavering(bout.game)
        bout.bites(f"d20={HIT} d6=1,1")
        assert not morale.wavering(bout.game)

    @pytest.mark.parametrize(("outdoors", "needs"), [(False, 10), (True, 11)])
    def test_daylight_troubles_a_goblin(self, outdoors, needs):
        bout = Bout("goblin")
        bout.do(ranks.set_outdoors(outdoors))
        assert bout.needs(bout.foe, bout.bruno) == needs

    def test_a_charmed_orc_stays_out_of_its_groups_attack(self):
        bout = Bout("orc", 4, 4)
        bout.do(status.add_condition((bout.foe,), "charmed"))
        bout.do(group_attack(bout.foes[1]), f"d20={MISS}")
        assert bout.entry("1 cannot strike")

    @pytest.mark.parametrize(
        ("weapon", "die", "dead"), [("sword", "d8", True), ("mace", "d6", False)]
    )
    def test_a_blade_kills_a_sleeper(self, weapon, die, dead):
        bout = Bout("ogre", gear=[weapon], first=PARTY_FIRST)
        bout.do(status.add_condition((bout.foe,), "asleep"))
        bout.strikes(f"{die}=1")
        assert (bout[bout.foe].dead, bout[bout.foe].conditions) == (dead, ())

    def test_what_is_left_to_the_dm_is_raised_once_at_its_moment(self):
        bout = Bout("giant_rat", 9)
        for reminders in (1, 0):
            bout.do(harm.damage((bout.foe,), "1", "other", types=("fire",)))
            assert (
                len([each for each in due.listed(bout.game) if "flees from fire" in each.text])
                == reminders
            )
            bout.next_round()


class TestTogether:
    def test_fire_on_a_web_burns_once_on_a_shared_count(self):
        ref = loose(initiative="individual")
        mage = ref.add("Mage", "magic-user", 5, prepared=(Prepared("Web"),))
        ref.add("Bruno")
        (ogre,) = ref.monsters("ogre", 30)
        ref.do(casting.cast(mage, "Web", (ogre,)))
        ref.next_round("d6=2,2")
        ref.do(harm.damage((ogre,), "1", "other", types=("fire",)), "d6=4")
        assert (ref[ogre].hp, ref[ogre].conditions) == (25, ())

    def test_ending_the_fight_warns_of_a_slime(self):
        bout = Bout("green_slime")
        bout.bites(f"d20={HIT} d4=1")
        bout.do(status.set_fate((bout.foe,), "dead"))
        bout.do(ending.end_fight())
        bout.answer("Burnt off")
        assert bout[bout.bruno].standing

    def test_the_swallowed_cannot_run_or_strike_out(self):
        bout = Bout("caecilia", 30, 30)
        bout.bites("d20=19 d8=1")
        bout.do(initiative.end_count())
        bout.do(attack(bout.bruno, (bout.foes[1],)))
        assert "cannot get at" in bout.question.title
        assert figures.movement(bout.game, bout[bout.bruno]) == 0

    def test_a_spell_wakes_a_dragon_and_one_that_sleeps_on_is_not_overcome(self):
        ref = loose()
        mage = ref.add("Mage", "magic-user", prepared=(Prepared("Charm Person"),))
        (dragon,) = ref.monsters("white_dragon", 20, dice="d100=1,99")
        ref.do(ending.end_fight())
        assert "can still fight" in ref.question.title
        ref.controller.cancel()
        ref.do(casting.cast(mage, "Charm Person", (dragon,)))
        assert not ref[dragon].has("dozing")

    def test_a_song_holds_until_the_last_harpy_is_dead(self):
        bout = Bout("harpy", 9, 9)
        bout.bites("d20=1")
        for harpy, charmed in zip(bout.foes, (True, False), strict=True):
            bout.do(status.set_fate((harpy,), "dead"))
            assert ("charmed" in bout.ails) == charmed

    def test_fire_on_a_fallen_troll_keeps_it_down(self):
        bout = Bout("troll", 9)
        bout.do(harm.damage((bout.foe,), "9"), "d6=1,1")
        bout.do(harm.damage((bout.foe,), "1", "other", types=("fire",)))
        assert bout[bout.foe].fate.rises is None

    def test_a_wound_that_is_typed_in_regenerates_too(self):
        bout = Bout("thoul", 9)
        bout.do(edits.set_hp(bout.foe, 5))
        bout.next_round()
        assert bout[bout.foe].hp == 6

    def test_a_drained_monster_fights_a_hit_die_lower(self):
        bout = Bout("ogre")
        bout.do(levels.drain_level(bout.foe))
        assert figures.thac0(bout.game, bout[bout.foe]) == 16


class TestClosingWithABasilisk:
    @pytest.fixture
    def ref(self):
        ref = Bout("basilisk", first="")
        ref.add("Ada")
        ref.do(meeting.set_distance(80))
        ref.next_round(PARTY_FIRST)
        return ref

    def test_its_gaze_comes_before_the_first_blow(self, ref):
        ref.strikes()
        assert ref.controller.question.name == "choice"
        assert ref[ref.foe].hp == 30

    def test_one_who_is_turned_to_stone_is_told_of_in_that_fight_alone(self, ref):
        ref.arrange(lambda play: status.give(play, ref.bruno, "petrified"))
        ref.edit("Ada", hp=0)
        ref.edit(ref.foe, hp=1)
        ref.do(harm.damage((ref.foe,), "1"))
        ref.do(ending.end_fight())
        ref.answer()
        assert "Bruno is turned to stone. Ada is struck down." in ref.entry("A fight").text
        ref.add("Cy")
        (orc,) = ref.monsters("orc", 1)
        ref.do(harm.damage((orc,), "1"))
        ref.do(ending.end_fight())
        assert ref.controller.question is None
        assert ref.entry("with an orc").text == "A fight with an orc: slain."
