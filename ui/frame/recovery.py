"""Putting another version of a campaign in place: unsaved work, or a backup."""

import os
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from data.store import layout, versions
from data.store.backups import REPLACED, Backup
from data.store.keeper import Opening
from data.store.layout import Contents
from data.store.register import holds
from data.store.syntax import Unreadable
from data.store.unsaved import Work
from data.store.versions import Version
from ui.frame import locks
from ui.frame.notices import Candidate, Notice, Notices
from ui.frame.safekeeping import or_refusal
from ui.frame.surroundings import Surroundings

if TYPE_CHECKING:
    from ui.frame.files import Files


class Recovery:
    def __init__(self, files: "Files", home: Surroundings, notices: Notices) -> None:
        self._files, self._keeper, self._notices = files, home.keeper, notices

    def _is_open(self, identity: str) -> bool:
        return self._files.opened is not None and self._files.opened.file.identity == identity

    # Play that the file does not have

    def on_opening(self, opening: Opening) -> None:
        file, later = opening.file, opening.later
        if self._offer(file.identity, opening.contents) or later is None:
            return
        name, saved = file.path.name, versions.when(later.lineage.saved)
        text = f"“{name}” was saved on {versions.when(file.lineage.saved)}"
        if later.lineage.identity == file.identity:
            text += f", and is older than the version that this computer had, of {saved}."
            self._notices.post("message", Notice(text))
            return
        text += f". It is an older copy of “{later.path.name}”, in {later.path.parent}."
        here = Version.of(opening.contents.campaign, file.lineage.saved)
        stay = partial(self._notices.clear, "message")
        candidates = [Candidate("This copy", here, "Play it as a campaign of its own", stay)]
        if original := self._in_file(later.path):
            there = Version.of(original.campaign, original.lineage.saved)
            go = partial(self._files.open, later.path)
            candidates.insert(0, Candidate(later.path.stem, there, "Open that one", go))
        self._notices.post("message", Notice(text, alarm=False, candidates=tuple(candidates)))

    def offer_the_rest(self) -> bool:
        """The unsaved work of campaigns that are open in no window. True if there is any."""
        offered = False
        for identity in self._keeper.unsaved.identities():
            if self._is_open(identity) or not (work := self._keeper.unsaved.read(identity)):
                continue
            path = self._keeper.home_of(identity, work.source)
            if lock := locks.take(self._keeper.folder, path):
                offered |= self._offer(identity, self._in_file(path))
                lock.unlock()
        return offered

    def _in_file(self, path: Path) -> Contents | None:
        try:
            return layout.read(path, self._keeper.book)[1]
        except Unreadable:
            return None

    def _offer(self, identity: str, in_file: Contents | None) -> bool:
        """True if there is any work that the file does not have."""
        if (work := self._keeper.unsaved.read(identity)) is None:
            return False
        kept = work.contents
        if in_file and (kept.campaign, kept.open_action) == (in_file.campaign, in_file.open_action):
            self._settle(identity)
            return False
        name, leave = work.source.name, partial(self._leave, identity)
        if work.overwritten:
            text = f"“{name}” is older than this computer last had it, or lacks some of its play."
        else:
            text = f"Some play could not be saved to “{name}”, and was kept on this computer."
        if in_file and kept.lineage.lacks(in_file.lineage.saves):
            text += " The file has other play. Whichever you do not choose goes among the backups."
        version, recover = (
            Version.of(kept.campaign, kept.lineage.saved),
            partial(self._recover, work),
        )
        candidates = [Candidate("On this computer", version, "Recover it", recover)]
        if in_file:
            version = Version.of(in_file.campaign, in_file.lineage.saved)
            candidates.append(Candidate("In the file", version, "Keep the file's", leave))
        choices = () if in_file else (("Leave it among the backups", leave),)
        notice = Notice(text, choices, alarm=False, stays=True, candidates=tuple(candidates))
        self._notices.post(f"unsaved {identity}", notice)
        return True

    def _settle(self, identity: str) -> None:
        opened = self._files.opened
        # After another failed save, the copy is of tonight's work.
        if not (opened and self._is_open(identity) and opened.file.rescued):
            self._keeper.unsaved.forget(identity)
        self._notices.clear(f"unsaved {identity}")

    def _leave(self, identity: str) -> None:
        with or_refusal():
            self._keeper.unsaved.back_up(identity)
        self._settle(identity)

    def _recover(self, work: Work) -> None:
        kept, identity = work.contents, work.contents.lineage.identity
        with or_refusal():
            self._keeper.unsaved.back_up(identity)
        if self._put_back(kept, identity, work.source, "recovering the unsaved work", REPLACED):
            assert self._files.opened
            if kept.open_action:
                self._files.opened.controller.resume(kept.open_action)
            self._settle(identity)

    # Backups

    def restore(self, backup: Backup) -> bool:
        try:
            kept = layout.decode(backup.read(), self._keeper.book)
        except ValueError as error:
            raise ValueError(f"That backup was not restored. {error}") from None
        source = Path(backup.label.source)
        return self._put_back(
            kept, backup.identity, source, "restoring the backup", "before restoring"
        )

    def _put_back(self, kept: Contents, identity: str, source: Path, step: str, why: str) -> bool:
        """Into the campaign's own file, as a step to undo. With no such file, into a new one."""
        if not self._is_open(identity):
            path = self._keeper.home_of(identity, source)
            if not (holds(path, identity) and self._in_file(path)):
                return self._make_again(kept, identity, source, path)
            self._files.open(path)
            if not self._is_open(identity):
                return False
        assert self._files.opened
        self._files.safekeeping.back_up(why)
        self._files.opened.file.expect(kept.campaign, kept.lineage)
        self._files.opened.controller.replace(step, kept.campaign)
        return True

    def _make_again(self, kept: Contents, identity: str, source: Path, path: Path) -> bool:
        why = "Another campaign has its old name"
        if not os.access(path.parent, os.W_OK):
            path, why = self._files.free_name(path.stem), "Its old folder is out of reach"
        seen = self._keeper.register.last(identity)
        made = self._files.create(path, kept.campaign, kept.lineage.but(identity=identity))
        if made and path != (seen.path if seen else source):
            self._notices.tell(f"{why}, so it is now {path}.")
        return made
