"""Enemies with classes."""

import pytest

from rules.characters import gear
from rules.combat import ending, muster
from rules.creatures import status
from rules.engine import figures, traits
from rules.library import bestiary, npcs
from rules.magic import casting, using
from rules.refusal import Refusal
from tests.chance import loose
from tests.table import MONSTERS_FIRST


@pytest.mark.parametrize(
    "text",
    ["Level 7 magic-user", "a 7th-level magic user", "magic-user 7", "MU7", "lvl 7 Magic-User"],
)
def test_one_joins_with_its_classs_figures(text):
    ref = loose()
    ref.do(muster.add_monsters(text), "d4=1,2,3,4,1,2,3")
    game, (foe,) = ref.game, ref.game.fight.foes
    assert (foe.hp, figures.thac0(game, foe), figures.save(game, foe, "spells")) == (16, 17, 12)
    assert "person" in traits.tags(game, foe)
    assert [casting.form(game, foe, slot.name).level for slot in foe.prepared] == [
        1,
        1,
        1,
        2,
        2,
        3,
        3,
        4,
    ]
    assert foe.name == "Magic-user"


def test_several_mix_with_monsters_and_wear_their_classs_armour():
    ref = loose()
    ref.do(muster.add_monsters("2 level 3 fighters and an orc"))
    assert [figures.armour_class(ref.game, foe) for foe in ref.game.fight.foes] == [2, 2, 6]


def test_a_level_that_the_class_lacks_is_refused_and_a_monsters_name_is_still_its_own():
    with pytest.raises(Refusal, match="levels go from 1 to 8"):
        loose().do(muster.add_monsters("level 9 halfling"))
    assert [each.key for each in bestiary.matches(loose().game, "hydra 5")] == ["hydra_5"]


def test_it_casts_at_its_level_uses_its_items_and_leaves_them_to_the_haul():
    ref = loose()
    bruno = ref.add("Bruno", hp=90)
    ref.do(muster.add_monsters("level 7 magic-user"))
    foe = ref["Magic-user"].id
    ref.do(npcs.set_spells(foe, "fireball, Sleep"))
    ref.do(gear.add(foe, "Wand of Cold (3 charges)"))
    ref.next_round(MONSTERS_FIRST)
    ref.do(casting.cast(foe, "Fire Ball", (bruno,)), "d6=1,1,1,1,1,1,1 d20=1")
    ref.next_round(MONSTERS_FIRST)
    ref.do(using.use(foe, "Cold", ref[foe].items[-1].id, (bruno,)), "d6=2,2,2,2,2,2 d20=20")
    assert ref[bruno].hp == 90 - 7 - 6
    ref.do(status.set_fate((foe,), "dead"))
    ref.do(ending.end_fight())
    (wand,) = ref.campaign.adventure.items
    assert (wand.charges, wand.seen.name.endswith(" wand")) == (2, True)


def test_a_party_by_the_books_dice():
    ref = loose()
    ref.do(muster.add_monsters("high-level cleric"), "d3=3 d6=2 d4=1,1 d3=1 d6=4")
    kinds = [ref.game.monster(foe) for foe in ref.game.fight.foes]
    assert [(each.calling, each.level) for each in kinds] == [
        ("cleric", 8),
        ("cleric", 2),
        ("fighter", 4),
    ]
    assert {each.alignment for each in kinds} == {"Chaotic"}


def test_experts_have_only_magic_that_they_can_use_and_basic_parties_none():
    for party, armed in (("basic", False), ("expert", True)):
        ref = loose()
        ref.do(muster.add_monsters(f"{party} adventurers"))
        magic = [(foe, item) for foe in ref.game.fight.foes for item in foe.items if item.magic]
        assert bool(magic) == armed
        assert all(
            not item.users or traits.tags(ref.game, foe) & {*item.users} for foe, item in magic
        )


def test_the_players_are_not_told_its_spells():
    ref = loose()
    party = ref.add("Bruno", hp=50), ref.add("Wat", hp=50)
    ref.do(muster.add_monsters("level 7 magic-user"))
    foe = ref["Magic-user"].id
    ref.do(npcs.set_spells(foe, "Fire Ball, Shield"))
    ref.do(casting.cast(foe, "Fire Ball", party))
    ref.do(casting.cast(foe, "Shield"))
    told = " ".join(entry.as_told.text for entry in ref.entries if entry.public).lower()
    assert ("casts a spell" in told, "fire ball" in told, "shield" in told) == (True, False, False)
