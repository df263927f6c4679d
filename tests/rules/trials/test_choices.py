"""What each side does with its turns, and how the end is counted."""

import re

import pytest

from rules.characters import gear
from rules.model.creature import Condition, Trait
from rules.model.monster import Attack, Speed
from rules.model.power import Effect, Power, Uses
from rules.trials.plan import LONGEST
from tests.chance import loose
from tests.table import Referee, dummy, item
from tests.trials import TO_THE_END, against, journals, outcomes, prepared, six_fighters, unplayed

KILLER = dummy("Killer", "20", armour_class=-9, routines=((Attack("Fist", "50"),),))
HARMLESS = dummy("Lump", "2", routines=())


def told(setting, times=10, **plan):
    return "\n".join(text for _, text in journals(setting, TO_THE_END.but(**plan), times))


def left_out(setting):
    (trial := unplayed(setting)).run()
    return trial.left_out


def mage(*spells, level=5):
    ref = loose()
    ref.add("Mim", "magic-user", level, 40, gear=["dagger"], prepared=prepared(*spells))
    return ref


class TestSpells:
    def test_the_strongest_that_can_harm_is_declared_and_cast(self):
        for _, text in journals(against(mage("Sleep", "Fire Ball", "Knock"), HARMLESS, "6")):
            assert text.index("declares Fire Ball") < text.index("casts Fire Ball")
            assert "casts Sleep" not in text.partition("casts Fire Ball")[0]

    @pytest.mark.parametrize(
        ("spell", "monster"),
        [
            ("Sleep", "skeleton"),
            ("Sleep", "troll"),
            ("Fire Ball", "fire_giant"),
            ("Hold Person", "troll"),
        ],
    )
    def test_none_is_wasted_on_what_is_proof_against_it(self, spell, monster):
        assert spell not in told(against(mage(spell), monster))

    def test_one_can_be_spoiled(self):
        assert "Magic Missile is spoiled" in told(against(mage("Magic Missile"), "ogre"), 20)

    def test_the_surprised_declare_none(self):
        text = told(against(mage("Magic Missile"), "ogre"), surprised="party")
        assert "for round 2" in text
        assert "for round 1" not in text

    def test_they_can_be_kept_but_a_monsters_never_are(self):
        text = told(against(mage("Sleep"), "elf_monster", "6"), spells=False)
        assert "Mim casts" not in text
        assert "Elf 1 casts" in text or "Elf 2 casts" in text

    def test_a_blast_reaches_twenty(self):
        setting = against(mage("Fire Ball"), HARMLESS.but(hit_points="1"), "30")
        assert "20 lumps die" in told(setting, 1)

    def test_a_cleric_heals_the_fallen_and_casts_nothing_reversed(self):
        ref = loose(disfavour=0)
        ref.add("Col", "cleric", 2, 9, gear=["mace"], prepared=prepared("Cure Light Wounds"))
        ref.add("Bruno", hp=0, max_hp=8, gear=["sword"])
        for outcome, text in journals(against(ref, HARMLESS.but(hit_points="30")), times=3):
            assert "hp and stands up" in text
            assert "Bruno hits" in text
            assert "Cause" not in text
            assert not outcome.fell

    def test_turning_is_tried_until_it_fails(self):
        ref = loose()
        ref.add("Col", "cleric", 1, 200, gear=["mace"])
        for _, text in journals(against(ref, "zombie", "6")):
            assert "faces down the undead" in text
            assert "faces down" not in text.partition("The undead come on")[2]


