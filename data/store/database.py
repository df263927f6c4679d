"""TinyDB over a storage of ours, which encodes a document once and commits in one step."""

import json
import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

import msgspec
from tinydb import TinyDB
from tinydb.storages import Storage
from tinydb.table import Table

from data.store import atomic

Chunk = bytes | memoryview
_WIDE = re.compile(r"[^\x00-\x7f]+")


def escaped(data: bytes) -> bytes:
    """Stock TinyDB reads in the system's encoding, so the file is pure ASCII."""
    if data.isascii():
        return data
    return _WIDE.sub(lambda wide: json.dumps(wide[0])[1:-1], data.decode("utf-8-sig")).encode()


class Document(Mapping[str, Any]):
    """A record together with its JSON, which is kept for as long as the record is unchanged."""

    def __init__(self, record: object, encoded: Chunk | None = None) -> None:
        self.record = record
        self.encoded = encoded or escaped(msgspec.json.encode(record))

    @cached_property
    def _fields(self) -> dict[str, Any]:
        return msgspec.json.decode(self.encoded, type=dict[str, Any])

    def __getitem__(self, field: str) -> Any:
        return self._fields[field]

    def __iter__(self) -> Iterator[str]:
        return iter(self._fields)

    def __len__(self) -> int:
        return len(self._fields)


Tables = dict[str, dict[str, Any]]


class CommittingStorage(Storage):
    """TinyDB's writes gather in memory. Only `commit` touches the disk."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables

    def read(self) -> Tables:
        return self._tables

    def write(self, data: Tables) -> None:
        self._tables = data

    def chunks(self) -> list[Chunk]:
        """A document to a line."""
        chunks: list[Chunk] = []
        for name, documents in self._tables.items():
            chunks.append(f'{"," if chunks else "{"}\n"{name}": {{'.encode())
            for index, (id, document) in enumerate(documents.items()):
                chunks += [f'{"," if index else ""}\n"{id}": '.encode(), document.encoded]
            chunks.append(b"\n}")
        return [*chunks, b"\n}\n"]

    def commit(self, path: Path) -> list[Chunk]:
        atomic.write(path, chunks := self.chunks())
        return chunks


class Records(Table):
    def hold(self, records: Mapping[int, object]) -> bool:
        """Make the table hold just these, in this order. True if that changed it."""
        changed = False

        def update(documents: dict[int, Any]) -> None:
            nonlocal changed
            old = dict(documents)
            documents.clear()
            for id, record in records.items():
                kept = id in old and (old[id].record is record or old[id].record == record)
                documents[id] = old[id] if kept else Document(record)
                changed |= not kept
            changed |= list(old) != list(documents)

        self._update_table(update)
        return changed


class Database(TinyDB):
    table_class = Records

    def __init__(self, tables: Tables | None = None) -> None:
        super().__init__(tables or {}, storage=CommittingStorage)

    @property
    def disk(self) -> CommittingStorage:
        assert isinstance(self.storage, CommittingStorage)
        return self.storage

    def hold(self, tables: Mapping[str, Mapping[int, object]]) -> bool:
        changed = False
        for name, records in tables.items():
            table = self.table(name)
            assert isinstance(table, Records)
            changed |= table.hold(records)
        return changed
