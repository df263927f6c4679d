"""Small things that would otherwise be kept on paper, or looked for."""

from PySide6.QtWidgets import QApplication, QLabel

from data.exporters.character_sheet import character_sheet
from rules.characters import gear
from rules.creatures import status
from rules.magic import using
from tests.chance import loose
from tests.table import Referee


def test_a_paper_sheet_comes_in_with_its_pack_its_magic_and_its_god(dm):
    dm.new_campaign()
    pack = "rope, 6 torches, ring of protection, mace +1, ruby 1,000 gp"
    dm.enter_character("Osric", "Cleric", God="Saint Orm", **{"Other gear": pack})
    osric = dm["Osric"]
    assert osric.soul.god == "Saint Orm"
    assert [(item.quantity, item.in_use, item.known_as) for item in osric.items] == [
        (1, False, ""), (6, False, ""), (1, True, ""), (1, True, ""), (1, False, ""),
    ]  # fmt: skip
    dm.tab("Party")
    dm.click_on("Osric")
    assert "To saves, the app adds +1" in dm.text
    dm.window.desk.perform(status.add_condition((osric.id,), "petrified"))
    sheet = character_sheet(dm.game, dm["Osric"])
    assert ("Now", "petrified") in sheet.facts
    assert "+1 to saves" in next(text for name, text in sheet.powers if "Protection" in name)


def test_the_pack_is_read_as_a_rosters_is_and_what_is_not_known_is_said(dm):
    dm.new_campaign()
    dm.press("Ctrl+E")
    dm.fill("Name", "Pip")
    pack = "30 stones, quiver of 20 arrows, iron rations (1 week), scroll: sleep, web, a goat"
    dm.fill("Other gear", pack)
    assert "Not in the rulebook, so only carried: A goat." in dm.text
    dm.click("Add Pip")
    stones, arrows, rations, scroll, _ = dm["Pip"].items
    stock = dm.game.book.stock
    assert (stones.key, arrows.key) == (stock["sling"].ammunition, stock["long bow"].ammunition)
    assert [stones.quantity, arrows.quantity, rations.quantity] == [30, 20, 7]
    assert scroll.spells == ("Sleep", "Web")


def order(dm, text):
    """Pasted, since with no window manager the list of suggestions takes the keyboard with it."""
    dm.activate()
    QApplication.clipboard().setText(text)
    dm.fill("Search the price list", "", "Ctrl+V Return")


def test_a_shopping_list_is_one_step(dm):
    ref = Referee()
    ref.add("Bruno", purse="100")
    dm.take_over(ref)
    dm.tab("Downtime")
    order(dm, "lantern, 3 oil, a camel")
    assert ("no “a camel”" in dm.prompt, dm["Bruno"].items) == (True, ())
    order(dm, "lantern, 3 oil")
    assert [item.quantity for item in dm["Bruno"].items] == [1, 3]
    assert str(dm["Bruno"].purse) == "84 gp"
    dm.press("Ctrl+Z")
    assert dm["Bruno"].items == ()
    (offer,) = dm.find("Search the price list").suggest("15 iron rations")
    assert offer.startswith("21 ")
    assert offer.endswith("45 gp")
    order(dm, offer)
    assert dm["Bruno"].items[0].quantity == 21


def test_a_fallen_friends_card_offers_whoever_has_a_potion(dm):
    ref = loose()
    ada = ref.add("Ada")
    ref.add("Bruno", hp=0, max_hp=9)
    ref.do(gear.add(ada, "potion of healing"))
    dm.take_over(ref)
    dm.dice("d6=3")
    looks = dm["Ada"].items[0].known_as.lower()
    dm.right_click(dm.piece("Bruno"), f"Ada gives: Potion of Healing ({looks})")
    assert (dm["Bruno"].hp, dm["Ada"].items) == (4, ())


def test_a_searchs_result_is_not_buried_by_its_turn(dm):
    ref = Referee()
    ref.add("Ada")
    dm.take_over(ref)
    dm.tab("Explore")
    dm.dice("d6=1")
    dm.press("S")
    assert "and succeeds." in dm.find("Latest result", QLabel).text()


def test_the_report_is_at_hand_when_the_session_ends(sample):
    sample.menu("Campaign", "Judge and end the session")
    sample.click("Report")
    assert "Session report" in sample.text


def test_the_dm_is_told_when_the_app_will_double_a_called_total(dm):
    ref = loose()
    ada = ref.add("Ada", gear=["sword"])
    ref.do(gear.add(ada, "potion of giant strength"))
    potion = ref[ada].items[-1]
    ref.do(using.use(ada, using.usable(ref.game, ref[ada])[0].mark, potion.id))
    ref.monsters("orc", 8)
    ref.next_round()
    ref.change(dice_mode="totals")
    dm.take_over(ref)
    assert "Give the plain damage: the app doubles it." in dm.text
