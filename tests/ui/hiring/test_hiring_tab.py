from rules.creatures import status
from rules.model.character import Debt, Terms
from rules.town import hiring
from tests.table import Referee
from tests.ui.downtime.scenes import carries, holds, stage


def test_three_clicks_from_an_empty_tab_to_a_retainer(dm):
    ref = Referee()
    ref.add("Bruno", purse="10")
    stage(dm, ref, "Combat")
    dm.tab("Hiring")
    assert "Nobody is waiting" in dm.text
    dm.dice("d4=2")
    dm.click("Advertise for 1 gp")
    first, _ = hiring.prospects(dm.game)
    dm.dice("d6=3,4 d6=6,6")
    dm.click(f"Hire {first.name}")
    assert dm[first.name].service.morale == 8  # 7 for Charisma 10, and 1 for a 12
    assert holds(dm, "Bruno", "9")
    assert "1 of the 4 that Charisma allows" in dm.text


def test_an_offer_shows_its_chance_and_an_insult_is_remembered(dm):
    ref = Referee(dice_mode="real")
    ref.add("Bruno")
    ref.add("Mirela", CHA=13)
    stage(dm, ref, "Hiring")
    dm.menu("More", "Add one who waits here", "Porter")
    (porter,) = hiring.prospects(dm.game)
    dm.click(f"Hire {porter.name}")
    dm.type("2")
    dm.press("Return")
    assert "Refused" in dm.text
    assert dm.game.location.standing == {dm["Bruno"].id: -1}

    dm.choose("Employer", "Mirela")
    dm.click(f"Make {porter.name} an offer")
    assert "71% to say yes (+1 CHA)" in dm.prompt
    dm.fill("Wage", "10 gp")
    assert "96% to say yes (+1 CHA, +2 offer)" in dm.prompt
    dm.press("Return")
    dm.type("6")
    dm.press("Return")
    assert dm[porter.name].service.terms.wage == 1_000


def test_a_retainer_is_checked_paid_equipped_passed_on_and_dismissed(dm):
    ref = Referee()
    bruno, mirela = ref.add("Bruno", purse="20"), ref.add("Mirela")
    hob = ref.retainer("Hob", bruno, terms=Terms(50))
    ref.edit(bruno, debts=(Debt(900, 300, "Hob's wages", 0, hob),))
    stage(dm, ref, "Hiring")
    dm.dice("d6=4,4")
    dm.click("Check Hob's morale")
    assert "Hob refuses the order" in dm.journal
    dm.menu("Options of Hob", "Pay what is owed")
    dm.menu("Options of Hob", "Equip, at Bruno's cost", "Weapons", "Sword, 10 gp")
    assert holds(dm, "Hob", "3")
    assert holds(dm, "Bruno", "7")
    assert carries(dm, "Hob", "sword")
    dm.menu("Options of Hob", "Wage, share and morale…")
    dm.enter("Morale", 9)
    dm.click("Hob")
    assert (dm["Hob"].service.morale, dm["Hob"].service.waits) == (9, True)
    dm.menu("Options of Hob", "Pass to", "Mirela")
    assert (dm["Hob"].service.employer, dm["Hob"].service.morale) == (mirela, 7)
    dm.menu("Options of Hob", "Dismiss")
    assert "Nobody has a retainer yet" in dm.text


def test_a_dead_pcs_retainer_stays_home_until_offered_service_with_another(dm):
    ref = Referee()
    bruno, mirela = ref.add("Bruno"), ref.add("Mirela")
    ref.retainer("Hob", bruno, terms=Terms(50))
    ref.do(status.set_fate((bruno,), "dead"))
    stage(dm, ref, "Downtime")
    dm.click("No")
    dm.click("Set out on an adventure")
    assert "no employer" in dm.text
    assert "Set out with 1 character" in dm.text
    dm.tab("Hiring")
    dm.menu("Options of Hob", "Offer service with", "Mirela")
    dm.dice("d6=4,5")
    dm.press("Return")
    assert dm["Hob"].service.employer == mirela
