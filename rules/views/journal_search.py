"""Finding entries of the journal."""

from collections.abc import Iterator, Sequence

from rules.model.journal import Entry, Kind, Session
from rules.model.record import Record

BATCH = 5_000


class Query(Record, frozen=True):
    text: str = ""  # each of its words must be in the entry or its arithmetic
    who: int | None = None
    kind: Kind | None = None
    session: int | None = None
    secrets: bool = True


def batches(sessions: Sequence[Session], query: Query) -> Iterator[tuple[int, Sequence[Entry]]]:
    """Newest first, each with its session. In batches, so that the caller can pause between."""
    for session in reversed(sessions):
        for end in range(len(session.entries), 0, -BATCH):
            if query.session in (None, session.id):
                yield session.id, _sifted(session.entries[max(0, end - BATCH) : end][::-1], query)


def _sifted(entries: Sequence[Entry], query: Query) -> Sequence[Entry]:
    if kind := query.kind:
        entries = [entry for entry in entries if entry.kind == kind]
    if (who := query.who) is not None:
        entries = [entry for entry in entries if who in entry.who]
    if not query.secrets:
        entries = [entry.as_told for entry in entries if not entry.telltale]
    for word in query.text.casefold().split():
        entries = [e for e in entries if word in e.text.casefold() or word in e.detail.casefold()]
    return entries
