"""Opening, making and leaving campaign files."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec import Struct
from PySide6.QtCore import QLockFile, QObject, Signal
from PySide6.QtWidgets import QWidget

from data.store import paths
from data.store.campaign_file import CampaignFile
from data.store.keeper import Opening
from data.store.lineage import Lineage
from data.store.paths import SUFFIX
from data.store.syntax import Unreadable
from rules.controller import Controller, OpenAction
from rules.model.campaign import Campaign
from rules.refusal import Refusal
from rules.words import MAX_NAME
from ui.frame import locks
from ui.frame.notices import Notice, Notices
from ui.frame.surroundings import Surroundings
from ui.kit.handling import commit_pending
from ui.kit.view import View
from ui.shared import dialogs

KINDS = f"Campaigns (*{SUFFIX})"
SMALL = 1_000_000  # bytes that can be backed up without a wait that shows


def reason(error: OSError) -> str:
    return (error.strerror or str(error)).rstrip(".")


@contextmanager
def or_refusal() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal(f"A copy could not be kept first: {reason(error)}.") from None


class Opened(Struct):
    file: CampaignFile
    controller: Controller
    lock: QLockFile
    locked: Path


class Files(QObject):
    switched = Signal()  # to another campaign, or to none
    saved = Signal()  # or failed to be
    loaded = Signal(Opening)
    refused = Signal(Path)

    def __init__(self, window: QWidget, home: Surroundings, notices: Notices) -> None:
        super().__init__(window)
        self.opened: Opened | None = None
        self._window, self._home, self._keeper, self._notices = window, home, home.keeper, notices

    @property
    def current(self) -> Opened:
        assert self.opened
        return self.opened

    # Choosing

    def free_name(self, stem: str) -> Path:
        with suppress(OSError):  # the dialog can still go elsewhere
            self._home.documents.mkdir(parents=True, exist_ok=True)
        return paths.free_name(self._home.documents, stem)

    def ask_new(self, start: Callable[[str], Campaign] = Campaign) -> None:
        def make(path: Path) -> None:
            self.create(path, start(paths.legible(path.stem)[:MAX_NAME]))

        dialogs.name_file(self._window, "New campaign", self.free_name("My campaign"), KINDS, make)

    def ask_open(self) -> None:
        folder = self.opened.file.path.parent if self.opened else self._home.documents
        dialogs.pick_file(self._window, "Open a campaign", folder, KINDS, self.open)

    def ask_save_as(self) -> None:
        path = self.current.file.path
        suggested = path if os.access(path.parent, os.W_OK) else self.free_name(path.stem)
        suggested = suggested.with_suffix(SUFFIX)
        dialogs.name_file(self._window, "Save the campaign as", suggested, KINDS, self.save_as)

    def ask_where(self) -> None:
        def found(path: Path) -> None:
            if not (opened := self.opened):
                return
            with suppress(OSError):
                if opened.file.is_at(path):
                    self._notices.clear("message")
                    opened.file.move_to(path)
                    opened.controller.save()
                    return
            self._notices.complain(f"“{path.name}” is not this campaign.")

        dialogs.pick_file(self._window, "Find the campaign", self._home.documents, KINDS, found)

    def open_sample(self) -> None:
        from data import sample  # noqa: PLC0415 (it brings in nearly every rule)

        campaign = sample.build(self._keeper.book, self._home.today())
        self.create(self.free_name(campaign.name), campaign)

    # Opening

    def is_open(self, path: Path) -> bool:
        return self.opened is not None and paths.key(self.opened.locked) == paths.key(path)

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

    def open(self, path: Path) -> None:
        asked = path.absolute()
        path = self._keeper.renamed(asked) or asked
        if not self.is_open(path) and self.may_leave() and self._load(path) and path != asked:
            self._tell_of_the_move(asked, path)

    def reopen(self) -> bool:
        """Go on from whatever is now in the open campaign's file."""
        return self._load(self.current.file.path, again=True)

    def _load(self, path: Path, again: bool = False) -> bool:
        if (lock := self._lock(path)) is None:
            return False
        try:
            opening = self._keeper.open(path, as_it_is=again)
        except Unreadable as error:
            self._release(lock)
            text = f"“{path.name}” was not opened. {error}"
            if os.path.lexists(path):
                self._notices.complain(f"{text} It has not been changed.")
            else:
                self._notices.post("message", Notice(text, (("Find it…", self.ask_open),)))
            self.refused.emit(path)
            return False
        file, contents = opening.file, opening.contents
        self._adopt(file, lock, contents.campaign, contents.open_action)
        self.loaded.emit(opening)
        if not again and file.opened and len(file.opened[0]) < SMALL:
            self.back_up_if_due()
        return True

    def _write_new(
        self, path: Path, campaign: Campaign, waiting: OpenAction | None, lineage: Lineage | None
    ) -> tuple[CampaignFile, QLockFile] | None:
        if (lock := self._lock(path)) is None:
            return None
        try:
            return self._keeper.create(path, campaign, waiting, lineage), lock
        except OSError as error:
            self._release(lock)
            self._notices.complain(f"“{path.name}” could not be written: {reason(error)}.")
            return None

    def create(self, path: Path, campaign: Campaign, lineage: Lineage | None = None) -> bool:
        path = path.absolute()
        if not self.may_leave() or not (made := self._write_new(path, campaign, None, lineage)):
            return False
        self._adopt(*made, campaign, None)
        return True

    def save_as(self, path: Path) -> None:
        """Where the old file stays, the new one is a campaign of its own."""
        assert self.opened
        commit_pending()
        path, old, controller = path.absolute(), self.opened, self.opened.controller
        moved = self.is_open(path) or not os.path.lexists(old.file.path)
        lineage = old.file.lineage if moved else None
        if made := self._write_new(path, controller.campaign, controller.open_action, lineage):
            self.back_up_if_due(closing=True)
            old.file.drop_copy()
            self.opened, controller.store = Opened(made[0], controller, made[1], path), made[0]
            self._release(old.lock)
            self._home.remember(path)
            self._notices.clear("message")
            controller.save()

    def _adopt(
        self, file: CampaignFile, lock: QLockFile, campaign: Campaign, waiting: OpenAction | None
    ) -> None:
        old, home = self.opened, self._home
        if old and not file.lineage.follows(old.file.lineage):
            self.back_up_if_due(closing=True)
        controller = Controller(campaign, self._keeper.book, home.die, file, home.today)
        self.opened = Opened(file, controller, lock, file.path)
        if old:
            self._release(old.lock)
        self._notices.clear("message", "moved", "saving", "leaving")
        self.ask_again(controller, waiting)
        controller.on_save = self._after_saving
        home.remember(file.path)
        self.switched.emit()
        self._after_saving()

    def ask_again(self, controller: Controller, waiting: OpenAction | None) -> None:
        if waiting and not controller.resume(waiting):
            self._notices.complain(
                f"The action “{waiting.name[:40]}” was waiting at a question, but its rule has "
                "changed since. None of it has happened: do it again."
            )
            controller.save()

    # While it is open

    def _after_saving(self) -> None:
        if (opened := self.opened) and (path := opened.file.path) != opened.locked:
            self._tell_of_the_move(opened.locked, path)
            if lock := locks.take(self._keeper.folder, path):
                opened.lock.unlock()
                opened.lock = lock
            opened.locked = path
        self.saved.emit()

    def _tell_of_the_move(self, old: Path, new: Path) -> None:
        self._home.remember(new, in_place_of=old)
        now = f"“{new.name}”" if old.parent == new.parent else f"at {new}"
        self._notices.post("moved", Notice(f"“{old.name}” is now {now}.", alarm=False))

    # Backups

    def back_up(self, why: str) -> None:
        """Refuses if it cannot, so that what it was to guard is not done."""
        with or_refusal():
            self.current.file.back_up(why)

    def back_up_if_due(self, closing: bool = False) -> None:
        try:
            self.current.file.tend(closing)
        except OSError as error:
            text = f"No backup could be made: {reason(error)}."
            self._notices.post("backup", Notice(text, alarm=False))
        else:
            self._notices.clear("backup")

    # Leaving

    def may_leave(self) -> bool:
        commit_pending()
        if self.opened is None:
            return True
        views = self._window.findChildren(View)
        if unkept := [name for view in views for name in view.refused.notes()]:
            text = f"What was typed in “{unkept[0]}” was refused, and is not in the campaign."
            self._notices.post("leaving", Notice(text, (("Lose it", self._lose_the_text),)))
            return False
        return self._work_is_safe()

    def _work_is_safe(self) -> bool:
        """Not while the only copy of some work is in this window."""
        file, controller = self.current.file, self.current.controller
        if controller.save_error or file.looks_different():
            # A fault here must not let the window close, as an exception in its event would.
            with suppress(Exception):
                controller.save()
        if controller.save_error and file.behind and not file.rescued:
            text = "Leaving now would lose work that is saved nowhere."
            choices = (("Save As…", self.ask_save_as), ("Lose it", self.close))
            self._notices.post("leaving", Notice(text, choices))
            return False
        return True

    def _lose_the_text(self) -> None:
        for view in self._window.findChildren(View):
            view.refused.clear()
        self._notices.clear("leaving")
        if self.may_leave():
            self.close()

    def close(self) -> None:
        if self.opened:
            self.back_up_if_due(closing=True)
            self.opened.lock.unlock()
        self.opened = None
        self._notices.clear("saving", "leaving")
        self.switched.emit()
