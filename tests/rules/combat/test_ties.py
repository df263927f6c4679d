"""A2: everything on one count is resolved from the state at its start."""

import re
from itertools import permutations
from random import Random

import pytest
from hypothesis import given

from rules.combat import attack, initiative, morale, ranks, routines
from rules.creatures import edits, harm, status
from rules.engine import figures
from rules.magic import casting, turning
from rules.model.creature import Prepared
from rules.model.monster import Attack
from rules.town import retainers
from tests.chance import SEEDS, quick
from tests.table import Referee, dummy

BLADE = ((Attack("Axe", "1d6", weapon=True),),)


def tie(ref):
    """Begin a round in which everyone has rolled 1."""
    die, ref.controller._die = ref.controller._die, lambda sides: 1
    ref.do(initiative.next_turn())
    ref.controller._die = die
    return ref


@pytest.fixture
def ref():
    return Referee(initiative="individual", disfavour=0)


def test_a_dragon_slain_on_its_count_breathes_with_the_hit_points_it_had(ref):
    bruno = ref.add("Bruno", hp=20, gear=["sword"])
    breath = ((Attack("Breath", "hp", harm="other", automatic=True, save="breath"),),)
    (dragon,) = ref.monsters(dummy("Dragon", routines=breath), 8)
    tie(ref).do(attack.attack(bruno, (dragon,)), "d20=15 d8=8")
    ref.do(attack.attack(dragon, (bruno,)), "d20=1")
    assert (ref[dragon].dead, ref[bruno].hp) == (True, 12)


def test_a_skeleton_turned_on_its_count_still_strikes(ref):
    ada = ref.add("Ada", "cleric", 2)
    (skeleton,) = ref.monsters("skeleton", 4)
    tie(ref).do(turning.turn(ada), "d6=3,3")
    assert (ref[skeleton].fate.kind, ref.up) == ("turned", ["Skeleton"])
    ref.do(attack.attack(skeleton, (ada,)), "d20=15 d6=3")
    assert (ref[ada].hp, ref.up) == (5, [])


def test_an_orc_disarmed_on_its_count_strikes_now_and_stoops_next_round(ref):
    bruno = ref.add("Bruno", gear=["sword"])
    (orc,) = ref.monsters(dummy("Orc", routines=BLADE), 8)
    tie(ref).do(attack.attack(bruno, (orc,)), "d20=20 d20=7 d8=1")
    ref.do(attack.group_attack(orc), "d20=15 d6=3")
    assert (ref[bruno].hp, ref[orc].has("disarmed")) == (5, True)
    tie(ref).do(attack.group_attack(orc))
    assert "Orc picks the weapon up" in ref.journal


def test_a_group_routed_on_its_count_strikes_as_it_goes(ref):
    bruno = ref.add("Bruno")
    orcs = ref.monsters(dummy("Orc", morale=5), 4, 4)
    tie(ref).do(morale.check(), "d6=6,6")
    ref.answer("Flee")
    ref.do(attack.group_attack(orcs[0]), "d20=15,15 d6=1,2")
    assert ref[bruno].hp == 5
    ref.do(initiative.next_turn())
    assert tie(ref).up == ["Bruno"]


def test_a_retainer_who_flees_on_his_count_strikes_first(ref):
    hob = ref.retainer("Hob", ref.add("Bruno"), gear=["spear"])
    (orc,) = ref.monsters(dummy("Orc"), 8)
    tie(ref).do(attack.attack(orc, (hob,)), "d20=15 d6=2")
    ref.do(retainers.check_morale(hob, "wounded"), "d6=6,6")
    assert "Hob" in ref.up
    ref.do(attack.attack(hob, (orc,)), "d20=15 d6=3")
    assert (ref[orc].hp, ref.game.place(hob)) == (5, None)


def test_one_who_loses_an_arm_strikes_with_the_sword_before_dropping_it(ref):
    bruno = ref.add("Bruno", hp=3, gear=["two-handed sword"])
    (orc,) = ref.monsters(dummy("Orc"), 12)
    tie(ref).do(attack.attack(orc, (bruno,)), "d20=15 d6=4 d20=1")
    ref.answer(dice="d6=4,5")
    assert ref[bruno].lost("arm")
    ref.do(attack.attack(bruno, (orc,)), "d20=15 d10=9")
    assert (ref[orc].hp, figures.in_hand(ref[bruno])) == (3, [])


def test_one_slept_on_the_count_is_not_yet_helpless_and_is_not_woken(ref):
    bruno = ref.add("Bruno", gear=["sword"])
    lia = ref.add("Lia", "elf", prepared=(Prepared("Sleep"),))
    (orc,) = ref.monsters(dummy("Orc"), 8)
    tie(ref).do(casting.cast(lia, "Sleep", (orc,)), "d8=4,4 d4=1,1,1,1")
    ref.do(attack.attack(bruno, (orc,)), "d20=15 d8=2")
    assert (ref[orc].hp, ref[orc].has("asleep")) == (6, True)


