"""How a campaign is laid out in tables, and reading it back."""

from contextlib import suppress
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

import msgspec

from data.store import archive, database, migrations, paths, references, syntax
from data.store.database import Chunk, Database, Records, Stored, Tables
from data.store.lineage import Lineage
from data.store.syntax import APPLICATION, Unreadable
from rules.controller import OpenAction
from rules.model.calendar import Event
from rules.model.campaign import Campaign
from rules.model.character import Character
from rules.model.dungeon import Dungeon, Room
from rules.model.fight import Fight
from rules.model.homebrew import Homebrew
from rules.model.journal import Page, Report, Session
from rules.model.monster import Monster
from rules.model.record import Record
from rules.model.road import Route
from rules.model.table import Table
from rules.model.world import Location
from rules.rulebook import Rulebook

_LISTS: dict[str, type] = {
    "characters": Character, "locations": Location, "fights": Fight, "monsters": Monster,
    "tables": Table, "sessions": Session, "dungeons": Dungeon, "rooms": Room, "events": Event,
    "routes": Route, "reports": Report,
}  # fmt: skip


class Format(Record, frozen=True):
    application: str
    version: int
    seal: int = 0
    lineage: Lineage = Lineage()
    # Of any table that does not run by id. An editor may put JSON's keys in any order.
    order: dict[str, tuple[int, ...]] = {}


_KINDS = {
    "format": Format, "campaign": Campaign, "open_action": OpenAction, "homebrew": Homebrew,
    **_LISTS,
}  # fmt: skip
_APART = ("homebrew", *_LISTS)  # so that they are encoded only when they change
_PAGES: WeakKeyDictionary[Page, msgspec.Raw] = WeakKeyDictionary()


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
    return {name: value for name, value in head.items() if name not in _APART}


def _checked(table: str, id: int, record: object) -> dict[str, msgspec.Raw]:
    """Its fields, encoded. What would be refused on opening raises now."""
    _record(table, str(id), encoded := database.encode(record))
    return msgspec.json.decode(encoded, type=dict[str, msgspec.Raw])


def _page(session: Session, page: Page) -> msgspec.Raw:
    """Its entries without their brackets, to be set in a longer list. Each is encoded once."""
    if page not in _PAGES:
        entries = _checked("sessions", session.id, session.but(entries=page.entries))["entries"]
        _PAGES[page] = msgspec.Raw(bytes(entries)[1:-1])
    return _PAGES[page]


def _fields(table: str, id: int, record: object) -> dict[str, Any]:
    if not isinstance(record, Session):
        return _checked(table, id, record)
    pages = [page for page in (*record.paged.pages, Page(record.paged.rest)) if page.entries]
    cover = _checked(table, id, record.but(entries=()))
    return {**cover, "entries": [_page(record, page) for page in pages]} if pages else cover


def hold(
    held: Database, campaign: Campaign, open_action: OpenAction | None, book: Rulebook
) -> bool:
    """True if that changed it. What would be refused on opening raises now, changing nothing."""
    _check(campaign, book)
    records: Records = {
        "campaign": {1: _head(campaign)},
        "open_action": {1: open_action} if open_action else {},
        "homebrew": {1: campaign.homebrew},
        **{name: {record.id: record for record in getattr(campaign, name)} for name in _LISTS},
    }
    return held.hold(records, _fields)


def sign(held: Database, lineage: Lineage) -> None:
    """The last step before what is held can be written."""
    seal = archive.seal(held.documents("sessions").values())
    ids = {name: list(held.records[name]) for name in _LISTS}
    order = {name: tuple(each) for name, each in ids.items() if each != sorted(each)}
    mark = Format(APPLICATION, migrations.current(), seal, lineage, order)
    held.hold({"format": {1: mark}}, _fields)


def blank() -> Database:
    return Database({name: {} for name in _KINDS}, {name: {} for name in _KINDS})


def encode(
    campaign: Campaign, open_action: OpenAction | None, book: Rulebook, of: Lineage | None = None
) -> bytes:
    hold(held := blank(), campaign, open_action, book)
    sign(held, of or Lineage())
    return b"".join(held.chunks())


def lineage(data: bytes) -> Lineage:
    """Without reading the campaign, which may be damaged or in any format that has one."""
    try:
        raw = syntax.split(syntax.plain(data))
    except RecursionError:
        raise Unreadable(syntax.FOREIGN) from None
    _version(raw)
    mark: Format = _record("format", "1", memoryview(raw["format"]["1"]))
    return mark.lineage


def decode(data: bytes, book: Rulebook) -> Contents:
    try:
        raw = syntax.split(data := syntax.plain(data))
        version = _version(raw)
        if migrated := version < migrations.current():
            raw = syntax.split(migrations.upgrade(data, version))
        campaign, held = _load(raw, trust_the_seal=not migrated)
        # Only a file that was laid out by other hands can have lost a document this way.
        if sum(map(len, held.chunks())) != len(data):
            syntax.refuse_repeats(data)
    except RecursionError:
        raise Unreadable("It is nested far deeper than any campaign.") from None
    _check(campaign, book)
    waiting, mark = held.records["open_action"].get(1), held.records["format"][1]
    return Contents(campaign, waiting, held, mark.lineage, migrated)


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


def _read(documents: Tables, trust_the_seal: bool) -> Records:
    mark, sessions = _record("format", "1", documents["format"]["1"].encoded), documents["sessions"]
    sealed = trust_the_seal and mark.seal == archive.seal(sessions.values())
    old = list(sessions)[: -archive.RECENT] if sealed else []
    unread = {("sessions", id): archive.unread(id, sessions[id].encoded) for id in old}
    records: Records = {}
    for name, table in documents.items():
        read = (unread.get((name, id)) or _record(name, id, d.encoded) for id, d in table.items())
        found = {getattr(record, "id", 1): record for record in read}
        order = () if name == "sessions" else mark.order.get(name, ())
        records[name] = {id: found[id] for id in (*order, *sorted(found)) if id in found}
    return records


def _load(raw: syntax.Split, trust_the_seal: bool) -> tuple[Campaign, Database]:
    if strange := next((name for name in raw if name not in _KINDS and raw[name]), None):
        raise Unreadable(f"It is damaged: there is no table called “{strange[:40]}” in a campaign.")
    for name in ("campaign", "homebrew", "locations", "sessions"):
        if not raw.get(name):
            raise Unreadable(f"It is damaged: table {name} is missing or empty.")
    if lost := next((name for name in _LISTS if name not in raw), None):
        raise Unreadable(f"It is damaged: table {lost} is missing.")
    documents: Tables = {
        name: {id: Stored(memoryview(each)) for id, each in raw.get(name, {}).items()}
        for name in _KINDS
    }
    records = _read(documents, trust_the_seal)
    if misplaced := next((name for name in _APART if name in documents["campaign"]["1"]), None):
        raise Unreadable(f"It is damaged: table campaign, document 1: {misplaced} is a table.")
    lists = {name: tuple(records[name].values()) for name in _LISTS}
    campaign = records["campaign"][1].but(**lists, homebrew=records["homebrew"][1])
    return campaign, Database(documents, records | {"campaign": {1: _head(campaign)}})
