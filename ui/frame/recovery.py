"""Putting another version of a campaign in place: unsaved work, or a backup."""

import os
from functools import partial
from pathlib import Path

from data.store import layout, versions
from data.store.backups import REPLACED, Backup
from data.store.keeper import Opening
from data.store.layout import Contents
from data.store.lineage import Lineage
from data.store.register import holds
from data.store.syntax import Unreadable
from data.store.unsaved import Work
from data.store.versions import Version
from rules.model.campaign import Campaign
from rules.refusal import Refusal
from ui.frame import locks
from ui.frame.files import Files, or_refusal
from ui.frame.notices import Candidate, Notice, Notices
from ui.frame.surroundings import Surroundings


class Recovery:
    def __init__(self, files: Files, home: Surroundings, notices: Notices) -> None:
        self._files, self._keeper, self._notices = files, home.keeper, notices
        self._offered: dict[str, Work] = {}
        files.loaded.connect(self._on_opening)
        files.saved.connect(self._follow_play)

    def _is_open(self, identity: str) -> bool:
        return self._files.opened is not None and self._files.opened.file.answers_to(identity)

    # Play that the file does not have

    def _on_opening(self, opening: Opening) -> None:
        file = opening.file
        work = self._keeper.unsaved.read(file.identity)
        if work and self._offer(work, file.path, opening.contents):
            return
        if opening.later:
            text = (
                f"“{file.path.name}” is older than the version that this computer had, of "
                f"{versions.when(opening.later.saved)}. That play is in no backup here: look for "
                "a later copy of the file."
            )
            self._notices.complain(text)
        elif opening.ousted:
            text = (
                f"“{file.path.name}” held another campaign, “{opening.ousted.label.name}”, when "
                "this computer last had it. If that was not just moved, restore it from its backup."
            )
            self._notices.tell(text)
        elif opening.original:
            self._tell_of_the_copy(opening, opening.original.path)

    def _tell_of_the_copy(self, opening: Opening, path: Path) -> None:
        if (original := self._in_file(path)) is None:
            return
        copy = opening.contents
        older = original.lineage.outruns(copy.lineage)
        text = (
            f"“{opening.file.path.name}” is {'an older' if older else 'a'} copy of “{path.name}”, "
            f"in {path.parent}. Play in one does not reach the other."
        )
        there = Version.of(original.campaign, original.lineage.saved, copy.campaign)
        here = Version.of(copy.campaign, copy.lineage.saved, original.campaign)
        candidates = (
            Candidate(path.stem, there, "Open that one", partial(self._files.open, path)),
            Candidate("This copy", here, "Play on here", partial(self._notices.clear, "message")),
        )
        self._notices.post("message", Notice(text, alarm=False, candidates=candidates))

    def offer_the_rest(self) -> bool:
        """The unsaved work of campaigns that are open in no window. True if there is any."""
        offered = False
        for identity in self._keeper.unsaved.identities():
            if self._is_open(identity) or not (work := self._keeper.unsaved.read(identity)):
                continue
            path = self._keeper.home_of(identity, work.source)
            if lock := locks.take(self._keeper.folder, path):
                offered |= self._offer(work, path, self._in_file(path))
                lock.unlock()
        return offered

    def _in_file(self, path: Path) -> Contents | None:
        try:
            return layout.read(path, self._keeper.book)[1]
        except Unreadable:
            return None

    def _offer(self, work: Work, path: Path, in_file: Contents | None) -> bool:
        """True if the file does not have that work."""
        kept, identity = work.contents, work.contents.lineage.identity
        if in_file and (kept.campaign, kept.open_action) == (in_file.campaign, in_file.open_action):
            self._settle(identity)
            return False
        self._offered[identity] = work
        self._post(work, path, (in_file.campaign, in_file.lineage) if in_file else None)
        return True

    def _follow_play(self) -> None:
        """An offer that is left waiting must show what taking it would now put aside."""
        opened = self._files.opened
        if opened and (work := self._offered.get(opened.file.identity)):
            self._post(work, opened.file.path, (opened.controller.campaign, opened.file.lineage))

    def _post(self, work: Work, path: Path, in_file: tuple[Campaign, Lineage] | None) -> None:
        kept, identity = work.contents, work.contents.lineage.identity
        if work.overwritten:
            text = f"“{path.name}” lacks play that it had when this computer last saw it."
        else:
            text = f"Some play could not be saved to “{path.name}”, and was kept on this computer."
        leave = partial(self._leave, identity)
        version = Version.of(kept.campaign, kept.lineage.saved, in_file[0] if in_file else None)
        candidates = [
            Candidate("On this computer", version, "Recover it", partial(self._recover, work))
        ]
        if in_file:
            text += " Whichever version you do not choose goes among the backups."
            version = Version.of(in_file[0], in_file[1].saved, kept.campaign)
            candidates.append(Candidate("In the file", version, "Keep the file's", leave))
        choices = () if in_file else (("Leave it among the backups", leave),)
        notice = Notice(text, choices, alarm=False, stays=True, candidates=tuple(candidates))
        self._notices.post(f"unsaved {identity}", notice)

    def _settle(self, identity: str) -> None:
        opened = self._files.opened
        # After another failed save, the copy is of tonight's work.
        if not (opened and self._is_open(identity) and opened.file.rescued):
            self._keeper.unsaved.forget(identity)
        self._offered.pop(identity, None)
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
            self._files.ask_again(self._files.current.controller, kept.open_action)
            self._settle(identity)

    # Backups

    def restore(self, backup: Backup) -> bool:
        try:
            kept = layout.decode(backup.read(), self._keeper.book)
        except Unreadable as error:
            raise Refusal(f"That backup was not restored. {error}") from None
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
        self._files.back_up(why)
        self._notices.clear("message")
        self._files.current.file.expect(kept.campaign, kept.lineage)
        self._files.current.controller.replace(step, kept.campaign)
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
