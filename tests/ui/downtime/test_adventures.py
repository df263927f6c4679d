from rules.adventure import haul
from rules.adventure.setting_out import set_out
from rules.model.character import Terms
from tests.table import Referee
from tests.ui.downtime.scenes import holds, stage


def test_setting_out_holds_the_limit_of_two_and_closes_when_overruled(dm):
    ref = Referee()
    bruno = ref.add("Bruno", purse="5")
    ref.add("Mirela")
    for name in ("Hob", "Nob", "Lob"):
        ref.retainer(name, bruno)
    stage(dm, ref, "Downtime")
    dm.click("Set out on an adventure")
    assert "over two retainers" in dm.text
    dm.fill("Flat charge", "5")
    assert dm.text.count("will sleep rough") == 1
    dm.click("Mirela")
    dm.click("Set out with 4 characters")
    assert "only two retainers" in dm.prompt
    dm.click("Allow anyway")
    dm.tab("Downtime")
    assert "Away from" in dm.text
    assert len(dm.game.party) == 4
    assert holds(dm, "Bruno", "0")


def test_one_who_waited_outside_is_paid_and_checked_but_takes_no_share(dm):
    ref = Referee()
    bruno = ref.add("Bruno")
    hob = ref.retainer("Hob", bruno, terms=Terms(100, "day", 50))
    ref.retainer("Nob", bruno, terms=Terms(500, "adventure", 50))
    ref.do(set_out((bruno, hob)))
    ref.do(haul.add_coins("300"))
    stage(dm, ref, "Downtime")
    dm.click("End adventure")
    assert "(1 PC + 1 × ½)" in dm.text
    assert dm.text.count("58% to stay") == 2
    dm.enter("Hob's bonus", "200")
    assert "Beyond Bruno's purse" in dm.text
    dm.enter("Hob's bonus", "20")
    dm.enter("Hob's modifier", 1)
    assert "72% to stay" in dm.text

    dm.restart()
    dm.menu("Campaign", "End adventure")
    before = dm.game.campaign
    dm.dice("d6=4,4 d6=4,4")
    dm.click("Divide the spoils")
    assert [dm[name].xp for name in ("Bruno", "Hob", "Nob")] == [200, 100, 0]
    assert holds(dm, "Bruno", "174")
    assert holds(dm, "Hob", "121")
    assert holds(dm, "Nob", "5")
    assert dm["Hob"].active
    assert not dm["Nob"].active
    assert "Hob has earned experience" in dm.prompt
    dm.press("Ctrl+Z")
    assert dm.game.campaign == before


def test_gems_are_split_handed_out_or_sold_and_the_xp_stays_the_same(dm):
    ref = Referee()
    ref.do(set_out((ref.add("Bruno"), ref.add("Mirela"), ref.add("Pip"))))
    ref.do(haul.add_item("5 garnets", "100"))
    ref.do(haul.add_item("Crown", "300"))
    stage(dm, ref, "Explore")
    dm.click("End adventure")
    garnets = dm.game.campaign.adventure.items[0].title
    dm.menu(f"Options of {garnets}", "Split…")
    dm.enter("Set apart", 2)
    assert [item.quantity for item in dm.game.campaign.adventure.items] == [3, 2, 1]
    dm.click("Sell the treasure for 800 gp")
    assert "800 XP" in dm.text
    assert "266 gp 6 sp 6 cp" in dm.text
    dm.press("Ctrl+Z")

    dm.click("Pip")
    dm.choose(f"Who takes {garnets}", "Mirela")
    dm.menu("Options of Crown", "Sell it for coin")
    dm.enter("Mirela's share", "50%")
    dm.click("Divide the spoils")
    assert [dm[name].xp for name in ("Bruno", "Mirela", "Pip")] == [400, 400, 0]
    assert holds(dm, "Bruno", "200")
    assert holds(dm, "Mirela", "100")
    assert (dm["Bruno"].items, dm["Mirela"].items[0].quantity) == ((), 3)
    assert [item.quantity for item in dm.game.campaign.fund.items] == [2]
