"""The board: edits, crowds, odd names and little room."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QLabel, QPushButton, QWidget

from rules.creatures import status
from rules.model.creature import Prepared
from tests.table import Referee, dummy
from tests.ui.combat.scenes import TABLE, skirmish, up

BOB = "<b>Bob</b> & co"


def test_figures_are_edited_in_place_and_undone_by_name(dm):
    skirmish(dm)
    dm.enter("AC", "0")
    assert "needs 19 (10%)" in dm.text
    dm.click_on("Rat 1", double=True)
    dm.press("2", "Return")
    assert (dm["Rat 1"].hp, dm.focus) == (2, TABLE)
    dm.press("Ctrl+Z")
    assert dm["Rat 1"].hp == 5
    dm.press("Ctrl+Shift+Z")
    assert dm["Rat 1"].hp == 2
    dm.click_on("Rat 1", double=True)
    dm.press("X", "Return")
    assert "not a whole number" in dm.prompt


def test_the_table_stays_put_from_the_first_action_on_and_when_something_falls_due(dm):
    ref = Referee()
    ref.add("Bruno", gear=["sword"])
    ref.add("Mirela", gear=["mace"])
    ref.monsters(dummy("Rat", morale=7), 1, 1, 1)
    ref.next_round()
    dm.take_over(ref)
    dm.restart()
    tops = [dm.find(TABLE).mapTo(dm.window, QPoint()).y()]
    for dice in ("d20=2", "d20=19 d6=3"):
        dm.dice(dice)
        dm.click("Attack")
        tops.append(dm.find(TABLE).mapTo(dm.window, QPoint()).y())
    assert "The monsters waver" in dm.prompt
    assert tops == [tops[0]] * 3


def test_names_are_plain_text(dm):
    skirmish(dm, name=BOB, dice="real")
    assert up(dm) == BOB
    dm.press("A")
    assert f"{BOB} attacks Rat 1." in dm.prompt
    assert {label.textFormat() for label in dm.all(QLabel)} == {Qt.TextFormat.PlainText}
    dm.press("2", "Return")
    assert f"{BOB} misses Rat 1." in dm.journal
    assert dm.find(f"Undo {BOB}'s attack").text() == "Undo <b>Bob</b> && co's attack"
    tips = [w.toolTip() for w in dm.all(QWidget)]
    tips.append(dm.piece(BOB).toolTip())
    assert "&lt;b&gt;Bob" in tips[-1]
    assert not [tip for tip in tips if "<b>" in tip]


def test_an_attack_shows_what_is_added_to_its_die(dm):
    ref = Referee()
    ref.add("Bruno", gear=["sword"], STR=16)
    ref.add("Pip", gear=["short bow"], STR=16)
    dm.take_over(ref)
    assert "Sword d8+2" in dm.shows("Bruno")
    assert "Short bow d6 ·" in dm.shows("Pip")


def test_a_spell_is_aimed_at_a_number_of_a_crowd(dm):
    ref = Referee()
    ref.add("Osric", "magic-user", prepared=(Prepared("Sleep"),))
    ref.monsters(dummy("Rat"), *[1] * 40)
    ref.next_round()
    dm.take_over(ref)
    dm.click_on("Rat 30")
    dm.press("C")
    assert dm.find("Rats").value() == 40
    dm.fill("Rats", 2)
    dm.dice("d8=8,8")
    dm.click("Cast")
    assert {foe.name for foe in dm.game.fight.foes if foe.has("asleep")} == {"Rat 1", "Rat 30"}


def test_controls_fit_where_there_is_little_room(dm):
    skirmish(dm, name="Sir Reginald Featherstonehaugh the Unready")
    for width in (1366, 1000, 900):
        dm.window.resize(width, 768)
        dm.settle()
        assert dm.window.width() == width
        assert dm.find(TABLE).horizontalScrollBar().maximum() == 0
        for name in ("Attack", "Damage", "More", "Pass", "End fight"):
            button = dm.find(name, QPushButton)
            assert button.width() >= button.sizeHint().width(), name
            assert button.visibleRegion().boundingRect() == button.rect(), name


def test_an_empty_campaign_starts_at_the_party(dm):
    dm.new_campaign()
    dm.press("Return")
    dm.type("Bruno")
    dm.press("Return", "Escape")
    assert (up(dm), dm.focus) == ("Bruno", TABLE)


def test_one_slain_on_a_shared_count_can_still_be_chosen_as_a_target(dm):
    skirmish(dm, "d6=2,2,5", initiative="individual")
    dm.window.desk.perform(status.set_fate((dm["Rat 1"].id,), "dead"))
    dm.click_on("Rat 1")
    dm.dice("d20=15 d8=3")
    dm.click("Attack")
    assert "Bruno hits Rat 1 for 3." in dm.journal
