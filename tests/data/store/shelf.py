"""A campaign in a real file, with a clock that the test moves."""

import errno
import json
import os
import sys
import zipfile
import zlib
from datetime import datetime, timedelta
from pathlib import Path
from random import Random

import pytest

from data.store import atomic, layout
from data.store.backups import Backups
from data.store.keeper import Keeper
from rules.controller import Controller
from rules.creatures import edits
from rules.model.campaign import Campaign
from tests.table import BOOK, TODAY

SAMPLE = Path(__file__).parents[2] / "samples" / "format-1.campaign"


class Shelf:
    def __init__(self, folder: Path, campaign: Campaign | None = None):
        self.now = datetime(2001, 2, 3, 19)
        store = Backups(folder / "data" / "Backups", lambda: self.now)
        self.keeper = Keeper(folder / "data", BOOK, store)
        self.path = folder / "stick" / "Test.campaign"
        self.path.parent.mkdir()
        self._chance = Random(1)
        self.keeper.create(self.path, campaign or Campaign("Test"))
        self.reopen()

    def reopen(self):
        self.opening = self.keeper.open(self.path)
        self.file, contents = self.opening.file, self.opening.contents
        self.controller = Controller(contents.campaign, BOOK, self._die, self.file, lambda: TODAY)

    def _die(self, sides):
        return self._chance.randint(1, sides)

    def note(self, text):
        self.controller.perform(edits.jot(text))

    def wait(self, **span):
        self.now += timedelta(**span)
        self.file.tend()

    @property
    def backups(self):
        return self.keeper.backups.of(self.file.identity)

    @property
    def unsaved(self):
        """The notes in the work that the data folder keeps, if it keeps any."""
        work = self.keeper.unsaved.read(self.file.identity)
        return work and notes(work.contents.campaign)

    @property
    def beside(self):
        return sorted(path.name for path in self.path.parent.iterdir() if path != self.path)


def read(source):
    """The campaign in a file, a backup or some bytes."""
    if not isinstance(source, bytes):
        source = source.read_bytes() if isinstance(source, Path) else source.read()
    return layout.decode(source, BOOK).campaign


def notes(source):
    campaign = source if isinstance(source, Campaign) else read(source)
    entries = (entry for session in campaign.sessions for entry in session.entries)
    return [e.text for e in entries if e.kind == "note" and not e.tale]


def edited(place: str, value: object, source: Path = SAMPLE) -> bytes:
    """With the value at a place such as "characters/2/hp". `...` takes away what is there."""
    tables = inner = json.loads(source.read_bytes())
    *way, last = place.split("/")
    for key in way:
        inner = inner[int(key) if isinstance(inner, list) else key]
    key = int(last) if isinstance(inner, list) else last
    if value is ...:
        del inner[key]
    else:
        inner[key] = value
    return json.dumps(tables).encode()


def change_outside(path: Path, name: str = "Theirs") -> bytes:
    """As a sync client does it."""
    atomic.write(path, [data := edited("campaign/1/name", name, path)])
    return data


def fill_the_disk(monkeypatch, folder: Path) -> None:
    """Nothing more can be written within the folder."""
    write = atomic.write

    def full(path, *rest):
        if folder in path.parents:
            raise OSError(errno.ENOSPC, "No space left on device")
        write(path, *rest)

    monkeypatch.setattr(atomic, "write", full)


def hold(monkeypatch, path: Path, code: int = 32) -> list[Path]:
    """As a sync client does on Windows. Gives the files that were to take its place."""
    tried, replace = [], Path.replace

    def held(source, target):
        if target.name != path.name:
            return replace(source, target)
        tried.append(source)
        error = PermissionError(errno.EACCES, "Held")
        error.winerror = code
        raise error

    monkeypatch.setattr(Path, "replace", held)
    return tried


def link(name: Path, target: Path) -> Path:
    try:
        name.symlink_to(target, target.is_dir())
    except OSError:
        pytest.skip("this user cannot make symbolic links")
    if not name.is_symlink():
        pytest.skip("this system makes no symbolic links")
    return name


def back_up_as_format_one(data_folder: Path, source: Path) -> Path:
    """As release 0.1.0 filed and labelled it."""
    data, real = source.read_bytes(), str(source.resolve())
    name = Path(real if sys.platform == "linux" else real.lower())
    folder = data_folder / "Backups" / f"{name.stem}-{zlib.crc32(os.fsencode(name)):08x}"
    folder.mkdir(parents=True)
    label = {
        "time": "2000-01-02T23:00:00", "reason": "closed", "source": str(source),
        "name": "Every field", "session": 2, "party": [], "checksum": zlib.crc32(data),
    }  # fmt: skip
    path = folder / f"2000-01-02 23.00.00 {zlib.crc32(data):08x} closed.zip"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr(source.name, data)
        archive.comment = json.dumps(label).encode()
    return path