def test_on_a_later_count_the_sleeper_is_helpless(ref):
    bruno = ref.add("Bruno", gear=["sword"])
    lia = ref.add("Lia", "elf", prepared=(Prepared("Sleep"),))
    (orc,) = ref.monsters(dummy("Orc"), 8)
    ref.next_round("d6=2,1,1")
    ref.do(casting.cast(lia, "Sleep", (orc,)), "d8=4,4 d4=1,1,1,1")
    ref.do(initiative.next_turn())
    ref.do(attack.attack(bruno, (orc,)), "d8=2")
    assert ref[orc].dead  # by a blade, with no roll to hit


def test_the_second_rank_does_not_step_up_until_the_count_is_over(ref):
    bruno, ada = ref.add("Bruno", hp=3), ref.add("Ada", gear=["sword"])
    (orc,) = ref.monsters(dummy("Orc"), 8)
    ref.do(ranks.set_rank(ada, 2))
    tie(ref).do(attack.attack(orc, (bruno,)), "d20=15 d6=3")
    ref.do(attack.attack(ada, (orc,)))
    assert "cannot reach from rank 2" in ref.question.title


@pytest.mark.parametrize("order", [1, -1])
def test_healing_and_harm_come_to_the_same_either_way_round(ref, order):
    bruno = ref.add("Bruno", hp=5, max_hp=8)
    ref.monsters(dummy("Orc"), 8)
    tie(ref)
    for action in (harm.heal((bruno,), "6"), harm.damage((bruno,), "5"))[::order]:
        ref.do(action)
    assert ref[bruno].hp == 3


def test_the_dms_corrections_and_a_change_of_weapon_hold_at_once(ref):
    bruno = ref.add("Bruno", gear=["sword", "dagger"])
    (orc,) = ref.monsters(dummy("Orc"), 8)
    ref.do(status.add_condition((orc,), "blinded"))
    tie(ref).do(harm.damage((orc,), "1"))
    ref.do(status.remove_condition(orc, "blinded"))
    assert figures.armour_class(ref.game, ref.game.at_outset(orc)) == 9
    ref.do(edits.set_hp(bruno, 7))
    ref.do(routines.choose(bruno, 1))
    ref.do(attack.attack(bruno, (orc,)), "d20=15 d4=3")
    assert ref[orc].hp == 4


def melee(chance):
    """Four on one count, each with a chosen action and a die that always falls the same way."""
    ref = Referee(initiative="individual", die=lambda sides: 1 if sides < 100 else 100, disfavour=0)
    arms = ["sword", "two-handed sword", "short bow", "dagger"]
    spell = chance.choice(["Sleep", "Magic Missile", "Hold Person", "Fire Ball", "Shield", "Light"])
    party = [
        ref.add("Bruno", hp=chance.randint(1, 6), STR=16, gear=[chance.choice(arms), "arrows"]),
        ref.add("Ada", "cleric", 4, hp=chance.randint(1, 6), DEX=13, gear=["mace", "shield"]),
        ref.add("Lia", "elf", 5, hp=chance.randint(1, 6), prepared=(Prepared(spell),)),
    ]
    party = chance.sample(party, 2)
    kinds = chance.sample(["orc", "skeleton", "ghoul", "wight", "white_dragon", "ogre"], 2)
    foes = [ref.monsters(kind, chance.randint(1, 9), dice="")[0] for kind in kinds]
    for foe in foes:
        ref.do(routines.choose(foe, chance.randrange(len(routines.of(ref.game, ref[foe])))))
    actions = {id: attack.attack(id, (chance.choice(party),)) for id in foes}
    for id in party:
        actions[id] = attack.attack(id, (chance.choice(foes),))
        if ref[id].name == "Lia":
            actions[id] = casting.cast(id, spell, (id,) if spell == "Shield" else tuple(foes))
        elif ref[id].name == "Ada" and turning.undead(ref.game) and chance.random() < 0.6:
            actions[id] = turning.turn(id)
    luck = {id: chance.choice([0.3, 0.6, 0.75, 0.9, 0.99]) for id in actions}
    return tie(ref).campaign, actions, luck


@quick(60)
@given(SEEDS)
def test_any_order_of_a_counts_actions_gives_the_same_hits_and_damage(seed):
    campaign, actions, luck = melee(Random(seed))
    outcomes = set()
    for order in permutations(actions):
        ref, blows = Referee(campaign), []
        for id in order:
            ref.controller._die = lambda sides, id=id: 1 + int(luck[id] * sides)
            before = len(ref.entries)
            ref.controller.perform(actions[id])
            while ref.asking:
                assert "Allow anyway" not in ref.question.buttons, ref.question.title
                ref.controller.answer()
            told = "\n".join(entry.text for entry in ref.entries[before:])
            blows.append((id, *re.findall(r"(?:hits|misses|strikes) [^.]*|takes \d+", told)))
        outcomes.add(frozenset(blows))
    assert len(outcomes) == 1, outcomes
