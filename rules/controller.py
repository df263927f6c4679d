"""The one route for every change: run, remember for Undo, repaint, save."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from importlib import import_module
from pkgutil import walk_packages
from typing import Any, Protocol

import msgspec

import rules
from rules.combat.settle import settle
from rules.engine import Action, Game, Play
from rules.engine.play import Die, throw_faces
from rules.model.campaign import Campaign
from rules.model.journal import Entry
from rules.model.record import Record
from rules.question import Answer, Cancelled, Question, Waiting
from rules.refusal import Refusal
from rules.rulebook import Rulebook

ANSWER_FIRST = "Answer the open question first, or cancel it with Esc."


class OpenAction(Record, frozen=True):
    """An action that waits at a question, as it is saved."""

    name: str
    arguments: dict[str, Any]
    today: str
    answers: tuple[Answer, ...] = ()
    app_rolls_from: int | None = None


class Store(Protocol):
    def save(self, campaign: Campaign, open_action: OpenAction | None) -> None:
        """Keep both, wholly or not at all. Raises OSError if they cannot be kept just now.

        Anything else that it raises means that they never could be.
        """


class Fault(RuntimeError):
    """A change could not be shown or saved, and has been taken back."""


class _Rewound(msgspec.Struct, frozen=True):
    """An action as it stood before the DM's latest answer."""

    action: Action
    saved: OpenAction

    @classmethod
    def of(cls, action: Action, saved: OpenAction, play: Play) -> "_Rewound | None":
        if (given := play.last_given) is None:
            return None
        if (saved.app_rolls_from or 0) > given:
            saved = saved.but(app_rolls_from=None)
        return cls(action, saved.but(answers=tuple(play.answers[:given])))


class _Step(msgspec.Struct, frozen=True):
    name: str
    campaign: Campaign
    rewound: _Rewound | None = None


_Steps = tuple[_Step, ...]


class _Waiting(msgspec.Struct, frozen=True):
    action: Action
    saved: OpenAction
    question: Question
    provisional: Campaign
    rewound: _Rewound | None

    @classmethod
    def at(cls, question: Question, action: Action, saved: OpenAction, play: Play) -> "_Waiting":
        saved = saved.but(answers=tuple(play.answers))
        return cls(action, saved, question, play.result(), _Rewound.of(action, saved, play))


def load_actions() -> None:
    """An action is known once its module is imported, and a saved one may be any of them."""
    for module in walk_packages(rules.__path__, "rules."):
        import_module(module.name)


