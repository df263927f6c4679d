"""What stands between the DM and a loss: failed saves, outside changes, backups, recovery."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from data.store import backups, layout
from data.store.backups import Backup
from data.store.campaign_file import ChangedOutside
from data.store.layout import Contents
from rules.model.campaign import Campaign
from ui.frame import locks
from ui.frame.notices import Notice, Notices
from ui.frame.surroundings import Surroundings

if TYPE_CHECKING:
    from ui.frame.files import Files, Opened


def reason(error: OSError) -> str:
    return (error.strerror or str(error)).rstrip(".")


@contextmanager
def _or_refusal() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ValueError(f"A copy could not be kept first: {reason(error)}.") from None


class Safekeeping:
    def __init__(self, files: "Files", home: Surroundings, notices: Notices) -> None:
        self._files, self._keeper, self._notices = files, home.keeper, notices

    @property
    def _opened(self) -> "Opened":
        assert self._files.opened
        return self._files.opened

    # Saving

    def show_saving(self) -> None:
        file, controller = self._opened.file, self._opened.controller
        if isinstance(error := controller.save_error, ChangedOutside):
            text = f"{error} Both versions are kept. Which one is to be played on?"
            choices = (("This window's", self._keep_mine), ("The other one", self._take_theirs))
            self._notices.post("saving", Notice(text, choices, stays=True))
        elif error:
            kept = (
                "Play on: the work is kept on this computer, and saving is tried again."
                if file.rescued
                else "The work is only in this window. Save it somewhere else."
            )
            text = f"“{file.path.name}” cannot be saved: {reason(error)}. {kept}"
            choices = (("Try again", controller.save), ("Save As…", self._files.ask_save_as))
            self._notices.post("saving", Notice(text, choices, stays=True))
        else:
            self._notices.clear("saving", "leaving")

    def _keep_mine(self) -> None:
        with _or_refusal():
            aside = self._opened.file.overrule()
        self._opened.controller.save()
        self._notices.tell(f"The other version is kept as “{aside.name}”.")

    def _take_theirs(self) -> None:
        old = self._opened
        # If theirs cannot be opened, the choice stands and nothing is set aside.
        try:
            self._keeper.open(old.file.path)
        except ValueError as error:
            raise ValueError(f"The other version cannot be opened. {error}") from None
        with _or_refusal():
            aside = old.file.give_way()
        self._files.open(old.file.path, again=True)
        self._notices.tell(f"This window's version is kept as “{aside.name}”.")

    def may_leave(self) -> bool:
        """Not while the only copy of some work is in this window."""
        file, controller = self._opened.file, self._opened.controller
        if controller.save_error or file.looks_different():
            # A fault here must not let the window close, as an exception in its event would.
            with suppress(Exception):
                controller.save()
        if controller.save_error and not file.rescued:
            text = "Leaving now would lose work that is saved nowhere."
            choices = (("Save As…", self._files.ask_save_as), ("Lose it", self._files.close))
            self._notices.post("leaving", Notice(text, choices))
            return False
        return True

    # Unsaved work

    def offer_unsaved(self, path: Path, in_file: Contents | None = None) -> bool:
        """True if there is any that the file does not have."""
        if (work := self._keeper.unsaved.read(path)) is None:
            return False
        topic = f"unsaved {backups.key(path)}"
        same = in_file and work.campaign == in_file.campaign
        if in_file and same and work.open_action == in_file.open_action:
            self._keeper.unsaved.forget(path)
            self._notices.clear(topic)
            return False

        def shelve() -> None:
            with _or_refusal():
                self._keeper.unsaved.back_up(path)

        def settle() -> None:
            opened = self._files.opened
            # After another failed save, the copy is of tonight's work.
            if not (opened and self._files.is_open(path) and opened.file.rescued):
                self._keeper.unsaved.forget(path)
            self._notices.clear(topic)

        def leave() -> None:
            shelve()
            settle()

        def recover() -> None:
            shelve()
            if self._put_back(path, work.campaign, "recovering the unsaved work"):
                if work.open_action:
                    self._opened.controller.resume(work.open_action)
                settle()

        text = f"Some play could not be saved to “{path.name}”, and was kept on this computer."
        choices = (("Recover it", recover), ("Leave it among the backups", leave))
        self._notices.post(topic, Notice(text, choices, alarm=False, stays=True))
        return True

    def offer_the_rest(self) -> None:
        """The unsaved work of campaigns that are open in no window."""
        for path in self._keeper.unsaved.sources():
            if lock := locks.take(self._keeper.folder, path):
                self.offer_unsaved(path)
                lock.unlock()

    # Backups

    def restore(self, backup: Backup) -> bool:
        try:
            campaign = layout.decode(backup.read(), self._keeper.book).campaign
        except ValueError as error:
            raise ValueError(f"That backup was not restored. {error}") from None
        return self._put_back(Path(backup.label.source), campaign, "restoring the backup")

    def _put_back(self, path: Path, campaign: Campaign, step: str) -> bool:
        if self._files.is_open(path):
            self.back_up("before restoring")
            self._opened.controller.replace(step, campaign)
            return True
        if os.access(path.parent, os.W_OK):
            return self._files.create(path, campaign)
        if made := self._files.create(elsewhere := self._files.free_name(path.stem), campaign):
            self._notices.tell(f"Its old folder is out of reach, so it is now {elsewhere}.")
        return made

    def back_up(self, why: str) -> None:
        with _or_refusal():
            self._opened.file.back_up(why)

    def back_up_if_due(self, closing: bool = False) -> None:
        try:
            self._opened.file.tend(closing)
        except OSError as error:
            text = f"No backup could be made: {reason(error)}."
            self._notices.post("backup", Notice(text, alarm=False))
        else:
            self._notices.clear("backup")
