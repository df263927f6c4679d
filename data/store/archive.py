"""Old sessions, which are read only when something looks into them.

Each save notes a checksum of them, the seal. While it holds they are the bytes that were checked
before, so opening need not check them again. Any edit breaks it, and then all are checked.
"""

import re
import zlib
from collections.abc import Iterable
from functools import cached_property

import msgspec

from data.store.database import Chunk, Stored
from rules.model.journal import Entry, Paged, Session

RECENT = 5  # sessions that are always read at once
_COVER = re.compile(rb'\{"id":(\d+),"date":"([\d-]+)",(?:"began":(\d+),)?"entries":')


class _Unread(Paged):
    def __init__(self, session: Chunk) -> None:
        self.pages, self._session = (), session

    @cached_property
    def rest(self) -> tuple[Entry, ...]:  # type: ignore[override]
        return msgspec.json.decode(self._session, type=Session).entries


def seal(sessions: Iterable[Stored]) -> int:
    """Given every session in order, the recent ones included."""
    return zlib.crc32(b"".join(b"%d," % each.checksum for each in list(sessions)[:-RECENT]))


def unread(id: str, encoded: Chunk) -> Session | None:
    """None unless it begins as one of ours does."""
    if (cover := _COVER.match(encoded)) is None or cover[1].decode() != id:
        return None
    began = int(cover[3]) if cover[3] else None
    return Session(int(id), cover[2].decode(), began=began).but(entries=_Unread(encoded))
