from rules.model.character import Character, Prospect, Terms
from tests.table import Referee, item
from tests.ui.downtime.scenes import carries, holds, stage


def town():
    ref = Referee()
    ref.add("Bruno", hp=7, gear=["sword"], purse="20", player="Sam")
    ref.add("Mirela", gear=["mace"], purse="4")
    looking = Prospect(1, "man-at-arms", Terms(100, "day", 50), ready_made=True)
    hob = {"name": "Hob", "hp": 3, "calling": "normal man", "level": 0, "hp_rolls": (3,)}
    ref.arrange(
        lambda play: play.put(
            Character(
                id=play.new_id(), prospect=looking, items=(item("spear", id=play.new_id()),), **hob
            )
        )
    )
    return ref


def test_hire_set_out_come_home_divide_drink_go_broke_and_set_out_again(dm):
    stage(dm, town(), "Hiring")
    start = dm.game.campaign
    dm.dice("d6=4,5")
    dm.click("Hire Hob")
    assert dm["Hob"].service.employer == dm["Bruno"].id

    dm.tab("Downtime")
    dm.click("Set out on an adventure")
    dm.fill("Flat charge", "2")
    dm.click("Set out with 3 characters")
    dm.tab("Downtime")
    assert "Away from" in dm.text
    assert holds(dm, "Bruno", "18")
    assert holds(dm, "Mirela", "2")

    dm.tab("Combat")
    dm.enter("Add monsters", "an ogre")
    dm.dice("d6=1,6")
    dm.press("N")
    dm.click_on("Bruno")
    # 7 hp less 10 is −3. The save fails, and 2d8 + 1 on the wounds is past 12.
    dm.dice("d20=15 d10=10 d20=2 d8=6,6")
    dm.click("Attack")
    while dm.window.desk.controller.question:
        dm.press("Return")
    assert dm["Bruno"].dead
    assert "Take over a retainer?" in dm.prompt

    dm.dice(f"d6={'3,3,4,' * 5}3,3,4 d8=7")
    dm.click("Play Hob")
    dm.press("Return", "Return")  # a fighter, and neutral
    hob = dm["Hob"]
    assert (hob.is_pc, hob.calling, hob.hp, hob.player) == (True, "fighter", 7, "Sam")
    assert dm.game.place(hob.id)
    dm.click("End fight")
    dm.click("Count as overcome")

    dm.tab("Explore")
    dm.click("Add coins")
    dm.enter("Coins", "205 gp 1 cp")
    dm.click("End adventure")
    assert "(125 monsters + 205 treasure) ÷ (2 PCs)" in dm.text
    dm.choose("The remainder goes to", "Hob")
    dm.click("Divide the spoils")
    assert [dm[name].xp for name in ("Bruno", "Mirela", "Hob")] == [0, 165, 165]
    assert holds(dm, "Mirela", "104 gp 5 sp")
    assert holds(dm, "Hob", "102 gp 5 sp 1 cp")

    dm.tab("Downtime")
    dm.dice("d20=12")
    dm.click("Carouse for 100 gp")
    assert dm["Mirela"].xp == 265

    assert "sleeps rough from day 5" in dm.text
    dm.dice("d6=1,2")
    dm.click("Spend 7 days")
    assert holds(dm, "Mirela", "5 sp")
    assert not carries(dm, "Mirela", "mace")

    dm.click("Set out on an adventure")
    dm.click("Set out with 2 characters")
    end = dm.game.campaign
    assert set(end.adventure.members) == {dm["Mirela"].id, hob.id}

    steps = 0
    while dm.game.campaign != start:
        dm.press("Ctrl+Z")
        steps += 1
        assert steps < 20
    dm.press(*["Ctrl+Shift+Z"] * steps)
    assert dm.game.campaign == end
