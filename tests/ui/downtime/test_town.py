from rules import clock
from rules.model.character import Terms
from rules.model.creature import Wound
from tests.table import Referee
from tests.ui.downtime.scenes import carries, holds, scrolls_sideways, stage


def test_the_preview_tells_who_runs_out_and_a_friend_can_pay(dm):
    ref = Referee()
    bruno = ref.add("Bruno", purse="100")
    ref.add("Pip", purse="4 gp 15 sp")
    ref.add("Away", purse="9", present=False)
    ref.retainer("Hob", bruno, terms=Terms(100))
    stage(dm, ref, "Downtime")
    assert "5 of 7 gp" in dm.text
    assert "sleeps rough from day 6" in dm.text
    dm.menu("Who pays for Pip", "Bruno, 100 gp")
    assert "sleeps rough" not in dm.text
    dm.click("Spend 7 days")
    assert holds(dm, "Bruno", "79")
    assert holds(dm, "Hob", "7")
    assert holds(dm, "Pip", "5.5")
    assert holds(dm, "Away", "9")

    dm.click("Account")
    assert dm.rows("Payments")[0][1:] == ["Board for Pip, 7 days", "", "7 gp", "79 gp"]
    dm.choose("Whose account", "Hob")
    assert dm.rows("Payments") == [["Day 1", "Wages", "7 gp", "", "7 gp"]]


def test_ten_years_by_the_keyboard_with_a_death_clock_and_a_real_die(dm):
    ref = Referee(dice_mode="real")
    gut = Wound(0, "Body wound", 0, dies_at=ref.game.clock + 4 * clock.DAY)
    ref.add("Osric", purse="3,000", wounds=(gut,))
    stage(dm, ref, "Combat")
    dm.menu("Campaign", "Spend days in town")
    dm.type("3650")
    assert "dies on day 4" in dm.text
    dm.click("Treat Osric")
    dm.find("Days").setFocus()
    dm.press("Tab", "Return")
    assert "3,000 of 3,650 gp" in dm.text  # as it was, while the die is awaited
    dm.type("7")
    dm.press("Return")
    assert clock.day(dm.game.clock) == 3_651
    assert holds(dm, "Osric", "0")
    assert not dm["Osric"].dead


def test_a_flat_charge_a_fine_and_paying_it_off(dm):
    ref = Referee()
    ref.add("Pip", purse="4")
    ref.add("Bruno", purse="100")
    stage(dm, ref, "Downtime")
    dm.click("Charge a flat sum instead")
    dm.dice("d6=6,6,3")
    dm.enter("Sum for each", "10")
    assert dm["Pip"].owes == 3_000
    assert holds(dm, "Bruno", "90")
    assert "cannot carouse in debt" in dm.text
    assert not dm.find("Pay Pip's debt").isEnabled()
    dm.menu("Options of Pip's debt", "Paid by", "Bruno, 90 gp")
    assert "Nobody owes anything" in dm.text
    assert holds(dm, "Bruno", "60")


def test_carousing_warns_first_and_the_market_buys_and_sells(dm):
    ref = Referee()
    ref.add("Bruno", purse="300", gear=["sword"])
    stage(dm, ref, "Downtime")
    assert "55% chance of a mishap" in dm.text  # a fighter saves on 12
    dm.fill("Sum to spend", 301)
    assert "Bruno has only 300 gp." in dm.text
    dm.fill("Sum to spend", 200)
    dm.dice("d20=12")
    dm.click("Carouse for 200 gp")
    assert dm["Bruno"].xp == 200
    assert "already caroused" in dm.text

    dm.enter("Search the price list", "12 torches")
    dm.menu("Sell", "Sword, 5 gp")
    dm.press("Return")
    assert carries(dm, "Bruno", "torch") == 12
    assert holds(dm, "Bruno", "103")


def test_a_new_place_has_its_own_prices_haunt_standing_and_hirelings(dm):
    ref = Referee()
    ref.add("Bruno", purse="100")
    stage(dm, ref, "Downtime")
    dm.choose("Location", "Edit locations…")
    dm.menu("New place", "A town…")
    dm.enter("Name", "Port")
    dm.choose("Size of Port", "City")
    dm.enter("Cost of living in Port", "lots")
    assert "not a sum" in dm.prompt
    dm.enter("Cost of living in Port", "3")
    dm.enter("Wage in Port: porter", "2 gp")
    dm.click("Haunt in Port")
    dm.enter("Bruno's standing in Port", 1)
    dm.menu("Add a hireling in Port", "Porter")
    dm.click("Go to Port")
    dm.tab("Downtime")
    assert dm.game.location.rates["porter"] == 200
    assert "21 gp" in dm.text
    dm.tab("Hiring")
    assert "Visit the haunt" in dm.text
    assert "Hire, 71%" in dm.text


def test_an_empty_campaign_says_what_to_do_first(dm):
    stage(dm, Referee(), "Hiring")
    assert "Only a player character can hire" in dm.text
    dm.tab("Downtime")
    assert not dm.find("Set out on an adventure").isEnabled()
    dm.click("Go to the Party tab")
    assert dm.window.in_play.front.title == "Party"


def test_twelve_long_names_are_plain_text_and_fit_the_window(dm):
    ref = Referee()
    ref.add("<b>Bob</b> & co", purse="12,345.67")
    for number in range(4):
        lord = ref.add(f"Sir Archibald Fotheringay-Smythe of Lower Wallop {number}", purse="3")
        for hand in "AB"[: 2 - (number == 3)]:
            ref.retainer(f"Bartholomew the Long-Winded {number}{hand}", lord, terms=Terms(125))
    stage(dm, ref, "Downtime")
    assert dm.find("<b>Bob</b> & co").isChecked()
    for tab in ("Downtime", "Hiring", "Explore"):
        dm.tab(tab)
        assert not scrolls_sideways(dm), tab
    for page in ("Locations", "Set out on an adventure", "End adventure"):
        dm.menu("Campaign", page)
        assert not scrolls_sideways(dm), page


def test_too_many_of_a_listed_thing_blames_the_number(sample):
    sample.tab("Downtime")
    sample.enter("Search the price list", "9999999 ropes")
    assert "1 to 1,000" in sample.prompt
