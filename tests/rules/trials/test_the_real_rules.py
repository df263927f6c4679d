"""A trial is a fight like any other, whatever it skips or remembers."""

from random import Random

import pytest

from rules.combat import muster
from rules.engine import Game, memory
from rules.refusal import Refusal
from rules.trials import scene
from rules.trials.plan import Plan
from tests import moves
from tests.table import BOOK
from tests.trials import (
    against,
    any_party,
    outcomes,
    six_fighters,
    through_the_controller,
    unplayed,
)

KINDS = [*BOOK.monsters, *(key for key, each in BOOK.others.items() if each.members)]


def any_fight(key):
    chance = Random(key)
    count = chance.choice(["1", "2", "1d6"]) if key in BOOK.monsters else "1"
    setting = against(any_party(chance), key, count)
    plan = Plan(flees=chance.choice(["never", "first", "half"]), whole_party=chance.random() < 0.5)
    plan = setting.suit(plan)
    return setting, plan.but(ground=chance.choice([plan.ground, "corridor"]))


def assert_it_replays(setting, plan, number=0):
    played, replayed = through_the_controller(setting, plan, number)
    assert replayed.but(sessions=played.campaign.sessions) == played.campaign
    assert not played.session.entries


@pytest.mark.parametrize("key", KINDS)
def test_replayed_through_the_controller_it_ends_the_same(key):
    assert_it_replays(*any_fight(key))


@pytest.mark.parametrize("seed", range(8))
def test_so_does_one_from_any_moment_of_play(seed):
    chance, tried = Random(seed), 0
    ref = moves.scene(seed, initiative=("side", "individual")[seed % 2])
    ref.do(muster.add_monsters("6 orcs and a ghoul"))
    for step in range(40):
        try:
            moves.play(ref, chance, chance.choice(moves.fight_moves(ref.game, chance))())
            setting = scene.of_fight(Game(ref.controller.campaign, BOOK))
        except (IndexError, Refusal):
            continue
        if step % 2:
            assert_it_replays(setting, setting.suit(Plan()), step)
            tried += 1
    assert tried


@pytest.mark.parametrize("key", KINDS[::6])
def test_its_journal_tells_of_the_same_fight(key):
    assert unplayed(*any_fight(key), worded=True).run() == unplayed(*any_fight(key)).run()


@pytest.mark.parametrize("key", KINDS[1::4])
def test_nothing_that_is_remembered_changes_a_word(key, monkeypatch):
    def journals():
        trials = [unplayed(setting, plan, number, worded=True) for number in range(3)]
        return [(trial.run(), trial.campaign) for trial in trials]

    setting, plan = any_fight(key)
    remembered = journals()
    monkeypatch.setattr(memory.Memory, "get", lambda self, key: None)
    assert journals() == remembered


def test_criticals_wounds_and_morale_all_come_into_it():
    setting = against(six_fighters(), "orc", "8")
    trials = [unplayed(setting, number=number, worded=True) for number in range(20)]
    text = " ".join(e.text for trial in trials if trial.run() for e in trial.session.entries)
    for words in ("Critical hit by", "fails to save against death", "lose heart", "stand firm"):
        assert words in text


def test_a_trial_does_not_depend_on_those_before_it():
    setting = against(six_fighters(), "orc", "2d6")
    assert outcomes(setting, times=30)[29] == unplayed(setting, number=29).run()
    assert outcomes(setting, times=30, seed=2) != outcomes(setting, times=30)
