"""How a campaign is laid out in tables, and reading it back."""

from contextlib import suppress
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from data.store import archive, migrations, paths, references, syntax
from data.store.database import Chunk, Database, Document, Tables
from data.store.lineage import Lineage
from data.store.syntax import APPLICATION, Unreadable
from rules.controller import OpenAction
from rules.model.campaign import Campaign
from rules.model.character import Character
from rules.model.fight import Fight
from rules.model.journal import Session
from rules.model.monster import Monster
from rules.model.record import Record
from rules.model.table import Table
from rules.model.world import Location
from rules.rulebook import Rulebook

_LISTS: dict[str, type] = {
    "characters": Character, "locations": Location, "fights": Fight, "monsters": Monster,
    "tables": Table, "sessions": Session,
}  # fmt: skip


class Format(Record, frozen=True):
    application: str
    version: int
    seal: int = 0
    lineage: Lineage = Lineage()
    # Of any table that does not run by id. An editor may put JSON's keys in any order.
    order: dict[str, tuple[int, ...]] = {}


_KINDS = {"format": Format, "campaign": Campaign, "open_action": OpenAction, **_LISTS}


class Contents(msgspec.Struct, frozen=True):
    campaign: Campaign
    open_action: OpenAction | None
    database: Database
    lineage: Lineage
    migrated: bool = False


def _head(campaign: Campaign) -> dict[str, object]:
    # Every setting is written out, so that a later release's defaults cannot change a campaign.
    head = {name: getattr(campaign, name) for name in campaign.__struct_fields__}
    head["house_rules"] = msgspec.structs.asdict(campaign.house_rules)
    return {name: value for name, value in head.items() if name not in _LISTS}


def hold(
    database: Database, campaign: Campaign, open_action: OpenAction | None, book: Rulebook
) -> bool:
    """True if that changed it. What would be refused on opening raises now, changing nothing."""
    _check(campaign, book)
    tables: dict[str, dict[int, object]] = {
        "campaign": {1: _head(campaign)},
        "open_action": {1: open_action} if open_action else {},
        **{name: {record.id: record for record in getattr(campaign, name)} for name in _LISTS},
    }
    return database.hold(tables, _record)


def sign(database: Database, lineage: Lineage) -> None:
    """The last step before what is held can be written."""
    seal = archive.seal(session.checksum for session in database.documents("sessions"))
    ids = {name: database.ids(name) for name in _LISTS}
    order = {name: tuple(held) for name, held in ids.items() if held != sorted(held)}
    mark = Format(APPLICATION, migrations.current(), seal, lineage, order)
    database.hold({"format": {1: mark}}, _record)


def blank() -> Database:
    return Database({name: {} for name in _KINDS})


def encode(
    campaign: Campaign, open_action: OpenAction | None, book: Rulebook, of: Lineage | None = None
) -> bytes:
    hold(database := blank(), campaign, open_action, book)
    sign(database, of or Lineage())
    return b"".join(database.chunks())


def lineage(data: bytes) -> Lineage:
    """Without reading the campaign, which may be damaged or in any format that has one."""
    try:
        raw = syntax.split(syntax.plain(data))
    except RecursionError:
        raise Unreadable(syntax.FOREIGN) from None
    _version(raw)
    mark: Format = _record("format", "1", memoryview(raw["format"]["1"]))
    return mark.lineage


def _signed(documents: Tables) -> Format:
    mark: Format = documents["format"]["1"].record
    return mark


def _as_we_saved_it(data: bytes) -> Contents | None:
    """Spares a pass over every byte. Each document is still decoded, or is under the seal."""
    with suppress(Unreadable, RecursionError):
        if _version(raw := syntax.split_lines(data)) == migrations.current():
            campaign, open_action, documents = _records(raw, trust_the_seal=True)
            database = Database(documents)
            if syntax.made_of(data, database.chunks()):
                return Contents(campaign, open_action, database, _signed(documents).lineage)
    return None


def decode(data: bytes, book: Rulebook) -> Contents:
    if contents := _as_we_saved_it(data := syntax.plain(data)):
        _check(contents.campaign, book)
        return contents
    try:
        raw = syntax.split(data)
        version = _version(raw)
        if migrated := version < migrations.current():
            raw = syntax.split(migrations.upgrade(data, version))
        campaign, open_action, documents = _records(raw, trust_the_seal=not migrated)
        database = Database(documents)
        # Only a file that was laid out by other hands can have lost a document this way.
        if sum(map(len, database.chunks())) != len(data):
            syntax.refuse_repeats(data)
    except RecursionError:
        raise Unreadable("It is nested far deeper than any campaign.") from None
    _check(campaign, book)
    return Contents(campaign, open_action, database, _signed(documents).lineage, migrated)


