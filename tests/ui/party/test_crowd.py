from rules.characters import entry, sheet
from rules.characters.entry import Paper


def test_a_long_roster_shows_tonights_party_first_and_finds_the_rest(dm):
    dm.new_campaign()
    controller = dm.window.desk.controller
    controller.on_change, redraw = (lambda: None), controller.on_change
    for number in range(40):
        controller.perform(entry.enter(Paper(f"Guest {number}", hp=4, player=f"Player {number}")))
        if number < 39:
            controller.perform(sheet.set_present(dm[f"Guest {number}"].id, False))
    controller.on_change = redraw

    dm.tab("Party")
    assert "30 of 40 are shown" in dm.text
    assert ("Guest 39" in dm.text, "Guest 35" in dm.text) == (True, False)
    dm.fill("Find a character", "player 35")
    dm.click("Guest 35's sheet")
    assert dm.find("Name").text() == "Guest 35"
