"""Whatever is done, the campaign can be saved, and so can an action that waits at a question."""

from random import Random

import msgspec
import pytest
from hypothesis import given

from data.store import references
from rules.adventure import division
from rules.combat import muster
from rules.creatures import edits
from rules.engine import Action
from rules.engine.actions import PROCEDURES
from rules.explore import turns
from rules.homebrew import writing
from rules.model.campaign import Campaign
from rules.model.homebrew import OwnRule
from rules.views import due
from tests.brews import Brewer
from tests.chance import SEEDS, loose, quick
from tests.moves import assert_it_resumes, moves, play, reloaded, scene, wander
from tests.table import BOOK

PACKAGES = (
    "characters", "alignment", "town", "adventure", "explore", "magic", "sessions", "tables",
    "packs", "rule_packs", "edits", "levels", "slots", "lights", "homebrew", "chronicle", "road",
    "events",
)  # fmt: skip
HOMES = {name: procedure.__module__.split(".") for name, procedure in PROCEDURES.items()}
ACTIONS = sorted(name for name, home in HOMES.items() if {*home} & {*PACKAGES})


@pytest.fixture(scope="module")
def examples():
    """Of each action, in the opening scene."""
    ref, chance, found = scene(1), Random(1), {}
    ref.do(writing.keep("rules", "", OwnRule("Ours")))
    brewing = [move for _ in range(4) for move in Brewer(ref.game, chance).moves()]
    for move in moves(ref, chance) * 4 + brewing:
        try:
            action = move()
        except IndexError:
            continue
        found.setdefault(action.name, []).append(action)
    return ref.campaign, found


@pytest.mark.parametrize("name", ACTIONS)
def test_every_action_resumes_at_each_of_its_questions(name, examples):
    campaign, found = examples
    for seed, action in enumerate(found[name]):
        saved = msgspec.json.decode(msgspec.json.encode(action.arguments))
        assert Action.restore(name, saved) == action
        ref = loose(seed, campaign=campaign)
        if seed % 2 and {"magic", "slots"} & {*HOMES[name]}:
            ref.do(muster.add_monsters("2 skeletons and 2 orcs"))
        ref.do(edits.set_dice_mode("real"))
        play(ref, Random(seed), action, lambda ref=ref: assert_it_resumes(ref))


@quick(25)
@given(SEEDS)
def test_random_play_with_real_dice_resumes_and_leaves_a_sound_campaign(seed):
    chance = Random(seed)
    ref = scene(
        seed,
        initiative=chance.choice(["side", "individual"]),
        carousing=chance.choice(["named", "rolled"]),
        lockpicking=chance.random() < 0.5,
    )
    ref.do(edits.set_dice_mode("real"))
    for action in wander(ref, chance, 60, lambda: assert_it_resumes(ref)):
        # Decoding holds every figure to its range: no purse is below zero.
        assert reloaded(ref.campaign, Campaign) == ref.campaign, action
        assert not list(references.faults(ref.campaign, BOOK)), action
        due.listed(ref.game), division.reckon(ref.game), turns.outlook(ref.game, 6)
