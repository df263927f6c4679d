"""What tells one version of a campaign from another, for the DM to choose by."""

from datetime import datetime
from itertools import islice

from msgspec import Struct

from rules import words
from rules.model.campaign import Campaign
from rules.model.journal import Entry

LAST = 3
_SEARCHED = 200  # for entries that may be shown while secrets are hidden


def ahead(campaign: Campaign, of: Campaign) -> int:
    """How many entries its journal has gained since it was last the same as the other's."""
    count = 0
    # By place and not by number, since one of the two may have been renumbered.
    for index, session in reversed([*enumerate(campaign.sessions)]):
        theirs = of.sessions[index].entries if index < len(of.sessions) else ()
        pairs = enumerate(zip(session.entries, theirs, strict=False))
        same = next((n for n, (a, b) in pairs if a != b), min(len(session.entries), len(theirs)))
        count += len(session.entries) - same
        if same:
            break
    return count


def akin(one: Campaign, other: Campaign) -> bool:
    """Whether they began as one campaign, as far as their journals show."""
    first, second = one.sessions[0], other.sessions[0]
    alike = first.date == second.date and first.entries[:1] == second.entries[:1]
    return alike and bool(first.entries)


class Version(Struct, frozen=True):
    saved: datetime | None
    session: int
    entries: tuple[Entry, ...]  # the latest first
    own: int  # entries that the other version lacks

    @classmethod
    def of(
        cls, campaign: Campaign, saved: datetime | None, other: Campaign | None = None
    ) -> "Version":
        entries = (e for session in reversed(campaign.sessions) for e in reversed(session.entries))
        own = ahead(campaign, other) if other else 0
        return cls(saved, campaign.sessions[-1].id, tuple(islice(entries, _SEARCHED)), own)

    @property
    def heading(self) -> str:
        return f"{when(self.saved)} · session {self.session}"

    @property
    def lead(self) -> str:
        return f"{words.counted(self.own, 'entry')} that the other lacks" if self.own else ""

    def last_entries(self, secrets: bool) -> list[str]:
        shown = [
            e.text if secrets else e.as_told.text for e in self.entries if secrets or not e.telltale
        ]
        return [words.tidy(text[:200]) for text in shown[:LAST]][::-1] or ["No entries yet."]


def when(time: datetime | None) -> str:
    return f"{time:%a %d %b %Y, %H:%M}" if time else "Undated"
