import pytest
from tinydb import TinyDB

# Each is the dice of round 1's initiative, with the party first.
INITIATIVE = {"By side": "d6=5,2", "Individual": "d6=1,2 d10=7 d6=6"}


@pytest.mark.parametrize("system", INITIATIVE)
def test_a_party_is_typed_in_fights_quits_in_mid_round_and_finishes_next_week(dm, system):
    dm.new_campaign()
    dm.enter_character("Bruno", hp=9, armour="Chain mail", weapon="Sword", STR=13)
    dm.enter_character("Mirela", "Cleric", hp=6, armour="Leather armour", weapon="Mace")
    dm.dice("d8=3,3,3,3 d8=2,2,2,2")
    dm.enter("Add monsters", "4 goblins and an ogre")
    assert [dm[name].hp for name in ("Goblin 1", "Goblin 4", "Ogre")] == [2, 2, 9]
    dm.choose("Initiative", system)
    dm.dice(INITIATIVE[system])
    dm.press("N")

    dm.click_on("Ogre")
    assert "needs 13 (40%)" in dm.text
    dm.dice("d20=13 d8=5")
    dm.click("Attack")
    assert dm["Ogre"].hp == 3
    before = dm.game.campaign

    path = dm.path
    dm.restart()
    assert dm.game.campaign == before
    with TinyDB(path, access_mode="r") as stock:
        assert [c["name"] for c in stock.table("characters")] == ["Bruno", "Mirela"]
        (fight,) = stock.table("fights").all()
        assert (fight["round"], fight["foes"][-1]["hp"]) == (1, 3)

    assert dm.find("Who acts").currentText() == "Mirela"
    dm.dice("d20=14 d6=3")
    dm.press("5", "A")
    assert dm["Ogre"].dead
    dm.dice("d20=1,1,1,19 d6=4")
    dm.press("G")
    assert dm["Bruno"].hp + dm["Mirela"].hp == 11
    dm.dice("d6=6,6")
    dm.click("Check morale")
    dm.click("Flee")
    dm.press("N")
    assert dm.game.fight is None
    assert "145 XP is banked" in dm.journal
    assert dm["Bruno"].hp + dm["Mirela"].hp == 11
