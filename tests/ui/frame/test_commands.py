"""The palette, the list of keys and the menus, which share one registry."""

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFileDialog

from tests.ui.combat.scenes import TABLE, skirmish, target
from ui.frame import commands


def look_for(dm, text):
    dm.press("Ctrl+K")
    dm.type(text)
    return dm.rows("Matches")


def test_the_palette_finds_each_kind_of_thing(dm):
    skirmish(dm)
    wanted = {
        "end fi": ("End fight", "Fight"),
        "mirel": ("Mirela", "Character"),
        "gobl": ("Goblin", "Monster"),
        "critical hits": (None, "Table"),
        "helmets": (None, "House rule"),
    }
    for typed, (title, kind) in wanted.items():
        best = look_for(dm, typed)[:3]
        assert any(row[-1] == kind and title in (None, row[0]) for row in best), typed
        dm.press("Escape")
    assert look_for(dm, "zzzz") == []
    dm.press("Return")
    assert "Nothing has those words." in dm.text


def test_the_palette_takes_the_keyboard_and_gives_it_back(dm):
    skirmish(dm)
    dm.press("I")
    look_for(dm, "switch init")
    dm.press("Return")
    assert (dm.game.fight.next_system, dm.focus) == ("individual", TABLE)
    dm.press("Down")
    assert target(dm) == "Rat 2"


def test_f1_lists_every_key(sample):
    sample.press("F1")
    lines = sample.text.splitlines()
    for _, command in commands.every(sample.window.menus):
        assert not command.key or command.title in lines
    assert lines[lines.index("The whole group attacks") - 1] == "G"
    sample.press("Escape")
    assert sample.focus == TABLE


def test_a_tabs_commands_work_from_anywhere_and_its_keys_only_there(dm):
    skirmish(dm)
    before = dm.game.campaign
    dm.tab("Alignment")
    attack = next(a for a in dm.window.findChildren(QAction) if a.text() == "Attack")
    assert attack.shortcuts() == []  # a Mac's menus would hear it
    dm.press("A", "N")
    assert dm.game.campaign is before
    dm.dice("d20=10 d8=1")
    dm.menu("Fight", "Attack")
    assert (dm["Rat 1"].hp, dm.focus) == (4, TABLE)
    assert attack.shortcut().toString() == "A"


def test_every_command_runs_without_a_fault(sample):
    """Each finds its tab or page by name, which no type checker can follow."""
    window = sample.window
    for _, command in commands.every(window.menus):
        if command.title not in ("Quit", "Close the campaign", "Restore from backup…"):
            window.run(command)
            sample.settle()
            for dialog in sample.all(QFileDialog):
                dialog.reject()
            window.in_play.prompt.cancel()
    assert {type(each).__name__ for each in sample.all() if each.isWindow()} >= {
        "AboutWindow", "ManualWindow", "PlayerWindow",
    }  # fmt: skip
