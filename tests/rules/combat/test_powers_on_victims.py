"""What monsters' powers do to a victim and their gear, by the book's figures."""

import pytest

from rules import clock
from rules.combat import initiative, muster, routines
from rules.combat.attack import attack
from rules.creatures import harm, status
from rules.engine import conditions, figures
from rules.magic import casting
from rules.model.creature import Prepared
from rules.town import downtime
from rules.views import due
from tests.rules.combat.bout import HIT, MISS, Bout
from tests.table import MONSTERS_FIRST, PARTY_FIRST, item


class TestOnAVictim:
    def test_poison_kills_at_its_onset_and_only_its_own_cure_stops_it(self):
        bout = Bout("black_widow")
        cures = Prepared("Cure Light Wounds"), Prepared("Neutralize Poison")
        bout.bites(f"d20={HIT} d6=1,1 d20=11")
        assert bout[bout.bruno].dies_at == bout.game.clock + clock.TURN
        bout.do(muster.pause())
        ada = bout.add("Ada", "cleric", 6, prepared=cures, alignment=None)
        bout.do(casting.cast(ada, "Cure Light Wounds", (bout.bruno,)), "d6=1")
        assert bout[bout.bruno].dies_at
        bout.do(casting.cast(ada, "Neutralize Poison", (bout.bruno,)))
        assert bout[bout.bruno].dies_at is None

    @pytest.mark.parametrize(
        ("calling", "save", "paralysed"), [("fighter", "d20=13 d4=1,2", True), ("elf", "", False)]
    )
    def test_paralysis_spares_elves(self, calling, save, paralysed):
        bout = Bout("thoul", calling=calling)
        bout.bites(f"d20={MISS},{HIT} d3=1 {save}")
        assert ("paralysed" in bout.ails) == paralysed

    def test_a_spectre_drains_two_levels(self):
        bout = Bout("spectre", level=4)
        bout.bites(f"d20={HIT} d8=1")
        assert (bout[bout.bruno].level, bout[bout.bruno].xp) == (2, 3_000)

    def test_a_shadow_takes_strength_for_eight_turns_and_kills_at_none(self):
        bout = Bout("shadow", STR=4)
        bout.bites(f"d20={HIT} d4=1")
        assert figures.score(bout[bout.bruno], "STR") == 3
        bout.wait(8 * clock.TURN)
        assert figures.score(bout[bout.bruno], "STR") == 4
        for _ in range(4):
            assert not bout[bout.bruno].dead
            bout.next_round(MONSTERS_FIRST)
            bout.bites(f"d20={HIT} d4=1")
        assert bout[bout.bruno].dead

    def test_a_cockatrice_petrifies(self):
        bout = Bout("cockatrice")
        bout.bites(f"d20={HIT} d6=1 d20=13")
        assert bout[bout.bruno].statue

    def test_a_gaze_comes_each_round_and_looking_away_costs_four_and_gives_two(self):
        bout = Bout("medusa", first="")
        plain = bout.needs(bout.bruno, bout.foe), bout.needs(bout.foe, bout.bruno)
        bout.do(initiative.next_turn())
        bout.answer(picks="Looks away", dice=PARTY_FIRST)
        assert (bout.needs(bout.bruno, bout.foe), bout.needs(bout.foe, bout.bruno)) == (
            plain[0] + 4,
            plain[1] - 2,
        )
        bout.next_round("")
        assert bout.question.defaults == (1,)
        bout.answer(picks="Meets them", dice=f"d20=13 {PARTY_FIRST}")
        assert bout[bout.bruno].statue

    def test_one_rat_bite_in_twenty_brings_disease(self):
        bout = Bout("giant_rat")
        bout.bites(f"d20={HIT} d3=1 d20=1,11 d4=1 d6=3")
        assert bout[bout.bruno].dies_of == "disease"
        assert bout[bout.bruno].dies_at == bout.game.clock + 3 * clock.DAY

    def test_mummy_rot_stops_magic_and_slows_rest_to_a_tenth(self):
        bout = Bout("mummy", before="d20=14", purse="100")
        bout.bites(f"d20={HIT} d12=12")
        bout.do(harm.heal((bout.bruno,), "5"))
        assert bout.lost == 12
        bout.do(muster.discard(bout.game.fight.id))
        bout.do(downtime.spend_days(10, (bout.bruno,)), "d3=" + ",".join("2" * 10))
        assert bout.lost == 10

    def test_the_sight_of_a_mummy_paralyses_until_it_attacks(self):
        bout = Bout("mummy", before="d20=13")
        assert bout.ails == ["paralysed"]
        bout.bites("d12=1")
        assert bout.ails == ["rotting"]

    def test_lycanthropy_takes_over_half_and_is_secret(self):
        bout = Bout("werewolf")
        bout.edit(bout.bruno, hp_adjustment=6, hp=10)
        bout.bites(f"d20={HIT} d4=2,3")
        assert not bout.ails
        bout.next_round(MONSTERS_FIRST)
        bout.bites(f"d20={HIT} d4=1,1 d12=1,1")
        assert not bout.entry("lycanthropy").public
        bout.wait(2 * clock.DAY)
        assert bout.ails == ["lycanthrope"]

    def test_a_monsters_charm_bars_spells_and_blows_and_ends_with_it(self):
        bout = Bout("dryad")
        bout.bites("d20=17")  # 16, at −2
        bout.do(attack(bout.bruno, (bout.foe,)))
        assert "will not attack" in bout.question.title
        bout.controller.cancel()
        bout.do(status.set_fate((bout.foe,), "dead"))
        assert not bout.ails

    def test_a_shrew_puts_the_weak_to_flight(self):
        bout = Bout("shrew_giant")
        bout.bites(f"d20=11,{MISS},{MISS}")
        assert not conditions.able(bout[bout.bruno])

    def test_a_ram_stuns_for_three_rounds(self):
        bout = Bout("bull_shark")
        bout.do(routines.choose(bout.foe, 1))
        bout.bites(f"d20={HIT},13")
        assert bout[bout.bruno].conditions[0].ends == bout.game.clock + 3

    def test_the_blinded_cannot_attack(self):
        bout = Bout("spitting_cobra")
        bout.bites(f"d20={HIT},11")
        bout.strikes()
        assert bout.question.title == "Bruno cannot attack: blinded."

    def test_a_stench_is_saved_against_once(self):
        bout = Bout("troglodyte", 9, 9, first=PARTY_FIRST)
        plain = bout.needs(bout.bruno, bout.foe)
        bout.strikes(f"d20=11,{MISS}")
        assert bout.needs(bout.bruno, bout.foe) == plain + 2
        bout.do(attack(bout.foes[1], (bout.bruno,)), f"d20={MISS},{MISS},{MISS}")


class TestCorrosion:
    def test_a_rust_monster_ruins_armour_and_what_strikes_it(self):
        bout = Bout("rust_monster", gear=["sword", "plate"])
        bout.bites(f"d20={HIT}")
        bout.strikes(f"d20={HIT} d8=1")
        assert bout[bout.bruno].items == ()

    @pytest.mark.parametrize(("face", "plus"), [(20, 2), (21, 1)])
    def test_magic_is_spared_one_time_in_ten_for_each_plus(self, face, plus):
        bout = Bout("rust_monster", gear=[item("plate", plus=2)])
        bout.bites(f"d20={HIT} d100={face}")
        assert bout[bout.bruno].items[0].plus == plus

    def test_a_pudding_takes_a_turn_unless_it_is_washed_off(self):
        bout = Bout("black_pudding", gear=["chain"])
        bout.bites(f"d20={HIT} d8=1,1,1")
        assert due.listed(bout.game)[0].choices[0][0] == "Washed off"
        bout.wait(clock.TURN)
        assert bout[bout.bruno].items == ()
