"""R18: turns, rest, light, camps and the road; and the marching order."""

import pytest

from rules import clock
from rules.combat.ending import end_fight
from rules.creatures import lights, timers
from rules.engine import traits
from rules.explore import marching, turns
from rules.explore.turns import next_turns
from rules.model.character import Terms
from rules.model.creature import Prepared, Wound
from rules.refusal import Refusal
from tests.table import Referee, item


def delver(gear=(), **house_rules):
    ref = Referee(**{"wander_every": 0, **house_rules})
    return ref, ref.add("Bruno", gear=gear)


def doomed(ref, who, rounds):
    ref.edit(who, wounds=(Wound(99, "Artery", 0, dies_at=ref.game.clock + rounds),))


class TestRest:
    def test_it_is_due_after_five_turns_and_skipping_it_tells(self):
        ref, bruno = delver()
        start = ref.game.clock
        ref.do(next_turns(12))
        assert (ref.game.clock - start, turns.rest_due(ref.game)) == (5 * 60, True)
        assert not ref[bruno].conditions
        ref.do(next_turns())
        penalties = [
            traits.parts(ref.game, ref[bruno], figure)[0][0] for figure in ("hit", "damage")
        ]
        assert penalties == [-1, -1]
        ref.do(turns.rest())
        assert (ref[bruno].conditions, turns.rest_due(ref.game)) == ((), False)

    @pytest.mark.parametrize(("setting", "passed"), [(2, 2), (0, 12)])
    def test_the_interval_is_a_setting(self, setting, passed):
        ref, _ = delver(rest_after=setting)
        ref.do(next_turns(12))
        assert ref.campaign.delve.turns == passed


class TestLight:
    @pytest.mark.parametrize(
        ("flame", "setting", "lasts"),
        [("torch", {}, 6), ("lantern", {}, 24), ("torch", {"torch_turns": 3}, 3)],
    )
    def test_it_comes_out_of_the_pack_and_burns_down(self, flame, setting, lasts):
        ref, bruno = delver(["torch", "lantern", item("oil", quantity=6)], rest_after=0, **setting)
        ref.do(lights.light(bruno, flame))
        assert lights.supply(ref[bruno], flame) == 5
        ref.do(next_turns(99))
        assert (ref.campaign.delve.turns, ref.campaign.delve.lights) == (lasts, ())

    @pytest.mark.parametrize(("flame", "gear"), [("torch", []), ("lantern", ["oil"])])
    def test_without_the_means_it_needs_the_dms_word(self, flame, gear):
        ref, bruno = delver(gear)
        assert not lights.bearers(ref.game, flame)
        ref.do(lights.light(bruno, flame))
        assert "Allow anyway" in ref.question.buttons

    def test_a_fight_costs_its_turn_on_the_same_clock(self):
        ref, bruno = delver(["torch"])
        ref.do(lights.light(bruno, "torch"))
        ref.monsters("goblin", 1)
        ref.next_round()
        with pytest.raises(Refusal):
            ref.do(next_turns())
        ref.do(end_fight())
        ref.answer()
        assert lights.left(ref.game, ref.campaign.delve.lights[0]) == "5 turns"


def test_the_outlook_shows_what_is_about_to_run_out():
    ref, bruno = delver(["torch"], wander_every=2)
    ref.do(lights.light(bruno, "torch"))
    ref.do(next_turns())
    assert turns.outlook(ref.game, 6) == [
        ["Check"], [], ["Check"], ["Rest due"], ["Bruno's torch out", "Check"], [],
    ]  # fmt: skip


def test_several_turns_stop_short_of_a_death():
    ref, bruno = delver()
    doomed(ref, bruno, 150)
    ref.do(next_turns(4))
    assert (ref.campaign.delve.turns, ref.asking) == (2, False)
    ref.do(next_turns(4))
    ref.answer("Let time pass")
    assert (ref.campaign.delve.turns, ref[bruno].dead) == (3, True)


@pytest.mark.parametrize(
    ("hour", "wakes"),
    [(8, "Day 3, 08:00"), (21, "Day 3, 08:00"), (0, "Day 2, 08:00"), (2, "Day 2, 10:00")],
)
def test_a_camp_lasts_the_night_and_restores_spells_but_not_hit_points(hour, wakes):
    ref = Referee()
    spent = (Prepared("Sleep", spent=True),)
    mage = ref.add("Mage", "magic-user", hp=1, max_hp=4, prepared=spent, gear=["iron rations"])
    ref.do(timers.set_clock(2, hour, 0))
    ref.do(turns.camp())
    assert (ref.game.calendar.when(ref.game.clock), ref[mage].hp) == (wakes, 1)
    assert (ref[mage].prepared, ref[mage].items[0].quantity) == ((Prepared("Sleep"),), 6)


def test_days_on_the_road_cost_rations_and_wages():
    ref = Referee()
    bruno = ref.add("Bruno", gear=["standard rations"], purse="3")
    hob = ref.retainer("Hob", bruno, terms=Terms(100))
    ref.do(turns.travel(5))
    assert (ref[bruno].items, ref[hob].purse.gp, ref[bruno].owes) == ((), 3, 200)
    assert ref.entry("Hob has no rations for 2 days")
    assert ref.entry("Bruno has no rations for 1 day")
    doomed(ref, bruno, clock.DAY)
    ref.do(turns.travel(2))
    assert "will die" in ref.question.title


def test_the_marching_order_becomes_the_formation():
    ref = Referee()
    mage, bruno = ref.add("Mage", "magic-user"), ref.add("Bruno", gear=["plate"])
    ada = ref.add("Ada", gear=["chain"])

    def ranks():
        return [[character.id for character in rank] for rank in marching.ranks(ref.game)]

    ref.do(marching.suggest())
    assert ranks() == [[bruno, ada], [mage]]
    ref.do(marching.move(ada, 3))
    ref.do(marching.move(mage, 0))
    assert ranks() == [[mage], [bruno], [ada]]
    ref.monsters("goblin", 1)
    assert ref.game.fight.formation
    assert [ref.game.place(id).rank for id in (mage, bruno, ada)] == [1, 2, 3]
    ref.do(marching.disband())
    assert not ranks()
