"""Trying a fight through the window, in real worker processes."""

import sys

import pytest
from PySide6.QtCore import QProcess
from PySide6.QtWidgets import QTextEdit

from data import trials
from rules.creatures import harm
from rules.dungeon import visiting, writing
from rules.explore import wandering
from rules.model.monster import Attack
from rules.model.power import Effect, Power
from rules.trials import tally
from tests.chance import loose
from tests.table import dummy
from tests.trials import outcomes, six_fighters
from tests.ui.test_secrets import MARKS, assert_no_secret, marked, readable
from ui.shared import trying

FEW = 60


@pytest.fixture
def finish(dm, qtbot):
    def wait():
        tried = trying.of(dm.window.desk)
        qtbot.waitUntil(lambda: not (tried.workers.busy or tried.reader.busy), timeout=120_000)
        dm.settle()
        return tried

    return wait


def seated(dm, ref=None, times=FEW):
    dm.take_over(ref or six_fighters())
    trying.of(dm.window.desk).trials = times
    return dm


def from_the_bestiary(dm, name="Orc", count="8"):
    dm.window.in_play.open("rulebook", "monsters", name.lower())
    dm.fill("How many", count)
    dm.click("Try the fight")


def figure(dm, name):
    return dm.find(name).accessibleDescription()


def in_a_room(dm, monsters="8 orcs", **more):
    ref = loose(campaign=six_fighters().campaign)
    ref.do(writing.prepare(monsters))
    ref.do(visiting.enter(ref.campaign.rooms[0].id))
    seated(dm, ref, **more).tab("Explore")


def test_the_samples_fight_is_tried_a_thousand_times_and_nothing_is_touched(sample, finish):
    controller = sample.window.desk.controller
    before = controller.campaign, controller.undo_name, sample.path.read_bytes(), sample.journal
    controller._die = None  # so that any roll of the campaign's would fail
    sample.click("Try the fight")
    tried = finish()
    assert "1,000 trial fights" in sample.text
    for name, test in tally.MEASURES.items():
        share = tally.share(tried.results(), test)
        assert figure(sample, name) == f"{share} {share.margin}"
    assert "%" in figure(sample, "Quillon: Dies")
    assert "Usually" in sample.text
    assert "Backstab" in sample.text
    sample.press("Escape")
    assert controller.campaign is before[0]
    assert (controller.undo_name, sample.path.read_bytes(), sample.journal) == before[1:]


def test_the_same_seed_gives_the_same_figures_on_any_number_of_cores(dm, finish):
    seated(dm)
    found = []
    for cores in (1, 3):
        trying.of(dm.window.desk).workers.cores = cores
        from_the_bestiary(dm)
        tried = finish()
        found.append([each for _, (each,) in sorted(tried.outcomes.items())])
    assert found[0] == found[1] == outcomes(tried.scene, tried.plan, FEW)
    dm.click("Try again")
    assert [each for _, (each,) in sorted(finish().outcomes.items())] != found[0]


def test_the_number_of_monsters_is_changed_and_more_are_added(dm, finish):
    from_the_bestiary(seated(dm), count="1")
    finish()
    assert figure(dm, "Nobody gets out").startswith("0%")
    dm.enter("How many: Orc", "lots")
    assert "not dice" in dm.prompt
    dm.enter("How many: Orc", "0")
    assert "not dice" not in dm.prompt
    assert "Add some monsters first" in dm.text
    dm.enter("How many: Orc", "2d4")
    dm.enter("Add monsters to the trial", "9 trolls")
    finish()
    assert "2d4 orcs and 9 trolls" in dm.text
    assert not figure(dm, "Nobody gets out").startswith("0%")


def test_with_no_fight_any_monsters_can_be_named_and_they_are_kept(dm, finish):
    seated(dm).click("Try the fight")
    dm.type("2 ogres")
    dm.press("Return", "Escape", "Y")
    assert (finish().scene.foes, dm.game.fight) == ("2 ogres", None)
    dm.click("Reset the monsters")
    assert "no monsters" in dm.text


def test_a_room_shows_its_odds_in_place_until_the_party_changes(dm, finish):
    in_a_room(dm)
    dm.click("Try the fight")
    finish()
    assert "%" in figure(dm, "The party wins")
    dm.press("F9")
    assert not [text for text in readable(dm.window) if "orcs" in text or "party wins" in text]
    dm.press("F9", "N")
    assert "have changed since" not in dm.text
    dm.window.desk.perform(harm.damage((dm["Ada"].id,), "3"))
    assert "have changed since" in dm.text
    dm.click("Try again")
    assert finish().scene.party[0].hp == 3
    assert "have changed since" not in dm.text


