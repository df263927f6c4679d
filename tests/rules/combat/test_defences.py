"""Monsters' immunities, resistances and regeneration, by the book's figures."""

import re

import pytest

from rules.characters import gear
from rules.combat import ending, morale, odds, ranks
from rules.creatures import defences, harm, saves
from rules.creatures.source import Source
from rules.magic import casting
from rules.model.creature import Prepared
from tests.chance import loose
from tests.rules.combat.bout import HIT, Bout
from tests.table import BOOK, MONSTERS_FIRST, PARTY_FIRST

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
