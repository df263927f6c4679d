"""The fight that is being tried, and how far its trials have come. A room and a page show it."""

from typing import cast

from PySide6.QtCore import QObject, QTimer

from data.trials import Job, Report
from rules.model.journal import Entry
from rules.refusal import Refusal
from rules.trials import scene as scenes
from rules.trials.plan import Plan
from rules.trials.scene import Band, Scene, Subject
from rules.trials.tally import TRIALS
from rules.trials.trial import Outcome
from rules.trials.variants import Value, Variant
from ui.desk import Desk
from ui.shared import parts
from ui.shared.workers import Workers

_REDRAWN_EVERY = 150  # ms
Change = tuple[Variant, Value]


class Trying(QObject):
    scene: Scene  # with the DM's numbers
    _found: Scene  # as the campaign had it

    def __init__(self, desk: Desk) -> None:
        super().__init__(cast(QObject, desk.host))
        self.desk, self.plan, self.seed, self.trials = desk, Plan(), 1, TRIALS
        self.subject: Subject = ()
        self.change: Change | None = None  # of a rule, that is being compared
        self.outcomes: dict[int, tuple[Outcome, ...]] = {}  # by number, one for each setting
        self.left_out: dict[str, set[str]] = {}
        self.refusal = ""
        self.journal: tuple[Entry, ...] = ()  # of the one that is being read
        self.workers = Workers(self, self._hear, self._show)
        self.reader = Workers(self, self._hear_journal, self._show)
        self._checked: tuple[object, bool] = None, False
        self._soon = QTimer(self, singleShot=True, interval=_REDRAWN_EVERY)
        self._soon.timeout.connect(self._show)

    def begin(self, subject: Subject) -> None:
        if reason := self.desk.why_not_edit:
            raise Refusal(reason)
        found = scenes.of(parts.settled(self.desk), subject)
        if subject != self.subject:
            self.scene, self._found, self.change = found, found, None
            self.plan = found.suit(self.plan)
        self.subject = subject
        self._take_up(found)

    def again(self) -> None:
        """With the party as it now stands or, if nothing has changed, with other dice."""
        found = scenes.of(parts.settled(self.desk), self.subject)
        if not self.stale and len(self.outcomes) == self.trials:
            self.seed += 1
        self._take_up(found)

    def _take_up(self, found: Scene) -> None:
        """The DM's own numbers and choices stay, as far as the campaign has not moved on."""
        kept = self.scene.bands if found.bands == self._found.bands else found.bands
        if found.suit(Plan()) != self._found.suit(Plan()):
            self.plan = found.suit(self.plan)
        self.change = self.change if found.same_rules(self._found) else None
        self.scene, self._found = found.but(bands=kept), found
        self._run()

    def number(self, bands: tuple[Band, ...]) -> None:
        self.scene = self.scene.against(bands)
        self._run()

    @property
    def found_bands(self) -> tuple[Band, ...]:
        return self._found.bands

    def choose(self, field: str, value: object) -> None:
        self.plan = self.plan.but(**{field: value})
        self._run()

    def sow(self, seed: int) -> None:
        self.seed = seed
        self._run()

    def compare(self, change: Change | None) -> None:
        self.change = change
        self._run()

    def read(self, number: int, changed: bool = False) -> None:
        self.journal = ()
        self.reader.start(Job((self._scenes[changed],), self.plan, self.seed, (number,), True))

    def cancel(self) -> None:
        self.workers.stop()

    def close(self) -> None:
        self._soon.stop()
        self.workers.close()
        self.reader.close()

    @property
    def stale(self) -> bool:
        """Whether the party, the monsters or the rules have changed since."""
        if self._checked[0] is not (campaign := self.desk.controller.campaign):
            try:
                self._checked = (
                    campaign,
                    not scenes.of(parts.settled(self.desk), self.subject).like(self._found),
                )
            except Refusal:
                self._checked = campaign, True
        return self._checked[1]

    def results(self, changed: bool = False) -> list[Outcome]:
        return [each[changed] for each in self.outcomes.values()]

    @property
    def _scenes(self) -> tuple[Scene, ...]:
        scene = self.scene.rested(self.desk.controller.book) if self.rested else self.scene
        if self.change is None:
            return (scene,)
        variant, value = self.change
        return scene, scene.but(campaign=variant.applied(scene.campaign, value))

    @property
    def rested(self) -> bool:
        return self.plan.rested and not self.scene.fight.round

    def _run(self) -> None:
        self.outcomes, self.left_out, self.refusal, self.journal = {}, {}, "", ()
        self._checked = None, False
        self.reader.stop()
        self.desk.revision += 1
        if self.desk.complaint:  # of a figure that has now been put right
            self.desk.complain("")
        if self.scene.most:
            self.workers.start(Job(self._scenes, self.plan, self.seed, tuple(range(self.trials))))
        else:
            self.cancel()

    def _hear(self, report: Report) -> None:
        self.outcomes.update(report.outcomes)
        for whose, names in report.left_out.items():
            self.left_out.setdefault(whose, set()).update(names)
        if report.refusal:
            self.refusal, self.outcomes = report.refusal, {}
            self.cancel()
            self._show()
        elif not self._soon.isActive():
            self._soon.start()

    def _hear_journal(self, report: Report) -> None:
        self.journal = report.journal
        self._show()

    def _show(self) -> None:
        self._soon.stop()
        self.desk.revision += 1  # for what is not in front
        if (front := self.desk.host.front).shows_trials:
            front.redraw()


def of(desk: Desk) -> Trying:
    if not isinstance(desk.trying, Trying):
        desk.trying = Trying(desk)
    return desk.trying