class TestItems:
    def test_they_are_spent_only_if_the_dm_says_so(self):
        ref = mage()
        ref.do(gear.add(ref["Mim"].id, "Wand of Cold (5 charges)"))
        ref.do(gear.identify(ref["Mim"].id, ref["Mim"].items[-1].id))
        assert "uses: Wand of Cold" in told(against(ref, HARMLESS))
        assert "Wand" not in told(against(ref, HARMLESS), items=False)

    def test_one_that_is_not_identified_is_left_out_and_listed(self):
        ref = mage()
        ref.do(gear.add(ref["Mim"].id, "Wand of Cold (5 charges)"))
        assert "Wand" not in told(against(ref, HARMLESS))
        assert left_out(against(ref, HARMLESS)) == {
            "Mim": ["Wand of Cold, which is not identified"]
        }

    def test_what_takes_no_turn_is_used_once_a_round_at_most(self):
        ref = Referee(initiative="individual")
        rally = Power("Rally", "action", "self", (Effect("condition", "blessed", "1"),), free=True)
        ref.add("Bruno", gear=["sword"], traits=(Trait("Heart", powers=(rally,)),))
        for outcome, text in journals(against(ref, HARMLESS)):
            assert (outcome.end, text.count("uses: Rally")) == ("won", 1)

    def test_a_weapon_that_can_harm_is_taken_up(self):
        ref = Referee()
        ref.add("Bruno", level=9, hp=60, gear=["sword", "silver dagger"])
        text = told(against(ref, HARMLESS.but(harmed_only_by=("silver",))))
        assert "changes to: silver dagger" in text
        assert "does no harm" not in text

    @pytest.mark.parametrize(("known_as", "taken"), [("", True), ("Sword", False)])
    def test_so_is_one_that_is_known_to_be_better(self, known_as, taken):
        ref = Referee()
        ref.add("Bruno", gear=["sword", item("sword", plus=2, known_as=known_as)])
        assert ("changes to" in told(against(ref, HARMLESS), 1)) == taken

    def test_oil_is_thrown_in_place_of_a_dagger_but_not_of_a_sword(self):
        ref = Referee()
        ref.add("Mim", "magic-user", gear=["dagger", "oil"])
        ref.add("Bruno", gear=["sword", "oil"])
        text = told(against(ref, HARMLESS.but(hit_points="60")), 1)
        assert text.index("Mim changes to: flask") < text.index("Mim changes to: dagger")
        assert "Bruno changes" not in text
        assert "changes" not in told(against(ref, HARMLESS), items=False)

    def test_an_archer_with_no_arrows_left_draws_a_sword(self):
        ref = Referee()
        ref.add("Fenn", gear=["short bow", item("arrows", quantity=1), "sword"])
        assert "changes to: sword" in told(against(ref, HARMLESS.but(hit_points="30")), 1)

    def test_a_shield_is_splintered_only_against_a_blow_that_would_fell(self):
        ref = Referee(splinter_shields=True)
        ref.add("Bruno", hp=7, gear=["sword", "shield"])
        ref.change(homebrew=ref.campaign.homebrew.switched("rules", "R14", False))
        pecker = KILLER.but(routines=((Attack("Beak", "3"),),), hit_points="999")
        hits = [line for line in told(against(ref, pecker), 1).splitlines() if "hits Bruno" in line]
        assert ["splintered" in line for line in hits] == [False, False, True, False]


class TestMonsters:
    def test_a_dragon_breathes_on_all_or_on_half(self):
        setting = against(six_fighters(), six_fighters().game.bestiary["red_dragon"].but(traits=()))
        for whole, caught in (True, 6), (False, 3):
            line = next(
                n for n in told(setting, 1, whole_party=whole).splitlines() if "reaches" in n
            )
            assert line.count(",") + 2 == caught

    def test_one_with_no_dice_for_it_still_uses_its_breath(self):
        assert "Gorgon's breath reaches" in told(against(six_fighters(), "gorgon"), 3)

    def test_the_party_meets_a_gaze_only_when_it_is_surprised(self):
        setting = against(six_fighters(), "medusa")
        assert "against stone" not in told(setting)
        found = outcomes(setting, TO_THE_END.but(surprised="party"), 20)
        assert all(outcome.dead for outcome in found)

    def test_a_lone_monster_is_as_likely_to_go_for_one_as_for_another(self):
        found = outcomes(against(six_fighters(), "ogre"), times=300)
        falls = [sum(c.id in each.fell for each in found) for c in six_fighters().game.party]
        assert max(falls) < 2 * min(falls)

    def test_what_is_the_dms_to_run_is_listed(self):
        odd = dummy(
            "Odd", powers="Sings riddles.", routines=((Attack("Tail", "1", note="Trips"),),)
        )
        assert left_out(against(mage("Knock", "Sleep"), odd)) == {
            "Mim": ["Knock"],
            "Odd": ["part of Tail", "“Sings riddles.”"],
        }


