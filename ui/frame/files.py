"""Opening, making and leaving campaign files."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from msgspec import Struct
from PySide6.QtCore import QLockFile, QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from data.store import backups
from data.store.campaign_file import SUFFIX, CampaignFile, free_name
from data.store.syntax import Unreadable
from rules.controller import Controller, OpenAction
from rules.model.campaign import Campaign
from rules.words import MAX_NAME
from ui.frame import dialogs, locks
from ui.frame.notices import Notices
from ui.frame.safekeeping import Safekeeping, reason
from ui.frame.surroundings import Surroundings
from ui.kit.handling import commit_pending

KINDS = f"Campaigns (*{SUFFIX})"
PAUSE = 3_000  # ms without an action, after which there is time for chores
SMALL = 1_000_000  # bytes that can be backed up without a wait that shows


class Opened(Struct):
    file: CampaignFile
    controller: Controller
    lock: QLockFile


class Files(QObject):
    switched = Signal()  # to another campaign, or to none
    saved = Signal()  # or failed to be
    damaged = Signal(Path)

    def __init__(self, window: QWidget, home: Surroundings, notices: Notices) -> None:
        super().__init__(window)
        self.opened: Opened | None = None
        self.safekeeping = Safekeeping(self, home, notices)
        self._window, self._home, self._keeper, self._notices = window, home, home.keeper, notices
        self._timer = QTimer(self, interval=PAUSE)
        self._timer.timeout.connect(self.tend)

    # Choosing

    def free_name(self, stem: str) -> Path:
        with suppress(OSError):  # the dialog can still go elsewhere
            self._home.documents.mkdir(parents=True, exist_ok=True)
        return free_name(self._home.documents, stem)

    def ask_new(self, start: Callable[[str], Campaign] = Campaign) -> None:
        def make(path: Path) -> None:
            path = _named(path)
            self.create(path, start(path.stem[:MAX_NAME]))

        dialogs.name_file(self._window, "New campaign", self.free_name("My campaign"), KINDS, make)

    def ask_open(self) -> None:
        folder = self.opened.file.path.parent if self.opened else self._home.documents
        dialogs.pick_file(self._window, "Open a campaign", folder, KINDS, self.open)

    def ask_save_as(self) -> None:
        assert self.opened
        path = self.opened.file.path
        suggested = path if path.parent.is_dir() else self.free_name(path.stem)
        dialogs.name_file(self._window, "Save the campaign as", suggested, KINDS, self.save_as)

    def open_sample(self) -> None:
        from data import sample  # seldom wanted, so kept out of the launch

        campaign = sample.build(self._keeper.book, self._home.today())
        self.create(self.free_name(campaign.name), campaign)

    # Opening

    def is_open(self, path: Path) -> bool:
        return self.opened is not None and backups.key(self.opened.file.path) == backups.key(path)

    def _lock(self, path: Path) -> QLockFile | None:
        if self.opened and self.is_open(path):
            return self.opened.lock
        if (lock := locks.take(self._keeper.folder, path)) is None:
            text = f"“{path.name}” is already open in another Referee Screen window."
            self._notices.complain(text)
        return lock

    def _release(self, lock: QLockFile) -> None:
        if not (self.opened and self.opened.lock is lock):
            lock.unlock()

    def start(self, path: Path | None) -> None:
        """Without a path, the last campaign."""
        if path := path or next(iter(self._home.recent), None):
            self.open(path)
        self.safekeeping.offer_the_rest()

    def open(self, path: Path, again: bool = False) -> None:
        path = path.absolute()
        if not again and (self.is_open(path) or not self.may_leave()):
            return
        if (lock := self._lock(path)) is None:
            return
        try:
            file, contents = self._keeper.open(path)
        except Unreadable as error:
            self._release(lock)
            text = f"“{path.name}” was not opened. {error}"
            self._notices.complain(text + " It has not been changed." * path.exists())
            if not self.safekeeping.offer_unsaved(path):
                self.damaged.emit(path)
            return
        self.safekeeping.offer_unsaved(path, contents)
        self._adopt(file, lock, contents.campaign, contents.open_action)
        if file.opened and len(file.opened[0]) < SMALL:
            self.safekeeping.back_up_if_due()

    def _write_new(
        self, path: Path, campaign: Campaign, waiting: OpenAction | None
    ) -> tuple[CampaignFile, QLockFile] | None:
        if (lock := self._lock(path)) is None:
            return None
        try:
            return self._keeper.create(path, campaign, waiting), lock
        except OSError as error:
            self._release(lock)
            self._notices.complain(f"“{path.name}” could not be written: {reason(error)}.")
            return None

    def create(self, path: Path, campaign: Campaign) -> bool:
        path = path.absolute()
        if not self.may_leave() or (made := self._write_new(path, campaign, None)) is None:
            return False
        self._adopt(*made, campaign, None)
        return True

    def save_as(self, path: Path) -> None:
        assert self.opened
        commit_pending()
        path, old, controller = _named(path), self.opened, self.opened.controller
        if made := self._write_new(path, controller.campaign, controller.open_action):
            self.safekeeping.back_up_if_due()
            old.file.drop_copy()
            self.opened, controller.store = Opened(made[0], controller, made[1]), made[0]
            self._release(old.lock)
            self._home.remember(path)
            self._notices.clear("message")
            controller.save()

    def _adopt(
        self, file: CampaignFile, lock: QLockFile, campaign: Campaign, waiting: OpenAction | None
    ) -> None:
        old, home = self.opened, self._home
        if old:
            self.safekeeping.back_up_if_due(closing=True)
        controller = Controller(campaign, self._keeper.book, home.die, file, home.today)
        self.opened = Opened(file, controller, lock)
        if old:
            self._release(old.lock)
        self._notices.clear("message", "saving", "leaving")
        if waiting and not controller.resume(waiting):
            self._notices.complain("An action that was waiting at a question has been cancelled.")
            controller.save()
        controller.on_save = self._after_saving
        home.remember(file.path)
        self.switched.emit()
        self._after_saving()

    # While it is open

    def _after_saving(self) -> None:
        self._timer.start()
        self.safekeeping.show_saving()
        self.saved.emit()

    def back_up(self, reason: str) -> None:
        """Raises ValueError if it cannot, so that what it was to guard is not done."""
        self.safekeeping.back_up(reason)

    def tend(self) -> None:
        """Between actions: backups, another try at a failed save, a look for outside changes."""
        if opened := self.opened:
            self.safekeeping.back_up_if_due()
            if opened.controller.save_error or opened.file.looks_different():
                opened.controller.save()

    # Leaving

    def may_leave(self) -> bool:
        commit_pending()
        return self.opened is None or self.safekeeping.may_leave()

    def close(self) -> None:
        if self.opened:
            self.safekeeping.back_up_if_due(closing=True)
            self.opened.lock.unlock()
        self.opened = None
        self._timer.stop()
        self._notices.clear("saving", "leaving")
        self.switched.emit()


def _named(path: Path) -> Path:
    """A name with a dot in it, such as "Vol. 2", is given no suffix by the dialog."""
    named = path.suffix.lower() == SUFFIX
    return (path if named else path.with_name(path.name + SUFFIX)).absolute()
