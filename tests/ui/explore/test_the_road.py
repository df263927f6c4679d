"""Journeys, through the window."""

from rules.dungeon import writing
from rules.model.character import Terms
from tests.table import Referee, item

CALM = "d6=6,6,6"  # not lost, and nothing by day or by night


def at_home(dm, food=7):
    ref = Referee()
    bruno = ref.add(
        "Bruno", gear=["plate", "torch", item("iron rations", quantity=food)], purse="50"
    )
    ref.retainer(
        "Hob", bruno, morale=12, terms=Terms(100), gear=[item("iron rations", quantity=food)]
    )
    ref.do(writing.add_dungeon("The Pit"))
    dm.take_over(ref)
    dm.tab("Downtime")
    dm.click("Journey…")
    dm.choose("To", "The Pit")
    dm.choose("Terrain of leg 1", "Forest")
    dm.fill("Miles of leg 1", 16)


def test_from_town_through_a_forest_lost_for_a_day_to_a_dungeon_and_home(dm):
    at_home(dm)
    assert "16 miles: 2 days" in dm.text
    dm.click("Set off")
    dm.dice(CALM)
    dm.click("Next day")
    assert "8 miles to go: 1 day" in dm.text

    dm.dice("d6=2,6,6")
    dm.press("P")
    assert all(said in dm.text for said in ("lost yesterday: they do not know", "8 miles to go"))
    dm.press("F9")
    assert "lost" not in dm.text + dm.journal
    assert "Day 2 on the road: 8 miles of forest." in dm.journal
    dm.press("F9")

    dm.dice("d6=3,6")
    dm.press("N")
    assert dm.find("Level of the key").currentText() == "The Pit"
    assert "Session 1 · Day 3, 18:00" in dm.text
    dm.click("Camp")
    dm.restart()

    dm.tab("Explore")
    dm.click("Journey…")
    assert [dm.find(end).currentText() for end in ("From", "To")] == ["The Pit", "Home town"]
    dm.click("Set off")
    dm.dice(f"{CALM} d6=6,6")
    dm.click("Go on")
    assert "The party reaches Home town, after 2 days on the road." in dm.journal
    dm.click("End adventure")
    dm.click("Divide the spoils")
    assert (dm["Bruno"].items[-1].quantity, dm["Hob"].purse.gp) == (3, 5)
    assert "Session 1 · Day 5, 18:00" in dm.text


def test_the_preview_warns_and_an_encounter_is_evaded(dm):
    at_home(dm, food=1)
    dm.click("Add a leg")
    dm.choose("Way of leg 2", "By a good road")
    dm.fill("Miles of leg 2", 36)
    assert "No food from the 2nd day: Bruno and Hob (2 rations short each)." in dm.text
    dm.tab("Downtime")  # to buy some, and the plan is still there
    dm.click("Journey…")
    dm.enter("Movement", "240'")
    assert "52 miles: 1 day" in dm.text
    dm.click("Set off")
    dm.dice("d6=6,1 d8=1 d12=1 d6=2 d6=6,6 d6=1,2,3,4 d6=3,4 d100=70")
    dm.click("Go on")
    assert "2 boars, 100 yards away" in dm.text
    dm.click("Evade: 70%")
    assert "The party gets away from 2 boars." in dm.journal
    dm.click("Finish the day")
    assert dm.game.campaign.journey is None


def test_a_terrain_is_edited_like_any_other_entry(dm):
    at_home(dm)
    dm.click("Edit the terrains")
    dm.click_row("Entries", "Forest")
    dm.click("Edit")
    dm.enter("Pace", "fast")
    assert "2/3, 1.5 or 50%" in dm.prompt
    dm.enter("Pace", "33%")
    dm.click("Done")
    assert "16 miles: 4 days" in dm.text
