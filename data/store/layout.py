"""How a campaign is laid out in tables, and reading it back."""

from contextlib import suppress
from functools import cache
from typing import Any

import msgspec

from data.store import archive, migrations, references, syntax
from data.store.database import Chunk, Database, Document, Tables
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


_KINDS = {"format": Format, "campaign": Campaign, "open_action": OpenAction, **_LISTS}


class Contents(msgspec.Struct, frozen=True):
    campaign: Campaign
    open_action: OpenAction | None
    database: Database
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
    changed = database.hold(tables, _record)
    seal = archive.seal(session.checksum for session in database.documents("sessions"))
    mark = Format(APPLICATION, migrations.current(), seal)
    return database.hold({"format": {1: mark}}, _record) or changed


def blank() -> Database:
    return Database({name: {} for name in _KINDS})


def encode(campaign: Campaign, open_action: OpenAction | None, book: Rulebook) -> bytes:
    hold(database := blank(), campaign, open_action, book)
    return b"".join(database.chunks())


def _as_we_saved_it(data: bytes) -> Contents | None:
    """Spares a pass over every byte. Each document is still decoded, or is under the seal."""
    with suppress(Unreadable, RecursionError):
        if _version(raw := syntax.split_lines(data)) == migrations.current():
            campaign, open_action, documents = _records(raw, trust_the_seal=True)
            database = Database(documents)
            if syntax.made_of(data, database.chunks()):
                return Contents(campaign, open_action, database)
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
    return Contents(campaign, open_action, database, migrated)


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
    # An editor that sorts keys puts session 10 before session 2.
    documents["sessions"] = dict(sorted(documents["sessions"].items(), key=lambda s: int(s[0])))
    lists = {name: tuple(each.record for each in documents[name].values()) for name in _LISTS}
    head = documents["campaign"]["1"]
    if misplaced := next((name for name in _LISTS if name in head), None):
        raise Unreadable(f"It is damaged: table campaign, document 1: {misplaced} is a table.")
    campaign, head.record = head.record.but(**lists), _head(head.record)
    return campaign, next((d.record for d in documents["open_action"].values()), None), documents
