import pytest

from rules.model.money import Purse
from tests.ui.party.steps import open_sheet, scrolls_sideways, seat, value


@pytest.fixture
def dm(dm):
    dm.new_campaign()
    seat(dm, "Bruno", "fighter", hp=8, gear=("chain", "sword"))
    seat(dm, "Osric", "magic-user", hp=3)
    open_sheet(dm, "Bruno")
    return dm


def test_figures_are_edited_in_place_and_what_derives_from_them_follows(dm):
    dm.enter("DEX", 16)
    dm.enter("Magic plus of Chain mail", "+1")
    assert "AC: Chain mail +1 4 −2 DEX = 2" in dm.text
    dm.enter("AC", 0)
    assert value(dm, "AC") == "0"
    dm.enter("AC", "")
    assert value(dm, "AC") == "2"
    dm.enter("STR", 19)
    assert "from 3 to 18" in dm.prompt
    dm.enter("Hit points", "5 / 9")
    dm.fill("Notes", "Afraid of geese")
    dm.click("Chain mail +1 in use")
    assert (value(dm, "AC"), value(dm, "Move")) == ("7", "120")
    dm.press("Ctrl+Z")
    assert value(dm, "Move") == "60"
    dm.press("Ctrl+Shift+Z")
    assert (value(dm, "Move"), dm["Bruno"].hp, dm["Bruno"].notes) == ("120", 5, "Afraid of geese")


def test_coin_and_gear_change_hands(dm):
    for typed, count in (("30", 30), ("+20", 50), ("50-5", 45), ("-46", 45), ("lots", 45)):
        dm.enter("gp", typed)
        assert dm["Bruno"].purse.gp == count
    dm.click("Give coin")
    dm.enter("Sum", "12 gp")
    assert (dm["Bruno"].purse, dm["Osric"].purse) == (Purse(gp=33), Purse(gp=12))
    dm.enter("Add an item", "ruby 500 gp")
    dm.menu("Options of Ruby", "Give to", "Osric")
    ruby = dm["Osric"].items[-1]
    assert (ruby.name, ruby.kind, ruby.price) == ("Ruby", "valuable", 50_000)
    dm.enter("Add an item", "3 torches")
    dm.enter("Quantity of Torch", 0)
    assert not dm["Bruno"].carried("torch")


def test_a_debt_is_added_paid_in_part_and_forgiven(dm):
    dm.enter("gp", 10)
    dm.click("Add a debt")
    dm.fill("Sum", 30)
    dm.enter("Reason", "A wager")
    dm.click("Pay: A wager")
    assert "Owes 20 gp: A wager" in dm.text
    dm.click("Forgive: A wager")
    assert not dm["Bruno"].debts


def test_a_class_limit_is_a_refusal_that_can_be_overruled(dm):
    open_sheet(dm, "Osric")
    dm.enter("Add an item", "plate")
    dm.click("Plate mail in use")
    assert "A magic-user may not use: plate mail." in dm.prompt
    dm.press("Return")
    assert not dm.find("Plate mail in use").isChecked()
    dm.click("Plate mail in use")
    dm.click("Allow anyway")
    assert value(dm, "AC") == "3"
    assert "not allowed" in dm.text


def test_a_wound_is_shown_against_the_original_score(dm):
    dm.enter("DEX", 13)
    dm.menu("More", "Add a wound…")
    dm.choose("Lowers", "DEX")
    dm.enter("Wound", "A crushed hand")
    assert (value(dm, "DEX"), value(dm, "AC")) == ("13", "5")
    assert "→ 12" in dm.text
    dm.click("Remove A crushed hand")
    assert value(dm, "AC") == "4"


def test_a_level_is_gained_with_a_reroll_and_drained_with_its_own_die(dm):
    dm.enter("XP", "2,000")
    dm.dice("d8=1,2")
    dm.click("Gain a level")
    assert (value(dm, "Level"), value(dm, "Hit points")) == ("2", "10 / 10")
    assert "2,000 to level 3" in dm.text
    dm.menu("More", "Drain a level")
    assert (value(dm, "Level"), value(dm, "Hit points"), value(dm, "XP")) == ("1", "8 / 8", "1,000")


def test_spells_are_learned_prepared_and_cast(dm):
    open_sheet(dm, "Osric")
    for name in dm["Osric"].spell_book:
        dm.menu("Spell book", "Take out", name)
    dm.menu("Spell book", "Add a spell of level 1", "Shield")
    dm.enter("XP", 2500)
    dm.dice("d4=3")
    dm.click("Gain a level")
    dm.choose("Choice", "Light")
    dm.click("OK")
    assert "In the book: Shield and Light." in dm.text
    dm.menu("Slot 1", "Empty the slot")
    dm.menu("Slot 1", "Light")
    dm.menu("Prepare a spell of level 1", "Shield")
    dm.click("Cast Shield")
    dm.click("Cast")
    assert "1 of 2 ready" in dm.text
    assert value(dm, "AC") == "4"
    dm.menu("Slot 2", "Mark as ready")
    assert "2 of 2 ready" in dm.text


def test_saves_and_thief_skills_are_rolled_from_the_sheet(dm):
    dm.choose("Class", "Thief")
    dm.dice("d20=13")
    dm.click("Save against poison")
    assert "needs 13" in dm.journal
    dm.dice("d100=87")
    dm.click("Climb 87%")
    assert "d100 87" in dm.journal


def test_the_roster_keeps_tonights_party_and_the_dead(dm):
    dm.menu("More", "Mark as dead…")
    dm.enter("Cause", "a pit")
    dm.enter("Cause", "a spiked pit")
    dm.press("Esc")
    dm.click("Osric")
    assert "0 of 1 here tonight" in dm.text
    assert dm.rows("The dead and the departed") == [
        ["Bruno", "Fighter 1", "dead", "Day 1", "a spiked pit"]
    ]
    dm.click("Raise Bruno")
    assert (dm["Bruno"].hp, dm["Bruno"].fate) == (1, None)


def test_the_keyboard_opens_a_sheet_without_landing_in_a_field(dm):
    dm.press("Esc")
    for _ in range(20):
        if dm.find("Osric's sheet").hasFocus():
            break
        dm.press("Tab")
    dm.press("Return")
    assert value(dm, "Name") == "Osric"
    dm.press("Tab", "Tab")
    assert dm.find("Name").hasFocus()
    dm.press("Esc")
    assert "here tonight" in dm.text


def test_a_great_wizard_with_a_long_name_needs_no_sideways_scrolling(dm):
    name = "<b>Bob</b> & co, " + "the very long " * 3 + "name"
    open_sheet(dm, "Osric")
    dm.enter("Name", name)
    dm.enter("Level", 14)
    dm.enter("Add an item", "A wand " + "with a long story " * 3)
    for zoom in ((), ("Ctrl+=",) * 3):
        dm.press(*zoom)
        for tab in ("Party", "Alignment"):
            dm.tab(tab)
            assert not scrolls_sideways(dm)
    dm.press("Ctrl+0")
    assert dm.find(f"{name}'s history")


@pytest.mark.parametrize(("damage", "shown"), [("1d12", "d12"), ("10d6", "10d6"), ("12", "12")])
def test_a_weapons_damage_is_shown_whole(dm, damage, shown):
    dm.menu("Options of Sword", "Worth, damage and AC…")
    dm.enter("Damage", damage)
    assert shown in dm.text.split()
