"""No field drops, rereads or wipes what was typed."""

import pytest
from PySide6.QtWidgets import QApplication

from tests.data.store.shelf import read
from tests.ui.combat.scenes import skirmish
from tests.ui.material import paste
from tests.ui.party.steps import open_sheet, seat, value


@pytest.fixture
def sheet(dm):
    dm.new_campaign()
    seat(dm, "Bruno", "fighter", hp=8, xp=335, gear=("torch",))
    seat(dm, "Ada", "thief", hp=4)
    open_sheet(dm, "Bruno")
    return dm


def test_letters_in_a_die_are_kept_and_refused(dm):
    skirmish(dm, dice="real").press("A")
    dm.type("AX 4")
    dm.press("Return")
    assert (value(dm, "Die"), "“AX 4” is not a result" in dm.prompt) == ("AX 4", True)
    assert "misses" not in dm.journal


def test_and_in_a_grid_of_dice(dm):
    skirmish(dm, None, dice="real", initiative="individual").press("N")
    dm.type("AC 4")
    dm.press("Return")
    assert (value(dm, "Bruno"), dm.focus) == ("AC 4", "Bruno")


def test_an_extra_n_is_left_out_in_so_many_words(dm):
    skirmish(dm, None, dice="real").press("N", "N", "3")
    assert (value(dm, "Party"), "The extra N is left out." in dm.prompt) == ("3", True)


@pytest.mark.parametrize(
    ("field", "text", "shown"),
    [
        ("XP", "+180", "515"), ("XP", "-35", "300"), ("Hit points", "-2", "6 / 8"),
        ("Hit points", "=-2", "−2 / 8"), ("Quantity of Torch", "+2", "×8"),
        ("Quantity of Torch", "-1", "×5"), ("Level", "+1", "2"), ("STR", "-1", "9"),
        ("Move", "-30", "90"), ("AC", "-2", "−2"), ("STR modifier", "+2", "+2"),
    ],
)  # fmt: skip
def test_a_sign_is_a_change_except_in_ac_and_modifiers(sheet, field, text, shown):
    sheet.enter(field, text)
    assert value(sheet, field) == shown


@pytest.mark.parametrize("field", ["XP", "gp"])
def test_a_refused_figure_stays_until_it_is_mended_or_escaped(sheet, field):
    before, old = sheet["Bruno"], value(sheet, field)
    sheet.enter(field, "335 180")
    assert "could be one number or two" in sheet.prompt
    assert (sheet["Bruno"], value(sheet, field)) == (before, "335 180")
    sheet.press("Escape")
    assert (value(sheet, field), sheet.prompt) == (old, "")


def test_refused_hit_points_stay_to_be_mended(dm):
    skirmish(dm).click_on("Rat 1", double=True)
    dm.type("two")
    dm.press("Return")
    assert QApplication.focusWidget().text() == "two"
    dm.press("Ctrl+A")
    dm.type("-2")
    dm.press("Return")
    assert dm["Rat 1"].hp == 3


@pytest.mark.parametrize("ending", ["Return", "Escape"])
def test_notes_typed_while_a_question_is_open_are_saved(sheet, ending):
    sheet.choose("Who rolls", "Dice: all dice are real")
    sheet.click("Save against poison")
    sheet.fill("Notes", "Owes the ferryman", "Tab")
    assert read(sheet.path).characters[0].notes == "Owes the ferryman"
    sheet.fill("Die", "15", ending)
    assert ("Bruno saves" in sheet.journal) == (ending == "Return")
    assert sheet.find("Notes").toPlainText() == sheet["Bruno"].notes == "Owes the ferryman"


def test_notes_that_are_too_long_are_kept_to_be_cut_and_stay_with_their_character(sheet):
    sheet.fill("Notes", "")
    paste(sheet, long := "x" * 10_001)
    sheet.press("Tab")
    assert "that is 1 over" in sheet.prompt
    open_sheet(sheet, "Ada")
    assert sheet.find("Notes").toPlainText() == ""
    sheet.press("Ctrl+Q")
    assert "What was typed in “Notes” was refused" in sheet.text
    open_sheet(sheet, "Bruno")
    assert sheet.find("Notes").toPlainText() == long
    sheet.find("Notes").setFocus()
    sheet.press("Delete", "Tab")
    assert (sheet["Bruno"].notes, sheet["Ada"].notes) == (long[1:], "")


@pytest.mark.parametrize(("key", "control"), [("K", "Unit"), ("H", "Magical"), ("S", "Against")])
def test_letters_in_a_form_are_not_commands(dm, key, control):
    before = skirmish(dm).game.campaign
    dm.press(key)
    dm.find(control).setFocus()
    dm.press("A", "N")
    assert (dm.game.campaign, dm.focus) == (before, control)


def test_nor_are_they_in_the_spell_list(sample):
    sample.tab("Party")
    sample.click("Quillon's sheet")
    sample.click("Cast Sleep")
    sample.tab("Combat")
    before = sample.game.campaign
    sample.press("A")
    assert (sample.game.campaign, sample.focus) == (before, "Spell")


def test_the_tip_on_behind_promises_what_the_rules_give(dm):
    tip = skirmish(dm).find("Behind").toolTip()
    assert "shield" in tip
    assert "+" not in tip


@pytest.mark.parametrize("by_key", [True, False])
def test_a_number_out_of_range_is_refused_and_not_cut_short(dm, by_key):
    before = skirmish(dm).game.campaign
    dm.press("S")
    dm.fill("Modifier", "200")
    dm.press("Return") if by_key else dm.click("Roll the save")
    assert "Modifier is from −20 to 20, and “200” is not." in dm.prompt
    assert dm.game.campaign == before


@pytest.mark.parametrize("key", ["Tab", "Return"])
def test_a_refused_number_leaves_none_of_its_digits_behind(dm, key):
    skirmish(dm).fill("Modifier to hit", "3", key)
    dm.fill("Modifier to hit", "250", key)
    assert dm.find("Modifier to hit").value() == 3


def test_a_modifier_typed_over_one_of_the_other_sign_is_read_as_typed(dm):
    assert skirmish(dm).find("Modifier to hit").text() == "+0"
    for typed, shown in [("-12", "-12"), ("10", "+10"), ("-1", "-1"), ("+14", "+14")]:
        dm.fill("Modifier to hit", typed, "Tab")
        assert dm.find("Modifier to hit").text() == shown


def test_what_is_typed_first_in_a_sale_is_the_price(sheet):
    sheet.menu("Options of Torch", "Sell…")
    sheet.type("200")
    sheet.press("Return")
    assert str(sheet["Bruno"].purse) == "200 gp"
