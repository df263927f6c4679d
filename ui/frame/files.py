"""Opening, making and leaving campaign files, and what to do when one cannot be saved."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import count
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QLockFile, QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from data.store import backups, layout
from data.store.backups import Backup
from data.store.campaign_file import SUFFIX, CampaignFile, ChangedOutside
from data.store.layout import Contents, Unreadable
from rules.controller import Controller, OpenAction
from rules.model.campaign import Campaign
from rules.words import MAX_NAME
from ui.frame import dialogs
from ui.frame.notices import Notice, Notices
from ui.frame.surroundings import Surroundings
from ui.kit.controls import commit_pending

T = TypeVar("T")
KINDS = f"Campaigns (*{SUFFIX})"
TEND_EVERY = 5_000  # ms
log = logging.getLogger(__name__)


@dataclass
class Opened:
    file: CampaignFile
    controller: Controller
    lock: QLockFile


def _reason(error: OSError) -> str:
    return (error.strerror or str(error)).rstrip(".")


class Files(QObject):
    switched = Signal()  # to another campaign, or to none
    saved = Signal()  # or failed to be
    damaged = Signal(Path)

    def __init__(self, window: QWidget, home: Surroundings, notices: Notices) -> None:
        super().__init__(window)
        self.opened: Opened | None = None
        self._window, self._home, self._keeper, self._notices = window, home, home.keeper, notices
        self._timer = QTimer(self, interval=TEND_EVERY)
        self._timer.timeout.connect(self.tend)
        self._timer.start()

    # Choosing

    def free_name(self, stem: str) -> Path:
        folder = self._home.documents
        folder.mkdir(parents=True, exist_ok=True)
        names = (folder / f"{stem}{f' {n}' if n > 1 else ''}{SUFFIX}" for n in count(1))
        return next(name for name in names if not name.exists())

    def ask_new(self, start: Callable[[str], Campaign] = Campaign) -> None:
        def make(path: Path) -> None:
            self.create(path, start(path.name.removesuffix(SUFFIX)[:MAX_NAME] or "Campaign"))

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

    def _is_open(self, path: Path) -> bool:
        return self.opened is not None and self.opened.file.path.resolve() == path.resolve()

    def _lock(self, path: Path) -> QLockFile | None:
        """In the data folder, where no sync client copies it. One left by a crash is taken over."""
        if self.opened and self._is_open(path):
            return self.opened.lock
        folder = self._keeper.folder / "Locks"
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError:
            log.exception("No folder for locks")
        lock = QLockFile(str(folder / f"{backups.key(path)}.lock"))
        lock.setStaleLockTime(0)
        if lock.tryLock(0) or lock.error() != QLockFile.LockError.LockFailedError:
            return lock
        self._notices.complain(f"“{path.name}” is already open in another Referee Screen window.")
        return None

    def _release(self, lock: QLockFile) -> None:
        if not (self.opened and self.opened.lock is lock):
            lock.unlock()

    def open(self, path: Path, again: bool = False) -> None:
        path = path.absolute()
        if (self._is_open(path) and not again) or not (again or self.may_leave()):
            return
        if (lock := self._lock(path)) is None:
            return
        unsaved = self._keeper.unsaved(path)
        try:
            file, contents = self._keeper.open(path)
        except (Unreadable, OSError) as error:
            self._release(lock)
            self._notices.complain(
                f"“{path.name}” was not opened. {error} It has not been changed."
            )
            if unsaved:
                self._offer_unsaved(path, unsaved)
            elif isinstance(error, Unreadable) and error.damaged:
                self.damaged.emit(path)
            return
        self._adopt(file, lock, contents.campaign, contents.open_action)
        if unsaved and unsaved.campaign != contents.campaign:
            self._offer_unsaved(path, unsaved)
        elif unsaved:
            self._keeper.forget_unsaved(path)

    def _write_new(
        self, path: Path, campaign: Campaign, waiting: OpenAction | None
    ) -> tuple[CampaignFile, QLockFile] | None:
        if (lock := self._lock(path)) is None:
            return None
        try:
            return self._keeper.create(path, campaign, waiting), lock
        except OSError as error:
            self._release(lock)
            self._notices.complain(f"“{path.name}” could not be written: {_reason(error)}.")
            return None

    def create(self, path: Path, campaign: Campaign) -> bool:
        path = _named(path)
        if not self.may_leave() or (made := self._write_new(path, campaign, None)) is None:
            return False
        self._adopt(*made, campaign, None)
        return True

    def save_as(self, path: Path) -> None:
        assert self.opened
        commit_pending()
        path, old, controller = _named(path), self.opened, self.opened.controller
        if made := self._write_new(path, controller.campaign, controller.open_action):
            if old.file.rescued:
                self._keeper.forget_unsaved(old.file.path)
            self.opened, controller.store = Opened(made[0], controller, made[1]), made[0]
            self._release(old.lock)
            self._home.remember(path)
            controller.save()

    def _adopt(
        self, file: CampaignFile, lock: QLockFile, campaign: Campaign, waiting: OpenAction | None
    ) -> None:
        old, home = self.opened, self._home
        self._back_up_due()
        controller = Controller(campaign, self._keeper.book, home.die, file, home.today)
        self.opened = Opened(file, controller, lock)
        if old:
            self._release(old.lock)
        self._notices.clear("message", "saving", "unsaved", "leaving")
        if waiting and not controller.resume(waiting):
            self._notices.complain("An action that was waiting at a question has been cancelled.")
        controller.on_save = self._after_saving
        home.remember(file.path)
        self.switched.emit()
        self._after_saving()

    # Trouble

    def _after_saving(self) -> None:
        assert self.opened
        file, error = self.opened.file, self.opened.controller.save_error
        if isinstance(error, ChangedOutside):
            text = f"{error} Both versions are kept. Which one is to be played on?"
            choices = (("This window's", self._keep_mine), ("The other one", self._take_theirs))
            self._notices.post("saving", Notice(text, choices, stays=True))
        elif error:
            kept = (
                "Play on: the work is kept on this computer, and saving is tried again."
                if file.rescued
                else "The work is only in this window. Save it somewhere else."
            )
            text = f"“{file.path.name}” cannot be saved: {_reason(error)}. {kept}"
            choices = (("Try again", self.opened.controller.save), ("Save As…", self.ask_save_as))
            self._notices.post("saving", Notice(text, choices, stays=True))
        else:
            self._notices.clear("saving", "leaving")
        self.saved.emit()

    def _keep_mine(self) -> None:
        assert self.opened
        aside = _or_refusal(self.opened.file.overrule)
        self.opened.controller.save()
        self._tell(f"The other version is kept as “{aside.name}”.")

    def _take_theirs(self) -> None:
        assert self.opened
        aside, old = _or_refusal(self.opened.file.give_way), self.opened
        self.open(old.file.path, again=True)
        if self.opened is not old:
            self._tell(f"This window's version is kept as “{aside.name}”.")

    def _tell(self, text: str) -> None:
        self._notices.post("message", Notice(text, alarm=False))

    def _offer_unsaved(self, path: Path, unsaved: Contents) -> None:
        def leave() -> None:
            self._keeper.forget_unsaved(path)
            self._notices.clear("unsaved")

        def recover() -> None:
            target = path if path.parent.is_dir() else self.free_name(path.stem)
            if self._put_back(target, unsaved.campaign, "recovering the unsaved work"):
                if self.opened and unsaved.open_action:
                    self.opened.controller.resume(unsaved.open_action)
                if not (self.opened and self.opened.file.rescued):
                    self._keeper.forget_unsaved(path)
                self._notices.clear("unsaved", "message")

        text = f"Some play could not be saved to “{path.name}”, and was kept on this computer."
        choices = (("Recover it", recover), ("Leave it among the backups", leave))
        self._notices.post("unsaved", Notice(text, choices, alarm=False, stays=True))

    def restore(self, backup: Backup) -> bool:
        path, campaign = Path(backup.label.source), layout.decode(backup.read(), self._keeper.book)
        target = path if path.parent.is_dir() else self.free_name(path.stem)
        return self._put_back(target, campaign.campaign, "restoring the backup")

    def _put_back(self, path: Path, campaign: Campaign, step: str) -> bool:
        if not (self.opened and self._is_open(path)):
            return self.create(path, campaign)
        self.back_up("before restoring")
        self.opened.controller.replace(step, campaign)
        return True

    def back_up(self, reason: str) -> None:
        """Raises ValueError if it cannot, so that what it was to guard is not done."""
        assert self.opened
        _or_refusal(partial(self.opened.file.back_up, reason))

    def _back_up_due(self) -> None:
        try:
            if self.opened:
                self.opened.file.tend()
            self._notices.clear("backup")
        except (OSError, Unreadable) as error:
            self._notices.post("backup", Notice(f"No backup could be made: {error}", alarm=False))

    def tend(self) -> None:
        """Between actions: backups, another try at a failed save, a look for outside changes."""
        if opened := self.opened:
            self._back_up_due()
            if opened.controller.save_error or opened.file.looks_different():
                opened.controller.save()

    # Leaving

    def may_leave(self) -> bool:
        """Not while the only copy of some work is in this window."""
        commit_pending()
        if (opened := self.opened) and opened.controller.save_error:
            opened.controller.save()
        if opened and opened.controller.save_error and not opened.file.rescued:
            text = "Leaving now would lose work that is saved nowhere."
            choices = (("Save As…", self.ask_save_as), ("Lose it", self.close))
            self._notices.post("leaving", Notice(text, choices))
            return False
        return True

    def close(self) -> None:
        self._back_up_due()
        if self.opened:
            self.opened.lock.unlock()
        self.opened = None
        self._notices.clear("saving", "unsaved", "leaving")
        self.switched.emit()


def _named(path: Path) -> Path:
    """A name with a dot in it, such as "Vol. 2", is given no suffix by the dialog."""
    return (path if path.suffix == SUFFIX else path.with_name(path.name + SUFFIX)).absolute()


def _or_refusal(step: Callable[[], T]) -> T:
    try:
        return step()
    except OSError as error:
        raise ValueError(f"A copy could not be kept first: {_reason(error)}.") from None
