"""How a campaign is laid out in tables, and reading it back."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from data.store import migrations, references
from data.store.database import Database, Document, Tables, escaped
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

APPLICATION = "Referee Screen"
LARGEST = 200 * 1024 * 1024

_LISTS: dict[str, type] = {
    "characters": Character, "locations": Location, "fights": Fight, "monsters": Monster,
    "tables": Table, "sessions": Session,
}  # fmt: skip


class Unreadable(ValueError):
    """A file that is no sound campaign. The message names the cause, and is for the DM."""

    def __init__(self, cause: str, damaged: bool = True) -> None:
        super().__init__(cause)
        self.damaged = damaged  # it was a campaign once, so a backup may help


class Format(Record, frozen=True):
    application: str
    version: int


@dataclass(frozen=True)
class Contents:
    campaign: Campaign
    open_action: OpenAction | None
    database: Database
    migrated: bool = False


def tables(campaign: Campaign, open_action: OpenAction | None) -> dict[str, dict[int, object]]:
    # Every setting is written out, so that a later release's defaults cannot change a campaign.
    head = {name: getattr(campaign, name) for name in campaign.__struct_fields__}
    head["house_rules"] = msgspec.structs.asdict(campaign.house_rules)
    return {
        "format": {1: Format(APPLICATION, migrations.current())},
        "campaign": {1: {name: value for name, value in head.items() if name not in _LISTS}},
        "open_action": {1: open_action} if open_action else {},
        **{name: {record.id: record for record in getattr(campaign, name)} for name in _LISTS},
    }


def encode(campaign: Campaign, open_action: OpenAction | None = None) -> bytes:
    database = Database()
    database.hold(tables(campaign, open_action))
    return b"".join(database.disk.chunks())


def read_bytes(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise Unreadable("It is a folder, not a campaign file.", damaged=False)
        if path.stat().st_size > LARGEST:
            raise Unreadable("It is over 200 MB, the most that a campaign can be.", damaged=False)
        return path.read_bytes()
    except FileNotFoundError:
        raise Unreadable("There is no such file. It may have been moved or deleted.") from None
    except OSError as error:
        raise Unreadable(f"It cannot be read: {error.strerror}.", damaged=False) from None


def decode(data: bytes, book: Rulebook) -> Contents:
    try:
        raw = _split(data)
        version = _version(raw)
        if version < migrations.current():
            raw = _split(msgspec.json.encode(migrations.upgrade(data, version)))
        campaign, open_action, documents = _records(raw)
    except RecursionError:
        raise Unreadable("It is nested far deeper than any campaign.", damaged=False) from None
    if fault := next(references.faults(campaign, book), None):
        raise Unreadable(f"It is damaged: {fault}.")
    return Contents(campaign, open_action, Database(documents), version < migrations.current())


def _split(data: bytes) -> dict[str, dict[str, msgspec.Raw]]:
    if not data or data.isspace():
        raise Unreadable("The file is empty.")
    ours = APPLICATION.encode() in data[:4096] or not data[:64].strip(b"\0")
    try:
        return msgspec.json.decode(escaped(data), type=dict[str, dict[str, msgspec.Raw]])
    except (msgspec.DecodeError, UnicodeError) as error:
        if ours:
            raise Unreadable(f"It is damaged or cut short: {error}.") from None
        raise Unreadable("It is not a Referee Screen campaign.", damaged=False) from None


def _version(raw: dict[str, dict[str, msgspec.Raw]]) -> int:
    try:
        mark = msgspec.json.decode(raw["format"]["1"], type=dict[str, Any])
    except (KeyError, msgspec.DecodeError):
        mark = {}
    if mark.get("application") != APPLICATION:
        raise Unreadable("It is not a Referee Screen campaign.", damaged=False)
    version = mark.get("version")
    if type(version) is not int or version < 1:
        raise Unreadable("It is damaged: table format, document 1: the version is not a number.")
    if version > migrations.current():
        cause = f"It was saved by a newer Referee Screen (format {version}). Update to open it."
        raise Unreadable(cause, damaged=False)
    return version


def _records(raw: dict[str, dict[str, msgspec.Raw]]) -> tuple[Campaign, OpenAction | None, Tables]:
    kinds = {"format": Format, "campaign": Campaign, "open_action": OpenAction, **_LISTS}
    if strange := next((name for name in raw if name not in kinds and raw[name]), None):
        raise Unreadable(f"It is damaged: there is no table called “{strange}” in a campaign.")
    for name in ("campaign", "locations", "sessions"):
        if not raw.get(name):
            raise Unreadable(f"It is damaged: table {name} is missing or empty.")
    if lost := next((name for name in _LISTS if name not in raw), None):
        raise Unreadable(f"It is damaged: table {lost} is missing.")
    documents: Tables = {name: {} for name in kinds}
    for name, kind in kinds.items():
        decoder: msgspec.json.Decoder[Any] = msgspec.json.Decoder(kind)
        for id, encoded in raw.get(name, {}).items():
            place = f"It is damaged: table {name}, document {id}"
            try:
                record = decoder.decode(encoded)
            except msgspec.DecodeError as error:
                raise Unreadable(f"{place}: {error}.") from None
            if id != str(getattr(record, "id", 1)):
                raise Unreadable(f"{place}: its id should be the number that it is filed under.")
            documents[name][id] = Document(record, memoryview(encoded))
    lists = {name: tuple(each.record for each in documents[name].values()) for name in _LISTS}
    action = next((each.record for each in documents["open_action"].values()), None)
    return documents["campaign"]["1"].record.but(**lists), action, documents
