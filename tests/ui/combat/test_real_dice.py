from tests.table import MONSTERS_FIRST
from tests.ui.combat.scenes import TABLE, skirmish


def counts(dm):
    return [dm.game.place(dm[name].id).count for name in ("Bruno", "Mirela", "Rat 1", "Rat 3")]


def test_a_real_attack_refuses_an_impossible_face(dm):
    skirmish(dm, dice="real")
    dm.press("A")
    assert dm.focus == "Die"
    assert dm.piece("Bruno").accessibleDescription() == "up"
    dm.press("2", "1", "Return")
    assert "never 21" in dm.prompt
    dm.type("10")
    dm.click("Use it")
    assert "Roll the damage" in dm.prompt
    dm.press("3", "Return")
    assert (dm["Rat 1"].hp, dm.focus) == (2, TABLE)


def test_enter_has_the_app_roll_one_die_and_shift_enter_the_rest(dm):
    skirmish(dm, dice="real")
    dm.dice("d20=10")
    dm.press("A", "Return")
    assert "Roll the damage" in dm.prompt
    dm.press("Escape")
    assert (dm["Rat 1"].hp, dm.focus) == (5, TABLE)
    dm.dice("d20=10 d8=4")
    dm.press("A", "Shift+Return")
    assert dm["Rat 1"].hp == 1


def test_when_players_roll_their_own_the_app_rolls_for_monsters(dm):
    skirmish(dm, MONSTERS_FIRST, rats=(5,), dice="players")
    dm.dice("d20=10 d6=2")
    dm.press("A")
    assert (dm["Bruno"].hp, dm.prompt) == (6, "")
    dm.press("A")
    assert "Bruno attacks Rat" in dm.prompt


def test_initiative_is_one_grid_and_space_tab_or_enter_moves_on(dm):
    skirmish(dm, None, dice="real", initiative="individual")
    for step in ("Space", "Tab", "Return"):
        dm.press("N", "N")  # one too many
        assert "All have acted" not in dm.text
        dm.press("3", step, "5", step, "1", "Return")
        assert (counts(dm), dm.focus) == ([3, 5, 1, 1], TABLE)
        dm.press("Ctrl+Z")


def test_the_grid_points_at_a_bad_face_and_rolls_the_rest(dm):
    skirmish(dm, None, dice="real", initiative="individual")
    dm.press("N", "7", "Tab", "2")
    dm.click("Roll the rest")
    assert "never 7" in dm.prompt
    assert dm.focus == "Bruno"
    dm.dice("d6=4")
    dm.type("6")
    dm.click("Roll the rest")
    assert counts(dm) == [6, 2, 4, 4]


def test_an_open_question_survives_quitting(dm):
    skirmish(dm, dice="real")
    dm.press("A", "1", "5", "Return")
    dm.restart()
    assert "Bruno hits Rat 1. Roll the damage." in dm.prompt
    dm.press("5", "Return")
    assert dm["Rat 1"].dead