def read(path: Path, book: Rulebook, identity: str = "") -> tuple[bytes, Contents]:
    """A file of format 1 has no lineage. It is known by its path, and dated by the disk."""
    contents = decode(data := syntax.read_bytes(path), book)
    found = contents.lineage
    found = found.but(identity=identity or found.identity or paths.key(path))
    with suppress(OSError, OverflowError, ValueError):
        found = found.but(saved=found.saved or datetime.fromtimestamp(path.stat().st_mtime))
    return data, msgspec.structs.replace(contents, lineage=found)


def _check(campaign: Campaign, book: Rulebook) -> None:
    if fault := next(references.faults(campaign, book), None):
        raise Unreadable(f"It is damaged: {fault}.")


def _version(raw: syntax.Split) -> int:
    try:
        mark = msgspec.json.decode(raw["format"]["1"], type=dict[str, Any])
    except (KeyError, msgspec.DecodeError):
        mark = {}
    if mark.get("application") != APPLICATION:
        if {"campaign", "sessions", "fights"} <= raw.keys():
            raise Unreadable("It is damaged: table format does not name the application.")
        raise Unreadable(syntax.FOREIGN)
    version = mark.get("version")
    if type(version) is not int or version < 1:
        raise Unreadable("It is damaged: table format, document 1: the version is not a number.")
    if version > migrations.current():
        cause = f"It was saved by a newer Referee Screen (format {version}). Update to open it."
        raise Unreadable(cause)
    return version


@cache
def _decoder(table: str) -> "msgspec.json.Decoder[Any]":
    return msgspec.json.Decoder(_KINDS[table])


def _record(table: str, id: str, encoded: Chunk) -> Any:
    place = f"It is damaged: table {table}, document {id[:40]}"
    try:
        record = _decoder(table).decode(encoded)
    except msgspec.DecodeError as error:
        raise Unreadable(f"{place}: {str(error)[:300].rstrip('.')}.") from None
    if id != str(getattr(record, "id", 1)):
        raise Unreadable(f"{place}: its id should be the number that it is filed under.")
    return record


def _read(documents: Tables, trust_the_seal: bool) -> None:
    mark = _record("format", "1", documents["format"]["1"].encoded)
    sessions = documents["sessions"]
    if trust_the_seal and mark.seal == archive.seal(each.checksum for each in sessions.values()):
        for id, document in list(sessions.items())[: -archive.RECENT]:
            document.record = archive.unread(id, document.encoded)
    for name, table in documents.items():
        for id, document in table.items():
            document.record = document.record or _record(name, id, document.encoded)


def _records(raw: syntax.Split, trust_the_seal: bool) -> tuple[Campaign, OpenAction | None, Tables]:
    if strange := next((name for name in raw if name not in _KINDS and raw[name]), None):
        raise Unreadable(f"It is damaged: there is no table called “{strange[:40]}” in a campaign.")
    for name in ("campaign", "locations", "sessions"):
        if not raw.get(name):
            raise Unreadable(f"It is damaged: table {name} is missing or empty.")
    if lost := next((name for name in _LISTS if name not in raw), None):
        raise Unreadable(f"It is damaged: table {lost} is missing.")
    documents: Tables = {
        name: {id: Document(None, memoryview(each)) for id, each in raw.get(name, {}).items()}
        for name in _KINDS
    }
    _read(documents, trust_the_seal)
    for name in _LISTS:
        order = () if name == "sessions" else _signed(documents).order.get(name, ())
        ids = dict.fromkeys([*map(str, order), *sorted(documents[name], key=int)])
        documents[name] = {id: documents[name][id] for id in ids if id in documents[name]}
    lists = {name: tuple(each.record for each in documents[name].values()) for name in _LISTS}
    head = documents["campaign"]["1"]
    if misplaced := next((name for name in _LISTS if name in head), None):
        raise Unreadable(f"It is damaged: table campaign, document 1: {misplaced} is a table.")
    campaign, head.record = head.record.but(**lists), _head(head.record)
    return campaign, next((d.record for d in documents["open_action"].values()), None), documents
