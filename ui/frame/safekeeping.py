"""What stands between the open campaign and a loss: failed saves and outside changes."""

from PySide6.QtCore import QTimer

from data.store import layout
from data.store.atomic import Busy
from data.store.campaign_file import ChangedOutside, Gone, stamp_of
from data.store.layout import Contents
from data.store.syntax import Unreadable
from data.store.versions import Version, ahead, akin
from rules import progress
from rules.refusal import Refusal
from ui.frame.files import Files, or_refusal, reason
from ui.frame.notices import Candidate, Notice, Notices
from ui.frame.surroundings import Surroundings
from ui.kit.handling import Handler, commit_pending

PAUSE = 3_000  # ms without an action, after which there is time for chores
# Sync clients and virus scanners hold a file for a moment after each save. It is tried again
# after each of so many ms, and only then is the DM told.
RETRIES = (20, 50, 100, 200, 400, 800, 1_500)


class Safekeeping:
    def __init__(self, files: Files, home: Surroundings, notices: Notices) -> None:
        self._files, self._keeper, self._notices = files, home.keeper, notices
        self._read: tuple[object, Contents | str] = None, ""
        timer = QTimer(files, interval=PAUSE)
        timer.timeout.connect(self.tend)
        self._retry, self._tries = QTimer(files, singleShot=True), 0
        self._retry.timeout.connect(self._try_again)
        files.saved.connect(timer.start)
        files.saved.connect(self._show_saving)

    def tend(self) -> None:
        """Between actions: backups, another try at a failed save, a look for outside changes."""
        # Timers go on while a long job shows its progress.
        if (opened := self._files.opened) and not progress.listener.get():
            self._files.back_up_if_due()
            troubled = opened.controller.save_error or opened.file.looks_different()
            if troubled and not self._catch_up():
                opened.controller.save()

    # Saving

    def _try_again(self) -> None:
        if (opened := self._files.opened) and not progress.listener.get():
            self._tries += 1
            opened.controller.save()

    def _show_saving(self) -> None:
        file, controller = self._files.current.file, self._files.current.controller
        if (error := controller.save_error) is None:
            self._tries = 0
            self._retry.stop()
            self._notices.clear("saving", "leaving")
            return
        if isinstance(error, Busy) and file.rescued and self._tries < len(RETRIES):
            self._retry.start(RETRIES[self._tries])
            return
        if isinstance(error, ChangedOutside):
            self._offer_both(error)
            return
        if file.behind and not file.rescued:
            kept = "The work is only in this window. Save it somewhere else."
        else:
            kept = "Play on: the work is kept on this computer, and saving is tried again."
        choices: list[tuple[str, Handler]] = [("Try again", controller.save)]
        if isinstance(error, Gone):
            choices = [("Find it…", self._files.ask_where), ("Make it again", self._keep_mine)]
        choices.append(("Save As…", self._files.ask_save_as))
        text = f"“{file.path.name}” cannot be saved: {reason(error)}. {kept}"
        self._notices.post("saving", Notice(text, tuple(choices), stays=True))

    # Changes from outside

    def _theirs(self) -> Contents | str:
        """What is in the file now, or why it cannot be read."""
        path = self._files.current.file.path
        if self._read[0] != (state := (path, stamp_of(path))):
            try:
                self._read = state, layout.read(path, self._keeper.book)[1]
            except Unreadable as error:
                self._read = state, str(error)
        return self._read[1]

    def _catch_up(self) -> bool:
        """Take in another computer's play, if it goes on from all that is here."""
        file = self._files.current.file
        if file.behind or isinstance(theirs := self._theirs(), str):
            return False
        ours = self._files.current.controller.campaign
        # A file of format 1 has no counts, and the other computer gives it an identity of its own.
        upgraded = theirs.lineage.saves and not file.lineage.saves
        upgraded = upgraded and akin(ours, theirs.campaign) and not ahead(ours, theirs.campaign)
        if not (upgraded or theirs.lineage.follows(file.lineage)):
            return False
        commit_pending()
        if self._files.current.controller.save_error and file.behind:
            return False  # something was being typed
        if self._files.reopen():
            self._files.current.file.carry_on_from(file)
            version = Version.of(theirs.campaign, theirs.lineage.saved)
            self._notices.tell(f"Play from another computer is loaded: {version.heading}.")
        return True

    def _offer_both(self, error: ChangedOutside) -> None:
        file, theirs = self._files.current.file, self._theirs()
        ours = self._files.current.controller.campaign
        mine = Version.of(
            ours, file.lineage.saved, None if isinstance(theirs, str) else theirs.campaign
        )
        candidates = [Candidate("In this window", mine, "This window's", self._keep_mine)]
        if isinstance(theirs, str):
            text = f"{error} That version cannot be opened. {theirs} It will be kept beside this."
        else:
            elsewhere = file.lineage.lacks(theirs.lineage.saves)
            text = f"“{file.path.name}” was saved on another computer." if elsewhere else str(error)
            text += " Both versions are kept. Which one is to be played on?"
            other = Version.of(theirs.campaign, theirs.lineage.saved, ours)
            candidates.append(Candidate("In the file", other, "The other one", self._take_theirs))
        self._notices.post("saving", Notice(text, stays=True, candidates=tuple(candidates)))

    def _keep_mine(self) -> None:
        with or_refusal():
            aside = self._files.current.file.overrule()
        self._files.current.controller.save()
        if aside:
            self._notices.tell(f"The other version is kept as “{aside.name}”.")

    def _take_theirs(self) -> None:
        # If theirs cannot be opened, the choice stands and nothing is set aside.
        if isinstance(theirs := self._theirs(), str):
            raise Refusal(f"The other version cannot be opened. {theirs}")
        with or_refusal():
            aside = self._files.current.file.give_way()
        if self._files.reopen():
            self._notices.tell(f"This window's version is kept as “{aside.name}”.")
