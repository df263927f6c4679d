import pytest

from rules.engine import figures
from tests.ui.party.steps import REAL, answer, draft, roll_scores, value

# The hit die, and how many spells the first book holds.
CLASSES = {
    "Cleric": (6, 0), "Dwarf": (8, 0), "Elf": (6, 1), "Fighter": (8, 0), "Halfling": (6, 0),
    "Magic-user": (4, 3), "Thief": (4, 0), "Thief-dabbler": (4, 1),
}  # fmt: skip


@pytest.fixture
def dm(dm):
    dm.new_campaign()
    return dm


def test_every_class_is_rolled_up_with_the_apps_dice(dm):
    for calling, (die, spells) in CLASSES.items():
        roll_scores(dm, *[10] * 6)
        dm.click(calling)
        while dm.window.desk.controller.question:
            dm.press("Return")
        dm.click("Best kit")
        dm.click(f"Add {draft(dm).name} to the party")
        new = dm.game.roster[-1]
        assert figures.title(dm.game, new) == f"{calling} 1"
        assert 3 <= new.hp <= die
        assert len(new.spell_book) == spells
        assert figures.in_hand(new)
        assert value(dm, "Name") == new.name
        dm.press("Esc")
    assert "8 of 8 here tonight" in dm.text


def test_a_fighter_is_rolled_up_with_real_dice(dm):
    dm.choose("Who rolls", REAL)
    dm.tab("Party")
    dm.click("Roll up a character")
    for ability, total in {"STR": 15, "INT": 11, "WIS": 10, "DEX": 9, "CON": 16, "CHA": 8}.items():
        dm.fill(ability, total)
    dm.press("Return")
    dm.click("Fighter")
    answer(dm, 2)
    assert "shows 2: roll it again" in dm.prompt
    answer(dm, 5, 11, 1)
    assert "7 hp" in dm.text
    assert draft(dm).draft.gold == 110

    dm.click("INT −2, STR +1")
    assert (value(dm, "STR"), value(dm, "INT")) == ("16", "9")
    assert "No score can be traded" in dm.text
    dm.enter("Search the price list", "chain")
    dm.enter("Search the price list", "12 torches")
    assert "68 gp left" in dm.text
    dm.fill("Name", "Bruno")
    dm.fill("Player", "Sam")
    dm.click("Add Bruno to the party")
    assert (value(dm, "Hit points"), value(dm, "AC"), value(dm, "Move")) == ("7 / 7", "5", "60")
    assert dm["Bruno"].player == "Sam"


def test_a_magic_users_spells_come_from_three_lists_and_can_be_picked(dm):
    roll_scores(dm, *[10] * 6)
    dm.choose("Who rolls", REAL)
    dm.click("Magic-user")
    answer(dm, 3, 10)
    for kind, face in {"Offensive": 3, "Defensive": 4, "Utility": 2}.items():
        dm.fill(kind, face)
    dm.press("Return")
    answer(dm, 1)
    assert draft(dm).spell_book == ("Magic Missile", "Shield", "Floating Disc")
    dm.choose("Offensive", "Sleep")
    assert draft(dm).spell_book[0] == draft(dm).prepared[0].name == "Sleep"


def test_a_barred_class_says_why_and_can_be_allowed(dm):
    roll_scores(dm, 10, 10, 10, 10, 8, 10)
    assert "needs CON\N{NO-BREAK SPACE}9" in dm.text
    dm.click("Dwarf")
    dm.click("Allow anyway")
    assert draft(dm).calling == "dwarf"


def test_a_hopeless_character_is_rolled_again_on_the_same_page(dm):
    roll_scores(dm, 6, 6, 12, 12, 12, 12)
    assert "Hopeless" in dm.text
    dm.dice("d6=" + ",".join("4" * 18))
    dm.click("Roll again")
    assert value(dm, "STR") == "12"
    assert "Hopeless" not in dm.text
    dm.press("Ctrl+Z")
    assert value(dm, "STR") == "6"


def test_what_was_typed_outlasts_a_change_of_mind_and_a_restart(dm):
    roll_scores(dm, *[10] * 6)
    dm.click("Fighter")
    name = value(dm, "Name")
    dm.click("Cleric")
    dm.enter("God", "Old Tom")
    dm.click("Good")
    dm.restart()
    dm.tab("Party")
    dm.click("Go on rolling up")
    assert (value(dm, "Name"), value(dm, "God")) == (name, "Old Tom")
    assert draft(dm).soul.faith == "good"
    dm.click("Discard")
    assert "Nobody yet" in dm.text


def test_goods_on_credit_are_shown_and_putting_them_back_clears_the_debt(dm):
    roll_scores(dm, *[10] * 6)
    dm.click("Fighter")
    dm.enter("Starting gold", 50)
    dm.enter("Hit die", 8)
    dm.enter("Search the price list", "plate")
    dm.click("Allow anyway")
    assert "Owes 10 gp" in dm.text
    dm.click("Put back Plate mail")
    assert (draft(dm).purse.gp, draft(dm).debts, draft(dm).hp_rolls) == (50, (), (8,))


def test_a_random_character_takes_one_click_whoever_rolls(dm):
    dm.choose("Who rolls", REAL)
    dm.tab("Party")
    dm.click("Random character")
    (new,) = dm.game.roster
    assert value(dm, "Name") == new.name
    dm.press("Ctrl+Z")
    assert "Nobody yet" in dm.text
