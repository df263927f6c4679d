from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from rules.explore import marching
from rules.model.character import Terms
from rules.model.creature import Prepared
from tests.dm import LEFT, PLAIN
from tests.table import Referee
from tests.ui.downtime.scenes import carries, holds, scrolls_sideways, stage


def order(dm):
    return ["".join(c.name[0] for c in rank) for rank in marching.ranks(dm.game)]


def drag(dm, name, onto, across=0, down=0):
    """To the middle of another's place, or so many places from it."""
    walker, target = dm.find(name), dm.find(onto)
    beside = QPoint(across * target.width(), down * target.height())
    goal = target.mapToGlobal(target.rect().center() + beside)
    QTest.mousePress(walker, LEFT, PLAIN, walker.rect().center())
    QTest.mouseMove(walker, walker.mapFromGlobal(goal))
    QTest.mouseRelease(walker, LEFT, PLAIN, walker.mapFromGlobal(goal))
    dm.settle()


def test_the_marching_order_is_dragged_and_keyed_and_becomes_the_formation(dm):
    ref = Referee()
    for name, armour in (("Ada", ["plate"]), ("Bo", ["chain"]), ("Cy", ["leather"]), ("Di", [])):
        ref.add(name, gear=armour)
    stage(dm, ref, "Explore")
    dm.click("Form up, two abreast")
    assert order(dm) == ["AB", "CD"]
    drag(dm, "Di, rank 2", "Ada, rank 1")
    assert order(dm) == ["BD", "AC"]
    drag(dm, "Cy, rank 2", "Di, rank 1", across=1)
    assert order(dm) == ["BCD", "A"]
    drag(dm, "Di, rank 1", "Ada, rank 2", down=2)
    assert order(dm) == ["BC", "A", "D"]
    dm.press("Up", "Up")
    assert order(dm) == ["BCD", "A"]
    dm.press("Down", "Shift+Up")
    assert order(dm) == ["BD", "AC"]

    dm.enter("Prepare an encounter", "Guard room: 2 orcs")
    dm.click("Meet them")
    assert [dm.game.place(dm[name].id).rank for name in ("Bo", "Ada")] == [1, 2]
    dm.tab("Explore")
    assert not dm.find("Next turn").isEnabled()
    dm.click("Back to the fight")
    assert dm.window.in_play.front.title == "Combat"


def test_the_best_at_a_thing_tries_it_and_a_search_takes_a_turn(dm):
    ref = Referee()
    ref.add("Bruno", STR=16)
    ref.add("Lia", "elf")
    ref.add("Tam", "thief", gear=["thieves' tools"])
    stage(dm, ref, "Explore")
    assert "4 in 6 · Bruno" in dm.text
    dm.dice("d6=4 d6=3 d100=15 d6=2")
    dm.press("D", "S")
    dm.click("Open locks 15%")
    dm.menu("Who is to listen", "Bruno, 1 in 6")
    for line in (
        "Bruno tries to force a door, and succeeds",
        "Lia tries to search for secret doors, and fails",
        "Tam tries to open locks, and succeeds",
        "Bruno tries to listen, and fails",
    ):
        assert line in dm.journal
    assert "Turn 1" in dm.text


def test_a_spell_comes_back_in_camp_and_the_road_costs_rations_and_wages(dm):
    ref = Referee()
    cure = (Prepared("Cure Light Wounds"),)
    ada = ref.add(
        "Ada", "cleric", 2, hp=2, max_hp=9, purse="10", prepared=cure, gear=["iron rations"]
    )
    ref.retainer("Hob", ada, terms=Terms(100))
    stage(dm, ref, "Explore")
    dm.menu("Cast a prepared spell", "Ada: Cure Light Wounds")
    dm.dice("d100=50 d6=3")
    dm.click("Cast")
    assert dm["Ada"].hp == 6
    assert dm["Ada"].prepared[0].spent
    dm.click("Camp")
    assert not dm["Ada"].prepared[0].spent
    assert dm.game.calendar.when(dm.game.clock) == "Day 2, 08:00"
    dm.click("Travel…")
    dm.enter("Days", 2)
    assert carries(dm, "Ada", "iron rations") == 1
    assert holds(dm, "Ada", "7")
    assert "Rations for 2 days: Ada and Hob." in dm.journal


def test_treasure_is_rolled_into_the_haul_and_its_magic_is_named(dm):
    ref = Referee()
    ref.add("Bruno")
    stage(dm, ref, "Explore")
    dm.click("Roll treasure")
    dm.fill("Creatures", 2)
    dm.dice("d4=1,2,3,4")
    dm.enter("Type", "S")
    assert dm.find("Coins of the haul").text() == "10 gp"
    dm.click("Roll treasure")
    dm.dice("d100=50 d4=1 d8=4")
    dm.enter("Type", "O")
    dm.menu("Options of Cursed Scroll", "Name it…")
    dm.enter("What", "Scroll of Web")
    dm.menu("Options of Spell Scroll", "Hand over now", "Bruno")
    assert [(item.spells, item.seen.name) for item in dm["Bruno"].items] == [(("Web",), "Scroll")]


def test_the_sample_fits_a_laptop_when_zoomed(sample):
    sample.press("Ctrl+=", "Ctrl+=")
    for tab in ("Downtime", "Hiring", "Explore"):
        sample.tab(tab)
        assert not scrolls_sideways(sample), tab
    sample.press("Ctrl+0")