def test_a_bad_one_is_read_as_a_journal(dm, finish):
    in_a_room(dm)
    dm.press("Y")
    finish()
    dm.click("Read a bad one")
    finish()
    text = dm.find("The trial's journal", QTextEdit).toPlainText()
    assert "Enter: 8 orcs." in text
    assert "Dead: " in dm.text
    dm.choose("Which trials", "The party wins")
    finish()
    assert "The party wins in" in dm.text
    assert dm.find("The trial's journal", QTextEdit).toPlainText() != text
    assert "Enter: 8 orcs." not in dm.journal


def test_a_house_rule_is_compared_and_left_as_it_was(dm, finish):
    from_the_bestiary(seated(dm, times=300))
    dm.click("Compare a house rule")
    dm.choose("Rule to compare", "Shields shall be splintered")
    finish()
    assert "“Someone falls” goes from" in dm.text
    assert figure(dm, "Someone falls, now") != figure(dm, "Someone falls, changed")
    dm.choose("Rule to compare", "Initiative")
    finish()
    assert "The difference is within the noise" in dm.text
    assert dm.game.rules == six_fighters().game.rules


def test_wanderers_and_a_room_that_is_being_written_can_be_tried(dm, finish):
    in_a_room(dm, "3 ogres")
    dm.dice("d20=1")
    dm.window.desk.perform(wandering.meet_now())
    dm.press("Y")
    assert "The wanderers: " in dm.text
    dm.press("Escape")
    dm.click("Edit the room")
    dm.click("Try the fight")
    assert finish().scene.foes == "3 ogres"


def test_cancel_keeps_the_figures_so_far_and_play_goes_on_meanwhile(dm, qtbot, finish):
    in_a_room(dm, times=100_000)
    dm.click("Try the fight")
    qtbot.waitUntil(lambda: "%" in figure(dm, "The party wins"), timeout=120_000)
    dm.enter("Dice line", "A note")
    assert "A note" in dm.journal
    dm.click("Cancel the trials")
    assert "Stopped at" in dm.text
    assert "%" in figure(dm, "The party wins")
    qtbot.waitUntil(
        lambda: all(each.processId() == 0 for each in dm.window.findChildren(QProcess)),
        timeout=60_000,
    )


def test_closing_the_page_or_the_campaign_stops_the_workers(dm):
    from_the_bestiary(seated(dm, times=100_000))
    dm.press("Escape")
    assert not trying.of(dm.window.desk).workers.busy
    dm.click("Try the fight")
    workers = dm.window.findChildren(QProcess)
    dm.window.files.close()
    assert {each.state() for each in workers} == {QProcess.ProcessState.NotRunning}


def test_what_the_rules_refuse_is_said(dm, finish):
    seated(dm)
    calls = Power("Calls", "arrival", "self", (Effect("summon", "nothing", "1"),))
    dm.window.in_play.open("trial", "monster", dummy(traits=(calls,)), "1")
    finish()
    assert "The bestiary has no “nothing”" in dm.text


def test_so_is_a_worker_that_cannot_start(dm, finish, monkeypatch):
    monkeypatch.setattr(trials, "command", lambda *_: [str(dm.folder / "gone")])
    from_the_bestiary(seated(dm))
    finish()
    assert "could not be started" in dm.text


def test_one_that_dies_is_a_fault(dm, qtbot, finish, monkeypatch):
    monkeypatch.setattr(trials, "command", lambda *_: [sys.executable, "-c", "raise KeyError(7)"])
    with qtbot.captureExceptions() as faults:
        from_the_bestiary(seated(dm))
        finish()
    assert "KeyError: 7" in str(faults[0][1])


def test_users_text_stays_text(dm, finish):
    seated(dm)
    odd = dummy("<b>Odd</b>", powers="<i>sly</i>", routines=((Attack("Tail", "1"),),))
    dm.window.in_play.open("trial", "monster", odd, "1")
    finish()
    assert "&lt;i&gt;sly" in dm.text


def test_the_players_see_nothing_of_it(dm, finish):
    seated(dm, marked(1), 10).click("Player window")
    dm.activate()
    players = dm.window.in_play.players.view
    dm.click("Try the fight")
    for view in ("The odds", "Compare a house rule", "Read one", "What it assumes"):
        finish()
        dm.click(view)
        finish()
        assert MARKS.search(dm.text)
        dm.press("F9")
        assert_no_secret(readable(dm.window))
        assert "%" not in dm.text
        dm.press("F9")
    assert dm.window.in_play.players.view == players
    dm.press("Escape", "F9", "Y")
    assert "Show the secrets first" in dm.prompt
