from rules import clock
from tests.table import Referee
from tests.ui.downtime.scenes import carries, stage

QUIET = "d6=6"
MEETING = "d6=3,3 d6=3,4"  # no surprise, 70 feet


def turn(dm, dice="", key="N"):
    dm.dice(dice)
    dm.press(key)


def test_twelve_turns_with_a_torch_going_out_a_wandering_fight_a_turning_and_a_rout(dm):
    ref = Referee()
    ref.add("Bruno", gear=["sword", "chain", "torch"])
    ref.add("Mirela", "cleric", alignment="good", gear=["mace"])
    stage(dm, ref, "Explore")
    start = dm.game.clock
    dm.press("T")
    assert carries(dm, "Bruno", "torch") == 5
    assert "turn 6: Bruno's torch out" in dm.find("The coming turns").accessibleDescription()

    turn(dm)
    turn(dm, f"d6=1 d20=14 d4=1,1,1 {MEETING}")
    assert "3 skeletons, 70 feet away" in dm.text
    dm.dice("d8=4,4,4")
    dm.click("Fight")
    turn(dm, "d6=6,1")
    dm.choose("Who acts", "Mirela")
    turn(dm, "d100=50 d6=3,4 d6=1,2", "T")  # 7 turns skeletons, and 3 hit dice is all of them
    assert "Mirela turns Skeleton 1, Skeleton 2 and Skeleton 3" in dm.journal
    dm.click("End fight")

    dm.tab("Explore")
    assert "Turn 3" in dm.text
    dm.press("P")
    dm.dice(QUIET)
    dm.enter("Turns", 9)
    assert "Turn 5" in dm.text
    assert "rest is due" in dm.text
    turn(dm, QUIET, "R")
    assert "Bruno's torch goes out" in dm.journal
    assert "No light is burning" in dm.text
    dm.press("T")

    turn(dm)
    turn(dm, f"d6=1 d20=6 d4=1,1 {MEETING} d6=2,2")  # hostile
    assert "2 goblins" in dm.text
    turn(dm, "d8=3,3", "F")
    turn(dm, "d6=6,1")
    dm.click_on("Goblin 1")
    turn(dm, "d20=15 d8=5", "A")
    dm.dice("d6=4,4")  # over a goblin's 7
    dm.click("Check morale")
    dm.click("Flee")
    dm.click("End fight")

    dm.tab("Explore")
    turn(dm, QUIET)
    turn(dm)
    turn(dm, QUIET)
    dm.dice("")
    assert "Turn 12" in dm.text
    assert "weary: −1" in dm.text
    assert dm.game.clock == start + 12 * clock.TURN
    dm.click("End adventure")
    assert "(40 monsters)" in dm.text  # three at 10, and two at 5
