"""Actions from every tab, with undo, redo, saving and reopening, against a real file."""

import shutil
import tempfile
from contextlib import suppress
from pathlib import Path
from random import Random

from hypothesis import settings
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from data.store import layout
from data.store.keeper import Keeper
from rules.combat import muster
from rules.controller import Controller
from rules.engine.actions import PROCEDURES
from rules.refusal import Refusal
from tests.chance import SEEDS, quick
from tests.moves import fight_moves, moves, scene
from tests.table import BOOK, TODAY


class WholePlay(RuleBasedStateMachine):
    """`history` is what Undo and Redo should walk along, and `at` is the place in it."""

    topics: set[str] = set()

    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        self.path, self.keeper = self.folder / "Test.campaign", Keeper(self.folder, BOOK)
        self.controller = None

    @initialize(seed=SEEDS)
    def begin(self, seed):
        self.chance = chance = Random(seed)
        ref = scene(seed, initiative=chance.choice(["side", "individual"]), helmets=True)
        ref.change(dice_mode=chance.choice(["app", "players", "real"]))
        ref.do(muster.add_monsters("3 goblins and a skeleton"))
        self._open(self.keeper.create(self.path, ref.campaign), ref.campaign)

    def _open(self, file, campaign):
        def die(sides):
            return self.chance.randint(1, sides)

        self.controller = Controller(campaign, BOOK, die, file, lambda: TODAY)
        self.history, self.at = [campaign], 0

    @property
    def game(self):
        return self.controller.game

    @property
    def campaign(self):
        return self.game.campaign

    def _try(self, step, *arguments):
        with suppress(Refusal):
            step(*arguments)
        if (now := self.controller.campaign) != self.history[self.at]:
            self.history, self.at = [*self.history[: self.at + 1], now], self.at + 1

    def _answer(self):
        question, chance = self.controller.question, self.chance
        button = max(chance.randrange(len(question.buttons) or 1) for _ in range(3))
        picks = [chance.randrange(len(pick.options)) for pick in question.picks]
        self._try(self.controller.answer, {}, button, picks)

    def _play(self, choices, seed):
        """A few actions. The last may be left at a question."""
        self.chance.seed(seed + len(self.history))
        for _ in range(5):
            while self.controller.question:
                self._answer()
            try:
                action = self.chance.choice(choices())()
            except IndexError:
                continue
            self.topics.update(PROCEDURES[action.name].__module__.split("."))
            self._try(self.controller.perform, action)

    @rule(seed=SEEDS)
    def fight(self, seed):
        self._play(lambda: fight_moves(self.game, self.chance), seed)

    @rule(seed=SEEDS)
    def do_anything_else(self, seed):
        self._play(lambda: moves(self, self.chance), seed)

    @precondition(lambda self: self.controller.question)
    @rule()
    def answer(self):
        self._answer()

    @rule()
    def undo(self):
        self.at -= self.at > 0 and not self.controller.question
        self.controller.undo()

    @rule()
    def redo(self):
        self.at += self.at + 1 < len(self.history) and not self.controller.question
        self.controller.redo()

    @rule()
    def save(self):
        self.controller.save()

    @rule()
    def reopen(self):
        live, opening = self.controller, self.keeper.open(self.path)
        file, contents = opening.file, opening.contents
        self._open(file, contents.campaign)
        if contents.open_action:
            assert self.controller.resume(contents.open_action)
        assert (self.controller.question, self.campaign) == (live.question, live.game.campaign)

    @precondition(lambda self: self.at)
    @rule()
    def undo_everything_and_redo_it(self):
        while self.controller.undo_name or self.controller.question:
            self.controller.undo()
        assert self._saved().campaign == self.campaign == self.history[0]
        for _ in range(self.at):
            self.controller.redo()

    def _saved(self):
        return layout.decode(self.path.read_bytes(), BOOK)

    @invariant()
    def the_file_holds_the_live_campaign(self):
        saved, live = self._saved(), self.controller
        assert live.save_error is None
        assert saved.campaign == live.campaign == self.history[self.at]
        assert saved.open_action == live.open_action

    def teardown(self):
        shutil.rmtree(self.folder)


def test_whole_play():
    run_state_machine_as_test(WholePlay, settings=settings(quick(20), stateful_step_count=30))
    assert WholePlay.topics >= {
        "combat", "town", "adventure", "alignment", "characters", "explore", "magic", "tables",
    }  # fmt: skip
