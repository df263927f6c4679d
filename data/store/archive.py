"""Old sessions, which are read only when something looks into them.

Each save notes a checksum of them, the seal. While it holds they are the bytes that were checked
before, so opening need not check them again. Any edit breaks it, and then all are checked.
"""

import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, cast

import msgspec

from data.store.database import Chunk
from rules.model.journal import Entry, Session

RECENT = 5  # sessions that are always read at once
_COVER = re.compile(rb'\{"id":(\d+),"date":"([\d-]+)","entries":')


class _Entries(Sequence[Entry]):
    """Stands in for a session's tuple of entries, and is equal to it."""

    def __init__(self, session: Chunk) -> None:
        self._session = session

    @cached_property
    def _read(self) -> tuple[Entry, ...]:
        return msgspec.json.decode(self._session, type=Session).entries

    def __getitem__(self, index: Any) -> Any:
        return self._read[index]

    def __iter__(self) -> Iterator[Entry]:
        return iter(self._read)

    def __len__(self) -> int:
        return len(self._read)

    def __eq__(self, other: object) -> bool:
        return self._read == other

    def __hash__(self) -> int:
        return hash(self._read)


def seal(checksums: Iterable[int]) -> int:
    """Given that of each session in order, the recent ones included."""
    return zlib.crc32(b"".join(b"%d," % each for each in list(checksums)[:-RECENT]))


def unread(id: str, encoded: Chunk) -> Session | None:
    """None unless it begins as one of ours does."""
    if (cover := _COVER.match(encoded)) is None or cover[1].decode() != id:
        return None
    return Session(int(id), cover[2].decode(), cast(tuple[Entry, ...], _Entries(encoded)))
