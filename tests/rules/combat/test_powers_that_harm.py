"""Powers that deal damage or change a monster's blows, by the book's figures."""

import pytest

from rules import clock
from rules.combat import initiative, ranks, routines, tactics
from rules.combat.attack import group_attack
from rules.creatures import harm
from rules.engine import figures
from tests.rules.combat.bout import HIT, MISS, Bout
from tests.table import BOOK, MONSTERS_FIRST, PARTY_FIRST, item


class TestDamage:
    def test_a_dragon_opens_with_its_breath_and_has_three_a_day(self):
        bout = Bout("white_dragon", 10)
        for round, choice in enumerate(("", "d2=1", "d2=1"), 1):
            if choice:
                bout.next_round(f"{MONSTERS_FIRST} {choice}")
            bout.bites("d20=15")
            assert bout.lost == 5 * round
        bout.next_round(MONSTERS_FIRST)
        assert not routines.current(bout.game, bout[bout.foe]).sweeps
        bout.wait(clock.DAY)
        assert (
            tactics.uses_left(
                bout.game, bout[bout.foe], BOOK.monsters["white_dragon"].routines[1][0]
            )
            == 3
        )

    def test_a_stirge_dives_at_two_and_then_drinks_until_it_dies(self):
        bout = Bout("stirge", 3)
        assert bout.needs(bout.foe, bout.bruno) == 8
        bout.bites("d20=8 d3=1")
        bout.next_round(f"d3=3 {MONSTERS_FIRST}")
        assert (bout.lost, bout.up) == (4, ["Bruno"])
        bout.strikes(f"d20={HIT} d8=8")
        assert not bout.ails

    def test_a_rhagodessa_bites_only_what_it_has_caught(self):
        bout = Bout("rhagodessa")
        bout.bites(f"d20={HIT}")
        assert bout.lost == 0
        bout.next_round(MONSTERS_FIRST)
        bout.bites("d8=3,4")
        assert bout.lost == 7

    def test_a_cut_of_six_severs_a_tentacle_that_holds(self):
        bout = Bout("octopus_giant")
        bout.bites(f"d20={HIT}{f',{MISS}' * 8} d3=1")
        bout.strikes(f"d20={HIT} d8=6")
        assert not bout.ails
        assert len(ranks.blows(bout.game, bout[bout.foe])) == 8  # seven, and the bite

    @pytest.mark.parametrize(("die", "swallowed"), [(18, False), (19, True)])
    def test_swallowing(self, die, swallowed):
        bout = Bout("caecilia")
        plain = bout.needs(bout.bruno, bout.foe)
        bout.bites(f"d20={die} d8=1")
        bout.next_round(f"{'d8=5' if swallowed else ''} {PARTY_FIRST}")
        assert (bout.lost, bout.needs(bout.bruno, bout.foe) - plain) == (
            (6, 4) if swallowed else (1, 0)
        )

    @pytest.mark.parametrize(("die", "swallowed"), [(9, False), (10, True)])
    def test_or_on_four_over_the_need(self, die, swallowed):
        bout = Bout("purple_worm", gear=["plate"])  # THAC0 9 against AC 3 needs 6
        bout.bites(f"d20={die},{MISS} d8=1,1")
        assert ("swallowed" in bout.ails) == swallowed

    @pytest.mark.parametrize(
        ("dice", "lost"),
        [(f"{HIT},{HIT},{MISS} d3=1,1 d8=4,4", 10), (f"{HIT},{MISS},{HIT} d3=1 d6=1", 2)],
    )
    def test_a_hug_takes_both_claws(self, dice, lost):
        bout = Bout("black_bear")
        bout.bites(f"d20={dice}")
        assert bout.lost == lost

    @pytest.mark.parametrize(("room", "lost"), [("Yes", 12), ("No", 6)])
    def test_a_charge_asks_for_room_and_comes_only_once(self, room, lost):
        bout = Bout("gorgon")
        bout.bites()
        bout.answer(room, f"d20={HIT} d6=3,3")
        bout.next_round(MONSTERS_FIRST)
        bout.bites(f"d20={HIT} d6=1,1")
        assert bout.lost == lost + 2

    def test_a_lance_charges_too(self):
        bout = Bout("ogre", gear=["lance"], first=PARTY_FIRST)
        bout.strikes()
        bout.answer("Yes", f"d20={HIT} d6=5")
        assert bout[bout.foe].hp == 20

    def test_a_roc_swoops_on_the_surprised(self):
        bout = Bout("small_roc", first="")
        bout.do(initiative.set_surprised("party"))
        bout.next_round("")
        bout.bites(f"d20={MISS},{MISS},18 d6=2,2")
        assert (bout.lost, bout.ails) == (8, ["carried off"])

    @pytest.mark.parametrize(("face", "title", "needs"), [(3, "Trample", 8 - 4), (4, "Tail", 8)])
    def test_trampling_three_rounds_in_four_at_four(self, face, title, needs):
        bout = Bout("stegosaurus", gear=["plate"], first=f"{MONSTERS_FIRST} d4={face}")
        assert routines.current(bout.game, bout[bout.foe]).title.startswith(title)
        assert bout.needs(bout.foe, bout.bruno) == needs

    def test_an_aura_burns_each_round_with_no_save(self):
        bout = Bout("flame_salamander", first="")
        bout.do(initiative.next_turn())
        bout.answer(dice=f"d8=7 {PARTY_FIRST}")
        assert bout.lost == 7

    @pytest.mark.parametrize(
        ("kit", "how", "lost"),
        [([], "Stands", 4), (["leather"], "Stands", 2), (["leather"], "Beats", 1)],
    )
    def test_a_swarm_minds_armour(self, kit, how, lost):
        bout = Bout("insect_swarm_2", gear=kit)
        bout.bites()
        bout.answer(picks=how)
        assert bout.lost == lost

    def test_bonuses(self):
        berserker, earth = Bout("berserker"), Bout("earth_elemental_lesser")
        assert berserker.needs(berserker.foe, berserker.bruno) == 18 - 9 - 2
        earth.bites(f"d20={HIT} d8=2,5")
        assert earth.lost == 7

    def test_a_scorpions_sting_has_two_more_once_a_claw_has_hit(self):
        bout = Bout("scorpion_giant")  # needs 7
        bout.bites(f"d20={HIT},{MISS},5 d10=1 d4=1 d20=20")
        assert bout.lost == 2

    def test_retaliation(self):
        golem = Bout("bronze_golem", gear=[item("sword", plus=1)], first=PARTY_FIRST)
        golem.strikes(f"d20={HIT} d8=1 d20=11 d6=3,3")
        statue = Bout("iron_living_statue", first=PARTY_FIRST)
        statue.strikes(f"d20={HIT} d8=1 d20=15")
        assert (golem.lost, figures.in_hand(statue[statue.bruno])) == (6, [])

    @pytest.mark.parametrize(("rats", "attacks"), [(10, 1), (11, 2)])
    def test_ten_rats_make_one_attack(self, rats, attacks):
        bout = Bout("normal_rat", *[1] * rats)
        bout.do(group_attack(bout.foe), f"d20={MISS} " * attacks)
        assert bout.up == ["Bruno"]

    @pytest.mark.parametrize(("damage", "heads"), [(7, 5), (8, 4), (33, 1)])
    def test_a_hydra_loses_a_head_for_every_eight(self, damage, heads):
        bout = Bout("hydra_5", 40)
        bout.do(harm.damage((bout.foe,), str(damage)))
        assert len(ranks.blows(bout.game, bout[bout.foe])) == heads
