"""Each kind of monster's power, with scripted dice and the book's figures."""

import re

import pytest

from rules import clock
from rules.characters import gear
from rules.combat import ending, initiative, morale, muster, odds, ranks, routines, tactics
from rules.combat.attack import attack, group_attack
from rules.combat.swing import Swing, to_hit
from rules.creatures import defences, edits, harm, levels, saves, status, timers
from rules.creatures.source import Source
from rules.engine import conditions, figures
from rules.magic import casting, using
from rules.model.creature import Prepared
from rules.town import downtime
from rules.views import due
from tests.chance import loose
from tests.table import BOOK, MONSTERS_FIRST, PARTY_FIRST, Referee, item

HIT, MISS = 19, 1  # on a d20, for anyone


class Bout(Referee):
    """Bruno, a first-level fighter with 100 hp, against some of one kind."""

    def __init__(self, key, *hp, first=MONSTERS_FIRST, gear=("sword",), before="", **bruno):
        super().__init__(disfavour=0)
        self.bruno = self.add("Bruno", hp=100, gear=gear, **bruno)
        self.foes = self.monsters(key, *hp or (30,))
        self.foe = self.foes[0]
        if first:
            self.next_round(f"{before} {first}")

    @property
    def lost(self):
        return 100 - self[self.bruno].hp

    @property
    def ails(self):
        return [held.name for held in self[self.bruno].conditions]

    def bites(self, dice=""):
        self.do(attack(self.foe, (self.bruno,)), dice)

    def strikes(self, dice=""):
        self.do(attack(self.bruno, (self.foe,)), dice)

    def needs(self, who, whom, blow=0):
        swing = Swing(self[who], ranks.blows(self.game, self[who])[blow], self[whom])
        return to_hit(self.game, swing).odds.on_the_die

    def wait(self, rounds):
        self.arrange(lambda play: timers.advance(play, rounds))

    def use(self, name, dice="", on=()):
        self.do(using.use(self.foe, name, None, on), dice)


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


# Of 12 damage rolled on two dice, what is taken where it is not all of it.
PLAIN, SILVER, MAGIC = ("weapon",), ("weapon", "silver"), ("weapon", "magic")
OIL, FIRE_BALL, MISSILE = (
    ("weapon", "fire", "burning oil"),
    ("fire", "magic", "spell"),
    ("magic", "spell"),
)
COLD, BOLT, ACID, GAS = ("cold", "magic"), ("lightning", "magic"), ("acid",), ("gas",)
TYPES = PLAIN, SILVER, MAGIC, OIL, FIRE_BALL, MISSILE, COLD, BOLT, ACID, GAS
MUNDANE = dict.fromkeys((PLAIN, SILVER, OIL, ACID, GAS), 0)
BUT_SILVER = dict.fromkeys((PLAIN, OIL, ACID, GAS), 0)
BUT_FIRE = {each: 0 for each in TYPES if each not in (OIL, FIRE_BALL)}
DEFENCES = {
    ".*_elemental_.*|amber_golem|djinni.*|efreeti.*": MUNDANE,
    "gargoyle|shadow|spectre|vampire_.": MUNDANE,
    "bone_golem": MUNDANE | {FIRE_BALL: 0, COLD: 0, BOLT: 0},
    "bronze_golem|flame_salamander": MUNDANE | {FIRE_BALL: 0},
    "frost_salamander": MUNDANE | {COLD: 0},
    "wood_golem": MUNDANE | {FIRE_BALL: 14},
    "were.*|devil_swine|wight": BUT_SILVER,
    "wraith": BUT_SILVER | {SILVER: 6},
    "mummy": dict.fromkeys(TYPES, 6) | dict.fromkeys((PLAIN, SILVER, ACID, GAS), 0),
    "black_pudding|yellow_mould": BUT_FIRE,
    "green_slime|ochre_jelly|insect_swarm_.": BUT_FIRE | {COLD: 12},
    "fire_giant": {OIL: 0, FIRE_BALL: 0},
    "frost_giant": {COLD: 0},
    "storm_giant": {BOLT: 0},
    "grey_ooze": {OIL: 0, FIRE_BALL: 0, COLD: 0},
    "gelatinous_cube": {COLD: 0, BOLT: 0},
    "red_dragon|chimera|hellhound_.": {OIL: 0},
    "gold_dragon": {OIL: 0, GAS: 0},
    "green_dragon": {GAS: 0},
    "black_dragon": {ACID: 0},
}


@pytest.mark.parametrize("key", BOOK.monsters)
def test_every_type_of_damage_against_every_monster(key):
    expected = next((row for keys, row in DEFENCES.items() if re.fullmatch(keys, key)), {})
    ref = loose()
    (foe,) = ref.monsters(key, 99)
    for types in TYPES:
        source = Source(types=types, dice=2)
        assert defences.soften(ref.game, ref[foe], 12, source)[0] == expected.get(types, 12), types


