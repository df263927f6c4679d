"""What tells one version of a campaign from another, for the DM to choose by."""

from datetime import datetime
from itertools import islice

from msgspec import Struct

from rules.model.campaign import Campaign
from rules.model.journal import Entry

LAST = 3
_SEARCHED = 200  # for entries that may be shown while secrets are hidden


class Version(Struct, frozen=True):
    saved: datetime | None
    session: int
    entries: tuple[Entry, ...]  # the latest first

    @classmethod
    def of(cls, campaign: Campaign, saved: datetime | None) -> "Version":
        entries = (e for session in reversed(campaign.sessions) for e in reversed(session.entries))
        return cls(saved, campaign.sessions[-1].id, tuple(islice(entries, _SEARCHED)))

    @property
    def heading(self) -> str:
        return f"{when(self.saved)} · session {self.session}"

    def last_entries(self, secrets: bool) -> list[str]:
        shown = [entry.text for entry in self.entries if secrets or not entry.telltale]
        return [" ".join(text[:200].split()) for text in shown[:LAST]][::-1] or ["No entries yet."]


def when(time: datetime | None) -> str:
    return f"{time:%a %d %b %Y, %H:%M}" if time else "Undated"