class TestRanks:
    @pytest.fixture
    def setting(self):
        ref = Referee()
        for name in ("Ada", "Bo"):
            ref.add(name, hp=500, gear=["sword", "plate"], rank=1)
        ref.add("Mim", "magic-user", hp=3, gear=["dagger"], rank=2)
        return against(ref, dummy("Orc"), "8")

    def test_the_marching_order_keeps_the_rear_safe(self, setting):
        assert setting.suit(TO_THE_END).ground == "ranks"
        assert " Mim" not in told(setting, ground="ranks")
        assert "hits Mim" in told(setting, ground="open")

    def test_in_a_corridor_only_two_strike_and_the_next_steps_up(self, setting):
        text = told(setting, ground="corridor")
        assert "6 cannot strike" in text
        assert "moves to rank 1" in text

    def test_the_rear_steps_up_past_a_paralysed_front(self):
        ref = Referee()
        ref.add("Ada", gear=["sword"], rank=1, conditions=(Condition("paralysed"),))
        ref.add("Mim", "magic-user", gear=["dagger"], rank=2)
        (outcome,) = outcomes(against(ref, HARMLESS), TO_THE_END.but(ground="ranks"), 1)
        assert outcome.end == "won"


class TestTheEnd:
    def test_a_fight_that_cannot_end_is_cut_off(self):
        proof = HARMLESS.but(harmed_only_by=("magic",))
        (outcome,) = outcomes(against(six_fighters(), proof), times=1)
        assert (outcome.end, outcome.rounds, outcome.dead) == ("cut off", LONGEST, ())

    def test_a_party_that_may_flee_does_when_it_can_do_nothing(self):
        proof = HARMLESS.but(harmed_only_by=("magic",), speeds=(Speed(10),))
        (outcome,) = outcomes(against(six_fighters(), proof), TO_THE_END.but(flees="half"), 1)
        assert (outcome.end, outcome.rounds) == ("fled", 2)

    @pytest.mark.parametrize(("flees", "out"), [("first", 1), ("half", 3)])
    def test_it_flees_when_so_many_are_out(self, flees, out):
        plan = TO_THE_END.but(flees=flees, chased=False)
        for outcome in outcomes(against(six_fighters(), KILLER), plan, 20):
            assert outcome.end == "fled"
            assert len(outcome.fell) in (out, out + 1)  # one more to the parting blow

    def test_nobody_strikes_twice_in_the_round_that_it_runs(self):
        for _, text in journals(against(six_fighters(), KILLER), TO_THE_END.but(flees="first")):
            assert "The party retreats" in text
            assert all(
                len(re.findall("Killer (hits|misses)", each)) <= 1 + each.count("free attack")
                for each in text.split("Round ")
            )

    def test_a_win_by_morale_is_told_from_one_by_the_sword(self):
        for morale, routed in (2, True), (12, False):
            found = outcomes(against(six_fighters(), HARMLESS.but(morale=morale), "9"), times=5)
            assert {(each.end, each.routed) for each in found} == {("won", routed)}

    def test_when_nobody_gets_out_all_are_dead(self):
        for outcome in outcomes(against(six_fighters(), KILLER), times=10):
            assert (outcome.end, len(outcome.dead), outcome.wounded) == ("lost", 6, ())

    def test_sleepers_are_beaten(self):
        setting = against(mage("Sleep"), HARMLESS.but(hit_dice="1"), "2")
        assert {(each.end, each.rounds) for each in outcomes(setting, times=10)} == {("won", 1)}

    def test_a_lost_level_is_a_lasting_wound(self):
        ref = Referee()
        bruno = ref.add("Bruno", level=9, hp=500, gear=[item("sword", plus=3)])
        for outcome, text in journals(against(ref, "wight")):
            assert (outcome.wounded == (bruno,)) == ("hits Bruno" in text)

    def test_poison_kills_unless_someone_can_cure_it(self):
        clock = Effect("death clock", amount="9", unit="turns", types=("poison",))
        sting = Attack("Sting", automatic=True, effects=(clock,), uses=Uses(1))
        bee = dummy("Bee", hit_points="1", routines=((sting,),))
        for spells, dies in (("Bless",), True), (("Bless", "Neutralize Poison"), False):
            ref = Referee(disfavour=0)
            ref.add("Col", "cleric", 7, 30, gear=["mace"], prepared=prepared(*spells))
            found = outcomes(against(ref, bee), TO_THE_END.but(surprised="party"), 10)
            assert {bool(each.dead) for each in found} == {dies}

    def test_a_scar_is_not_and_an_eye_is(self):
        ref = Referee()
        ref.add("Bruno", hp=1)
        ref.add("Ada", hp=900, gear=["sword"])
        found = journals(against(ref, dummy(size="tiny", hit_points="9"), "2"), times=300)
        won = [(o, t) for o, t in found if not o.dead]
        assert {bool(o.wounded) for o, text in won if ": scarred." in text} == {False}
        assert {bool(o.wounded) for o, text in won if ": an eye lost." in text} == {True}
