"""TinyDB over a storage of ours, which encodes a document once and never writes in place."""

import json
import re
import zlib
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from typing import Any

import msgspec
from tinydb import TinyDB
from tinydb.storages import Storage
from tinydb.table import Table

Chunk = bytes | memoryview
_ASCII = bytes(range(128))
_FEW = 20  # up to this many kinds of letter, a pass for each is quicker than one search
_WIDE = re.compile(r"[^\x00-\x7f]+")


def escaped(data: bytes) -> bytes:
    """Stock TinyDB reads in the system's encoding, so the file is pure ASCII."""
    if data.isascii():
        return data
    wide = set(data.translate(None, _ASCII).decode())
    if len(wide) > _FEW:
        return _WIDE.sub(lambda run: json.dumps(run[0])[1:-1], data.decode()).encode()
    for letter in wide:
        data = data.replace(letter.encode(), json.dumps(letter)[1:-1].encode())
    return data


class Document(Mapping[str, Any]):
    """A record together with its JSON, which is kept for as long as the record is unchanged."""

    def __init__(self, record: object, encoded: Chunk | None = None) -> None:
        self.record = record
        # The hook is for the unread entries of an old session.
        self.encoded = encoded or escaped(msgspec.json.encode(record, enc_hook=tuple))

    @cached_property
    def checksum(self) -> int:
        return zlib.crc32(self.encoded)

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


class GatheringStorage(Storage):
    """TinyDB's writes gather in memory. The file is written from `chunks`, in one step."""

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


class Records(Table):
    def hold(self, new: Mapping[str, Document]) -> None:
        """Make the table hold just these, in this order."""

        def update(documents: dict[int, Any]) -> None:
            documents.clear()
            documents.update({int(id): document for id, document in new.items()})

        self._update_table(update)


class Database(TinyDB):
    table_class = Records

    def __init__(self, tables: Tables | None = None) -> None:
        super().__init__(tables or {}, storage=GatheringStorage)

    def documents(self, table: str) -> list[Document]:
        return list((self.storage.read() or {})[table].values())

    def ids(self, table: str) -> list[int]:
        return list(map(int, (self.storage.read() or {})[table]))

    def chunks(self) -> list[Chunk]:
        assert isinstance(self.storage, GatheringStorage)
        return self.storage.chunks()

    def hold(
        self, tables: Mapping[str, Mapping[int, object]], check: Callable[[str, str, Chunk], object]
    ) -> bool:
        """True if that changed it. `check` sees each new document before anything is changed."""
        held, changed = self.storage.read() or {}, {}
        for name, records in tables.items():
            old, new = held.get(name, {}), {}
            fresh = name not in held
            for id, record in zip(map(str, records), records.values(), strict=True):
                document = old.get(id)
                if document is None or (
                    document.record is not record and document.record != record
                ):
                    document, fresh = Document(record), True
                    check(name, id, document.encoded)
                new[id] = document
            if fresh or list(old) != list(new):
                changed[name] = new
        for name, new in changed.items():
            table = self.table(name)
            assert isinstance(table, Records)
            table.hold(new)
        return bool(changed)
