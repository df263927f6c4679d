"""TinyDB over a storage of ours, which encodes a document once and never writes in place."""

import json
import re
import zlib
from collections import UserDict
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any

import msgspec
from tinydb import TinyDB
from tinydb.storages import Storage
from tinydb.table import Document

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


def encode(value: object) -> bytes:
    return escaped(msgspec.json.encode(value))


class Stored(UserDict[str, Any]):
    """A document as its JSON, which is decoded only if TinyDB looks into it."""

    def __init__(self, encoded: Chunk) -> None:
        self.encoded = encoded

    @cached_property
    def data(self) -> dict[str, Any]:  # type: ignore[override]
        return msgspec.json.decode(self.encoded, type=dict[str, Any])

    @cached_property
    def checksum(self) -> int:
        return zlib.crc32(self.encoded)


Tables = dict[str, dict[str, Any]]
Records = dict[str, dict[int, Any]]  # of each table, by id and in order


class GatheringStorage(Storage):
    """TinyDB's writes gather in memory. The file is written from `Database.chunks`, in one step."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables

    def read(self) -> Tables:
        return self._tables

    def write(self, data: Tables) -> None:
        self._tables = data


class Database(TinyDB):
    def __init__(self, tables: Tables, records: Records) -> None:
        super().__init__(tables, storage=GatheringStorage)
        self.records = records  # what the documents were made from

    def documents(self, name: str) -> dict[str, Stored]:
        """In order of id. One that is new, or that TinyDB may have changed, is encoded."""
        table = (self.storage.read() or {})[name]
        for id, document in table.items():
            if type(document) is not Stored or "data" in vars(document):
                table[id] = Stored(encode(dict(document)))
        return {id: table[id] for id in sorted(table, key=int)}

    def chunks(self) -> list[Chunk]:
        """A document to a line."""
        chunks: list[Chunk] = []
        for name in self.storage.read() or {}:
            chunks.append(f'{"," if chunks else "{"}\n"{name}": {{'.encode())
            for index, (id, document) in enumerate(self.documents(name).items()):
                chunks += [f'{"," if index else ""}\n"{id}": '.encode(), document.encoded]
            chunks.append(b"\n}")
        return [*chunks, b"\n}\n"]

    def hold(self, records: Records, fields: Callable[[str, int, Any], Mapping[str, Any]]) -> bool:
        """True if that changed it. If `fields` raises for any record, nothing is changed."""
        changes = {}
        for name, new in records.items():
            old = self.records[name]
            ids = [id for id, one in new.items() if one is not old.get(id) and one != old.get(id)]
            if ids or list(old) != list(new):
                gone = old.keys() - (new.keys() - ids)
                changes[name] = gone, [Document(fields(name, id, new[id]), id) for id in ids]
        for name, (gone, documents) in changes.items():
            self.table(name).remove(doc_ids=gone)
            self.table(name).insert_multiple(documents)
            self.documents(name)  # so that a query never meets a field that is still encoded
        self.records |= records
        return bool(changes)