class Controller:
    def __init__(
        self,
        campaign: Campaign,
        book: Rulebook,
        die: Die,
        store: Store,
        today: Callable[[], str],
    ) -> None:
        self.campaign = campaign
        self.book = book
        self.store = store
        self.save_error: OSError | None = None
        self.on_change: Callable[[], None] = lambda: None
        self.on_save: Callable[[], None] = lambda: None
        self._die, self._today = die, today
        self._game = Game(campaign, book)
        self._undo: _Steps = ()
        self._redo: _Steps = ()
        self._waiting: _Waiting | None = None

    @property
    def game(self) -> Game:
        """What the screen shows: while a question is open, the action as far as it has come."""
        shown = self._waiting.provisional if self._waiting else self.campaign
        if self._game.campaign is not shown:
            self._game = Game(shown, self.book)
        return self._game

    @property
    def question(self) -> Question | None:
        return self._waiting.question if self._waiting else None

    @property
    def open_action(self) -> OpenAction | None:
        return self._waiting.saved if self._waiting else None

    @property
    def undo_name(self) -> str | None:
        if self._waiting:
            return "the last answer" if self._waiting.rewound else "the open question"
        return self._undo[-1].name if self._undo else None

    @property
    def redo_name(self) -> str | None:
        return self._redo[-1].name if self._redo else None

    @property
    def news(self) -> Sequence[Entry]:
        """What the last action wrote in the journal."""
        if (
            not self._undo
            or (before := self._undo[-1].campaign.sessions[-1]).id != self.game.session.id
        ):
            return ()
        return self.game.session.entries[len(before.entries) :]

    def perform(self, action: Action, app_rolls: bool = False) -> None:
        """Raises Refusal, with nothing changed, if the action cannot be done."""
        try:
            arguments = msgspec.json.decode(msgspec.json.encode(action.arguments))
        except UnicodeEncodeError:
            raise Refusal("That has a broken character in it, which cannot be saved.") from None
        if self._waiting is None:
            saved = OpenAction(action.name, arguments, self._today())
            self._run(action, saved.but(app_rolls_from=0) if app_rolls else saved)
        elif action.is_aside:
            self._slip_in(action, self._waiting)
        else:
            raise Refusal(ANSWER_FIRST)

    def _slip_in(self, action: Action, waiting: _Waiting) -> None:
        """It goes before the action that waits, which is run again up to the same question."""
        first = Play(self.campaign, self.book, self._die, today=self._today())
        name, campaign = action.run(first), first.result()
        again = self._play(campaign, waiting.saved)
        with suppress(Waiting):
            waiting.action.run(again)
            settle(again)
        waiting = msgspec.structs.replace(waiting, provisional=again.result())
        self._publish(campaign, (*self._undo, _Step(name, self.campaign)), (), waiting)

    def answer(
        self,
        typed: Mapping[int, str] | None = None,
        button: int = 0,
        picks: Sequence[int] | None = None,
        app_rolls_on: bool = False,
    ) -> None:
        """Answer the open question. The app rolls whichever throws are not in `typed`.

        With `app_rolls_on` it makes the action's later rolls as well.
        """
        if self._waiting is None:
            return
        question, saved = self._waiting.question, self._waiting.saved
        chosen = question.defaults if picks is None else tuple(picks)
        throws = question.throws if chosen == question.defaults else ()
        given = {n: text for n, text in (typed or {}).items() if text.strip() and n < len(throws)}
        for n, text in given.items():
            throws[n].reading(text)
        calls = {n: text for n, text in given.items() if throws[n].listener}
        faces = tuple(
            () if n in calls else t.typed_faces(given.get(n, "")) or throw_faces(t.dice, self._die)
            for n, t in enumerate(throws)
        )
        answer = Answer(question.name, question.dice, faces, chosen, button, calls)
        saved = saved.but(answers=(*saved.answers, answer))
        if app_rolls_on and saved.app_rolls_from is None:
            saved = saved.but(app_rolls_from=len(saved.answers))
        self._run(self._waiting.action, saved)

    def resume(self, saved: OpenAction) -> bool:
        """Ask a saved question again. False if the rule no longer leads to one."""
        load_actions()
        play = self._play(self.campaign, saved)
        try:
            (action := Action.restore(saved.name, saved.arguments)).run(play)
            settle(play)
        except Waiting as stop:
            waiting = _Waiting.at(stop.question, action, saved, play)
            self._publish(self.campaign, self._undo, self._redo, waiting)
            return True
        except Exception:  # whatever a later release or a hand has made of it
            pass
        return False

    def replace(self, name: str, campaign: Campaign) -> None:
        """Put another version of the campaign in place, as a step that can be undone."""
        self._publish(campaign, (*self._undo, _Step(name, self.campaign)), ())

    def cancel(self) -> None:
        if self._waiting:
            self._publish(self.campaign, self._undo, self._redo)

    def undo(self) -> None:
        """Takes back the last answer to an open action, or its first question, or a whole one."""
        if self._waiting and (rewound := self._waiting.rewound):
            self._run(rewound.action, rewound.saved)
        elif self._waiting:
            self.cancel()
        elif self._undo:
            step = self._undo[-1]
            back = _Step(step.name, self.campaign, step.rewound)
            self._publish(step.campaign, self._undo[:-1], (*self._redo, back))

    @property
    def was_answered(self) -> bool:
        """Whether the last action is over, and asked the DM something."""
        return bool(self._undo and self._undo[-1].rewound and not self._waiting)

    def ask_again(self) -> None:
        """Reopen the latest question, with the dice that were rolled before it."""
        latest = self._waiting or (self._undo[-1] if self._undo else None)
        if latest is None or latest.rewound is None:
            raise Refusal("The last action had no answer of yours to change.")
        if not self._waiting:
            self.undo()
        self._run(latest.rewound.action, latest.rewound.saved)

    def redo(self) -> None:
        if self._redo and not self._waiting:
            step = self._redo[-1]
            back = _Step(step.name, self.campaign, step.rewound)
            self._publish(step.campaign, (*self._undo, back), self._redo[:-1])

    def save(self) -> None:
        try:
            self._keep()
        finally:
            self.on_save()

    def _keep(self) -> None:
        try:
            self.store.save(self.campaign, self.open_action)
            self.save_error = None
        except OSError as error:
            self.save_error = error
        except Exception:
            self.save_error = OSError("Something went wrong inside Referee Screen")
            raise

    def _play(self, campaign: Campaign, saved: OpenAction) -> Play:
        return Play(
            campaign, self.book, self._die, saved.answers, saved.today, saved.app_rolls_from
        )

    def _run(self, action: Action, saved: OpenAction) -> None:
        play = self._play(self.campaign, saved)
        waiting = None
        try:
            name = action.run(play)
            settle(play)
        except Waiting as stop:
            waiting = _Waiting.at(stop.question, action, saved, play)
        except Cancelled:
            pass
        except Exception:
            self.cancel()
            raise
        else:
            if (result := play.result()) != self.campaign:
                step = _Step(name, self.campaign, _Rewound.of(action, saved, play))
                self._publish(result, (*self._undo, step), ())
                return
        self._publish(self.campaign, self._undo, self._redo, waiting)

    def _publish(
        self, campaign: Campaign, undo: _Steps, redo: _Steps, waiting: _Waiting | None = None
    ) -> None:
        before = self.campaign, self._undo, self._redo, None
        self.campaign, self._undo, self._redo, self._waiting = campaign, undo, redo, waiting
        shown = False
        try:
            self.on_change()  # the screen first, so that a slow disk is never felt
            shown = True
            self._keep()
        except Exception as error:
            # Once saved, a campaign that cannot be shown would fail again at every start.
            self.campaign, self._undo, self._redo, self._waiting = before
            for step in (self.on_change, self.save):
                with suppress(Exception):
                    step()
            if shown and isinstance(error, Refusal):  # only the store may refuse
                raise
            raise Fault("The change was taken back") from error
        self.on_save()