class TestDefences:
    def cast(self, key, name, dice):
        ref = loose()
        mage = ref.add("Mage", "magic-user", 5, prepared=(Prepared(name),))
        (foe,) = ref.monsters(key, 40)
        ref.do(casting.cast(mage, name, (foe,)), dice)
        return ref[foe]

    def test_spells_meet_them(self):
        assert self.cast("fire_giant", "Fire Ball", "d6=6,6,6,6,6").hp == 40
        assert self.cast("black_pudding", "Magic Missile", "d6=6").hp == 40
        assert self.cast("red_dragon", "Fire Ball", "d6=2,2,2,2,2").hp == 35
        assert not self.cast("gargoyle", "Sleep", "").conditions

    def test_and_so_do_blows_and_oil(self):
        wraith = Bout("wraith", gear=["silver dagger"], first=PARTY_FIRST)
        wraith.strikes(f"d20={HIT} d4=4")
        dragon = Bout("red_dragon", gear=["oil"], first=PARTY_FIRST)
        dragon.do(gear.use(dragon.bruno, dragon[dragon.bruno].items[0].id, True))
        dragon.strikes("d20=20")
        assert (wraith[wraith.foe].hp, dragon[dragon.foe].hp, dragon[dragon.foe].conditions) == (
            28,
            30,
            (),
        )

    def test_a_lycanthrope_in_human_shape_is_open_to_any_weapon(self):
        bout = Bout("werewolf")
        blow = ranks.blows(bout.game, bout[bout.bruno])[0]
        assert odds.harmless(bout.game, bout[bout.bruno], blow, bout[bout.foe])
        bout.use("Changes shape")
        bout.strikes("d20=10 d8=4")
        assert bout[bout.foe].hp == 26

    def test_a_werewolf_in_human_shape_has_no_bite(self):
        bout = Bout("werewolf")
        bout.use("Changes shape")
        bout.next_round(MONSTERS_FIRST)
        bout.bites()
        assert bout.question.title == "Werewolf cannot attack: in human shape."

    @pytest.mark.parametrize(
        ("key", "peril", "bonus"),
        [("harpy", "breath", 2), ("medusa", "spells", 2), ("medusa", "wands", 0)],
    )
    def test_resistance_to_saves(self, key, peril, bonus):
        bout = Bout(key, first="")
        saving = saves.needed(bout.game, bout[bout.foe], peril)
        assert saving.base - saving.on_the_die == bonus

    def test_a_troll_mends_from_the_third_round_but_not_its_burns(self):
        bout = Bout("troll", 30)
        bout.do(harm.damage((bout.foe,), "5"))
        bout.do(harm.damage((bout.foe,), "4", "other", types=("fire",)))
        seen = []
        for _ in range(5):
            bout.next_round()
            seen.append(bout[bout.foe].hp)
        assert seen == [21, 21, 24, 26, 26]
        assert morale.score(bout.game, [bout[bout.foe]]) == 8

    def test_it_rises_in_2d6_rounds_unless_fire_has_finished_it(self):
        bout = Bout("troll", 9, 9)
        bout.do(harm.damage((bout.foe,), "9"), "d6=1,1")
        bout.do(harm.damage((bout.foes[1],), "9", "other", types=("fire",)))
        for standing in ([False, False], [True, False]):
            bout.next_round()
            assert [bout[id].standing for id in bout.foes] == standing

    def test_and_is_asked_about_when_the_fight_ends(self):
        bout = Bout("troll", 9)
        bout.do(harm.damage((bout.foe,), "9"), "d6=6,6")
        bout.do(ending.end_fight())
        bout.answer("destroyed")
        assert (bout.campaign.fights, bout.campaign.adventure.overcome[0].xp) == ((), 650)

    def test_a_vampire_at_0_hp_gets_away(self):
        bout = Bout("vampire_7", 9)
        bout.do(harm.damage((bout.foe,), "9"))
        assert bout[bout.foe].fate.kind == "fled"
        assert "coffin" in bout.game.fight.reminders[0]

    def test_splitting(self):
        pudding, jelly = (Bout(key, first=PARTY_FIRST) for key in ("black_pudding", "ochre_jelly"))
        pudding.strikes(f"d20={HIT} d8=4,4")
        jelly.strikes(f"d20={HIT} d4=1 d8=1,1,1,1")
        assert [foe.hp for foe in pudding.game.fight.foes] == [30, 8]
        assert [foe.hp for foe in jelly.game.fight.foes if foe.standing] == [2, 2]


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
